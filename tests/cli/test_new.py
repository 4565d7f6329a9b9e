"""saddlestitch new."""

import json
import re
from pathlib import Path

import pytest

from tests.support.commands import run
from tests.support.games import folder_of
from tests.support.pdfs import letters, text_of

pytestmark = pytest.mark.slow


def files_in(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()
    }


def test_it_names_the_files_and_the_next_command():
    result = run("new", "my-game")
    *paths, advice = result.stdout.splitlines()
    assert result.exit_code == 0
    assert sorted(map(Path, paths)) == sorted(p for p in Path("content/my-game").iterdir() if p.is_file())
    assert advice.endswith("saddlestitch book --game my-game")
    assert run("check", "--strict").exit_code == 0


def test_every_output_builds_at_once():
    run("new", "my-game")
    result = run("all", "--strict", "--seed", 7)
    assert result.exit_code == 0, result.output
    for output in ("book", "sheet", "pregens", "screen", "cards", "booklet", "pack"):
        assert letters("Lantern and Rope") in letters(text_of(Path(f"build/my-game/{output}.pdf"))), output


@pytest.mark.parametrize("source", ["frontier", "dungeon-electric"])
def test_from_copies_a_bundled_game_whole(source):
    assert run("new", "mine", "--from", source).exit_code == 0
    assert files_in("content/mine").keys() >= files_in(folder_of(source)).keys()
    ours, theirs = (run("roll", "--json", "--seed", 1, "--game", name).stdout for name in ("mine", source))
    assert json.loads(ours) == json.loads(theirs)


def test_from_copies_a_game_of_your_own_with_its_edits():
    run("new", "first")
    Path("content/first/moods.yaml").write_text("- Glum\n")
    assert run("new", "second", "--from", "first").exit_code == 0
    assert files_in("content/second") == files_in("content/first")


def test_each_file_names_a_schema_that_came_with_it():
    run("new", "mine", "--from", "frontier")
    for path in Path("content/mine").glob("*.yaml"):
        schema = re.match(r"# yaml-language-server: \$schema=(.+)", path.read_text("utf-8"))[1]
        assert "$schema" in json.loads((path.parent / schema).read_text("utf-8"))


def test_content_says_where_it_goes():
    advice = run("new", "Dark Days", "--content", "my games").stdout.splitlines()[-1]
    assert advice.endswith('--game "Dark Days" --content "my games"')
    assert run("check", "--game", "Dark Days", "--content", "my games").exit_code == 0


@pytest.mark.parametrize("existing", ["content/mine/notes.txt", "content/mine", "content/Mine/game.yaml"])
def test_it_never_writes_over_or_beside_what_is_there(existing):
    Path(existing).parent.mkdir(parents=True)
    Path(existing).write_text("precious")
    before = files_in(".")
    result = run("new", "mine")
    assert result.exit_code != 0 and "already exists" in result.stderr
    assert files_in(".") == before


def test_an_empty_folder_is_used():
    Path("content/mine").mkdir(parents=True)
    assert run("new", "mine").exit_code == 0 and Path("content/mine/game.yaml").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["../up"], "cannot be a folder's name"),
        (["a/b"], "cannot be a folder's name"),
        (["con"], "cannot be a folder's name"),
        (["mine", "--from", "fronteir"], 'Did you mean "frontier"?'),
    ],
)
def test_a_mistake_writes_nothing(arguments, message):
    result = run("new", *arguments)
    assert result.exit_code != 0 and message in result.stderr
    assert not list(Path().iterdir())


def test_a_file_called_content_gets_a_message():
    Path("content").write_text("precious")
    result = run("new", "mine")
    assert result.exit_code != 0 and "content" in result.stderr and "fix:" in result.stderr
    assert files_in(".") == {"content": b"precious"}
