"""How a table is laid out follows from what is in it."""

from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

from generator.common.names import key
from generator.content.die_ranges import Span
from generator.content.game import Game
from generator.content.model.entries import Entry, Table
from generator.views.entries import EntryView

_LONG_TEXT = 125  # characters, past which a table gets roomier rows and display type for its names


class Room(NamedTuple):
    """Roughly, in a column of a document."""

    characters: int  # to a line
    lines: int  # that are worth keeping in one piece


@dataclass(frozen=True)
class Line:
    """One entry or option, with as much of it as this table shows."""

    entry: Entry
    facts: str = ""
    text: str = ""
    details: tuple[tuple[str, tuple[str, ...]], ...] = ()
    goto: Table | None = None


@dataclass(frozen=True)
class Row:
    label: str  # the die range or the price
    pips: tuple[int, ...]  # the same range as faces of a d6, where that is short
    entry: Entry | None  # None for spare faces, and for a price
    items: tuple[Line, ...]


@dataclass(frozen=True)
class TableView:
    table: Table
    layout: str  # rows, long, grid or prices
    die: str
    rows: tuple[Row, ...]
    label_length: int
    across: int  # columns, for a grid
    short: bool  # enough to keep in one piece
    spare: str  # what the faces that no entry has say


def table_view(game: Game, table: Table, column: str, room: Room) -> TableView:
    entries = list(table.everything())
    if not table.ranges and _is_price_list(game, entries):
        by_price = groupby(sorted(entries, key=lambda e: (e.price is None, e.price or 0)), lambda e: e.price)
        rows = [row for price, group in by_price for row in _price_rows(game, price, list(group), column)]
        return _view(game, table, "prices", rows, room)
    spans: list[Span | None] = list(table.ranges.spans) if table.ranges else [entry.range for entry in table.entries]
    rows = [
        _row(table, span, entry, tuple(_line(game, e, column) for e in entry.with_options() if e.name))
        for entry, span in zip(table.entries, spans, strict=True)
    ]
    if table.ranges and table.ranges.again:
        rows.append(_row(table, table.ranges.again, None, ()))
    lines = [line for row in rows for line in row.items]
    layout = "rows"
    if len(entries) == len(table.entries):  # no row has options
        if any(len(line.details) > 1 or len(line.text) > _LONG_TEXT for line in lines):
            layout = "long"
        elif not any(line.text or line.facts or line.details or line.goto for line in lines):
            layout = "grid"
    return _view(game, table, layout, rows, room)


def _is_price_list(game: Game, entries: list[Entry]) -> bool:
    """Names and prices. A few may lack a price, and a few may say more."""
    mostly_priced = 2 * sum(entry.price is not None for entry in entries) > len(entries)
    if not mostly_priced or any(entry.range or entry.leads_on for entry in entries):
        return False
    return 4 * sum(_unpriced_line(game, entry, "") != Line(entry) for entry in entries) <= len(entries)


def _price_rows(game: Game, price: float | None, entries: list[Entry], column: str) -> list[Row]:
    """The bare names share a row, and each entry that says more has its own."""
    label, lines = "" if price is None else game.amount(price), [_unpriced_line(game, e, column) for e in entries]
    names = tuple(line for line in lines if line == Line(line.entry))
    described = [Row(label, (), line.entry, (line,)) for line in lines if line != Line(line.entry)]
    return [Row(label, (), None, names), *described] if names else described


def _unpriced_line(game: Game, entry: Entry, column: str) -> Line:
    return replace(_line(game, entry.model_copy(update={"price": None}), column), entry=entry)


def _view(game: Game, table: Table, layout: str, rows: list[Row], room: Room) -> TableView:
    longest = max(len(entry.title) for entry in table.entries)
    if not all(row.pips for row in rows):
        rows = [Row(row.label, (), row.entry, row.items) for row in rows]
    label_length = max(2 * len(row.pips) or len(row.label) for row in rows)
    across = max(1, min(4, len(rows), room.characters // (longest + label_length + 2)))
    if layout == "grid":
        short = len(rows) / across <= room.lines * 1.3  # its rows are set closer
    elif layout == "prices":
        short = len(rows) <= room.lines
    else:
        texts = (f"{x.entry.name}{x.facts}{x.text}{x.details}" for row in rows for x in row.items)
        short = sum(1 + len(text) // room.characters for text in texts) <= room.lines
    die = game.spell_out(rolled) if (rolled := table.ranges.die if table.ranges else table.die) else ""
    return TableView(
        table,
        layout,
        die,
        tuple(rows),
        label_length,
        across,
        short,
        game.labels("your_choice" if game.lookup.may_be_chosen_from(table) else "roll_again"),
    )


def _row(table: Table, span: Span | None, entry: Entry | None, lines: tuple[Line, ...]) -> Row:
    on_a_d6 = table.ranges and table.ranges.die.name == "d6"
    pips = tuple(face for face in range(1, 7) if span and on_a_d6 and face in span)
    return Row(str(span or ""), pips if len(pips) <= 2 else (), entry, lines)


def _line(game: Game, entry: Entry, column: str) -> Line:
    view, goto = EntryView(game, entry), game.tables.get(key(entry.goto))
    if column == "name":
        return Line(entry)
    if column in ("brief", "text"):
        return Line(entry, "", view.brief if column == "brief" else view.text, (), goto)
    if column:
        chosen = entry.detail(column)
        return Line(entry, "", "" if chosen else view.text, (("", chosen),) if chosen else (), goto)
    return Line(entry, view.facts(), view.text, view.details, goto)
