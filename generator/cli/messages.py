"""Problems and notes. They all reach the terminal through here, on stderr."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import typer

from generator.common.errors import Problem, printable, told_once
from generator.common.invocation import as_typed_here

_MOST_SHOWN = 100
_MOST_NAMED = 4


def report(problems: Iterable[Problem]) -> None:
    problems = told_once(problems)
    for problem in problems[:_MOST_SHOWN]:
        worded = replace(problem, cause=as_typed_here(problem.cause, is_advice=False), fix=as_typed_here(problem.fix))
        heading, newline, rest = str(worded).partition("\n")
        typer.echo(
            typer.style(heading, fg="yellow" if problem.warning else "red", bold=True) + newline + rest + "\n",
            err=True,
        )
    if len(problems) > 1:
        more = f"; the first {_MOST_SHOWN} are above" if len(problems) > _MOST_SHOWN else ""
        noun = "warnings" if all(problem.warning for problem in problems) else "problems"
        typer.echo(f"{len(problems)} {noun}{more}.", err=True)


def note(text: str) -> None:
    """Print something that is worth knowing but is no fault, so --strict lets it pass."""
    typer.echo(typer.style("note:", fg="cyan", bold=True) + f" {printable(as_typed_here(text))}", err=True)


def notes(texts: Iterable[str]) -> None:
    for text in texts:
        note(text)


def some_of(paths: Sequence[Path]) -> str:
    more = f" and {len(paths) - _MOST_NAMED} more" if len(paths) > _MOST_NAMED else ""
    return ", ".join(map(str, paths[:_MOST_NAMED])) + more


def report_lost_output(failure: OSError, said: str | None) -> None:
    """Say that the standard output could not be written.

    `said` is given if the command has written files, since the user must then hear what it did.
    """
    cause = f"The command's output could not be shown ({failure.strerror})."
    if said is not None:
        note(f"{cause} Its work is done and saved, and this is what it said:")
        typer.echo(said, err=True, nl=False)
    elif not isinstance(failure, BrokenPipeError):  # A pipe breaks when a reader such as `head` has seen enough.
        report([Problem(cause, "Send it somewhere else, or free some space.")])
