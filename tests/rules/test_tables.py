"""A table of any length is fair, both by its printed ranges and by the roller."""

from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from generator.content.dice.die_ranges import parse_span
from generator.content.model.entries import Table
from generator.content.tables.finishing import finish_table
from generator.rules.rolling import roll_on
from tests.rules.helpers import assert_odds, evenly, names, rolled

OWNED = st.sets(st.sampled_from([4, 6, 8, 10, 12, 20, 100]), min_size=1).map(sorted)
WEIGHTS = st.lists(st.integers(1, 6), min_size=1, max_size=40) | st.integers(1, 250).map(lambda length: [1] * length)


def table_of(weights, owned=(6,)):
    problems = []
    entries = [{"name": f"row {n}", "weight": str(weight)} for n, weight in enumerate(weights)]
    table = finish_table(Table(name="test", entries=entries), None, owned, problems)
    assert not problems
    return table


def real_dice(name):
    """The sides and number of the dice that a player picks up on reading this name."""
    digits = name.removeprefix("d")
    if len(digits) > 1 and len(set(digits)) == 1:
        return int(digits[0]), len(digits)
    return (10, len(digits) - 1) if digits.rstrip("0") == "1" and len(digits) > 1 else (int(digits), 1)


def every_roll(name):
    sides, count = real_dice(name)
    if sides >= 10:
        return range(1, sides**count + 1)
    return [int("".join(map(str, faces))) for faces in product(range(1, sides + 1), repeat=count)]


class Sweep:
    """Stands in for Random, and steps evenly from 0 to 1."""

    def __init__(self, steps):
        self.random = ((step + 0.5) / steps for step in range(steps)).__next__


@given(WEIGHTS, OWNED)
def test_the_printed_ranges_give_each_entry_its_share(weights, owned):
    ranges = table_of(weights, owned).ranges
    printed = [parse_span(str(span)) for span in (*ranges.spans, ranges.again) if span]
    hits = Counter()
    for roll in every_roll(ranges.die.name):
        [row] = (number for number, span in enumerate(printed) if roll in span)
        hits[row] += 1
    wasted = hits.pop(len(weights), 0)
    assert wasted < hits.total()
    assert [Fraction(hits[row], hits.total()) for row in range(len(weights))] == [
        Fraction(weight, sum(weights)) for weight in weights
    ]


@given(WEIGHTS, OWNED)
def test_the_roller_gives_each_entry_its_share(weights, owned):
    table, steps = table_of(weights, owned), 2 * sum(weights)
    sweep = Sweep(steps)
    hits = Counter(roll_on(table, sweep) for _ in range(steps))
    assert [hits[entry] for entry in table.entries] == [2 * weight for weight in weights]


@given(WEIGHTS, OWNED)
def test_the_die_is_one_that_the_players_own(weights, owned):
    sides, _ = real_dice(table_of(weights, owned).ranges.die.name)
    assert any(die % sides == 0 for die in owned)  # a d20 can be read as a d10, and a d12 as a d6


@pytest.mark.parametrize(
    ("length", "die", "first", "again"),
    [
        (6, "d6", ["1", "2"], "None"),
        (12, "d66", ["11–13", "14–16"], "None"),
        (7, "d66", ["11–15", "16–24"], "66"),
        (13, "d66", ["11–12", "13–14"], "53–66"),
        (40, "d666", ["111–115", "116–124"], "643–666"),
    ],
)
def test_with_only_d6s(length, die, first, again):
    ranges = table_of([1] * length).ranges
    assert (ranges.die.name, list(map(str, ranges.spans[:2])), str(ranges.again)) == (die, first, again)


@pytest.mark.slow
@pytest.mark.parametrize("length", [13, 40])
def test_added_themes_reach_characters_as_often_as_the_old_ones(copy, length):
    edited = copy()
    edited.append("themes.yaml", "".join(f"- Theme {number}\n" for number in range(12, length)))
    rules = edited.load()
    themes = [entry.name for entry in rules.tables["themes"].entries]
    drawn = [names(rider["features"], "theme")[0] for rider in rolled(rules, 30 * length, wishes=["Conjuration"])]
    assert len(set(drawn)) == length
    assert_odds(drawn, evenly(themes))


def test_rolling_again_keeps_the_odds_of_the_rows_that_are_left():
    table, random = table_of([20, 1, 2, 3]), Random(1)
    rows = (roll_on(table, random, lambda row: row.weight < 20).weight for _ in range(6000))
    assert_odds(rows, {1: 1, 2: 2, 3: 3})
    assert roll_on(table, random, lambda row: False) is None
