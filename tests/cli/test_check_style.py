import sys
from subprocess import run as run_process

import pytest

from tests.support.commands import run, run_cold

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("rule", "told"),
    [
        ("h1 { colour: red }", 'Did you mean "color"?'),
        (".no-page-has-this { margin: 3 }", "invalid value"),
        ("@media print { p { color: redd } }", "invalid value"),
        ("@page { sise: a4 }", "unknown property"),
    ],
)
def test_check_warns_of_css_that_would_be_ignored(copy, rule, told):
    copy("starter").write("style.css", f"p {{ color: red }}\n{rule}\n")
    result = run("check", "--game", "starter")
    assert result.exit_code == 0
    assert "style.css:2: warning" in result.stderr and told in result.stderr
    assert run("check", "--game", "starter", "--strict").exit_code == 1


def test_a_sound_style_with_pictures_and_rules_for_the_screen_passes(copy):
    game = copy("starter").write("dot.svg", '<svg xmlns="http://www.w3.org/2000/svg" width="2" height="2"/>')
    game.write("style.css", "html { background: url(dot.svg); --a: 1mm }\n@media screen { a { cursor: help } }")
    result = run_cold("check", "--game", "starter", "--strict")
    assert (result.returncode, result.stderr) == (0, "")


def test_a_game_without_a_style_starts_no_typesetter(copy):
    (copy("starter").path / "style.css").unlink(missing_ok=True)
    command = [sys.executable, "-X", "importtime", "-m", "generator", "check", "--game", "starter"]
    imports = run_process(command, capture_output=True, text=True, check=True).stderr
    assert "generator.content.game" in imports and "generator.press" not in imports
