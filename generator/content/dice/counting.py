"""Exact odds: the number of ways in which dice come to each total, and show certain faces."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from math import comb, prod
from typing import NamedTuple

from generator.common import limits
from generator.common.errors import Mistake
from generator.content.dice.faces import Faces
from generator.content.dice.rolls import Dice, Die, Pool

Ways = dict[int, int]  # This gives the number of ways for each face, or for each total.
Shown = tuple[bool, ...]  # This says which of the wanted faces a roll shows.
_STEPS_PER_STATE = 12  # Making a state costs about as much as carrying this many totals into it.


class Tally:
    """Counts rolls, which share one limit on their work. A step is one total that is carried forward.

    The number and size of the dice do not foretell that work, and a clock would refuse a roll on one computer only.
    """

    def __init__(self) -> None:
        self._steps = 0
        self._counted: dict[tuple[Dice, tuple[Faces, ...]], tuple[int, dict[Shown, Ways]]] = {}

    def ways(self, dice: Dice, most: int = limits.EXPLODED) -> Ways:
        """Return the ways for each total, in order. Exploding dice stop soon after they pass `most`."""
        return self.ways_showing(dice, (), most)[()]

    def ways_showing(self, dice: Dice, wanted: tuple[Faces, ...], most: int) -> dict[Shown, Ways]:
        """Return the same, apart for each choice of the wanted faces. Raise Mistake if the work is over the limit."""
        roll = replace(dice, against=None), wanted
        # A count that followed the explosions further serves as well.
        if roll not in self._counted or self._counted[roll][0] < most:
            self._counted[roll] = most, self._count(dice, wanted, most)
        return {
            shown: {dice.with_sums(total): ways[total] for total in sorted(ways)}
            for shown, ways in self._counted[roll][1].items()
        }

    def _count(self, dice: Dice, wanted: tuple[Faces, ...], most: int) -> dict[Shown, Ways]:
        def spend(steps: int) -> None:
            self._steps += steps
            if self._steps > limits.ODDS_STEPS:
                cause = f'Counting the odds of "{dice}" is over the limit of {limits.ODDS_STEPS:,} steps.'
                raise Mistake(cause, "Use fewer dice, or fewer sizes of exploding dice among those that are kept.")

        if wanted:
            pool = dice.as_one_pool()
            assert pool
            faces = [_ways_of(die, die.faces, most) for die in pool.dice]
            return _Sweep(pool, faces, dice.score, _sought(dice, pool, wanted), _ceiling(pool, most), spend).run()
        totals = {0: 1}
        for pool in dice.pools:
            signed = {pool.sign * total: ways for total, ways in _pool_totals(dice, pool, most, spend).items()}
            totals = _added(totals, signed, limits.NUMBER, spend)
        return {(): totals}


def _pool_totals(dice: Dice, pool: Pool, most: int, spend: Callable[[int], None]) -> Ways:
    scores = [_ways_of(die, [dice.score(face) for face in die.faces], most) for die in pool.dice]
    ceiling = _ceiling(pool, most)
    if pool.is_partly_kept:
        return _Sweep(pool, scores, int, (), ceiling, spend).run()[()]
    totals = {0: 1}
    for die in scores:
        totals = _added(totals, die, ceiling, spend)
    return totals


def _ceiling(pool: Pool, most: int) -> int:
    """Return the sum that stands for all higher ones. It leaves room for dice that take one away."""
    return most + 2 * pool.keep if any(die.explodes for die in pool.dice) else limits.NUMBER


def _ways_of(die: Die, scores: Sequence[int], most: int) -> Ways:
    """Return the ways for each score of one die, given its faces' scores. It explodes until it has passed `most`."""
    ways: Ways = defaultdict(int)
    *lower, top = scores
    if not die.explodes or not top:
        # If the highest face scores nothing, exploding only rolls the die again.
        for score in lower if die.explodes else scores:
            ways[score] += 1
        return dict(ways)
    throws, highest = most // top + 1, max(most, die.sides)
    for explosions in range(throws):
        for score in lower:
            ways[min(explosions * top + score, highest)] += die.sides ** (throws - 1 - explosions)
    ways[highest] += 1
    return dict(ways)


def _added(first: Ways, second: Ways, ceiling: int, spend: Callable[[int], None]) -> Ways:
    spend(len(first) * len(second))
    sums: Ways = defaultdict(int)
    for gain, times in second.items():
        _carry(first, gain, times, ceiling, sums)
    return sums


def _carry(totals: Ways, gain: int, times: int, ceiling: int, into: Ways) -> None:
    """Add the totals to `into`, each higher by `gain` and with so many times its ways."""
    for total, ways in totals.items():
        total += gain
        into[total if total < ceiling else ceiling] += ways * times


class _Sought(NamedTuple):
    least: int  # So many dice must show the face.
    face: int | None  # None is any, so long as they are alike.


def _sought(dice: Dice, pool: Pool, wanted: tuple[Faces, ...]) -> tuple[_Sought, ...]:
    among = pool.keep if pool.keep > 1 else len(pool.dice)
    match = dice.counting.number if dice.counting else None
    return tuple(_Sought(faces.least or among, match if faces.is_match else faces.face) for faces in wanted)


