"""Which drawing goes in the space at the foot of each page, and how large. Lengths are in millimetres."""

import hashlib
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
    words: frozenset[str]  # of what is on the page


class Spot(NamedTuple):
    page: int
    name: str
    left: float
    top: float
    full_size: tuple[float, float]  # the same on every page, so that it is typeset once
    scale: float


def spots(gaps: Sequence[Gap], drawings: Sequence[SpotDrawing]) -> Iterator[Spot]:
    """Yield a drawing for each gap that can take one. None comes again while an unused one fits, or on the next page.

    Each page has a fixed order of liking, which asks of its gap only whether it is deep. So a line more or less on
    one page leaves the others their drawings.
    """
    pages: dict[SpotDrawing, list[int]] = {drawing: [] for drawing in drawings}
    every_word = frozenset().union(*(gap.words for gap in gaps))
    for gap in (gap for gap in gaps if gap.free >= _LEAST_FREE):
        choices = []
        for drawing, used_on in pages.items():
            spot = _fitted(gap, drawing)
            if max(spot.full_size) * spot.scale >= _SHORTEST and gap.page - 1 not in used_on:
                choices.append((len(used_on), _dislike(gap, drawing, every_word), drawing, spot))
        if choices:
            *_, drawing, spot = min(choices)
            pages[drawing].append(gap.page)
            yield spot


def _dislike(gap: Gap, drawing: SpotDrawing, every_word: frozenset[str]) -> tuple[int, ...]:
    """Rank a drawing for a page: by its shape, then by whether it suits this page or another, and then by lot."""
    is_wrong_shape = (gap.free >= _DEEP) != (drawing.shape < _WIDE)
    lot = hashlib.sha256(f"{gap.page} {drawing.name}".encode()).digest()
    return is_wrong_shape, not drawing.words & gap.words, bool(drawing.words & every_word), *lot


def _room(gap: Gap) -> float:
    return min(gap.free - _CLEARANCE, gap.height * _TALLEST)


def _fitted(gap: Gap, drawing: SpotDrawing) -> Spot:
    full = min(gap.width / drawing.shape, gap.height * _TALLEST, drawing.tallest)
    height = min(full, _room(gap))
    below = min((gap.free - _CLEARANCE - height) / 2, _HIGHEST)
    left, top = (gap.width - height * drawing.shape) / 2, gap.height - below - height
    return Spot(gap.page, drawing.name, left, top, (full * drawing.shape, full), height / full)
