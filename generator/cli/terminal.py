"""Text on the terminal: wrapped, with labels in the margin, and never a game's own escape codes."""

import shutil
import textwrap
from collections.abc import Sequence
from typing import NamedTuple

import typer

_NARROWEST, _WIDEST, _WIDEST_MARGIN = 40, 100, 16


class TerminalRow(NamedTuple):
    label: str
    lead: str = ""  # This is printed in bold.
    text: str = ""


def printable(text: str) -> str:
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def say(text: str, colour: str | None = None, bold: bool = False, aside: bool = False) -> None:
    """Print one line. An aside goes to stderr, out of the way of --json."""
    typer.secho(printable(text), fg=colour, bold=bold, err=aside)


def print_rows(rows: Sequence[tuple[str, str, str]], aside: bool = False) -> None:
    """Print the rows, wrapped. A label stands beside the first of its rows, or above it if it is long."""
    margin = 2 + max((len(label) for label, _, _ in rows if len(label) <= _WIDEST_MARGIN), default=0)
    width = max(_NARROWEST, min(shutil.get_terminal_size().columns - 1, _WIDEST)) - margin
    lines, last = [], None
    for row in map(TerminalRow._make, rows):
        label = "" if row.label == last else printable(row.label)
        last = row.label
        lead = printable(row.lead)
        if len(label) > _WIDEST_MARGIN:
            lines.append(typer.style(label, "cyan"))
            label = ""
        first, *rest = textwrap.wrap(lead + printable(row.text), width, break_on_hyphens=False) or [""]
        bold = typer.style(first[: len(lead)], bold=True)
        lines.append(typer.style(label.ljust(margin), "cyan") + bold + first[len(lead) :])
        lines += (" " * margin + line for line in rest)
    typer.echo("\n".join(lines), err=aside)
