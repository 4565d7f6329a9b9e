"""The command that keeps a game as it is today."""

from typing import Annotated

from typer import Argument

from generator.cli.messages import note
from generator.cli.options import CommonOptions


def edition(common: CommonOptions, name: Annotated[str, Argument(help="What to call it, such as saturday.")]) -> None:
    """Keep the game as it is today, as one zip file in the project's editions folder."""
    from generator.saves.editions import HOLDS_SECRETS, keep_edition

    common.refuse_edition()
    game = common.open()  # One with a mistake could never be printed.
    print(keep_edition(game.folder, name))
    note(HOLDS_SECRETS)
