"""A grid on the page: folded if it is long and narrow, and in parts if it is too wide."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from math import ceil, inf

from markupsafe import Markup

from generator.content.tables.grid import Grid, GridRow
from generator.content.tables.shapes import (
    fold_starts,
    has_rolls,
    is_rolls,
    is_two_way,
    key_count,
    range_columns,
    unfolded,
    upright,
)
from generator.pages.tables.room import Room, folds, tiers, width_of

_PADDING = 1.6  # This many letters lie between columns.
_LETTER = 0.5  # ems
_SURE_FIT = 0.6  # A table within this share of the room fits anywhere, even on a card.
_UNWRAPPED = 0.9  # A table that needs more of the room than this may wrap, since its names and headings are bold.
_LEGIBLE = 0.95  # Past this share of the room, a table's type is under 8 points.
_SHORTEST_LINE = 12  # A column of sentences has at least this many letters to a line.
_MOST_KEPT_WHOLE = 2  # A folded table may have this many times the lines that are worth keeping in one piece.
_FEW_ROWS, _FEW_LETTERS = 12, 400
_LONGEST_FIGURE = 7  # 101–120 has this many characters.


class GridSetter:
    """A writer of grids as HTML. `html_of` and `words_of` are given a cell. Only a book on paper `cuts_wide` tables."""

    def __init__(self, html_of: Callable[[str], str], words_of: Callable[[str], str], cuts_wide: bool) -> None:
        self._html_of, self._words_of, self._cuts_wide = html_of, words_of, cuts_wide
        self._widths_of = cache(_widths)

    def lines(self, grid: Grid, room: Room) -> float:
        """Estimate the grid's height in lines, which is endless if its cells would wrap."""
        width = self._natural_width(grid)
        if width > room.characters * _UNWRAPPED:
            return inf
        return ceil(len(grid.rows) / folds(width, len(grid.rows), room))

    def is_short(self, grid: Grid) -> bool:
        return len(grid.rows) < _FEW_ROWS and sum(len(cell) for row in grid.rows for cell in row.cells) < _FEW_LETTERS

    def html(self, grid: Grid, room: Room, title: str = "", attrs: str = "", may_fold: bool = True) -> Markup:
        """Return the grid as one table or several.

        `title` is the HTML of a row above the headings, which only one of the game's own tables has.
        """
        parts = [part for table in self._unfolded(grid, room) for part in self._in_parts(table, room)]
        return Markup("".join(self._table(part, room, title, attrs, may_fold) for part in parts))

    def _columns(self, grid: Grid) -> list[tuple[float, float]]:
        """Return the least and the natural width of each column, in letters."""
        rows = [row.cells for row in (grid.head, *grid.rows) if not _lies_across(grid, row)]
        cells = ([self._widths_of(self._words_of(row[n])) for row in rows] or [(0, 0)] for n in range(grid.width))
        return [(max(least for least, _ in own), max(natural for _, natural in own)) for own in cells]

    def _natural_width(self, grid: Grid) -> float:
        return sum(natural + 2 for _, natural in self._columns(grid))

    def _least_widths(self, grid: Grid, times: int = 1) -> list[float]:
        *widths, last = [least for least, _ in self._columns(grid)] * times
        return [*(width + _PADDING for width in widths), max(1, last)]

    def _fits(self, grid: Grid, room: Room) -> bool:
        return sum(self._least_widths(grid)) <= int(room.characters * _LEGIBLE)

    def _unfolded(self, grid: Grid, room: Room) -> list[Grid]:
        """Return the tables to print. One typed folded stays so, unless it is too wide, or too tall for one page."""
        if len(fold_starts(grid)) < 2:
            return [grid]
        height = len(grid.rows) * ceil(self._natural_width(grid) / room.characters)
        parts = unfolded(grid)
        keeps_its_headings = {*grid.head.cells} <= {"", *(cell for part in parts for cell in part.head.cells)}
        is_too_big = (height > room.lines * _MOST_KEPT_WHOLE and len(parts) == 1) or not self._fits(grid, room)
        return parts if is_too_big and keeps_its_headings else [grid]

    def _in_parts(self, grid: Grid, room: Room) -> list[Grid]:
        """Cut a grid that is too wide into parts, each of which repeats the first column.

        They are cut beside a heading of several columns, or else evenly.
        """
        if not self._cuts_wide or grid.width < 3 or self._fits(grid, room):
            return [grid]
        widths = [least + _PADDING for least, _ in self._columns(grid)]
        most = int(room.characters * _LEGIBLE) + _PADDING
        starts = [1]
        for column in range(2, grid.width):
            if widths[0] + sum(widths[starts[-1] : column + 1]) > most:
                groups = (group.columns for group in grid.groups if group.columns.start > starts[-1])
                starts.append(next((columns.start for columns in groups if column in columns), column))
        even = [1 + (grid.width - 1) * part // len(starts) for part in range(len(starts))]
        is_even = all(widths[0] + sum(widths[start:end]) <= most for start, end in pairwise([*even, grid.width]))
        cuts = even if is_even and not grid.groups else starts
        return [grid.only([0, *range(start, end)]) for start, end in pairwise([*cuts, grid.width])]

    def _table(self, grid: Grid, room: Room, title: str, attrs: str, may_fold: bool) -> str:
        is_folded = len(fold_starts(grid)) > 1
        may_fold = may_fold and not (is_folded or grid.groups or any(map(grid.heads_a_group, grid.rows)))
        times = folds(self._natural_width(grid), len(grid.rows), room) if may_fold else 1
        rows = _RowWriter(grid, self._html_of)
        head = rows.head(times, title)
        is_tier = times > 1 or (is_folded and len(grid.rows) <= room.lines * _MOST_KEPT_WHOLE)
        opening = '<tbody class="tier">\n' if is_tier else "<tbody>\n"
        body = (f"{opening}{''.join(map(rows.line, tier))}</tbody>\n" for tier in tiers(len(grid.rows), times, room))
        classes = " short" if self.is_short(grid) else ""
        if title:
            classes += " table in-columns"
        return f"{self._opening(grid, times, room, classes, attrs)}{head}{''.join(body)}</table>\n"

    def _opening(self, grid: Grid, times: int, room: Room, classes: str, attrs: str) -> str:
        """Return a table's opening tag, and its columns' widths if it needs them.

        The typesetter fits columns to their content, but lets a table that is too wide run off the page. So the style
        sheet is told how many ems the longest words need, and makes the type smaller to suit. A table that may be too
        wide even then gets fixed columns, in which a word is broken sooner than lost.
        """
        widths = self._least_widths(grid, times)
        total, columns = sum(widths), ""
        if total > room.characters * _SURE_FIT:
            classes += " wide"
        if total > room.characters:
            classes += " crowded"
            columns = "".join(f'<col style="width:{100 * width / total:.2f}%">' for width in widths)
            columns = f"<colgroup>{columns}</colgroup>"
        return f'<table{attrs} class="typed-table{classes}" style="--needs:{total * _LETTER:.1f}">{columns}'


def _widths(words: str) -> tuple[float, float]:
    """Return the least and the natural width of a cell's words, in letters."""
    natural = width_of(words)
    return max([*map(width_of, words.split(" ")), min(natural / 3, _SHORTEST_LINE)]), natural


def _lies_across(grid: Grid, row: GridRow) -> bool:
    """Say whether a row is one title across all of the columns."""
    is_title = row is grid.head and grid.width > 1 and bool(row.cells[0]) and not any(row.cells[1:])
    return is_title or (grid.heads_a_group(row) and not is_rolls(row.cells[0]))


class _RowWriter:
    def __init__(self, grid: Grid, html_of: Callable[[str], str]) -> None:
        self._grid, self._html_of = grid, html_of
        self._rolls = _columns_of_rolls(grid)
        is_rolled_along_top = bool(grid.rows) and (is_two_way(grid) or upright(grid) is not grid)
        top = grid.head if len(list(filter(None, grid.head.cells))) > 1 or not grid.rows else grid.rows[0]
        self._top_rolls = top if is_rolled_along_top else None

    def head(self, times: int, title: str) -> str:
        grid, lines = self._grid, []
        if title:
            lines.append(f'<tr class="title-row"><th colspan="{grid.width * times}">{title}</th></tr>\n')
        if grid.groups:
            lines.append(f"<tr>\n{''.join(self._groups())}</tr>\n")
        if _lies_across(grid, grid.head) and not title:
            lines.append(f'<tr>\n<th colspan="{grid.width * times}">{self._html_of(grid.head.cells[0])}</th>\n</tr>\n')
        elif any(grid.head.cells):
            cells = "".join(self._cells("th", grid.head, fold) for fold in range(times))
            lines.append(f'<tr class="headings">\n{cells}</tr>\n' if title else f"<tr>\n{cells}</tr>\n")
        return f"<thead>\n{''.join(lines)}</thead>\n" if lines else ""

    def _groups(self) -> Iterator[str]:
        starts = {group.columns.start: group for group in self._grid.groups}
        covered = {column for group in self._grid.groups for column in group.columns}
        for column in range(self._grid.width):
            if group := starts.get(column):
                yield f'<th class="over group" colspan="{len(group.columns)}">{self._html_of(group.heading)}</th>\n'
            elif column not in covered:
                yield '<th class="over"></th>\n'

    def line(self, numbers: Sequence[int | None]) -> str:
        grid, empty = self._grid, f'<td colspan="{self._grid.width}"></td>'
        cells = (empty if n is None else self._cells("td", grid.rows[n], fold) for fold, n in enumerate(numbers))
        return f"<tr>\n{''.join(cells)}</tr>\n"

    def _cells(self, tag: str, row: GridRow, fold: int) -> str:
        if tag == "td" and _lies_across(self._grid, row):
            return f'<td colspan="{self._grid.width}">{self._html_of(row.cells[0])}</td>\n'
        cells = []
        for column, cell in enumerate(row.cells):
            classes = {
                "range": column in self._rolls,
                "top-roll": row is self._top_rolls and is_rolls(cell),
                "next-fold": bool(fold) and not column,
            }
            names = " ".join(name for name, applies in classes.items() if applies)
            side = self._grid.sides[column] if self._grid.sides else ""
            attrs = (f' style="text-align:{side}"' if side else "") + (f' class="{names}"' if names else "")
            cells.append(f"<{tag}{attrs}>{self._html_of(cell)}</{tag}>\n")
        return "".join(cells)


def _columns_of_rolls(grid: Grid) -> set[int]:
    """Return the columns of rolls, or of other short figures such as 1st and 2nd, which are set close to the next."""
    if cases := range_columns(grid):
        return set(cases)
    if has_rolls(grid):
        return {*fold_starts(grid), *range(key_count(grid))}
    firsts = [row.cells[0] for row in grid.rows if row.cells[0] and not _lies_across(grid, row)]
    are_figures = len(firsts) > 1 and all(cell.lstrip("+−-<>≤≥")[:1].isdigit() for cell in firsts)
    are_short = all(len(cell) <= _LONGEST_FIGURE for cell in (*firsts, grid.head.cells[0]))
    return {0} if are_figures and are_short and grid.width > 1 else set()
