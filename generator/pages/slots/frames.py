"""Frames: the part of a page that never changes, and where its slots are."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from generator.content.problems import refuse
from generator.pages.slots.galley import MAIN, Fitted, Setting
from generator.pages.slots.measuring import Measurer, Unmeasured

_MARK, _SLOT = "\x01", "slot:"
_FLOOR = "floor"  # the data-anchor of an element that the slots above it must stop at


def slot_mark(name: str) -> str:
    """Stands in a frame's HTML where a slot's content goes."""
    return f"{_MARK}{name}{_MARK}"


class Slot(NamedTuple):
    x: float
    y: float
    width: float
    height: float


class Frame(NamedTuple):
    fitted: Fitted
    slots: Mapping[str, Slot]
    segments: Sequence[str]  # HTML and slot names, in turn

    def filled(self, contents: Mapping[str, Fitted]) -> Fitted:
        html = list(self.segments)
        html[1::2] = (contents[name].html if name in contents else "" for name in html[1::2])
        inside = [(slot.x, slot.y, contents[name]) for name, slot in self.slots.items() if name in contents]
        return Fitted(self.fitted.width, self.fitted.height, self.fitted.block, inside, "".join(html))


def measure_frame(measurer: Measurer, html: str) -> Frame:
    segments = html.split(_MARK)
    probed = list(segments)
    probed[1::2] = (f'<div class="probe" data-anchor="{_SLOT}{name}"></div>' for name in segments[1::2])
    if not (block := measurer.block(Setting("".join(probed), "frame", 0, True, 0))):
        raise Unmeasured
    floor = min((top for anchor, _, top, _, _ in block.anchors if anchor == _FLOOR), default=block.height)
    slots = {}
    for anchor, x, y, width, height in block.anchors:
        if (name := anchor.removeprefix(_SLOT)) != anchor:
            slots[name] = Slot(x, y, width, min(height, floor - y) if y < floor or name == MAIN else height)
    if missing := [name for name in segments[1::2] if name not in slots or slots[name].width < 1]:
        raise refuse(f'The slot "{missing[0]}" has no room on the page.', "Look at the game's CSS and templates.")
    return Frame(Fitted(block.width, block.height, block, (), ""), slots, segments)
