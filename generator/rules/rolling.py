"""Rolling dice and tables."""

from collections.abc import Callable
from random import Random

from generator.content.dice import Dice
from generator.content.model.entries import Entry, Table


def roll(dice: Dice, random: Random) -> int:
    total = dice.bonus
    for pool in dice.pools:
        faces = sorted((1 + int(random.random() * pool.sides) for _ in range(pool.count)), reverse=not pool.lowest)
        total += pool.sign * sum(faces[: pool.keep])
    return total * dice.times


def roll_on(table: Table, random: Random, allowed: Callable[[Entry], bool] | None = None) -> Entry | None:
    """A row, at the odds of the printed ranges. Rows that are not allowed count as "roll again"."""
    [row] = random.choices(table.entries, table.spread.weights)
    if allowed is None or allowed(row):
        return row
    weights = [w * allowed(entry) for entry, w in zip(table.entries, table.spread.weights, strict=True)]
    return random.choices(table.entries, weights)[0] if any(weights) else None
