"""The rename command, and the one message for a deleted thing."""

import json
import os
from pathlib import Path

import pytest

from generator.content.files.folder import GameFolder
from generator.content.loader import load_game
from generator.saves.files import read_file
from generator.saves.restoring import restore
from tests.support.commands import run

GAME = """\
title: Moor
values:
  hp: {name: Hit Points, formula: 4 + Might}
  luck: {name: Luck, boxes: 3, max: luck.boxes}
numbers: {fall: d6}
checks:
  - name: Test
    dice: d20
    bands: [{name: Fail, range: 10 or less}, {name: Pass, range: 11+, deals: damage}]
    naturals: [{name: Twenty, roll: 20, always: Pass}]
creation:
  - {roll: d6, into: Might}
  - {give: [Club, gear/Staff]}  # a Club for everyone
  - {pick: wares}
  - {add: Club.price, to: luck, if: has('club')}
variants:
  grim:
    set: {Club.damage: d8+Might, Wolf.hp: 9}
sheet: {current: Might}
"""
GEAR = """\
- {name: Club, damage: d6+Might, stat: Might, price: 2, bonus: {luck: 1}}
- name: Staff   # longer
  like: 'Club'
  text: "Twice a [[club]], at [[Club.price]]. Clubs splinter."
"""
BOOK = """\
# Rules

## Falling

A fall does [[numbers.fall]]. See [[Falling]], [the fall](#falling) and [[Club|the stick]].

[[table: wares]]

[[check: Test]]
"""
ADVENTURE = """\
name: The Den
foes:
  - {name: Wolf, hp: 4, Might: 12, damage: d6}
places:
  - {name: Cave, foes: Wolf, text: "A [[Wolf]] with [[Wolf.stats.Might]], and [[roll: wares as loot]]."}
  - {name: Pit, text: "[[odds: 1 Wolf each, Wolf]]"}
"""
CHARACTER = """\
format: 1
game: moor
variants: [grim]
name: Club
stats: {Might: 3}
values: {hp: auto, luck: 1 + bonuses}
current: {Might: 2}
conditions:
  - Bruised, -1 Might
items:
  - 2 clubs  # found
  - {name: Old Betsy, is: Club}
  - Lamp
"""
FILES = {
    "content/moor/game.yaml": GAME,
    "content/moor/stats.yaml": "- Might\n",
    "content/moor/gear.yaml": GEAR,
    "content/moor/wares.csv": "Name,Damage,Stat,Notes\nLamp,,,Not a Club\nSling,d4+Might,Might,Lamp oil\n",
    "content/moor/book.md": BOOK,
    "content/moor/adventure.yaml": ADVENTURE,
    "content/moor/style.css": '.of-luck .tick[data-for="Luck"] { color: red }\n',
    "content/moor/art/cards/club.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"/>',
    "content/moor/art/faces/1 arm/raised, for club.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"/>',
    "characters/ada.yaml": CHARACTER,
    "characters/other.yaml": CHARACTER.replace("moor", "fen"),
}


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())


