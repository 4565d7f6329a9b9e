"""Reading a game's files without ever leaving its folder."""

import os
import re
from collections.abc import Sized
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from generator.common import limits
from generator.common.errors import Mistake, Place, Problem, UserError, refuse, shorten
from generator.common.names import reserved_on_windows, suggest

STYLE_FILE = "style.css"
YAML_SUFFIXES = (".yaml", ".yml")
SPECIAL_FILES = ("game", "book", "screen", "pack", "adventure", "labels")  # any other holds tables


def require_file_name(name: str, what: str, example: str) -> None:
    """Refuse a name that the user has chosen, unless a file or a folder can have it on every system."""
    if not re.fullmatch(r"\w([\w' -]{0,60}\w)?", name) or reserved_on_windows(name):
        raise refuse(f'"{name}" cannot be {what}.', f"Use letters, digits and dashes, like {example}.")


def most_bytes(name: str) -> int:
    """Return how large a file with this name may be, in a game that is copied whole."""
    return limits.FILE_BYTES if name.lower().endswith(YAML_SUFFIXES) else max(limits.PICTURE_BYTES, limits.FONT_BYTES)


def _is_folder(found: os.DirEntry[str]) -> bool:
    return Path(found).is_dir() if found.is_symlink() else found.is_dir()  # A link may lead round in a loop.


@dataclass(frozen=True)
class GameFolder:
    path: Path
    drafts: tuple[tuple[str, bytes], ...] = ()  # what is being typed in the preview, which is read in place of a file
    edition: Path | None = None  # the zip that it was unpacked from

    @property
    def edition_name(self) -> str:
        return self.edition.stem if self.edition else ""

    def label(self, name: str) -> str:
        """Return a file's path as messages show it."""
        path = (self.edition or self.path) / name
        with suppress(ValueError):
            path = path.relative_to(Path.cwd())
        return str(path)

    def names(self, inside: str = "") -> list[str]:
        """Return the files directly in the folder or in one subfolder, without editors' hidden ones."""
        place = self.path / inside
        try:
            if not place.is_dir():
                return []
            if not self._holds(place):
                fix = "Put a real folder in place of the link."
                raise refuse("This leads outside the game's folder, so it is refused.", fix, Place(self.label(inside)))
            with os.scandir(place) as found:
                names = sorted(p.name for p in found if not p.name.startswith((".", "~", "#")) and not _is_folder(p))
        except OSError as error:
            raise UserError(self._unreadable(inside, error)) from error
        if not inside:
            names = sorted({*names, *(name for name, _ in self.drafts if "/" not in name and name[0] not in "~#")})
        self.require_few_files(inside, names)
        return names

    def require_few_files(self, inside: str, names: Sized) -> None:
        if len(names) > limits.FOLDER_FILES:
            cause = f"{self.label(inside)} is over the limit of {limits.FOLDER_FILES} files."
            raise refuse(cause, "Remove some, or move them to another folder.")

    def every_file(self) -> tuple[list[Path], list[Problem]]:
        """Return the files at any depth, without hidden ones, and a problem for each folder that cannot be read."""
        names, problems = self.every_name()
        return sorted(map(Path, names)), problems

    def every_name(self) -> tuple[list[str], list[Problem]]:
        """Return the same as `every_file`, but as text with forward slashes and in no order, which is far quicker."""
        files: list[str] = []
        errors: list[OSError] = []
        for folder, inside, names in os.walk(self.path, onerror=errors.append):
            inside[:] = (name for name in inside if not name.startswith("."))
            above = Path(folder).relative_to(self.path).parts
            files += ("/".join((*above, name)) for name in names if not name.startswith("."))
        return files, [self._unreadable(str(Path(e.filename).relative_to(self.path)), e) for e in errors]

    def copied(self) -> dict[str, bytes]:
        """Return all of its files but the hidden ones, by their paths."""
        paths, unreadable = self.every_file()
        if unreadable:
            raise UserError(*unreadable)
        try:
            return {name: self.read(name, most_bytes(name)) for name in map(Path.as_posix, paths)}
        except Mistake as mistake:
            raise UserError(mistake.at(None)) from mistake

    def _unreadable(self, inside: str, error: OSError) -> Problem:
        cause = f"This folder cannot be read: {error.strerror}."
        return Problem(cause, "Check its permissions, or move it out of the game.", Place(self.label(inside)))

    def read(self, name: str, limit: int = limits.FILE_BYTES) -> bytes:
        path, shown = self.path / name, shorten(name, 100)
        try:
            # An address or a drive is turned away before the file system is asked about it.
            if re.match(r"[A-Za-z][A-Za-z0-9+.-]*:|[/\\]", name) or not self._holds(path):
                fix = "Copy the file into the game's folder, and name it from there."
                raise Mistake(f'"{shown}" leads outside the game\'s folder, so it is refused.', fix)
            data = dict(self.drafts).get(name)
            if data is None and not path.is_file():
                like = self._like(name)
                fix = suggest(name, like) if like else "Put it there, or mend its name."
                raise Mistake(f'There is no file "{shown}" in the game\'s folder.', fix)
            if data is None:
                with path.open("rb") as file:
                    data = file.read(limit + 1)
        except Mistake:
            raise
        except (OSError, ValueError, RuntimeError) as error:
            cause = f'"{shown}" cannot be read: {getattr(error, "strerror", None) or error}.'
            raise Mistake(cause, "Check its name and its permissions.") from error
        if len(data) > limit:
            raise Mistake(f'"{shown}" is over the limit of {limit // 2**20} MB a file.', "Make it smaller.")
        return data

    def _like(self, name: str) -> list[str]:
        """Return the files that a missing one may be a misspelling of: those beside it, or in any subfolder."""
        folders = {Path(name).parent, Path(), *(Path(p.name) for p in self.path.iterdir() if p.name[0] != ".")}
        files: list[Path] = []
        for folder in sorted(folders):
            with suppress(UserError):  # a folder that cannot be listed has nothing to suggest
                files += (folder / file for file in self.names(str(folder)))
        return [file.as_posix() for file in files if file.suffix.lower() not in (*YAML_SUFFIXES, ".md", ".css")]

    def _holds(self, path: Path) -> bool:
        return path.resolve().is_relative_to(self._real)

    @cached_property
    def _real(self) -> Path:
        return self.path.resolve()
