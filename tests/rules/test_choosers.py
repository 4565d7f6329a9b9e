"""A player makes the choices that the rules allow, and no others."""

import pytest

from generator.common.errors import UserError
from generator.rules.making import CharacterOrder, level_up, roll_characters
from generator.views.as_json import as_json
from tests.rules import frontier_facts as facts
from tests.rules.helpers import Script, names, rolled
from tests.support.games import game

pytestmark = pytest.mark.slow


class TakesOption(Script):
    """Rolls for everything but the choice within an equipment row."""

    def __init__(self, index):
        super().__init__()
        self.index = index

    def choose(self, question, options):
        return self.index % len(options) if question in ("Weapons", "Trail Gear", "Personal Items") else None


def test_a_player_chooses_knack_theme_and_words():
    player = Script("A Spell", "Shapeshift", "The night", Name="Ada Vane", Form="Heron")
    [rider] = rolled(game(), chooser=player)
    assert (rider["name"], names(rider["features"])) == ("Ada Vane", ["Shapeshift", "The night"])
    assert rider["features"][0]["notes"] == {"Form": "Heron"}
    assert f"Money: {rider['money']}" in player.heard and f"Hit Points: {rider['hp']}" in player.heard


def test_a_player_who_never_answers_gets_the_pregen():
    assert rolled(game(), 100, 5, chooser=Script()) == rolled(game(), 100, 5)


def test_equipment_is_chosen_only_within_the_rolled_row():
    player = Script()
    rolled(game(), 100, chooser=player)
    offers = {tuple(offered) for question, offered in player.asked if question == "Weapons"}
    assert offers == {tuple(row) for row in facts.WEAPONS}


def test_free_choices_never_change_the_dice():
    def dice(rider):
        rows = [next(row for row in facts.PERSONAL_ITEMS if rider["items"][2]["name"] in row)]
        return rider["hp"], rider["money"], names(rider["features"]), rows

    first, last = (rolled(game(), 200, 3, chooser=TakesOption(index)) for index in (0, -1))
    assert all(a["items"][0]["name"] != b["items"][0]["name"] for a, b in zip(first, last, strict=True))
    assert list(map(dice, first)) == list(map(dice, last))


def test_training_may_favor_a_weapon_that_is_not_carried():
    [rider] = rolled(game(), chooser=Script("Combat Training", "Rifle"), wishes=["Knife"])
    assert rider["features"][0]["notes"] == {"Favored weapon": "Rifle"}
    assert rider["attacks"][0]["damage"] == "d6"


def test_a_stat_at_its_maximum_is_not_offered():
    player = Script()
    rolled(game("dungeon-electric"), 100, chooser=player)
    offers = [offered for question, offered in player.asked if question.startswith("Add 1")]
    assert min(map(len, offers)) < 6 and not any("(3)" in name for offered in offers for name in offered)


def test_a_player_shares_out_a_fixed_array():
    order = ["Œil", "Sang-froid", "Poigne", "Faconde"]
    [watchman] = rolled(game("ronde-de-nuit"), chooser=Script(*order))
    assert watchman["stats"] == dict(zip([*order, "Agilité"], [3, 2, 1, 0, -1], strict=True))


def test_a_player_swaps_two_stats_or_none():
    kept, swapped = (
        [one["stats"] for one in rolled(game("salvage-crew"), 10, chooser=Script(*["Tech", other] * 10))]
        for other in ("Tech", "Pull")
    )
    assert kept != swapped == [stats | {"Tech": stats["Pull"], "Pull": stats["Tech"]} for stats in kept]


def test_levelling_adds_a_trait_then_a_knack_with_its_theme_and_leaves_hp_alone():
    [character] = roll_characters(game(), CharacterOrder("up", wishes=["Medicine"]))
    before = as_json(game(), character)
    level_up(game(), character, "up")
    player = Script("A Spell", "Conjuration", "Bad weather")
    level_up(game(), character, "up", player)
    after = as_json(game(), character)
    assert (after["level"], sum(after["stats"].values()), after["hp"]) == (3, 3, before["hp"])
    assert names(after["features"]) == ["Medicine", "Conjuration", "Bad weather"]
    assert after["features"][1]["notes"]["Calls up"] == game().lookup.entry("Bad weather").detail("Summons")[0]


def test_a_skill_already_held_is_not_offered_again():
    [character] = roll_characters(game(), CharacterOrder("up", level=2, wishes=["Medicine"]))
    player = Script("A Skill")
    level_up(game(), character, "up", player)
    assert ("Skills", [skill for skill in facts.SKILLS if skill != "Medicine"]) in player.asked


def test_levelling_stops_at_the_limit():
    [character] = roll_characters(game(), CharacterOrder("up", level=50))
    with pytest.raises(UserError, match="limit of 50"):
        level_up(game(), character, "up")
    assert character.level == 50
