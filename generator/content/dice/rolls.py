"""A roll of dice: its parts, how it is printed, and what it can come to."""

import operator
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from generator.common import limits
from generator.common.errors import refuse
from generator.content.dice.stat_dice import StatDie

if TYPE_CHECKING:
    import icepool

MINUS = "−"
_COMPARE = {"<": operator.lt, "≤": operator.le, "=": operator.eq, "≥": operator.ge, ">": operator.gt}
# By their labels. These are for messages and for files; pages use the game's own.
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
    """As it is printed, with a true minus sign."""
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
        plain = words["die_letter"] + ("F" if self.is_fate else str(self.sides))
        return (words["stat_die"].replace("{stat}", _shown(self.name)) if self.name else plain) + "!" * self.explodes


class Comparison(NamedTuple):
    """With a number, or with whatever a name stands for."""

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
    counted: bool = True  # typed as 1d6, not d6
    best_of: bool = False  # typed as max(…), not with "keep"

    @property
    def sizes(self) -> tuple[int, ...]:
        return tuple(die.sides for die in self.dice)

    @property
    def is_partly_kept(self) -> bool:
        return bool(self.keep) if self.many else self.keep < len(self.dice)

    def kept(self, scores: Iterable[int]) -> int:
        return sum(sorted(scores, reverse=not self.lowest)[: self.keep])

    def in_words(self, words: Mapping[str, str], is_first: bool, is_alone: bool) -> str:
        many = f"({' + '.join(map(_shown, self.many))})".replace("+ -", f"{MINUS} ") if self.many else ""
        groups = [
            f"{many or (count if count > 1 or self.counted else '')}{die.in_words(words)}"
            for die, count in Counter(self.dice).items()
        ]
        if not self.is_partly_kept:
            return "+".join(groups)
        if self.best_of:
            each = [die.in_words(words) for die in self.dice] if groups[1:] or not (self.counted or many) else groups
            text = words["worst_of" if self.lowest else "best_of"].replace("{dice}", ", ".join(each))
            return text if is_alone else f"({text})"
        keep = words["keep_lowest" if self.lowest else "keep_highest"]
        some = self.keep if self.keep > 0 else f"{many[:-1]} {MINUS} {-self.keep})"
        text = f"{'({})'.format('+'.join(groups)) if groups[1:] else groups[0]} {keep}{' ' * (keep not in '↑↓')}{some}"
        return text if is_first or groups[1:] else f"({text})"  # brackets show which dice a "keep" is about

    def given(self, numbers: Mapping[str, int]) -> "Pool":
        dice = tuple(
            Die(max(1, _sides(numbers[die.name])), die.explodes and _sides(numbers[die.name]) > 1) if die.name else die
            for die in self.dice
        )
        if not self.many:
            return replace(self, dice=dice)
        count = max(0, sum(numbers[term] if term in numbers else int(term) for term in self.many))
        if count > limits.DICE:
            raise refuse(f"{count:,} dice are over the limit of {limits.DICE} in a roll.", "Roll fewer dice.")
        keep = min(self.keep, count) if self.keep > 0 else max(0, count + self.keep)
        return replace(self, dice=dice * count, keep=keep, many=(), counted=True)


