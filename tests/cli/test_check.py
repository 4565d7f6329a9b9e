import subprocess
import sys

import pytest

from tests.support.commands import complaints, run
from tests.support.games import BUNDLED, ROOT


@pytest.mark.slow
@pytest.mark.parametrize("name", BUNDLED)
def test_bundled_games_pass_strictly(name):
    result = run("check", "--game", name, "--strict")
    assert (result.exit_code, complaints(result.stderr)) == (0, "") and "no errors" in result.stdout


@pytest.mark.parametrize("command", ["check", "roll", "book"])
def test_a_mistake_reads_like_a_compilers(copy, tmp_path, command):
    line = copy("starter").append("callings.yaml", "- name: Cook\n  damge: d6\n  text: Hot: very\n") + 1
    result = run(command)
    assert (result.exit_code, result.stdout) == (1, "") and not (tmp_path / "build").exists()
    assert result.stderr.replace("\\", "/").splitlines()[:3] == [
        f'content/starter/callings.yaml:{line}: error: "damge" is not a key that goes here.',
        f"   {line} |   damge: d6",
        '  fix: Did you mean "damage"?',
    ]
    assert result.stderr.endswith("2 problems.\n")


def test_strict_fails_on_a_warning(copy):
    copy("starter").write("more.yaml.txt", "- a")
    lenient, strict = run("check"), run("check", "--strict")
    assert (lenient.exit_code, strict.exit_code) == (0, 1)
    assert "warning" in lenient.stderr and lenient.stderr == strict.stderr


def test_a_formula_that_fails_only_for_some_characters(copy):
    line = copy("starter").replace("game.yaml", "6 + Brawn", "6 // Brawn")
    result = run("check")
    assert result.exit_code == 1 and f"game.yaml:{line}" in result.stderr and "zero" in result.stderr


@pytest.mark.slow
def test_a_misspelt_template(copy):
    copy("starter").write("templates/card-bakc.html", "<p>Hi</p>")
    result = run("check", "--strict")
    assert result.exit_code == 1 and 'Did you mean "card-back.html"?' in result.stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["check", "--game", "fronteir"], 'Did you mean "frontier"?'),
        (["check", "--content", "contnet"], 'Did you mean "content"?'),
        (["check", "--content", "content/starter"], '--game "starter"'),
        (["check", "--game", "frontier", "--variant", "sturdi"], 'Did you mean "sturdy"?'),
        (["roll", "--count", "5001"], "5,000"),
        (["roll", "--level", "51"], "50"),
    ],
)
def test_mistakes_on_the_command_line(copy, arguments, words):
    copy("starter")
    result = run(*arguments)
    assert result.exit_code == 1 and words in result.stderr


def test_a_game_cannot_send_escape_codes_to_the_terminal(copy):
    copy("starter").write("\u202emore.yaml", '- "\\e[2J"\n')
    result = run("check")
    assert result.exit_code == 1 and not {"\x1b", "\u202e"} & set(result.output)


@pytest.mark.slow
@pytest.mark.parametrize("command", ["check", "roll"])
def test_no_heavy_library_is_imported(copy, command):
    """Only a game's own style.css sends `check` to the typesetter."""
    folder = copy("frontier").path.resolve()
    (folder / "style.css").unlink()
    arguments = [sys.executable, "-X", "importtime", "-m", "generator", command, "--content", folder.parent]
    log = subprocess.run(arguments, capture_output=True, encoding="utf-8", check=True, cwd=ROOT).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "yaml" in imported and not imported & {"weasyprint", "pikepdf", "PIL", "starlette"}
