"""The rows of a check's odds chart, which validation holds to the limits without counting any odds."""

from generator.common import limits
from generator.common.errors import Mistake
from generator.content.dice.die_ranges import Span
from generator.content.dice.rolls import Dice
from generator.content.dice.stat_dice import StatDie
from generator.content.model.checks import Check


def usual_numbers(check: Check, largest_die: StatDie | None, asked: tuple[int, ...] = ()) -> tuple[int, ...]:
    """Return the stat for each row of the chart: those asked for, or the check's `odds`, or a range that suits it."""
    numbers = asked or check.odds
    if not check.use:
        return (0,)
    if largest_die is not None and (check.use in ("added", "die") or any(isinstance(n, StatDie) for n in numbers)):
        dice = (number if isinstance(number, StatDie) else StatDie.of(number) for number in numbers)
        return tuple(dice) or tuple(map(StatDie, range(largest_die + 1)))
    if numbers or check.use == "added":
        return numbers or (-1, 0, 1, 2, 3)
    if check.use == "many":
        most = min(6 if check.dice.counting else 4, limits.ODDS_PIPS // check.dice.thrown[0].sides)
        least = 0 if check.at_zero else 1
        return tuple(range(least, most + 1))
    totals = check.dice.thrown[0].faces if check.dice.counting else check.dice.totals(20)
    if len(totals) <= 8:
        return tuple(totals[1:-1] or totals)
    return tuple(dict.fromkeys(totals[len(totals) * tenths // 10 - 1] for tenths in (3, 4, 5, 6, 7, 8)))


def highest_that_matters(check: Check, dice: Dice, added: int) -> int:
    """Return the score past which an exploding die changes no result, or 0 if none explodes.

    Raise Mistake if that score is over the limit.
    """
    if not dice.explodes:
        return 0
    spans = [(band.range, added) for band in check.bands] + [(natural.roll, 0) for natural in check.naturals]
    ends = [end - less for s, less in spans if isinstance(s, Span) for end in (s.low, s.high) if end is not None]
    highest = max([*ends, dice.against.number if dice.against else 0])
    if (rise := highest - dice.totals()[0]) >= limits.EXPLODED:
        cause = f'"{dice}" would have to explode past the limit of {limits.EXPLODED} to reach {highest:,}.'
        raise Mistake(cause, "Use smaller numbers.")
    return max(1, rise + 2)