@dataclass(frozen=True, slots=True, eq=False)
class Dice:
    """(pools + bonus) × times + after. Names stand for a character's numbers, until it is `given` them."""

    pools: tuple[Pool, ...] = ()
    bonus: int = 0
    times: int = 1
    after: int = 0
    letter: str = "d"  # as typed; other languages have their own
    added: tuple[tuple[int, str], ...] = ()  # names, each with its sign
    counting: Comparison | None = None  # a die is then worth 1 if it meets this, and otherwise nothing
    against: Comparison | None = None  # what a check's total must be

    def __str__(self) -> str:
        return self.in_words(_WORDS)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Dice) and self._meaning() == other._meaning()

    def __hash__(self) -> int:
        return hash(self._meaning())

    def _meaning(self) -> tuple[object, ...]:
        pools = (replace(pool, counted=True, best_of=False) for pool in self.pools)
        return (*pools, self.bonus, self.times, self.after, self.added, self.counting, self.against)

    def in_words(self, words: Mapping[str, str]) -> str:
        """`words` are a game's labels."""
        is_alone = len(self.pools) == self.times == 1 and not (self.bonus or self.added) and self.pools[0].sign > 0
        text = "".join(
            ("+" if pool.sign > 0 else MINUS) + pool.in_words(words, not at, is_alone)
            for at, pool in enumerate(self.pools)
        ).removeprefix("+")
        if counting := self.counting:
            label, blank = ("count_face", "{face}") if counting[::2] == ("=", "") else ("count_faces", "{faces}")
            text += " " + words[label].replace(blank, str(counting.number if label == "count_face" else counting))
            text = f"({text})" if self.bonus else text
        text += signed(self.bonus) if self.bonus or not (text or self.added) else ""
        text += "".join(f" {'+' if sign > 0 else MINUS} {_shown(name)}" for sign, name in self.added)
        text = text.strip().removeprefix("+").strip()
        if self.times != 1:
            text = f"({text})" if self.bonus or len(self.pools) + len(self.added) > 1 else text
            text = f"{text}×{self.times}{signed(self.after) if self.after else ''}"
        return f"{text} {self.against}" if self.against else text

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
        """None if its dice are read in groups."""
        if any(pool.sign < 0 or (self.pools[1:] and pool.is_partly_kept) for pool in self.pools):
            return None
        return Pool(tuple(self.thrown), len(self.thrown)) if self.pools[1:] else self.pools[0]

    def uses(self) -> Iterator[tuple[str, str]]:
        """Each name, and what it is for: "many", "die", "added", "counting" or "against"."""
        for pool in self.pools:
            yield from ((term, "many") for term in pool.many if not term.lstrip("-").isdecimal())
            yield from ((die.name, "die") for die in pool.dice if die.name)
        yield from ((name, "added") for _, name in self.added)
        for use, comparison in (("counting", self.counting), ("against", self.against)):
            yield from [(comparison.name, use)] if comparison and comparison.name else []

    def given(self, number_of: Callable[[str, str], int]) -> "Dice":
        """With a number in the place of each name. `number_of` is told the name and its use."""
        if not (numbers := {name: number_of(name, use) for name, use in self.uses()}):
            return self
        pools, bonus = [pool.given(numbers) for pool in self.pools], self.bonus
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
        return Dice(kept, bonus, self.times, self.after, self.letter, (), counting if kept else None, against)

    def plus(self, bonus: int) -> "Dice":
        return replace(self, bonus=self.bonus + bonus) if self.times == 1 else replace(self, after=self.after + bonus)

    def score(self, face: int) -> int:
        return int(self.counting.holds(face)) if self.counting else face

    def total(self, throw: Callable[[Die], Iterable[int]]) -> int:
        """`throw` gives the face of each die in turn; or its faces, if it explodes."""
        kept = (pool.sign * pool.kept([sum(map(self.score, throw(die))) for die in pool.dice]) for pool in self.pools)
        return self.with_sums(sum(kept))

    def with_sums(self, thrown: int) -> int:
        return (thrown + self.bonus) * self.times + self.after

    def totals(self, most: int = limits.NUMBER) -> range:
        """Every total from the least to the most. An exploding die comes to `most` at most."""

        def ends(die: Die) -> tuple[int, int]:
            scores = [self.score(face) for face in die.faces] if self.counting else (die.faces[0], die.faces[-1])
            return min(scores), most if die.explodes else max(scores)

        each = [sorted(p.sign * p.kept(end) for end in zip(*map(ends, p.dice), strict=True)) for p in self.pools]
        least, greatest = (self.with_sums(sum(pair[end] for pair in each)) for end in (0, 1))
        return range(least, greatest + 1, self.times)

    def exact(self, most: int = limits.EXPLODED) -> "icepool.Die[int]":
        """The exact distribution of the total, except that exploding dice stop soon after they pass `most`."""
        import icepool  # only odds and bell curves pay for this import

        total: icepool.Die[int] = icepool.Die([0])
        for pool in self.pools:
            scores = {die: self.exact_score(die, most) for die in set(pool.dice)}
            if pool.dice[0].explodes and not pool.is_partly_kept:  # stopping the sum as well saves most of the work
                rolled: icepool.Die[int] = icepool.Die([0])
                for die in pool.dice:
                    rolled = (rolled + scores[die]).clip(None, most + pool.keep)
                total += rolled * pool.sign
                continue
            dice = icepool.Pool([scores[die] for die in pool.dice])
            total += (dice.lowest if pool.lowest else dice.highest)(pool.keep).sum() * pool.sign
        return total.map(self.with_sums)

    def exact_score(self, die: Die, most: int) -> "icepool.Die[int]":
        import icepool

        scores = [self.score(face) for face in die.faces]
        if not die.explodes or not scores[-1]:
            return icepool.Die(scores[: len(scores) - die.explodes])
        # After this many explosions it has reached `most`, so that the rest of them change no figure.
        exploded: icepool.Die[int] = icepool.Die([most])
        for _ in range(most // scores[-1] + 1):
            exploded = icepool.Die([*scores[:-1], (exploded + scores[-1]).clip(None, max(most, die.sides))])
        return exploded


def spelled(notation: str, keep_highest: str, keep_lowest: str, letter: str) -> str:
    """For dice that are known only as they print, and have no names in them."""
    return notation.translate({ord("↑"): f"{keep_highest} ", ord("↓"): f"{keep_lowest} ", ord("d"): letter})


def _shown(name: str) -> str:
    return name.replace("_", "\xa0")


def _sides(number: int) -> int:
    return number.sides if isinstance(number, StatDie) else number
