"""Writing documents and the site, to folders that may also hold the user's own files."""

import hashlib
from collections.abc import Mapping
from pathlib import Path

from generator.common.errors import refuse
from generator.common.safe_writing import replace_files, write_failure
from generator.pages.assets import FOLDER
from generator.press.engine import Printed

RECORD = ".saddlestitch-files"  # a line for each file that we wrote; no other is ever replaced or deleted


def write_document(printed: Printed, folder: Path, name: str) -> list[Path]:
    """Writes NAME.pdf, and NAME.html with its assets if there is one. Gives the documents' paths."""
    # The PDF goes first: if a viewer holds it open, nothing else has changed.
    # The page goes last, so that it never names a picture that is not there yet.
    pdf = {folder / f"{name}.pdf": printed.pdf}
    html = {folder / f"{name}.html": printed.html.encode()} if printed.html else {}
    assets = {folder / address: data for address, data in printed.assets.items()}
    replace_files(pdf | {path: data for path, data in assets.items() if not _holds(path, data)} | html)
    return [*pdf, *html]


def _holds(path: Path, data: bytes) -> bool:
    try:
        return path.read_bytes() == data
    except OSError:
        return False


def publish(files: Mapping[str, bytes], folder: Path) -> None:
    record = folder / RECORD
    wanted = {name: _line(name, data) for name, data in files.items()}
    try:
        recorded = set(record.read_bytes().splitlines()) if record.is_file() else set()
        present = _present(folder, {*files, *(line.partition(b"  ")[2].decode(errors="replace") for line in recorded)})
        changed = [name for name in files if present.get(name) != wanted[name]]
        if theirs := [name for name in changed if name in present and present[name] not in recorded]:
            more = f" (and {len(theirs) - 1} more: {', '.join(theirs[1:6])})" if theirs[1:] else ""
            raise refuse(
                f"The site would replace {folder / theirs[0]}{more}, which you added or edited. Nothing was changed.",
                "Rename, move or delete what is in the way, or choose another folder with --out.",
            )
        # Until the end the record owns both sites, so that a build that is cut short can be run again.
        both = _record({*recorded, *wanted.values()})
        replace_files({record: both} | {folder / name: files[name] for name in changed})
        for name, line in present.items():
            if name not in files and line in recorded:
                (folder / name).unlink()
    except OSError as error:
        raise write_failure(Path(error.filename or folder), error) from error
    replace_files({record: _record(set(wanted.values()))})


def _present(folder: Path, names: set[str]) -> dict[str, bytes]:
    """Found by looking, so that no line in the record can lead out of the folder."""
    paths = {path.relative_to(folder).as_posix(): path for path in (*folder.glob("*"), *folder.glob(f"{FOLDER}/*"))}
    # Some disks take Index.html for index.html, so a name that differs only in case is in the way too.
    folded = {name.casefold(): name for name in names}
    return {
        folded[name.casefold()]: _line(name, path.read_bytes()) if path.is_file() else b"not a file"
        for name, path in sorted(paths.items(), reverse=True)
        if name.casefold() in folded
    }


def _line(name: str, data: bytes) -> bytes:
    return f"{hashlib.sha256(data).hexdigest()}  {name}".encode()


def _record(lines: set[bytes]) -> bytes:
    return b"".join(line + b"\n" for line in sorted(lines))
