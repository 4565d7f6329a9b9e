"""Rolling on tables for a character: the entry that a pick leads to, and text in which each [[table]] is rolled."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from generator.common import limits
from generator.common.errors import refuse
from generator.common.names import key
from generator.content.model.entries import Entry, Table
from generator.content.model.steps import Step
from generator.content.references import REFERENCE
from generator.rules.draft import Draft, Option, decide
from generator.rules.rolling import roll_on


@dataclass
class Pick:
    draft: Draft
    step: Step
    barred: set[Entry] = field(default_factory=set)
    passed: list[Entry] = field(default_factory=list)  # rows on the way, whose `then` steps count too
    wished: Callable[[Entry], bool] | None = None

    def from_table(self, table: Table) -> Entry | None:
        """None when the character already has all that the table offers."""
        character, constraints = self.draft.character, self.draft.constraints
        if not self.step.into:
            self.barred = {held.entry for held in character.held_entries if not held.entry.repeat}
            self.wished = constraints.wished(self.draft.game, character)
        spent = constraints.spent(table.name) if self.step.varied else None
        granting = self.wished and any(self.wished(row) and self._open(row) for row in table.entries)
        if spent is None or granting:
            return self._roll(table)
        never, self.barred = self.barred, self.barred | spent
        if not any(map(self._open, table.entries)):
            self.barred = never
            constraints.draw(table.name, None)
        if entry := self._roll(table):
            constraints.draw(table.name, entry)
        return entry

    def settle(self, row: Entry) -> Entry | None:
        """Follow a row to the one entry that it gives."""
        self.draft.spend(row, len(self.passed))
        if not row.leads_on:
            return row
        self.passed.append(row)
        if row.goto:
            return self._roll(self.draft.game.tables[key(row.goto)])
        options = [option for option in row.options if self._open(option)]
        if self.draft.chooser or self.draft.constraints.insistent:
            options = self._granting(options)
        chosen = self._ask(self.draft.game.tables[key(row.table)], lambda: options)
        return self.settle(chosen or self.draft.choices.choice(self._granting(self._sensible(options))))

    def _sensible(self, options: list[Entry]) -> list[Entry]:
        return [option for option in options if not option.suits or self.draft.derived().holds(option.suits)] or options

    def _granting(self, options: list[Entry]) -> list[Entry]:
        return (self.wished and list(filter(self.wished, options))) or options

    def _roll(self, table: Table) -> Entry | None:
        wished, dice = self.wished, self.draft.dice
        row = wished and roll_on(table, dice, lambda row: wished(row) and self._open(row))
        if not row and self.step.choose:
            row = self._ask(table, lambda: [row for row in table.entries if self._open(row)])
        row = row or roll_on(table, dice, self._open)
        return self.settle(row) if row else None

    def _ask(self, table: Table, rows: Callable[[], Sequence[Entry]]) -> Entry | None:
        return decide(self.draft.chooser, lambda: table.heading, rows, lambda row: Option(row.title, row.text))

    def _open(self, row: Entry) -> bool:
        """Whether the row can still lead to something that is not barred."""
        rows = self.draft.game.lookup.rows(row) if row.leads_on else (row,)
        return any(not end.leads_on and end not in self.barred for end in rows)


def rolled_text(draft: Draft, text: str, depth: int = 0) -> str:
    def rolled(match: re.Match[str]) -> str:
        table = draft.game.tables[key(match[1])]
        words = _words(draft, _draw(draft, table), depth + 1)
        if len(words) > limits.WRITTEN_LENGTH:
            cause = f"Text rolled from this table goes past the limit of {limits.WRITTEN_LENGTH:,} characters."
            raise refuse(cause, "Use fewer or shorter entries.", table.where())
        return words

    return REFERENCE.sub(rolled, text) if "[[" in text else text


def _words(draft: Draft, row: Entry, depth: int) -> str:
    draft.spend(row, depth)
    if row.options:
        return _words(draft, draft.choices.choice(row.options), depth + 1)
    return rolled_text(draft, f"[[{row.goto}]]" if row.goto else row.name, depth)


def _draw(draft: Draft, table: Table) -> Entry:
    """In a stack, words are dealt like cards, so that two characters do not share a surname or a hat."""
    spent = draft.constraints.spent(table)
    if spent and len(spent) == len(table.entries):
        draft.constraints.draw(table, None)
        spent = None
    row = roll_on(table, draft.choices, (lambda row: row not in spent) if spent else None)
    assert row
    draft.constraints.draw(table, row)
    return row
