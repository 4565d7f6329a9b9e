"""Adventurers of the second game, against its rules."""

from collections import Counter
from itertools import product

import pytest

from generator.common.errors import UserError
from generator.rules.derived_stats import DerivedStats
from generator.rules.making import CharacterOrder, roll_characters
from tests.rules.helpers import assert_odds, crowd, dealt, evenly, names, rolled
from tests.support.games import game

pytestmark = pytest.mark.slow
STATS = ["Charisma", "Constitution", "Dexterity", "Intelligence", "Strength", "Wisdom"]
SKILLS = [
    "Athletics", "Stealth", "Thievery", "Survival", "Medicine", "Lore", "Persuasion", "Deception", "Perception",
    "Craft", "Melee", "Archery",
]  # fmt: skip
D4_LESS_D4 = Counter(a - b for a, b in product(range(1, 5), repeat=2))


@pytest.fixture
def adventurers():
    return crowd("dungeon-electric", 1500)


def test_stats_are_a_d4_less_a_d4_and_a_pregen_always_adds_one(copy, adventurers):
    edited = copy("dungeon-electric")
    edited.replace("game.yaml", "add: 1", "add: 0")
    unraised = rolled(edited.load(), len(adventurers))
    for stat in STATS:
        assert_odds((adventurer["stats"][stat] for adventurer in unraised), D4_LESS_D4)
    for before, after in zip(unraised, adventurers, strict=True):
        assert list(after["stats"]) == STATS
        assert sorted(after["stats"][stat] - before["stats"][stat] for stat in STATS) == [0, 0, 0, 0, 0, 1]
        assert max(after["stats"].values()) <= 3


def test_two_trained_skills_and_one_other_mastered(adventurers):
    for adventurer in adventurers:
        assert sorted(feature["kind"] for feature in adventurer["features"]) == ["master", "trained", "trained"]
        assert len(set(names(adventurer["features"]))) == 3
    for kind in ("master", "trained"):
        assert_odds((name for one in adventurers for name in names(one["features"], kind)), evenly(SKILLS))


def test_hp_armor_and_kit(adventurers):
    for adventurer in adventurers:
        items = names(adventurer["items"])
        assert adventurer["hp"] == 8 + adventurer["stats"]["Constitution"]
        assert adventurer["values"]["armor"] == ("Leather armor" in items)
        assert len(set(items)) == 4 and names(adventurer["attacks"]) == items[:1]


def test_an_attack_adds_its_skills_stat_and_mastery_and_suits_its_owner(adventurers):
    for adventurer in adventurers:
        [attack], skills = adventurer["attacks"], names(adventurer["features"])
        skill, other = ("Melee", "Archery") if attack["stat"] == "Strength" else ("Archery", "Melee")
        mastered = skill in names(adventurer["features"], "master")
        assert attack["bonus"] == adventurer["stats"][attack["stat"]] + mastered
        assert skill in skills or other not in skills


def test_each_skills_standard_and_binary_totals():
    rules = game("dungeon-electric")
    worth = {"": (0, 0), "trained": (0, 2), "master": (1, 3)}
    for character in roll_characters(rules, CharacterOrder("totals", 50)):
        derived, ranks = DerivedStats(rules, character), {held.name: held.kind for held in character.features}
        for skill in map(rules.lookup.entry, SKILLS):
            added = tuple(
                derived.check_bonus(check, skill) - derived.number(skill.stat) for check in rules.settings.checks
            )
            assert added == worth[ranks.get(skill.name, "")]


def test_a_stack_masters_every_skill_before_it_repeats_one():
    stack = dealt(game("dungeon-electric"), 12)
    assert sorted(name for one in stack for name in names(one["features"], "master")) == sorted(SKILLS)


def test_there_are_no_levels():
    with pytest.raises(UserError, match="has no levels"):
        rolled(game("dungeon-electric"), level=2)
