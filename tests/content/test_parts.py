"""A search of a part skips fields by their types, so each field's type must tell the truth."""

import pytest

from generator.content.dice.rolls import Dice
from generator.content.model.base import Part, fields_for
from generator.content.model.entries import Entry
from generator.content.model.formula import Formula
from tests.support.games import BUNDLED, game


def _held(value):
    if isinstance(value, dict):
        return list(value.values())
    return list(value) if isinstance(value, tuple) else [value]


@pytest.mark.parametrize("name", [*BUNDLED, "dust-derby"])
def test_a_field_holds_only_what_its_type_says(name):
    whole = game(name).for_gm()
    waiting = [whole.settings, *whole.tables.values(), *whole.book, *whole.gm.adventures.values()]
    kinds_seen = set()
    while waiting:
        part = waiting.pop()
        for field in type(part).model_fields:
            values = _held(getattr(part, field))
            waiting += (value for value in values if isinstance(value, Part))
            for kind in (Part, Entry, Dice, Formula):
                if any(isinstance(value, kind) for value in values):
                    kinds_seen.add(kind)
                    assert field in fields_for(type(part), kind), (type(part), field, kind)
    assert kinds_seen >= {Part, Entry, Dice}
