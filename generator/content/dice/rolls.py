"""A roll of dice: its parts, how it is printed, and what it can come to."""

import operator
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from generator.common import limits
from generator.common.errors import refuse
from generator.content.dice.stat_dice import StatDie

MINUS = "−"
_COMPARE = {"<": operator.lt, "≤": operator.le, "=": operator.eq, "≥": operator.ge, ">": operator.gt}
# Messages and files use these words for dice. Pages use the game's own labels, which have the same keys.
_WORDS = {
    "keep_highest": "↑",
    "keep_lowest": "↓",
    "die_letter": "d",
    "best_of": "highest of {dice}",
    "worst_of": "lowest of {dice}",
    "count_face": "count {face}s",
    "count_faces": "count {faces}",
    "stat_die": "{stat} die",
}


def with_minus(number: object) -> str:
    """Return the number as it is printed, with a true minus sign."""
    return str(number).replace("-", MINUS)


def signed(number: int) -> str:
    return with_minus(f"{number:+d}")


class Die(NamedTuple):
    sides: int
    explodes: bool = False
    is_fate: bool = False
    name: str = ""  # of the stat that it stands for

    @property
    def faces(self) -> range:
        return range(-1, 2) if self.is_fate else range(1, self.sides + 1)

    def in_words(self, words: Mapping[str, str]) -> str:
        if self.name:
            text = words["stat_die"].replace("{stat}", _shown(self.name))
        else:
            text = words["die_letter"] + ("F" if self.is_fate else str(self.sides))
        return f"{text}!" if self.explodes else text

    def given(self, numbers: Mapping[str, int]) -> "Die":
        """Return the die that its name stands for among these numbers, or itself if it has no name."""
        if not self.name:
            return self
        sides = max(1, _sides(numbers[self.name]))
        return Die(sides, self.explodes and sides > 1)


class Comparison(NamedTuple):
    """A comparison of a roll with a number, or with whatever a name stands for."""

    sign: str
    number: int = 0
    name: str = ""

    def holds(self, rolled: int) -> bool:
        return bool(_COMPARE[self.sign](rolled, self.number))

    def __str__(self) -> str:
        if self.name or self.sign != "≥":
            return f"{self.sign}\xa0{_shown(self.name) or with_minus(self.number)}"
        return f"{with_minus(self.number)}+"


@dataclass(frozen=True, slots=True)
class Pool:
    """Dice that are rolled together, of which the highest or lowest few count."""

    dice: tuple[Die, ...]
    keep: int  # with `many`, 0 is all of them, and -1 all but one
    lowest: bool = False
    sign: int = 1
    many: tuple[str, ...] = ()  # names and numbers that add up to how many there are of its one die
    counted: bool = field(default=True, compare=False)  # typed as 1d6, not d6
    best_of: bool = field(default=False, compare=False)  # typed as max(…), not with "keep"

    @property
    def sizes(self) -> tuple[int, ...]:
        return tuple(die.sides for die in self.dice)

    @property
    def is_partly_kept(self) -> bool:
        return bool(self.keep) if self.many else self.keep < len(self.dice)

    def kept(self, scores: Iterable[int]) -> int:
        """Return the sum of those scores that the pool keeps."""
        return sum(sorted(scores, reverse=not self.lowest)[: self.keep])

    def in_words(self, words: Mapping[str, str], is_first: bool, is_alone: bool) -> str:
        """Return the pool as it is printed. Among other terms, brackets show which dice a "keep" is about."""
        many = f"({' + '.join(map(_shown, self.many))})".replace("+ -", f"{MINUS} ") if self.many else ""
        groups = []
        for die in dict.fromkeys(self.dice):
            count = self.dice.count(die)
            number = str(count) if count > 1 or self.counted else ""
            groups.append((many or number) + die.in_words(words))
        if not self.is_partly_kept:
            return "+".join(groups)
        is_mixed = len(groups) > 1
        if self.best_of:
            each = [die.in_words(words) for die in self.dice] if is_mixed or not (self.counted or many) else groups
            text = words["worst_of" if self.lowest else "best_of"].replace("{dice}", ", ".join(each))
            return text if is_alone else f"({text})"
        keep = self._keep_in_words(words, many)
        if is_mixed:
            return f"({'+'.join(groups)}) {keep}"
        return f"{groups[0]} {keep}" if is_first else f"({groups[0]} {keep})"

    def _keep_in_words(self, words: Mapping[str, str], many: str) -> str:
        """Return words such as "keep highest 2". `many` is the number of dice as it is printed, in brackets."""
        keep = words["keep_lowest" if self.lowest else "keep_highest"]
        some = str(self.keep) if self.keep > 0 else f"{many[:-1]} {MINUS} {-self.keep})"
        return keep + some if keep in "↑↓" else f"{keep} {some}"

    def given(self, numbers: Mapping[str, int]) -> "Pool":
        """Return the pool with these numbers in place of its names."""
        dice = tuple(die.given(numbers) for die in self.dice)
        if not self.many:
            return replace(self, dice=dice)
        count = max(0, sum(numbers[term] if term in numbers else int(term) for term in self.many))
        if count > limits.DICE:
            raise refuse(f"{count:,} dice are over the limit of {limits.DICE} in a roll.", "Roll fewer dice.")
        keep = min(self.keep, count) if self.keep > 0 else max(0, count + self.keep)
        return replace(self, dice=dice * count, keep=keep, many=(), counted=True)


