"""The exact odds of each result of a check."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from generator.common.errors import Mistake, UserError
from generator.common.names import key
from generator.content.dice import Faces
from generator.content.dice.counting import Tally
from generator.content.dice.die_ranges import Span
from generator.content.dice.notation import require_few
from generator.content.dice.rolls import Dice
from generator.content.dice.stat_dice import StatDie
from generator.content.game import band_named
from generator.content.model.chart_rows import highest_that_matters, usual_numbers
from generator.content.model.checks import Band, Check, Edge, Natural


@dataclass(frozen=True, slots=True)
class Odds:
    bonus: int  # This may also be a target, a number of dice or a die, as the check uses its stat.
    edge: Edge | None
    chances: dict[Band, Fraction]  # It has every band of the check, worst first.


def odds(check: Check, bonus: int, edge: Edge | None = None, tally: Tally | None = None) -> Odds:
    """Return the odds of one roll. Rolls that are given the same tally share their work, and its limit."""
    dice, added = check.roll_with(bonus, edge)
    naturals = check.naturals if dice.pools else ()
    if check.at_zero and not dice.pools:
        dice = check.read_alike(check.at_zero)
    ways = Counter[Band]()
    try:
        most = highest_that_matters(check, require_few(dice), added)
        # Rounding up to a multiple of 8 lets the rows of a table share the work.
        for rolled, met, quantity in _rolls(tally or Tally(), dice, naturals, most + -most % 8):
            ways[_result(check, dice, rolled + added, met, edge)] += quantity
    except Mistake as mistake:
        raise UserError(mistake.at(check.where("dice"))) from None
    return Odds(bonus, edge, {band: Fraction(ways[band], ways.total()) for band in check.bands})


def _rolls(
    tally: Tally, dice: Dice, naturals: tuple[Natural, ...], most: int
) -> Iterator[tuple[int, list[Natural], int]]:
    """Yield each total on the dice, with the naturals that it meets and the number of ways that it comes up so."""
    by_total = {natural: _totals_for(natural, dice) for natural in naturals}
    faces = {n: n.roll for n, test in by_total.items() if test is None and isinstance(n.roll, Faces)}
    for shown, ways in tally.ways_showing(dice, tuple(faces.values()), most).items():
        showing = dict(zip(faces, shown, strict=True))
        for total, quantity in ways.items():
            met = [natural for natural, totals in by_total.items() if showing.get(natural) or total in (totals or ())]
            yield total, met, quantity


def _totals_for(natural: Natural, dice: Dice) -> Span | list[int] | None:
    """Return the totals that meet the natural, or None if it takes more than the total to tell."""
    roll = natural.roll
    if not isinstance(roll, Faces):
        return roll
    if roll.is_match and dice.against:
        return [dice.against.number]
    if dice.is_percentile:  # Its two digits are two dice.
        return [0, *range(11, 100, 11), 100]
    return None


def _result(check: Check, dice: Dice, total: int, naturals: list[Natural], edge: Edge | None) -> Band:
    """Return the band that a roll falls in. Naturals have the last word."""
    if dice.against:
        failure, success = check.plain_bands
        band = success if dice.against.holds(total) else failure
    else:  # A penalty can take a total below every range.
        ranged = [(band.range.low, band) for band in check.bands if band.range]
        band = next((band for low, band in reversed(ranged) if low is None or low <= total), ranged[0][1])
    band = _turned(check, band, edge) if edge else band
    for natural in naturals:
        if natural.always or natural.at_least:
            named = band_named(check, natural.always or natural.at_least)
            band = named if natural.always else max(band, named, key=check.bands.index)
    for natural in naturals:
        band = _turned(check, band, natural)
    return band


def _turned(check: Check, band: Band, rule: Natural | Edge) -> Band:
    """Return the band that the rule turns this one into, which may be the same."""
    return next((band_named(check, now) for was, now in rule.turns.items() if key(was) == key(band.name)), band)


def odds_table(check: Check, bonuses: tuple[int, ...] = (), largest_die: StatDie | None = None) -> list[list[Odds]]:
    """Return a group of rows for the plain roll, and one for each edge."""
    try:
        numbers = usual_numbers(check, largest_die, bonuses)
    except Mistake as mistake:
        raise UserError(mistake.at(None)) from None
    tally = Tally()
    return [[odds(check, number, edge, tally) for number in numbers] for edge in (None, *check.edges)]


def percent(chance: Fraction) -> str:
    """Return the chance to one decimal place, with halves rounded up. Only what is certain reads as certain."""
    tenths = int(1000 * chance + Fraction(1, 2))
    if tenths in (0, 1000) and 0 < chance < 1:
        return ">99.9" if tenths else "<0.1"
    return f"{tenths / 10:.1f}"
