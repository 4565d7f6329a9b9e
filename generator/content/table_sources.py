"""Tables in spreadsheets and in the book's text. Each is read only once the game names it, so that a stray file, or a
table that is only there to be read, can neither stop a build nor get into the players' hands."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import PurePath, PurePosixPath

from generator.common import limits
from generator.common.errors import Mistake, Place, Problem, UserError, refuse, shorten
from generator.common.names import by_key, closest, key, suggest
from generator.content.cell_tables import (
    Cells,
    Context,
    Row,
    by_column,
    die_in,
    has_rolls,
    is_heading,
    is_rolls,
    plain,
    read_table,
    unfolded,
    upright,
    without_die,
    without_group_headings,
)
from generator.content.die_ranges import TableDie
from generator.content.folder import GameFolder
from generator.content.gm_folders import GM, is_for_gm
from generator.content.model.base import REFERENCE, ROLL, Part
from generator.content.model.entries import Entry, Table
from generator.content.model.prose import Chapter, Section
from generator.content.model.settings import Settings
from generator.content.model.steps import Step
from generator.content.typed_tables import typed_in
from generator.content.yaml.reader import decode
from generator.content.yaml.to_model import Findings

SPREADSHEET_SUFFIXES = (".csv", ".tsv")
_USUAL_DICE = (4, 6, 8, 10, 12, 20, 100)
_MOST_TITLE_ROWS = 4


@dataclass(frozen=True)
class _Source:
    """One way to name some cells."""

    name: str
    cells: Cells
    rank: int = 0  # where names clash, the lowest wins
    die: TableDie | None = None
    settings: dict[str, object] = field(default_factory=dict)
    title: str = ""  # as it was typed


def is_spreadsheet(name: str) -> bool:
    """Beside game.yaml, or directly in the GM's folder."""
    path = PurePosixPath(name.lower())
    return path.suffix in SPREADSHEET_SUFFIXES and str(path.parent) in (".", GM)


def named_tables(
    folder: GameFolder, settings: Settings, book: Sequence[Chapter], others: Iterable[Part | None], findings: Findings
) -> tuple[list[Table], list[Table]]:
    """The players' and the GM's that are named by these parts, and are not among them."""
    parts = [part for root in (settings, *book, *others) if root for part in root.parts()]
    taken = {key(part.name) for part in parts if isinstance(part, Table)}
    files = [*folder.names(), *(f"{GM}/{name}" for name in folder.names(GM))]
    unread, secret = list(filter(is_spreadsheet, files)), set[str]()
    # Stats first, since damage may name them.
    waiting = [settings.stats for file in unread if key(PurePosixPath(file).stem) == key(settings.stats)]
    waiting += _names(parts)
    found, sources, has_read_book, is_all_read = list[Table](), list[_Source](), False, not findings.unread
    beside_game = PurePath(folder.label("game.yaml")).parent
    own = [p for p in parts if isinstance(p, Table) and (at := p.where()) and PurePath(at.file).parent == beside_game]
    while waiting:
        if key(name := waiting.pop(0)) in taken:
            continue
        taken.add(key(name))
        for file in [file for file in unread if key(PurePosixPath(file).stem) in (key(name), key(name.split("/")[0]))]:
            unread.remove(file)
            secret |= {folder.label(file)} if is_for_gm(file) else set()
            sources += _in_file(folder, file, findings)
        if not has_read_book:
            has_read_book = True
            sources += (source for chapter in book for part in chapter.written for source in _in_text(part))
        if table := _table(name, sources, [*own, *found], settings, findings):
            found.append(table)
            waiting += _names(list(table.parts()))
        elif is_all_read and name not in findings.unread:
            _suggest_from_book(name, parts, sources, own, findings)
    findings.problems += (_not_read(folder, file, taken) for file in unread)
    is_secret = {table: (place := table.where()) and place.file in secret for table in found}
    return [table for table in found if not is_secret[table]], [table for table in found if is_secret[table]]


def _names(parts: Sequence[Part]) -> Iterator[str]:
    """Those that can only be a table's."""
    known = {key(part.name) for part in parts if isinstance(part, Entry)}
    for part in parts:
        entries: Sequence[str] = ()
        if isinstance(part, Settings):
            yield from filter(None, (*part.tables, part.stats * ("stats" in (part.lines or ())), part.sheet.ranked))
        elif isinstance(part, Step):
            yield from filter(None, (part.table, *REFERENCE.findall(part.source)))
            entries = part.give
        elif isinstance(part, Entry):
            rolled = (name for name in REFERENCE.findall(part.name) if key(name) not in known)
            yield from filter(None, (part.goto, *rolled))
            entries = (part.like,)
        yield from (name.rpartition("/")[0] for name in entries if "/" in name and key(name) not in known)
        for inside in (inside for _, text in part.texts() if "[[" in text for inside in REFERENCE.findall(text)):
            if roll := ROLL.fullmatch(inside.strip()):
                yield roll["on"]
            elif shown := re.fullmatch(r"(?i)\s*table\s*[:/]([^.|]+).*|([^.|]+)\.(?:die|count)", inside):
                yield (shown[1] or shown[2]).strip()


