"""How one of the game's tables is set follows from what is in it: as a list of entries, or as a grid."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from generator.common.errors import Place
from generator.common.names import key
from generator.content.dice.die_ranges import Span
from generator.content.game import Game
from generator.content.model.entries import Entry, Table, field_of
from generator.content.tables.grid import Grid, GridRow
from generator.pages.tables.room import GRID_LINES, LONG_LIST, MOST_ACROSS, Room, Tier, tiers
from generator.pages.text.facts import facts_line
from generator.views.details import DetailView
from generator.views.entries import EntryView

_LONG_TEXT = 125  # With more characters in a text, a table gets roomier rows and display type for its names.
_FACES_LENGTH = (0, 2, 5)  # No face, one, and two with a dash between them are as wide as so many letters.
_GOTO_LENGTH = 20  # "Roll on" and a table's name take about this many letters.


class MacroCell(str):
    """A cell of a grid that a macro of parts.html prints. As a string, it is the words to measure it by."""

    macro: str
    arguments: tuple[object, ...]


@dataclass(frozen=True)
class TableLine:
    """One entry or option, with as much of it as this table shows."""

    entry: Entry
    facts: str = ""
    text: str = ""
    details: tuple[DetailView, ...] = ()
    goto: Table | None = None
    scores: tuple[tuple[str, str], ...] = ()  # These are a creature's stats.

    @property
    def length(self) -> int:
        """Its length in letters, less what has lines of its own."""
        length = len(f"{self.entry.name} {self.facts} {self.text}".strip())
        return length + _GOTO_LENGTH if self.goto else length


@dataclass(frozen=True)
class TableRow:
    label: str  # It is the die range or the price.
    pips: tuple[int, ...]  # These are the same range as faces of a d6, where that is short.
    entry: Entry | None  # Spare faces have none, nor do the bare names that share a price.
    items: tuple[TableLine, ...]

    @property
    def says_more(self) -> bool:
        """Whether the row has more in it than a name."""
        return self.entry is not None and self.items != (TableLine(self.entry),)


@dataclass(frozen=True)
class TableView:
    table: Table
    layout: str  # It is "rows", "long", "grid", "grid annotated", "prices" or "in-columns".
    die: str
    rows: tuple[TableRow, ...]
    label_length: int
    across: int  # This many rows stand side by side.
    short: bool  # A short table is kept in one piece.
    spare: str  # The faces that no entry has say this.
    lines: int = 0  # This is its height, roughly.
    tiers: Sequence[Tier] = ()  # These say where each row stands, if several are side by side.
    notes: tuple[TableRow, ...] = ()  # The few rows of a grid that say more are printed under it.
    grid: Grid | None = None  # It has one if it is set in columns.


def table_view(game: Game, table: Table, column: str, room: Room) -> TableView:
    """Return the table in the layout that suits it. `column` is what follows the dot in [[table: gear.price]]."""
    if table.prints_as_typed and not column:
        return TableView(table, "in-columns", "", (), 0, 1, True, "", grid=table.grid)
    entries = list(table.everything())
    column, columns = _what_to_show(game, table, column)
    if columns:
        rows = _rows(table, lambda entry: TableLine(entry, goto=game.tables.get(key(entry.goto))))
        return _in_columns(game, _view(game, table, "in-columns", rows, room), columns)
    if not table.ranges and _is_price_list(game, entries):
        by_price = groupby(sorted(entries, key=lambda e: (e.price is None, e.price or 0)), lambda e: e.price)
        rows = [row for price, group in by_price for row in _price_rows(game, price, list(group), column)]
        return _view(game, table, "prices", rows, room)
    view = _view(game, table, "rows", _rows(table, lambda entry: _line(game, entry, column)), room)
    if grid := _as_grid(view, room):
        return grid
    has_options = len(entries) != len(table.entries)
    return replace(view, layout="long") if _has_long_lines(view) and not has_options else view


def _what_to_show(game: Game, table: Table, column: str) -> tuple[str, tuple[str, ...]]:
    """Return the one thing that follows each name, or else the headings of the columns that stand beside the names.

    If both are empty, each entry is shown whole.
    """
    chosen = table.columns_in(column) or table.columns
    columns = tuple(own for own in chosen if field_of(own) != "name")
    if not columns:
        return "name" if chosen else "", ()
    if len(columns) == 1 and _runs_on(game, list(table.everything()), columns[0], bool(column)):
        return key(columns[0]), ()
    return "", columns


def _rows(table: Table, line_of: Callable[[Entry], TableLine]) -> list[TableRow]:
    """Return a row for each entry with its options, and one for any spare faces."""
    spans: list[Span | None] = list(table.ranges.spans) if table.ranges else [entry.range for entry in table.entries]
    rows = [
        _row(table, span, entry, tuple(line_of(one) for one in entry.with_options() if one.name))
        for entry, span in zip(table.entries, spans, strict=True)
    ]
    if table.ranges and table.ranges.again:
        rows.append(_row(table, table.ranges.again, None, ()))
    return rows


def _has_long_lines(view: TableView) -> bool:
    lines = (line for row in view.rows for line in row.items)
    return any(len(line.details) > 1 or len(line.text) > _LONG_TEXT or line.scores for line in lines)


def _runs_on(game: Game, entries: Sequence[Entry], column: str, may_be_a_detail: bool) -> bool:
    """Say whether a column holds words, which follow the names and need no column of their own."""
    if key(column) in ("text", "brief"):
        return True
    is_detail = any(entry.detail(column) for entry in entries)
    is_figure = not is_detail and any(EntryView(game, entry).cell(column) for entry in entries)
    return may_be_a_detail and not is_figure


def _as_grid(view: TableView, room: Room) -> TableView | None:
    """Return the table with its rows side by side, or None if they are too long for that.

    It must be bare names, of which a few may say more, or else a long list of rows that are all short.
    """
    rows = view.rows
    saying_more = tuple(row for row in rows if row.says_more)
    if 5 * len(saying_more) <= len(rows):
        notes, lengths = saying_more, [len(row.entry.title) for row in rows if row.entry]
    elif _is_list_of_short_rows(view, room):
        notes, lengths = (), [line.length for row in rows for line in row.items]
    else:
        return None
    across = _how_many_across(view, lengths, room)
    if notes and across < 2:
        return None
    placed = tiers(len(rows), across, room)
    lines_high = sum(map(len, placed)) + _lines(notes, room)
    return replace(
        view,
        layout="grid annotated" if saying_more else "grid",
        across=across,
        tiers=placed,
        notes=notes,
        lines=lines_high,
        short=len(placed) < 2 and lines_high <= room.lines * GRID_LINES,
    )


def _is_list_of_short_rows(view: TableView, room: Room) -> bool:
    """Say whether the table has many rows, each of which is one line that fits in half of the room."""
    if len(view.rows) < LONG_LIST or any(len(row.items) > 1 for row in view.rows):
        return False
    lines = [line for row in view.rows for line in row.items]
    if any(line.details or line.scores for line in lines):
        return False
    return 2 * (max(line.length for line in lines) + view.label_length + 2) <= room.characters


def _how_many_across(view: TableView, lengths: Sequence[int], room: Room) -> int:
    # A name far longer than the rest takes two lines, sooner than widen every column.
    usual = sorted(lengths)[len(lengths) * 5 // 6]
    longest = max(length for length in lengths if length <= usual * 1.6)
    return max(1, min(MOST_ACROSS, len(view.rows), room.characters // (longest + view.label_length + 2)))


def _in_columns(game: Game, view: TableView, columns: Sequence[str]) -> TableView:
    """Return the view with a grid that has its rolls, its names and these columns. Each option has its own row."""
    table = view.table
    place = table.where() or Place("")
    labels = [""] if view.label_length else []
    rows = []
    for row in view.rows:
        for number, line in enumerate(row.items or [None]):
            rolls = [_cell("" if number else row.label, "range_of", row)] if view.label_length else []
            name = _cell(line.entry.name if line else view.spare, "name_in_columns", view, line, not number)
            cells = [EntryView(game, line.entry).cell(column) or "–" if line else "" for column in columns]
            rows.append(GridRow([*rolls, name, *cells], place))
    name_heading, text_heading = table.own_headings
    headings = [
        "" if key(name_heading) == "name" else name_heading,
        *(_heading(game, own) or text_heading for own in columns),
    ]
    return replace(view, grid=Grid(GridRow([*labels, *headings], place), rows))


def _cell(words: str, macro: str, *arguments: object) -> str:
    """Return a cell that the macro prints, or an empty one if it has no words."""
    cell = MacroCell(words)
    cell.macro, cell.arguments = macro, arguments
    return cell if words else ""


def _heading(game: Game, column: str) -> str:
    if column in ("text", "brief"):
        return ""
    if column in ("price", "damage", "hp", "armor", "slots"):
        return game.labels(column)
    return column[:1].upper() + column[1:]


def _is_price_list(game: Game, entries: list[Entry]) -> bool:
    """Say whether the entries are names and prices. A few may lack a price, and a few may say more."""
    mostly_priced = 2 * sum(entry.price is not None for entry in entries) > len(entries)
    if not mostly_priced or any(entry.range or entry.leads_on for entry in entries):
        return False
    return 4 * sum(_unpriced_line(game, entry, "") != TableLine(entry) for entry in entries) <= len(entries)


def _price_rows(game: Game, price: float | None, entries: list[Entry], column: str) -> list[TableRow]:
    """Return the rows of one price. The bare names share a row, and each entry that says more has its own."""
    label = "" if price is None else entries[0].typed("price") or game.amount(price)
    lines = [_unpriced_line(game, e, column) for e in entries]
    names = tuple(line for line in lines if line == TableLine(line.entry))
    described = [TableRow(label, (), line.entry, (line,)) for line in lines if line != TableLine(line.entry)]
    return [TableRow(label, (), None, names), *described] if names else described


def _unpriced_line(game: Game, entry: Entry, column: str) -> TableLine:
    return replace(_line(game, entry.model_copy(update={"price": None}), column), entry=entry)


def _lines(rows: Sequence[TableRow], room: Room) -> int:
    """Estimate the height of the rows, in lines."""
    count = 0
    for line in (line for row in rows for line in row.items):
        count += 1 + (line.length + 5) // room.characters + len(line.details)
        if line.scores:
            count += 1
    return count


def _view(game: Game, table: Table, layout: str, rows: list[TableRow], room: Room) -> TableView:
    if not all(row.pips for row in rows):
        rows = [TableRow(row.label, (), row.entry, row.items) for row in rows]
    label_length = max(_FACES_LENGTH[len(row.pips)] or len(row.label) for row in rows)
    if layout == "prices":
        lines = sum(1 + sum(line.length + 2 for line in row.items) // (room.characters - 5) for row in rows)
    else:
        lines = _lines(rows, room)
    die = table.ranges.die if table.ranges else table.die
    return TableView(
        table,
        layout,
        game.spell_out(die) if die else "",
        tuple(rows),
        label_length,
        1,
        lines <= room.lines,
        game.labels("your_choice" if game.lookup.may_be_chosen_from(table) else "roll_again"),
        lines,
    )


def _row(table: Table, span: Span | None, entry: Entry | None, lines: tuple[TableLine, ...]) -> TableRow:
    on_a_d6 = table.ranges and table.ranges.die.name == "d6"
    pips = tuple(face for face in range(1, 7) if span and on_a_d6 and face in span)
    return TableRow(str(span or ""), pips if len(pips) <= 2 else (), entry, lines)


def _line(game: Game, entry: Entry, column: str) -> TableLine:
    """Return the entry with all that there is to say of it, or with only the one column that is named."""
    view, goto = EntryView(game, entry), game.tables.get(key(entry.goto))
    if not column:
        return TableLine(entry, facts_line(view, scores=False), view.text, view.details, goto, tuple(view.scores))
    if column == "name":
        return TableLine(entry)
    if column in ("brief", "text"):
        return TableLine(entry, text=view.brief if column == "brief" else view.text, goto=goto)
    chosen = view.detail(column)
    if not chosen.lines:
        return TableLine(entry, text=view.text, goto=goto)
    # The column's name is in lower case, so the label is taken from the entry.
    dice = (f"{own.label} {own.die}" for own in view.details if own.die and own.rolled == chosen.rolled)
    return TableLine(entry, next(dice, ""), details=(chosen._replace(label=""),), goto=goto)
