"""Limits on values, bonuses that do not stack, and inventory slots."""

import random
from pathlib import Path

import pytest

from generator.common.errors import UserError
from generator.rules.making import CharacterOrder, roll_characters
from generator.saves.files import read_file
from generator.saves.restoring import restore
from generator.views.characters import CharacterView
from generator.views.entries import EntryView
from generator.views.formulas import value_hint
from tests.rules.helpers import Script, assert_odds, evenly, names, rolled, tiny_game

WORN = """
worn:
  - {name: Jerkin, tags: suit, bonus: {armor: 1}}
  - {name: Hauberk, tags: suit, bonus: {armor: 2, Leg: -1}}
  - {name: Harness, tags: suit, bonus: {armor: 3, Leg: -2}}
  - {name: Targe, bonus: {armor: 1}}
"""
LOAD = """
load:
  - {name: Quern, slots: 3}
  - {name: Ladder, slots: 2}
  - {name: Pike, slots: 2, damage: d8}
  - {name: Pannier, bonus: {slots: 4}}
  - {name: Ring, slots: 0}
  - {name: Goat, hp: 3}
  - Candle
  - Twine
"""


@pytest.mark.parametrize(
    ("settings", "given", "armor", "leg"),
    [
        ("values: {armor: Armor}", "Hauberk, Harness, Targe", 6, -3),
        ("values: {armor: {name: Armor, max: 3}}", "Harness, Targe", 3, -2),
        ("values: {armor: {name: Armor, max: 3}}", "Jerkin, Targe", 2, 0),
        ("values: {armor: {name: Armor, max: level + 1}}", "Harness", 2, -2),
        ("values: {armor: Armor}\nonly_best: suit", "Jerkin, Harness, Hauberk, Targe", 4, -2),
        ("values: {armor: Armor}\nonly_best: worn", "Targe, Hauberk", 2, -1),
    ],
)
def test_what_armor_adds_up_to(settings, given, armor, leg):
    [one] = rolled(tiny_game(f"{settings}\ncreation: [{{give: [{given}]}}]", WORN))
    assert (one["values"]["armor"], one["stats"]["Leg"]) == (armor, leg)


def test_what_went_past_a_limit_does_not_come_back():
    rules = "values: {hp: {name: HP, min: 1, max: 6}}\ncreation: [{add: -3, to: hp}]\nlevel_up: [{add: 2, to: hp}]"
    assert [rolled(tiny_game(rules), level=level)[0]["hp"] for level in (1, 2, 3, 4)] == [1, 3, 5, 6]


def test_a_saved_number_is_counted_before_the_limit_and_told_if_it_is_over():
    game = tiny_game("values: {armor: {name: Armor, max: 3}}\ncreation: [{give: Targe}]", WORN)
    for typed, shown in (("auto", 3), ("2", 2), ("7", 3)):
        text = f"format: 1\ngame: tiny\nname: Io\nvalues: {{armor: {typed}}}\nitems: [Harness, Targe]"
        Path("io.yaml").write_text(text, "utf-8")
        restored = restore(game, read_file(Path("io.yaml")).saved)
        character, warnings = restored.character, restored.problems
        assert CharacterView(game, character).number("armor") == shown
        assert any("its limit" in warning.cause for warning in warnings) == (typed == "7")


@pytest.mark.parametrize(
    ("slots", "given", "left"),
    [
        (3, "Ladder, Quern", "Quern"),
        (4, "Quern, Candle, Pike, Twine", "Quern"),  # the weapon stays, and then the small things fit again
        (1, "Ring, Goat, Candle, Twine", "Twine"),
        (2, "Quern, Ladder, Candle, Pannier", "Candle"),
        (2, "Quern, Ladder, Pannier", None),
        (0, "Candle, Ring", "Candle"),
    ],
)
def test_a_pregen_leaves_behind_what_it_cannot_carry(slots, given, left):
    [one] = rolled(tiny_game(f"slots: {slots}\ncreation: [{{give: [{given}]}}]", LOAD))
    assert one["notes"].get("Left behind") == left
    assert names(one["items"]) == [name for name in given.split(", ") if name != left]


def test_no_pregen_is_overloaded_and_the_dice_keep_their_odds():
    sizes = {"Quern": 3, "Ladder": 2, "Pike": 2, "Pannier": 1, "Ring": 0, "Goat": 0, "Candle": 1, "Twine": 1}
    for seed in range(4):
        times = random.Random(seed).randint(3, 7)
        game = tiny_game(f"slots: 1 + Arm\ncreation: [{{roll: d4, into: Arm}}, {{pick: load, times: {times}}}]", LOAD)
        crowd = rolled(game, 120, seed=str(seed))
        for one in crowd:
            held, left = names(one["items"]), one["notes"].get("Left behind", "").split(", ")
            free = 1 + one["stats"]["Arm"] + 4 * ("Pannier" in held) - sum(map(sizes.get, held))
            assert free >= 0
            assert len({*held, *left} - {""}) == times
            assert all(sizes[name] > free for name in left if name)
        assert_odds((one["stats"]["Arm"] for one in crowd), evenly(range(1, 5)))


