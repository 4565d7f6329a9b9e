import pytest

from generator.rules.making import CharacterOrder, deal_stack
from generator.saves.recording import record
from generator.saves.yaml_text import file_text
from generator.views.as_json import as_json
from tests.saves.helpers import RIDER, opened
from tests.support.games import BUNDLED, ROOT, game
from tests.support.pdfs import letters, text_of
from tests.support.printing import print_document

DELVER = """\
format: 1
game: dungeon-electric
stats: {Charisma: 0, Constitution: 2, Dexterity: 1, Intelligence: 0, Strength: 0, Wisdom: 0}
values: {hp: auto, armor: auto}
features: [{name: Archery, kind: master}]
items: [Shortbow, Leather armor]
"""


def facts(text, name="frontier"):
    restored = opened(game(name), text)
    return as_json(game(name), restored.character), restored.problems


def damage(sheet):
    return {attack["name"]: attack["damage"] for attack in sheet["attacks"]}


@pytest.mark.slow
@pytest.mark.parametrize("name", [*BUNDLED, "barrow-mice", "ronde-de-nuit", "salvage-crew"])
def test_a_saved_character_is_the_same_character(name):
    played = game(name)
    for character in deal_stack(played, CharacterOrder("same", 25, 4 if played.settings.level_up else 1)):
        restored = opened(played, file_text(record(played, character)))
        assert as_json(played, restored.character) == as_json(played, character)
        assert not restored.problems


@pytest.mark.parametrize("name", ["No", "010", "Room #3", "a: b", "name:x", "{{ 7*7 }}", "*Star", "Kuźma 'K' \"Z\""])
def test_any_name_survives_saving(name):
    [character] = deal_stack(game(), CharacterOrder("1", names=[name]))
    character.items[0].name, character.notes[name] = name, f"{name}\nand more"
    again = opened(game(), file_text(record(game(), character))).character
    assert (again.name, again.items[0].name, again.notes[name]) == (name, name, f"{name}\nand more")


def test_a_bare_name_is_the_games_entry_with_the_sums_redone():
    sheet, problems = facts(RIDER + "  - rifle\n  - 3 ammo\n")
    assert damage(sheet)["Rifle"] == "d6+3"
    assert sheet["items"][1] == {"name": "Rifle", "boxes": {"Ammo": 6}}
    assert not problems


def test_a_renamed_item_is_still_its_entry():
    assert damage(facts(RIDER + "  - {name: Old Betsy, is: Rifle}\n")[0])["Old Betsy"] == "d6+3"


def test_a_change_to_an_entry_is_this_characters_alone():
    assert damage(facts(RIDER + "  - {name: Rifle, damage: 2d6}\n")[0])["Rifle"] == "2d6+1"
    assert str(game().lookup.entry("Rifle").damage) == "d6+2"


def test_an_item_of_ones_own_needs_no_warning():
    sheet, problems = facts(RIDER + "  - Pocket watch\n  - {name: Pan, damage: d6, stat: Dexterity}\n")
    assert {"name": "Pan", "damage": "d6", "stat": "Dexterity", "bonus": 2} in sheet["attacks"]
    assert {"name": "Pocket watch"} in sheet["items"]
    assert not problems


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("Riffle", 'Did you mean "Rifle"?'),
        ("Pa's old rifle", "is: Rifle"),
        ("{name: Betsy, is: Rifel}", 'Did you mean "Rifle"?'),
        ("Shapeshift", "move it under features"),
        ("{name: Pan, stat: Dextrity}", 'Did you mean "Dexterity"?'),
        ("{name: Ring, bonus: {Wisdom: 1}}", "Wisdom: 0 + bonuses"),
        ("{name: 3 ammo, improves: Riffle}", 'Did you mean "Rifle"?'),
    ],
)
def test_a_likely_slip_gets_a_warning(line, advice):
    sheet, [problem] = facts(f"{RIDER}  - {line}\n")
    assert problem.warning and advice in problem.fix and problem.place.file == "ada.yaml"
    assert len(sheet["items"]) == 2


