"""Loot and wounds, as a GM writes them in a character's file."""

import pytest

from generator.saves.files import read_file
from generator.views.characters import CharacterView
from tests.saves.helpers import RIDER, level_file, opened, written
from tests.support.commands import run
from tests.support.games import game

DELVER = """\
format: 1
game: dungeon-electric
stats: {Charisma: 0, Constitution: 0, Dexterity: 0, Intelligence: 0, Strength: 0, Wisdom: 0}
items:
"""
SCOUT = "format: 1\ngame: starter\nstats: {Brawn: 0, Speed: 0, Wits: 0}\nitems:\n"


def seen(text, played=None):
    played = played or game()
    restored = opened(played, text)
    return CharacterView(played, restored.character), restored.problems


@pytest.mark.parametrize(
    ("line", "title", "damage", "hp", "boxes"),
    [
        ("Bowie knife (d6+2)", "Bowie knife", "d6+2", None, ()),
        ("Six-gun (d6+2 damage)", "Six-gun", "d6+2", None, (("Ammo", 3),)),
        ("{name: Betsy (2d6), is: Six-gun}", "Betsy", "2d6", None, (("Ammo", 3),)),
        ("2 knives (d6 + 1)", "Knife ×2", "d6+1", None, ()),
        ("Horse (3 HP)", "Horse", "d6", 3, ()),
        ("Goat (5 hit points, d4)", "Goat", "d4", 5, ()),
    ],
)
def test_brackets_give_their_numbers(line, title, damage, hp, boxes):
    view, problems = seen(f"{RIDER}  - {line}\n")
    item = view.items[-1]
    assert (item.title, str(item.entry.damage), item.entry.hp, item.boxes) == (title, damage, hp, boxes)
    assert problems == []


@pytest.mark.parametrize(("line", "armor"), [("Duster (+1 armor)", 1), ("Leather armor (armor +3)", 3)])
def test_brackets_give_a_bonus(line, armor):
    view, problems = seen(f"{DELVER}  - {line}\n", game("dungeon-electric"))
    assert view.number("armor") == armor and "(" not in view.items[0].title and problems == []


@pytest.mark.parametrize(
    "inside",
    ["50 ft", "heals d6", "d6 + 2 HP", "d6, d8", "B12", "+1 luck", "+1 Wisdom at night", "d6, silver", "3/8 HP"],
)
def test_other_brackets_print_as_typed(inside):
    view, problems = seen(f"{RIDER}  - Gadget ({inside})\n")
    assert (view.items[-1].title, view.items[-1].entry.facts(), problems) == (f"Gadget ({inside})", {}, [])


@pytest.mark.parametrize(
    ("name", "thing"), [("Six-gun (d6+2; pearl grips)", "Six-gun"), ("Old rifle d6+3", "Rifle"), ("+1 knife", "Knife")]
)
def test_is_does_not_silence_numbers_that_are_not_read(name, thing):
    for line in (name, f"{{name: {name}, is: {thing}}}"):
        _, [problem] = seen(f"{RIDER}  - {line}\n")
        assert "in brackets by themselves" in problem.fix


def test_numbers_among_other_words_get_a_note():
    [remark] = opened(game(), f"{RIDER}  - Dirk (d6+1, +2 vs undead)\n  - Salve (heals d6)\n").remarks
    assert "Dirk" in remark and opened(game(), f"{RIDER}  - Hat +1 Wisdom\n").remarks


def test_a_colon_is_part_of_a_name():
    view, problems = seen(f"{RIDER}  - Tonic: heals d6, 3 uses\n  - Map (GM: it's fake)\n")
    assert [item.title for item in view.items[1:]] == ["Tonic: heals d6, 3 uses", "Map"] and problems == []
    assert [note.text for note in view.character.gm_notes] == ["it's fake"]


def test_a_looted_weapon_can_be_favored():
    path = written(RIDER.replace("level: 1", "level: 2") + "  - Bowie knife (d6+2)\n")
    assert run("level-up", path, "--ask", answers="Combat\nbowie\n").exit_code == 0
    assert seen(path.read_text("utf-8"))[0].attacks[1].damage == "d6+3"


