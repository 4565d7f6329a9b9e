"""A character's file, brought up to date in the ways that a player would guess."""

import re
from pathlib import Path

import pytest

from generator.rules.making import CharacterOrder, roll_characters
from generator.saves.conditions import words_for_conditions
from generator.saves.files import keep_record, parse_file
from generator.saves.recording import record
from generator.saves.restoring import restore
from generator.saves.yaml_text import file_text
from generator.views.characters import CharacterView
from tests.saves.helpers import RIDER, written
from tests.support.commands import run
from tests.support.games import BUNDLED, game

pytestmark = pytest.mark.slow


def read(text, played=None):
    played = played or game()
    file = parse_file(Path("ada.yaml"), text.encode(), words_for_conditions(played))
    restored = restore(played, file.saved)
    return CharacterView(played, restored.character), [*file.problems, *restored.problems]


def last_item(line):
    view, problems = read(f"{RIDER}  - {line}\n")
    assert problems == []
    return view.items[-1]


@pytest.mark.parametrize(
    "lines",
    [
        "conditions:\n  - Sore arm -1 Dexterity",
        "conditions:\n  - Sore arm, -1 dex",
        "conditions:\n  - Sore arm (Dexterity −1)",
        "conditions:\n  - Sore arm: -1 to Dexterity",
        "conditions:\n  Sore arm: {Dexterity: -1}",
        "conditions:\n  - {name: Sore arm, Dexterity: -1}",
        "conditions:\n  - {name: Sore arm, text: -1 Dexterity until a full rest}",
        "conditions:\n  - {name: Sore arm, bonus: {Dexterity: -1}}",
        "conditions:\nDebilities:\n  - Sore arm -1 Dexterity",
        "debility: Sore arm -1 Dexterity",
        "  - {name: Sore arm, kind: debility, bonus: {Dexterity: -1}}",
    ],
)
def test_a_condition_lowers_a_plain_number_and_its_rolls(lines):
    view, problems = read(f"{RIDER}  - Rifle\n{lines}\n")
    assert problems == [] and [held.name for held in view.conditions] == ["Sore arm"]
    assert [(stat.number, stat.usual) for stat in view.stats[:2]] == [(1, ""), (1, "+2")]
    assert view.attacks[1].roll == "2d6+1" and len(view.features) == 1


@pytest.mark.parametrize(
    "lines",
    [
        "conditions:\n  - Sore arm: Dexterity",
        "conditions:\n  - {name: Sore arm, stat: Dexterity}",
        "conditions:\n  - Sore arm -1 Agility",
        "conditions:\n  - Sore arm -1 Dexterity when climbing",
        "notes:\n  Debility: Sore arm",
    ],
)
def test_one_that_lowers_nothing_gets_a_fix_that_works(lines):
    view, [problem] = read(f"{RIDER}{lines}\n")
    assert problem.warning and view.stats[1].number == 2
    view, problems = read(RIDER + "conditions:\n  " + re.search("like: (.*)", problem.fix)[1])
    assert problems == [] and sum(stat.number for stat in view.stats) == 2


@pytest.mark.parametrize(
    "line", ["2 knives", "two Knives", "2x knife", "Knife x2", "knife ×2", "Knife (2)", "Knife: 2", "Knife, 2"]
)
def test_counts(line):
    item = last_item(line)
    assert (item.title, str(item.entry.damage)) == ("Knife ×2", "d6")


def test_several_have_the_boxes_and_fill_the_slots_of_them_all(copy):
    assert last_item("3 first aid kits").boxes == (("Uses", 6),)
    frontier = copy()
    frontier.append("game.yaml", "slots: 10\n")
    view, _ = read(f"{RIDER}  - 3 axes\n  - 10 arrows\n  - {{name: 4 knives, slots: 1}}\n", frontier.load())
    assert view.slots == (1 + 3 + 1 + 1, 10)


@pytest.mark.parametrize("line", ["2 ropes", "10 ft pole", "Colt 45", "a meal", "3 ammo"])
def test_a_number_or_an_article_in_a_name_stays(line):
    assert last_item(line).title == line


