"""The roller and the exact odds both agree with counting every face."""

from collections import Counter
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from generator.content.dice.counting import Tally
from generator.content.dice.notation import parse_dice
from generator.rules.rolling import roll
from tests.rules.helpers import assert_odds


@st.composite
def terms(draw):
    count = draw(st.integers(1, 3))
    return (
        count,
        draw(st.sampled_from([2, 3, 4])),
        draw(st.integers(1, count)),
        draw(st.booleans()),
        draw(st.booleans()),
    )


class Loaded:
    """Stands in for Random, and shows these faces in turn."""

    def __init__(self, faces, sides):
        self.random = iter([(face - 0.5) / side for face, side in zip(faces, sides, strict=True)]).__next__


@given(st.lists(terms(), min_size=1, max_size=2), st.integers(-5, 5), st.sampled_from([1, 10]))
def test_any_dice_give_what_their_faces_add_up_to(pools, bonus, times):
    typed = "".join(
        f"{'-' if minus else '+'}{count}d{sides} keep {'lowest' if lowest else 'highest'} {keep}"
        for count, sides, keep, lowest, minus in pools
    )
    dice = parse_dice(f"({typed}{bonus:+d}) x {times}")
    every_die = [sides for count, sides, *_ in pools for _ in range(count)]
    counted = Counter()
    for faces in product(*(range(1, sides + 1) for sides in every_die)):
        total, left = bonus, iter(faces)
        for count, _, keep, lowest, minus in pools:
            rising = sorted(next(left) for _ in range(count))
            total += (-1 if minus else 1) * sum(rising[:keep] if lowest else rising[-keep:])
        assert roll(dice, Loaded(faces, every_die)) == total * times
        counted[total * times] += 1
    assert Tally().ways(dice) == counted
    assert list(dice.totals()) == sorted(counted)
    assert Tally().ways(parse_dice(dice.spelled("keep best", "keep worst"))) == counted


@pytest.mark.parametrize("typed", ["d4", "d6", "d8", "d10", "d12", "d20", "d%", "1d4 − 1d4", "4d6 drop lowest"])
def test_seeded_rolls_are_fair(typed):
    dice, random = parse_dice(typed), Random(typed)
    assert_odds((roll(dice, random) for _ in range(10_000)), Tally().ways(dice))


def test_a_bonus_is_added_after_multiplying():
    dice = parse_dice("d6 x 10").plus(5)
    assert (str(dice), list(dice.totals())) == ("d6×10+5", [15, 25, 35, 45, 55, 65])
    assert list(Tally().ways(dice)) == list(dice.totals())
