"""What every topic of the review needs: the game, a list of problems, and ways to look names up."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import PurePath
from typing import TypeVar

from generator.content.game import Game
from generator.content.meaning.texts import Passage, passages
from generator.content.model.base import Part
from generator.content.model.entries import Entry, Table
from generator.content.names import closest, key, suggest
from generator.content.problems import Mistake, Place, Problem

P = TypeVar("P", bound=Part)
_MOST_SUGGESTIONS = 200  # finding one is slow in a large game


class Review:
    def __init__(self, game: Game, unread: Sequence[str]) -> None:
        self.game = game
        self.problems: list[Problem] = []
        self._unread = key(" ".join(unread))

    @property
    def swamped(self) -> bool:
        return len(self.problems) > _MOST_SUGGESTIONS

    @cached_property
    def passages(self) -> list[Passage]:
        return list(passages(self.game))

    def every(self, model: type[P]) -> list[P]:
        return [part for part in self.game.parts if isinstance(part, model)]

    def report(self, cause: str, fix: str, place: Place | None, warning: bool = False) -> None:
        self.problems.append(Problem(cause, fix, place, warning))

    @contextmanager
    def reporting(self, place: Place | None) -> Iterator[None]:
        try:
            yield
        except Mistake as mistake:
            self.problems.append(mistake.at(place))

    def unread(self, name: str) -> bool:
        """Whether the name may stand in text that has a problem of its own."""
        return bool(self._unread and re.search(rf"(?<!\w){re.escape(key(name))}(?!\w)", self._unread))

    def known(self, what: str, name: str, names: Iterable[str], place: Place | None) -> bool:
        names = list(names)
        if key(name) in map(key, names):
            return True
        if not self.unread(name):
            self.report(f'There is no {what} "{name}".', "" if self.swamped else suggest(name, names), place)
        return False

    def table(self, name: str, place: Place | None) -> Table | None:
        if table := self.game.tables.get(key(name)):
            return table
        near = closest(name, self.game.tables)
        file = self.game.tables[near].where() if near else None
        if near and file and key(PurePath(file.file).stem) == near and not self.unread(name):
            fix = f'Did you mean "{near}"? Or, if the file\'s name is misspelt, rename {file.file} to {name}.yaml.'
            self.report(f'There is no table "{name}".', fix, place)
        else:
            self.known("table", name, (table.name for table in self.game.tables.values()), place)
        return None

    def rolled_table(self, name: str, place: Place | None) -> None:
        if (table := self.table(name, place)) and not table.rolled:
            self.report(f'The table "{table.name}" is not rolled.', 'Remove its "rolled: no".', place)

    def entry(self, name: str, place: Place | None) -> Entry | None:
        entry = self.game.entry(name, anywhere=True)
        if not entry:
            self.known("entry", name, (entry.name for entry in self.every(Entry)), place)
        return entry

    def stat(self, name: str, place: Place | None) -> None:
        if self.game.stats:
            self.known("stat", name, (stat.name for stat in self.game.stats.values()), place)

    def number(self, name: str, place: Place | None, *others: str) -> bool:
        names = [*(stat.name for stat in self.game.stats.values()), *self.game.settings.values, *others]
        return bool(self.game.stats) and self.known("stat or value", name, names, place)

    def kind(self, name: str, place: Place | None) -> None:
        self.known("kind", name, self.game.settings.kinds, place)

    def findable(self, word: str, place: Place | None) -> None:
        """A word that has(), count(), detail() or `improves` looks for."""
        if key(word) not in self._marks:
            self.known("entry, table, tag or kind", word, self._marks, place)

    @cached_property
    def _marks(self) -> dict[str, None]:
        return dict.fromkeys([*self.game.kinds, *(mark for e in self.every(Entry) for mark in sorted(e.marks))])

    def no_repeats(self, parts: Iterable[Part], within: str) -> None:
        seen: dict[str, Part] = {}
        for part in parts:
            name: str = getattr(part, "name", "")
            if name and (first := seen.setdefault(key(name), part)) is not part:
                cause = f'"{name}" is in {within} twice: here, and at {first.where("name")}.'
                self.report(cause, "Rename one of them, or delete it.", part.where("name"))
