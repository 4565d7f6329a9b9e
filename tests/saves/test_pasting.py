"""A player's marks, pasted into their character's file."""

from pathlib import Path

import pytest

from generator.common.errors import UserError
from generator.rules.derived_stats import DerivedStats
from generator.saves.conditions import words_for_conditions
from generator.saves.files import parse_file, read_file
from generator.saves.pasting import paste_marks
from generator.saves.restoring import restore
from generator.saves.stacks import store_stack
from tests.support.commands import run
from tests.support.games import game
from tests.support.sites import stack

ADA = """\
# Ada's file
format: 1
game: frontier
id: ada
name: Ada
stats: {Toughness: 1, Dexterity: 1, Eeriness: 0, Wisdom: 0}
values:
  hp: 8   # after a rest
  money: 4
notes:
  Notes: Owes Bo
items:
  - {name: Old Betsy, is: Rifle} # her father's
  - Rifle
  - Mule
"""
FILE = Path("ada.yaml")


def message(*lines, code="bbbbb", id_="ada"):
    return "\n".join([f"Ada: marks for the GM [id {id_}]", *lines, f"[end {code}]"])


def paste(text, file=None, name="frontier", write=True):
    if file is not None:
        FILE.write_bytes(file if isinstance(file, bytes) else file.encode())
    return paste_marks(game(name), [read_file(FILE)], text, write)


def character(name="frontier"):
    restored = restore(game(name), read_file(FILE).saved)
    assert [problem for problem in restored.problems if not problem.warning] == []
    return restored.character


MARKS = message(
    "Hit Points: 8 → 3", "Money: 4 → 1200.50", "XP: 0 → 2", "Old Betsy, Ammo: 0 → 2", "Mule, HP: 8 → 2", "Notes: Saw #3"
)
MARKED = """\
# Ada's file
format: 1
game: frontier
id: ada
pasted: bbbbb
name: Ada
stats: {Toughness: 1, Dexterity: 1, Eeriness: 0, Wisdom: 0}
values:
  hp: 3   # after a rest
  money: 1200.5
  xp: 2
notes:
  Notes: [Owes Bo, 'Saw #3']
items:
  - {name: Old Betsy, is: Rifle, used: 2} # her father's
  - Rifle
  - {name: Mule, current: 2}
"""


@pytest.mark.parametrize(
    "saved",
    [
        str.encode,
        lambda text: ("\ufeff" + text.replace("\n", "\r\n").rstrip()).encode(),
        lambda text: text.encode("utf-16"),
    ],
)
def test_only_what_was_marked_changes_and_only_once(saved):
    shown = paste(MARKS, saved(ADA), write=False)
    assert (FILE.read_bytes(), shown.paths) == (saved(ADA), [FILE])
    assert shown.lines[:3] == ["Ada (ada.yaml)", "  Hit Points: 8 → 3", "  Money: $4 → $1,200.50"]
    assert paste(MARKS) == shown and FILE.read_bytes() == saved(MARKED)
    assert paste(MARKS).paths == [] and FILE.read_bytes() == saved(MARKED)


def test_a_later_message_adds_only_what_is_new_and_an_earlier_one_undoes_nothing():
    first = message("XP: 0 → 10")
    paste(first, ADA)
    FILE.write_text(FILE.read_text().replace("xp: 10", "xp: 0"))
    paste(first + "\nHit Points: 8 → 5\n[end ccccc ddddd]")
    paste(message("Hit Points: 8 → 1", code="ccccc"))
    assert (character().numbers["xp"], character().numbers["hp"]) == (0, 5)


def test_chat_around_a_message_is_named_and_left_out():
    quoted = "".join(f"> {line}\r\n" for line in f"[21:04] Jo: {message('Money: 4 -> 9')}\nsee you".splitlines())
    assert paste(f"Hello\n{quoted}", ADA).lines[1:] == ["  Money: $4 → $9", "  Not taken in: see you"]


@pytest.mark.parametrize(
    "items",
    [
        "items: Rifle",
        "items: [a rifle, Mule]",
        "items:\n- Rifle (1 used)",
        "items:\n- Rifle (2 ammo left)",
        "items:\n- 2 rifles",
        "items:\n- Rifle: 2",
        "items:\n- Rifle: {used: 1}",
        "items:\n- name: Rifle\n  left: 1 # low\n- Mule",
        "items:\n- name: Rifle\n  used:\n    Ammo: 1\n- Mule",
        "items:\n- {name: Rifle, boxes: {Jams: 2, Ammo: 3}, used: {Jams: 1}}",
        "items:\n- {name: Case, text: Long., parts: {Holds: Rifle}}",
        "debilities:\n- {name: Rifle, text: Jammed.}",
    ],
)
def test_ticks_go_on_a_thing_however_it_is_written(items):
    def held():
        saved = parse_file(FILE, FILE.read_bytes(), words_for_conditions(game()))
        return saved, list(restore(game(), saved.saved).character.titles())

    FILE.write_text(ADA[: ADA.index("items:")] + items + "\n")
    file, before = held()
    paste_marks(game(), [file], message("Rifle, Ammo: 0 → 1 → 2 → 3"), write=True)
    _, after = held()
    assert [(one.name, one.count) for one in after] == [(one.name, one.count) for one in before]
    rifles = [next(one for one in things if one.name == "Rifle") for things in (before, after)]
    assert rifles[1].used == rifles[0].used | {"ammo": 3}


