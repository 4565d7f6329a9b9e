"""Dice notation, as people type it."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from generator.common import limits
from generator.common.errors import Mistake, shorten

if TYPE_CHECKING:
    import icepool

MINUS = "−"
_DASHES = str.maketrans("−–—‒‑", "-----")
_TERM = re.compile(
    r"""\s*(?P<sign>[+&-]?)\s*(?:
        (?P<count>[0-9]{1,9})?\s?(?P<letter>[^\W\d_x])(?P<sides>[0-9]{1,9}|%)
        (?:\s*,?\s*(?P<verb>keep|drop|k|d(?=[lh]))\s*(?P<end>highest|lowest|best|worst|h|l)?
           \s*(?P<some>[0-9]{1,9})?)?
      | (?P<number>[0-9]{1,9}))\s*""",
    re.VERBOSE,
)
_KEPT_TOGETHER = re.compile(r"\(([^()]*)\)(?=\s*,?\s*[kd])")  # (d8 + d6) keep highest
_KEPT_APART = re.compile(r"\((\w+\s*,?\s*[kd][^()+-]*)\)")  # d8 + (2d6 keep highest)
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
    """Dice that are rolled together, of which the highest or lowest few count."""

    sizes: tuple[int, ...]  # the sides of each die
    keep: int
    lowest: bool = False
    sign: int = 1
    counted: bool = True  # typed as 1d6, not d6

    @property
    def is_partly_kept(self) -> bool:
        return self.keep < len(self.sizes)

    def __str__(self) -> str:
        groups = [
            f"{count if count > 1 or self.counted else ''}d{sides}" for sides, count in Counter(self.sizes).items()
        ]
        text = f"({'+'.join(groups)})" if groups[1:] else groups[0]
        return f"{text} {'↓' if self.lowest else '↑'}{self.keep}" if self.is_partly_kept else text

    def kept(self, faces: Iterable[int]) -> int:
        return sum(sorted(faces, reverse=not self.lowest)[: self.keep])


@dataclass(frozen=True, slots=True, eq=False)
class Dice:
    """(pools + bonus) × times + after."""

    pools: tuple[Pool, ...] = ()
    bonus: int = 0
    times: int = 1
    after: int = 0
    letter: str = "d"  # as typed; other languages have their own

    def __str__(self) -> str:
        # Brackets show which dice a "keep" is about.
        pools = (
            f"({p})" if n and p.is_partly_kept and len(set(p.sizes)) == 1 else str(p) for n, p in enumerate(self.pools)
        )
        text = "".join(("+" if pool.sign > 0 else MINUS) + typed for pool, typed in zip(self.pools, pools, strict=True))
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

    def spelled(self, keep_highest: str, keep_lowest: str, letter: str = "d") -> str:
        """In the game's own words."""
        return spelled(str(self), keep_highest, keep_lowest, letter)

    def plus(self, bonus: int) -> "Dice":
        return replace(self, bonus=self.bonus + bonus) if self.times == 1 else replace(self, after=self.after + bonus)

    def totals(self) -> range:
        """Every total from the least to the most."""
        ends = [sorted((p.sign * p.keep, p.sign * p.kept(p.sizes))) for p in self.pools]
        least, most = (self.times * (self.bonus + sum(pair[end] for pair in ends)) for end in (0, 1))
        return range(least + self.after, most + self.after + 1, self.times)

    def exact(self) -> "icepool.Die[int]":
        """The exact distribution of the total."""
        import icepool  # only odds and bell curves pay for this import

        total: icepool.Die[int] = icepool.Die([self.bonus])
        for pool in self.pools:
            dice = icepool.Pool([icepool.d(sides) for sides in pool.sizes])
            total += (dice.lowest if pool.lowest else dice.highest)(pool.keep).sum() * pool.sign
        return total * self.times + self.after


