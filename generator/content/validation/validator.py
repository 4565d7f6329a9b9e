"""What every part of validation needs: the game, its texts with their lines, and ways to report a problem."""

import copy
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from pathlib import PurePath
from typing import TypeVar

from generator.common.errors import Mistake, Place, Problem
from generator.common.names import closest, key, suggest
from generator.content.game import Game
from generator.content.markdown.nodes import ParsedText
from generator.content.model.adventures import Adventure
from generator.content.model.base import Part
from generator.content.model.entries import Entry, Table
from generator.content.model.steps import Step
from generator.content.pictures import Picture, read_picture
from generator.content.secrets import secret_named
from generator.content.yaml.to_model import Findings

P = TypeVar("P", bound=Part)
_MOST_SUGGESTIONS = 200  # finding one is slow in a large game


@dataclass(frozen=True, slots=True)
class Passage:
    """One piece of typed text, with the part and the field that hold it."""

    part: Part
    field: str
    text: str

    def place(self, of: str = "") -> Place | None:
        """Return the line on which the text starts, or the one on which the words `of` stand in it."""
        start = self.text.place if isinstance(self.text, ParsedText) else self.part.where(self.field)
        return start.find(of) if start and of else start


def own_file(table: Table) -> str:
    """Return the table's file if the table takes its name from it, or else ""."""
    place = table.where()
    return place.file if place and key(PurePath(place.file).stem) == key(table.name) else ""


def _words(text: str) -> str:
    return " " + " ".join(re.findall(r"[^\W_]+", text.casefold())) + " "


