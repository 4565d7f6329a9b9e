"""Text and questions on the terminal: wrapped, with labels in the margin, and never a game's own escape codes."""

import shutil
import sys
import textwrap
from collections.abc import Sequence
from typing import NamedTuple

import typer

from generator.common.errors import refuse
from generator.common.names import closest, key
from generator.content.game import Game
from generator.content.markdown.plain import plain_text
from generator.rules.draft import Option

_NARROWEST, _WIDEST, _WIDEST_MARGIN = 40, 100, 16
_DEFAULT = "roll for me"


class Row(NamedTuple):
    label: str
    lead: str = ""  # in bold
    text: str = ""


def printable(text: str) -> str:
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def say(text: str, colour: str | None = None, bold: bool = False, aside: bool = False) -> None:
    """An aside goes to stderr, out of the way of --json."""
    typer.secho(printable(text), fg=colour, bold=bold, err=aside)


def print_rows(rows: Sequence[Row], aside: bool = False) -> None:
    """A label is printed beside the first of its rows; a long one, above it."""
    margin = 2 + max((len(row.label) for row in rows if len(row.label) <= _WIDEST_MARGIN), default=0)
    width = max(_NARROWEST, min(shutil.get_terminal_size().columns - 1, _WIDEST)) - margin
    lines, last = [], None
    for row in rows:
        label, lead, last = "" if row.label == last else printable(row.label), printable(row.lead), row.label
        if len(label) > _WIDEST_MARGIN:
            lines.append(typer.style(label, "cyan"))
            label = ""
        first, *rest = textwrap.wrap(lead + printable(row.text), width, break_on_hyphens=False) or [""]
        bold = typer.style(first[: len(lead)], bold=True)
        lines.append(typer.style(label.ljust(margin), "cyan") + bold + first[len(lead) :])
        lines += (" " * margin + line for line in rest)
    typer.echo("\n".join(lines), err=aside)


class TerminalChooser:
    """Questions go to stderr, so that --json stays clean."""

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
        text = plain_text(self._game, option.text)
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