def files():
    return {path.as_posix(): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def text(name):
    return Path(name if name.startswith("characters") else f"content/moor/{name}").read_text("utf-8")


@pytest.fixture(autouse=True)
def moor(in_an_empty_folder):
    for name, content in FILES.items():
        write(name, content)


def rename(*names):
    result = run("rename", *names)
    assert result.stderr == ""
    assert result.exit_code == 0
    return result.stdout


def refusal(*names):
    before, result = files(), run("rename", *names)
    assert result.exit_code == 1
    assert files() == before
    return result.stderr


def test_an_entry_is_renamed_wherever_it_is_meant():
    said = rename("Club", "War Maul")
    assert text("game.yaml") == (
        GAME.replace("[Club,", "[War Maul,")
        .replace("Club.price", "War_Maul.price")
        .replace("'club'", "'war maul'")
        .replace("Club.damage", "War Maul.damage")
    )
    assert text("gear.yaml") == GEAR.replace("[club]", "[war maul]").replace("Club", "War Maul", 3)
    assert text("book.md") == BOOK.replace("Club", "War Maul")
    assert text("characters/ada.yaml") == CHARACTER.replace("clubs", "War Maul").replace("is: Club", "is: War Maul")
    assert text("characters/other.yaml") == FILES["characters/other.yaml"]
    pictures = {Path(name).name for name in files() if name.endswith(".svg")}
    assert pictures == {"war-maul.svg", "raised, for war maul.svg"}
    changed, left = said.replace(os.sep, "/").split("is left on these lines")
    assert "content/moor/gear.yaml, lines 1, 3, 4\n" in changed
    assert "content/moor/art/cards/club.svg, which is now war-maul.svg" in changed
    assert [line.split(": ")[0].strip() for line in left.splitlines()[1:]] == [
        "content/moor/game.yaml:13",
        "content/moor/gear.yaml:4",
        "content/moor/wares.csv:2",
        "characters/ada.yaml:4",
    ]


def test_a_stat_is_renamed_in_formulas_dice_creatures_and_conditions():
    rename("might", "raw power")
    for name in ("game.yaml", "gear.yaml", "wares.csv", "stats.yaml", "adventure.yaml", "characters/ada.yaml"):
        old = FILES.get(name) or FILES[f"content/moor/{name}"]
        in_sums = old.replace("+Might", "+Raw_power").replace("+ Might", "+ Raw_power")
        assert text(name) == in_sums.replace("Might", "Raw power")


@pytest.mark.parametrize(
    ("old", "new", "file", "expected"),
    [
        ("Luck", "Fate", "game.yaml", "  fate: {name: Fate, boxes: 3, max: fate.boxes}\n"),
        ("Luck", "Fate", "style.css", '.of-fate .tick[data-for="Fate"]'),
        ("Hit Points", "Grit", "game.yaml", "  hp: {name: Grit,"),
        ("Pass", "Win", "game.yaml", "always: Win}"),
        ("Test", "Trial", "book.md", "[[check: Trial]]"),
        ("grim", "dark", "characters/ada.yaml", "variants: [dark]"),
        ("fall", "long drop", "book.md", "A fall does [[numbers.long drop]]."),
        ("Falling", "Long Drops", "book.md", "See [[Long Drops]], [the fall](#long-drops)"),
        ("Wolf", "Hound", "game.yaml", "Hound.hp: 9"),
        ("Wolf", "Hound", "adventure.yaml", 'foes: Hound, text: "A [[Hound]] with [[Hound.stats.Might]]'),
        ("gear", "arms", "game.yaml", "arms/Staff"),
        ("wares", "goods", "goods.csv", "Lamp,,"),
        ("stats", "virtues", "game.yaml", "\nstats: virtues\n"),
        ("Lamp", "Lamp, tin", "wares.csv", '"Lamp, tin",,,Not a Club\nSling,d4+Might,Might,Lamp oil\n'),
        ("Club", "Maul, big", "gear.yaml", '- {name: "Maul, big", damage'),
        ("Club", "Ogre's Toe", "gear.yaml", "like: 'Ogre''s Toe'"),
        ("Staff", "Staff: oak #1", "gear.yaml", '- name: "Staff: oak #1"   # longer'),
        ("Club", "9 Iron", "game.yaml", "{add: \"'9 Iron'.price\", to"),
        ("Club", "CLUB", "gear.yaml", "{name: CLUB,"),
    ],
)
@pytest.mark.slow
def test_each_sort_of_thing_and_name_there_and_back(old, new, file, expected):
    before = files()
    rename(old, new)
    assert expected in text(file)
    rename(new, old)
    if old != "Club" and new.replace(" ", "").isalpha():  # Quotation marks stay, and a plural does not come back.
        assert files() == before


def test_foes_are_renamed_in_the_plural():
    write("content/moor/adventure.yaml", ADVENTURE.replace("1 Wolf each", "2 wolves"))
    rename("Wolf", "Hound")
    assert "[[odds: 2 Hound, Hound]]" in text("adventure.yaml")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_line_ends_and_encodings_are_kept(encoding):
    def as_saved(typed):
        return ("# é😀\n" + typed).rstrip("\n").replace("\n", "\r\n").encode(encoding)

    write("content/moor/gear.yaml", as_saved(GEAR))
    rename("Might", "Force")
    assert files()["content/moor/gear.yaml"] == as_saved(GEAR.replace("Might", "Force"))


def test_a_reference_that_is_wrapped_keeps_its_line_break():
    rename("Club", "War Maul")
    write("content/moor/pack.yaml", "advice:\n  - text: >\n      Take a [[War\n      Maul]].\n")
    rename("War Maul", "Big Stick")
    assert text("pack.yaml") == "advice:\n  - text: >\n      Take a [[Big\n      Stick]].\n"


def test_a_table_in_the_book_is_followed_by_its_caption_heads_and_cells():
    table = "**Omens**\n\n| d2 | Omen | Might | Damage | Notes |\n|-|-|-|-|-|\n"
    table += "| 1 | *Cat* | +1 | d6 + Might | Might it? |\n| 2 | Roll on gear | | | A Cat |\n"
    write("content/moor/book.md", f"{BOOK}\n{table}")
    write("content/moor/game.yaml", GAME + "tables: {omens: {die: d2}}\n")
    for old, new in (("Might", "Raw Power"), ("Omens", "Signs"), ("Cat", "Owl"), ("gear", "arms")):
        assert run("rename", old, new).exit_code == 0
    assert text("book.md").endswith(
        "**Signs**\n\n| d2 | Omen | Raw Power | Damage | Notes |\n|-|-|-|-|-|\n"
        "| 1 | *Owl* | +1 | d6 + Raw_Power | Might it? |\n| 2 | Roll on arms | | | A Cat |\n"
    )


def test_a_stored_stack_follows_and_keeps_its_date():
    stack = {
        "format": 1,
        "characters": [{"name": "Club", "items": ["Club"]}],
        "remembered": {"Club": {"table": "gear"}},
    }
    write("stacks/moor/7/a.json", json.dumps(stack))
    os.utime("stacks/moor/7/a.json", (1000, 1000))
    rename("Club", "Épée")
    stack |= {"characters": [{"name": "Club", "items": ["Épée"]}], "remembered": {"Épée": {"table": "gear"}}}
    assert json.loads(files()["stacks/moor/7/a.json"]) == stack
    assert Path("stacks/moor/7/a.json").stat().st_mtime == 1000


def test_a_shared_name_must_be_told_apart():
    write("content/moor/suits.yaml", "- Club\n- Heart\n")
    said = refusal("Club", "Maul")
    assert '"gear/Club"' in said
    assert '"suits/Club"' in said
    before = files()
    rename("suits/Club", "Clover")
    assert files() == before | {"content/moor/suits.yaml": b"- Clover\n- Heart\n"}


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("Clob", "Maul", 'Did you mean "Club"?'),
        ("Club", "staff", 'The name "Staff" is taken'),
        ("Club", "Wolf", 'The name "Wolf" is taken'),
        ("Club", "Club", "already called"),
        ("Club", " ", "cannot be a name"),
        ("Club", "A|B", "cannot hold |"),
        ("hp", "grit", 'rename "value/Hit Points"'),
        ("Might", "Ogre's arm", "is not a"),
        ("gear", "game", "which is taken"),
        ("gear", "screen", "nothing was changed"),
    ],
)
def test_a_refusal_changes_nothing(old, new, words):
    assert words in refusal(old, new)


