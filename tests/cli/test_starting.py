"""A command imports and reads only what it uses."""

import os

import pytest

from tests.support.commands import run, run_cold

pytestmark = pytest.mark.slow
FOR_PRINTING = {"weasyprint", "pikepdf", "PIL", "fontTools", "multiprocessing", "rich"}


def imported_by(*arguments):
    """Return the modules that the command and its workers import, with the package of each."""
    result = run_cold(*arguments, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert result.returncode == 0
    modules = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "generator.content.game" in modules
    return modules | {name.partition(".")[0] for name in modules}


def test_roll_imports_nothing_that_only_pages_need(copy):
    copy("frontier")
    assert not imported_by("roll") & {*FOR_PRINTING, "tinycss2", "generator.press", "generator.pages"}


def test_only_the_first_check_of_a_style_imports_the_typesetter(copy):
    copy("frontier")
    assert "weasyprint" in imported_by("check")
    assert not imported_by("check") & FOR_PRINTING


def test_a_game_without_a_style_starts_no_typesetter(copy):
    (copy("starter").path / "style.css").unlink()
    assert "generator.press" not in imported_by("check", "--game", "starter")


@pytest.mark.parametrize("command", [("roll", "--seed", "7"), ("odds",)])
def test_a_picture_that_cannot_be_read_does_not_stop_a_command_that_shows_none(copy, command):
    game = copy("frontier")
    before = run(*command)
    game.write("art/cards/rope.svg", "<svg")
    after = run(*command)
    assert (after.exit_code, after.output) == (0, before.output)
    assert "rope.svg" in run("check").stderr
