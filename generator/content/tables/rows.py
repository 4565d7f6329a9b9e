"""A grid as a table of the game: which rolls, odds or numbers give each row."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import groupby
from math import gcd, lcm
from typing import Any, NamedTuple

from generator.common.errors import Mistake, Place, Problem, shorten
from generator.common.names import key
from generator.content.dice.die_ranges import Span, TableDie, die_covered_by
from generator.content.dice.notation import parse_dice
from generator.content.dice.rolls import spelled
from generator.content.model.entries import Entry, Table, field_of
from generator.content.tables.columns import Columns, Context
from generator.content.tables.grid import Grid, GridRow, is_set_off, joined, plain
from generator.content.tables.leading_on import lead_on, says_to_roll
from generator.content.tables.shapes import (
    DATE,
    die_in,
    filled_down,
    has_rolls,
    heads_rolls,
    is_rolls,
    is_two_way,
    key_count,
    one_row_to_a_cell,
    range_columns,
    rolls_text,
    share_of,
    span_in,
    upright,
)
from generator.content.yaml.nodes import Fields, Scalar, fields, items, scalar
from generator.content.yaml.to_model import Findings, to_model

_TOTALS = ("total", "totals", "grand total", "subtotal", "sum")


def tidied(grid: Grid, is_markdown: bool) -> Grid:
    """Return it upright, with its rolls first, and without empty columns, repeated heads or the heads of groups."""
    grid = upright(grid)
    grid = grid.only([n for n in range(grid.width) if grid.head.cells[n] or any(grid.column(n))] or [0])
    if grid.width > 1 and is_rolls(grid.head.cells[0]):  # it was typed with no head
        grid = Grid(GridRow([""] * grid.width, grid.head.place), [grid.head, *grid.rows])
    grid = _without_groups(replace(grid, rows=[row for row in grid.rows if row.cells != grid.head.cells]), is_markdown)
    dice = [n for n, typed in enumerate(grid.head.cells) if die_in(typed) and all(map(is_rolls, grid.column(n)))]
    if dice and not has_rolls(grid) and not range_columns(grid):
        return grid.only([dice[0], *(n for n in range(grid.width) if n != dice[0])])
    return grid


def _without_groups(grid: Grid, is_markdown: bool) -> Grid:
    """Leave out each row that has only a first cell, if that is marked as few others are, or the table is wide."""

    def is_marked(cell: str) -> bool:
        return is_set_off(cell) or cell.endswith(":")

    full = [row.cells for row in grid.rows if any(row.cells[1:])]
    marks_stand_out = 2 * sum(is_marked(cells[0]) for cells in full) < len(full)
    wide = [cells for cells in full if len(list(filter(None, cells))) > 3]
    is_wide = is_markdown and 2 * len(wide) > len(full)
    rows, doubtful = list[GridRow](), list[GridRow]()
    for row in grid.rows:
        first = row.cells[0]
        if any(row.cells[1:]) or is_rolls(first) or not (is_wide or (marks_stand_out and is_marked(first))):
            rows.append(row)
        elif first and not (is_markdown and is_set_off(first)):
            doubtful.append(row)
    return replace(grid, rows=rows, doubtful=doubtful)


def read_table(name: str, grid: Grid, context: Context, findings: Findings) -> Table | None:
    before = len(findings.problems)
    for row in grid.doubtful:
        cause = f'"{shorten(plain(row.cells[0]))}" is taken to head the rows below it, so it is not one of them.'
        fix = "If it is a row, put a dash in its next cell. If not, delete it, or in the book set it in bold."
        findings.problems.append(Problem(cause, fix, row.place, warning=True))
    reader = _TableReader(grid, context, findings.problems)
    node = reader.table(name)
    if any(not problem.warning for problem in findings.problems[before:]):
        findings.incomplete.add(node.place)
    table = to_model(Table, node, findings)
    if not table or len(table.entries) != len(reader.rows):
        return table
    entries = [_with_cells(entry, row) for entry, row in zip(table.entries, reader.rows, strict=True)]
    entries = reader.weighted(entries)
    return table.model_copy(update={"entries": tuple(entries), "grid": grid, **reader.hidden})


def _with_cells(entry: Entry, row: "_ReadRow") -> Entry:
    cells = row.as_typed | ({"goto": entry.name} if says_to_roll(entry.name) else {})
    as_typed = {(field, getattr(entry, field)): cell for field, cell in cells.items()}
    hidden = {"as_typed": as_typed, "keys": row.keys}
    return entry.model_copy(update={name: value for name, value in hidden.items() if value})


class _ReadRow(NamedTuple):
    """An entry's keys, and what the model has no key for."""

    entry: Fields
    as_typed: dict[str, str]
    keys: tuple[Span, ...]


