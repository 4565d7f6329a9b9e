"""Which faces of which dice lead to each row of a table. The printer and the roller share it."""

import itertools
import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from generator.common import limits
from generator.common.errors import Mistake, shorten
from generator.content.dice.counting import Tally
from generator.content.dice.notation import parse_dice, plain_signs, require_countable
from generator.content.dice.rolls import MINUS, Dice, with_minus

_NUMBER = r"([+-]?[0-9]{1,9})"
_SPAN = re.compile(
    rf"{_NUMBER}\s*(?:(?:-|to)\s*{_NUMBER}|(\+|or more|or higher|or over)|(-|or less|or lower|or under))?"
)


@dataclass(frozen=True, slots=True)
class Span:
    """A run of totals; an end that is None is open."""

    low: int | None
    high: int | None

    def __contains__(self, total: int) -> bool:
        return (self.low is None or total >= self.low) and (self.high is None or total <= self.high)

    def overlaps(self, other: "Span") -> bool:
        lows = [low for low in (self.low, other.low) if low is not None]
        highs = [high for high in (self.high, other.high) if high is not None]
        return not lows or not highs or max(lows) <= min(highs)

    def among(self, totals: Sequence[int]) -> range:
        """Return the indexes of the sorted totals that it covers."""
        start = 0 if self.low is None else bisect_left(totals, self.low)
        return range(start, len(totals) if self.high is None else bisect_right(totals, self.high))

    def __str__(self) -> str:
        low, high = (with_minus(end) for end in (self.low, self.high))
        if self.low is None:
            return f"{high}{MINUS}"
        if self.high is None:
            return f"{low}+"
        return low if self.low == self.high else f"{low}–{high}"


def _matched(text: str) -> re.Match[str] | None:
    typed = re.sub(r"^(?:≤|<=) ?(.+)", r"\1-", plain_signs(text).lower().strip())
    return _SPAN.fullmatch(re.sub(r"^(?:≥|>=) ?(.+)", r"\1+", typed))


def is_span(text: str) -> bool:
    return bool(_matched(text))


def parse_span(text: str) -> Span:
    match = _matched(text)
    if not match:
        raise Mistake(f'"{shorten(text)}" is not a range.', "Write it like 4, 7-9, 12+ or 6 or less.")
    first, second = int(match[1]), int(match[2] or match[1])
    # Dice show 100 as 00, and 10 as 0.
    if (match[2] or match[1]) == "00":
        first, second = first or 100, 100
    elif second == 0 and 0 < first < 10:
        second = 10
    if second < first:
        raise Mistake(f'The range "{text}" runs backwards.', f"Write {second}-{first}.")
    return Span(None if match[4] else first, None if match[3] else second)


@dataclass(frozen=True, slots=True)
class TableDie:
    """A way to roll on a table: its results in order, and how many ways each comes up."""

    name: str
    faces: tuple[int, ...]
    ways: tuple[int, ...]

    def __str__(self) -> str:
        return self.name


@lru_cache(maxsize=64)
def _digit_die(sides: int, digits: int) -> TableDie:
    """Return a die such as d66, whose dice are read as the digits of one number."""
    if digits == 1 or sides == 10:
        faces, name = tuple(range(1, sides**digits + 1)), f"d{sides**digits}"
    else:
        rolls = itertools.product("123456789"[:sides], repeat=digits)
        faces, name = tuple(int("".join(roll)) for roll in rolls), "d" + str(sides) * digits
    return TableDie(name, faces, (1,) * len(faces))


@lru_cache(maxsize=256)
def parse_table_die(text: str) -> TableDie:
    if match := re.fullmatch(r"1?[^\W\d_](([468])\2{1,3})", text.lower().strip()):
        return _digit_die(int(match[2]), len(match[1]))
    dice: Dice = require_countable(parse_dice(text))
    if dice == parse_dice(f"d{dice.pools[0].sizes[0]}"):
        return _digit_die(dice.pools[0].sizes[0], 1)
    ways = Tally().ways(dice)
    name = str(dice).removeprefix("1") if str(dice).startswith("1d") else str(dice)
    return TableDie(name, tuple(ways), tuple(ways.values()))


@dataclass(frozen=True, slots=True)
class DieRanges:
    die: TableDie
    spans: tuple[Span, ...]
    weights: tuple[int, ...]
    again: Span | None = None  # faces left over


def fairest_die(weight: int, owned: Sequence[int]) -> TableDie:
    """Return the fewest of the game's dice that cover the weight with at most a third of rolls wasted."""
    if weight > limits.TABLE_WEIGHT:
        raise Mistake(
            f"This table's entries and weights add up to more than the limit of {limits.TABLE_WEIGHT:,}.",
            "Use smaller weights, or split the table.",
        )
    owned = owned or (6,)  # the game's list may be empty
    # A larger die is halved, or read by its last digit.
    stackable = [sides for sides in owned if sides <= 10] or [6 if max(owned) == 12 else 10]
    for digits in itertools.count(1):
        fitting = [s for s in (owned if digits == 1 else stackable) if s**digits >= weight]
        if fitting:
            sides = min(fitting, key=lambda s: (s**digits % weight / s**digits, s))
            if 3 * (sides**digits % weight) <= sides**digits or digits > 3:
                break
    return _digit_die(sides, digits)


def ranges_by_weight(die: TableDie, weights: Sequence[int]) -> DieRanges:
    """Give each row a run of faces in proportion to its weight. There must be faces enough."""
    share = len(die.faces) // sum(weights)
    runs = list(itertools.pairwise(itertools.accumulate((w * share for w in weights), initial=0)))
    used = runs[-1][1]
    return DieRanges(
        die,
        tuple(Span(die.faces[start], die.faces[end - 1]) for start, end in runs),
        tuple(sum(die.ways[start:end]) for start, end in runs),
        Span(die.faces[used], die.faces[-1]) if used < len(die.faces) else None,
    )


def as_numbered(die: TableDie, spans: Sequence[Span]) -> TableDie:
    """Return the die counted from 0 if the table is, as it may be on a d10 or a d100."""
    if die.name in ("d10", "d100") and any(span.low == 0 for span in spans):
        return TableDie(die.name, tuple(range(len(die.faces))), die.ways)
    return die


def ranges_as_typed(die: TableDie, spans: Sequence[Span]) -> DieRanges:
    below = list(itertools.accumulate(die.ways, initial=0))
    weights = (below[faces.stop] - below[faces.start] for faces in (span.among(die.faces) for span in spans))
    return DieRanges(die, tuple(spans), tuple(max(0, weight) for weight in weights))


def die_covered_by(spans: Sequence[Span], owned: Sequence[int]) -> TableDie | None:
    """Return the die that runs from the first of these ranges to the last, if there is one."""
    ends = [end for span in spans for end in (span.low, span.high) if end is not None]
    if (min(ends), max(ends)) in ((0, 9), (0, 99)):
        return as_numbered(parse_table_die(f"d{max(ends) + 1}"), spans)
    sizes = dict.fromkeys((*owned, 2, 3, 4, 6, 8, 10, 12, 20, 30, 100))
    several = (f"{count}d{sides}" for count in (2, 3, 4) for sides in sizes if count * sides <= limits.ODDS_PIPS)
    for name in (*(f"d{sides}" for sides in sizes), "d44", "d66", "d88", "d666", *several):
        count, _, sides = name.partition("d")
        least = int("1" * len(sides)) if sides in ("44", "66", "88", "666") else int(count or 1)
        if (least, int(count or 1) * int(sides)) == (min(ends), max(ends)):
            return parse_table_die(name)
    return None