@pytest.mark.parametrize(
    "line",
    [
        "{name: Rifle, used: 2}",
        "{name: Rifle, left: 1}",
        "{name: Rifle, used: {ammo: 2}}",
        "Rifle (2 used)",
        "Rifle (1 ammo left)",
        "Rifle, used: 2",
        "Rifle: {used: 2}",
    ],
)
def test_used_boxes(line):
    item = last_item(line)
    assert (item.name, item.boxes, item.used) == ("Rifle", (("Ammo", 3),), (2,))


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("{name: Rifle, ammo: 1}", '"left: 1"'),
        ("{name: Rifle, boxes: {Ammo: 1/3}}", '"left: 1"'),
        ("{name: Rifle, used: 4}", "3 or less"),
        ("{name: Axe, used: 1}", "boxes: {Uses: 3}"),
        ("{name: Kit, boxes: {Pins: 2, Thread: 2}, used: 1}", "{Pins: 1}"),
        ("{name: Axe, qty: 2}", '"count"'),
        ("Handgun", "Small pistol or Six-gun"),
        ("2 handguns", "{name: Six-gun, count: 2}"),
        ("a dog", "Friendly dog"),
    ],
)
def test_what_is_unclear_is_asked(line, advice):
    _, [problem] = read(f"{RIDER}  - {line}\n")
    assert advice in problem.fix and problem.place.line == RIDER.count("\n") + 1


def test_things_from_the_price_list_bring_their_rules():
    view, problems = read(f"{RIDER}  - a rifle\n  - a horse\n  - 1 ammo\n  - 2 ammo\n")
    _, rifle, horse, *_ = view.items
    assert problems == [] and (horse.name, horse.entry.hp) == ("Horse", 8)
    assert rifle.boxes == (("Ammo", 3 + 1 + 2),) and view.attacks[1].damage == "d6+3"


@pytest.mark.parametrize("name", BUNDLED)
def test_every_example_in_the_header_works_as_it_stands(name):
    [character] = roll_characters(game(name), CharacterOrder("5"))
    text = file_text(record(game(name), character))
    *items, condition = re.findall(r"^#(   - .*\n)", text, re.MULTILINE)
    text = text.replace("\nitems:\n", "\nitems:\n" + "".join(line[1:] for line in items))
    view, problems = read(text.replace("\nconditions:\n", "\nconditions:\n" + condition), game(name))
    before = CharacterView(game(name), character)
    assert problems == [] and view.stats[0].number == before.stats[0].number - 1
    assert len(view.items) == len(before.items) + 5 and sum(sum(item.used) for item in view.items) == 1


def test_a_level_leaves_what_play_has_added():
    lines = "  - 2 axes\n  - Rifle (1 used)\ndebilities:\n  - Winded -1 Toughness\n"
    path = written(RIDER + lines)
    assert run("level-up", path, "--ask", answers="1\n").exit_code == 0
    view, problems = read(path.read_text("utf-8"))
    assert lines in path.read_text("utf-8") and problems == []
    assert (view.stats[0].text, view.stats[0].usual, view.items[1].title) == ("+1", "+2", "Axe ×2")


def test_a_file_kept_with_another_header_is_not_kept_twice():
    kept = record(game(), next(roll_characters(game(), CharacterOrder("5"))))
    path, _ = keep_record(kept)
    path.write_text(re.sub(r"(?m)^(#.*|portrait:|conditions:)\n", "", path.read_text("utf-8")), "utf-8")
    assert keep_record(kept) == (path, "It was already kept.")


@pytest.mark.parametrize(
    ("typed", "notes"),
    [
        ("Owes Doc $5", {"Notes": "Owes Doc $5"}),
        ("[Owes Doc, 2 scars]", {"Notes": "Owes Doc; 2 scars"}),
        ("{Friends: [Doc, Peg], Look: Tall}", {"Friends": "Doc; Peg", "Look": "Tall"}),
        ("[Look: Tall, Limps]", {"Look": "Tall", "Notes": "Limps"}),
    ],
)
def test_notes_as_lists_or_without_labels(typed, notes):
    view, problems = read(f"format: 1\ngame: frontier\nnotes: {typed}\n")
    assert view.character.notes == notes
    assert all(problem.warning for problem in problems)
