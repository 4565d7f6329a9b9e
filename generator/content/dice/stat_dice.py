"""Stats that are dice."""

import re
from typing import Self

from generator.common.errors import Mistake

STAT_DICE = (4, 6, 8, 10, 12, 20)


class StatDie(int):
    """A stat that is a die. As a number it is its steps above d4, so that adding 1 makes it the next die."""

    bonus = 0  # added to what it rolls

    @classmethod
    def of(cls, sides: int) -> Self:
        if sides not in STAT_DICE:
            raise Mistake(f"A stat cannot be a d{sides}.", f"Use one of: {', '.join(f'd{n}' for n in STAT_DICE)}.")
        return cls(STAT_DICE.index(sides))

    @property
    def sides(self) -> int:
        return STAT_DICE[self]

    def plus(self, bonus: int) -> "StatDie":
        die = StatDie(self)
        die.bonus = self.bonus + bonus
        return die

    def nearest(self, steps: int) -> "StatDie":
        """Return the die that is so many steps above a d4, but no smaller than a d4 and no larger than this one."""
        return StatDie(min(max(steps, 0), self))

    def __str__(self) -> str:
        return f"d{self.sides}"


def parse_stat_die(text: str) -> StatDie | None:
    """Return the die that the text names, or None if it names none. Raise Mistake for a size that no stat has."""
    die = re.fullmatch(r"1?[^\W\d_]([0-9]{1,4})", text.strip())
    return StatDie.of(int(die[1])) if die else None
