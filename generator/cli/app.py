"""The list of commands."""

from collections.abc import Callable, Sequence

import typer

from generator.cli import checking, keeping, printing, publishing, rolling, serving
from generator.cli.command import as_command

_PANELS: dict[str, Sequence[Callable[..., None]]] = {
    "Print": (
        *(printing.book, printing.sheet, printing.pregens, printing.screen, printing.cards),
        *(printing.booklet, printing.pack, printing.all_, publishing.site),
    ),
    "Characters": (rolling.roll, keeping.keep, keeping.level_up),
    "Edit": (checking.check, serving.serve, checking.odds, checking.new),
}


def make_app(only: str = "") -> typer.Typer:
    """With just one command if `only` names it, since building them all takes a twentieth of a second."""
    app = typer.Typer(
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(help="Turn a folder of YAML into a tabletop game on paper.")(lambda: None)
    commands = {c.__name__.strip("_").replace("_", "-"): (panel, c) for panel, own in _PANELS.items() for c in own}
    for name in [only] if only in commands else commands:
        panel, command = commands[name]
        app.command(name, rich_help_panel=panel)(as_command(command))
    return app
