import json
from pathlib import Path

import pytest

from generator.common.errors import UserError
from generator.saves.stacks import find_kept, latest_stack
from generator.views.as_json import as_json
from tests.saves.helpers import stored
from tests.support.games import game


def test_the_latest_stack_is_the_last_one_stored_for_that_game():
    assert latest_stack(game()).party == []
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


def test_a_stack_is_read_back_without_a_warning():
    for name in ("frontier", "dungeon-electric", "starter"):
        stored(game(name), count=12)
        assert latest_stack(game(name)).warnings == []


def edited(change):
    def damage(data):
        change(stack := json.loads(data))
        return json.dumps(stack).encode()

    return damage


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[:200],
        lambda data: b"",
        lambda data: b"[" * 100_000,
        lambda data: b"\xff" + data,
        edited(lambda stack: stack["characters"].clear()),
        edited(lambda stack: stack["characters"][0].pop("number")),
        edited(lambda stack: stack["characters"][0].update(level="high")),
        edited(lambda stack: stack["characters"][0].update(items=[3])),
    ],
)
def test_a_damaged_stack_is_named_and_never_stood_in_for(damage):
    stored(game("starter"))
    [path] = Path("stacks/starter/77").iterdir()
    path.write_bytes(damage(path.read_bytes()))
    for reading in (lambda: latest_stack(game("starter")), lambda: find_kept("77", 1, None)):
        with pytest.raises(UserError, match=rf'(?s){path.name}.*damaged.*--seed "77"'):
            reading()


@pytest.mark.parametrize("data", [b"", b"\0\0\0", b"../../x.json"])
def test_a_damaged_note_of_the_latest_stack(data):
    stored(game("starter"))
    Path("stacks/starter/latest.txt").write_bytes(data)
    with pytest.raises(UserError, match=r"latest\.txt.*damaged"):
        latest_stack(game("starter"))


def test_a_latest_stack_that_was_deleted_is_only_a_warning():
    stored(game("starter"))
    next(Path("stacks/starter/77").iterdir()).unlink()
    _, party, [warning] = latest_stack(game("starter"))
    assert not party and warning.warning and "deleted" in warning.cause


def test_a_damaged_stack_hides_no_other():
    party = stored(game())
    Path("stacks/frontier/77/cut.json").write_text('{"format": 1, "charac')
    [found], [warning] = find_kept("77", 2, None)
    assert found.record["name"] == party[1].name and warning.warning and "cut.json" in str(warning)
    with pytest.raises(UserError, match="damaged"):
        find_kept("77", 9, None)
