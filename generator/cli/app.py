"""The list of commands."""

from collections.abc import Callable

import typer

from generator.cli import checking, keeping, printing, publishing, rolling, serving
from generator.cli.command import as_command

app = typer.Typer(
    help="Turn a folder of YAML into a tabletop game on paper.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _add(panel: str, *commands: Callable[..., None]) -> None:
    for command in commands:
        app.command(command.__name__.strip("_").replace("_", "-"), rich_help_panel=panel)(as_command(command))


_add("Print", printing.book, printing.sheet, printing.pregens, printing.screen, printing.cards, printing.booklet)
_add("Print", printing.pack, printing.all_, publishing.site)
_add("Characters", rolling.roll, keeping.keep, keeping.level_up)
_add("Edit", checking.check, serving.serve, checking.odds, checking.new)
