"""The files that may be edited: listing, reading and saving them, and never any other.

Each goes by a name such as "game/gear.yaml" or "characters/ada.yaml".
"""

import hashlib
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from pathlib import Path, PurePath, PurePosixPath

from generator.common import limits
from generator.common.errors import Mistake, Problem, UserError, refuse, shorten
from generator.common.safe_writing import changing
from generator.content.files.content_files import MARKDOWN_SUFFIXES, is_in_book
from generator.content.files.folder import STYLE_FILE, YAML_SUFFIXES, GameFolder
from generator.content.files.project import CHARACTERS, in_project, stands_in
from generator.content.style.own_templates import TEMPLATES_FOLDER
from generator.content.tables.spreadsheets import is_spreadsheet
from generator.saves.editing.typed_text import as_saved, as_typed

GAME = "game"
_ODD_NAME = re.compile(r"(^|/)(\.|/|$)|[\\\0]" + ("|:" if os.name == "nt" else ""))  # hidden, or leading elsewhere


@dataclass(frozen=True)
class SourceText:
    text: str
    version: str  # a digest of the file's bytes, or "" if there is no file


class ChangedMeanwhile(UserError):
    """The file is no longer the one that the text started from."""


@dataclass(frozen=True)
class Sources:
    game: GameFolder

    @cached_property
    def characters(self) -> GameFolder:
        return GameFolder(in_project(CHARACTERS))

    def names(self) -> list[str]:
        """Return every file that may be edited, with those at the top of the game's folder first."""
        own = sorted(self.game.every_file()[0], key=lambda path: len(path.parts) > 1)
        names = [f"{GAME}/{path.as_posix()}" for path in own if path.parts[0] != CHARACTERS]
        names += (f"{CHARACTERS}/{path.as_posix()}" for path in self.characters.every_file()[0])
        return [name for name in names if self._real_path(name)]

    def name_of(self, label: str) -> str:
        """Return the name of a file that a message speaks of, or "" if it is not one that may be edited."""
        path = Path(label).absolute()
        for top, folder in ((CHARACTERS, self.characters), (GAME, self.game)):
            with suppress(ValueError):
                name = f"{top}/{path.relative_to(folder.path.absolute()).as_posix()}"
                return name if self._real_path(name) else ""
        return ""

    def path(self, name: str) -> Path:
        """Return where the file really is. Raise UserError if it may not be edited."""
        if path := self._real_path(name):
            return path
        fix = "Only the game's own text files and the project's characters can be opened."
        raise refuse(f'"{shorten(name)}" cannot be edited here.', fix)

    def read(self, name: str) -> SourceText:
        data = self._bytes(name)
        return SourceText("", "") if data is None else SourceText(as_typed(data, name), _version(data))

    def texts(self, drafts: Mapping[str, str]) -> dict[str, str]:
        """Return the text of each file that can be read, or else what has been typed in its place."""
        texts = {}
        for name in self.names():
            with suppress(UserError):
                texts[name] = drafts[name] if name in drafts else self.read(name).text
        return texts

    def with_drafts(self, drafts: Mapping[str, str], top: str = GAME) -> GameFolder:
        """Return the game's folder, or the characters', as it would be if these texts were saved."""
        for name in drafts:
            self.path(name)
        own = ((name.removeprefix(f"{top}/"), text) for name, text in drafts.items() if name.startswith(f"{top}/"))
        return replace(self._folder(top), drafts=tuple((name, text.encode(errors="replace")) for name, text in own))

    def save(self, name: str, text: str, version: str, overrule: bool = False) -> tuple[str, str]:
        """Save the text over the `version` that it started from. Return the new version, and any file set aside.

        If the file has changed since, raise ChangedMeanwhile; or, to `overrule` that, set the other text aside.
        """
        path, aside = self.path(name), ""
        self.require_own(name)
        with changing() as changes:
            changes.lock(path.parent)
            old = self._bytes(name)
            data = self._within_limit(name, as_saved(text, old or b""))
            is_clash = data != old and _version(old) != version
            if is_clash and not overrule:
                raise ChangedMeanwhile(Problem(f"{path.name} has changed elsewhere.", "Choose which to use."))
            if old is None:
                changes.create(path, data)
            elif data != old:
                if is_clash:
                    changes.create(spare := spare_beside(path), old)
                    aside = spare.name
                changes.rewrite(path, old, data)
        return _version(data), aside

    def set_aside(self, name: str, text: str) -> str:
        """Keep the text in a new file beside the named one, and return what that is called."""
        spare = spare_beside(self.path(name))
        self.require_own(name)
        with changing() as changes:
            changes.create(spare, self._within_limit(name, as_saved(text, self._bytes(name) or b"")))
        return spare.name

    def require_own(self, name: str = GAME) -> None:
        if name.partition("/")[0] == GAME and stands_in(self.game):
            raise refuse("This game is the one that comes with Saddlestitch.", "Make a copy of your own first.")

    def _folder(self, top: str) -> GameFolder:
        return self.game if top == GAME else self.characters

    def _real_path(self, name: str) -> Path | None:
        """Return the path, if both the name and whatever it is a link to are of a kind that we read."""
        top, _, inside = name.partition("/")
        if top not in (GAME, CHARACTERS) or not _is_read(top, inside):
            return None
        with suppress(OSError, RuntimeError, ValueError):
            root = self._folder(top).path.resolve()
            path = (root / inside).resolve()
            if _is_read(top, path.relative_to(root).as_posix()) and (path.is_file() or not path.exists()):
                return path
        return None

    def _bytes(self, name: str) -> bytes | None:
        if not self.path(name).exists():
            return None
        top, _, inside = name.partition("/")
        try:
            return self._folder(top).read(inside, _limit(name))
        except Mistake as mistake:
            raise UserError(mistake.at(None)) from mistake

    def _within_limit(self, name: str, data: bytes) -> bytes:
        if len(data) > _limit(name):
            cause = f"{PurePath(name).name} would be over the limit of {_limit(name) // 2**20} MB, so it was not saved."
            raise refuse(cause, "Move some of it to another file.")
        return data


