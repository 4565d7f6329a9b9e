from pathlib import Path

import pytest

from generator.common.errors import UserError
from generator.saves.stacks import find_kept, latest_stack
from generator.views.as_json import as_json
from tests.saves.helpers import stored
from tests.support.games import game


def test_the_latest_stack_is_the_last_one_stored_for_that_game():
    assert latest_stack(game()) is None
    stored(game(), "a")
    stored(game(), "b", level=3)
    party = stored(game(), "a")
    stored(game("starter"), "c")
    assert [as_json(game(), c) for c in latest_stack(game())[1]] == [as_json(game(), c) for c in party]


def test_a_later_stack_leaves_the_earlier_ones():
    stored(game())
    first = {path: path.read_bytes() for path in Path("stacks/frontier/77").iterdir()}
    stored(game(), level=3)
    stored(game(), count=1)
    assert {path: path.read_bytes() for path in first} == first
    assert sorted(one.record["level"] for one in find_kept("77", 1, None)[0]) == [1, 3]


def test_a_damaged_stack_hides_no_other():
    party = stored(game())
    Path("stacks/frontier/77/cut.json").write_text('{"format": 1, "charac')
    [found], [warning] = find_kept("77", 2, None)
    assert found.record["name"] == party[1].name and warning.warning and "cut.json" in str(warning)
    with pytest.raises(UserError, match="damaged"):
        find_kept("77", 9, None)
