"""Sizing nodes and frames. WeasyPrint sets every piece; this only puts the pieces side by side, as CSS does."""

import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from generator.common.errors import refuse
from generator.layout.nodes import (
    FULL,
    MAIN,
    NATURAL,
    Box,
    Fitted,
    Layers,
    Node,
    Piece,
    SlotBlock,
    TypesetRequest,
    Typesetter,
    markup_of,
)
from generator.layout.splitting import CuttableHtml
from generator.layout.squeezing import squeezed, with_gauges

SLACK = 0.01  # pixels of rounding error
_MARK, _SLOT = "\x01", "slot:"
_FLOOR = "floor"  # the data-anchor of an element that the slots above it must stop at
_TAGS = re.compile(r"<[^>]*>")
_TALLEST = 1200  # pixels; more than any slot
_ANY_SIZE = 10  # points, for a piece without words
PIXELS_PER_POINT = 4 / 3
Hyphenate = Callable[[str, float, float], str]  # given HTML, the width of its lines, and its type size


class Unmeasured(Exception):
    """Some piece has yet to be typeset. Such pieces are gathered, and set in one go."""


def most_characters(width: float, size: float, height: float = _TALLEST) -> float:
    """Return more characters than could fit in the area, even in the narrowest of fonts."""
    return width * height / (0.25 * (size * PIXELS_PER_POINT) ** 2)


class Measurer:
    def __init__(self, typesetter: Typesetter, hyphenate: Hyphenate) -> None:
        self._typesetter, self._hyphenate = typesetter, cache(hyphenate)
        self._cuttable = cache(CuttableHtml)
        self._scaled = cache(_scaled)
        self._with_marks = cache(CuttableHtml.with_marks)
        self._blocks: dict[TypesetRequest, SlotBlock] = {}
        self._wanted: dict[TypesetRequest, None] = {}
        self._coming: Iterator[tuple[TypesetRequest, SlotBlock]] = iter(())
        self._fitted: dict[tuple[Node, float, float], Fitted | None] = {}

    def typeset_wanted(self, wait: bool = True) -> None:
        """Typeset the pieces that have been asked for. Without `wait`, they are known only from the next call on."""
        self._blocks.update(self._coming)
        wanted = [request for request in self._wanted if request not in self._blocks]
        blocks = self._typesetter.typeset(wanted) if wanted else ()
        self._coming = zip(wanted, blocks, strict=True)
        if wait:
            self._blocks.update(self._coming)
        self._wanted.clear()
        self._fitted = {asked: fitted for asked, fitted in self._fitted.items() if fitted}

    def block(self, request: TypesetRequest) -> SlotBlock | None:
        """Return the typeset piece. If there is none yet, return None and remember that it is wanted."""
        if block := self._blocks.get(request):
            return block
        if request not in self._wanted and (block := self._typesetter.known(request)):
            self._blocks[request] = block
        else:
            self._wanted[request] = None
        return block

    def all(self, nodes: Sequence[Node], room: float, size: float) -> list[Fitted]:
        """Return the nodes with their sizes, or raise Unmeasured if any has yet to be typeset."""
        fitted = [self._node(node, room, size) for node in nodes]
        if not all(fitted):
            raise Unmeasured
        return fitted  # type: ignore[return-value]

    def with_marks(
        self, piece: Piece, width: float, size: float, characters: float
    ) -> tuple[CuttableHtml, SlotBlock | None]:
        """Prepare a piece for cutting. Return it with a block, once typeset, that has at least that many characters."""
        cuttable = self._cuttable(self._hyphenate(piece.html, width, size))
        html = self._with_marks(cuttable, characters)
        return cuttable, self.block(TypesetRequest(html, f"{piece.style} unprinted", width, False, size))

    def _node(self, node: Node, room: float, size: float) -> Fitted | None:
        asked = (node, room, size)
        try:
            return self._fitted[asked]
        except KeyError:
            width = round(room * (node.width or FULL) / FULL, 3)
            if isinstance(node, Layers):
                fitted = self._layers(node, width)
            elif isinstance(node, Box):
                fitted = self._box(node, width, size)
            else:
                fitted = self._piece(node, width, size)
            self._fitted[asked] = fitted
            return fitted

    def _piece(self, piece: Piece, width: float, size: float) -> Fitted | None:
        most = most_characters(width, size)
        if len(piece.html) > most and len("".join(_TAGS.sub("", piece.html).split())) > 1.1 * most:
            return Fitted(width, math.inf, None, ())  # It will be cut, so it is never typeset whole.
        if piece.fragments:
            line = self._from_fragments(piece, width, size)
            if not line or all(y == 0 and x + fragment.width <= width for x, y, fragment in line.inside):
                return line
        return self._squeezed(piece, width, size)

    def _from_fragments(self, piece: Piece, width: float, size: float) -> Fitted | None:
        style = f"{piece.style} fragment"
        blocks = [self.block(TypesetRequest(html, style, 0, True, size)) for html in piece.fragments]
        if not all(blocks):
            return None
        fragments = [Fitted(block.width, block.height, block, ()) for block in blocks if block]
        return _in_lines(fragments, width, _piece_markup(piece, piece.html))

    def _squeezed(self, piece: Piece, width: float, size: float) -> Fitted | None:
        """Typeset the piece whole, and again until each text that is marked data-fit stays inside its element."""
        html = self._hyphenate(piece.html, width, size)
        while block := self.block(TypesetRequest(with_gauges(html), piece.style, width, piece.width == NATURAL, size)):
            tighter = squeezed(html, block, lambda text, room: self._hyphenate(text, room, size))
            if tighter == html:
                return Fitted(block.width, block.height, block, (), _piece_markup(piece, html))
            html = tighter
        return None

    def _box(self, box: Box, width: float, size: float) -> Fitted | None:
        try:
            children = self.all(box.children, width, size)
        except Unmeasured:
            return None
        return _in_lines(children, width, markup_of(_opening("box", box.width), children))

    def _layers(self, layers: Layers, width: float) -> Fitted | None:
        drawn = [self._node(picture, layers.drawn_at, _ANY_SIZE) for picture in layers.pictures]
        if not all(drawn):
            return None
        inside = [(0.0, 0.0, self._scaled(picture, width)) for picture in drawn if picture]
        height = inside[0][2].height
        opening = f'{_opening("box", layers.width)}<div class="layers" style="height:{height:.2f}px">'
        return Fitted(width, height, None, inside, (*markup_of(opening, filter(None, drawn)), "</div>"))


