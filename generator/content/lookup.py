"""The one place that finds things in a game: what a name means, and where a roll on a table can lead."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, TypeGuard

from generator.common.names import key
from generator.content.model.base import Part
from generator.content.model.checks import Band, Edge, Natural
from generator.content.model.entries import Entry, Table
from generator.content.model.steps import Step

if TYPE_CHECKING:
    from generator.content.game import Game

Start = Step | Table | Entry


class Lookup:
    def __init__(self, game: "Game") -> None:
        self._game = game
        self.entries = tuple(entry for table in game.tables.values() for entry in table.everything())
        self._parts: dict[str, dict[Part, None]] = {}
        self._spellings: dict[str, str] = {}
        self._ends: dict[Entry, frozenset[object]] = {}
        for name, part in self._everything_named():
            self._parts.setdefault(key(name), {})[part] = None
            self._spellings.setdefault(key(name), name)

    def _everything_named(self) -> Iterator[tuple[str, Part]]:
        """Where names clash, the earlier kind of thing wins."""
        game, settings = self._game, self._game.settings
        yield from ((part.name, part) for part in (game.adventure.named_parts if game.adventure else ()) if part.name)
        sections = [(chapter, section) for chapter in game.book for section in chapter.sections]
        yield from ((n, s) for c, s in sections for n in (s.name, f"{c.name}/{s.name}", f"section/{s.name}"))
        yield from ((name, chapter) for chapter in game.book for name in (chapter.name, f"chapter/{chapter.name}"))
        yield from ((name, check) for check in settings.checks for name in (check.name, f"check/{check.name}"))
        for table in game.tables.values():
            # One that is typed in the book's text shares its heading's name, and its page.
            names = () if key(table.typed_in) == key(table.name) else (table.name, table.heading)
            yield from ((name, table) for name in (*names, f"table/{table.name}"))
        spelt = ((own, e) for e in self.entries for own in (e.name, e.pasted_name) if own)
        yield from ((name, e) for own, e in spelt for name in (own, f"{e.table}/{own}"))
        for check in settings.checks:
            rules: tuple[Band | Natural | Edge, ...] = (*check.bands, *check.naturals, *check.edges)
            yield from ((name, rule) for rule in rules for name in (rule.name, f"{check.name}/{rule.name}"))
        for parts in (settings.sheet.rolls, settings.sheet.attacks, settings.creation, settings.level_up):
            yield from ((part.name, part) for part in parts if part.name)
        yield from (*settings.values.items(), *settings.variants.items())

    @property
    def names(self) -> Iterable[str]:
        return self._spellings.values()

    def named(self, name: str) -> list[Part]:
        """Everything that has this name, the likeliest first."""
        entries = iter(self.entries_named(name))
        return [next(entries) if _in_a_table(part) else part for part in self._parts.get(key(name), ())]

    def entries_named(self, name: str) -> list[Entry]:
        """By name or as table/name. Those that characters can gain come first, and then those that say most."""
        return sorted(self._entries(name), key=lambda e: (0, 0) if e in self._gainable else (1, -_says(e)))

    def entry(self, name: str) -> Entry | None:
        return next(iter(self.entries_named(name)), None)

    def given(self, name: str, besides: Entry | None = None) -> Entry | None:
        """What `give` and `like` mean. It cannot prefer what characters can gain, since it decides what that is."""
        entries = (entry for entry in self._entries(name) if entry is not besides)
        return max(entries, key=lambda entry: (not entry.stands_for, _says(entry)), default=None)

    def _entries(self, name: str) -> list[Entry]:
        return [part for part in self._parts.get(key(name), ()) if _in_a_table(part)]

    def rows(self, start: Start, seen: set[Start] | None = None) -> Iterator[Entry]:
        """Every row that a roll from here can pass through or end on, less those already `seen`."""
        seen, waiting = set() if seen is None else seen, [start]
        while waiting:
            if (part := waiting.pop()) not in seen:
                seen.add(part)
                waiting += filter(None, self._next(part))
                if isinstance(part, Entry):
                    yield part

    def ends(self, row: Entry) -> frozenset[object]:
        """The identities of the entries that a roll on this row can end with."""
        if row not in self._ends:
            self._ends[row] = frozenset(end.identity for end in self.rows(row) if not end.leads_on)
        return self._ends[row]

    def _next(self, part: Start) -> Iterable[Start | None]:
        tables = self._game.tables
        if isinstance(part, Step):
            return (tables.get(key(part.table)), *map(self.given, part.give))
        return (tables.get(key(part.goto)), *part.options) if isinstance(part, Entry) else part.entries

    def taken_by(self, step: Step) -> list[Table]:
        """Return a table of the things in each column that the step takes."""
        names = (key(f"{step.table}/{column}") for column in step.taken_columns)
        return [self._game.tables[name] for name in names if name in self._game.tables]

    def gained_from(self, *starts: Start) -> set[Entry]:
        """An entry that is only noted is not gained, but what its own steps give is."""
        gained, noted, waiting = set[Start](), set[Start](), list(starts)
        while waiting:
            start = waiting.pop()
            rows = self.rows(start, noted if isinstance(start, Step) and (start.into or start.take) else gained)
            waiting += [step for row in rows for step in row.then]
            waiting += self.taken_by(start) if isinstance(start, Step) else ()
        return {part for part in gained if isinstance(part, Entry)}

    @cached_property
    def gainable(self) -> tuple[Entry, ...]:
        """Every entry that a character's steps can lead to, in the order of the tables."""
        settings = self._game.settings
        extra = (step for variant in settings.variants.values() for step in variant.creation)
        reached = self.gained_from(*settings.creation, *settings.level_up, *extra)
        return tuple(
            entry for entry in self.entries if entry in reached and entry.name and entry.kept and not entry.goto
        )

    @cached_property
    def _gainable(self) -> frozenset[Entry]:
        return frozenset(self.gainable)

    @cached_property
    def for_cards(self) -> tuple[Entry, ...]:
        """What characters can gain, unless a table's `cards` says otherwise."""
        says = {key(table.name): table.cards for table in self._game.tables.values()}
        things = (entry for entry in self.entries if entry.name and entry.kept and not entry.goto)
        return tuple(e for e in things if (e in self._gainable if (said := says[key(e.table)]) is None else said))

    def is_gainable(self, entry: Entry) -> bool:
        return entry in self._gainable

    def is_described(self, entry: Entry) -> bool:
        """Whether it is more than a name in a list of words or prices."""
        return not entry.leads_on and bool(_says(entry, "weight", "range"))

    def may_be_chosen_from(self, table: Table) -> bool:
        """Whether a player may take a row of it without rolling."""
        return table in self._chosen_from

    @cached_property
    def _chosen_from(self) -> set[Start]:
        seen: set[Start] = set()
        for step in self._game.parts:
            if isinstance(step, Step) and step.choose:
                list(self.rows(step, seen))
        return seen

    def kind(self, entry: Entry) -> str:
        """Its own kind; or else, of those that steps give it, the first that the game declares."""
        return key(entry.kind) or next((kind for kind in self._game.kinds if kind in self._kinds.get(entry, ())), "")

    def can_be_held(self, entry: Entry, as_feature: bool) -> bool:
        """Whether it can be a character's feature, or else its item. A name in a list of words is neither."""
        if not (entry in self._gainable or (entry.kept and self.is_described(entry))):
            return False
        return bool(self.kind(entry)) if as_feature else "" in self._kinds.get(entry, {key(entry.kind)})

    @cached_property
    def _kinds(self) -> dict[Entry, set[str]]:
        kinds: dict[Entry, set[str]] = {}
        for step in self._game.parts:
            if isinstance(step, Step) and (step.take or not step.into):
                for entry in (
                    row for start in (self.taken_by(step) if step.take else [step]) for row in self.rows(start)
                ):
                    kinds.setdefault(entry, set()).add(key(step.kind or entry.kind))
        return kinds


def _in_a_table(part: Part) -> TypeGuard[Entry]:
    return isinstance(part, Entry) and bool(part.table)


def _says(entry: Entry, *besides: str) -> int:
    """How much it has to say. A name often stands in a price list too, and that row is not the one meant."""
    return len(entry.model_fields_set - {"lines", "table", "name", "price", "stands_for", "keys", *besides})
