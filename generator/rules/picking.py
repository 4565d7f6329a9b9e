"""Rolling on tables for a character: the entry that a pick leads to, and text in which each [[table]] is rolled."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import cast

from generator.common import limits
from generator.common.errors import refuse
from generator.common.names import key
from generator.content.dice.rolls import Dice
from generator.content.markdown.reference_syntax import REFERENCE
from generator.content.model.entries import Entry, Table
from generator.content.model.formula import Formula
from generator.content.model.steps import Step
from generator.rules.draft import Draft, Option, decide
from generator.rules.rolling import roll, roll_on


@dataclass
class Pick:
    """One step's search through the tables for an entry."""

    draft: Draft
    step: Step
    barred: set[object] = field(default_factory=set)  # It holds the identities of entries that may not be picked.
    passed: list[Entry] = field(default_factory=list)  # These rows were on the way, and their `then` steps count too.
    wished: Callable[[Entry], bool] | None = None
    chosen_from: Sequence[Entry] = ()  # These were the options, if good sense and not a player made the last choice.

    def from_table(self, table: Table) -> Entry | None:
        """Return the entry that a roll on the table gives, or None if the character has all that it offers."""
        if not (self.step.into or self.step.take):
            self._bar_what_is_held(table)
            self.wished = self.draft.constraints.wished(self.draft.game, self.draft.character)
        spent = self.draft.constraints.spent(table.name) if self.step.varied else None
        if spent is None or self._can_grant_a_wish(table):
            return self._roll(table)
        return self._deal(table, spent)

    def _bar_what_is_held(self, table: Table) -> None:
        self.barred = {held.entry.identity for held in self.draft.character.held_entries if not held.entry.repeat}
        self.barred |= {row.identity for row in table.bundles if self._is_all_held(row)}

    def _can_grant_a_wish(self, table: Table) -> bool:
        return self.wished is not None and any(self.wished(row) and self._open(row) for row in table.entries)

    def _deal(self, table: Table, spent: set[Entry]) -> Entry | None:
        """Return an entry that the stack has not had yet. When it has had them all, start the table again."""
        constraints = self.draft.constraints
        barred_anyway = self.barred
        self.barred = barred_anyway | {entry.identity for entry in spent}
        if not any(map(self._open, table.entries)):
            self.barred = barred_anyway
            constraints.draw(table.name, None)
        row = self._new_row(table)
        entry = self.settle(row) if row else self._roll(table)
        if entry:
            # The options that were passed over are spent too, or the next character would be left with a poor one.
            for dealt in self.chosen_from or [entry]:
                constraints.draw(table.name, dealt)
        return entry

    def _new_row(self, table: Table) -> Entry | None:
        """Roll for a row that the stack has not had yet, if there is one.

        A stack starts with one from each row, or the rows that lead to many entries would crowd out the others.
        """
        deck = (table.name, "rows")
        dealt = self.draft.constraints.spent(deck) or set()
        if len(dealt) >= len(table.entries):
            return None
        row = roll_on(table, self.draft.dice, lambda row: row not in dealt and self._open(row))
        if row:
            self.draft.constraints.draw(deck, row)
        return row

    def by_numbers(self, table: Table) -> Entry | None:
        """Find the row whose ranges hold the step's numbers, or else those that head the table's first columns."""
        derived = self.draft.derived()
        numbers = [self._number(table, asked) for asked in self.step.by]
        numbers = numbers or [cast(int, derived.look_up(name)) for name in table.found_by]
        for row in table.entries:
            if all(number in span for number, span in zip(numbers, table.spans_of(row), strict=False)):
                return self.settle(row)
        cause = f'"{table.name}" has no row for {", ".join(map(str, numbers))}, which a character can come to.'
        raise refuse(cause, "Add that row, or widen the range of another, as in 6+.", self.step.where())

    def _number(self, table: Table, asked: Dice | Formula) -> int:
        if isinstance(asked, Formula):
            return self.draft.derived().work_out(asked)
        asked = self.draft.derived().own_dice(asked)
        thrown = self.draft.chooser.throw(table.heading, asked) if self.draft.chooser else None
        return roll(asked, self.draft.dice) if thrown is None else thrown

    def _is_all_held(self, bundle: Entry) -> bool:
        given = map(self.draft.game.lookup.given, (name for step in bundle.then for name in step.give))
        return all(entry and entry.identity in self.barred for entry in given)

    def settle(self, row: Entry) -> Entry | None:
        """Follow a row to the one entry that it gives."""
        draft = self.draft
        draft.spend(row, len(self.passed))
        if not row.leads_on:
            return row
        self.passed.append(row)
        self.chosen_from = ()
        if row.goto:
            return self._roll(draft.game.tables[key(row.goto)])
        options = [option for option in row.options if self._open(option)] or list(row.options)
        if draft.chooser or draft.constraints.insistent:
            options = self._granting(options)
        chosen = self._ask(draft.game.tables[key(row.table)], lambda: options)
        if not chosen:
            chosen = draft.choose_freely(self._granting(draft.sensible(options)))
            self.chosen_from = options
        return self.settle(chosen)

    def _granting(self, options: list[Entry]) -> list[Entry]:
        """Return the options that can lead to a wish, or all of them if none can."""
        if not self.wished:
            return options
        return list(filter(self.wished, options)) or options

    def _roll(self, table: Table) -> Entry | None:
        """Roll among the rows that can lead to a wish, or else among all that are open, and follow that row."""
        wished = self.wished
        row = None
        if wished:
            row = roll_on(table, self.draft.dice, lambda row: wished(row) and self._open(row))
        if not row:
            row = self.draft.roll_on(table, self._open, bool(self.step.choose))
        return self.settle(row) if row else None

    def _ask(self, table: Table, rows: Callable[[], Sequence[Entry]]) -> Entry | None:
        return decide(self.draft.chooser, lambda: table.heading, rows, lambda row: Option(row.title, row.text))

    def _open(self, row: Entry) -> bool:
        """Say whether the row can still lead to something that is not barred."""
        return not self.draft.game.lookup.ends(row) <= self.barred


