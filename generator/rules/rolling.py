"""Rolling dice and tables."""

from bisect import bisect
from collections.abc import Callable
from random import Random

from generator.common import limits
from generator.content.dice import Die
from generator.content.dice.rolls import Dice
from generator.content.model.entries import Entry, Table

_ROLLS_AGAIN = 4  # After so many rolls, it is quicker to list the rows that are left.


def roll(dice: Dice, random: Random) -> int:
    def face_of(die: Die) -> int:
        return die.faces[int(random.random() * die.sides)]

    def throw(die: Die) -> list[int]:
        faces = [face_of(die)]
        while die.explodes and faces[-1] == die.sides and len(faces) < limits.EXPLODED:
            faces.append(face_of(die))
        return faces

    return dice.total(throw)


def roll_on(table: Table, random: Random, allowed: Callable[[Entry], bool] | None = None) -> Entry | None:
    """Return a row at the odds of the printed ranges, or None if none is allowed. Others count as "roll again"."""
    ends = table.running_weights
    for _ in range(_ROLLS_AGAIN):
        row = table.entries[bisect(ends, random.random() * ends[-1])]
        if allowed is None or allowed(row):
            return row
    weights = [w if allowed and allowed(row) else 0 for row, w in zip(table.entries, table.weights, strict=True)]
    return random.choices(table.entries, weights)[0] if any(weights) else None
