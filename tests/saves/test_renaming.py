"""Whatever is renamed, the game is the same game, and renaming it back gives the same bytes."""

import json
import re
from pathlib import Path
from random import Random
from typing import get_args

import pytest

from generator.common.names import key
from generator.content.model.base import Part
from generator.content.model.field_types import Name
from generator.rules.making import CharacterOrder, deal_stack
from generator.saves.files import read_file, save_new
from generator.saves.recording import record
from generator.saves.renaming import plan_renaming
from generator.saves.renaming.things import things_in
from generator.saves.renaming.uses import FIND_BY_MARKS, NAMED_BY_VALUES
from generator.saves.restoring import restore
from generator.saves.stacks import latest_stack, store_stack
from generator.views.as_json import as_json
from tests.support.games import Copy

# The keys hp, money and armor cannot change, and the others are headings that tell an adventure what its lists are.
FIXED = ("value/hp", "value/money", "value/armor", "next-town/People", "next-town/Foes", "next-town/Countdown")
MARK = "zq"


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def party_of(game):
    return list(deal_stack(game, CharacterOrder("7", 4, 3 if game.settings.level_up else 1)))


def described(game, party):
    """Each character as the terminal gives it, and its face, without the letters that the new name gains."""
    return json.dumps([(as_json(game, one), one.face) for one in party]).lower().replace(MARK, "")


def marked(name):
    return re.sub(r"[^\W\d_]+", lambda word: word[0] + (MARK.upper() if word[0][1:].isupper() else MARK), name, count=1)


class Project:
    """A copy of a game, with a stored stack and saved characters."""

    def __init__(self, name):
        self.copy = Copy(Path("content").absolute(), name)
        self.game = self.copy.load()
        party = party_of(self.game)
        store_stack(self.game, party)
        for number, character in enumerate(party):
            save_new(Path(f"characters/{number}.yaml"), record(self.game, character))
        self.described, self.files = described(self.game, party), files()

    def things(self):
        return [thing for thing in things_in(self.game) if key(thing.full_name) not in map(key, FIXED)]

    def rename_and_back(self, thing):
        new = marked(thing.name)
        plan_renaming(self.game, thing.full_name, new).carry_out()
        game = self.copy.load()
        assert game.warnings == ()
        [renamed] = [one for one in things_in(game) if one.name == new]
        assert described(game, party_of(game)) == self.described
        restored = [restore(game, read_file(path).saved) for path in sorted(Path("characters").iterdir())]
        assert [problem for one in restored for problem in one.problems] == []
        assert described(game, [one.character for one in restored]) == self.described
        stack = latest_stack(game)
        assert (described(game, stack.party), stack.warnings) == (self.described, [])
        plan_renaming(game, renamed.full_name, thing.name).carry_out()
        assert files() == self.files


@pytest.mark.slow
@pytest.mark.parametrize(("name", "count"), [("starter", 6), ("dungeon-electric", 1), ("frontier", 1)])
def test_a_sample_of_each_bundled_game(name, count):
    project = Project(name)
    text = b"".join(data for path, data in project.files.items() if path.suffix == ".yaml").decode()
    used_often = [thing for thing in project.things() if text.count(thing.name) > 3]
    for thing in Random(name).sample(used_often, count):
        project.rename_and_back(thing)


def test_every_key_that_holds_a_name_is_followed_or_is_only_a_label():
    def models(base):
        return [model for own in base.__subclasses__() for model in (own, *models(own))]

    def holds_a_name(annotation):
        return annotation == Name or any(map(holds_a_name, get_args(annotation)[-1:] + get_args(annotation)[:1]))

    labels = {
        "name", "title", "heading", "label", "short", "attack", "damage type", "tags", "index", "part", "write",
        "rolled details", "display font", "text font", "label font",
    }  # fmt: skip
    keys = {
        key(field.alias or name)
        for model in models(Part)
        for name, field in model.model_fields.items()
        if model.__module__.startswith("generator.content")
        and not str(field.annotation).startswith("dict")
        and (field.metadata == list(Name.__metadata__) or holds_a_name(field.annotation))
    }
    assert {"pick", "give", "like"} <= keys
    assert keys - labels - set(FIND_BY_MARKS) - {one for own in NAMED_BY_VALUES.values() for one in own} == set()
