"""Formulas and references read the same figures."""

import pytest

from generator.content.references import without_references
from generator.rules.derived_stats import DerivedStats
from tests.support.games import Copy
from tests.support.printing import party


@pytest.fixture
def starter(tmp_path):
    copy = Copy(tmp_path, "starter")
    copy.append("game.yaml", "numbers: {toll: 3, fall: 2d4+1}\n")
    return copy


def hit_points(copy, formula):
    copy.replace("game.yaml", "formula: 6 + Brawn", f'formula: "{formula}"')
    of = copy.load()
    derived = DerivedStats(of, party(of, 1)[0])
    return derived.number("hp"), derived.number("Brawn")


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("Bow.boxes.Arrows + Troll.hp", 18),
        ("Spear.damage.best * 10 + Spear.damage.worst", 72),
        ("Just_about.range.best - Just_about.range.worst", 2),
        ("'arms/Bow'.boxes.arrows", 6),
        ("gear.count + gear.die.best", 12),
        ("numbers.toll + numbers.fall.best", 12),
        ("Each_level.add + sheet.grid", 13),
        ("1.5 * 2 + ('Spear.damage' == 'Spear.' ~ 'damage')", 4),
    ],
)
def test_a_formula_reads_a_figure(starter, formula, expected):
    assert hit_points(starter, formula)[0] == expected


def test_the_best_of_dice_that_name_a_stat_is_the_characters_own(starter):
    starter.replace("game.yaml", "roll: 2d6", "roll: 2d6 + Brawn + 4")
    found, brawn = hit_points(starter, "Purse.roll.best")
    assert found == 16 + brawn


def test_prose_prints_figures_and_formulas_with_theirs_filled_in(starter):
    starter.replace("game.yaml", "6 + Brawn", "numbers.fall.best + Brawn - armor")
    text = "[[numbers.fall]], [[numbers.fall.worst]], [[Stats.assign]], [[hp.formula]], [[Rope.name]]"
    assert without_references(starter.load(), text) == "2d4+1, 3, 2, 1, 0, 9 + Brawn - Armor, Rope"


@pytest.mark.parametrize(
    ("formula", "said"),
    [
        ("Spear.damage + 1", "Put .best or .worst after it."),
        ("Spear.damge.best", 'Did you mean "damage.best"?'),
        ("Spaer.damage.best", 'Did you mean "Spear"?'),
        ("Trouble.range.worst", "6− has no worst"),
        ("[[Spear.damage.best]] + 1", "without brackets"),
        ("numbers.tol", 'Did you mean "numbers.toll"?'),
        ("hp.formula + 1", "in a loop"),
        ("Spear.__class__", 'has no "__class__"'),
        ("(1).real", "is not a formula"),
    ],
)
def test_a_figure_that_is_no_number_is_told_at_its_line(starter, formula, said):
    line = starter.replace("game.yaml", "formula: 6 + Brawn", f'formula: "{formula}"')
    (problem,) = starter.problems()
    assert said in f"{problem.cause} {problem.fix}"
    assert problem.place.line == line


def test_a_formula_cannot_read_what_is_the_gms(starter):
    starter.write("gm/horrors.yaml", "- {name: Lich, hp: 40}\n")
    starter.replace("game.yaml", "6 + Brawn", "Lich.hp")
    assert "for the GM alone" in starter.problems()[0].cause


def test_a_formula_prints_a_values_name_only_where_it_reads_that_value(starter):
    starter.replace("game.yaml", "formula: 6 + Brawn", "formula: \"armor + (Rope.name == 'no armor')\"")
    printed = without_references(starter.load(), "[[hp.formula]]")
    assert printed == "Armor + (Rope == 'no armor')"
