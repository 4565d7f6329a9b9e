"""The roll command."""

import json
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from generator.cli.options import Common, Count, Wanted
from generator.content.problems import refuse

if TYPE_CHECKING:
    from generator.content.game import Game
    from generator.rules.character import Character
    from generator.rules.making import Order


def roll(
    wanted: Wanted,
    common: Common,
    count: Count = 1,
    as_json: Annotated[bool, Option("--json", help="Print an array of objects.")] = False,
    ask: Annotated[bool, Option("--ask", help="Put each choice to the player.")] = False,
    save: Annotated[Path | None, Option(metavar="FILE", help="Save the character in a new file.")] = None,
) -> None:
    """Independent characters, with exactly the rules' odds, on the terminal."""
    order = wanted.order(count)
    if save:
        from generator.saves.files import require_unused

        if count > 1:
            raise refuse("A file holds one character.", "Leave out --count; or print pregens, and keep the best.")
        require_unused(save)
    game = common.open()
    characters = _roll(game, order, ask)
    if save:
        from generator.saves.files import save_new
        from generator.saves.recording import record

        # A seed and number on its sheet would lead `keep` to a pregen, who is someone else.
        save_new(save, record(game, replace(characters[0], seed="")))
    (_print_json if as_json else _print_text)(game, characters)
    asides = sys.stderr if as_json else sys.stdout
    if wanted.seed is None or not as_json:
        print(f"Seed {order.seed}", file=asides)
    if save:
        print(save, file=asides)


def _roll(game: "Game", order: "Order", ask: bool) -> list["Character"]:
    from generator.rules.making import roll_characters

    characters = list(roll_characters(game, order))
    if not ask:
        return characters
    # The roll above has refused any impossible wish, before the player is asked anything.
    from generator.cli.asking import Asker

    characters = list(roll_characters(game, order, Asker(game)))
    print(file=sys.stderr)
    return characters


def _print_json(game: "Game", characters: list["Character"]) -> None:
    from generator.rules.summary import summary

    print(json.dumps([summary(game, character) for character in characters], indent=1))


def _print_text(game: "Game", characters: list["Character"]) -> None:
    from generator.cli.showing import print_character

    for character in characters:
        print_character(game, character)
        print()
