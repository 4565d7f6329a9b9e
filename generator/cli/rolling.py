"""The roll command."""

import json
from typing import Annotated

from typer import Option

from generator.cli.options import Common, Count, Wanted


def roll(
    wanted: Wanted,
    common: Common,
    count: Count = 1,
    as_json: Annotated[bool, Option("--json", help="Print an array of objects.")] = False,
) -> None:
    """Independent characters, with exactly the rules' odds, on the terminal."""
    from generator.rules.making import roll_characters
    from generator.rules.summary import summary

    order = wanted.order(count)
    game = common.open()
    print(json.dumps([summary(game, character) for character in roll_characters(game, order)], indent=1))
