"""--with: entries that every character must have."""

import pytest

from generator.common.errors import UserError
from tests.rules.helpers import Script, dealt, names, rolled, tiny_game
from tests.support.games import game

pytestmark = pytest.mark.slow


def held(character):
    return names(character["features"] + character["items"])


@pytest.mark.parametrize(
    "name", ["frontier", "dungeon-electric", "starter", "salvage-crew", "barrow-mice", "ronde-de-nuit"]
)
def test_anything_that_can_be_gained_can_be_wished_for(name):
    rules = game(name).with_variants(game(name).settings.variants)
    for entry in rules.lookup.gainable:
        [character] = rolled(rules, level=3 if rules.settings.level_up else 1, wishes=[entry.name.upper()])
        assert entry.name in held(character)


@pytest.mark.parametrize("make", [rolled, dealt])
def test_every_character_has_every_wish(make):
    wishes = ["Conjuration", "Medicine", "The night", "Mule", "Blues harp"]
    assert all(set(wishes) <= set(held(rider)) for rider in make(game(), 30, 3, wishes=wishes))


def test_the_rest_of_the_character_suits_the_wish():
    assert all(names(rider["features"], "spell") for rider in dealt(game(), 30, wishes=["Blues harp"]))


def test_wishes_that_the_rules_allow_outrank_good_sense():
    assert all({"Knife", "3 ammo"} <= set(held(rider)) for rider in dealt(game(), 5, wishes=["Knife", "3 ammo"]))


def test_a_player_is_not_offered_a_way_to_miss_the_wish():
    player = Script("Twin six-guns")
    assert "Rifle" in held(*rolled(game(), chooser=player, wishes=["Rifle"]))
    assert player.answers == ["Twin six-guns"]


@pytest.mark.parametrize(
    "wishes", [["Rifle", "Shotgun"], ["Charm", "Medicine"], ["Survival", "The night"], ["Combat Training"] * 2]
)
def test_impossible_wishes_are_refused_by_name(wishes):
    with pytest.raises(UserError, match=f"No level 1 character can have {wishes[0]} and {wishes[1]}"):
        dealt(game(), 2, wishes=wishes)


@pytest.mark.parametrize(("wish", "message"), [("Riffle", 'Did you mean "Rifle"'), ("prison bail", "No character")])
def test_an_unknown_wish_is_refused(wish, message):
    with pytest.raises(UserError, match=message):
        rolled(game(), wishes=[wish])


def test_running_out_of_names_does_not_make_a_wish_seem_impossible():
    rules = tiny_game(
        """
        values: {luck: Luck}
        creation: [{roll: d6, into: luck}, {give: Charm, if: luck == 6}, {write: name, from: Ann}]
        """,
        "things: [Charm]",
    )
    assert [held(one) for one in dealt(rules, 3, wishes=["Charm"])] == [["Charm"]] * 3
