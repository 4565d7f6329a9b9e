"""The shape of `roll --json`, which other programs rely on."""

import json
import os
import re

import pytest

from tests.support.commands import run, run_cold


def roll(*arguments):
    result = run("roll", "--json", *arguments)
    assert result.exit_code == 0
    return json.loads(result.stdout)


@pytest.mark.parametrize(
    ("game", "level", "kinds", "has_money"),
    [
        ("frontier", 5, {"combat", "skill", "spell", "theme"}, True),
        ("dungeon-electric", 1, {"trained", "master"}, False),
    ],
)
def test_every_character_has_the_promised_fields(game, level, kinds, has_money):
    characters = roll("--game", game, "--count", 100, "--level", level, "--seed", 1)
    assert len(characters) == 100
    assert {feature["kind"] for one in characters for feature in one["features"]} == kinds
    for one in characters:
        assert one["level"] == level
        assert {type(number) for number in (one["hp"], *one["stats"].values())} == {int}
        assert isinstance(one.get("money"), int) == has_money
        for named in (one, *one["features"], *one["items"], *one["attacks"]):
            assert isinstance(named["name"], str) and named["name"]
        assert one["attacks"] and all(re.fullmatch(r"d6([+-]\d+)?", attack["damage"]) for attack in one["attacks"])


def test_without_a_seed_each_run_is_new_and_can_be_repeated():
    runs = [roll() for _ in range(3)]
    assert len({one["seed"] for [one] in runs}) > 1
    assert roll("--seed", runs[0][0]["seed"]) == runs[0]


@pytest.mark.slow
def test_a_seed_gives_the_same_bytes_in_any_process():
    arguments = ("roll", "--json", "--count", 40, "--level", 6, "--seed", 7, "--with", "Charm")
    first, second = (run_cold(*arguments, env=os.environ | {"PYTHONHASHSEED": seed}).stdout for seed in "12")
    assert first == second and len(json.loads(first)) == 40


def test_wishes_names_and_variants_reach_the_characters():
    riders = roll("--count", 50, "--seed", 2, "--with", "mule", "--name", "Índigo", "--variant", "sturdy")
    assert riders[0]["name"] == "Índigo"
    assert all(rider["hp"] >= 6 and rider["items"][1]["name"] == "Mule" for rider in riders)


@pytest.mark.parametrize("mistake", [("--level", 51), ("--count", 5001), ("--with", "Rifel"), ("--variant", "sturdi")])
def test_a_mistake_prints_no_half_array(mistake):
    result = run("roll", "--json", *mistake)
    assert result.exit_code != 0 and result.stdout == "" and "fix:" in result.stderr
