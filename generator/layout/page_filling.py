"""Choosing the type of something that flows, so that it ends near the foot of a page."""

import math
from collections.abc import Generator
from typing import NamedTuple

STEP = 0.98  # each makes the type this much smaller
_NEARLY_FITS = 0.6  # of a page: no more than this is squeezed into the pages before it
_FULL, _AIM = 0.86, 0.96  # of the last page
_LONG = 8  # pages, past which it is not worth laying out again and again


class Filling(NamedTuple):
    steps: range  # that it may take from its usual type; those below 0 make it larger
    page_height: float  # pixels, inside the margins
    wants_spare: bool = False  # to be told of room that larger type cannot take up
    one_page: bool = False  # if its smallest type allows, and not only if it nearly fits


class Choice(NamedTuple):
    step: int
    spare: int = 0  # pixels left on its last page


def choices(filling: Filling) -> Generator[Choice, float, None]:
    """Is sent the length in pages that each choice gave. The last one stands."""
    lengths = {0: (yield Choice(0))}
    pages, best = math.ceil(lengths[0]), 0
    if 1 < pages <= _LONG and (filling.one_page or lengths[0] - (pages - 1) <= _NEARLY_FITS):
        smaller = range(1, filling.steps.stop)
        while smaller and not best and _estimate(lengths, smaller[-1]) <= pages - 0.85:
            step = next((step for step in smaller if _estimate(lengths, step) <= pages - 1.01), smaller[-1])
            lengths[step] = yield Choice(step)
            best, smaller = step * (lengths[step] <= pages - 1), range(step + 1, smaller.stop)
    larger = range(filling.steps.start, 0) if not best and pages <= _LONG else range(0)
    while larger and lengths[best] < pages - 1 + _FULL:
        if not (step := next((step for step in larger if _estimate(lengths, step) <= pages - 1 + _AIM), 0)):
            break
        lengths[step] = yield Choice(step)
        if lengths[step] <= pages:
            best, larger = step, range(larger.start, step)
        else:
            larger = range(step + 1, larger.stop)
    spare = -lengths[best] % 1
    yield Choice(best, int(spare * filling.page_height) if filling.wants_spare and spare > 1 - _FULL else 0)


def _estimate(lengths: dict[int, float], step: int) -> float:
    """From the two nearest that were measured; at first, text is taken to grow with the square of its size."""
    near, *others = sorted(lengths, key=lambda tried: abs(tried - step))
    power = math.log(lengths[others[0]] / lengths[near], STEP) / (others[0] - near) if others else 1.8
    return float(lengths[near] * STEP ** (min(max(power, 0.5), 3) * (step - near)))
