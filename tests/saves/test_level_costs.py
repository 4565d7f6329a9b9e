"""level-up says when a character cannot pay for the level."""

import pytest

from tests.saves.helpers import written
from tests.support.commands import run

HERO = "format: 1\ngame: starter\nlevel: 2\nstats: {Brawn: 0, Speed: 0, Wits: 0}\nvalues: {deeds: 4}\n"


def with_step(copy, step):
    starter = copy("starter")
    starter.replace("game.yaml", "\nvalues:\n", "\nvalues:\n  deeds: {name: Deeds}\n")
    starter.replace("game.yaml", "\nlevel_up:\n", f"\nlevel_up:\n  - {{to: deeds, {step}}}\n")
    return written(HERO)


@pytest.mark.parametrize(
    ("step", "needed"),
    [
        ("add: -10, if: deeds >= 10", 10),
        ("add: -10", 10),
        ("add: -100 * level", 300),
        ("add: -deeds, if: deeds > 7", 8),
        ("add: -3, times: 2", 6),
        ("add: -4, if: deeds >= 4", None),
        ("add: -deeds", None),
        ("add: -10, if: level is even", None),
        ("add: 1, if: deeds >= 10", None),
    ],
)
def test_a_shortfall_is_told_and_the_level_still_gained(copy, step, needed):
    path = with_step(copy, step)
    result = run("level-up", path)
    assert result.exit_code == 0 and "level: 3" in path.read_text()
    warning = f"ada.yaml:5: warning: Deeds is only 4, and level 3 takes {needed}."
    assert result.stderr.splitlines()[:1] == [warning] * bool(needed)


def test_strict_refuses_the_level(copy):
    path = with_step(copy, "add: -10")
    assert run("level-up", path, "--strict").exit_code == 1 and path.read_text() == HERO
