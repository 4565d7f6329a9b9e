"""Checks: the rolls that decide what happens in play."""

from dataclasses import replace
from functools import cached_property

from generator.common.names import key
from generator.content.dice.rolls import Comparison, Dice
from generator.content.dice.stat_dice import StatDie
from generator.content.model.base import REQUIRED, Marked, Part, about
from generator.content.model.field_types import (
    Calculation,
    CheckRoll,
    DiceOrCalculation,
    Many,
    Name,
    Named,
    NaturalRoll,
    Prose,
    Roll,
    Score,
    Totals,
    Under,
    Whole,
)

STAT = "stat"  # in a check's dice: whichever is rolled
DAMAGE = "damage"  # in what a band deals or takes: a roll of the weapon's dice, or of the foe's


class Band(Marked):
    """One result of a check."""

    name: Name = about(REQUIRED, "What the result is called.")
    range: Totals | None = about(None, "Totals that give it: `6 or less`, `7-9`, `12+`. None if only a rule does.")
    text: Prose = about("", "What happens.")
    brief: Prose = about("", "A shorter wording, for sheets.")
    deals: DiceOrCalculation | None = about(
        None, "In a [fight](tinkering.md#weigh-a-fight), what an attack deals: `damage`, `2 * damage` or dice."
    )
    takes: DiceOrCalculation | None = about(None, "What the attacker takes. Here `damage` is the foe's.")


class Natural(Marked):
    """What the dice mean by themselves, whatever is added."""

    name: Name = about(REQUIRED, "Such as Natural 20.")
    roll: NaturalRoll = about(REQUIRED, "The total on the dice alone; or `doubles`, `two 6s`, `any 1`, `exact match`.")
    always: Name = about("", "The result is always this band.")
    at_least: Name = about("", "The result is this band or a better one.")
    turns: Named[Name] = about(dict, "Bands that become others, such as `Hit: Great hit`.")
    text: Prose = about("", "What it means.")


class Edge(Marked):
    """A way of being good at a check: a skill, a rank, an advantage."""

    name: Name = about(REQUIRED, "Such as Expert or Advantage.")
    kind: Name = about("", "The kind of feature that gives it. Sheets then add its bonus.")
    dice: CheckRoll | None = about(None, "Rolled instead of the check's dice, such as `3d6 keep 2`.")
    bonus: Whole = about(0, "Added to the total, the number of dice, or the number to roll under or over.")
    turns: Named[Name] = about(dict, "Bands that become others, such as `Fumble: Near miss`.")
    text: Prose = about("", "What it does.")


class Check(Marked):
    """Dice and a stat, read against bands."""

    name: Name = about(REQUIRED, "What the check is called.")
    short: Name = about("", "A shorter name, for the head of a column.")
    text: Prose = about("", "When to roll it, in a line.")
    dice: CheckRoll = about(REQUIRED, "The dice. The stat is added, unless they [name it](#checks).")
    at_zero: CheckRoll | None = about(None, "Rolled when a stat gives no dice. No natural counts then.")
    under: Under = about(False, "Roll the stat or less: the same as `<= stat` after the dice.")
    bands: Many[Band] = about(REQUIRED, "The results, from worst to best.")
    naturals: Many[Natural] = about((), "Rolls that override the total.")
    edges: Many[Edge] = about((), "Ways to be good at it.")
    stats: Many[Name] = about((), "If only some stats or values are rolled with it: sheets then show each roll.")
    odds: Many[Score] = about((), "The stat in each row of the odds chart.")

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The names in its dice, which together come to one number."""
        return tuple(name for name, _ in self.dice.uses())

    @cached_property
    def against(self) -> Comparison | None:
        return self.dice.against or (Comparison("≤", name=STAT) if self.under else None)

    @cached_property
    def use(self) -> str:
        """What its number is for, as in `Dice.uses`, or "" if it takes none."""
        if named := next(self.dice.uses(), None):
            return named[1]
        if self.under:
            return "against"
        return "" if self.dice.counting else "added"

    @property
    def adds_dice(self) -> bool:
        """Whether an edge's bonus is more dice."""
        return self.use == "many" or bool(self.dice.counting)

    @cached_property
    def plain_bands(self) -> tuple[Band, Band]:
        """The bands for failure and success, where a roll is compared with a number.

        They are the first and the last, unless naturals and edges lead to those and not to others.
        """
        rules: tuple[Natural | Edge, ...] = (*self.naturals, *self.edges)
        led_to = {key(natural.always or natural.at_least) for natural in self.naturals}
        led_to |= {key(name) for rule in rules for name in rule.turns.values()}
        led_to -= {key(name) for natural in self.naturals for name in natural.turns}
        plain = [band for band in self.bands if key(band.name) not in led_to]
        inner = self.bands[1:-1]
        if len(plain) == 2:
            return plain[0], plain[1]
        if len(plain) == 1 and len(inner) == 2 and plain[0] in inner:
            return inner[0], inner[1]
        return self.bands[0], self.bands[-1]

    def roll_with(self, number: int, edge: Edge | None = None) -> tuple[Dice, int]:
        """Return the dice that are thrown with this stat, of which there may be none, and what is added to them."""
        dice = self.read_alike(edge.dice if edge and edge.dice else self.dice)
        bonus = edge.bonus if edge else 0
        if bonus and self.adds_dice and self.use != "many":
            dice = _with_more_dice(dice, bonus)
            bonus = 0
        if isinstance(number, StatDie):
            die = StatDie(number)
            bonus += number.bonus
            if self.use in ("added", "die"):
                added = ((1, STAT),) if self.use == "added" else ()
                return replace(dice, added=added).given(lambda *_: die), bonus
            number = die.sides
        if self.use == "added":
            return replace(dice, added=()), number + bonus
        if not self.use:
            return replace(dice, added=()), bonus
        # The dice may have several names that add up, so the first takes the whole number.
        first = next((name for name, _ in dice.uses()), "")
        return dice.given(lambda name, _: number + bonus if name == first else 0), 0

    def read_alike(self, dice: Dice) -> Dice:
        """Return dice that stand in for the check's own, set to be counted or compared as those are."""
        return replace(dice, counting=dice.counting or self.dice.counting, against=self.against)


def _with_more_dice(dice: Dice, more: int) -> Dice:
    """Return the dice with so many more in their first pool, or fewer if the number is negative."""
    first, *others = dice.pools
    count = max(0, len(first.dice) + more)
    thrown = (first.dice + first.dice[-1:] * more)[:count]
    return replace(dice, pools=(replace(first, dice=thrown, keep=len(thrown)), *others))


class SheetRoll(Part):
    """A roll or a number printed on each sheet with the character's sums done."""

    name: Name = about(REQUIRED, "Such as Initiative.")
    dice: Roll | None = about(None, "The dice. Without any, it is a plain number.")
    plus: Calculation | None = about(None, "A formula added to them.")
    text: Prose = about("", "When to use it, in a few words.")
