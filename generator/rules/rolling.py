"""Rolling dice and tables."""

from bisect import bisect
from collections.abc import Callable
from random import Random

from generator.content.dice import Dice
from generator.content.model.entries import Entry, Table

_ROLLS_AGAIN = 4  # before it is quicker to list the rows that are left


def roll(dice: Dice, random: Random) -> int:
    total = dice.bonus
    for pool in dice.pools:
        total += pool.sign * pool.kept([1 + int(random.random() * sides) for sides in pool.sizes])
    return total * dice.times + dice.after


def roll_on(table: Table, random: Random, allowed: Callable[[Entry], bool] | None = None) -> Entry | None:
    """A row, at the odds of the printed ranges. Rows that are not allowed count as "roll again"."""
    ends = table.running_weights
    for _ in range(_ROLLS_AGAIN):
        row = table.entries[bisect(ends, random.random() * ends[-1])]
        if allowed is None or allowed(row):
            return row
    weights = [w if allowed and allowed(row) else 0 for row, w in zip(table.entries, table.weights, strict=True)]
    return random.choices(table.entries, weights)[0] if any(weights) else None
