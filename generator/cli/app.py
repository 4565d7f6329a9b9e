"""The list of commands, and what they all do alike: shared options, and mistakes told without a traceback."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import is_dataclass
from typing import Annotated, Any

import typer

from generator.cli import characters, editing, editions, pasting, printing, writing
from generator.cli.messages import report
from generator.common.errors import UserError
from generator.common.invocation import PROGRAM
from generator.documents.catalog import COMMANDS

_HELP = ["-h", "--help"]


def make_app(only: str = "") -> typer.Typer:
    """Return the Typer app.

    It has just one command if `only` names one, since building them all takes a twentieth of a second.
    """
    app = typer.Typer(
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": _HELP},
    )
    panels: dict[str, Sequence[Callable[..., None]]] = {
        "Print": (*map(printing.command_for, COMMANDS), printing.all_, printing.site, writing.clean),
        "Characters": (characters.roll, characters.keep, characters.level_up, characters.face, pasting.paste),
        "Edit": (
            editing.check,
            editing.serve,
            editing.odds,
            editing.rename,
            editing.new,
            editions.edition,
            printing.changes,
        ),
    }
    app.callback(help="Turn a folder of YAML into a tabletop game on paper.")(_own_options)
    commands = {c.__name__.strip("_").replace("_", "-"): (panel, c) for panel, own in panels.items() for c in own}
    if only in commands:
        commands = {only: commands[only]}
    for name, (panel, command) in commands.items():
        # The list of commands shows none of their options.
        callback = (lambda: None) if only in _HELP else _as_command(command)
        app.command(name, help=command.__doc__, rich_help_panel=panel)(callback)
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(PROGRAM, version(PROGRAM))
        raise typer.Exit


def _own_options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    pass


def _as_command(function: Callable[..., None]) -> Callable[..., None]:
    """Wrap a function for Typer, so that a UserError is reported without a traceback.

    A parameter whose type is a dataclass becomes one option for each of its fields.
    """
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

    flat = [p for name, p in parameters.items() if name not in groups]
    flat += (p for group in members.values() for p in group.values())
    command.__signature__ = inspect.Signature([p.replace(kind=p.KEYWORD_ONLY) for p in flat])  # type: ignore[attr-defined]
    command.__annotations__ = {p.name: p.annotation for p in flat}
    return command