@pytest.mark.parametrize(
    ("line", "expected"),
    [("Staff (d6+2)", "Ox (d6+2)"), ("2 staves", "2 Ox"), ("Staff of office", "Staff of office")],
)
def test_a_players_line_is_changed_if_the_sheet_reads_it_as_the_entry(line, expected):
    write("characters/ada.yaml", f"{CHARACTER}  - {line}\n")
    rename("Staff", "Ox")
    assert text("characters/ada.yaml") == f"{CHARACTER}  - {expected}\n"


def test_a_stat_follows_in_loot_brackets_and_abbreviated():
    def character(whole, short):
        conditions = f'  - Mig sickness ({short} −1)\n  - "Weak: -1 {short}"\nitems:'
        loot = f"  - Ring of Might (+1 {whole})\n  - Axe (d6, +2 {short} and luck)\n  - Mig's hat\n"
        return CHARACTER.replace("Might", whole).replace("items:", conditions) + loot

    write("characters/ada.yaml", character("Might", "Mig"))
    rename("Might", "Force")
    assert text("characters/ada.yaml") == character("Force", "Force")


def test_the_line_of_a_character_that_stops_it_is_named():
    write("characters/ada.yaml", CHARACTER + "  - Charm (+1 Mig)\n")
    assert "ada.yaml:14: error" in refusal("Luck", "Mig")