class _State(NamedTuple):
    placed: tuple[int, ...]  # So many dice of each family have their face.
    alike: int  # So many show the present face, if it is sought.
    shown: Shown


def _families(dice: list[Ways]) -> list[list[Ways]]:
    """Group the dice, largest first, so that each is the lower part of those before it, as a d6 is of a d8.

    Once the higher faces are past, the dice of a family are all alike, so it matters only how many are left.
    """
    families: list[list[Ways]] = []
    for die in sorted(dice, key=len, reverse=True):
        top = max(die)
        for family in families:
            if die == {face: ways for face, ways in family[-1].items() if face <= top}:
                family.append(die)
                break
        else:
            families.append([die])
    return families


class _Sweep:
    """Counts a pool from its highest face down, by trying each number of dice that could show each face.

    Faces are looked for among the dice that are kept, or among them all if only one is.
    """

    def __init__(
        self,
        pool: Pool,
        dice: list[Ways],
        score: Callable[[int], int],
        sought: tuple[_Sought, ...],
        ceiling: int,
        spend: Callable[[int], None],
    ) -> None:
        self._score, self._sought, self._ceiling, self._spend = score, sought, ceiling, spend
        self._families = _families(dice)
        # The dice get their faces from the highest down, so those that are kept are one run of them.
        self._first_kept = len(dice) - pool.keep if pool.lowest else 0
        self._past_kept = self._first_kept + pool.keep
        self._reads_all = bool(sought) and pool.keep == 1
        self._past_read = len(dice) if self._reads_all else self._past_kept
        # For each family, and each number of its dice placed, this has the ways in which the rest can still fall.
        self._rest = [_ways_below(family, limits.NUMBER) for family in self._families]
        self._settled: dict[Shown, Ways] = defaultdict(lambda: defaultdict(int))

    def run(self) -> dict[Shown, Ways]:
        states = {_State((0,) * len(self._families), 0, (False,) * len(self._sought)): {0: 1}}
        for face in sorted({face for family in self._families for face in family[0]}, reverse=True):
            showing = [at for at, family in enumerate(self._families) if face in family[0]]
            for at in showing:
                self._rest[at] = _ways_below(self._families[at], face)
                states = self._unsettled(self._placed(states, face, at, at == showing[-1]))
        return self._settled

    def _placed(self, states: dict[_State, Ways], face: int, at: int, is_last: bool) -> dict[_State, Ways]:
        """Return the states after any number of one family's dice have shown the face."""
        following: dict[_State, Ways] = defaultdict(lambda: defaultdict(int))
        score = self._score(face)
        for state, totals in states.items():
            before = sum(state.placed)
            for count, times in self._choices(at, state.placed[at], face):
                self._spend(_STEPS_PER_STATE + len(self._sought) + len(totals))
                kept = max(0, min(before + count, self._past_kept) - max(before, self._first_kept))
                placed = (*state.placed[:at], state.placed[at] + count, *state.placed[at + 1 :])
                alike, shown = self._read(state, face, count if self._reads_all else kept)
                after = _State(placed, 0 if is_last else alike, shown)
                _carry(totals, kept * score, times, self._ceiling, following[after])
        return following

    def _choices(self, at: int, placed: int, face: int) -> Iterator[tuple[int, int]]:
        """Yield each number of the family's remaining dice that can show the face, with its ways of doing so."""
        family = self._families[at]
        able = sum(face in die for die in family[placed:])
        for count in range(able + 1):
            if self._rest[at][placed + count]:
                yield count, comb(able, count) * family[0][face] ** count

    def _read(self, state: _State, face: int, count: int) -> tuple[int, Shown]:
        """Return how many dice show the face now that so many more do, and what the roll has shown by then."""
        if not any(one.face in (None, face) for one in self._sought):
            return 0, state.shown
        alike = state.alike + count
        now = (alike >= one.least and one.face in (None, face) for one in self._sought)
        return alike, tuple(earlier or here for earlier, here in zip(state.shown, now, strict=True))

    def _unsettled(self, states: dict[_State, Ways]) -> dict[_State, Ways]:
        """Set aside the totals that the remaining dice cannot change, and return the others."""
        unsettled = {}
        for state, totals in states.items():
            if sum(state.placed) >= self._past_read:
                self._settle(state, totals)
                continue
            if self._ceiling in totals and all(state.shown):
                self._settle(state, {self._ceiling: totals.pop(self._ceiling)})
            if totals:
                unsettled[state] = totals
        return unsettled

    def _settle(self, state: _State, totals: Ways) -> None:
        self._spend(_STEPS_PER_STATE + len(totals))
        times = prod(rest[placed] for rest, placed in zip(self._rest, state.placed, strict=True))
        _carry(totals, 0, times, self._ceiling, self._settled[state.shown])


def _ways_below(family: list[Ways], face: int) -> list[int]:
    """Return the ways in which the family's dice can all fall below the face: with all of them, less one, and so on."""
    products = [1]
    for die in reversed(family):
        products.append(products[-1] * sum(ways for lower, ways in die.items() if lower < face))
    return products[::-1]
