"""A stack is a varied party, and a seed always gives the same one."""

import json

import pytest

from generator.common.errors import UserError
from generator.rules.making import CharacterOrder
from tests.rules import frontier_facts as facts
from tests.rules.helpers import assert_odds, dealt, evenly, names, rolled, tiny_game
from tests.support.games import game

KNACKS = sorted(["Combat Training", *facts.SKILLS, *facts.SPELLS])


@pytest.mark.slow
@pytest.mark.parametrize("name", ["frontier", "dungeon-electric"])
def test_no_name_repeats_in_a_thousand(name):
    assert len(set(names(dealt(game(name), 1000)))) == 1000


@pytest.mark.slow
@pytest.mark.parametrize("level", [1, 4])
@pytest.mark.parametrize("seed", range(10))
def test_no_starting_knack_repeats_until_they_run_out(seed, level):
    first = [rider["features"][0]["name"] for rider in dealt(game(), 39, level, seed=str(seed))]
    assert [sorted(first[start : start + 13]) for start in (0, 13, 26)] == [KNACKS] * 3


@pytest.mark.parametrize("seed", range(5))
def test_no_theme_repeats_in_a_party_whatever_level_it_came_at(seed):
    themes = [theme for rider in dealt(game(), 12, 7, seed=str(seed)) for theme in names(rider["features"], "theme")]
    assert len(themes) == len(set(themes)) > 5


def test_a_small_party_shares_no_surname_or_look():
    party = dealt(game(), 12)
    assert len({rider["name"].split()[-1] for rider in party}) == len({rider["notes"]["Look"] for rider in party}) == 12


@pytest.mark.slow
def test_variety_leaves_the_other_dice_fair():
    stack = dealt(game(), 900)
    assert_odds((rider["money"] for rider in stack), evenly(range(1, 7)))
    assert_odds((rider["hp"] - 2 * facts.trainings(rider) for rider in stack), facts.TWO_D6)


def test_the_same_seed_gives_the_same_stack_and_a_longer_one_begins_with_it():
    stack = dealt(game(), 30, 3, seed="7")
    assert dealt(game(), 12, 3, seed="7") == stack[:12]
    assert json.dumps(dealt(game(), 30, 3, seed="7")) == json.dumps(stack)
    assert names(dealt(game(), 30, 3, seed="8")) != names(stack)
    assert [(rider["seed"], rider["number"]) for rider in stack] == [("7", number) for number in range(1, 31)]


def test_given_names_come_first_and_are_not_rolled_again():
    rules = tiny_game("creation: {write: name, from: '[[folk]]'}", "folk: [Ann, Bo, Cy]")
    assert names(dealt(rules, 3, names=["cy", "Ann"])) == ["cy", "Ann", "Bo"]


def test_when_names_run_out_they_repeat():
    rules = tiny_game("creation: {write: name, from: '[[a]] [[b]]'}", "a: [Ann, Bo, Cy]\nb: [Ash, Elm, Oak]")
    stack = names(dealt(rules, 30))
    assert len(stack) == 30 and len(set(stack[:9])) == 9


def test_plain_words_come_round_again_in_a_table_with_patterns():
    rules = tiny_game("creation: {write: Hat, from: '[[hats]]'}", "hats: [None, '[[hues]] cap']\nhues: [Red, Blue]")
    assert [one["notes"]["Hat"] for one in dealt(rules, 20)].count("None") == 10


@pytest.mark.parametrize(
    ("order", "message"),
    [
        ({"count": 0}, "--count 0"),
        ({"count": 5001}, "5,000"),
        ({"level": 51}, "1 to 50"),
        ({"seed": "a/b"}, "cannot be a seed"),
        ({"names": ["Ann", "Bo"]}, "--count 2"),
    ],
)
def test_a_bad_order_is_refused(order, message):
    with pytest.raises(UserError, match=message):
        CharacterOrder(**{"seed": "1"} | order)


def test_independent_characters_may_share_a_knack():
    assert len({rider["features"][0]["name"] for rider in rolled(game(), 13)}) < 13