@pytest.mark.parametrize("line", ["Salt Widow", "{name: Salt Widow, text: A poster.}"])
def test_a_name_alone_brings_nothing_of_the_gms(line):
    view, problems = seen(f"{RIDER}  - {line}\n")
    assert view.items[-1].about.facts() == "" and len(problems) == (line == "Salt Widow")
    assert all("{name: Salt Widow, is: Salt Widow}" in problem.fix for problem in problems)


def test_two_of_the_gms_things_of_one_name_are_not_chosen_between(copy):
    starter = copy("starter").write("gm/a.yaml", "- {name: Imp, hp: 1}").write("gm/b.yaml", "- {name: Imp, hp: 2}")
    _, [problem] = seen(SCOUT + "  - {name: Pet, is: Imp}\n", starter.load())
    assert not problem.warning and "a.yaml:1" in problem.cause and "b.yaml:1" in problem.cause


@pytest.mark.parametrize(
    ("line", "stats", "is_told"),
    [
        ("Limp -1 Dexterity and Toughness", [0, 1, 0, 0], False),
        ("Limp (Dex & Tou -1)", [0, 1, 0, 0], False),
        ("Limp -1 Dexterity, Toughness, and Wisdom until dawn", [0, 1, 0, -1], False),
        ("Limp -1 Dexterity, Wisdom -2", [1, 1, 0, -2], False),
        ("Limp -1 Dexterity -2 Wisdom", [1, 1, 0, -2], False),
        ("Limp Dexterity -1 Wisdom -2", [1, 1, 0, -2], False),
        ("Limp -1 Dexterity and Agility", [1, 1, 0, 0], True),
        ("Limp -1 Dexterity or Toughness", [1, 2, 0, 0], True),
        ("Limp -1 Dexterity and Toughness when running", [1, 2, 0, 0], True),
    ],
)
def test_a_wound_lowers_all_that_it_names_or_says_why_not(line, stats, is_told):
    view, problems = seen(f"{RIDER}conditions:\n  - {line}\n")
    assert [stat.number for stat in view.stats] == stats and bool(problems) == is_told


@pytest.mark.parametrize("where", ["gm/loot.yaml", "adventures/tomb.yaml"])
def test_the_gms_loot_has_its_numbers_and_none_of_its_words(copy, where):
    loot = (
        "{name: XYZZY blade, damage: 2d6 XYZZY, attack: XYZZY, stat: Speed, text: XYZZY, brief: XYZZY, tags: XYZZY,"
        " details: {XYZZY: XYZZY}, boxes: {XYZZY: 3}}"
    )
    table = f"XYZZY hoard: [{loot}]"
    starter = copy("starter").write(where, table if where.startswith("gm") else f"name: Tomb\ntables:\n  {table}")
    text = SCOUT + "  - {name: Black sword, is: XYZZY blade, text: It hums.}\n"
    view, problems = seen(text, played := starter.load())
    [item] = view.items
    assert (view.attacks[0].damage, view.attacks[0].stat, item.boxes) == ("2d6", "Speed", (("Uses", 3),))
    assert item.about.text == "It hums." and "xyzzy" not in f"{item.entry!r} {item.key}".lower() and problems == []

    level_file(played, read_file(path := written(text)), "1")
    view, _ = seen(path.read_text("utf-8"), game("starter"))
    assert view.attacks[0].damage == "2d6" and "xyzzy" not in f"{view.items[0].entry!r}".lower()


def test_loot_adds_to_a_plain_number_and_a_level_changes_none_of_that(copy):
    starter = copy("starter").write("gm/loot.yaml", "- {name: Wasting ring, text: It feeds., bonus: {Brawn: -1}}")
    lines = "  - {name: Band, is: Wasting ring}\n  - Wasting ring\n  - Hat (+2 Wits)\n"
    played = starter.load()
    path = written(SCOUT + lines)
    view, [problem] = seen(path.read_text("utf-8"), played)
    assert [stat.number for stat in view.stats] == [-1, 0, 2] and "for the GM alone" in problem.cause
    assert view.character.gm_notes == (("Band", "Wasting ring: It feeds."),)
    level_file(played, read_file(path), "1")
    view, problems = seen(path.read_text("utf-8"), played)
    assert [bool(item.entry.bonus) for item in view.items[:3]] == [True, False, True] and len(problems) == 1
