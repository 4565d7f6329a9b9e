"""Where a grid has its rolls: down its side, along its top, in several columns, or folded to save room."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from generator.common.errors import Mistake
from generator.common.names import key
from generator.content.dice.die_ranges import Span, TableDie, die_covered_by, is_span, parse_span, parse_table_die
from generator.content.model.entries import field_of
from generator.content.tables.grid import Grid, GridRow, plain

_DIE = re.compile(r"(?<![^\W_])[0-9]?[dwkt](?:[0-9]{1,4}\b|%)", re.IGNORECASE)
_TABLE_NUMBER = re.compile(r"^table(?: [\d.-]+)? ?[:.–—-] ?", re.IGNORECASE)
_DIE_IN_BRACKETS = re.compile(rf"\((?:roll )?{_DIE.pattern}\)", re.IGNORECASE)
_KEPT_IN_BRACKETS = re.compile(r"(?<=[0-9]),? *\(([a-z][^()]*)\)$")  # 2d6 (keep lowest)
_ROLL_WORDS = ("", "#", "no", "no.", "roll", "rolls", "die", "dice", "die roll", "range", "result", "total")
_NAME_WORDS = ("result", "results", "entry", "item", "name", "names", "title")
# What a spreadsheet makes of a range such as 1-3.
DATE = re.compile(r"[0-9]{1,2}[-. ]+[^\W\d]{3}\.?|[^\W\d]{3}[- ][0-9]{1,2}|[0-9]{1,4}([-/.])[0-9]{1,2}\1[0-9]{1,4}")


def is_blank(cell: str) -> bool:
    return not cell.strip("-–—− \n") or cell.lower() == "n/a"


def rolls_text(cell: str) -> str:
    return cell.strip("*_`'‘’ ").rstrip(".):")


def span_in(cell: str) -> Span | None:
    with suppress(Mistake):
        return parse_span(rolls_text(cell)) if is_rolls(cell) else None
    return None


def is_rolls(cell: str) -> bool:
    return len(cell) < 30 and is_span(rolls_text(cell))


def share_of(odds: str) -> Fraction:
    """Read 3, 2.5%, 1/6 or 1 in 6. Anything else is 0, as is 1,000, which may be a thousand or one."""
    typed = odds.lower().replace("-in-", "/").replace(" in ", "/").replace(" ", "").replace(",", ".")
    number, is_unclear = typed.removesuffix("%"), odds[-4:-3] == "," and odds[-3:].isdecimal()
    if not number.replace(".", "", 1).replace("/", "", 1).isdecimal() or len(number) > 9 or is_unclear:
        return Fraction(0)
    try:
        return Fraction(number) / (100 if typed.endswith("%") else 1)
    except (ValueError, ZeroDivisionError):
        return Fraction(0)


def die_in(heading: str) -> TableDie | None:
    """Return the die that a heading names. One that is all dice, like "2d20 keep lowest", is read whole."""
    with suppress(Mistake):
        return parse_table_die(_KEPT_IN_BRACKETS.sub(r" \1", plain(heading))) if _DIE.search(heading) else None
    with suppress(Mistake):
        return parse_table_die(found[0]) if (found := _DIE.search(heading)) else None
    return None


def without_die(heading: str) -> str:
    """Return only the name in a title, such as Weather in "Table: Weather (1d6)"."""
    return _DIE.sub("", _DIE_IN_BRACKETS.sub("", _TABLE_NUMBER.sub("", plain(heading)))).strip(" ,:.–—-")


def heads_rolls(heading: str) -> bool:
    return key(heading) in _ROLL_WORDS or bool(_DIE.search(heading))


def is_heading(cell: str) -> bool:
    """Say whether it can only be the head of a column."""
    return key(cell) in (*_ROLL_WORDS, *_NAME_WORDS) or bool(_DIE.fullmatch(cell))


def has_rolls(grid: Grid) -> bool:
    """Say whether the first column is numbers to find rows by. Under a die, a few bad cells do not hide that."""
    typed = [
        row.cells[0] for row in grid.rows if (row.cells[0] and not grid.heads_a_group(row)) or is_rolls(row.cells[0])
    ]
    if grid.width < 2 or not typed or field_of(grid.headings[0]) in ("name", "price", "weight", "odds"):
        return False
    count = sum(is_rolls(cell) or bool(DATE.fullmatch(cell)) for cell in typed)
    return count == len(typed) or (is_heading(grid.headings[0]) and 2 * count >= len(typed))


def upright(grid: Grid) -> Grid:
    """Turn a table that has its rolls along its top, under a title or after a die, and its results below them."""
    title = [cell for cell in grid.head.cells if cell]
    top, *rest = grid.rows if len(title) < 2 and grid.rows else (grid.head, *grid.rows)
    is_labelled = bool(_DIE.fullmatch(plain(top.cells[0])))
    rolls = [cell for cell in (top.cells[1:] if is_labelled else top.cells) if cell]
    if len(rolls) < 2 or not rest or not all(map(is_rolls, rolls)) or any(is_rolls(row.cells[0]) for row in rest):
        return grid
    turned = [GridRow(cells, rest[0].place) for cells in zip(*(row.cells for row in (top, *rest)), strict=True)]
    if is_labelled:
        return Grid(turned[0], turned[1:])
    name = title[0] if len(title) == 1 else ""
    return Grid(GridRow(["", name, *[""] * (len(rest) - 1)], top.place), turned)


def is_two_way(grid: Grid) -> bool:
    """Say whether one number gives the row and another the column."""
    return grid.width > 2 and bool(grid.rows) and all(map(is_rolls, (*grid.head.cells[1:], *grid.column(0))))


def one_row_to_a_cell(two_way: Grid) -> Grid:
    """Return a two-way table as one with two columns of rolls."""
    across = two_way.head.cells[1:]
    rows = [
        GridRow([row.cells[0], rolls, cell or "—"], row.place)
        for row in two_way.rows
        for rolls, cell in zip(across, row.cells[1:], strict=True)
    ]
    return Grid(GridRow(["roll", "roll", "name"], two_way.head.place), rows)


def fold_starts(grid: Grid) -> list[int]:
    """Return the first column of each table that stands side by side in it, as in "d20, Name, d20, Name"."""
    headings = list(map(key, grid.headings))
    if not has_rolls(grid):
        periods = (n for n in range(2, grid.width // 2 + 1) if headings == headings[:n] * (grid.width // n))
        return list(range(0, grid.width, next(periods, grid.width) if all(headings) else grid.width))
    starts = [0]
    for n in range(2, grid.width - 1):
        typed = list(filter(None, grid.column(n)))
        spans = [span for cell in typed if (span := span_in(cell))]
        if typed and len(spans) == len(typed) and n > starts[-1] + 1:
            # Under no heading they may be prices, unless they rise.
            rise = all((a.low or 0) < (b.low or 0) for a, b in pairwise(spans[:-1]))
            if (headings[n] == headings[0] or _DIE.fullmatch(headings[n])) if headings[n] else rise:
                starts.append(n)
    return starts


def unfolded(grid: Grid) -> list[Grid]:
    """Return the tables that stand side by side. They are one if their numbers run on, or if they have none."""
    tables: list[Grid] = []
    for start, end in pairwise([*fold_starts(grid), grid.width]):
        part = grid.only(range(start, end))
        if not tables or not _is_same_list(tables[-1], part):
            tables.append(part)
            continue
        rows = [*tables[-1].rows, *part.rows]
        if all(span_in(row.cells[0]) for row in rows):  # they may run across, and not down
            rows.sort(key=lambda row: _lowest(row.cells[0]) or (100 if row is part.rows[-1] else 0))
        tables[-1] = replace(tables[-1], rows=rows)
    return tables


def _lowest(cell: str) -> int:
    span = span_in(cell)
    return 0 if not span or rolls_text(cell).startswith("00") else span.low or 0


def _is_same_list(first: Grid, second: Grid) -> bool:
    earlier = list(filter(None, map(span_in, first.column(0))))
    start = next(filter(None, map(span_in, second.column(0))), None)
    repeats = start and has_rolls(first) and any((start.low or start.high or 0) in span for span in earlier)
    return first.width == second.width and not repeats


def key_count(grid: Grid) -> int:
    """Return how many of the first columns it takes to find a row, as with "d6, d6" or "HP, Coins"."""
    if not has_rolls(grid):
        return 0
    headings, count = grid.headings, 1
    while count < grid.width - 1 and _has_repeats(grid, count):
        is_more = all(map(is_rolls, grid.column(count))) and heads_rolls(headings[count]) == heads_rolls(headings[0])
        if not is_more:
            return 1
        count += 1
    return 1 if _has_repeats(grid, count) else count


def _has_repeats(grid: Grid, count: int) -> bool:
    return len({tuple(row.cells[:count]) for row in filled_down(grid, count).rows}) < len(grid.rows)


def filled_down(grid: Grid, count: int) -> Grid:
    """Fill each empty cell of the first `count` columns from the one above it."""
    rows: list[GridRow] = []
    for row in grid.rows:
        above = rows[-1].cells if rows else row.cells
        rows.append(GridRow([*(row.cells[n] or above[n] for n in range(count)), *row.cells[count:]], row.place))
    return replace(grid, rows=rows)


def range_columns(grid: Grid) -> list[int]:
    """Return the columns of a table that has a set of rolls for each case, as in "Coast, Hills, Result"."""
    if len(fold_starts(grid)) > 1 or is_two_way(grid):
        return []
    found = [n for n in range(grid.width) if _covers_a_die(grid.column(n)) and not is_heading(grid.headings[n])]
    # Numbers that only count up may be anything, so at least one column must plainly be ranges.
    are_ranges = any(is_blank(cell) or not rolls_text(cell).isdecimal() for n in found for cell in grid.column(n))
    is_rolled_already = has_rolls(grid) and 0 not in found
    return found if 1 < len(found) < grid.width and are_ranges and not is_rolled_already else []


def _covers_a_die(cells: Sequence[str]) -> bool:
    typed = [cell for cell in cells if not is_blank(cell)]
    spans = [span for cell in typed if (span := span_in(cell))]
    in_order = all((a.high or 0) < (b.low or 0) for a, b in pairwise(spans))
    return bool(spans and len(spans) == len(typed) and in_order and die_covered_by(spans, ()))


def by_column(grid: Grid, kept_with_first: Sequence[str]) -> Iterator[tuple[str, Grid]]:
    """Yield each column that can be rolled on by itself, under its heading.

    The first column of results keeps those whose headings mean the keys in `kept_with_first`, such as its price.
    """
    headings = grid.headings
    if cases := range_columns(grid):
        results = [n for n in range(grid.width) if n not in cases]
        yield from ((headings[n], _without_blanks(grid.only([n, *results]), 0)) for n in cases)
    elif key_count(grid) == 1 and not is_two_way(grid):
        keys = [n for n in range(2, grid.width) if field_of(headings[n]) in kept_with_first]
        for n in (n for n in range(1, grid.width) if headings[n] and n not in keys):
            column = grid.only([0, n, *keys] if n == 1 else [0, n])
            if has_own_die(grid, n):
                column = _without_blanks(column, 1)
                column = replace(column, head=GridRow([headings[n], *column.head.cells[1:]], column.head.place))
            yield headings[n], column


def has_own_die(grid: Grid, column: int) -> bool:
    """Say whether a column is headed like "Fate (d4)", and stops short of the others."""
    return bool(die_in(grid.headings[column])) and is_blank(grid.rows[-1].cells[column])


def _without_blanks(grid: Grid, column: int) -> Grid:
    return replace(grid, rows=[row for row in grid.rows if not is_blank(row.cells[column])])