def spare_beside(path: Path) -> Path:
    """Return a free name for another version of the file. It starts with ~, so it is no part of the game."""
    spares = (path.with_name(f"~{path.stem} {number}{path.suffix}") for number in count(1))
    return next(spare for spare in spares if not os.path.lexists(spare))


def lines_with(words: str, texts: Mapping[str, str]) -> Iterator[tuple[str, int, str]]:
    """Yield the file, number and text of each line where the words start, whatever their case or spacing."""
    wanted = re.compile(r"\s+".join(re.sub("['’]", "['’]", re.escape(word)) for word in words.split()), re.IGNORECASE)
    for name, text in texts.items():
        if "/~" in name:  # A spare copy would look like the real thing.
            continue
        lines = text.split("\n")
        for index in dict.fromkeys(text.count("\n", 0, found.start()) for found in wanted.finditer(text)):
            yield name, index + 1, lines[index].strip()


def _is_read(top: str, inside: str) -> bool:
    if _ODD_NAME.search(inside):
        return False
    path = PurePosixPath(inside.lower())
    if top == CHARACTERS:
        return path.suffix in YAML_SUFFIXES and len(path.parts) == 1
    is_style = path.suffix == PurePath(STYLE_FILE).suffix and len(path.parts) == 1
    is_template = path.parent == PurePosixPath(TEMPLATES_FOLDER) and path.suffix in (".html", ".css")
    return path.suffix in (*YAML_SUFFIXES, *MARKDOWN_SUFFIXES) or is_spreadsheet(inside) or is_style or is_template


def _limit(name: str) -> int:
    return limits.BOOK_BYTES if is_in_book(name.removeprefix(f"{GAME}/")) else limits.FILE_BYTES


def _version(data: bytes | None) -> str:
    return "" if data is None else hashlib.sha256(data).hexdigest()[:32]
