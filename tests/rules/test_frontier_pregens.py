"""What a pregen must get right, at every level."""

from collections import Counter
from functools import cache

import pytest

from tests.rules import frontier_facts as facts
from tests.rules.helpers import crowd, dealt, find, names, rolled
from tests.support.games import game

pytestmark = pytest.mark.slow


@cache
def stack(level):
    return dealt(game(), 200 if level == 1 else 60, level, seed=f"level-{level}")


@pytest.fixture(params=[*range(1, 11), 50])
def riders(request):
    return stack(request.param)


def plus(dice, bonus):
    return f"{dice}+{bonus}" if bonus else dice


def held_entries(rider):
    held = rider["features"] + rider["items"]
    return held + [part for thing in held for part in thing.get("parts", {}).values()]


def test_a_level_has_its_trait_points_and_knacks(riders):
    for rider in riders:
        assert list(rider["stats"]) == facts.TRAITS
        assert min(rider["stats"].values()) >= 0
        assert sum(rider["stats"].values()) == 2 + rider["level"] // 2
        assert len(facts.knacks(rider)) == (rider["level"] + 1) // 2
        repeated = {name for name, times in Counter(names(rider["features"])).items() if times > 1}
        assert repeated <= {"Combat Training"}
        assert len(rider["items"]) == 3


def test_one_theme_comes_with_the_first_spell_and_never_from_an_object(riders):
    for rider in riders:
        kinds = [feature["kind"] for feature in rider["features"]]
        assert kinds.count("theme") == ("spell" in kinds)
        assert "spell" not in kinds or kinds[kinds.index("spell") + 1] == "theme"


def test_every_choice_is_made(riders):
    for rider in riders:
        assert rider["name"] and len(rider["notes"]) == 3 and all(rider["notes"].values())
        assert "[[" not in str(rider)
        for thing in held_entries(rider):
            assert thing["name"] not in facts.CHOICES or thing["notes"][facts.CHOICES[thing["name"]]]
        if thing := find(rider["items"], "Magical object"):
            assert thing["parts"]["Its spell"]["name"] in facts.SPELLS
            assert game().lookup.entry(thing["parts"]["Its theme"]["name"]).table == "themes"


def test_conjuration_calls_up_the_creature_of_its_own_theme():
    def creature(theme):
        return game().lookup.entry(theme).detail("Summons")[0]

    sources = Counter()
    for rider in crowd("frontier", 2000, 5):
        if spell := find(rider["features"], "Conjuration"):
            assert spell["notes"]["Calls up"] == creature(*names(rider["features"], "theme"))
            sources["knack"] += 1
        parts = rider["items"][2].get("parts")
        if parts and parts["Its spell"]["name"] == "Conjuration":
            assert parts["Its spell"]["notes"]["Calls up"] == creature(parts["Its theme"]["name"])
            sources["object"] += 1
    assert len(sources) == 2


def test_free_choices_are_sensible(riders):
    for rider in riders:
        weapon, gear, keepsake = names(rider["items"])
        assert not (weapon in facts.MELEE and gear == "3 ammo")
        assert keepsake != "Blues harp" or names(rider["features"], "spell")
        for feature in rider["features"]:
            if feature["kind"] == "combat":
                assert feature["notes"]["Favored weapon"] == {"Twin six-guns": "Six-gun"}.get(weapon, weapon)


@pytest.mark.parametrize(
    ("wishes", "trait"),
    [
        (["Charm"], "Eeriness"),
        (["Resilience"], "Toughness"),
        (["Combat Training", "Rifle"], "Dexterity"),
        (["Combat Training", "Twin six-guns"], "Dexterity"),
    ],
)
def test_free_points_favor_the_knack(wishes, trait):
    totals = sum((Counter(rider["stats"]) for rider in rolled(game(), 200, wishes=wishes)), Counter())
    assert totals[trait] / totals.total() == pytest.approx(1 / 2, abs=0.08)


def test_the_sums_are_done(riders):
    for rider in riders:
        weapon, trained = rider["items"][0]["name"], facts.trainings(rider)
        trait = "Toughness" if weapon in facts.MELEE else "Dexterity"
        damage = plus("d6", facts.DAMAGE_BONUS[weapon] + trained)
        assert rider["attacks"][0] == {"name": weapon, "damage": damage, "stat": trait, "bonus": rider["stats"][trait]}
        assert 2 <= rider["hp"] - 2 * trained <= 12
        assert rider["rolls"]["Short rest"] == plus("1d6", 2 * trained)
        assert rider["rolls"]["Full rest"] == plus("2d6", 2 * trained)
        assert rider["rolls"]["Healing stops at"] == str(12 + 2 * trained)


def test_two_combat_trainings_and_a_rifle():
    [rider] = rolled(game(), level=3, wishes=["Combat Training", "Combat Training", "Rifle", "3 ammo"])
    assert rider["attacks"][0]["damage"] == "d6+4"
    assert (rider["rolls"]["Short rest"], rider["rolls"]["Full rest"]) == ("1d6+4", "2d6+4")
    assert rider["items"][0]["boxes"] == {"Ammo": 6}


def test_ammo_and_uses_have_boxes_and_animals_have_hp(riders):
    for rider in riders:
        weapon, *others = rider["items"]
        ammo = 0 if weapon["name"] in facts.MELEE else 6 if "3 ammo" in names(others) else 3
        assert weapon.get("boxes", {}).get("Ammo", 0) == ammo
        for item in others:
            assert sum(item.get("boxes", {}).values()) == facts.BOXES.get(item["name"], 0)
            assert item.get("hp") == facts.ANIMALS.get(item["name"])


def test_shovels_shapes_and_fists_have_attack_lines_that_training_leaves_alone(riders):
    for rider in riders:
        held = names(held_entries(rider))
        expected = [("Shovel", "d6")] * held.count("Shovel") + [("Natural weapons", "d6")] * held.count("Shapeshift")
        others = [(attack["name"], attack["damage"]) for attack in rider["attacks"][1:]]
        assert others == [*expected, ("Unarmed", "d6-1")]


def test_every_melee_attack_uses_toughness():
    [rider] = rolled(game(), wishes=["Shapeshift", "Knife", "Shovel"])
    assert {attack["name"]: attack["stat"] for attack in rider["attacks"]} == dict.fromkeys(
        ["Knife", "Shovel", "Natural weapons", "Unarmed"], "Toughness"
    )


def test_a_trained_brawler_puts_every_free_point_in_toughness():
    brawlers = rolled(game(), 200, wishes=["Combat Training", "Axe"])
    assert all(rider["stats"]["Toughness"] >= rider["stats"]["Dexterity"] for rider in brawlers)
    assert sum(rider["stats"]["Toughness"] for rider in brawlers) > 200
