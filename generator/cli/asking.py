"""Choices put to a player on the terminal. Questions go to stderr, so that --json stays clean."""

import sys
from collections.abc import Sequence

from generator.cli.terminal import Row, plain, print_rows, printable, say
from generator.content.game import Game
from generator.content.names import closest, key
from generator.content.problems import refuse
from generator.rules.choosers import Option

_DEFAULT = "roll for me"


class Asker:
    def __init__(self, game: Game) -> None:
        self._game = game

    def choose(self, question: str, options: Sequence[Option]) -> int | None:
        self._open(question)
        print_rows([self._row(number, option) for number, option in enumerate(options, 1)], aside=True)
        names = [option.name for option in options]
        while answer := _answer(f"Number or name [Enter: {_DEFAULT}]"):
            if len(matches := _matches(answer, names)) == 1:
                return matches[0]
            near = closest(answer, names)
            meant = " or ".join(f'"{name}"' for name in [names[index] for index in matches] or filter(None, [near]))
            say(
                f"Did you mean {meant}? " * bool(meant) + f"Type a number from 1 to {len(names)}.", "yellow", aside=True
            )
        return None

    def write(self, question: str) -> str | None:
        self._open(question)
        return _answer(f"Type your own [Enter: {_DEFAULT}]") or None

    def tell(self, news: str) -> None:
        say(f"  {news}", "green", aside=True)

    def _open(self, question: str) -> None:
        print(file=sys.stderr)
        say(question, bold=True, aside=True)

    def _row(self, number: int, option: Option) -> Row:
        text = plain(self._game, option.text)
        return Row(f"{number:>3}", option.name, f": {text}" * bool(text))


def _answer(prompt: str) -> str:
    """Empty for the default."""
    print(f"{prompt}: ", end="", file=sys.stderr, flush=True)
    line = sys.stdin.readline()
    if not line or not sys.stdin.isatty():
        print(file=sys.stderr)
    if not line:
        raise refuse("The answers ran out, so nothing was saved or changed.", "Answer each question, or drop --ask.")
    answer = " ".join(printable(line).split())
    return "" if key(answer) == _DEFAULT else answer


def _matches(answer: str, names: Sequence[str]) -> list[int]:
    """By number, by name, or by the start of a word in the name."""
    wanted, keys = key(answer), [key(name) for name in names]
    numbers = [str(number) for number in range(1, len(names) + 1)]
    if answer in numbers:
        return [numbers.index(answer)]
    if wanted in keys:
        return [keys.index(wanted)]
    return [index for index, name in enumerate(keys) if f" {wanted}" in f" {name}" and any(map(str.isalpha, wanted))]
