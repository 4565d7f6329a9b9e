"""A saved face opens whichever games were used before it."""

from dataclasses import replace

from generator.rules.making import CharacterOrder, roll_characters
from tests.saves.helpers import RIDER, opened
from tests.support.games import game


def test_a_lost_drawing_is_replaced_after_many_other_games_were_used():
    text = RIDER + "face: {hat: bowler, nose: gone}"
    first = opened(game(), text).character.face
    for players in range(1, 9):
        next(roll_characters(replace(game(), players=players), CharacterOrder("7")))
    assert first.keys() == {"hat", "nose"}
    assert opened(game(), text).character.face == first