@pytest.mark.parametrize(
    ("values", "hp", "armor"),
    [
        ("hp: auto, armor: auto", 10, 1),
        ("", 10, 1),
        ("hp: 17, armor: 5", 17, 5),
        ("Hit Points: 3 + auto, armor: 2 + bonuses", 13, 3),
        ("HP: AUTO − 1", 9, 1),
    ],
)
def test_a_plain_number_prints_as_typed_and_auto_is_worked_out(values, hp, armor):
    text = DELVER.replace("hp: auto, armor: auto", values)
    assert facts(text, "dungeon-electric")[0]["values"] == {"hp": hp, "armor": armor}


def test_a_skill_with_a_players_text_keeps_its_rank():
    sheet, problems = facts(DELVER.replace("master", "master, text: From elves."), "dungeon-electric")
    assert sheet["attacks"][0]["bonus"] == 2
    assert list(sheet["features"][0]["notes"].values()) == ["From elves."]
    assert not problems


@pytest.mark.parametrize(("typed", "money"), [("$1,000", 1000), ("2.50", 2.5), ("-4", -4)])
def test_money_as_people_write_it(typed, money):
    assert facts(RIDER.replace("money: 3", f"money: {typed}"))[0]["money"] == money


@pytest.mark.parametrize("typed", ["lots", "7.5", "1e9"])
def test_a_number_that_is_not_one_is_an_error_on_its_line(typed):
    [problem] = facts(RIDER.replace("hp: 7", f"hp: {typed}"))[1]
    assert not problem.warning and problem.place.line == 11


def test_a_misspelt_stat_keeps_its_number():
    sheet, [problem] = facts(RIDER.replace("Dexterity", "Dextrity"))
    assert sheet["stats"]["Dexterity"] == 2 and 'Did you mean "Dexterity"?' in problem.fix


def test_the_wording_is_todays_and_what_has_left_the_game_is_remembered(copy):
    [character] = deal_stack(game("starter"), CharacterOrder("1", wishes=["Poacher"]))
    text = file_text(record(game("starter"), character))
    edited = copy("starter")
    edited.replace("callings.yaml", "You leave no tracks", "You leave no scent")
    edited.replace("callings.yaml", "give: Bow", "give: Staff")
    edited.write("gear.yaml", edited.read("gear.yaml").replace("Bow", "Catapult"))
    edited.write("prices.yaml", "- {name: Bow, price: 3}")
    today = edited.load()
    restored = opened(today, text)
    [problem] = restored.problems
    assert problem.warning and "no longer in the game" in problem.cause and problem.place.source == "  - Bow"
    assert as_json(today, restored.character) == as_json(game("starter"), character)
    assert "no scent" in restored.character.features[0].entry.text


@pytest.mark.slow
def test_whatever_the_game_lacks_still_prints():
    text = DELVER.replace("Wisdom: 0", "Luck: 44").replace("kind: master}", "kind: wizard}, Runes, Juggling")
    text = text.replace("Shortbow", "{name: Ring, bonus: {mana: 1}, damage: d4, skill: Gone, text: '![x](../a.png)'}")
    text += "remembered: {Runes: {table: skills, stat: Luck, text: Old letters.}}"
    restored = opened(game("dungeon-electric"), text)
    assert all(problem.warning for problem in restored.problems)
    page = letters(text_of(print_document(game("dungeon-electric"), "sheet", [restored.character]).pdf))
    assert all(letters(words) in page for words in ("Luck 44", "Runes", "Old letters", "Juggling", "Ring"))


def test_the_manuals_example_is_a_character():
    example = (ROOT / "docs" / "characters.md").read_text("utf-8").split("```yaml\n")[1].split("```")[0]
    sheet, problems = facts(example)
    assert damage(sheet)["Rifle"] == "d6+3" and not problems
