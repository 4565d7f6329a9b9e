"""Which drawing goes in the space at the foot of each page, and how large. Lengths are in millimetres."""

from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

_CLEARANCE = 5  # below the text
_LEAST_FREE = 27  # a page with less left over looks full
_SHORTEST = 35  # a drawing's longer side
_TALLEST = 0.56  # of the page's text
_HIGHEST = 14  # above the foot of the page's text
_SUITING = 0.3  # what a shared word is worth, beside the share of the gap that a drawing fills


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
    words: frozenset[str]  # of what is on the page


class Spot(NamedTuple):
    page: int
    name: str
    left: float
    top: float
    full_size: tuple[float, float]  # the same on every page, so that it is typeset once
    scale: float


def spots(gaps: Sequence[Gap], drawings: Sequence[SpotDrawing]) -> Iterator[Spot]:
    """Yield a drawing for each gap that can take one, from the largest gap down.

    No drawing comes again while an unused one fits, or on a neighbouring page.
    """
    gaps = sorted((gap for gap in gaps if gap.free >= _LEAST_FREE), key=lambda gap: -gap.free)
    pages: dict[SpotDrawing, set[int]] = {drawing: set() for drawing in drawings}
    last_suited = {drawing: turn for turn, gap in enumerate(gaps) for drawing in drawings if drawing.words & gap.words}
    for turn, gap in enumerate(gaps):
        choices = []
        for drawing, used_on in pages.items():
            spot = _fitted(gap, drawing)
            if max(spot.full_size) * spot.scale >= _SHORTEST and not used_on & {gap.page - 1, gap.page + 1}:
                merit = _merit(gap, drawing, spot, suits_later_gap=last_suited.get(drawing, 0) > turn)
                choices.append((len(used_on), -merit, drawing.name, drawing, spot))
        if choices:
            *_, drawing, spot = min(choices)
            pages[drawing].add(gap.page)
            yield spot


def _merit(gap: Gap, drawing: SpotDrawing, spot: Spot, suits_later_gap: bool) -> float:
    """Return the share of the gap that the drawing fills: more if it suits this page, and less if it suits another."""
    width, height = (side * spot.scale for side in spot.full_size)
    merit = width * height / (gap.width * _room(gap))
    if drawing.words & gap.words:
        merit += _SUITING
    elif suits_later_gap:
        merit -= _SUITING
    return round(merit, 3)


def _room(gap: Gap) -> float:
    return min(gap.free - _CLEARANCE, gap.height * _TALLEST)


def _fitted(gap: Gap, drawing: SpotDrawing) -> Spot:
    full = min(gap.width / drawing.shape, gap.height * _TALLEST, drawing.tallest)
    height = min(full, _room(gap))
    below = min((gap.free - _CLEARANCE - height) / 2, _HIGHEST)
    left, top = (gap.width - height * drawing.shape) / 2, gap.height - below - height
    return Spot(gap.page, drawing.name, left, top, (full * drawing.shape, full), height / full)
