"""Tables in spreadsheets and in the book's text, by the names that the game calls them.

Each is read only once the game names it, so that a stray file, or a table that is only there to be read, can neither
stop a build nor get into the players' hands.
"""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from enum import Enum, auto
from pathlib import PurePath, PurePosixPath

from generator.common.errors import Mistake, Place, Problem, UserError
from generator.common.names import by_key, closest, key, suggest
from generator.content.dice.die_ranges import die_covered_by
from generator.content.files.folder import GameFolder
from generator.content.files.gm_folders import GM, is_for_gm
from generator.content.game import names_of_rolls
from generator.content.markdown.reference_syntax import REFERENCE, ROLL
from generator.content.model.adventures import Adventure
from generator.content.model.base import Part
from generator.content.model.entries import Entry, Table
from generator.content.model.prose import Chapter
from generator.content.model.settings import Settings
from generator.content.model.steps import Step
from generator.content.tables.columns import Context, numbers_named
from generator.content.tables.rows import read_table
from generator.content.tables.shapes import die_in, unfolded, without_die
from generator.content.tables.sources import Source, sources_in_file, sources_in_text
from generator.content.tables.spreadsheets import is_spreadsheet, read_spreadsheet
from generator.content.yaml.to_model import Findings

_TELLS_TO_ROLL = re.compile(r"roll (?:again|twice|on)\b", re.IGNORECASE)
_SHOWN = re.compile(r"(?i)\s*table\s*[:/](?P<shown>[^.|]+).*|(?P<rolled>[^.|]+)\.die|(?P<counted>[^.|]+)\.count")


class Use(Enum):
    SHOWN = auto()
    FOUND = auto()  # by the numbers that a step gives
    PICKED = auto()  # by a step, which finds the row by the character's numbers if the table is headed so
    CHOSEN = auto()  # for a character, whatever its numbers
    ROLLED = auto()


def named_tables(
    folder: GameFolder, settings: Settings, book: Sequence[Chapter], others: Iterable[Part | None], findings: Findings
) -> tuple[list[Table], list[Table]]:
    """Return the players' tables and the GM's that are named by these parts, and are not among them."""
    parts = [part for root in (settings, *book, *others) if root for part in root.parts()]
    finder = _Finder(folder, settings, book, parts, findings)
    tables = finder.tables()
    secret = [table for table in tables if (place := table.where()) and place.file in finder.secret_files]
    return [table for table in tables if table not in secret], secret


