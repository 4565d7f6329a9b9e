"""Checks: the rolls that decide what happens in play."""

from generator.content.model.base import REQUIRED, Marked, Part, about
from generator.content.model.field_types import (
    Calculation,
    CheckRoll,
    Flag,
    Many,
    Name,
    Named,
    Prose,
    Range,
    Roll,
    Whole,
)


class Band(Marked):
    """One result of a check."""

    name: Name = about(REQUIRED, "What the result is called.")
    range: Range | None = about(None, "Totals that give it: `6 or less`, `7-9`, `12+`. None if only a rule does.")
    text: Prose = about("", "What happens.")
    brief: Prose = about("", "A shorter wording, for sheets.")


class Natural(Marked):
    """What the dice mean by themselves, whatever is added."""

    name: Name = about(REQUIRED, "Such as Natural 20.")
    roll: Range = about(REQUIRED, "The total on the dice alone.")
    always: Name = about("", "The result is always this band.")
    at_least: Name = about("", "The result is this band or a better one.")
    text: Prose = about("", "What it means.")


class Edge(Marked):
    """A way of being good at a check: a skill, a rank, an advantage."""

    name: Name = about(REQUIRED, "Such as Expert or Advantage.")
    kind: Name = about("", "The kind of feature that gives it. Sheets then add its bonus.")
    dice: CheckRoll | None = about(None, "Rolled instead of the check's dice, such as `3d6 keep 2`.")
    bonus: Whole = about(0, "Added to the total, or to the number to roll under.")
    turns: Named[Name] = about(dict, "Bands that become others, such as `Fumble: Near miss`.")
    text: Prose = about("", "What it does.")


class Check(Marked):
    """Dice plus a stat, or dice under a stat, read against bands."""

    name: Name = about(REQUIRED, "What the check is called.")
    short: Name = about("", "A shorter name, for the head of a column.")
    text: Prose = about("", "When to roll it, in a line.")
    dice: CheckRoll = about(REQUIRED, "The dice.")
    under: Flag = about(False, "Roll the stat or less. Then the first band is failure and the last, success.")
    bands: Many[Band] = about(REQUIRED, "The results, from worst to best.")
    naturals: Many[Natural] = about((), "Rolls that override the total.")
    edges: Many[Edge] = about((), "Ways to be good at it.")
    stats: Many[Name] = about((), "If only some stats are rolled with it: sheets then show each sum.")
    odds: Many[Whole] = about((), "The bonuses, or numbers to roll under, that the odds chart shows.")


class SheetRoll(Part):
    """A roll or a number printed on each sheet with the character's sums done."""

    name: Name = about(REQUIRED, "Such as Initiative.")
    dice: Roll | None = about(None, "The dice. Without any, it is a plain number.")
    plus: Calculation | None = about(None, "A formula added to them.")
    text: Prose = about("", "When to use it, in a few words.")
