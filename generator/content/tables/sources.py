"""Every name that a grid can be called by: its title's, its heading's, and each of its columns'."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from generator.common.names import key
from generator.content.dice.die_ranges import TableDie
from generator.content.model.prose import Section
from generator.content.tables.columns import KEYS_IN_MARKDOWN
from generator.content.tables.grid import Grid, plain
from generator.content.tables.in_text import TypedTable, typed_in
from generator.content.tables.shapes import (
    by_column,
    die_in,
    has_own_die,
    has_rolls,
    range_columns,
    unfolded,
    without_die,
)

_USUAL_DICE = (4, 6, 8, 10, 12, 20, 100)
# Where names clash, the lowest rank wins. A spreadsheet's is 0.
_RANKS = {"table": 10, "numbers": 20, "bullets": 30, "subheadings": 40}


@dataclass(frozen=True)
class Source:
    """One way to name some cells."""

    name: str
    grid: Grid
    rank: int = 0
    die: TableDie | None = None
    settings: Mapping[str, object] = field(default_factory=dict)  # of the table
    title: str = ""  # as it was typed
    is_list: bool = False
    has_rolls: bool = False
    die_above: TableDie | None = None  # that the paragraph above it mentions
    ways: Sequence[str] = ()  # the columns to choose from, if it cannot be rolled on as a whole

    def has_cells_of(self, other: "Source") -> bool:
        rows, others = self.grid.rows, other.grid.rows
        return len(rows) == len(others) and all(a.cells == b.cells for a, b in zip(rows, others, strict=True))


def sources_in_file(name: str, titles: Sequence[str], grid: Grid) -> Iterator[Source]:
    settings = {"title": titles[0], "text": " ".join(titles[1:])} if titles else {}
    whole = Source(name, grid, 0, die_in(name), settings, name)
    yield _first_table(whole)
    yield from (source for source in _columns(whole, name) if "/" in source.name)


def sources_in_text(section: Section) -> Iterator[Source]:
    for typed in typed_in(section):
        settings = {"printed": False, "typed_in": section.name, "typed_as": typed.words}
        unnamed = Source("", typed.grid, _rank(typed), None, settings, is_list=typed.kind != "table")
        unnamed = replace(unnamed, die_above=die_in(typed.above) if "roll" in typed.above.lower() else None)
        for title, lower in ((typed.caption, 0), (typed.lead_in, 4)):
            yield from _by_title(unnamed, title, lower) if title else ()
        above = without_die(typed.heading)
        # A heading does not name a table that has another caption, though it still names its columns.
        is_its_own = not typed.caption or f" {key(above)} " in f" {key(without_die(typed.caption))} "
        yield from (one for one in _by_title(unnamed, typed.heading, 0) if is_its_own or "title" in one.settings)
        name = f"{section.name}/{above}" if is_its_own else f"{above}/{without_die(typed.caption)}"
        title, die = typed.caption or typed.heading, die_in(typed.caption) or die_in(typed.heading)
        yield _first_table(replace(unnamed, name=name, rank=unnamed.rank + 1, die=die, title=title))


def _rank(typed: TypedTable) -> int:
    """Return its rank among tables of one name. A numbered list that suits no die is likelier steps to follow."""
    suits_a_die = len(typed.grid.rows) in _USUAL_DICE or die_in(typed.caption or typed.heading)
    return _RANKS["table" if typed.kind == "numbers" and suits_a_die else typed.kind]


def _by_title(unnamed: Source, title: str, lower: int) -> Iterator[Source]:
    name = without_die(title)
    whole = replace(unnamed, rank=unnamed.rank + lower, die=die_in(title), title=title)
    first = _first_table(whole)
    without_brackets = name.rpartition(" (")[0] if name.endswith(")") else name
    for own, further in {without_brackets: 5, plain(title): 0, name: 0}.items():
        yield replace(first, name=own, rank=first.rank + further + (0 if first.has_rolls else 1))
    for part in unfolded(whole.grid):
        if corner := without_die(part.head.cells[0]):  # as in "d6 Weather", over the rolls
            yield _first_table(replace(whole, name=corner, grid=part, rank=whole.rank + (3 if has_rolls(part) else 4)))
    yield from _columns(whole, name)


def _first_table(source: Source) -> Source:
    grid = unfolded(source.grid)[0]
    own_dice = has_rolls(grid) and any(has_own_die(grid, n) for n in range(1, grid.width))
    ways = (
        [without_die(name) for name, _ in by_column(grid, KEYS_IN_MARKDOWN)] if own_dice or range_columns(grid) else []
    )
    return replace(source, grid=grid, has_rolls=has_rolls(grid), ways=ways)


def _columns(whole: Source, name: str) -> Iterator[Source]:
    for number, part in enumerate(unfolded(whole.grid)):
        for heading, column in by_column(part, KEYS_IN_MARKDOWN):
            settings = {**whole.settings, "title": without_die(heading) or heading}
            if column.column(0) == part.column(0) and not range_columns(part):
                settings["rows_of"] = f"{part.head.place}/{number}"
            names = {f"{name}/{heading}": 0, f"{name}/{without_die(heading)}": 0, without_die(heading): 2}
            for own, further in names.items():
                yield replace(
                    whole, name=own, grid=column, rank=whole.rank + further, settings=settings, has_rolls=True
                )
