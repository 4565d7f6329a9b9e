"""Text on the terminal: wrapped, with labels in the margin, and never a game's own escape codes."""

import shutil
import textwrap
from collections.abc import Sequence
from typing import NamedTuple

import typer

_NARROWEST, _WIDEST, _WIDEST_MARGIN = 40, 100, 16


class TerminalRow(NamedTuple):
    label: str
    lead: str = ""  # in bold
    text: str = ""


def printable(text: str) -> str:
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def say(text: str, colour: str | None = None, bold: bool = False, aside: bool = False) -> None:
    """An aside goes to stderr, out of the way of --json."""
    typer.secho(printable(text), fg=colour, bold=bold, err=aside)


def print_rows(rows: Sequence[TerminalRow], aside: bool = False) -> None:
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
