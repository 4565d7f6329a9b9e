"""A game in a zip file, which may be damaged, or made by a stranger to do harm."""

import atexit
import re
import shutil
import stat
import tempfile
import zipfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path, PurePosixPath
from typing import BinaryIO

from generator.common import limits
from generator.common.errors import Mistake, refuse, shorten
from generator.common.names import reserved_on_windows
from generator.content.files.folder import YAML_SUFFIXES, GameFolder, most_bytes

ZIP = ".zip"
_AGAIN = "Get another copy of it, or use another edition."
_UNFIT = re.compile(r'[\0-\x1f<>:"|?*]|^\.\.$|^$')  # in the name of a file or a folder
_LISTED = b"PK\1\2"  # starts each line of a zip's list of files
_LONGEST_NAME = 255


def unpacked(path: Path, game: str) -> GameFolder:
    """Return the zip's game in a temporary folder with this name, which lasts until the program ends."""
    facts = path.stat()
    return _unpacked(path, game, (facts.st_dev, facts.st_ino, facts.st_size, facts.st_mtime_ns))


@cache
def _unpacked(path: Path, game: str, version: object) -> GameFolder:
    files = files_in_zip(path, str(path))
    temporary = tempfile.mkdtemp(prefix="saddlestitch-")
    atexit.register(shutil.rmtree, temporary, ignore_errors=True)
    folder = Path(temporary, game)
    try:
        for name, data in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
    except OSError as error:
        raise refuse(f"{path} cannot be unpacked: {error.strerror}.", "Check that the disk is not full.") from error
    return GameFolder(folder, edition=path)


def files_in_zip(source: Path | BinaryIO, shown: str) -> dict[str, bytes]:
    """Return the game's files by their paths in its folder, without hidden ones. `shown` names the zip in messages."""
    try:
        if isinstance(source, Path):
            _require_small(source.stat().st_size)
        with zipfile.ZipFile(source) as archive:
            entries = _game_among(archive.infolist())
            files = {name: _read(archive, name, entry) for name, entry in entries.items()}
            _require_whole_list(archive)
            return files
    except Mistake as mistake:
        raise refuse(f"{shown} cannot be an edition: {mistake.cause}", mistake.fix) from mistake
    except Exception as error:  # zipfile and zlib raise all sorts on a damaged file.
        raise refuse(f"{shown} cannot be read: it is damaged, or is not a zip file.", _AGAIN) from error


def _require_small(size: int) -> None:
    if size > limits.EDITION_BYTES:
        raise Mistake(f"it is over the limit of {limits.EDITION_BYTES // 2**20} MB.", "Make its pictures smaller.")


def _game_among(entries: Sequence[zipfile.ZipInfo]) -> dict[str, zipfile.ZipInfo]:
    """Return the files that are beside game.yaml or below it. Nothing is unpacked to check them."""
    if len(entries) > limits.EDITION_FILES:
        raise Mistake(f"it is over the limit of {limits.EDITION_FILES:,} files.", "Remove some.")
    _require_small(sum(entry.file_size for entry in entries))
    files = [(_path_of(entry), entry) for entry in entries if not entry.is_dir()]
    files = [(path, entry) for path, entry in files if not any(part.startswith(".") for part in path.parts)]
    _require_distinct([path for path, _ in files])
    settings = (path for path, _ in files if path.stem.lower() == "game" and path.suffix.lower() in YAML_SUFFIXES)
    top = min((path.parent for path in settings), key=lambda folder: len(folder.parts), default=None)
    if top is None:
        raise Mistake("it has no game.yaml.", "If it holds a book in Markdown, unpack it and name its folder.")
    if stray := next((path for path, _ in files if not path.is_relative_to(top)), None):
        raise Mistake(f'"{shorten(str(stray))}" is not in the game\'s folder.', "Unpack it, and name that folder.")
    return {path.relative_to(top).as_posix(): entry for path, entry in files}


def _path_of(entry: zipfile.ZipInfo) -> PurePosixPath:
    parts, shown = entry.orig_filename.replace("\\", "/").split("/"), shorten(entry.orig_filename)
    if parts[0] == "" or ".." in parts:
        raise Mistake(f'"{shown}" leads outside the game\'s folder.', _AGAIN)
    if stat.S_ISLNK(entry.external_attr >> 16):
        raise Mistake(f'"{shown}" is a link.', "Put a real file in its place.")
    if len(parts) > limits.DEPTH or not all(map(_suits_every_system, parts)):
        raise Mistake(f'"{shown}" is not a name that every computer allows.', "Rename it, with letters and dashes.")
    return PurePosixPath(*parts)


def _suits_every_system(name: str) -> bool:
    is_short = len(name.encode()) <= _LONGEST_NAME
    return is_short and not _UNFIT.search(name) and not reserved_on_windows(name.partition(".")[0])


def _require_distinct(paths: Sequence[PurePosixPath]) -> None:
    """Refuse a file that would replace another file or a folder, even if only where capitals do not count."""
    taken = {str(folder).casefold() for path in paths for folder in path.parents}
    for path in paths:
        if str(path).casefold() in taken:
            raise Mistake(f'it has two things called "{shorten(str(path))}".', "Rename one of them.")
        taken.add(str(path).casefold())


def _require_whole_list(archive: zipfile.ZipFile) -> None:
    """Raise BadZipFile if damage to the zip's list of files has hidden one of them, which zipfile would not notice."""
    for entry in archive.infolist():
        archive.open(entry).close()  # This checks its name against the second copy.
        if _LISTED in entry.comment + entry.extra:
            raise zipfile.BadZipFile


def _read(archive: zipfile.ZipFile, name: str, entry: zipfile.ZipInfo) -> bytes:
    if entry.file_size > (most := most_bytes(name)):
        raise Mistake(f'"{shorten(name)}" is over the limit of {most // 2**20} MB a file.', "Make it smaller.")
    # Only with these two methods does zipfile stop unpacking at the size that it is asked for.
    if entry.flag_bits & 1 or entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Mistake("it has a password, or is packed in an unusual way.", "Unpack it, and name its folder.")
    with archive.open(entry) as file:
        return file.read(entry.file_size + 1)
