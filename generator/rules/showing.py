"""The odds that dice show certain faces, together with their total. Importing this imports icepool."""

from dataclasses import dataclass
from typing import Any

import icepool

from generator.common import limits
from generator.content.dice import Faces
from generator.content.dice.rolls import Dice

Shown = tuple[bool, ...]
_State = tuple[int, int, Shown]  # A state is the dice still to keep, their total so far, and what they have shown.


def totals_showing(dice: Dice, wanted: tuple[Faces, ...], most: int) -> list[tuple[int, Shown, int]]:
    """Return each total, which of the wanted faces it shows, and the number of ways that it comes up so."""
    pool = dice.as_one_pool()
    assert pool
    each = {die: dice.exact_score(die, most) if die.explodes else icepool.Die(die.faces) for die in set(pool.dice)}
    among = pool.keep if pool.keep > 1 else len(pool.dice)
    match = dice.counting.number if dice.counting else None
    sought = tuple((faces.least or among, match if faces.is_match else faces.face) for faces in wanted)
    reader = _Reader(dice, pool.keep, pool.lowest, sought, most + 2 * pool.keep if dice.explodes else limits.NUMBER)
    rolls: Any = reader.evaluate(icepool.Pool([each[d] for d in pool.dice]))
    return [(dice.with_sums(total), shown, ways) for (_, total, shown), ways in rolls.items()]


@dataclass(eq=False)
class _Reader(icepool.MultisetEvaluator[int, Any]):  # type: ignore[misc]  # icepool ships no types
    """An icepool evaluator that looks for faces among the dice that are kept, or among them all if only one is."""

    dice: Dice
    keep: int
    lowest: bool
    sought: tuple[tuple[int, int | None], ...]  # Each pair says how many dice, and of which face.
    ceiling: int  # Past this, all totals give one result.

    def initial_state(self, order: icepool.Order, *_: Any, **__: Any) -> _State:
        if (order == icepool.Order.Ascending) != self.lowest:
            raise icepool.UnsupportedOrder
        return self.keep, 0, (False,) * len(self.sought)

    def next_state(self, state: Any, order: icepool.Order, face: int, /, *counts: int) -> _State:
        left, total, shown = state
        kept = min(counts[0], left)
        seen = kept if self.keep > 1 else counts[0]
        now = (seen >= least and wanted in (None, face) for least, wanted in self.sought)
        total = min(total + kept * self.dice.score(face), self.ceiling)
        return left - kept, total, tuple(earlier or here for earlier, here in zip(shown, now, strict=True))