def tables_in(draft: Draft, text: str) -> list[Table]:
    """Return the tables that the text needs a roll on."""
    return [table for table, is_same_row in _rolls_in(draft, text) if not is_same_row]


def _rolls_in(draft: Draft, text: str) -> Iterator[tuple[Table, bool]]:
    """Yield each table that the text names, and whether it is read from the row of an earlier roll.

    A row stays whole: another column of a table that the text has just rolled on is read from the same row.
    """
    read: dict[str, set[Table]] = {}
    for table in (draft.game.tables[key(name)] for name in REFERENCE.findall(text)):
        columns = read.setdefault(table.rows_of, set())
        is_same_row = bool(table.rows_of and columns and table not in columns)
        read[table.rows_of] = {*columns, table} if is_same_row else {table}
        yield table, is_same_row


def rolled_text(draft: Draft, text: str, depth: int = 0, thrown: Iterable[Entry] = ()) -> str:
    """Return the text with each [[table]] rolled. `thrown` are the rows that a player's own dice gave, in order."""
    if "[[" not in text:
        return text
    rows = iter(thrown)
    rolls = _rolls_in(draft, text)
    last: dict[str, int] = {}

    def rolled(match: re.Match[str]) -> str:
        table, is_same_row = next(rolls)
        row = table.entries[last[table.rows_of]] if is_same_row else next(rows, None) or _draw(draft, table)
        if table.rows_of:
            last[table.rows_of] = table.entries.index(row)
        words = _words(draft, row, depth + 1)
        if len(words) > limits.WRITTEN_LENGTH:
            cause = f"Text rolled from this table goes past the limit of {limits.WRITTEN_LENGTH:,} characters."
            raise refuse(cause, "Use fewer or shorter entries.", table.where())
        return words

    return REFERENCE.sub(rolled, text)


def _words(draft: Draft, row: Entry, depth: int) -> str:
    draft.spend(row, depth)
    if row.options:
        return _words(draft, draft.choose_freely(row.options), depth + 1)
    return rolled_text(draft, f"[[{row.goto}]]" if row.goto else row.name, depth)


def _draw(draft: Draft, table: Table) -> Entry:
    """Roll a row of words.

    In a stack they are dealt like cards, so that two characters do not share a surname or a hat.
    Tags keep their share, so that a small stack has names of each sort.
    """
    spent = draft.constraints.spent(table)
    if spent and len(spent) == len(table.entries):
        draft.constraints.draw(table, None)
        spent = None
    behind = _tags_behind(table, spent) if spent and len(table.rows_by_tags) > 1 else None

    def is_left(row: Entry) -> bool:
        return row not in (spent or ()) and (behind is None or row.tags == behind)

    row = roll_on(table, draft.choices, is_left if spent else None)
    assert row
    draft.constraints.draw(table, row)
    return row


def _tags_behind(table: Table, spent: set[Entry]) -> tuple[str, ...] | None:
    """Return the tags whose rows would fall a whole row behind their share of those dealt, if there are any."""
    for tags, rows in table.rows_by_tags.items():
        if len(rows & spent) < len(rows) * (len(spent) + 1) // len(table.entries):
            return tags
    return None