class _Finder:
    def __init__(
        self, folder: GameFolder, settings: Settings, book: Sequence[Chapter], parts: Sequence[Part], findings: Findings
    ) -> None:
        self._folder, self._settings, self._parts, self._findings = folder, settings, parts, findings
        self._unread_book = [section for chapter in book for section in chapter.written]
        files = [*folder.names(), *(f"{GM}/{name}" for name in folder.names(GM))]
        self._unread_files = list(filter(is_spreadsheet, files))
        self.secret_files = {folder.label(file) for file in self._unread_files if is_for_gm(file)}
        beside_game = PurePath(folder.label("game.yaml")).parent
        tables = [part for part in parts if isinstance(part, Table)]
        self._known = [table for table in tables if (at := table.where()) and PurePath(at.file).parent == beside_game]
        self._taken = {key(table.name) for table in tables}
        self._steps = [part for part in parts if isinstance(part, Step)]
        self._results = _results_by_part(part for part in parts if isinstance(part, Adventure))
        self._sources: list[Source] = []
        self._uses: dict[str, dict[Use, Place | None]] = {}

    def tables(self) -> list[Table]:
        stats, is_all_read = self._settings.stats, not self._findings.unread
        # Stats come first, since damage may name them.
        waiting = [stats for file in self._unread_files if key(PurePosixPath(file).stem) == key(stats)]
        self._uses[key(stats)] = {Use.ROLLED: None}
        waiting += self._names_in(self._parts)
        found: dict[Table, Source] = {}
        while waiting:
            if key(name := waiting.pop(0)) in self._taken or (die_in(name) and not without_die(name)):
                continue
            self._taken.add(key(name))
            source = self._source(name)
            if source and (table := self._table(name, source)):
                found[table] = source
                self._known.append(table)
                waiting += self._names_in(list(table.parts()))
            elif not source and is_all_read and name not in self._findings.unread:
                self._suggest_from_book(name)
        self._findings.problems += map(self._not_read, self._unread_files)
        return [self._as_used(table, source) for table, source in found.items()]

    def _names_in(self, parts: Sequence[Part]) -> list[str]:
        """Return the names that can only be tables', and remember how each is used."""
        entries = {key(part.name) for part in parts if isinstance(part, Entry)}
        names = []
        for part in parts:
            for name, use in (*_named_by_keys(part, entries, self._results.get(part, ())), *_named_in_texts(part)):
                self._uses.setdefault(key(name), {}).setdefault(use, part.where())
                names.append(name)
        return list(filter(None, names))

    def _source(self, name: str) -> Source | None:
        stems = (key(name), key(name.split("/")[0]))
        for file in [file for file in self._unread_files if key(PurePosixPath(file).stem) in stems]:
            self._unread_files.remove(file)
            self._read_file(file)
        self._sources += (source for section in self._unread_book for source in sources_in_text(section))
        self._unread_book = []
        named = sorted((source for source in self._sources if key(source.name) == key(name)), key=lambda one: one.rank)
        source = named[0] if named else None
        rivals = (one for one in named[1:] if source and one.rank == source.rank and not one.has_cells_of(source))
        if source and (rival := next(rivals, None)):
            cause = f'There are two tables called "{name}": here, and at {source.grid.head.place}.'
            fix = 'Rename one. Or name the one that you mean by its heading and its column, like "Weather/Result".'
            self._findings.problems.append(Problem(cause, fix, rival.grid.head.place))
        return source

    def _read_file(self, file: str) -> None:
        place, name, problems = Place(self._folder.label(file)), PurePosixPath(file).stem, self._findings.problems
        try:
            titles, grid = read_spreadsheet(self._folder.read(file), name, place, problems)
        except (Mistake, UserError) as error:
            problems += error.problems if isinstance(error, UserError) else [error.at(place)]
            self._findings.unread.append(name)
            return
        if len(parts := unfolded(grid)) > 1:
            heads = ", ".join(f"{name}/{part.head.cells[1]}" for part in parts)
            cause = "This file holds several tables side by side, and its name alone means only the first."
            problems.append(Problem(cause, f"Save each in a file of its own, or name them {heads}.", place, True))
        self._sources += sources_in_file(name, titles, grid)

    def _table(self, name: str, source: Source) -> Table | None:
        settings, uses = self._settings, self._uses.get(key(name), {})
        stats = (
            entry.name for table in self._known if key(table.name) == key(settings.stats) for entry in table.entries
        )
        rolled = (other.name for other in self._sources if not other.has_cells_of(source) and other.has_rolls)
        others = by_key(
            (own, own) for own in (*rolled, *(table.name for table in self._known)) if key(own) != key(name)
        )
        steps = (step for step in self._steps if key(step.table) == key(name))
        context = Context(
            settings,
            numbers_named(settings, stats),
            others,
            source.title,
            source.die,
            is_markdown="typed_in" in source.settings,
            is_list=source.is_list,
            is_picked=not uses.keys().isdisjoint((Use.FOUND, Use.PICKED, Use.CHOSEN)),
            taken={key(column) for step in steps for column in step.taken_columns},
        )
        if not (table := read_table(source.name, source.grid, context, self._findings)) or not table.entries:
            self._findings.unread.append(name)
            return None
        return table.model_copy(update=source.settings)

    def _as_used(self, table: Table, source: Source) -> Table:
        """Return the table, with a die only if it has rolls or odds, or something rolls on it."""
        uses = self._uses.get(key(table.name), {})
        rolling = [place for use, place in uses.items() if use is not Use.SHOWN]
        if source.ways and rolling:
            cause = f'"{table.name}" has several columns that can be rolled on, and this does not say which.'
            fix = "Name one: " + ", ".join(f'"{table.name}/{way}"' for way in source.ways) + "."
            self._findings.problems.append(Problem(cause, fix, rolling[0]))
            return table
        is_rolled = Use.ROLLED in uses or Use.CHOSEN in uses or (Use.PICKED in uses and not table.found_by)
        if is_rolled and not source.ways:
            self._findings.problems += _doubts_in_rolling(table, source, self._settings)
        if source.ways:
            return table.model_copy(update={"rolled": False, "prints_as_typed": True})
        return table if is_rolled or table.has_odds else table.model_copy(update={"rolled": False})

    def _suggest_from_book(self, name: str) -> None:
        """Report an unknown table with a name from the book, which validation cannot offer as it is not read."""
        if not (step := next((step for step in self._steps if step.table == name), None)):
            return
        typed = [source for source in self._sources if "typed_in" in source.settings and source.name]
        known = [table.name for table in self._known]
        if not typed or (near := closest(name, [*(source.name for source in typed), *known])) in known:
            return
        # Each table is offered by one name: the plainest, which comes last.
        typed.sort(key=lambda source: ("/" in source.name, source.rank, len(source.name)), reverse=True)
        best = {
            str(source.grid.rows[0].place): source.name for source in typed if source.has_rolls or not source.is_list
        }
        fix = suggest(name, [near] if near else [*known, *sorted(best.values())])
        self._findings.problems.append(Problem(f'There is no table "{name}".', fix, step.where()))
        self._findings.unread.append(name)

    def _not_read(self, file: str) -> Problem:
        name, place = PurePosixPath(file).stem, Place(self._folder.label(file))
        hide = "To keep it there without this warning, start its name with ~."
        if key(name) in self._taken:
            cause, fix = f'This file is not read, since another table is called "{name}".', "Rename it."
        else:
            cause = "This file is not read or printed, since nothing in the game names it."
            fix = f'To make it a table, add "{name}: {{}}" under tables: in game.yaml, or roll on it in a step.'
        return Problem(cause, f"{fix} {hide}", place, warning=True)