def test_a_pregen_takes_the_option_that_fits_and_keeps_a_wish():
    game = tiny_game(
        "slots: 2\ncreation: [{give: Twine}, {pick: gifts}]", LOAD + "gifts: [{options: [Ladder, Candle]}]"
    )
    assert {tuple(names(one["items"])) for one in rolled(game, 20)} == {("Twine", "Candle")}
    assert {tuple(names(one["items"])) for one in rolled(game, 20, wishes=["Ladder"])} == {("Ladder",)}


def test_a_player_is_asked_what_to_leave():
    game = tiny_game("slots: 3\ncreation: [{give: [Pike, Ladder]}]", LOAD)
    [one] = roll_characters(game, CharacterOrder("s"), Script("Pike"))
    assert [item.name for item in one.items] == ["Ladder"]


def test_rules_can_read_slots():
    rules = "slots: 3\nvalues: {free: {name: Free, formula: slots - slots_used}}\ncreation: [{give: [Pannier, Ladder]}]"
    assert rolled(tiny_game(rules, LOAD))[0]["values"]["free"] == 3 + 4 - 1 - 2


def test_a_value_called_slots_is_still_the_games_own():
    rules = "slots: 9\nvalues: {slots: Spell slots}\ncreation: [{give: [Pannier, Quern, Ladder]}]"
    [one] = rolled(tiny_game(rules, LOAD))
    assert (one["values"], len(one["items"])) == ({"slots": 4}, 3)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ("slots: slots + 1", "in a loop"),
        ("values: {hp: {name: HP, max: hp}}", "in a loop"),
        ("values: {hp: {name: HP, formula: slots_used}}", "slots_used"),
        ("only_best: helmets", "helmets"),
    ],
)
def test_mistakes(settings, words):
    with pytest.raises(UserError) as raised:
        tiny_game(settings)
    assert words in raised.value.problems[0].cause
    assert raised.value.problems[0].place.line == 2


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("formula: 2*(arm+1) - leg", "2 × (Arm + 1) − Leg"),
        ("formula: 4 + Arm // 3", "4 + Arm ÷ 3, rounded down"),
        ("formula: 6 + Arm, max: 9", "6 + Arm, at most 9"),
        ('formula: "min(3, Arm)"', ""),
        ("formula: 1 if Arm > 2 else 0", ""),
        ("formula: secret + 1", ""),
    ],
)
def test_a_sheet_shows_arithmetic_and_never_a_program(typed, printed):
    game = tiny_game(f"values: {{secret: {{name: S, hidden: yes}}, hp: {{name: HP, {typed}}}}}")
    assert value_hint(game, game.values["hp"], is_blank=True) == printed


def test_comes_with_lists_picks_as_well_as_gifts():
    steps = "[{give: Twine, times: 2}, {pick: load, times: 2}, {choose: load}, {pick: load, into: Dreams of}]"
    game = tiny_game("slots: 9", LOAD + f"trades: [{{name: Pedlar, then: {steps}}}]")
    facts = EntryView(game, game.lookup.entry("Pedlar")).facts()
    assert facts == "Comes with Twine ×2, 2 rolled on Load, 1 chosen from Load"


def test_a_steps_max_counts_what_a_class_gave_but_not_gear():
    tables = "jobs: [{name: Brute, kind: job, bonus: {Arm: 2}}]\nkit: [{name: Stilts, bonus: {Leg: 2}}]"
    game = tiny_game("creation: [{give: [Brute, Stilts]}, {add: 1, to: any stat, times: 9, max: 2}]", tables)
    [one] = rolled(game)
    assert one["stats"] == {"Arm": 2, "Leg": 4, "Head": 2}
    assert names(one["features"], "job") == ["Brute"]  # a game need not list its kinds


def test_armor_that_does_not_count_is_the_first_to_be_left():
    rules = "slots: 2\nvalues: {armor: Armor}\nonly_best: suit\ncreation: [{give: [Jerkin, Harness, Twine]}]"
    assert rolled(tiny_game(rules, WORN + LOAD))[0]["notes"] == {"Left behind": "Jerkin"}


def test_a_bundle_that_is_all_held_is_rolled_again():
    tables = LOAD + "finds: [{name: Kit, kept: no, then: [{give: [Twine, Candle]}]}, Flint]"
    crowd = rolled(tiny_game("slots: 9\ncreation: [{give: Kit}, {pick: finds}]", tables), 20)
    assert {tuple(names(one["items"])) for one in crowd} == {("Twine", "Candle", "Flint")}


def test_a_pregen_chooses_a_rival_who_is_not_its_friend():
    game = tiny_game("creation: [{choose: folk, into: Friend}, {choose: folk, into: Rival}]", "folk: [Una, Vic]")
    assert {tuple(one["notes"].values()) for one in rolled(game, 30)} == {("Una", "Vic"), ("Vic", "Una")}
