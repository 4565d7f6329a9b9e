"""Corners of the vocabulary that no whole game shows."""

import pytest

from generator.common.errors import UserError
from tests.rules.helpers import assert_odds, evenly, names, rolled, tiny_game


def test_a_random_stat_needs_no_rolled_table():
    rules = tiny_game("tables: {stats: {rolled: no}}\ncreation: {add: 1, to: random stat}")
    raised = (max(one["stats"], key=one["stats"].get) for one in rolled(rules, 600))
    assert_odds(raised, evenly(["Arm", "Leg", "Head"]))


def test_a_random_stat_is_rolled_again_when_it_is_full():
    [one] = rolled(tiny_game("creation: {add: 1, to: random stat, max: 2, times: 9}"))
    assert one["stats"] == {"Arm": 2, "Leg": 2, "Head": 2}


def test_a_penalty_of_the_players_choice_spares_the_favored_stat():
    rules = tiny_game(
        "kinds: {job: Job}\ncreation: [{give: Runner, as: job}, {add: -1, to: any stat}]",
        "jobs: [{name: Runner, favors: Leg}]",
    )
    assert {(one["stats"]["Leg"], sum(one["stats"].values())) for one in rolled(rules, 30)} == {(0, -1)}


def test_rolling_under_uses_the_score_even_where_stats_have_modifiers():
    rules = tiny_game(
        """
        modifier: (score - 10) // 2
        checks: {name: Test, dice: d20, under: yes, bands: [Miss, Hit]}
        creation: {add: 14, to: each stat}
        sheet: {attacks: {name: Kick, damage: d4, stat: Leg}}
        """
    )
    assert rolled(rules)[0]["attacks"][0]["bonus"] == 14


def test_a_features_attack_may_use_another_stat_than_the_feature():
    rules = tiny_game(
        """
        kinds: {spell: Spell}
        checks: {name: Test, dice: d6, bands: [{name: Miss, range: 3 or less}, {name: Hit, range: 4+}]}
        creation: [{give: Claws}, {add: 2, to: Arm}]
        """,
        "spells: [{name: Claws, kind: spell, stat: Head, skill: Arm, damage: d6}]",
    )
    assert rolled(rules)[0]["attacks"] == [{"name": "Claws", "damage": "d6", "stat": "Arm", "bonus": 2}]


def test_noted_entries_do_not_repeat_or_overwrite_each_other():
    rules = tiny_game("creation: {pick: quirks, into: Quirk, times: 3}", "quirks: [Hums, Limps, Lies]")
    for one in rolled(rules, 20):
        assert list(one["notes"]) == ["Quirk", "Quirk 2", "Quirk 3"]
        assert sorted(one["notes"].values()) == ["Hums", "Lies", "Limps"]


def test_gear_from_a_noted_background_can_be_gained():
    rules = tiny_game(
        "creation: {pick: trades, into: Trade}", "trades: [{name: Smith, then: {give: Tongs}}, Idler]\nkit: [Tongs]"
    )
    assert [entry.name for entry in rules.lookup.gainable] == ["Tongs"]
    [smith] = rolled(rules, wishes=["Tongs"])
    assert (smith["notes"], names(smith["items"])) == ({"Trade": "Smith"}, ["Tongs"])


def test_a_step_that_waits_sees_the_level_that_it_belongs_to():
    [one] = rolled(tiny_game("level_up: {add: level, to: Arm, later: yes}"), level=4)
    assert one["stats"]["Arm"] == 2 + 3 + 4


def test_a_table_that_keeps_multiplying_is_stopped_at_its_line():
    rules = tiny_game(
        "creation: {pick: loot}",
        "loot:\n- {name: Coin, repeat: yes}\n- {name: More, weight: 99, repeat: yes, then: {pick: loot, times: 3}}",
    )
    with pytest.raises(UserError, match=r"(?s)lists\.yaml:\d+.*loops back"):
        rolled(rules, 5)