def _suggest_from_book(
    name: str, parts: Sequence[Part], sources: Sequence[_Source], others: Sequence[Table], findings: Findings
) -> None:
    """Validation reports any other unknown table, but it knows nothing of those that are not read."""
    step = next((part for part in parts if isinstance(part, Step) and part.table == name), None)
    typed = [source for source in sources if source.cells.in_book and source.cells.rows and source.name]
    known = [table.name for table in others]
    if step and typed and (near := closest(name, [*(source.name for source in typed), *known])) not in known:
        # One name for each table: the plainest, which comes last.
        typed.sort(key=lambda source: ("/" in source.name, source.rank, len(source.name)), reverse=True)
        best = {str(source.cells.rows[0].place): source.name for source in typed}
        fix = suggest(name, [near] if near else [*known, *sorted(best.values())])
        findings.problems.append(Problem(f'There is no table "{name}".', fix, step.where()))
        findings.unread.append(name)


def _table(
    name: str, sources: Sequence[_Source], others: Sequence[Table], settings: Settings, findings: Findings
) -> Table | None:
    named = sorted((source for source in sources if key(source.name) == key(name)), key=lambda source: source.rank)
    if not named:
        return None
    source, *rivals = named
    if rival := next((r for r in rivals if r.rank == source.rank and r.cells.rows != source.cells.rows), None):
        cause = f'There are two tables called "{name}": here, and at {source.cells.head.place}.'
        fix = 'Rename one. Or name the one that you mean by its heading and its column, like "Weather/Result".'
        findings.problems.append(Problem(cause, fix, rival.cells.head.place))
    stats = (entry.name for table in others if key(table.name) == key(settings.stats) for entry in table.entries)
    rolled = (other.name for other in sources if other.cells.rows != source.cells.rows and has_rolls(other.cells))
    tables = by_key((own, own) for own in (*rolled, *(table.name for table in others)) if key(own) != key(name))
    context = Context(settings, {*map(key, (*stats, *settings.values, "level"))}, tables, source.title, source.die)
    if not (table := read_table(source.name, source.cells, context, findings)) or not table.entries:
        findings.unread.append(name)
        return None
    return table.model_copy(update={"cells": source.cells, **source.settings})


def _sources(title: str, cells: Cells, rank: int, settings: dict[str, object]) -> Iterator[_Source]:
    """The whole by its title, and each column of results by its heading."""
    name, die, parts = without_die(title) if cells.in_book else title, die_in(title), unfolded(cells)
    wholes = {re.sub(r" ?\([^()]*\)$", "", name): 5, plain(title): 0, name: 0} if cells.in_book else {name: 0}
    for whole, lower in wholes.items():
        yield _Source(whole, parts[0], rank + lower + (not has_rolls(cells)), die, settings, title)
    for part in parts:
        # As in "d6 Weather", over the rolls.
        if corner := without_die(part.head.cells[0]) * cells.in_book:
            yield _Source(corner, part, rank + 3 + (not has_rolls(part)), die, settings, title)
        for head, column in by_column(part):
            for own, lower in ((without_die(head), 2), (f"{name}/{head}", 0)):
                yield _Source(own, column, rank + lower, die, settings | {"title": head}, title)


def _in_text(section: Section) -> Iterator[_Source]:
    settings: dict[str, object] = {"printed": False, "typed_in": section.name}
    for rows, is_list, heading, caption, lead_in in typed_in(section):
        cells, above = _squared(rows, True), without_die(heading)
        if not cells.rows:
            continue
        # A list that suits no die is likelier steps to follow.
        rank = 20 if is_list and len(cells.rows) not in _USUAL_DICE and not die_in(caption or heading) else 10
        for title, lower in ((caption, 0), (lead_in, 4)):
            yield from _sources(title, cells, rank + lower, settings) if title else ()
        # A heading does not name a table that has another caption, though it still names its columns.
        is_its_own = not caption or bool(re.search(rf"\b{re.escape(key(above))}\b", key(caption)))
        yield from (s for s in _sources(heading, cells, rank, settings) if is_its_own or "title" in s.settings)
        name = f"{section.name}/{above}" if is_its_own else f"{above}/{without_die(caption)}"
        yield _Source(
            name, unfolded(cells)[0], rank + 1, die_in(caption) or die_in(heading), settings, caption or heading
        )


def _squared(rows: Sequence[Row], in_book: bool) -> Cells:
    """Less the columns that hold nothing. A head that starts with a roll, and is no row of rolls, is a row."""
    rows = upright(rows)
    used = sorted({n for row in rows for n, cell in enumerate(row.cells) if cell})
    head, *rest = (Row([row.cells[n] if n < len(row.cells) else "" for n in used], row.place) for row in rows)
    if len(used) > 1 and is_rolls(head.cells[0]):
        head, rest = Row([""] * len(used), head.place), [head, *rest]
    return without_group_headings(
        Cells(head, [row for row in rest if any(row.cells) and row.cells != head.cells], in_book)
    )


