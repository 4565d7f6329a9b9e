"""Dice notation, as people type it."""

import re
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from generator.common import limits
from generator.common.errors import Mistake, shorten

if TYPE_CHECKING:
    import icepool

MINUS = "−"
_DASHES = str.maketrans("−–—‒‑", "-----")
_TERM = re.compile(
    r"""\s*(?P<sign>[+-]?)\s*(?:
        (?P<count>[0-9]{1,9})?\s?d(?P<sides>[0-9]{1,9}|%)
        (?:\s*,?\s*(?P<verb>keep|drop|k|d(?=[lh]))\s*(?P<end>highest|lowest|best|worst|h|l)?
           \s*(?P<some>[0-9]{1,9})?)?
      | (?P<number>[0-9]{1,9}))\s*""",
    re.VERBOSE,
)
_TIMES = re.compile(r"[x×*]\s*([0-9]{1,6})\s*$")
_HOW = "Write dice like d6, 2d6+1, 1d4-1d4, 4d6 keep 3, 2d20 keep lowest 1 or 3d6 x 10."


def plain_signs(text: str) -> str:
    """Word processors turn hyphens into dashes and minus signs."""
    return text.translate(_DASHES)


def with_minus(number: object) -> str:
    """As it is printed, with a true minus sign."""
    return str(number).replace("-", MINUS)


def signed(number: int) -> str:
    return with_minus(f"{number:+d}")


@dataclass(frozen=True, slots=True)
class Pool:
    """Some like dice, of which the highest or lowest few count."""

    count: int
    sides: int
    keep: int
    lowest: bool = False
    sign: int = 1
    counted: bool = True  # typed as 1d6, not d6

    def __str__(self) -> str:
        text = f"{self.count if self.counted else ''}d{self.sides}"
        if self.keep < self.count:
            text += f" {'↓' if self.lowest else '↑'}{self.keep}"
        return text


@dataclass(frozen=True, slots=True, eq=False)
class Dice:
    """(pools + bonus) × times + after."""

    pools: tuple[Pool, ...] = ()
    bonus: int = 0
    times: int = 1
    after: int = 0

    def __str__(self) -> str:
        text = "".join(("+" if pool.sign > 0 else MINUS) + str(pool) for pool in self.pools)
        text = (text + (signed(self.bonus) if self.bonus or not text else "")).removeprefix("+")
        if self.times == 1:
            return text
        text = f"({text})" if self.bonus or len(self.pools) > 1 else text
        return f"{text}×{self.times}{signed(self.after) if self.after else ''}"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Dice) and self._meaning() == other._meaning()

    def __hash__(self) -> int:
        return hash(self._meaning())

    def _meaning(self) -> tuple[object, ...]:
        return (*(replace(pool, counted=True) for pool in self.pools), self.bonus, self.times, self.after)

    def spelled(self, keep_highest: str, keep_lowest: str) -> str:
        """In the game's own words, where only some of the dice count."""
        return str(self).replace("↑", f"{keep_highest} ").replace("↓", f"{keep_lowest} ")

    def plus(self, bonus: int) -> "Dice":
        return replace(self, bonus=self.bonus + bonus) if self.times == 1 else replace(self, after=self.after + bonus)

    def totals(self) -> range:
        """Every total from the least to the most."""
        ends = [sorted((p.sign * p.keep, p.sign * p.keep * p.sides)) for p in self.pools]
        least, most = (self.times * (self.bonus + sum(pair[end] for pair in ends)) for end in (0, 1))
        return range(least + self.after, most + self.after + 1, self.times)

    def exact(self) -> "icepool.Die[int]":
        """The exact distribution of the total."""
        import icepool  # only odds and bell curves pay for this import

        total: icepool.Die[int] = icepool.Die([self.bonus])
        for pool in self.pools:
            die = icepool.d(pool.sides)
            kept = (die.lowest if pool.lowest else die.highest)(pool.count, pool.keep)
            total += kept * pool.sign
        return total * self.times + self.after


def parse_dice(text: str) -> Dice:
    rest = plain_signs(text).lower().strip()
    not_dice = Mistake(f'"{shorten(text)}" is not a dice roll.', _HOW)
    if len(rest) > limits.FORMULA_LENGTH:
        raise not_dice
    times, bracketed = 1, False
    if match := _TIMES.search(rest):
        times, rest = int(match[1]), rest[: match.start()].strip()
        bracketed = rest.startswith("(") and rest.endswith(")")
        rest = rest[1:-1] if bracketed else rest
    pools, bonus, position, terms = [], 0, 0, 0
    while position < len(rest):
        term = _TERM.match(rest, position)
        if not term or (position and not term["sign"]):
            raise not_dice
        sign = -1 if term["sign"] == "-" else 1
        if term["number"]:
            bonus += sign * int(term["number"])
        else:
            pools.append(_pool(term, sign))
        position, terms = term.end(), terms + 1
    if not terms or not times or (times > 1 and not pools):
        raise not_dice
    if times > 1 and terms > 1 and not bracketed:
        raise Mistake(f'It is unclear what "{text}" multiplies.', f"Use brackets: ({rest}) x {times}")
    if sum(pool.count for pool in pools) > limits.DICE:
        raise Mistake(f'"{text}" is over the limit of {limits.DICE} dice in a roll.', "Roll fewer dice.")
    return Dice(tuple(pools), bonus, times)


def _pool(term: re.Match[str], sign: int) -> Pool:
    count = int(term["count"] or 1)
    sides = 100 if term["sides"] == "%" else int(term["sides"])
    typed = term[0].strip(" +-")
    if sides > limits.SIDES:
        raise Mistake(f'"{typed}" is over the limit of {limits.SIDES:,} sides.', "Use a smaller die.")
    if count < 1 or sides < 2:
        raise Mistake(f'"{typed}" cannot be rolled.', "Use at least one die, of at least two sides.")
    keep, lowest = count, False
    if term["verb"]:
        some = int(term["some"] or 1)
        if term["verb"].startswith("k"):
            keep, lowest = some, term["end"] in ("lowest", "worst", "l")
        else:
            keep, lowest = count - some, term["end"] in ("highest", "best", "h")
        if not 1 <= keep <= count:
            raise Mistake(f'"{typed}" would keep {keep} of {count} dice.', f"Keep from 1 to {count}.")
    return Pool(count, sides, keep, lowest and keep < count, sign, counted=bool(term["count"]))


def require_countable(dice: Dice) -> Dice:
    """Refuse dice whose exact odds would take long to count."""
    if not dice.pools:
        raise Mistake(f'"{dice}" has no dice in it.', _HOW)
    many = sum(pool.count for pool in dice.pools) > 1
    if many and sum(pool.count * pool.sides for pool in dice.pools) > limits.ODDS_PIPS:
        raise Mistake(
            f'"{dice}" is over the limit for checks and tables: dice × sides may be {limits.ODDS_PIPS}.',
            "Use fewer or smaller dice.",
        )
    return dice