def _doubts_in_rolling(table: Table, source: Source, settings: Settings) -> Iterator[Problem]:
    """Warn where the words tell a reader to roll in a way that the game will not."""
    said, spans = source.die_above, [entry.range for entry in table.entries if entry.range]
    if said and not table.die and not table.two_dice:
        is_fair = len(set(said.ways)) == 1 and len(said.faces) == len(table.entries)
        if not (die_covered_by(spans, settings.dice) == said if spans else is_fair):
            cause = f'The words above this table mention {said}, which "{table.name}" is not rolled with.'
            fix = f'To use those dice, put them at the head of its rolls, or in its title: "{table.name} ({said})".'
            yield Problem(cause, fix, source.grid.head.place, warning=True)
    for entry in table.entries:
        if _TELLS_TO_ROLL.match(entry.name) and not entry.leads_on:
            cause = f'"{entry.name}" is not followed, so whoever rolls it gets those words.'
            fix = 'Write "Roll again" or "Roll on" a table. For anything else, use "goto" or "then" in YAML.'
            yield Problem(cause, fix, entry.where(), warning=True)


def _results_by_part(adventures: Iterable[Adventure]) -> dict[Part, Container[str]]:
    """Return the keys of the names that an adventure gives to its rolls, for each of its people and places."""
    results: dict[Part, Container[str]] = {}
    for adventure in adventures:
        results |= dict.fromkeys(adventure.named_parts, names_of_rolls([adventure]))
    return results


def _named_by_keys(part: Part, entries: set[str], results: Container[str]) -> Iterator[tuple[str, Use]]:
    given: Sequence[str] = ()
    if isinstance(part, Settings):
        for name, own in part.tables.items():
            yield name, Use.ROLLED if own.die or "rolled" in own.model_fields_set else Use.SHOWN
        yield part.stats if "stats" in (part.lines or ()) else "", Use.SHOWN
        yield part.sheet.ranked, Use.SHOWN
    elif isinstance(part, Step):
        yield part.table, Use.FOUND if part.by else Use.PICKED if part.pick else Use.CHOSEN
        yield from ((name, Use.ROLLED) for name in REFERENCE.findall(part.source))
        given = part.give
    elif isinstance(part, Entry):
        yield part.goto, Use.CHOSEN
        for name in REFERENCE.findall(part.name):
            # To look for a table that is not there, the whole book would be parsed.
            is_result = ROLL.fullmatch(name.strip()) or key(name.partition(".")[0]) in results
            if not is_result and key(name) not in entries:
                yield name, Use.ROLLED
        given = (part.like,)
    yield from ((name.rpartition("/")[0], Use.SHOWN) for name in given if key(name) not in entries)


def _named_in_texts(part: Part) -> Iterator[tuple[str, Use]]:
    for inside in (inside for _, text in part.texts() if "[[" in text for inside in REFERENCE.findall(text)):
        if roll := ROLL.fullmatch(inside.strip()):
            yield roll["on"], Use.ROLLED
        elif (found := _SHOWN.fullmatch(inside)) and found.lastgroup:
            yield found[found.lastgroup].strip(), Use.ROLLED if found["rolled"] else Use.SHOWN
