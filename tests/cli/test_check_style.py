import pytest

from tests.support.commands import run, run_cold
from tests.support.forking import run_forked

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


def test_a_second_check_gives_the_same_warnings_until_the_style_is_mended(copy):
    game = copy("starter").write("style.css", "h1 { colour: red }")
    first, second = (run_forked("check", "--game", "starter") for _ in range(2))
    assert 'Did you mean "color"?' in first.stderr and second.stderr == first.stderr
    game.write("style.css", "h1 { color: red }")
    assert run_forked("check", "--game", "starter").stderr == ""


def test_a_style_is_checked_again_when_only_its_picture_has_changed(copy):
    game = copy("starter").write("style.css", "h1 { colour: red; background: url(dot.svg) }")
    for width in (2, 3):
        game.write("dot.svg", f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="2"/>')
        result = run_forked("check", "--game", "starter")
        assert result.returncode == 0 and 'Did you mean "color"?' in result.stderr
