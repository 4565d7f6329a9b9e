"""A CSV file as a grid."""

import csv
import io
from collections.abc import Sequence
from pathlib import PurePosixPath

from generator.common import limits
from generator.common.errors import Place, Problem, UserError, refuse, shorten
from generator.common.names import key
from generator.content.files.gm_folders import GM
from generator.content.tables.grid import Grid, GridRow
from generator.content.tables.rows import tidied
from generator.content.tables.shapes import is_heading
from generator.content.yaml.reader import decode

_SUFFIXES = (".csv", ".tsv")
_MOST_TITLE_ROWS = 4


def is_spreadsheet(name: str) -> bool:
    """Say whether it is one beside game.yaml, or directly in the GM's folder."""
    path = PurePosixPath(name.lower())
    return path.suffix in _SUFFIXES and str(path.parent) in (".", GM)


def read_spreadsheet(data: bytes, name: str, file: Place, problems: list[Problem]) -> tuple[list[str], Grid]:
    """Return the lines above its headings, and its cells. Raises UserError if it cannot be read."""
    rows = _best_reading(data, file)
    start = _line_of_headings(rows)
    titles, (head, *body) = [" ".join(filter(None, row.cells)) for row in rows[:start]], rows[start:]
    across = len(head.cells)
    for row in body:
        if surplus := next(filter(None, row.cells[across:]), ""):
            cause = f'This row has more cells than there are headings, so "{shorten(surplus)}" is under none.'
            problems.append(Problem(cause, "Put quotation marks around a cell that holds a comma.", row.place))
    grid = tidied(Grid(head, [GridRow([*row.cells, *[""] * across][:across], row.place) for row in body]), False)
    first = grid.head.cells[0]
    if grid.width == 1 and not is_heading(first) and key(first).rstrip("s") not in key(name):
        cause = f'"{shorten(first)}" is taken for the first row, and not for a heading.'
        problems.append(Problem(cause, 'Make the first line "name".', head.place, warning=True))
        grid = Grid(GridRow(["name"], head.place), [grid.head, *grid.rows])
    if not grid.rows:
        raise refuse("This file has headings, and no rows.", "Add some, or delete it.", head.place)
    return titles, grid


def _best_reading(data: bytes, file: Place) -> list[GridRow]:
    try:
        text = decode(data, file.file).replace("\r\n", "\n").replace("\r", "\n")
    except UserError as error:
        fix = 'In the spreadsheet, choose "Save as", and then the type "CSV UTF-8".'
        raise refuse(error.problems[0].cause, fix, error.problems[0].place) from error
    place = Place(file.file, 1, text.split("\n"))
    if (first := text.lstrip('"')).startswith("sep=") and first[4:5].strip("\n"):  # it tells Excel the separator
        readings = [_rows(text, first[4], place)[1:]]
    else:
        readings = [_rows(text, separator, place) for separator in ",;\t"]
    rows = max(readings, key=_evenness)
    if not _evenness(rows)[0] and len(rows) > 1 and len(rows[0].cells) == 1:  # a list, whose commas are its own
        rows = min(readings, key=lambda rows: sum(len(row.cells) for row in rows))
    if not rows:
        raise refuse("This file is empty.", "Put something in it, or delete it.", place)
    if stray := next((row for row in rows if not row.cells), None):
        fix = 'Close it. Inside a cell, a quotation mark is typed twice: "a 10"" nail".'
        raise refuse("A quotation mark opens a cell here, and nothing closes it.", fix, stray.place)
    if sum(len(row.cells) for row in rows) > limits.NODES:
        raise refuse(f"This file is over the limit of {limits.NODES:,} cells.", "Split it.", place)
    return rows


def _line_of_headings(rows: Sequence[GridRow]) -> int:
    """Return the index of the headings. Lines of one cell above them are the title, unless one is a heading."""
    start = next((n for n, row in enumerate(rows[: _MOST_TITLE_ROWS + 1]) if sum(map(bool, row.cells)) > 1), 0)
    start = next((n for n in range(start, min(len(rows), start + 2)) if "name" in map(key, rows[n].cells)), start)
    return 0 if any(is_heading("".join(row.cells)) for row in rows[:start]) else start


def _rows(text: str, separator: str, place: Place) -> list[GridRow]:
    """Return those that hold something. One that cannot be read ends them, and has no cells."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    rows, line = list[GridRow](), 1
    try:
        for cells in reader:
            is_unclosed = (
                cells and "\n" in cells[-1] and "\n".join(place.lines[line - 1 : reader.line_num]).count('"') % 2
            )
            if is_unclosed:
                raise csv.Error
            if any(cells := [cell.strip() for cell in cells]):
                rows.append(GridRow(cells, place.at(line)))
            line = reader.line_num + 1
    except csv.Error:
        rows.append(GridRow((), place.at(line)))
    return rows


def _evenness(rows: Sequence[GridRow]) -> tuple[int, int]:
    """Say how well a separator cuts the rows: how many are as wide as the headings, and how wide that is."""
    width = next((len(row.cells) for row in rows[: _MOST_TITLE_ROWS + 1] if len(row.cells) > 1), 0)
    even = sum(len(row.cells) == width for row in rows)
    return (even, width) if rows and (len(rows[0].cells) > 1 or 2 * even >= len(rows)) else (0, 0)
