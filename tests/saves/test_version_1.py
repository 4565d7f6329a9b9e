"""Files written for version 1 must open in every later release. Mend the program, never the fixtures."""

import re
import shutil
import zipfile
from pathlib import Path

import pytest

from generator.cli.character_files import open_party
from generator.cli.options import CommonOptions
from generator.views.as_json import as_json
from tests.support.commands import run
from tests.support.games import ROOT
from tests.support.pdfs import letters, page_texts, text_of
from tests.support.printing import print_document


@pytest.fixture(autouse=True)
def version_1(tmp_path):
    shutil.copytree(ROOT / "tests" / "fixtures" / "version-1", tmp_path, dirs_exist_ok=True)


def facts(file):
    game, [character] = open_party(CommonOptions(), [Path(file)])
    sheet = as_json(game, character)
    return sheet | {"attacks": {attack["name"]: (attack["damage"], attack["bonus"]) for attack in sheet["attacks"]}}


@pytest.mark.slow
@pytest.mark.parametrize("command", ["check", "book", "screen", "roll"])
def test_the_game_opens_without_a_warning(command):
    result = run(command, "--strict")
    assert result.exit_code == 0, result.output


def test_a_character_as_saved():
    sheet = facts("characters/as-saved.yaml")
    assert (sheet["name"], sheet["level"]) == ("Tern of the Grey Reach", 3)
    assert sheet["stats"] == {"Arm": 1, "Eye": 3, "Nerve": 1}
    assert sheet["values"] == {"hp": 15, "armor": 0, "money": 10, "dread": 1}
    assert sheet["attacks"] == {"Twin boathooks": ("d8+1", 1), "Fists": ("d6-2", 1)}
    assert [feature["kind"] for feature in sheet["features"]] == ["expert", "handy", "gift", "gift"]
    assert sheet["items"][1]["parts"]["Inside"]["name"] == "Call the Fog"


def test_a_character_edited_by_hand(capsys):
    sheet = facts("characters/edited.yaml")
    assert (sheet["name"], sheet["seed"], sheet["number"]) == ("Osk & Daughter", "010", 4)
    assert sheet["stats"] == {"Arm": 2, "Eye": 1, "Nerve": -1}
    assert sheet["values"] == {"hp": 11, "armor": 1, "money": 1250, "dread": 0}
    assert sheet["attacks"] == {"Persuader": ("d6+2", 4), "Frying pan": ("d6+1", 2), "Fists": ("d6-2", 2)}
    assert sheet["rolls"] == {"Catch your breath": "1d6+3"}
    warnings = capsys.readouterr().err
    assert warnings.count("warning") == 1 and "Eel Speech" in warnings


@pytest.mark.slow
def test_both_print():
    game, party = open_party(CommonOptions(), sorted(Path("characters").iterdir()))
    pages = letters(text_of(print_document(game, "sheet", party).pdf))
    for words in ("Burns 3 nights", "Eels owe you an answer", "Left-handed", "1,250 obols", "Pocket watch", "Heron"):
        assert letters(words) in pages


@pytest.mark.parametrize(("file", "level", "hp"), [("as-saved", 4, 17), ("edited", 3, 13)])
def test_both_level_up(file, level, hp):
    answers = "Nerve\n" + "\n" * 5
    assert run("level-up", f"characters/{file}.yaml", "--ask", "--seed", "1", answers=answers).exit_code == 0
    sheet = facts(f"characters/{file}.yaml")
    assert (sheet["level"], sheet["hp"]) == (level, hp)


def test_a_character_can_be_kept_from_its_stack():
    kept = run("keep", "winter", 2).stdout.splitlines()[-1]
    assert facts(kept)["name"] == "Charlock of the Grey Reach"


@pytest.mark.slow
def test_a_game_that_copied_the_released_templates_prints_everything_and_is_told_which_are_unused():
    commands = [("site", "--seed", 7), ("screen",)]
    assert [run(*command, "--out", "plain").exit_code for command in commands] == [0, 0]
    released, folder = (
        zipfile.ZipFile(ROOT / "tests/fixtures/version-1-templates.zip"),
        Path("content/ferrymen/templates"),
    )
    released.extractall(folder)
    unused = set(released.namelist()) - {"card-back.html", "site-home.html"}
    for command in commands:
        result = run(*command, "--out", "copied")
        assert result.exit_code == 0
        assert set(re.findall(r"warning: This copy of (\S+) is not used", result.stderr)) == unused

    def pdfs(out):
        return {path.name: page_texts(path) for path in Path(out).rglob("*.pdf")}

    assert {"book.pdf", "pregens.pdf", "cards.pdf", "screen.pdf"} <= set(pdfs("plain"))
    assert pdfs("copied") == pdfs("plain")
    assert all((folder / name).read_bytes() == released.read(name) for name in released.namelist())
