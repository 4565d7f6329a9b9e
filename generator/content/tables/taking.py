"""A step's `take`: gaining what a row has under some of its columns."""

import re
from collections.abc import Iterable, Iterator, Mapping

from generator.common.errors import Mistake, shorten
from generator.common.names import by_key, key
from generator.content.dice.notation import parse_dice, plain_signs
from generator.content.model.entries import Entry, Table
from generator.content.model.formula import parse_formula
from generator.content.model.settings import Settings
from generator.content.model.steps import Step
from generator.content.tables.columns import numbers_named
from generator.content.tables.grid import plain
from generator.content.tables.shapes import is_blank

_THOUSANDS = re.compile(r"(?<=[0-9]),(?=[0-9]{3}\b)")


def column_tables(tables: Mapping[str, Table], steps: Iterable[Step], settings: Settings) -> Iterator[Table]:
    """Yield a table of the things in each column that is taken, so that they are entries like any others."""
    for step in steps:
        table = tables.get(key(step.table))
        for column in step.taken_columns if table else ():
            if table and not number_of(tables, settings, column):
                name = f"{table.name}/{column}"
                things = by_key(
                    (thing, (thing, row)) for row in table.entries for thing in cells_under(table, row, column)
                )
                entries = tuple(
                    Entry.model_construct(name=thing, table=name, lines={"": row.where(), "name": row.where()})
                    for thing, row in things.values()
                )
                if entries:
                    yield Table.model_construct(name=name, title=column, entries=entries, rolled=False, printed=False)


def number_of(tables: Mapping[str, Table], settings: Settings, column: str) -> str:
    """Return the key of the stat or value that a column is named for, if it is."""
    stats = tables.get(key(settings.stats))
    name = numbers_named(settings, (entry.name for entry in stats.entries) if stats else ()).get(key(column), "")
    return "" if name == "level" else name


def cells_under(table: Table, row: Entry, column: str) -> list[str]:
    cells = (row.name,) if key(column) in ("name", key(table.own_headings[0])) else row.detail(column)
    return [plain(cell) for cell in cells if not is_blank(cell)]


def steps_to_take(tables: Mapping[str, Table], settings: Settings, step: Step, row: Entry, column: str) -> list[Step]:
    """Return the steps that give a row's cell. Raises Mistake for one that should be a number and is not."""
    table, name = tables[key(step.table)], number_of(tables, settings, column)
    cells = cells_under(table, row, column)
    if not name:
        given = tuple(f"{table.name}/{column}/{thing}" for thing in cells)
        return [Step.model_construct(give=given, kind=step.kind, lines=step.lines)]
    value = by_key(settings.values.items()).get(name)
    amounts = [cell.removeprefix(value.prefix).removesuffix(value.suffix) if value else cell for cell in cells]
    return [_step_to_add(_THOUSANDS.sub("", plain_signs(amount)).strip(), name, column) for amount in amounts]


def _step_to_add(amount: str, name: str, column: str) -> Step:
    if amount.lstrip("+-").isdecimal():
        return Step.model_construct(add=parse_formula(amount), to=name)
    try:
        return Step.model_construct(roll=parse_dice(amount), to=name)
    except Mistake:
        cause = f'"{shorten(amount)}" cannot be added to a character\'s {column}.'
        raise Mistake(cause, "Write a number or dice, such as 3 or d6.") from None
