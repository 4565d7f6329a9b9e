"""roll: its output, wishes, --ask and --save."""

import json
from pathlib import Path

import pytest

from generator.cli.character_files import open_party
from generator.cli.options import CommonOptions
from generator.views.as_json import as_json
from tests.support.commands import run
from tests.support.games import BUNDLED

ENTER = "\n" * 60


def rolled(*arguments, answers=None):
    result = run("roll", "--json", *arguments, answers=answers)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def names(held_entries):
    return [held["name"] for held in held_entries]


def test_json_stands_alone_and_a_new_seed_is_told_beside_it():
    result = run("roll", "--json")
    assert json.loads(result.stdout) == rolled("--seed", result.stderr.partition("Seed ")[2].strip())


@pytest.mark.parametrize("name", BUNDLED)
def test_the_terminal_shows_the_whole_character(name):
    options = ("--game", name, "--seed", 8, "--count", 10)
    text = run("roll", *options).stdout
    words = " ".join(text.split())
    for character in rolled(*options):
        held = names(character["features"] + character["items"] + character["attacks"])
        assert all(fact in words for fact in (character["name"], *held, *character["notes"].values()))
    assert "[[" not in text and text.endswith("Seed 8\n") and max(map(len, text.splitlines())) <= 100


def test_text_is_shown_as_typed_but_sends_no_escape_codes():
    assert "[bold]Ada  ]0;x" in run("roll", "--name", "[bold]Ada \x1b]0;x\x07").stdout


def test_wishes_are_granted():
    party = rolled("--with", "shapeshift", "--with", "Rifle", "--name", "Ada Quill", "--count", 5, "--seed", 1)
    assert names(party)[0] == "Ada Quill" != names(party)[1]
    assert all("Shapeshift" in names(c["features"]) and "Rifle" in names(c["items"]) for c in party)


@pytest.mark.parametrize(
    ("wishes", "message"),
    [(["--with", "Shapeshfit"], '"Shapeshift"?'), (["--with", "Rifle", "--with", "Axe"], "can have Rifle and Axe")],
)
def test_an_impossible_wish_is_refused_before_any_question(wishes, message):
    result = run("roll", "--ask", *wishes, answers=ENTER)
    assert result.exit_code == 1 and message in result.stderr and "roll for me" not in result.output


@pytest.mark.parametrize("name", BUNDLED)
def test_roll_for_me_gives_the_character_that_the_seed_gives(name):
    assert rolled("--game", name, "--seed", 3, "--ask", answers=ENTER) == rolled("--game", name, "--seed", 3)


def test_answers_are_numbers_or_names_and_a_wrong_one_is_asked_again():
    answers = "0\nscolar\nschol\n3\nbrawn\n\n\n\nAda Quill\n"
    result = run("roll", "--game", "starter", "--seed", 1, "--ask", "--json", answers=answers)
    [ada] = json.loads(result.stdout)
    assert (ada["name"], names(ada["features"])) == ("Ada Quill", ["Scholar"])
    assert ada["stats"] == {"Brawn": 1, "Speed": 0, "Wits": 2}
    assert 'Did you mean "Scholar"?' in result.stderr


def test_save_writes_the_character_that_was_shown_and_never_overwrites():
    [shown] = rolled("--seed", 2, "--level", 5, "--variant", "sturdy", "--save", "party/ada.yaml")
    path = Path("party/ada.yaml")
    played, [character] = open_party(CommonOptions(strict=True), [path])
    assert as_json(played, character) == shown | {"seed": "", "number": 0} and played.variants == ("sturdy",)
    before, result = path.read_bytes(), run("roll", "--ask", "--save", path, answers=ENTER)
    assert result.exit_code == 1 and "roll for me" not in result.output and path.read_bytes() == before


@pytest.mark.parametrize("options", [["--count", 2], ["--ask"]])
def test_a_roll_that_fails_saves_nothing(options):
    assert run("roll", "--save", "ada.yaml", *options, answers="").exit_code == 1
    assert not Path("ada.yaml").exists()
