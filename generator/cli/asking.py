"""Putting choices and rolls to a player, on the terminal."""

import sys
from collections.abc import Callable
from typing import TypeVar

from generator.cli.terminal import TerminalRow, print_rows, printable, say
from generator.common.errors import Mistake, refuse
from generator.common.names import key
from generator.views.questions import Question, Questioner

T = TypeVar("T")
_DEFAULT = "roll for me"


class TerminalChooser(Questioner):
    """A player at the terminal. Questions go to stderr, so that --json stays clean."""

    def ask(self, question: Question, read: Callable[[str], T]) -> T | None:
        print(file=sys.stderr)
        say(question.title, bold=True, aside=True)
        if question.offers:
            rows = [TerminalRow(f"{n:>3}", name, f": {text}" if text else "") for n, name, text in question.offers]
            print_rows(rows, aside=True)
        while answer := _answer(f"{question.prompt} [Enter: {_DEFAULT}]"):
            try:
                return read(answer)
            except Mistake as mistake:
                say(f"{mistake.cause} {mistake.fix}".strip(), "yellow", aside=True)
        return None

    def tell(self, news: str) -> None:
        say(f"  {news}", "green", aside=True)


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
