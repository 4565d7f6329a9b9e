"""Counting agrees with icepool and with every roll, and its work is bounded without a clock."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import product
from random import Random

import icepool
import pytest

from generator.common.errors import Mistake
from generator.content.dice import parse_dice, parse_faces
from generator.content.dice.counting import Tally

TARGET = 14


def chances_up_to(target, ways):
    chances, every = Counter(), sum(ways.values())
    for total, quantity in ways.items():
        chances[min(total, target)] += Fraction(quantity, every)
    return chances


def random_pool(random, kinds):
    dice = random.choices(kinds, k=random.randint(2, 4))
    keep, end = random.randint(1, len(dice) - 1), random.choice(["highest", "lowest"])
    return dice, keep, end, parse_dice(f"({' + '.join(dice)}) keep {end} {keep}")


@pytest.mark.parametrize("seed", range(25))
def test_any_dice_that_are_kept_together_have_icepools_odds(seed):
    kinds = {f"d{sides}": icepool.d(sides) for sides in (2, 5, 8)} | {"dF": icepool.Die([-1, 0, 1])}
    kinds |= {f"d{sides}!": icepool.d(sides).explode(depth=6) for sides in (3, 4, 6)}
    typed, keep, end, dice = random_pool(Random(seed), list(kinds))
    expected = getattr(icepool.Pool([kinds[die] for die in typed]), end)(keep).sum()
    assert chances_up_to(TARGET, Tally().ways(dice, TARGET + 4)) == chances_up_to(TARGET, dict(expected.items()))


@pytest.mark.parametrize("seed", range(25))
def test_faces_are_looked_for_among_the_kept_dice_or_among_all_if_one_is_kept(seed):
    kinds = {"d2": (1, 2), "d3": (1, 2, 3), "d5": (1, 2, 3, 4, 5), "dF": (-1, 0, 1)}
    typed, keep, end, dice = random_pool(Random(seed), list(kinds))
    expected = defaultdict(Counter)
    for faces in product(*(kinds[die] for die in typed)):
        kept = sorted(faces, reverse=end == "highest")[:keep]
        read = kept if keep > 1 else faces
        expected[len(set(read)) < len(read), read.count(1) >= 2, 2 in read][sum(kept)] += 1
    wanted = tuple(map(parse_faces, ["doubles", "two 1s", "a 2"]))
    assert Tally().ways_showing(dice, wanted, 0) == expected


@pytest.mark.slow
def test_twenty_exploding_dice_of_four_sizes_are_counted():
    chances = chances_up_to(12, Tally().ways(parse_dice("(5d4! + 5d6! + 5d8! + 5d10!) keep 10"), 4))
    all_ones = Fraction(1, (4 * 6 * 8 * 10) ** 5)
    # Any one of the twenty may show a 2 instead.
    assert (chances[10], chances[11]) == (all_ones, 20 * all_ones)


def test_plain_dice_of_many_sizes_take_few_steps(monkeypatch):
    monkeypatch.setattr("generator.common.limits.ODDS_STEPS", 100_000)
    dice = parse_dice(f"({'+'.join(f'd{sides}' for sides in range(2, 20))}) keep 9")
    ways = Tally().ways(dice)
    assert (ways[9], ways[10]) == (1, 18)


def test_the_rolls_of_one_tally_share_its_limit_and_a_repeated_one_is_free(monkeypatch):
    monkeypatch.setattr("generator.common.limits.ODDS_STEPS", 150)
    tally = Tally()
    for _ in range(3):
        assert tally.ways(parse_dice("2d10"))[11] == 10
    assert Tally().ways(parse_dice("2d8"))[9] == 8
    with pytest.raises(Mistake, match='"2d8" is over the limit of 150 steps'):
        tally.ways(parse_dice("2d8"))
