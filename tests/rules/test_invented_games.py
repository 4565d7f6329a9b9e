"""The vocabulary covers games unlike the bundled ones."""

import re
from collections import Counter
from itertools import product
from random import Random

import pytest

from generator.content.model.labels import default_labels
from generator.rules.derived_stats import DerivedStats
from generator.rules.making import CharacterOrder, roll_characters
from generator.rules.rolling import roll_on
from tests.rules.helpers import assert_odds, crowd, find, names
from tests.support.games import game

pytestmark = pytest.mark.slow
D6 = range(1, 7)


@pytest.mark.parametrize("name", ["salvage-crew", "barrow-mice", "ronde-de-nuit"])
def test_they_load_without_warnings(name):
    assert game(name).warnings == ()


def test_4d6_keep_3_with_the_best_score_swapped_to_the_post():
    crew = [one for one in crowd("salvage-crew", 1500) if "Hard suit" not in names(one["items"])]
    best_three = Counter(sum(sorted(faces)[1:]) for faces in product(D6, repeat=4))
    assert_odds((score for one in crew for score in one["stats"].values()), best_three)
    for one in crew:
        favored = game("salvage-crew").lookup.entry(one["features"][0]["name"]).favors
        assert len(one["stats"]) == 8 and one["stats"][favored] == max(one["stats"].values())


@pytest.mark.parametrize("level", [1, 9])
def test_modifiers_armor_and_derived_values(level):
    plating = {"Soft suit": 1, "Hard suit": 3, "Hatch shield": 1, "Dermal mesh": 1}
    for one in crowd("salvage-crew", 300, level):
        modifier = {stat: score // 2 - 5 for stat, score in one["stats"].items()}
        armor = sum(plating.get(name, 0) for name in names(one["items"] + one["features"]))
        assert (one["values"]["armor"], one["values"]["defense"]) == (armor, 10 + modifier["Reflex"] + armor)
        assert one["hp"] == 6 + modifier["Grit"] + 2 * level
        assert all(attack["bonus"] == modifier[attack["stat"]] for attack in one["attacks"])
        assert len(names(one["features"], "implant")) == level // 3


def test_money_is_multiplied_and_a_background_adds_to_it():
    paid = (one["money"] for one in crowd("salvage-crew", 1500) if not find(one["features"], "Purser"))
    assert_odds(paid, Counter(10 * sum(faces) for faces in product(D6, repeat=3)))
    assert min(one["money"] for one in crowd("salvage-crew", 1500) if find(one["features"], "Purser")) >= 130


@pytest.mark.parametrize(
    ("name", "table", "die", "weights"),
    [
        ("salvage-crew", "sidearms", "d8", [3, 3, 1, 1]),
        ("salvage-crew", "oddities", "d10", [2] * 5),
        ("salvage-crew", "salvage", "d100", [40, 25, 20, 10, 5]),
        ("salvage-crew", "hail", "2d6", [1, 9, 16, 9, 1]),
        ("salvage-crew", "given names", "d20", [1] * 20),
        ("barrow-mice", "charms", "d4", [1] * 4),
        ("barrow-mice", "grave goods", "d12", [3, 2, 1]),
        ("barrow-mice", "finds", "d66", [12, 9, 5, 4, 6]),
        ("barrow-mice", "weather", "2d4", [1, 2, 3, 4, 3, 2, 1]),
        ("ronde-de-nuit", "incidents", "d10", [4, 3, 2, 1]),
    ],
)
def test_tables_of_every_die(name, table, die, weights):
    table, random = game(name).tables[table], Random(table)
    assert table.ranges.die.name == die
    assert_odds((table.entries.index(roll_on(table, random)) for _ in range(5000)), dict(enumerate(weights)))


def test_a_table_sends_you_on_at_the_product_of_the_odds():
    mice = [mouse for mouse in crowd("barrow-mice", 3000) if find(mouse["features"], "Mill mouse")]
    finds = (names(mouse["items"][2:]) or ["a charm"] for mouse in mice)
    weights = {"Ball of thread": 12, "Cheese rind": 9, "Lucky whisker": 5, "Fish hook": 2, "Thimble": 2}
    assert_odds((found for [found] in finds), weights | {"Amber bead": 3, "Bronze ring": 2, "a charm": 1})


def test_3d6_in_order_and_weighted_backgrounds_that_grant_gear():
    mice = crowd("barrow-mice", 3000)
    assert_odds((mouse["stats"]["Sinew"] for mouse in mice), Counter(map(sum, product(D6, repeat=3))))
    kits = ((mouse["features"][0]["name"], *names(mouse["items"][:2])) for mouse in mice)
    weights = {
        ("Mill mouse", "Darning needle", "Flour sack"): 3,
        ("Hedge warden", "Thorn pike", "Walnut mail"): 2,
        ("Chapel mouse", "Candle stub", "Darning needle"): 1,
        ("Beetle drover", "Grass sling", "Stag beetle"): 1,
    }
    assert_odds(kits, weights)


def test_a_step_that_depends_on_the_stats():
    runts = [mouse for mouse in crowd("barrow-mice", 3000) if max(mouse["stats"].values()) <= 9]
    assert runts and all(names(mouse["features"], "charm") for mouse in runts)


def test_bulky_things_fill_two_slots_and_tiny_things_and_animals_none():
    rules = game("barrow-mice")
    sizes = {"Thorn pike": 2, "Walnut mail": 2, "Flour sack": 2, "Bronze ring": 2, "Lucky whisker": 0, "Stag beetle": 0}
    for mouse in roll_characters(rules, CharacterOrder("slots", 200)):
        derived = DerivedStats(rules, mouse)
        assert derived.slots_used() == sum(sizes.get(item.name, 1) for item in mouse.items)
        assert derived.work_out(rules.settings.slots) == 4 + mouse.numbers["sinew"] // 3


def test_text_is_assembled_from_tables_inside_tables():
    coats = [mouse["notes"]["Coat"] for mouse in crowd("barrow-mice", 3000)]
    assert all(re.fullmatch(r"\w+( all over|, with a white (ear|bib|paw))", coat) for coat in coats)
    assert len(set(coats)) == 6 * 4
    assert_odds((coat.endswith("all over") for coat in coats), {True: 2, False: 1})


def test_a_roll_stops_at_its_maximum():
    assert {mouse["hp"] for mouse in crowd("barrow-mice", 20, 25)} == {20}


def test_a_fixed_array_with_its_best_number_in_the_favored_stat():
    for one in crowd("ronde-de-nuit", 200):
        assert sorted(one["stats"].values()) == [-1, 0, 1, 2, 3]
        assert one["stats"][game("ronde-de-nuit").lookup.entry(one["features"][0]["name"]).favors] == 3
        assert one["hp"] == 7 + one["stats"]["Poigne"] + one["stats"]["Sang-froid"]


def test_levels_go_on_after_stats_and_tables_are_used_up():
    [veteran] = crowd("ronde-de-nuit", 1, 50)
    assert set(veteran["stats"].values()) == {4} and len(names(veteran["features"], "talent")) == 5


def test_the_french_game_translates_the_labels():
    words = game("ronde-de-nuit").labels.words
    english = [label for label, default in default_labels().items() if words[label] == default]
    assert len(english) < len(words) / 5


def test_thousands_have_a_comma_only_in_english():
    assert game("salvage-crew").amount(1200) == "1,200\xa0cr"
    assert game("ronde-de-nuit").amount(1200) == "1\xa0200\xa0sous"
