"""The exact odds of each result of a check."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

from generator.common.names import key
from generator.content.game import band_named
from generator.content.model.checks import Band, Check, Edge

_USUAL_BONUSES = (-1, 0, 1, 2, 3)


@dataclass(frozen=True, slots=True)
class Odds:
    bonus: int  # or the number to roll under
    edge: Edge | None
    chances: dict[Band, Fraction]  # every band of the check, worst first


def result(check: Check, rolled: int, bonus: int, edge: Edge | None = None) -> Band:
    """The band for a total on the dice. Naturals have the last word."""
    bonus += edge.bonus if edge else 0
    if check.under:
        band = check.bands[-1 if rolled <= bonus else 0]
    else:
        band = next(band for band in check.bands if band.range and rolled + bonus in band.range)
    for was, becomes in edge.turns.items() if edge else ():
        if key(was) == key(band.name):
            band = band_named(check, becomes)
            break
    for natural in check.naturals:
        if rolled in natural.roll:
            named = band_named(check, natural.always or natural.at_least)
            band = named if natural.always else max(band, named, key=check.bands.index)
    return band


def odds(check: Check, bonus: int, edge: Edge | None = None) -> Odds:
    die = ((edge and edge.dice) or check.dice).exact()
    ways = Counter[Band]()
    for rolled, quantity in die.items():
        ways[result(check, rolled, bonus, edge)] += quantity
    return Odds(bonus, edge, {band: Fraction(ways[band], die.denominator()) for band in check.bands})


def usual_bonuses(check: Check) -> tuple[int, ...]:
    if check.odds or not check.under:
        return check.odds or _USUAL_BONUSES
    totals = check.dice.totals()
    return tuple(dict.fromkeys(totals[len(totals) * tenths // 10 - 1] for tenths in (3, 4, 5, 6, 7, 8)))


def odds_table(check: Check, bonuses: tuple[int, ...] = ()) -> list[list[Odds]]:
    """A group of rows for the plain roll, and one for each edge."""
    return [[odds(check, bonus, edge) for bonus in bonuses or usual_bonuses(check)] for edge in (None, *check.edges)]


def percent(chance: Fraction) -> str:
    """To one decimal place, with halves rounded up as a reader would. Only what is certain reads as certain."""
    tenths = int(1000 * chance + Fraction(1, 2))
    if tenths in (0, 1000) and 0 < chance < 1:
        return ">99.9" if tenths else "<0.1"
    return f"{tenths / 10:.1f}"
