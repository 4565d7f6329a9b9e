"""The one place that finds things in a game: what a name means, and where a roll on a table can lead."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import TypeGuard

from generator.common.names import by_key, key
from generator.content.model.adventures import Adventure
from generator.content.model.base import Part
from generator.content.model.checks import Band, Edge, Natural, SheetRoll
from generator.content.model.entries import Entry, Table
from generator.content.model.prose import Chapter, Section
from generator.content.model.settings import Settings
from generator.content.model.steps import Step

Start = Step | Table | Entry


class Lookup:
    """An index of a game's settings, tables and book, and of the adventure that is being printed, if any."""

    def __init__(
        self, settings: Settings, tables: Mapping[str, Table], book: Sequence[Chapter], adventure: Adventure | None
    ) -> None:
        self._settings = settings
        self._tables = tables
        self._adventure = adventure
        self.entries = tuple(entry for table in tables.values() for entry in table.everything())
        self._parts: dict[str, dict[Part, None]] = {}
        self._spellings: list[str] = []
        self._ends: dict[Entry, frozenset[object]] = {}
        self._likeliest: dict[str, Entry | None] = {}
        # Where names clash, the thing that is indexed first wins.
        if adventure:
            self._index_by_own_name(adventure.named_parts)
        self._index_book(book)
        for check in settings.checks:
            self._index(check, check.name, f"check/{check.name}")
        self._index_tables()
        self._index_rules()

    def _index(self, part: Part, *names: str) -> None:
        for name in names:
            self._parts.setdefault(key(name), {})[part] = None
        self._spellings += names

    def _index_by_own_name(self, parts: Iterable[Entry | Section | SheetRoll | Step]) -> None:
        for part in parts:
            if part.name:
                self._index(part, part.name)

    def _index_book(self, book: Sequence[Chapter]) -> None:
        for chapter in book:
            for section in chapter.sections:
                self._index(section, section.name, f"{chapter.name}/{section.name}", f"section/{section.name}")
        for chapter in book:
            self._index(chapter, chapter.name, f"chapter/{chapter.name}")

    def _index_tables(self) -> None:
        for table in self._tables.values():
            # A table that is typed in the book under a heading of the same name leaves that name to the heading.
            if key(table.typed_in) != key(table.name):
                self._index(table, table.name, table.heading)
            self._index(table, f"table/{table.name}")
        for entry in self.entries:
            for name in (entry.name, entry.pasted_name):
                if name:
                    self._index(entry, name, f"{entry.table}/{name}")

    def _index_rules(self) -> None:
        settings = self._settings
        for check in settings.checks:
            rules: tuple[Band | Natural | Edge, ...] = (*check.bands, *check.naturals, *check.edges)
            for rule in rules:
                self._index(rule, rule.name, f"{check.name}/{rule.name}")
        for parts in (settings.sheet.rolls, settings.sheet.attacks, settings.creation, settings.level_up):
            self._index_by_own_name(parts)
        for name, value in settings.values.items():
            self._index(value, name)
        for name, variant in settings.variants.items():
            self._index(variant, name)

    @cached_property
    def _steps(self) -> list[Step]:
        """Every step, wherever it is declared."""
        roots = (self._settings, *self._tables.values(), self._adventure)
        return [part for root in roots if root for part in root.parts() if isinstance(part, Step)]

    @cached_property
    def names(self) -> Iterable[str]:
        return by_key((name, name) for name in self._spellings).values()

    def named(self, name: str) -> list[Part]:
        """Return everything that has this name, the likeliest first."""
        entries = iter(self.entries_named(name))
        return [next(entries) if _in_a_table(part) else part for part in self._parts.get(key(name), ())]

    def entries_named(self, name: str) -> list[Entry]:
        """Return the entries with this name or table/name: first those that can be gained, then those that say most."""
        return sorted(self._entries(name), key=lambda e: (0, 0) if e in self._gainable else (1, -_says(e)))

    def entry(self, name: str) -> Entry | None:
        if name not in self._likeliest:
            self._likeliest[name] = next(iter(self.entries_named(name)), None)
        return self._likeliest[name]

    def given(self, name: str, besides: Entry | None = None) -> Entry | None:
        """Return the entry that `give` or `like` means by this name.

        Unlike `entry`, this cannot prefer what characters can gain, since it decides what they can gain.
        """
        entries = (entry for entry in self._entries(name) if entry is not besides)
        return max(entries, key=lambda entry: (not entry.stands_for, _says(entry)), default=None)

    def _entries(self, name: str) -> list[Entry]:
        return [part for part in self._parts.get(key(name), ()) if _in_a_table(part)]

    def rows(self, start: Start, seen: set[Start] | None = None) -> Iterator[Entry]:
        """Yield each row that a roll from here can pass through or end on. Skip what is `seen`, and add to it."""
        if seen is None:
            seen = set()
        waiting = [start]
        while waiting:
            part = waiting.pop()
            if part not in seen:
                seen.add(part)
                waiting += filter(None, self._next(part))
                if isinstance(part, Entry):
                    yield part

    def ends(self, row: Entry) -> frozenset[object]:
        """Return the identities of the entries that a roll on this row can end with."""
        if row not in self._ends:
            self._ends[row] = frozenset(end.identity for end in self.rows(row) if not end.leads_on)
        return self._ends[row]

    def _next(self, part: Start) -> Iterable[Start | None]:
        """Return what a roll can go on to from this part. None stands for a name that means nothing."""
        if isinstance(part, Step):
            return (self._tables.get(key(part.table)), *map(self.given, part.give))
        if isinstance(part, Entry):
            return (self._tables.get(key(part.goto)), *part.options)
        return part.entries

    def taken_by(self, step: Step) -> list[Table]:
        """Return a table of the things in each column that the step takes."""
        names = (key(f"{step.table}/{column}") for column in step.taken_columns)
        return [self._tables[name] for name in names if name in self._tables]

    def gained_from(self, *starts: Start) -> set[Entry]:
        """Return the entries that these can give. One that is only noted is not gained, but what its steps give is."""
        gained: set[Start] = set()
        noted: set[Start] = set()
        waiting = list(starts)
        while waiting:
            start = waiting.pop()
            only_notes = isinstance(start, Step) and (start.into or start.take)
            for row in self.rows(start, noted if only_notes else gained):
                waiting += row.then
            if isinstance(start, Step):
                waiting += self.taken_by(start)
        return {part for part in gained if isinstance(part, Entry)}

    @cached_property
    def gainable(self) -> tuple[Entry, ...]:
        """Every entry that a character's steps can lead to, in the order of the tables."""
        settings = self._settings
        extra = (step for variant in settings.variants.values() for step in variant.creation)
        reached = self.gained_from(*settings.creation, *settings.level_up, *extra)
        return tuple(entry for entry in self.entries if entry in reached and _is_a_thing(entry))

    @cached_property
    def _gainable(self) -> frozenset[Entry]:
        return frozenset(self.gainable)

    @cached_property
    def for_cards(self) -> tuple[Entry, ...]:
        """The entries that get cards: those that characters can gain, unless a table's `cards` says otherwise."""
        cards_by_table = {key(table.name): table.cards for table in self._tables.values()}

        def gets_a_card(entry: Entry) -> bool:
            cards = cards_by_table[key(entry.table)]
            return entry in self._gainable if cards is None else bool(cards)

        return tuple(entry for entry in self.entries if _is_a_thing(entry) and gets_a_card(entry))

    def is_gainable(self, entry: Entry) -> bool:
        return entry in self._gainable

    def is_described(self, entry: Entry) -> bool:
        """Say whether the entry is more than a name in a list of words or prices."""
        return not entry.leads_on and bool(_says(entry, "weight", "range"))

    def may_be_chosen_from(self, table: Table) -> bool:
        """Say whether a player may take a row of the table without rolling."""
        return table in self._chosen_from

    @cached_property
    def _chosen_from(self) -> set[Start]:
        seen: set[Start] = set()
        for step in self._steps:
            if step.choose:
                list(self.rows(step, seen))  # Walking the rows is what fills `seen`.
        return seen

    def kind(self, entry: Entry) -> str:
        """Return the entry's own kind, or else the first declared kind that a step gives it. An item has ""."""
        if own := key(entry.kind):
            return own
        declared = map(key, self._settings.kinds)
        return next((kind for kind in declared if kind in self._kinds.get(entry, ())), "")

    def can_be_held(self, entry: Entry, as_feature: bool) -> bool:
        """Say whether a character can hold the entry as a feature, or else as an item. A mere word is neither."""
        if not (entry in self._gainable or (entry.kept and self.is_described(entry))):
            return False
        if as_feature:
            return bool(self.kind(entry))
        return "" in self._kinds.get(entry, {key(entry.kind)})

    @cached_property
    def _kinds(self) -> dict[Entry, set[str]]:
        """The kinds under which steps give each entry. The empty kind means that one gives it as an item."""
        kinds: dict[Entry, set[str]] = {}
        for step in self._steps:
            if step.into and not step.take:
                continue
            starts: Sequence[Start] = self.taken_by(step) if step.take else [step]
            for start in starts:
                for entry in self.rows(start):
                    kinds.setdefault(entry, set()).add(key(step.kind or entry.kind))
        return kinds


@lru_cache(maxsize=12)
def lookup_of(
    settings: Settings, tables: tuple[tuple[str, Table], ...], book: tuple[Chapter, ...], adventure: Adventure | None
) -> Lookup:
    """Return their index. A game is often copied with other things changed, and those copies share one."""
    return Lookup(settings, dict(tables), book, adventure)


def _is_a_thing(entry: Entry) -> bool:
    """Say whether the row is something to have, and not a blank, a bundle or a way to another table."""
    return bool(entry.name and entry.kept and not entry.goto)


def _in_a_table(part: Part) -> TypeGuard[Entry]:
    return isinstance(part, Entry) and bool(part.table)


def _says(entry: Entry, *besides: str) -> int:
    """Count the fields that describe the entry. Its price does not count, so a price list's row is not preferred."""
    return len(entry.model_fields_set - {"lines", "table", "name", "price", "stands_for", "keys", *besides})