def test_what_the_gm_has_handed_over_follows():
    write("characters/ada.yaml", CHARACTER + "  - {name: Pup, is: Wolf}\n")
    rename("Wolf", "Hound")
    assert text("characters/ada.yaml") == CHARACTER + "  - {name: Pup, is: Hound}\n"


def test_a_tie_keeps_an_apostrophe_and_takes_no_comma():
    rename("Club", "Ogre's Toe, Big")
    assert "content/moor/art/faces/1 arm/raised, for ogre's toe big.svg" in files()


def test_a_file_of_several_tables_keeps_its_name():
    write("content/moor/food.yaml", "food: [Bread]\ndrink: [Ale]\n")
    rename("food", "fare")
    assert text("food.yaml") == "fare: [Bread]\ndrink: [Ale]\n"


def test_a_players_own_thing_does_not_become_the_games():
    write("characters/ada.yaml", CHARACTER + "  - Maul\n")
    assert "This character would not be the same" in refusal("Club", "Maul")


def test_a_broken_character_stops_it():
    write("characters/ada.yaml", CHARACTER + "level: many\n")
    assert "ada.yaml has a mistake" in refusal("Club", "Maul")


def test_a_character_that_is_kept_elsewhere():
    write("guests/bo.yaml", CHARACTER)
    rename("Lamp", "Torch", "guests")
    assert files()["guests/bo.yaml"] == CHARACTER.replace("Lamp", "Torch").encode()


def test_a_bundled_game_is_not_changed():
    assert "not yours to change" in refusal("Rifle", "Gun", "--game", "frontier")


def test_a_change_that_fails_takes_back_those_before_it(monkeypatch):
    move = Path.rename

    def failing(path, to):
        if path.name.startswith("raised"):
            raise PermissionError(13, "Permission denied")
        return move(path, to)

    monkeypatch.setattr(Path, "rename", failing)
    assert "could not be written" in refusal("Club", "Maul")


def test_a_deleted_thing_gets_one_message_with_every_use():
    write("content/moor/gear.yaml", GEAR.partition("\n")[2])
    write(
        "content/moor/pack.yaml",
        "advice:\n  - text: |\n      A Club, and far enough along that the line is cut, a [[Club]].\n"
        "      Another [[Club]].\n",
    )
    said = run("check").stderr.replace(os.sep, "/")
    assert (said.count("error:"), said.count("warning:")) == (1, 0)
    assert "line is cut, a [[Club]]." in said.partition("take it out")[2]
    uses = [line.split(": ")[0].strip() for line in said.splitlines() if line.startswith("         content")]
    lines = ["book.md:5", "game.yaml:13", "game.yaml:15", "gear.yaml:2", "gear.yaml:3", "pack.yaml:3", "pack.yaml:4"]
    assert uses == [f"content/moor/{line}" for line in lines]


def test_a_counted_item_that_was_deleted_is_read_as_it_was_saved():
    write("characters/ada.yaml", CHARACTER + "  - 2 torches\nremembered:\n  Torch: {table: gear, text: It burns.}\n")
    restored = restore(load_game(GameFolder(Path("content/moor"))), read_file(Path("characters/ada.yaml")).saved)
    torch = restored.character.items[-1]
    assert (torch.name, torch.count, torch.entry.text) == ("Torch", 2, "It burns.")
    assert any('"Torch" is no longer in the game' in problem.cause for problem in restored.problems)
