"""What every command does alike: shared groups of options, and mistakes told without a traceback."""

import inspect
import sys
from collections.abc import Callable, Iterable
from dataclasses import is_dataclass
from typing import Any

import typer

from generator.content.problems import Problem, UserError

_MOST_SHOWN = 100


def as_command(function: Callable[..., None]) -> Callable[..., None]:
    """A parameter whose type is a dataclass becomes one option for each of its fields."""
    parameters = inspect.signature(function).parameters
    groups: dict[str, Any] = {name: p.annotation for name, p in parameters.items() if is_dataclass(p.annotation)}
    members = {name: inspect.signature(group).parameters for name, group in groups.items()}

    def command(**given: Any) -> None:
        for name, group in groups.items():
            given[name] = group(**{member: given.pop(member) for member in members[name]})
        try:
            function(**given)
        except UserError as error:
            report(error.problems)
            raise typer.Exit(1) from None
        except KeyboardInterrupt:
            print("\nStopped. Files from earlier are as they were.", file=sys.stderr)
            raise typer.Exit(130) from None

    flat = [p for name, p in parameters.items() if name not in groups]
    flat += (p for group in members.values() for p in group.values())
    command.__signature__ = inspect.Signature([p.replace(kind=p.KEYWORD_ONLY) for p in flat])  # type: ignore[attr-defined]
    command.__annotations__ = {p.name: p.annotation for p in flat}
    command.__doc__ = function.__doc__
    return command


def report(problems: Iterable[Problem]) -> None:
    problems = list(problems)
    for problem in problems[:_MOST_SHOWN]:
        heading, newline, rest = str(problem).partition("\n")
        typer.echo(
            typer.style(heading, fg="yellow" if problem.warning else "red", bold=True) + newline + rest + "\n",
            err=True,
        )
    if len(problems) > 1:
        more = f"; the first {_MOST_SHOWN} are above" if len(problems) > _MOST_SHOWN else ""
        typer.echo(f"{len(problems)} problems{more}.", err=True)
