"""Thousands of riders come out at the odds of the rules."""

import pytest

from tests.rules import frontier_facts as facts
from tests.rules.helpers import assert_odds, crowd, evenly, names, rolled
from tests.support.games import game

pytestmark = pytest.mark.slow


@pytest.fixture
def riders():
    return crowd("frontier", 3600, 1)


def test_each_kind_of_knack_is_a_third_and_a_second_die_picks_which(riders):
    weights = {"Combat Training": 6} | evenly(facts.SKILLS + facts.SPELLS)
    assert_odds((facts.knacks(rider)[0]["name"] for rider in riders), weights)


def test_twelve_themes_are_equally_likely(riders):
    themes = [entry.name for entry in game().tables["themes"].entries]
    assert len(themes) == 12 and themes[:6] == facts.AUTHORS_THEMES
    assert_odds((theme for rider in riders for theme in names(rider["features"], "theme")), evenly(themes))


def test_a_trait_die_is_a_sixth_for_each_trait_and_a_third_for_the_free_choice(riders):
    casters = [rider for rider in riders if names(rider["features"], "spell")]
    assert_odds((rider["stats"]["Eeriness"] for rider in casters), {0: 1, 1: 2, 2: 1})
    for trait in ("Toughness", "Dexterity", "Wisdom"):
        assert_odds((rider["stats"][trait] for rider in casters), {0: 25, 1: 10, 2: 1})


@pytest.mark.parametrize(("place", "rows"), list(enumerate([facts.WEAPONS, facts.TRAIL_GEAR, facts.PERSONAL_ITEMS])))
def test_each_equipment_row_is_a_sixth_and_every_sensible_option_turns_up(riders, place, rows):
    row_of = {name: face for face, row in enumerate(rows) for name in row}
    carried = [rider["items"][place]["name"] for rider in riders]
    assert_odds((row_of[name] for name in carried), evenly(range(6)))
    assert set(carried) == set(row_of) - {"Bow", "Longbow"}  # which always tie with a gun


def test_money_is_a_d6(riders):
    assert_odds((rider["money"] for rider in riders), evenly(range(1, 7)))


@pytest.mark.parametrize(("count", "level"), [(3600, 1), (2000, 5)])
def test_hp_is_2d6_and_2_for_each_combat_training_at_any_level(count, level):
    assert_odds((rider["hp"] - 2 * facts.trainings(rider) for rider in crowd("frontier", count, level)), facts.TWO_D6)


def test_a_skill_rolled_twice_rerolls_the_second_die_only():
    pairs = [facts.knacks(rider)[:2] for rider in crowd("frontier", 2000, 5)]
    assert_odds((b["kind"] for a, b in pairs if a["kind"] == "skill"), evenly(["combat", "skill", "spell"]))
    steps_apart = [
        (facts.SKILLS.index(a["name"]) - facts.SKILLS.index(b["name"])) % 6
        for a, b in pairs
        if a["kind"] == b["kind"] == "skill"
    ]
    assert_odds(steps_apart, evenly(range(1, 6)))


def test_a_magical_object_may_hold_any_spell_even_its_owners(riders):
    owners = [rider for rider in riders if rider["items"][2]["name"] == "Magical object"]
    spells = [rider["items"][2]["parts"]["Its spell"]["name"] for rider in owners]
    assert_odds(spells, evenly(facts.SPELLS))
    assert any(spell in names(rider["features"]) for rider, spell in zip(owners, spells, strict=True))


@pytest.mark.parametrize("level", [1, 5])
def test_sturdy_lifts_hp_to_6_and_changes_nothing_else(level):
    plain, sturdy = (rolled(rules, 300, level) for rules in (game(), game().with_variants(["Sturdy"])))
    assert min(rider["hp"] for rider in plain) < 6
    for before, after in zip(plain, sturdy, strict=True):
        hp = max(6, before["hp"])
        assert after == before | {"hp": hp, "values": before["values"] | {"hp": hp}}
