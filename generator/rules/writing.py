"""Text assembled from tables: each [[table]] in it is rolled."""

import re

from generator.content import limits
from generator.content.model.entries import Entry, Table
from generator.content.names import key
from generator.content.problems import refuse
from generator.content.references import REFERENCE
from generator.rules.rolling import roll_on
from generator.rules.workbench import Workbench


def assemble(bench: Workbench, text: str, depth: int = 0) -> str:
    def rolled(match: re.Match[str]) -> str:
        table = bench.game.tables[key(match[1])]
        words = _words(bench, _draw(bench, table), depth + 1)
        if len(words) > limits.WRITTEN_LENGTH:
            cause = f"Text rolled from this table goes past the limit of {limits.WRITTEN_LENGTH:,} characters."
            raise refuse(cause, "Use fewer or shorter entries.", table.where())
        return words

    return REFERENCE.sub(rolled, text) if "[[" in text else text


def _words(bench: Workbench, row: Entry, depth: int) -> str:
    bench.spend(row, depth)
    if row.options:
        return _words(bench, bench.whim.choice(row.options), depth + 1)
    return assemble(bench, f"[[{row.goto}]]" if row.goto else row.name, depth)


def _draw(bench: Workbench, table: Table) -> Entry:
    """In a stack, words are dealt like cards, so that two characters do not share a surname or a hat."""
    spent = bench.steering.spent(table)
    if spent and len(spent) == len(table.entries):
        bench.steering.draw(table, None)
        spent = None
    row = roll_on(table, bench.whim, (lambda row: row not in spent) if spent else None)
    assert row
    bench.steering.draw(table, row)
    return row