def _in_file(folder: GameFolder, file: str, findings: Findings) -> Iterator[_Source]:
    place, name = Place(folder.label(file)), PurePosixPath(file).stem
    try:
        titles, cells = _spreadsheet(folder.read(file), name, place, findings.problems)
    except (Mistake, UserError) as error:
        findings.problems += error.problems if isinstance(error, UserError) else [error.at(place)]
        findings.unread.append(name)
        return
    said: dict[str, object] = {"title": titles[0], "text": " ".join(titles[1:])} if titles else {}
    if len(unfolded(cells)) > 1:
        heads = ", ".join(f"{name}/{part.head.cells[1]}" for part in unfolded(cells))
        cause = "This file holds several tables side by side, and its name alone means only the first."
        findings.problems.append(Problem(cause, f"Save each in a file of its own, or name them {heads}.", place, True))
    yield from (source for source in _sources(name, cells, 0, said) if key(source.name).startswith(key(name)))


def _spreadsheet(data: bytes, name: str, place: Place, problems: list[Problem]) -> tuple[list[str], Cells]:
    """The lines above its headings, and its cells."""
    try:
        text = decode(data, place.file)
    except UserError as error:
        fix = 'In the spreadsheet, choose "Save as", and then the type "CSV UTF-8".'
        raise refuse(error.problems[0].cause, fix, error.problems[0].place) from error
    place = Place(place.file, 1, re.split("\r\n|[\r\n]", text))
    declared = re.match(r'"?sep=(.)', text)  # a first line that tells Excel the separator
    readings = [_rows(text, separator, place)[bool(declared) :] for separator in (declared[1] if declared else ",;\t")]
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
    filled = [sum(map(bool, row.cells)) for row in rows]
    start = next((n for n in range(min(len(rows), _MOST_TITLE_ROWS + 1)) if filled[n] > 1), 0)
    start = next((n for n in range(start, min(len(rows), start + 2)) if "name" in map(key, rows[n].cells)), start)
    start *= not any(is_heading("".join(row.cells)) for row in rows[:start])
    titles, (head, *body) = [" ".join(filter(None, row.cells)) for row in rows[:start]], rows[start:]
    for row in body:
        if surplus := next(filter(None, row.cells[len(head.cells) :]), ""):
            cause = f'This row has more cells than there are headings, so "{shorten(surplus)}" is under none.'
            problems.append(Problem(cause, "Put quotation marks around a cell that holds a comma.", row.place))
    cells = _squared([Row(row.cells[: len(head.cells)], row.place) for row in (head, *body)], False)
    dice = [n for n, typed in enumerate(cells.head.cells) if die_in(typed) and all(map(is_rolls, cells.column(n)))]
    if dice and not has_rolls(cells):
        cells = cells.only(sorted(range(len(cells.head.cells)), key=dice[0].__ne__))
    first = cells.head.cells[0]
    if len(cells.head.cells) == 1 and not is_heading(first) and key(first).rstrip("s") not in key(name):
        cause = f'"{shorten(first)}" is taken for the first row, and not for a heading.'
        problems.append(Problem(cause, 'Make the first line "name".', head.place, warning=True))
        cells = Cells(Row(["name"], head.place), [cells.head, *cells.rows])
    if not cells.rows:
        raise refuse("This file has headings, and no rows.", "Add some, or delete it.", head.place)
    return titles, cells


def _rows(text: str, separator: str, place: Place) -> list[Row]:
    """Those that hold something. One that cannot be read ends them, and has no cells."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    rows, line = list[Row](), 1
    try:
        for cells in reader:
            is_unclosed = (
                cells and "\n" in cells[-1] and "\n".join(place.lines[line - 1 : reader.line_num]).count('"') % 2
            )
            if is_unclosed:
                raise csv.Error
            if any(cells := [cell.replace("\r\n", "\n").strip() for cell in cells]):
                rows.append(Row(cells, place.at(line)))
            line = reader.line_num + 1
    except csv.Error:
        rows.append(Row((), place.at(line)))
    return rows


def _evenness(rows: Sequence[Row]) -> tuple[int, int]:
    """How well a separator cuts the rows: how many are as wide as the headings, and how wide that is."""
    width = next((len(row.cells) for row in rows[: _MOST_TITLE_ROWS + 1] if len(row.cells) > 1), 0)
    even = sum(len(row.cells) == width for row in rows)
    return (even, width) if rows and (len(rows[0].cells) > 1 or 2 * even >= len(rows)) else (0, 0)


def _not_read(folder: GameFolder, file: str, taken: set[str]) -> Problem:
    name, place = PurePosixPath(file).stem, Place(folder.label(file))
    hide = "To keep it there without this warning, start its name with ~."
    if key(name) in taken:
        return Problem(
            f'This file is not read, since another table is called "{name}".', f"Rename it. {hide}", place, True
        )
    fix = f'To make it a table, add "{name}: {{}}" under tables: in game.yaml, or roll on it in a step. {hide}'
    return Problem("This file is not read or printed, since nothing in the game names it.", fix, place, warning=True)