class Validator:
    def __init__(self, game: Game, findings: Findings) -> None:
        self.game, self.parts = game, game.parts
        self.is_for_players = True
        self.problems: list[Problem] = []
        self.warnings: list[Problem] = []  # apart, so that many of them cannot hide an error
        self._unread = _words(" ".join(findings.unread))
        self._incomplete = findings.incomplete
        self._excused: dict[str, bool] = {}
        self._dead_references: set[tuple[str, str]] = set()  # each as typed, after its file
        self.pictures: dict[str, Picture | Mistake] = {}

    @property
    def too_many_problems(self) -> bool:
        return len(self.problems) > _MOST_SUGGESTIONS

    @cached_property
    def passages(self) -> list[Passage]:
        return [Passage(part, field, text) for part in self.parts for field, text in part.texts()]

    def for_gm(self, adventure: Adventure | None) -> "Validator":
        """Return a validator of one adventure, or else of the GM's tables and screen. It reports to the same lists."""
        other, gm = copy.copy(self), self.game.gm
        for name in ("passages", "tables_used", "_marks"):
            vars(other).pop(name, None)
        roots = (adventure,) if adventure else (*gm.tables.values(), *gm.screen)
        other.game, other.is_for_players = self.game.for_gm(adventure), False
        other.parts = tuple(part for root in roots for part in root.parts())
        return other

    def is_secret(self, name: str, place: Place | None) -> bool:
        """Say whether the name is unknown here because it is the GM's, and report it if so."""
        problem = None if self.too_many_problems else secret_named(self.game, name, place)
        if problem:
            self.problems.append(problem)
        return bool(problem)

    def every(self, model: type[P]) -> list[P]:
        return [part for part in self.parts if isinstance(part, model)]

    def report(self, cause: str, fix: str, place: Place | None, warning: bool = False, missing: str = "") -> None:
        (self.warnings if warning else self.problems).append(Problem(cause, fix, place, warning, missing=missing))

    def report_reference(self, problem: Problem, typed: str) -> None:
        """Report a reference's problem. If its name is missing, that is so on each line of the file that has it."""
        place, found = problem.place, self.warnings if problem.warning else self.problems
        if not place or not problem.missing or typed not in place.source:
            found.append(problem)
        elif (place.file, typed) not in self._dead_references:
            self._dead_references.add((place.file, typed))
            lines = (number for number, line in enumerate(place.lines, 1) if typed in line)
            found += (replace(problem, place=place.at(number), typed=typed) for number in lines)

    @contextmanager
    def reporting(self, place: Place | None) -> Iterator[None]:
        """Report a Mistake that is raised in the block as a problem at this place, and go on after the block."""
        try:
            yield
        except Mistake as mistake:
            self.problems.append(mistake.at(place))

    def unread(self, name: str) -> bool:
        """Say whether the name may stand in text that has a problem of its own."""
        if (words := _words(name)) not in self._excused:
            self._excused[words] = bool(self._unread.strip()) and words in self._unread
        return self._excused[words]

    def whole(self, *parts: Part | None) -> bool:
        """Say whether all that was typed in these parts could be read."""
        return all(part and part.where() not in self._incomplete for part in parts)

    def picture(self, name: str) -> None:
        """Read a picture, once, and keep it in `pictures`. Raise Mistake if it cannot be used."""
        if name not in self.pictures:
            try:
                self.pictures[name] = read_picture(self.game.folder, name)
            except Mistake as mistake:
                self.pictures[name] = mistake
        if isinstance(fault := self.pictures[name], Mistake):
            raise Mistake(fault.cause, fault.fix)

    def known(self, what: str, name: str, names: Iterable[str], place: Place | None, or_else: str = "") -> bool:
        """Report a name that is not among the `names`, and say whether it was found. An unread one is excused."""
        if self.too_many_problems or self.unread(name):
            return False
        names = list(names)
        if key(name) in map(key, names):
            return True
        self.report(f'There is no {what} "{name}".', suggest(name, names) + or_else, place, missing=name)
        return False

    @cached_property
    def tables_used(self) -> set[str]:
        used = {key(step.table) for step in self.every(Step)} | {key(entry.goto) for entry in self.every(Entry)}
        return (used | set(map(key, self.game.settings.tables))) & self.game.tables.keys()

    def table(self, name: str, place: Place | None) -> Table | None:
        """Return the table of this name, or report that there is none."""
        if (table := self.game.tables.get(key(name))) or self.too_many_problems or self.unread(name):
            return table
        if self.is_secret(name, place):
            return None
        near = closest(name, self.game.tables)
        if near and near not in self.tables_used and (file := own_file(self.game.tables[near])):
            fix = f'Did you mean "{near}"? Or, if the file\'s name is misspelt, rename {file} to {name}.yaml.'
            self.report(f'There is no table "{name}".', fix, place)
            self._excused[_words(name)] = True  # one renaming mends every mention
        else:
            self.known("table", name, (table.name for table in self.game.tables.values()), place)
        return None

    def rolled_table(self, name: str, place: Place | None) -> None:
        if (table := self.table(name, place)) and not table.rolled:
            self.report(f'The table "{table.name}" is not rolled.', 'Remove its "rolled: no".', place)

    def entry(self, name: str, place: Place | None) -> Entry | None:
        """Return the entry of this name, or report that there is none."""
        entry = self.game.lookup.given(name)
        if not entry and not self.is_secret(name, place):
            self.known("entry", name, (part.name for part in self.game.parts if isinstance(part, Entry)), place)
        return entry

    def stat(self, name: str, place: Place | None) -> None:
        if self.game.stats and key(name) not in self.game.stats:
            self.known("stat", name, (stat.name for stat in self.game.stats.values()), place)

    def number(self, name: str, place: Place | None, *others: str) -> None:
        """Report a name that is not a stat, a value or one of the `others`."""
        game = self.game
        if game.stats and not any(key(name) in names for names in (game.stats, game.values, others)):
            names = chain((stat.name for stat in game.stats.values()), game.settings.values, others)
            new = f' Or give characters such a number: in game.yaml, under values:, add "{name}: {name.capitalize()}".'
            self.known("stat or value", name, names, place, new)

    def kind(self, name: str, place: Place | None) -> None:
        if key(name) not in self.game.kinds:
            self.known("kind", name, self.game.settings.kinds, place)

    def findable(self, word: str, place: Place | None) -> None:
        """Report a word that has(), count(), detail() or `improves` would find nothing by."""
        if key(word) not in self._marks:
            self.known("entry, table, tag or kind", word, self._marks, place)

    @cached_property
    def _marks(self) -> dict[str, None]:
        return dict.fromkeys(
            [*self.game.kinds, *(mark for e in self.game.parts if isinstance(e, Entry) for mark in sorted(e.marks))]
        )

    def no_repeats(self, parts: Iterable[Part], within: str) -> None:
        seen: dict[str, Part] = {}
        for part in parts:
            name: str = getattr(part, "name", "")
            if name and (first := seen.setdefault(key(name), part)) is not part:
                cause = f'"{name}" is in {within} twice: here, and at {first.where("name")}.'
                self.report(cause, "Rename one of them, or delete it.", part.where("name"))
