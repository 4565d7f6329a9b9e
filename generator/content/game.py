"""A whole game, and ways to find things in it by name."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

from generator.content.dice import Dice, with_minus
from generator.content.folder import GameFolder
from generator.content.labels import Labels
from generator.content.model.base import Part
from generator.content.model.checks import Band, Check
from generator.content.model.entries import Entry, Table
from generator.content.model.prose import Adventure, Chapter, Pack, Panel, Section
from generator.content.model.settings import MONEY, Kind, Settings, Value
from generator.content.model.steps import Step
from generator.content.names import key, suggest
from generator.content.problems import Problem, refuse

T = TypeVar("T")


def by_key(pairs: Iterable[tuple[str, T]]) -> dict[str, T]:
    """The first thing of each name."""
    found: dict[str, T] = {}
    for name, thing in pairs:
        found.setdefault(key(name), thing)
    return found


def band_named(check: Check, name: str) -> Band:
    return next(band for band in check.bands if key(band.name) == key(name))


@dataclass(frozen=True, eq=False)
class Game:
    """The mappings are keyed by `names.key`."""

    folder: GameFolder
    settings: Settings
    tables: Mapping[str, Table]
    labels: Labels
    book: tuple[Chapter, ...] = ()
    screen: tuple[Panel, ...] = ()
    pack: Pack | None = None
    adventure: Adventure | None = None
    variants: tuple[str, ...] = ()  # the ones turned on
    warnings: tuple[Problem, ...] = ()

    @property
    def name(self) -> str:
        return self.folder.path.name

    @cached_property
    def stats(self) -> Mapping[str, Entry]:
        table = self.tables.get(key(self.settings.stats))
        return by_key((entry.name, entry) for entry in (table.entries if table else ()) if not entry.wild)

    @cached_property
    def values(self) -> Mapping[str, Value]:
        return by_key(self.settings.values.items())

    @cached_property
    def kinds(self) -> Mapping[str, Kind]:
        return by_key(self.settings.kinds.items())

    @cached_property
    def sections(self) -> Mapping[str, Section]:
        """Sections come before chapters of the same name."""
        sections = [section for chapter in self.book for section in chapter.sections]
        return by_key((section.name, section) for section in (*sections, *self.book))

    @cached_property
    def checks(self) -> Mapping[str, Check]:
        return by_key((check.name, check) for check in self.settings.checks)

    @cached_property
    def creation(self) -> tuple[Step, ...]:
        variants = by_key(self.settings.variants.items())
        return (
            *self.settings.creation,
            *(step for name in self.variants for step in variants[name].creation),
        )

    @cached_property
    def gainable(self) -> tuple[Entry, ...]:
        """Every entry that a character's steps can lead to, in the order of the tables."""
        extra = (step for variant in self.settings.variants.values() for step in variant.creation)
        reached = self.reach((*self.settings.creation, *self.settings.level_up, *extra))
        return tuple(entry for entry in self._every_entry() if entry in reached and entry.name and not entry.goto)

    def reach(self, steps: Iterable[Step], rows: Iterable[Entry] = ()) -> set[Entry]:
        """The entries that these steps and rows can lead a character to gain."""
        seen: set[tuple[Part, bool]] = set()
        # An entry that is only noted is not gained, but what its own steps give is.
        waiting: list[tuple[Part, bool]] = [(part, True) for part in (*steps, *rows)]
        while waiting:
            part, gained = visit = waiting.pop()
            if visit not in seen:
                seen.add(visit)
                gained = not part.into if isinstance(part, Step) else gained
                waiting += ((onward, gained) for onward in self._leads_to(part) if onward)
        return {part for part, gained in seen if gained and isinstance(part, Entry)}

    def _leads_to(self, part: Part) -> Iterable[Part | None]:
        if isinstance(part, Step):
            return (self.tables.get(key(part.table)), *(self.entry(name, anywhere=True) for name in part.give))
        if isinstance(part, Entry):
            return (self.tables.get(key(part.goto)), *part.options, *part.then)
        return part.entries if isinstance(part, Table) else ()

    def entry(self, name: str, anywhere: bool = False) -> Entry | None:
        """By name or as table/name. One that characters can gain comes first, unless `anywhere`."""
        return (self._entries if anywhere else self._entries_gainable_first).get(key(name))

    @cached_property
    def _entries(self) -> Mapping[str, Entry]:
        # A name often stands in a price list too; the entry that says more is the one meant.
        return self._index(sorted(self._every_entry(), key=lambda e: -len(e.model_fields_set - {"price"})))

    @cached_property
    def _entries_gainable_first(self) -> Mapping[str, Entry]:
        return {**self._entries, **self._index(self.gainable)}

    @staticmethod
    def _index(entries: Iterable[Entry]) -> dict[str, Entry]:
        return by_key((name, e) for e in entries if e.name for name in (e.name, f"{e.table}/{e.name}"))

    def _every_entry(self) -> Iterator[Entry]:
        return (entry for table in self.tables.values() for entry in table.everything())

    @cached_property
    def parts(self) -> tuple[Part, ...]:
        """Everything that the game's files declare."""
        roots = (self.settings, *self.tables.values(), *self.book, *self.screen, self.pack, self.adventure)
        return tuple(part for root in roots if root for part in root.parts())

    def with_variants(self, names: Iterable[str]) -> "Game":
        names = tuple(names)
        for name in names:
            if key(name) not in map(key, self.settings.variants):
                raise refuse(f'This game has no variant "{name}".', suggest(name, self.settings.variants))
        return replace(self, variants=tuple(dict.fromkeys(map(key, names)))) if names else self

    def amount(self, number: float, value: str = MONEY) -> str:
        """A number as the game writes that value: $1,000, or 12 gp."""
        digits = f"{number:,}" if isinstance(number, int) else f"{number:,.2f}"
        if not self.settings.language.lower().startswith("en"):
            digits = digits.replace(",", "\xa0")  # in many languages a comma would read as a decimal point
        known = self.values.get(value)
        text = f"{known.prefix}{digits}\xa0{known.suffix}".strip() if known else digits
        return with_minus(text)

    def spell_out(self, dice: Dice) -> str:
        return dice.spelled(self.labels("keep_highest"), self.labels("keep_lowest"))
