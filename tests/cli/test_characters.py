"""keep, level-up, and opening character files."""

import io
import shutil
from pathlib import Path
from unittest.mock import Mock

import pytest

from generator.cli.character_files import open_party
from generator.cli.options import CommonOptions
from generator.common.errors import UserError
from generator.views.as_json import as_json
from tests.saves.helpers import RIDER, stored, written
from tests.support.commands import run
from tests.support.games import game

pytestmark = pytest.mark.slow
SECOND = RIDER.replace("level: 1", "level: 2")


def kept(*arguments):
    result = run("keep", *arguments)
    assert result.exit_code == 0, result.output
    return Path(result.stdout.splitlines()[-1])


def refusal(*files, **options):
    with pytest.raises(UserError) as raised:
        open_party(CommonOptions(**options), files)
    return str(raised.value)


def test_keep_finds_the_game_and_needs_none_of_its_yaml(copy):
    edited = copy("starter")
    party = stored(edited.load())
    edited.write("game.yaml", "title: [broken")
    path = kept(77, 2)
    shutil.rmtree(edited.content)
    played, [character] = open_party(CommonOptions(strict=True), [path])
    assert path.parent == Path("characters")
    assert as_json(played, character) == as_json(game("starter"), party[1])


def test_keeping_again_never_overwrites():
    stored(game())
    path = kept(77, 1)
    assert "already kept" in run("keep", 77, 1).stdout and len(list(path.parent.iterdir())) == 1
    path.write_text("mine")
    assert kept(77, 1) != path and path.read_text() == "mine"


def test_each_character_of_one_seed_and_number_is_kept_and_told_apart():
    stored(game())
    stored(game(), count=6)
    stored(game(), level=3)
    said = run("keep", 77, 1).stdout
    assert "2 different" in said and "level 1" in said and "level 3" in said
    assert len(list(Path("characters").iterdir())) == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["123457", 1], 'Did you mean "123456"?'),
        (["123456", 4], "from 1 to 3"),
        (["../frontier/123456", 1], "No stack"),
        (["both", 1], "--game NAME: frontier, starter"),
        (["123456", 1, "--game", "starter"], "No stack of starter"),
    ],
)
def test_keep_says_what_it_could_not_find(arguments, message):
    for name, seed in (("frontier", "123456"), ("frontier", "both"), ("starter", "both")):
        stored(game(name), seed)
    result = run("keep", *arguments)
    assert result.exit_code == 1 and message in result.stderr and not Path("characters").exists()


def test_every_files_problems_are_told_at_once():
    first = written(RIDER.replace("hp: 7", "hp: lots") + "  - {name: Pan, damge: d6}\n", "a.yaml")
    told = refusal(first, written(RIDER.replace("Ada Quill", "Ada: the Kid"), "b.yaml"), Path("gone.yaml"))
    assert all(words in told for words in ("a.yaml:11", "a.yaml:18", '"damage"?', "b.yaml:3", "gone.yaml"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (RIDER.replace("format: 1", "format: 2\nwings: 2"), "ada.yaml:1: error: This file is in format 2"),
        (RIDER.replace("frontier", "fronteer"), "ada.yaml:2: error: There is no game"),
        (RIDER.replace("game: frontier\n", ""), 'has no "game"'),
        (RIDER.replace("level: 1", "level: 51"), "limit of 50"),
        ("- name: Rust and rail", "not a character file"),
        ("", "empty"),
    ],
)
def test_a_file_that_cannot_be_used(text, message):
    told = refusal(written(text))
    assert message in told and told.count("error:") == 1


def test_characters_of_two_games_are_not_mixed():
    other = written(RIDER.replace("frontier", "starter"), "b.yaml")
    assert 'b.yaml:2: error: This character is for "starter"' in refusal(written(RIDER), other)
    assert "--game says" in refusal(other, game="frontier")


def test_a_warning_is_told_and_is_fatal_only_when_strict(capsys):
    path = written(RIDER + "  - Riffle\n")
    open_party(CommonOptions(), [path])
    assert "ada.yaml:18: warning" in capsys.readouterr().err
    assert "Riffle" in refusal(path, strict=True)


def test_level_up_says_what_changed():
    result = run("level-up", written(SECOND + "  - Rifle\n"), "--ask", answers="combat\nrifle\n")
    assert "now level 3" in result.stdout and "Favored weapon: Rifle" in " ".join(result.stdout.split())
    assert "d6+4" in result.stdout and "Knife" not in result.stdout


def test_level_up_with_a_seed_repeats():
    first, second = written(RIDER, "a.yaml"), written(RIDER, "b.yaml")
    assert all("→" in run("level-up", path, "--seed", 5).stdout for path in (first, second))
    assert first.read_text() == second.read_text() != RIDER


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (SECOND, ["--ask"], "answers ran out"),
        (RIDER.replace("level: 1", "level: 50"), [], "limit of 50"),
        (RIDER.replace("frontier", "dungeon-electric"), [], "has no levels"),
        (RIDER.replace("hp: 7", "hp: lots"), [], "ada.yaml:11"),
    ],
)
def test_a_level_up_that_fails_leaves_the_file(text, options, message):
    path = written(text)
    result = run("level-up", path, *options, answers="A Spell\n")
    assert result.exit_code == 1 and message in result.stderr and path.read_text() == text


def test_ctrl_c_leaves_the_file(monkeypatch):
    keyboard = Mock(readline=Mock(side_effect=KeyboardInterrupt))
    monkeypatch.setattr("generator.cli.asking.sys", Mock(stdin=keyboard, stderr=io.StringIO()))
    path = written(SECOND)
    assert run("level-up", path, "--ask").exit_code == 130 and path.read_text() == SECOND
