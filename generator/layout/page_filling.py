"""Choosing the type of something that flows, so that it ends near the foot of a page."""

import math
from collections.abc import Generator
from typing import NamedTuple

STEP = 0.98  # each makes the type this much smaller
_NEARLY_FITS = 0.6  # of a page: no more than this is squeezed into the pages before it
_FULL, _AIM = 0.88, 0.98  # of the last page
_DOUBT = 0.2  # of a page, by which an estimate may be out
_LONG = 8  # pages, past which it is not worth laying out again and again


class Filling(NamedTuple):
    steps: range  # that it may take from its usual type; those below 0 make it larger
    page_height: float  # pixels, inside the margins
    wants_spare: bool = False  # to be told of room that larger type cannot take up
    fewest_pages: bool = False  # that its smallest type allows, and not only when it nearly fits


class TypeChoice(NamedTuple):
    step: int
    spare: int = 0  # pixels left on its last page


def choices(filling: Filling) -> Generator[TypeChoice, float, None]:
    """Yield choices to try. The caller sends back the length in pages that each gave, and the last choice stands."""
    lengths = {0: (yield TypeChoice(0))}
    pages, best, steps = math.ceil(lengths[0]), 0, filling.steps
    fewer = pages - 1
    if filling.fewest_pages:
        fewer = min(fewer, math.ceil(_estimate(lengths, steps[-1])))
    if 1 < pages <= _LONG and (filling.fewest_pages or lengths[0] - fewer <= _NEARLY_FITS):
        best = yield from _search(lengths, range(1, steps.stop), fewer)
    if not best and pages <= _LONG and lengths[0] < pages - 1 + _FULL:
        best = yield from _search(lengths, range(steps.start, 0), pages)
    if filling.wants_spare and -lengths[best] % 1 > 1 - _FULL:
        # With any room to spare its columns are balanced, which changes their length a little.
        balanced = yield TypeChoice(best, 1)
        yield TypeChoice(best, max(1, int(-balanced % 1 * filling.page_height)))
    else:
        yield TypeChoice(best)


def _search(lengths: dict[int, float], steps: range, pages: int) -> Generator[TypeChoice, float, int]:
    """Try steps, and return one that fills that many pages; or else the largest type that keeps to them; or else 0."""
    best = 0
    while steps:
        doubt = 0 if best else _DOUBT  # A long shot is worth a layout only while nothing fits.
        if _estimate(lengths, steps[-1]) > pages + doubt:
            break
        step = next((step for step in steps if _estimate(lengths, step) <= pages - 1 + _AIM), steps[-1])
        lengths[step] = yield TypeChoice(step)
        if lengths[step] > pages:
            steps = range(step + 1, steps.stop)
        elif lengths[step] >= pages - 1 + _FULL:
            return step
        else:
            best, steps = step, range(steps.start, step)
    return best


def _estimate(lengths: dict[int, float], step: int) -> float:
    """Estimate the length at a step, from the two nearest steps that were measured.

    While there is only one, text is taken to grow with nearly the square of its size.
    """
    near, *others = sorted(lengths, key=lambda tried: abs(tried - step))
    power = math.log(lengths[others[0]] / lengths[near], STEP) / (others[0] - near) if others else 1.8
    return float(lengths[near] * STEP ** (min(max(power, 0.5), 3) * (step - near)))