def test_the_second_of_two_things_is_told_from_the_first():
    paste(message("Rifle #2, Ammo: 0 → 1"), ADA + "  - Rifle\n")
    assert [item.used for item in character().items] == [{}, {}, {}, {"ammo": 1}]


def test_a_wound_leaves_the_maximum_and_healing_leaves_no_trace():
    file = "format: 1\ngame: starter\nid: ada\npasted: ccccc\n"
    file += "stats: {Brawn: 1}\nvalues: {hp: auto}\nitems: [{name: Goat, hp: 4}]\n"
    paste(message("Hit Points: 6 → 2", "Goat, HP: 4 → 0"), file, "starter")
    ada = character("starter")
    assert (DerivedStats(game("starter"), ada).number("hp"), ada.current, ada.items[0].current) == (7, {"hp": 2}, 0)
    paste(message("Hit Points: 2 → 7", "Goat, HP: 0 → 4", code="ddddd"), name="starter")
    assert FILE.read_text() == file.replace("ccccc", "ccccc bbbbb ddddd")


def test_commas_part_the_things_on_a_line_of_gear():
    paste(message("Gear: Odd sock (red, wet), 1,000 beads"), ADA)
    assert FILE.read_text().endswith("  - Mule\n  - Odd sock (red, wet)\n  - 1,000 beads\n")


def test_a_condition_is_not_counted_twice():
    paste(message("Hit Points: 6 → 4"), ADA + "conditions: [Fever -2 hp]\n")
    assert "hp: 6 " in FILE.read_text()


def test_a_number_that_the_gm_changed_too_stays_and_the_players_is_noted():
    shown = paste(message("Money: 2 → 9", "Hit Points: 8 → 2 → 5"), ADA)
    assert (character().numbers["money"], character().numbers["hp"]) == (4, 5)
    assert "Money: 2 → 9" in character().notes["Notes"] and "changed to $4" in shown.lines[-1]


@pytest.mark.parametrize("notes", ["", "notes:\n", "notes: Owes Bo\n", "notes:\n- Owes Bo\n", "notes:\n- Look: Tall\n"])
def test_what_fits_nothing_is_added_to_the_notes(notes):
    lines = ["Hit Points: 8 → lots", "Harp, Strings: 0 → 1", "Rifle, Ammo: 0 → 9"]
    marks = message(*lines, "Notes: Secret: I did it", "Notes: After", "Gear: Odd sock")
    shown = paste(marks, ADA.replace("notes:\n  Notes: Owes Bo\n", notes))
    ada = character()
    assert ada.notes["Notes"] == "; ".join(["Owes Bo"] * ("Bo" in notes) + [*lines, "After"])
    assert (ada.numbers["hp"], ada.items[-1].name, ada.gm_notes[0].text) == (8, "Odd sock", "Secret: I did it")
    assert sum("is kept as a note" in line for line in shown.lines) == 3


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("values:\n  hp: 3", "no player's marks"),
        (MARKS.rpartition("\n")[0], "cut short"),
        (MARKS + "\n" + message("XP: 0 → 1").replace("\n", " "), "lost their line breaks"),
        (message(id_="zeb"), '"id: zeb"'),
        (MARKS + "\n" * 2000, "too long"),
    ],
)
def test_text_that_cannot_be_taken_changes_nothing(text, words):
    with pytest.raises(UserError) as raised:
        paste(text, ADA)
    assert words in str(raised.value.problems[0]) and FILE.read_text() == ADA


def test_the_command_finds_the_file_and_writes_only_when_told_to():
    Path("characters").mkdir()
    Path("characters/ada.yaml").write_text(ADA)
    Path("characters/other.yaml").write_text("format: 1\ngame: starter\n")
    Path("marks.txt").write_text(MARKS, "utf-8-sig")
    asked = run("paste", "--marks", "marks.txt")
    assert (asked.exit_code, Path("characters/ada.yaml").read_text()) == (1, ADA)
    assert "Mule, HP: 8 → 2" in asked.stdout and "--yes" in asked.stderr
    assert run("paste", "--yes", answers=MARKS).exit_code == 0
    assert Path("characters/ada.yaml").read_text() == MARKED
    Path("characters/copy.yaml").write_text(ADA)
    assert "copy.yaml:4" in run("paste", "--yes", answers=MARKS).stderr


def test_marks_for_a_pregen_say_how_to_keep_it():
    party = stack(game("starter"), "7")
    store_stack(game("starter"), party)
    assert "saddlestitch keep 7 2" in run("paste", answers=message(id_=party[1].id)).stderr


def test_an_id_outlasts_a_renamed_entry_and_goes_to_one_kept_file(copy):
    starter = copy("starter").write("extras.yaml", "- {name: Arquebus, boxes: {Shot: 2}}\n")
    before = stack(starter.load(), "7")
    starter.replace("game.yaml", "\ncreation:\n", "\ncreation:\n  - give: Arquebus\n")
    first = stack(starter.load(), "7", wishes=["Arquebus"])
    for file in ("game.yaml", "extras.yaml"):
        starter.replace(file, "Arquebus", "Musket")
    second = stack(starter.load(), "7", wishes=["Musket"])
    assert first[0].id == second[0].id and len({before[0].id, first[0].id, first[1].id}) == 3

    store_stack(starter.load(), second)
    kept = Path(run("keep", 7, 1).stdout.splitlines()[-1])
    kept.write_text(kept.read_text("utf-8").replace("level: 1", "level: 2"), "utf-8")
    again = Path(run("keep", 7, 1).stdout.splitlines()[-1])
    assert read_file(kept).identity == first[0].id != read_file(again).identity
