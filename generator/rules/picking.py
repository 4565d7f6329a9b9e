"""Finding the entry that a pick leads to, through options and other tables."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from generator.content.model.entries import Entry, Table
from generator.content.model.steps import Step
from generator.content.names import key
from generator.rules.choosers import Option, decide
from generator.rules.rolling import roll_on
from generator.rules.workbench import Workbench


@dataclass
class Pick:
    bench: Workbench
    step: Step
    barred: set[Entry] = field(default_factory=set)
    passed: list[Entry] = field(default_factory=list)  # rows on the way, whose `then` steps count too
    wished: Callable[[Entry], bool] | None = None

    def from_table(self, table: Table) -> Entry | None:
        """None when the character already has all that the table offers."""
        character, steering = self.bench.character, self.bench.steering
        if not self.step.into:
            self.barred = {holding.entry for holding in character.holdings if not holding.entry.repeat}
            self.wished = steering.wished(self.bench.game, character)
        spent = steering.spent(table.name) if self.step.varied else None
        granting = self.wished and any(self.wished(row) and self._open(row) for row in table.entries)
        if spent is None or granting:
            return self._roll(table)
        never, self.barred = self.barred, self.barred | spent
        if not any(map(self._open, table.entries)):
            self.barred = never
            steering.draw(table.name, None)
        if entry := self._roll(table):
            steering.draw(table.name, entry)
        return entry

    def settle(self, row: Entry) -> Entry | None:
        """Follow a row to the one entry that it gives."""
        self.bench.spend(row, len(self.passed))
        if not row.goto and not row.options:
            return row
        self.passed.append(row)
        if row.goto:
            return self._roll(self.bench.game.tables[key(row.goto)])
        options = [option for option in row.options if self._open(option)]
        if self.bench.chooser or self.bench.steering.insistent:
            options = self._granting(options)
        chosen = self._ask(self.bench.game.tables[key(row.table)], lambda: options)
        return self.settle(chosen or self.bench.whim.choice(self._granting(self._sensible(options))))

    def _sensible(self, options: list[Entry]) -> list[Entry]:
        return [option for option in options if not option.suits or self.bench.sums().holds(option.suits)] or options

    def _granting(self, options: list[Entry]) -> list[Entry]:
        return (self.wished and list(filter(self.wished, options))) or options

    def _roll(self, table: Table) -> Entry | None:
        wished, dice = self.wished, self.bench.dice
        row = wished and roll_on(table, dice, lambda row: wished(row) and self._open(row))
        if not row and self.step.choose:
            row = self._ask(table, lambda: [row for row in table.entries if self._open(row)])
        row = row or roll_on(table, dice, self._open)
        return self.settle(row) if row else None

    def _ask(self, table: Table, rows: Callable[[], Sequence[Entry]]) -> Entry | None:
        return decide(self.bench.chooser, lambda: table.heading, rows, lambda row: Option(row.title, row.text))

    def _open(self, row: Entry) -> bool:
        """Whether the row can still lead to something that is not barred."""
        if not row.goto and not row.options:
            return row not in self.barred
        waiting, seen = [row], set[str]()
        while waiting:
            row = waiting.pop()
            if not row.goto and not row.options and row not in self.barred:
                return True
            waiting += row.options
            if row.goto and key(row.goto) not in seen:
                seen.add(key(row.goto))
                waiting += self.bench.game.tables[key(row.goto)].entries
        return False
