"""Which drawing goes in the space at the foot of each page, and how large. Lengths are in millimetres."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

_CLEARANCE = 5  # below the text
_LEAST_FREE = 27  # a page with less left over looks full
_SHORTEST = 35  # a drawing's longer side
_TALLEST = 0.56  # of the page's text
_HIGHEST = 14  # above the foot of the page's text
_DEEP = 50  # a gap that wants a tall drawing
_WIDE = 3  # the shape from which a drawing is not tall


class SpotDrawing(NamedTuple):
    name: str
    shape: float  # its width over its height
    words: frozenset[str]
    tallest: float = inf  # that it stays sharp at


class Gap(NamedTuple):
    page: int
    width: float
    height: float  # of the page's text
    free: float
    ending: frozenset[str] | None = None  # if a chapter ends on this page, the words of its name


class Spot(NamedTuple):
    page: int
    name: str
    left: float
    top: float
    full_size: tuple[float, float]  # the same on every page, so that it is typeset once
    scale: float


def spots(gaps: Sequence[Gap], drawings: Sequence[SpotDrawing]) -> Iterator[Spot]:
    """Yield a drawing for each gap that can take one, but never the same on two pages running.

    Every page is dealt a tall drawing and a wide one before any gap is looked at, and uses the one that fits.
    So an edit that changes one page's gap leaves the other pages their drawings.
    """
    drawings = [drawing for drawing in drawings if drawing.tallest * max(drawing.shape, 1) >= _SHORTEST]
    tall = _dealt(gaps, sorted(drawing for drawing in drawings if drawing.shape < _WIDE))
    wide = _dealt(gaps, sorted(drawing for drawing in drawings if drawing.shape >= _WIDE))
    names: dict[int, str] = {}
    for gap in (gap for gap in gaps if gap.free >= _LEAST_FREE):
        hands = (tall, wide) if gap.free >= _DEEP else (wide, tall)
        for spot in (_fitted(gap, hand[gap.page]) for hand in hands if hand):
            if max(spot.full_size) * spot.scale >= _SHORTEST and names.get(gap.page - 1) != spot.name:
                names[gap.page] = spot.name
                yield spot
                break


def _dealt(gaps: Sequence[Gap], drawings: Sequence[SpotDrawing]) -> dict[int, SpotDrawing]:
    """Return a drawing for every page, taking them in turn.

    Most gaps are at the ends of chapters, so those pages are served first, beginning with any that a drawing suits.
    """

    def suits(drawing: SpotDrawing, gap: Gap) -> bool:
        return bool(gap.ending and drawing.words & gap.ending)

    dealt: dict[int, SpotDrawing] = {}
    uses: Counter[SpotDrawing] = Counter()
    for gap in sorted(gaps, key=lambda gap: (gap.ending is None, not any(suits(one, gap) for one in drawings))):
        beside = dealt.get(gap.page - 1), dealt.get(gap.page + 1)
        if ranked := [(one in beside, uses[one], not suits(one, gap), one) for one in drawings]:
            *_, dealt[gap.page] = min(ranked)
            uses[dealt[gap.page]] += 1
    return dealt


def _room(gap: Gap) -> float:
    return min(gap.free - _CLEARANCE, gap.height * _TALLEST)


def _fitted(gap: Gap, drawing: SpotDrawing) -> Spot:
    full = min(gap.width / drawing.shape, gap.height * _TALLEST, drawing.tallest)
    height = min(full, _room(gap))
    below = min((gap.free - _CLEARANCE - height) / 2, _HIGHEST)
    left, top = (gap.width - height * drawing.shape) / 2, gap.height - below - height
    return Spot(gap.page, drawing.name, left, top, (full * drawing.shape, full), height / full)
