"""Under --ask, a player throws their own dice."""

import json

import pytest

from generator.common.errors import Mistake
from generator.content.dice.notation import parse_dice
from generator.rules.real_dice import row_thrown, total_thrown
from tests.rules.helpers import names, tiny_game
from tests.saves.helpers import RIDER, written
from tests.support.commands import run


def test_a_rider_is_what_the_book_gives_for_those_throws():
    throws = {
        "traits": "2\n2",
        "knack": "3",
        "skill": "1",
        "weapon": "7\n6\nrifle",
        "gear": "6\nhorse",
        "item": "2\nraven",
        "dollars": "four\n4",
        "words": "Ada\n\n\n1 1",
        "hp": "3 7\n3 5",
    }
    result = run("roll", "--ask", "--json", "--seed", 1, answers="\n".join(throws.values()) + "\n")
    [ada] = json.loads(result.stdout)
    assert (ada["stats"]["Dexterity"], ada["money"], ada["hp"]) == (2, 4, 8)
    assert names(ada["features"] + ada["items"]) == ["Survival", "Rifle", "Horse", "Raven"]
    assert ada["notes"]["Bond"].endswith("once cut you down from a tree.")


def test_a_level_by_a_real_die():
    path = written(RIDER)
    assert "Wisdom +0 → +1" in " ".join(run("level-up", path, "--ask", answers="4\n").stdout.split())


@pytest.mark.parametrize(
    ("dice", "typed", "total"),
    [
        ("2d6", "8", 8),
        ("2d6", "3+5", 8),
        ("d6+2", "4", 6),
        ("3d6 x 10", "1, 2, 3", 60),
        ("4d6 keep 3", "1 6 2 5", 13),
        ("1d4 - 1d4", "1 3", -2),
        ("1d4 - 1d4", "−2", -2),
        ("d10", "0", 10),
        ("d100", "00", 100),
    ],
)
def test_totals(dice, typed, total):
    assert total_thrown(parse_dice(dice), typed) == total


@pytest.mark.parametrize("typed", ["1", "13", "3 7", "0 3", "1 2 3", "lots", "9" * 5000])
def test_what_two_dice_cannot_show(typed):
    with pytest.raises(Mistake):
        total_thrown(parse_dice("2d6"), typed)


def test_tables_go_by_their_printed_ranges():
    rows = "moods:\n  - {name: Grim, range: 2-6}\n  - {name: Calm, range: 7}\n  - {name: Glad, range: 8-12}\n"
    tables = tiny_game("tables: {moods: {die: 2d6}}\n", rows + "hats: [Cap, Hood, Helm, Wig, Fez]\n").tables
    moods, hats = tables["moods"], tables["hats"]
    assert [row_thrown(moods, typed, moods.entries).name for typed in ("6", "3 4", "12")] == ["Grim", "Calm", "Glad"]
    for typed in ("6", "1"):  # a spare face, and a row that is taken
        with pytest.raises(Mistake) as raised:
            row_thrown(hats, typed, hats.entries[1:])
        assert raised.value.fix == "Throw again."
