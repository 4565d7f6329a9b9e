"""Tables in spreadsheets and in the book's text. Each is read only once the game names it, so that a stray file, or a
table that is only there to be read, can neither stop a build nor get into the players' hands."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import PurePosixPath

from generator.common import limits
from generator.common.errors import Mistake, Place, Problem, UserError, refuse, shorten
from generator.common.names import closest, key
from generator.content.cell_tables import (
    Cells,
    Row,
    by_column,
    die_in,
    has_rolls,
    is_heading,
    is_rolls,
    plain,
    table_node,
    unfolded,
    upright,
    without_die,
)
from generator.content.die_ranges import TableDie
from generator.content.folder import GameFolder
from generator.content.gm_folders import GM, is_for_gm
from generator.content.model.base import REFERENCE, ROLL, Part
from generator.content.model.entries import Entry, Table
from generator.content.model.prose import Chapter, Section
from generator.content.model.settings import Settings
from generator.content.model.steps import Step
from generator.content.yaml.reader import decode
from generator.content.yaml.to_model import Findings, to_model

SPREADSHEET_SUFFIXES = (".csv", ".tsv")
_CAPTION = re.compile(r"\*\*[^*]{1,80}\*\*:?|table[ \d.-]*:.{1,80}", re.IGNORECASE)
_MOST_TITLE_ROWS = 4


@dataclass(frozen=True)
class _Source:
    """One way to name some cells."""

    name: str
    cells: Cells
    rank: int = 0  # where names clash, the lowest wins
    die: TableDie | None = None
    settings: dict[str, object] = field(default_factory=dict)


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
    waiting, sources = list(_names(parts)), list[_Source]()
    waiting += (settings.stats for file in unread if key(PurePosixPath(file).stem) == key(settings.stats))
    found, has_read_book = list[Table](), False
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
        if table := _table(name, sources, settings, findings):
            found.append(table)
            waiting += _names(list(table.parts()))
        elif any(isinstance(part, Step) and part.table == name for part in parts):
            # That is a mistake, and its message can suggest only the tables that are read.
            waiting += filter(None, [closest(name, (source.name for source in sources), 0.8)])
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


def _table(name: str, sources: Sequence[_Source], settings: Settings, findings: Findings) -> Table | None:
    named = sorted((source for source in sources if key(source.name) == key(name)), key=lambda source: source.rank)
    if not named:
        return None
    source, *rivals = named
    if rival := next((r for r in rivals if r.rank == source.rank and r.cells.rows != source.cells.rows), None):
        cause = f'There are two tables called "{name}": here, and at {source.cells.head.place}.'
        fix = 'Rename one. Or name the one that you mean by its heading and its column, like "Weather/Result".'
        findings.problems.append(Problem(cause, fix, rival.cells.head.place))
    before = len(findings.problems)
    node = table_node(source.name, source.cells, settings, findings.problems, source.die)
    if any(not problem.warning for problem in findings.problems[before:]):
        findings.incomplete.add(node.place)
    if not (table := to_model(Table, node, findings)) or not table.entries:
        findings.unread.append(name)
        return None
    return table.model_copy(update={"cells": source.cells, **source.settings})


def _sources(title: str, cells: Cells, rank: int, settings: dict[str, object]) -> Iterator[_Source]:
    """The whole by its title, and each column of results by its heading."""
    name, die, parts = without_die(title) if cells.in_book else title, die_in(title), unfolded(cells)
    for whole in dict.fromkeys((name, plain(title) if cells.in_book else title)):
        yield _Source(whole, parts[0], rank + (not has_rolls(cells)), die, settings)
    for part in parts:
        columns = list(by_column(part))
        # As in "d6 Weather", over the rolls.
        if corner := without_die(part.head.cells[0]) * cells.in_book:
            yield _Source(corner, part, rank + 3 + (not has_rolls(part)), die, settings)
        for head, column in columns:
            for own, lower in ((without_die(head), 2), (f"{name}/{head}", 0)):
                yield _Source(own, column, rank + lower, die, settings | {"title": head})


def _in_text(section: Section) -> Iterator[_Source]:
    if "|" not in section.text and "\t" not in section.text:
        return
    from generator.content.markdown.parser import parse, shared_parser

    tokens = parse(shared_parser(), section.text).tokens
    start = section.where("text") or Place("")
    heading, caption, place = section.name, "", start.at(start.line - 1)
    rows: list[list[str]] = []
    for before, token in pairwise(tokens):
        if before.type == "heading_open":
            heading, caption = token.content, ""
        elif before.type == "paragraph_open":
            caption = token.content if _CAPTION.fullmatch(token.content) else ""
        elif before.type == "table_open":
            rows = [[]] * (token.type != "thead_open")
        elif token.type == "tr_open":
            rows.append([])
        elif before.type in ("td_open", "th_open"):
            rows[-1].append(token.content)
        elif token.type == "table_close" and len(rows) > 1:
            placed = []
            for row in rows:
                placed.append(Row(row, place := _line_of(row, place)))
            cells, settings = _squared(placed, True), {"printed": False, "typed_in": section.name}
            for title in filter(None, (caption, heading)):
                yield from _sources(title, cells, 10, dict(settings))
            yield _Source(
                f"{section.name}/{without_die(heading)}", unfolded(cells)[0], 10, die_in(heading), dict(settings)
            )
            caption = ""


def _line_of(cells: Sequence[str], after: Place) -> Place:
    """By its first words, since links may have been rewritten."""
    words = [word for cell in cells[:2] for word in re.findall(r"\w+", cell)[:1]]
    for line in range(after.line + 1, min(after.line + 2_000, len(after.lines) + 1)):
        text = after.lines[line - 1]
        if ("|" in text or "\t" in text) and all(word in text for word in words):
            return after.at(line)
    return after


def _squared(rows: Sequence[Row], in_book: bool) -> Cells:
    """Less the columns that hold nothing. A head that starts with a roll, and is no row of rolls, is a row."""
    rows = upright(rows)
    used = sorted({n for row in rows for n, cell in enumerate(row.cells) if cell})
    head, *rest = (Row([row.cells[n] if n < len(row.cells) else "" for n in used], row.place) for row in rows)
    if len(used) > 1 and is_rolls(head.cells[0]):
        head, rest = Row([""] * len(used), head.place), [head, *rest]
    return Cells(head, [row for row in rest if any(row.cells) and row.cells != head.cells], in_book)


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
