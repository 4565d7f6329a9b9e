"""Sizing nodes and frames. WeasyPrint sets every piece; this only puts the pieces side by side, as CSS does."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from generator.common.errors import refuse
from generator.layout.nodes import FULL, MAIN, NATURAL, Block, Box, Fitted, Node, Piece, TypesetRequest, Typesetter

SLACK = 0.01  # pixels of rounding error
_MARK, _SLOT = "\x01", "slot:"
_FLOOR = "floor"  # the data-anchor of an element that the slots above it must stop at


class Unmeasured(Exception):
    """Some piece has yet to be typeset. Such pieces are gathered, and set in one go."""


class Measurer:
    def __init__(self, typesetter: Typesetter) -> None:
        self._typesetter = typesetter
        self._blocks: dict[TypesetRequest, Block] = {}
        self._wanted: dict[TypesetRequest, None] = {}
        self._fitted: dict[tuple[Node, float, float], Fitted | None] = {}

    def typeset_wanted(self) -> None:
        self._blocks.update(zip(self._wanted, self._typesetter.typeset(list(self._wanted)), strict=True))
        self._wanted.clear()
        self._fitted = {asked: fitted for asked, fitted in self._fitted.items() if fitted}

    def block(self, request: TypesetRequest) -> Block | None:
        if (block := self._blocks.get(request)) is None:
            self._wanted[request] = None
        return block

    def all(self, nodes: Sequence[Node], room: float, size: float) -> list[Fitted]:
        fitted = [self._node(node, room, size) for node in nodes]
        if not all(fitted):
            raise Unmeasured
        return fitted  # type: ignore[return-value]

    def _node(self, node: Node, room: float, size: float) -> Fitted | None:
        asked = (node, room, size)
        try:
            return self._fitted[asked]
        except KeyError:
            width = round(room * (node.width or FULL) / FULL, 3)
            fitted = self._box(node, width, size) if isinstance(node, Box) else self._piece(node, width, size)
            self._fitted[asked] = fitted
            return fitted

    def _piece(self, piece: Piece, width: float, size: float) -> Fitted | None:
        html = _element(f"piece {piece.style}", piece.width, piece.html)
        if piece.fragments:
            blocks = [self.block(TypesetRequest(f, f"{piece.style} fragment", 0, True, size)) for f in piece.fragments]
            if not all(blocks):
                return None
            line = _in_lines([Fitted(b.width, b.height, b, (), "") for b in blocks if b], width, html)
            if all(y == 0 and x + fragment.width <= width for x, y, fragment in line.inside):
                return line
        block = self.block(TypesetRequest(piece.html, piece.style, width, piece.width == NATURAL, size))
        return Fitted(block.width, block.height, block, (), html) if block else None

    def _box(self, box: Box, width: float, size: float) -> Fitted | None:
        try:
            children = self.all(box.children, width, size)
        except Unmeasured:
            return None
        return _in_lines(children, width, _element("box", box.width, "".join(c.html for c in children)))


def _in_lines(children: Sequence[Fitted], width: float, html: str) -> Fitted:
    inside = []
    x = top = bottom = 0.0
    for child in children:
        if x and x + child.width > width + SLACK:
            x, top = 0.0, bottom
        inside.append((x, top, child))
        x, bottom = x + child.width, max(bottom, top + child.height)
    return Fitted(width, bottom, None, inside, html)


def _element(classes: str, width: float, html: str) -> str:
    if width == FULL:
        return f'<div class="{classes}">{html}</div>'
    style = f' style="width:{width:g}%"' if width else ""
    return f'<div class="{classes} cell"{style}>{html}</div>'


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
    if not (block := measurer.block(TypesetRequest("".join(probed), "frame", 0, True, 0))):
        raise Unmeasured
    floor = min((top for anchor, _, top, _, _ in block.anchors if anchor == _FLOOR), default=block.height)
    slots = {}
    for anchor, x, y, width, height in block.anchors:
        if (name := anchor.removeprefix(_SLOT)) != anchor:
            slots[name] = Slot(x, y, width, min(height, floor - y) if y < floor or name == MAIN else height)
    if missing := [name for name in segments[1::2] if name not in slots or slots[name].width < 1]:
        raise refuse(f'The slot "{missing[0]}" has no room on the page.', "Look at the game's CSS and templates.")
    return Frame(Fitted(block.width, block.height, block, (), ""), slots, segments)