def _piece_markup(piece: Piece, html: str) -> tuple[str]:
    opening = _opening(f"piece {piece.style}", piece.width)
    return (f"{opening}{html}</div>",)


def _scaled(picture: Fitted, width: float) -> Fitted:
    scale = width / picture.width
    block = replace(picture.block, scale=scale) if picture.block else None
    return Fitted(width, picture.height * scale, block, (), picture.markup)


def _in_lines(children: Sequence[Fitted], width: float, markup: Sequence[str]) -> Fitted:
    """Put the children side by side, and start a new line when one is full."""
    inside = []
    x = top = bottom = 0.0
    for child in children:
        if x and x + child.width > width + SLACK:
            x, top = 0.0, bottom
        inside.append((x, top, child))
        x, bottom = x + child.width, max(bottom, top + child.height)
    return Fitted(width, bottom, None, inside, markup)


def _opening(classes: str, width: float) -> str:
    if width == FULL:
        return f'<div class="{classes}">'
    style = f' style="width:{width:g}%"' if width else ""
    return f'<div class="{classes} cell"{style}>'


def slot_mark(name: str) -> str:
    """Return the text that stands in a frame's HTML where a slot's content goes."""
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
        markup = [self.segments[0]]
        for name, after in zip(self.segments[1::2], self.segments[2::2], strict=True):
            if name in contents:
                markup += contents[name].markup
            markup.append(after)
        inside = [(slot.x, slot.y, contents[name]) for name, slot in self.slots.items() if name in contents]
        return Fitted(self.fitted.width, self.fitted.height, self.fitted.block, inside, markup)


def measure_frame(measurer: Measurer, html: str) -> Frame:
    """Return the frame with the boxes of its slots, or raise Unmeasured if it has yet to be typeset."""
    segments = html.split(_MARK)
    names, probed = segments[1::2], list(segments)
    probed[1::2] = (f'<div class="probe" data-anchor="{_SLOT}{name}"></div>' for name in names)
    if not (block := measurer.block(TypesetRequest("".join(probed), "frame", 0, True, 0))):
        raise Unmeasured
    slots = _slots_of(block)
    for name in names:
        if name not in slots or slots[name].width < 1:
            raise refuse(f'The slot "{name}" has no room on the page.', "Look at the game's CSS and templates.")
    return Frame(Fitted(block.width, block.height, block, ()), slots, segments)


def _slots_of(frame: SlotBlock) -> dict[str, Slot]:
    floor = min((top for anchor, _, top, _, _ in frame.anchors if anchor == _FLOOR), default=frame.height)
    slots = {}
    for anchor, x, y, width, height in frame.anchors:
        if anchor.startswith(_SLOT):
            name = anchor.removeprefix(_SLOT)
            if y < floor or name == MAIN:
                height = min(height, floor - y)
            slots[name] = Slot(x, y, width, height)
    return slots
