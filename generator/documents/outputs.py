"""A game's output folder, which may also hold the user's own files.

Its record has a line for each file that we wrote, with a checksum. No other file is ever replaced or deleted.
"""

import hashlib
import os
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path

from generator.common.safe_writing import Changes, changing
from generator.content.files.project import RECORD
from generator.pages.rendering.assets import FOLDER
from generator.press.engine import Printed

SITE, KEPT = "site", "kept"
OF_A_PARTY = "-party"  # This ends the name of what is printed for several saved characters.
_ASSET = re.compile(rf"{FOLDER}/[\w.-]+".encode())
_LINE = re.compile(r"([0-9a-f]{64})  ([^\\:\0]+)")

Files = Mapping[str, bytes]  # The keys are addresses in the folder.
OnKept = Callable[[Path, Path], None]  # It is told where a file was, and where it is now.


def document_files(printed: Printed, name: str) -> dict[str, bytes]:
    # The PDF goes first: if a viewer holds it open, nothing else has changed.
    # The page goes last, so that it never names a picture that is not there yet.
    html = {f"{name}.html": printed.html.encode()} if printed.html else {}
    return {f"{name}.pdf": printed.pdf, **printed.assets, **html}


class OutputFolder:
    """A game's output folder. It adds to `changes`, and keeps other commands out until they are made."""

    def __init__(self, path: Path, changes: Changes) -> None:
        changes.lock(path)
        self._path, self._changes = path, changes
        self._recorded: dict[str, set[str]] = {}
        self._keeping: list[str] = []
        for inside in ("", f"{SITE}/"):  # Version 0.1 kept a record for the site alone, inside it.
            with suppress(FileNotFoundError, NotADirectoryError):
                for line in (path / inside / RECORD).read_text("utf-8", "replace").splitlines():
                    if (found := _LINE.fullmatch(line)) and not {"", ".."} & {*found[2].split("/")}:
                        self._recorded.setdefault(inside + found[2], set()).add(found[1])

    def write(self, files: Files, on_kept: OnKept = lambda *_: None) -> None:
        """Write the files, after moving aside any of the user's that are in the way.

        A subfolder such as the site is given whole, so what it no longer has is deleted.
        """
        sums = {name: {_checksum(data)} for name, data in files.items()}
        # Until the end the record has both versions, so that a build that is killed can be run again.
        self._write_record(self._recorded | {name: sums[name] | self._recorded.get(name, set()) for name in sums})
        ours = set().union(*self._recorded.values(), *sums.values())
        for name, data in files.items():
            path = self._path / name
            present = _checksum_of(path)
            # A document is written even if it is the same, so that it gets today's date.
            if present in sums[name] and "/" in name:
                continue
            if os.path.lexists(path) and present not in ours:
                self._changes.move(path, self._place_to_keep(name), on_kept)
            self._changes.write(path, data)
        whole = tuple({f"{name.partition('/')[0]}/" for name in files if "/" in name} | {f"{FOLDER}/"})
        self._finish(sums, {name for name in self._recorded if name.startswith(whole) and name not in files})

    def clean(self) -> None:
        self._finish({}, set(self._recorded))
        for part in self._path.rglob(".*.[0-9]*-[0-9]*.part"):  # A build that was killed leaves these.
            self._changes.delete(part)

    def _finish(self, written: dict[str, set[str]], unwanted: set[str]) -> None:
        """Delete what is unwanted, unless it was changed or a page that stays still shows it. Then write the record."""
        going = {name for name in unwanted if _checksum_of(self._path / name) in self._recorded[name]}
        if any(name.startswith(f"{FOLDER}/") for name in going):
            going -= self._assets_shown(but_for=going | written.keys())
        for name in sorted(going):
            self._changes.delete(self._path / name)
        staying = {n: sums for n, sums in self._recorded.items() if n not in going and os.path.lexists(self._path / n)}
        self._write_record(staying | written)
        if os.path.lexists(self._path / SITE / RECORD):
            self._changes.delete(self._path / SITE / RECORD)

    def _assets_shown(self, but_for: Iterable[str]) -> set[str]:
        """Return the addresses of the pictures and fonts that the pages here use, leaving out some pages."""
        pages = {*self._path.glob("*.html"), *self._path.glob(f"{KEPT}/*.html")} - {self._path / n for n in but_for}
        pages |= {self._path / name for name in self._keeping if name.endswith(".html")}
        return {address.decode() for page in pages if page.is_file() for address in _ASSET.findall(page.read_bytes())}

    def _place_to_keep(self, name: str) -> Path:
        """Note that the user's file is to be kept, and return an unused path for it."""
        self._keeping.append(name)
        first = self._path / KEPT / name
        places = (first.with_stem(f"{first.stem} ({number})") if number > 1 else first for number in count(1))
        return next(place for place in places if not os.path.lexists(place))

    def _write_record(self, sums: Mapping[str, set[str]]) -> None:
        if lines := [f"{one}  {name}\n" for name in sorted(sums) for one in sorted(sums[name])]:
            self._changes.write(self._path / RECORD, "".join(lines).encode())
        else:
            self._changes.delete(self._path / RECORD)


def clean(folder: Path) -> list[Path]:
    """Delete what we wrote in the folder and nobody has changed. Return the files that stay."""
    if (folder / RECORD).is_file() or (folder / SITE / RECORD).is_file():
        with changing() as changes:
            OutputFolder(folder, changes).clean()
        sites = folder / SITE, *folder.glob(f"{SITE}-*")
        for ours in (*(site / FOLDER for site in sites), *sites, folder / FOLDER, folder):
            with suppress(OSError):  # A folder that is not empty stays.
                ours.rmdir()
    return sorted(path for path in folder.rglob("*") if not path.is_dir() and path.name != RECORD)


def write_document(printed: Printed, folder: Path, name: str) -> list[Path]:
    """Write one document by itself, and return the paths of its PDF and its page."""
    files = document_files(printed, name)
    with changing() as changes:
        OutputFolder(folder, changes).write(files)
    return [folder / address for address in files if address not in printed.assets]


def publish(files: Files, folder: Path) -> None:
    """Write a site by itself."""
    with changing() as changes:
        OutputFolder(folder.parent, changes).write({f"{folder.name}/{name}": data for name, data in files.items()})


def _checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _checksum_of(path: Path) -> str | None:
    """Return the file's checksum, or None for whatever we cannot have written or cannot read."""
    with suppress(OSError):
        if path.is_file() and not path.is_symlink():
            return _checksum(path.read_bytes())
    return None