@dataclass(frozen=True, slots=True)
class Dice:
    """(pools + bonus) × times + after. Names stand for a character's numbers, until it is `given` them."""

    pools: tuple[Pool, ...] = ()
    bonus: int = 0
    times: int = 1
    after: int = 0
    letter: str = field(default="d", compare=False)  # as typed; other languages have their own
    added: tuple[tuple[int, str], ...] = ()  # names, each with its sign
    counting: Comparison | None = None  # a die is then worth 1 if it meets this, and otherwise nothing
    against: Comparison | None = None  # what a check's total must be
    others: tuple["Dice", ...] = ()  # alternatives, as in d6/d8, which are printed but never rolled

    def __str__(self) -> str:
        return self.in_words(_WORDS)

    def in_words(self, words: Mapping[str, str]) -> str:
        """Return the roll as it is printed. `words` are a game's labels."""
        text = self._pools_in_words(words)
        if self.bonus or not (text or self.added):
            text += signed(self.bonus)
        for sign, name in self.added:
            text += f" {'+' if sign > 0 else MINUS} {_shown(name)}"
        text = text.strip().removeprefix("+").strip()
        if self.times != 1:
            if self.bonus or len(self.pools) + len(self.added) > 1:
                text = f"({text})"
            text += f"×{self.times}"
            if self.after:
                text += signed(self.after)
        text = "/".join([text, *(other.in_words(words) for other in self.others)])
        return f"{text} {self.against}" if self.against else text

    def _pools_in_words(self, words: Mapping[str, str]) -> str:
        """Return the pools as they are printed, followed by what is counted on them."""
        is_alone = len(self.pools) == self.times == 1 and not (self.bonus or self.added) and self.pools[0].sign > 0
        text = ""
        for index, pool in enumerate(self.pools):
            text += "+" if pool.sign > 0 else MINUS
            text += pool.in_words(words, index == 0, is_alone)
        text = text.removeprefix("+")
        if not self.counting:
            return text
        if self.counting.sign == "=" and not self.counting.name:
            text += " " + words["count_face"].replace("{face}", str(self.counting.number))
        else:
            text += " " + words["count_faces"].replace("{faces}", str(self.counting))
        return f"({text})" if self.bonus else text

    def spelled(self, keep_highest: str, keep_lowest: str, letter: str = "d") -> str:
        return self.in_words(_WORDS | {"keep_highest": keep_highest, "keep_lowest": keep_lowest, "die_letter": letter})

    @property
    def thrown(self) -> list[Die]:
        return [die for pool in self.pools for die in pool.dice]

    @property
    def explodes(self) -> bool:
        return any(die.explodes for die in self.thrown)

    @property
    def is_percentile(self) -> bool:
        return len(self.pools) == self.pools[0].keep == 1 and set(self.pools[0].dice) == {Die(100)}

    def as_one_pool(self) -> Pool | None:
        """Return all the dice as one pool, or None if some are subtracted or are kept apart from the rest."""
        if any(pool.sign < 0 for pool in self.pools):
            return None
        if len(self.pools) <= 1:
            return self.pools[0]
        if any(pool.is_partly_kept for pool in self.pools):
            return None
        return Pool(tuple(self.thrown), len(self.thrown))

    def uses(self) -> Iterator[tuple[str, str]]:
        """Yield each name in the roll, and what it is for: "many", "die", "added", "counting" or "against"."""
        for pool in self.pools:
            yield from ((term, "many") for term in pool.many if not term.lstrip("-").isdecimal())
            yield from ((die.name, "die") for die in pool.dice if die.name)
        yield from ((name, "added") for _, name in self.added)
        for use, comparison in (("counting", self.counting), ("against", self.against)):
            if comparison and comparison.name:
                yield comparison.name, use
        for other in self.others:
            yield from other.uses()

    def given(self, number_of: Callable[[str, str], int]) -> "Dice":
        """Return the dice with a number in the place of each name. `number_of` is told the name and its use."""
        numbers = {name: number_of(name, use) for name, use in self.uses()}
        if not numbers:
            return self
        pools = [pool.given(numbers) for pool in self.pools]
        bonus = self.bonus
        for sign, name in self.added:
            if isinstance(number := numbers[name], StatDie):
                pools.append(Pool((Die(number.sides),), 1, sign=sign, counted=False))
            else:
                bonus += sign * number
        bonus += sum(number.bonus for number in numbers.values() if isinstance(number, StatDie))
        counting, against = (
            Comparison(one.sign, _sides(numbers[one.name])) if one and one.name else one
            for one in (self.counting, self.against)
        )
        kept = tuple(pool for pool in pools if pool.keep)
        others = tuple(other.given(number_of) for other in self.others)
        return Dice(kept, bonus, self.times, self.after, self.letter, (), counting if kept else None, against, others)

    def plus(self, bonus: int) -> "Dice":
        if not bonus:
            return self
        others = tuple(other.plus(bonus) for other in self.others)
        if self.times == 1:
            return replace(self, bonus=self.bonus + bonus, others=others)
        return replace(self, after=self.after + bonus, others=others)

    def score(self, face: int) -> int:
        return int(self.counting.holds(face)) if self.counting else face

    def total(self, throw: Callable[[Die], Iterable[int]]) -> int:
        """Return the total of one roll. `throw` gives the face that a die shows, or all its faces if it explodes."""
        kept = (pool.sign * pool.kept([sum(map(self.score, throw(die))) for die in pool.dice]) for pool in self.pools)
        return self.with_sums(sum(kept))

    def with_sums(self, thrown: int) -> int:
        return (thrown + self.bonus) * self.times + self.after

    def totals(self, most: int = limits.NUMBER) -> range:
        """Return every total from the least to the most. An exploding die is taken to stop at `most`."""

        def ends(die: Die) -> tuple[int, int]:
            scores = [self.score(face) for face in die.faces] if self.counting else (die.faces[0], die.faces[-1])
            return min(scores), most if die.explodes else max(scores)

        least = greatest = 0
        for pool in self.pools:
            lows, highs = zip(*map(ends, pool.dice), strict=True)
            low, high = sorted((pool.sign * pool.kept(lows), pool.sign * pool.kept(highs)))
            least += low
            greatest += high
        return range(self.with_sums(least), self.with_sums(greatest) + 1, self.times)


def spelled(notation: str, keep_highest: str, keep_lowest: str, letter: str) -> str:
    """Return printed dice in a game's own words. They must hold no names, since every "d" is replaced."""
    return notation.translate({ord("↑"): f"{keep_highest} ", ord("↓"): f"{keep_lowest} ", ord("d"): letter})


def _shown(name: str) -> str:
    return name.replace("_", "\xa0")


def _sides(number: int) -> int:
    return number.sides if isinstance(number, StatDie) else number
