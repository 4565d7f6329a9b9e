"""Putting choices and rolls to a player, on the terminal."""

import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from generator.cli.terminal import TerminalRow, print_rows, printable, say
from generator.common.errors import Mistake, refuse
from generator.common.names import closest, key
from generator.content.dice.rolls import Dice
from generator.content.game import Game
from generator.content.model.entries import Entry, Table
from generator.rules.draft import Option
from generator.rules.real_dice import is_numbers, row_thrown, rows_thrown, total_thrown, without_sums
from generator.views.plain_text import plain_text

T = TypeVar("T")
_DEFAULT = "roll for me"


class TerminalChooser:
    """A player at the terminal. Questions go to stderr, so that --json stays clean."""

    def __init__(self, game: Game) -> None:
        self._game = game

    def choose(self, question: str, options: Sequence[Option]) -> int | None:
        self._open(question)
        print_rows([self._row(str(number), option) for number, option in enumerate(options, 1)], aside=True)
        names = [option.name for option in options]
        numbers = [str(n) for n in range(1, len(options) + 1)]

        def read(answer: str) -> int:
            if answer in numbers:
                return numbers.index(answer)
            return _named(answer, names, f"Type a number from 1 to {len(names)}.")

        return _ask("Number or name", read)

    def throw(self, question: str, dice: Dice) -> int | None:
        self._open(question)
        return _ask(f"Throw {self._game.spell_out(without_sums(dice))} and type it", partial(total_thrown, dice))

    def take_row(self, table: Table, rows: Sequence[Entry], may_choose: bool) -> Entry | None:
        """Ask for a row of the table.

        Choices are numbered as in the book, so that a number means the same whether it was chosen or thrown.
        """
        if not table.ranges:
            at = self.choose(table.heading, [Option(row.title, row.text) for row in rows]) if may_choose else None
            return None if at is None else rows[at]
        self._open(table.heading)
        die = table.dice(self._game.spell_out)
        if not may_choose:
            return _ask(f"Throw {die} and type it", lambda answer: row_thrown(table, answer, rows))
        spans = {
            row: " ".join(map(str, row.keys or [span]))
            for row, span in zip(table.entries, table.ranges.spans, strict=True)
        }
        print_rows([self._row(spans[row], Option(row.title, row.text)) for row in rows], aside=True)

        def read(answer: str) -> Entry:
            if listed := [row for row in rows if answer.replace("-", "–") == spans[row]]:
                return listed[0]
            if is_numbers(answer):
                return row_thrown(table, answer, rows)
            return rows[_named(answer, [row.title for row in rows], "Type a name or a number from the list.")]

        return _ask(f"Choose by name or number, or throw {die}", read)

    def write(self, question: str, tables: Sequence[Table]) -> str | Sequence[Entry] | None:
        self._open(question)
        dice = " and ".join(table.dice(self._game.spell_out) for table in tables)

        def read(answer: str) -> str | Sequence[Entry]:
            return rows_thrown(tables, answer) if tables and is_numbers(answer) else answer

        return _ask(f"Type your own, or throw {dice}" if dice else "Type your own", read)

    def tell(self, news: str) -> None:
        say(f"  {news}", "green", aside=True)

    def _open(self, question: str) -> None:
        print(file=sys.stderr)
        say(question, bold=True, aside=True)

    def _row(self, number: str, option: Option) -> TerminalRow:
        text = plain_text(self._game, option.text)
        return TerminalRow(f"{number:>3}", option.name, f": {text}" if text else "")


def _ask(prompt: str, read: Callable[[str], T]) -> T | None:
    """Ask until `read` accepts the answer, and return what it gives. None leaves the matter to our dice."""
    while answer := _answer(f"{prompt} [Enter: {_DEFAULT}]"):
        try:
            return read(answer)
        except Mistake as mistake:
            say(f"{mistake.cause} {mistake.fix}".strip(), "yellow", aside=True)
    return None


def _answer(prompt: str) -> str:
    """Return the line that the player types, or "" for the default."""
    print(f"{prompt}: ", end="", file=sys.stderr, flush=True)
    line = sys.stdin.readline()
    if not line or not sys.stdin.isatty():
        print(file=sys.stderr)
    if not line:
        raise refuse("The answers ran out, so nothing was saved or changed.", "Answer each question, or drop --ask.")
    answer = " ".join(printable(line).split())
    return "" if key(answer) == _DEFAULT else answer


def _named(answer: str, names: Sequence[str], advice: str) -> int:
    """Return the index of the name that the answer means, whole or by the start of one of its words."""
    wanted, keys = key(answer), [key(name) for name in names]
    if wanted in keys:
        return keys.index(wanted)
    matches = [at for at, name in enumerate(keys) if f" {wanted}" in f" {name}" and any(map(str.isalpha, wanted))]
    if len(matches) == 1:
        return matches[0]
    likely = [names[at] for at in matches]
    if not likely and (near := closest(answer, names)):
        likely = [near]
    meant = " or ".join(f'"{name}"' for name in likely)
    raise Mistake(f"Did you mean {meant}?" if meant else "", advice)