class _TableReader:
    def __init__(self, typed: Grid, context: Context, problems: list[Problem]) -> None:
        self._context, self._problems, self._place = context, problems, typed.head.place
        grid = one_row_to_a_cell(typed) if is_two_way(typed) else typed
        self._count = 0 if range_columns(grid) else key_count(grid)
        headings = grid.headings[: self._count]
        if not context.is_markdown and [field_of(heading) for heading in headings] in (["hp"], ["slots"], ["armor"]):
            self._count, headings = 0, []  # a spreadsheet's columns may come in any order
        self._are_dice = all(map(heads_rolls, headings))
        self._grid = self._with_rolls_mended(grid) if self._count == 1 else filled_down(grid, self._count)
        if not self._count:
            self._grid = self._without_total(self._grid)
        self.rows: list[_ReadRow] = []
        self.hidden: dict[str, Any] = {"prints_as_typed": self._count > 1 or bool(range_columns(grid))}
        if not self._are_dice and (self._count > 1 or key(headings[0]) in context.numbers):
            self.hidden["found_by"] = tuple(context.numbers.get(key(heading), heading) for heading in headings)

    def table(self, name: str) -> Fields:
        place, count = self._place, self._count
        # Numbers that are no rolls are worth printing with the row, wherever it goes.
        keys_kept = range(count) if count > 1 and not self._are_dice else ()
        head, *results = (
            GridRow([*row.cells[count:], *(row.cells[n] for n in keys_kept)], row.place)
            for row in (self._grid.head, *self._grid.rows)
        )
        columns = Columns(Grid(head, results), self._context, self._problems, bool(count), self._grid.width - count)
        self.rows = [self._row(name, *pair, columns) for pair in zip(self._grid.rows, results, strict=True)]
        node = fields(place, name=scalar(name, place), entries=items([row.entry for row in self.rows], place))
        self._add_chances(node, columns, results)
        if headings := columns.shown_in_columns():
            node.update(fields(place, columns=items([scalar(heading, place) for heading in headings], place)))
        has_odds = columns.odds is not None or (bool(count) and "found_by" not in self.hidden)
        self.hidden |= {"own_headings": columns.own_headings, "has_odds": has_odds}
        return node

    def _row(self, table_name: str, whole: GridRow, results: GridRow, columns: Columns) -> _ReadRow:
        entry, as_typed = columns.entry(results)
        # A spreadsheet has a column for Goto, and would print both.
        lead_on(entry, self._context.tables if self._context.is_markdown else {}, self._context.title, table_name)
        keys = tuple(filter(None, map(span_in, whole.cells[: self._count])))
        return _ReadRow(entry, as_typed, keys if self._count > 1 else ())

    def _add_chances(self, node: Fields, columns: Columns, results: Sequence[GridRow]) -> None:
        place, die = self._place, self._context.die
        if self._count == 1:
            self._add_ranges(node)
        elif self._count:
            return  # two dice are weighed once the rows are entries
        elif columns.odds is not None:
            self._add_odds([row.cells[columns.odds] for row in results])
        elif columns.is_look_up:
            node.update(fields(place, rolled=scalar("no", place)))
        elif die and len(die.faces) == len(self.rows):
            self._set_ranges(node, [scalar(str(face), place) for face in die.faces], die)

    def _add_ranges(self, node: Fields) -> None:
        typed = [scalar(rolls_text(row.cells[0]), row.place) for row in self._grid.rows]
        spans = list(filter(None, map(span_in, typed)))
        covered = die_covered_by(spans, self._context.settings.dice) if spans else None
        own_die = self._die_at_head()
        is_only_counted = typed == [str(number) for number in range(1, len(typed) + 1)]
        if is_only_counted and not (own_die or covered or "found_by" in self.hidden):
            return  # it gets a fair die
        # One title may stand over tables for several dice.
        self._set_ranges(node, typed, own_die or (None if covered else self._context.die))

    def _die_at_head(self) -> TableDie | None:
        """Return the die over the rolls. One like d6+STR needs a character, so a step's `by` must find the row."""
        heading = self._grid.headings[0]
        with suppress(Mistake):
            if any(parse_dice(heading, with_names=True).uses()):
                self.hidden["found_by"] = (heading,)
                return None
        return die_in(heading)

    def _set_ranges(self, node: Fields, ranges: Sequence[Scalar], die: TableDie | None) -> None:
        for (entry, _, _), rolls in zip(self.rows, ranges, strict=True):
            entry.update(fields(rolls.place, range=rolls))
        if die:
            typed = spelled(die.name, "keep highest", "keep lowest", "d").replace("−", "-")
            node.update(fields(self._place, die=scalar(typed, self._place)))

    def _add_odds(self, cells: Sequence[str]) -> None:
        shares = [share_of(plain(cell)) for cell in cells]
        for cell, share, row in zip(cells, shares, self._grid.rows, strict=True):
            if not share:
                fix = "Write it like 3, 25% or 1 in 6. A row that never comes up goes in another table."
                self._problems.append(Problem(f'"{shorten(cell)}" is not clear as this row\'s odds.', fix, row.place))
        if not all(shares):
            return
        are_shares = [share < 1 or "%" in cell for cell, share in zip(cells, shares, strict=True)]
        if not all(are_shares) and any(sign in cell for cell in cells for sign in ("%", "/", "in")):
            cause, fix = "Some of these odds are shares, and some are plain numbers.", "Write all of them in one way."
            self._problems.append(Problem(cause, fix, self._place))
        elif all(are_shares) and abs(float(sum(shares)) - 1) > 0.02:
            cause = f"These odds add up to {float(sum(shares)):.0%}, so each comes up in proportion, and not as typed."
            self._problems.append(Problem(cause, "Make them add up to 100%.", self._place, warning=True))
        unit = Fraction(gcd(*(share.numerator for share in shares)), lcm(*(share.denominator for share in shares)))
        for (entry, _, _), share in zip(self.rows, shares, strict=True):
            entry.update(fields(entry.place, weight=scalar(str(share / unit), entry.place)))

    def weighted(self, entries: Sequence[Entry]) -> list[Entry]:
        """Return the entries with their weights. With two dice, rows repeat for each face of the first."""
        if self._count < 2 or not self._are_dice:
            return list(entries)
        if self._count > 2:
            self._problems.append(Problem("A row can be found by two dice at most.", "Split the table.", self._place))
            return list(entries)
        ordered = sorted(entries, key=lambda entry: [span.low or 0 for span in entry.keys])
        groups = [list(group) for _, group in groupby(ordered, lambda entry: entry.keys[0])]
        dice = self._context.settings.dice
        down, across = (
            die_in(self._grid.headings[n]) or die_covered_by([entry.keys[n] for entry in entries], dice) for n in (0, 1)
        )
        self.hidden["two_dice"] = (down, across) if down and across else ()
        talls = self._ways(down, [group[0].keys[0] for group in groups], self._place)
        weighted: list[Entry] = []
        for group, tall in zip(groups, talls, strict=True):
            wides = self._ways(across, [entry.keys[1] for entry in group], group[0].where())
            for _ in range(tall):
                weighted += (
                    entry.model_copy(update={"weight": wide}) for entry, wide in zip(group, wides, strict=True)
                )
        return weighted

    def _ways(self, die: TableDie | None, spans: Sequence[Span], place: Place | None) -> list[int]:
        if not die:
            return [1] * len(spans)
        faces = [span.among(die.faces) for span in spans]
        if sorted(face for own in faces for face in own) != list(range(len(die.faces))):
            cause = f"The rolls {', '.join(map(str, spans))} do not cover each face of a {die.name} once."
            self._problems.append(Problem(shorten(cause, 200), "Close the gap, or narrow a range.", place))
        return [max(1, sum(die.ways[face] for face in own)) for own in faces]

    def _with_rolls_mended(self, grid: Grid) -> Grid:
        """Report rows whose rolls are missing or have become dates. In Markdown, one with none joins the row above."""
        rows: list[GridRow] = []
        for row in grid.rows:
            rolls = row.cells[0]
            if not rolls and rows and self._context.is_markdown:
                cells = [joined(pair, row.place) for pair in zip(rows[-1].cells, row.cells, strict=True)]
                rows[-1] = GridRow(cells, rows[-1].place)
            elif not rolls:
                self._problems.append(
                    Problem("This row has no roll in its first column.", "Type one, such as 7-9.", row.place)
                )
            elif not is_rolls(rolls) and DATE.fullmatch(rolls):
                fix = "Format that column as Text in the spreadsheet, type the range again, such as 1-3, and save."
                self._problems.append(
                    Problem(f'The spreadsheet has turned a range into the date "{rolls}".', fix, row.place)
                )
            else:
                rows.append(row)
        return replace(grid, rows=rows)

    def _without_total(self, grid: Grid) -> Grid:
        totals = [row for row in grid.rows[1:] if key(plain(row.cells[0]).rstrip(":")) in _TOTALS and grid.width > 1]
        for row in totals:
            cause = f'"{plain(row.cells[0])}" is taken to add up the rows above it, so it is not one of the table\'s.'
            fix = "Delete this row. Or, if it is a thing to be rolled, give it a longer name."
            self._problems.append(Problem(cause, fix, row.place, warning=True))
        return replace(grid, rows=[row for row in grid.rows if row not in totals])
