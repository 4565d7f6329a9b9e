"""Any input ends in a value or a clear message."""

import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from generator.common import limits
from generator.common.errors import Mistake, UserError
from generator.content.dice.die_ranges import parse_span, parse_table_die
from generator.content.dice.notation import parse_dice
from generator.content.model.formula import parse_formula
from generator.content.yaml.reader import read_yaml
from tests.content.fuzzing import EDITS, SIGNS, VALUES, check_ends_well, damaged
from tests.support.games import Copy


def made_of(*pieces):
    return st.lists(st.sampled_from(pieces), max_size=9).map("".join) | st.text(max_size=12)


DICE = made_of(*"dD0126%+-−x×() ", "d6", "2d4", "100", "1001", " keep ", "drop", "lowest", "kh", "٣", "²")
FORMULAS = made_of(
    *"+-*/%~()[],.|'01a", "**", "//", " if ", " else ", " is ", "even", " not ", " in ", "==", "<", "level", "min(",
    "abs(", "has(", "'x'", "1e999", "9" * 40, "__class__", "divisibleby", "none", "}}", "٣",
)  # fmt: skip


@settings(max_examples=200)
@given(DICE)
def test_dice_that_parse_are_in_bounds_and_print_as_themselves(text):
    try:
        dice = parse_dice(text)
    except Mistake as mistake:
        assert mistake.fix
    else:
        assert sum(len(pool.sizes) for pool in dice.pools) <= limits.DICE and len(dice.totals()) > 0
        assert parse_dice(dice.spelled("keep", "keep lowest")) == dice


@given(DICE)
def test_table_dice_and_ranges(text):
    for parse in (parse_table_die, parse_span):
        try:
            assert str(parse(text))
        except Mistake as mistake:
            assert mistake.fix


@settings(max_examples=400)
@given(FORMULAS)
def test_formulas(text):
    names = {"min": min, "abs": abs, "has": lambda word: True}
    try:
        assert abs(parse_formula(text).number(lambda name: names.get(name, 2))) <= limits.NUMBER
    except Mistake as mistake:
        assert mistake.fix
    except UserError as error:
        assert error.problems[0].fix


@settings(max_examples=400)
@given(
    st.binary(max_size=40) | st.lists(st.sampled_from([*SIGNS, *VALUES, "a: ", "\n- "])).map("".join).map(str.encode)
)
def test_any_bytes(data):
    file = read_yaml(data, "any.yaml")
    assert file.root is not None or file.problems
    assert all(problem.place.line >= 1 and problem.fix and str(problem) for problem in file.problems)


@pytest.mark.parametrize("name", ["starter", "dungeon-electric"])
@settings(max_examples=8)
@given(which=st.integers(0, 1000), edits=EDITS)
@pytest.mark.slow
def test_a_damaged_game(name, which, edits):
    with tempfile.TemporaryDirectory() as folder:
        copy = Copy(Path(folder), name)
        files = [*sorted(path.name for path in copy.path.glob("*.yaml")), "game.yaml", "game.yaml"]
        file = files[which % len(files)]
        copy.write(file, damaged(copy.read(file), edits).encode())
        check_ends_well(copy, with_sheets=name == "starter" and which % 4 == 0)
