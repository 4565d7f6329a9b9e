"""saddlestitch odds."""

import pytest

from tests.support.commands import run
from tests.support.games import ROOT


def lines(*arguments):
    result = run("odds", *arguments)
    assert result.exit_code == 0
    return [" ".join(line.split()) for line in result.stdout.splitlines()]


def test_the_frontier_figures_are_printed_under_their_bands():
    printed = lines()
    assert printed[0] == "The Roll: 2d6 + trait"
    assert "Miss At a cost Success Triumph" in printed and "6− 7–9 10–11 12+" in printed
    assert "+0 41.7% 41.7% 13.9% 2.8%" in printed
    assert "+2 With a skill 5.1% 26.9% 32.4% 35.6%" in printed
    assert "Endure: 2d6 + trait" in printed


def test_ranks_naturals_and_binary_checks():
    printed = lines("--game", "dungeon-electric")
    assert "-3 83.3% 0.0% 13.9% 2.8% 0.0%" in printed
    assert "+3 Master 2.8% 0.0% 25.0% 30.6% 41.7%" in printed
    assert "+0 58.3% 41.7%" in printed and "+0 Trained 41.7% 58.3%" in printed


def test_bonus_picks_the_rows():
    rows = [line.split()[0] for line in lines("--bonus", "-1", "--bonus", "5") if "%" in line]
    assert set(rows) == {"-1", "+5"}


def test_a_roll_under_check_shows_plain_numbers():
    printed = lines("--content", ROOT / "tests" / "games", "--game", "barrow-mice", "--bonus", "12")
    assert "12 40.0% 60.0%" in printed and "12 Brought up to it 16.0% 84.0%" in printed


@pytest.mark.parametrize("columns", ["80", "40"])
def test_no_figure_is_cut_in_a_narrow_terminal(monkeypatch, columns):
    monkeypatch.setenv("COLUMNS", columns)
    assert any(line.endswith("83.3% 0.0% 13.9% 2.8% 0.0%") for line in lines("--game", "dungeon-electric"))


def test_the_figures_follow_the_yaml(copy):
    copy("starter").replace("game.yaml", "dice: 2d6", "dice: d12")
    assert "+0 50.0% 25.0% 25.0%" in lines()


def test_a_game_without_checks_says_so(copy):
    starter = copy("starter").write("game.yaml", "title: Diceless\n")
    for file in ("book.yaml", "screen.yaml", "callings.yaml", "gear.yaml"):
        (starter.path / file).unlink(missing_ok=True)
    assert lines() == ["This game declares no checks."]


@pytest.mark.slow
@pytest.mark.parametrize("command", ["odds", "check", "book", "screen"])
def test_odds_that_take_too_long_are_refused_at_their_line(copy, monkeypatch, command):
    monkeypatch.setattr("generator.common.limits.ODDS_STEPS", 20_000)
    starter = copy("starter").write("screen.yaml", "- {name: Odds, text: '[[odds: Storm]]'}")
    starter.append("book.yaml", "- {name: Odds, text: '[[odds: Storm]]'}\n")
    check = "{name: Storm, dice: (6d4! + 6d6! + 4d8! + 4d12!) keep 9, bands: [{name: Calm, range: 84 or less}, "
    line = starter.replace("game.yaml", "checks:\n", f"checks:\n  - {check}{{name: Gale, range: 85+}}]}}\n")
    result = run(command)
    assert result.exit_code == 1 and f"game.yaml:{line + 1}:" in result.stderr and "20,000 steps" in result.stderr


def test_so_are_a_tables_dice(copy, monkeypatch):
    monkeypatch.setattr("generator.common.limits.ODDS_STEPS", 1_000)
    problems = copy("starter").write("omens.yaml", "die: 23d7\nentries: [Owl, Comet]").problems()
    assert "limit of 1,000 steps" in problems[0].cause and problems[0].place.line == 1
