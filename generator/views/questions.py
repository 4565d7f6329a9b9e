"""A character's choices and rolls as questions, for the terminal and the preview to put to a player."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from generator.common.errors import Mistake
from generator.common.names import closest, key
from generator.content.dice.rolls import Dice
from generator.content.game import Game
from generator.content.model.entries import Entry, Table
from generator.rules.draft import Option
from generator.rules.real_dice import is_numbers, row_thrown, rows_thrown, total_thrown, without_sums
from generator.views.plain_text import plain_text

T = TypeVar("T")


class Offer(NamedTuple):
    number: str  # Typing this takes it.
    name: str
    text: str


class Question(NamedTuple):
    title: str
    prompt: str
    offers: Sequence[Offer] = ()


class Questioner(ABC):
    """A chooser that puts each matter in words, and reads the words that come back."""

    def __init__(self, game: Game) -> None:
        self._game = game

    @abstractmethod
    def ask(self, question: Question, read: Callable[[str], T]) -> T | None:
        """Return what `read` makes of the answer, or None to leave it to our dice. It raises Mistake for a bad one."""

    @abstractmethod
    def tell(self, news: str) -> None: ...

    def choose(self, question: str, options: Sequence[Option]) -> int | None:
        names = [option.name for option in options]
        numbers = [str(n) for n in range(1, len(options) + 1)]

        def read(answer: str) -> int:
            if answer in numbers:
                return numbers.index(answer)
            return _named(answer, names, f"Type a number from 1 to {len(names)}.")

        return self.ask(Question(question, "Number or name", list(map(self._offer, numbers, options))), read)

    def throw(self, question: str, dice: Dice) -> int | None:
        prompt = f"Throw {self._game.spell_out(without_sums(dice))} and type it"
        return self.ask(Question(question, prompt), partial(total_thrown, dice))

    def take_row(self, table: Table, rows: Sequence[Entry], may_choose: bool) -> Entry | None:
        """Ask for a row of the table.

        Choices are numbered as in the book, so that a number means the same whether it was chosen or thrown.
        """
        if not table.ranges:
            at = self.choose(table.heading, [Option(row.title, row.text) for row in rows]) if may_choose else None
            return None if at is None else rows[at]
        die = table.dice(self._game.spell_out)
        if not may_choose:
            question = Question(table.heading, f"Throw {die} and type it")
            return self.ask(question, lambda answer: row_thrown(table, answer, rows))
        spans = {
            row: " ".join(map(str, row.keys or [span]))
            for row, span in zip(table.entries, table.ranges.spans, strict=True)
        }

        def read(answer: str) -> Entry:
            if listed := [row for row in rows if answer.replace("-", "–") == spans[row]]:
                return listed[0]
            if is_numbers(answer):
                return row_thrown(table, answer, rows)
            return rows[_named(answer, [row.title for row in rows], "Type a name or a number from the list.")]

        offers = [self._offer(spans[row], Option(row.title, row.text)) for row in rows]
        return self.ask(Question(table.heading, f"Choose by name or number, or throw {die}", offers), read)

    def write(self, question: str, tables: Sequence[Table]) -> str | Sequence[Entry] | None:
        dice = " and ".join(table.dice(self._game.spell_out) for table in tables)

        def read(answer: str) -> str | Sequence[Entry]:
            return rows_thrown(tables, answer) if tables and is_numbers(answer) else answer

        return self.ask(Question(question, f"Type your own, or throw {dice}" if dice else "Type your own"), read)

    def _offer(self, number: str, option: Option) -> Offer:
        return Offer(number, option.name, plain_text(self._game, option.text))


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
