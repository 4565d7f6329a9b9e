"""Choosing the type of something that flows, so that it takes few pages and ends near the foot of the last.

What is tried next depends only on the lengths measured so far, so the same content always gets the same type.
"""

import math
from collections.abc import Generator, Sequence
from typing import NamedTuple

_STEP = 0.98  # each size of a scale is this much of the one before
_NEARLY_FITS = 0.6  # of a page: no more than this is squeezed into the pages before it
_AIM = 0.1  # of a page: a try is meant to be this much more than full enough
_GAIN = 0.4  # of the room that a full page may leave: larger type that would fill less is not worth a layout
_DOUBT = 0.2  # of a page, by which an estimate may be out
_POWER = 1.8  # Text grows with nearly the square of its size.
_LEAST_SPARE = 23  # millimetres: less is of no use, and is not worth a layout
_LONG = 8  # pages, past which it is not worth laying out again and again


class Filling(NamedTuple):
    sizes: Sequence[float] = (1,)  # that its type may have, with the largest first
    usual: float = 0  # The search starts from this size, or else from the largest.
    fewest_pages: bool = True  # that its smallest type allows, and not only when it nearly fits
    full: float = 0.88  # This much of its last page is enough.
    # If larger type cannot take up its room, it is offered that room to spare, less each of these millimetres in turn.
    allowances: Sequence[int] = ()
    reserved: float = 0  # These millimetres of each page are its frame's.
    has_stand_in: bool = False  # for a few words that differ from run to run, so that its tries can be reused

    @property
    def first(self) -> "TypeChoice":
        return TypeChoice(self.usual or self.sizes[0])


class TypeChoice(NamedTuple):
    size: float
    spare: int = 0  # millimetres that it may leave free on its last page
    last_page: int = 0  # the number of that page, if it has any to spare
    is_stand_in: bool = False


class Length(NamedTuple):
    pages: float
    page_height: float  # millimetres


Search = Generator[TypeChoice, Length, TypeChoice]
_Lengths = dict[float, float]  # the pages that each size was found to take


def scale_of(usual: float, steps: range, smallest: float = 0) -> list[float]:
    """Return the sizes that are these numbers of steps below the usual one, with the largest first."""
    return list(dict.fromkeys(round(max(smallest, usual * _STEP**step), 2) for step in steps))


def search(filling: Filling) -> Search:
    """Yield choices to try, and return the one that stands. The caller sends back the length that each gave."""
    if filling.has_stand_in:
        planned = yield from _search_from(filling, filling.first._replace(is_stand_in=True))
        choice = planned._replace(is_stand_in=False)
        planned_pages = math.ceil((yield planned).pages)
        if math.ceil((yield choice).pages) == planned_pages:
            return choice
    return (yield from _search_from(filling, filling.first))


def _search_from(filling: Filling, first: TypeChoice) -> Search:
    length, page_height = yield first
    lengths, pages, best = {first.size: length}, math.ceil(length), None
    if pages <= _LONG:
        smaller = [size for size in filling.sizes if size < first.size]
        for fewer in range(1, pages):
            if not best and (filling.fewest_pages or length - fewer <= _NEARLY_FITS):
                best = yield from _fill(filling, first, lengths, smaller, fewer)
        if not best and length < pages - 1 + filling.full:
            larger = _larger(filling, filling.sizes, first.size, length)
            best = yield from _fill(filling, first, lengths, larger, pages)
    best = best or first
    return (yield from _offer_room(filling, best, Length(lengths[best.size], page_height)))


def _offer_room(filling: Filling, plain: TypeChoice, length: Length) -> Search:
    """Return the choice with as much room to spare as its last page can give."""
    pages = math.ceil(length.pages)
    if length.pages < pages - 1 + filling.full:
        for allowance in filling.allowances:
            spare = int((pages - length.pages) * length.page_height) - allowance
            choice = plain._replace(spare=spare, last_page=pages)
            if spare >= _LEAST_SPARE and (yield choice).pages <= pages:
                return choice
    return plain


def _fill(
    filling: Filling, first: TypeChoice, lengths: _Lengths, sizes: Sequence[float], pages: int
) -> Generator[TypeChoice, Length, TypeChoice | None]:
    """Try sizes, and return one that fills that many pages; or else the largest that keeps to them; or else None."""
    best, aim = None, pages - 1 + filling.full + _AIM
    while sizes:
        doubt = 0 if best else _DOUBT  # A long shot is worth a layout only while nothing fits.
        if _estimate(lengths, sizes[-1]) > pages + doubt:
            break
        size = next((size for size in sizes if _estimate(lengths, size) <= aim), sizes[-1])
        choice = first._replace(size=size)
        lengths[size] = (yield choice).pages
        if lengths[size] > pages:
            sizes = [other for other in sizes if other < size]
        elif lengths[size] >= pages - 1 + filling.full:
            return choice
        else:
            best, sizes = choice, _larger(filling, sizes, size, lengths[size])
    return best


def _larger(filling: Filling, sizes: Sequence[float], size: float, length: float) -> list[float]:
    """Return the sizes that are worth trying after one that left room."""
    worthwhile = length + _GAIN * (1 - filling.full)
    return [other for other in sizes if length * (other / size) ** _POWER >= worthwhile]


def _estimate(lengths: _Lengths, size: float) -> float:
    """Estimate the length at a size, from the two nearest sizes that were measured."""
    near, *others = sorted(lengths, key=lambda tried: abs(tried - size))
    power = math.log(lengths[others[0]] / lengths[near], others[0] / near) if others else _POWER
    return lengths[near] * math.pow(size / near, min(max(power, 1.4), 3))