def spelled(notation: str, keep_highest: str, keep_lowest: str, letter: str) -> str:
    return notation.translate({ord("↑"): f"{keep_highest} ", ord("↓"): f"{keep_lowest} ", ord("d"): letter})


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
    rest = _KEPT_APART.sub(r"\1", _KEPT_TOGETHER.sub(lambda group: re.sub("[+,]", "&", group[1]), rest))
    pools, bonus, position, letter, has_number = list[Pool](), 0, 0, "d", False
    bracketed_with = added_to = 0  # how many pools before the last are in its brackets; and are simply added to it
    while position < len(rest):
        term = _TERM.match(rest, position)
        if not term or (position and not term["sign"]) or (term["sign"] == "&" and not (pools and term["letter"])):
            raise not_dice
        sign = -1 if term["sign"] == "-" else 1
        bracketed_with = bracketed_with + 1 if term["sign"] == "&" else 0
        if term["number"]:
            bonus, has_number = bonus + sign * int(term["number"]), True
        else:
            pools.append(_pool(term, sign))
            letter = letter if term["letter"] == "d" else term["letter"]
            if sum(len(pool.sizes) for pool in pools) > limits.DICE:
                raise _too_many(text)
            pools = _with_keep(pools, term, bracketed_with, added_to * (sign > 0)) if term["verb"] else pools
        added_to = added_to + 1 if term["letter"] and not term["verb"] and sign > 0 else 0
        position = term.end()
    if not rest or not times or (times > 1 and not pools) or "&" in text:
        raise not_dice
    if times > 1 and len(pools) + has_number > 1 and not bracketed:
        raise Mistake(f'It is unclear what "{text}" multiplies.', f"Use brackets: ({rest}) x {times}")
    return Dice(tuple(pools), bonus, times, letter=letter)


def _too_many(typed: str) -> Mistake:
    return Mistake(f'"{typed}" is over the limit of {limits.DICE} dice in a roll.', "Roll fewer dice.")


def _pool(term: re.Match[str], sign: int) -> Pool:
    count = int(term["count"] or 1)
    sides = 100 if term["sides"] == "%" else int(term["sides"])
    typed = term[0].strip(" +-")
    if sides > limits.SIDES:
        raise Mistake(f'"{typed}" is over the limit of {limits.SIDES:,} sides.', "Use a smaller die.")
    if count < 1 or sides < 2:
        raise Mistake(f'"{typed}" cannot be rolled.', "Use at least one die, of at least two sides.")
    if count > limits.DICE:
        raise _too_many(typed)
    return Pool((sides,) * count, count, False, sign, counted=bool(term["count"]))


def _with_keep(pools: list[Pool], term: re.Match[str], bracketed_with: int, added_to: int) -> list[Pool]:
    """In "d8 + d6 keep highest" there is nothing to leave out of the d6 alone, so it is about the d8 too."""
    some, last = int(term["some"] or 1), pools[-1]
    start = len(pools) - 1 - (bracketed_with or (added_to if some >= len(last.sizes) else 0))
    sizes = tuple(sorted((sides for pool in pools[start:] for sides in pool.sizes), reverse=True))
    if term["verb"].startswith("k"):
        keep, lowest = some, term["end"] in ("lowest", "worst", "l")
    else:
        keep, lowest = len(sizes) - some, term["end"] in ("highest", "best", "h")
    if not 1 <= keep <= len(sizes):
        cause = f'"{term[0].strip(" +-&")}" would keep {keep} of {len(sizes)} dice.'
        raise Mistake(cause, f"Keep from 1 to {len(sizes)}.")
    if keep == len(sizes):
        return pools
    return [*pools[:start], Pool(sizes, keep, lowest, pools[start].sign, last.counted)]


def require_countable(dice: Dice) -> Dice:
    """Refuse dice whose exact odds would take long to count."""
    if not dice.pools:
        raise Mistake(f'"{dice}" has no dice in it.', _HOW)
    sizes = [sides for pool in dice.pools for sides in pool.sizes]
    if len(sizes) > 1 and sum(sizes) > limits.ODDS_PIPS:
        raise Mistake(
            f'"{dice}" is over the limit for checks and tables: dice × sides may be {limits.ODDS_PIPS}.',
            "Use fewer or smaller dice.",
        )
    return dice
