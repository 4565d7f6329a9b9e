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
    """More than could fit, in the narrowest of fonts."""
    return width * height / (0.25 * (size * PIXELS_PER_POINT) ** 2)


class Measurer:
    def __init__(self, typesetter: Typesetter, hyphenate: Hyphenate) -> None:
        self._typesetter, self._hyphenate = typesetter, cache(hyphenate)
        self._passage = cache(CuttableHtml)
        self._scaled = cache(_scaled)
        self._with_marks = cache(CuttableHtml.with_marks)
        self._blocks: dict[TypesetRequest, SlotBlock] = {}
        self._wanted: dict[TypesetRequest, None] = {}
        self._coming: Iterator[tuple[TypesetRequest, SlotBlock]] = iter(())
        self._fitted: dict[tuple[Node, float, float], Fitted | None] = {}

    def typeset_wanted(self, wait: bool = True) -> None:
        """Without waiting, the pieces are known from the next call on."""
        self._blocks.update(self._coming)
        wanted = [request for request in self._wanted if request not in self._blocks]
        self._coming = zip(wanted, self._typesetter.typeset(wanted) if wanted else (), strict=True)
        self._blocks.update(self._coming if wait else ())
        self._wanted.clear()
        self._fitted = {asked: fitted for asked, fitted in self._fitted.items() if fitted}

    def block(self, request: TypesetRequest) -> SlotBlock | None:
        if (block := self._blocks.get(request)) is None:
            self._wanted[request] = None
        return block

    def all(self, nodes: Sequence[Node], room: float, size: float) -> list[Fitted]:
        fitted = [self._node(node, room, size) for node in nodes]
        if not all(fitted):
            raise Unmeasured
        return fitted  # type: ignore[return-value]

    def with_marks(
        self, piece: Piece, width: float, size: float, characters: float
    ) -> tuple[CuttableHtml, SlotBlock | None]:
        """A piece that is to be cut, and at least that much of it typeset with its marks."""
        passage = self._passage(self._hyphenate(piece.html, width, size))
        html = self._with_marks(passage, characters)
        return passage, self.block(TypesetRequest(html, f"{piece.style} unprinted", width, False, size))

    def _node(self, node: Node, room: float, size: float) -> Fitted | None:
        asked = (node, room, size)
        try:
            return self._fitted[asked]
        except KeyError:
            width = round(room * (node.width or FULL) / FULL, 3)
            if isinstance(node, Layers):
                fitted = self._layers(node, width)
            else:
                fitted = self._box(node, width, size) if isinstance(node, Box) else self._piece(node, width, size)
            self._fitted[asked] = fitted
            return fitted

    def _piece(self, piece: Piece, width: float, size: float) -> Fitted | None:
        def element(html: str) -> tuple[str]:
            return (f"{_opening(f'piece {piece.style}', piece.width)}{html}</div>",)

        def typeset(html: str) -> SlotBlock | None:
            return self.block(TypesetRequest(html, piece.style, width, piece.width == NATURAL, size))

        most = most_characters(width, size)
        if len(piece.html) > most and len("".join(_TAGS.sub("", piece.html).split())) > 1.1 * most:
            return Fitted(width, math.inf, None, ())  # it will be cut, so it is never typeset whole
        if piece.fragments:
            blocks = [self.block(TypesetRequest(f, f"{piece.style} fragment", 0, True, size)) for f in piece.fragments]
            if not all(blocks):
                return None
            line = _in_lines([Fitted(b.width, b.height, b, ()) for b in blocks if b], width, element(piece.html))
            if all(y == 0 and x + fragment.width <= width for x, y, fragment in line.inside):
                return line
        html = self._hyphenate(piece.html, width, size)
        block = typeset(with_gauges(html))
        while block and (tight := squeezed(html, block, lambda text, room: self._hyphenate(text, room, size))) != html:
            html, block = tight, typeset(with_gauges(tight))
        return Fitted(block.width, block.height, block, (), element(html)) if block else None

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


def _scaled(picture: Fitted, width: float) -> Fitted:
    scale = width / picture.width
    return Fitted(
        width, picture.height * scale, picture.block and replace(picture.block, scale=scale), (), picture.markup
    )


def _in_lines(children: Sequence[Fitted], width: float, markup: Sequence[str]) -> Fitted:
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
        markup = [self.segments[0]]
        for name, after in zip(self.segments[1::2], self.segments[2::2], strict=True):
            markup += (*contents[name].markup, after) if name in contents else (after,)
        inside = [(slot.x, slot.y, contents[name]) for name, slot in self.slots.items() if name in contents]
        return Fitted(self.fitted.width, self.fitted.height, self.fitted.block, inside, markup)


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
    return Frame(Fitted(block.width, block.height, block, ()), slots, segments)
