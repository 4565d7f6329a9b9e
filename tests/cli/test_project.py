"""A command does the same from any folder of a project, and no folder above is taken for one by mistake."""

from pathlib import Path

import pytest

from generator.content.files.project import in_project
from tests.saves.helpers import stored
from tests.support.commands import run
from tests.support.games import ROOT, Copy, game

pytestmark = pytest.mark.slow


@pytest.fixture
def go(tmp_path, monkeypatch):
    def go(folder):
        (tmp_path / folder).mkdir(parents=True, exist_ok=True)
        monkeypatch.chdir(tmp_path / folder)

    return go


def put(*names):
    for name in names:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).touch()


@pytest.mark.parametrize("folder", ["content", "content/frontier", "content/frontier/art", "characters", "a/b/c"])
def test_the_owners_game_is_used_from_any_folder(copy, go, folder):
    copy("frontier").write("broken.yaml", "- name: [")
    go(folder)
    result = run("check")
    assert result.exit_code == 1 and "broken.yaml:" in result.stderr and "bundled" not in result.stderr


@pytest.mark.parametrize(("folder", "options"), [("content", []), ("games", []), ("games", ["--content", ".."])])
def test_inside_a_game_it_is_the_default(tmp_path, go, folder, options):
    Copy(tmp_path / folder, "frontier")
    Copy(tmp_path / folder, "starter").replace("game.yaml", "Lantern and Rope", "Mine")
    go(f"{folder}/starter")
    assert run("check", *options).stdout.startswith("Mine:")
    assert run("check", "--game", "frontier", *options).stdout.startswith("Beyond the Road")


def test_inside_a_game_whose_game_file_is_misnamed(copy, go):
    (copy("starter").path / "game.yaml").rename("content/starter/gmae.yaml")
    go("content/starter")
    assert "Rename gmae.yaml" in run("check").stderr


def test_outputs_stacks_and_characters_are_the_projects_and_typed_paths_are_local(copy, go, tmp_path):
    copy("starter")
    go("notes/tuesday")
    printed = run("pregens", "--count", 1, "--seed", 4, "--name", "Ada").stdout.splitlines()[1]
    assert Path(printed).resolve() == tmp_path / "build/starter/pregens.pdf"
    assert run("keep", 4, 1).exit_code == run("new", "second").exit_code == 0
    assert not list(Path().iterdir()) and (tmp_path / "content/second").is_dir()
    go("characters")
    assert run("sheet", "ada.yaml", "--out", "here").exit_code == 0 and Path("here/starter/sheet-ada.pdf").exists()


def test_a_stack_that_the_released_version_stored_in_a_subfolder_is_found(copy, go, tmp_path):
    go("tuesday")
    stored(game("starter"))
    copy("starter")
    assert run("keep", 77, 1).exit_code == 0 and list(tmp_path.glob("characters/*.yaml"))


def test_a_bundled_game_is_announced_unless_it_is_the_projects_own(copy, monkeypatch):
    assert "bundled frontier" in run("check", "--strict").stderr
    copy("starter")
    assert run("check").stderr == ""
    result = run("check", "--game", "frontier", "--strict")
    assert result.exit_code == 0 and result.stderr.count("bundled frontier") == 1
    monkeypatch.chdir(ROOT / "docs")
    assert run("check", "--game", "starter").stderr == ""


@pytest.mark.parametrize(
    ("files", "folder", "project"),
    [
        (["content/posts/tags.yaml", "build/main.o", "stacks/web/app.json"], "a/b", "a/b"),
        (["content/posts/tags.yaml"], "content/me/rpg", "content/me/rpg"),
        (["build/x/.saddlestitch-files", "characters/ada.yaml"], "a/b", "a/b"),
        (["build/x/.saddlestitch-files"], "build/x", "."),
        (["characters/ada.yaml"], "characters", "."),
        (["stacks/x/latest.txt"], "a/b", "."),
        (["content/x/game.yaml", "a/content/y/Game.yml"], "a/b", "a"),
        (["content/x/game.yaml", "a/.git/HEAD"], "a/b", "a/b"),
        (["content/x/game.yaml", "content/x/.git/HEAD"], "content/x/art", "."),
        (["content/x/game.yaml", "characters/stacks/x/latest.txt"], "characters", "."),
        (["home/content/x/game.yaml", "content/x/game.yaml"], "home/a", "home/a"),
        (["home/content/x/game.yaml"], "home/characters", "home"),
    ],
)
def test_which_folder_is_the_project(go, tmp_path, monkeypatch, files, folder, project):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    put(*files)
    go(folder)
    assert in_project("build").resolve() == tmp_path / project / "build"
