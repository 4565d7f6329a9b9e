"""Opening a game, with every check that can be made before anything is printed."""

from collections.abc import Sequence

from generator.content.folder import GameFolder
from generator.content.game import Game
from generator.content.loader import load_game
from generator.content.problems import UserError
from generator.rules.making import Order, roll_characters
from generator.rules.summary import summary

_TRIAL_CHARACTERS = 20
_TRIAL_LEVEL = 5


def open_game(folder: GameFolder, variants: Sequence[str] = (), strict: bool = False) -> Game:
    game = load_game(folder).with_variants(variants)
    if strict and game.warnings:
        raise UserError(*game.warnings)
    return game


def try_rules(game: Game) -> None:
    """Some mistakes, such as a formula that divides by a stat of 0, show only when characters are made."""
    for level in (1, _TRIAL_LEVEL) if game.settings.level_up else (1,):
        for character in roll_characters(game, Order("check", _TRIAL_CHARACTERS, level)):
            summary(game, character)
