"""Sharing out nodes that one slot cannot hold. The work grows only in step with their length."""

import math
from collections.abc import Iterator, Sequence
from itertools import chain, groupby, repeat

from generator.common.errors import refuse
from generator.layout.measuring import PIXELS_PER_POINT, SLACK, Measurer, Slot, Unmeasured, most_characters
from generator.layout.nodes import FULL, Box, Filler, Layers, Node, Piece
from generator.layout.splitting import Cutting

Rest = list[Node | Filler]
Nodes = Sequence[Node | Filler]
_PADDING = 0.6  # ems, allowed for around each part of a piece
_OPENING = 6  # ems: room for a heading, a name and the first lines under them
_KEPT_WHOLE, _TOO_EMPTY = 0.5, 0.25  # of a slot whose nodes run on: a taller one is cut rather than leave more unused


class Pager:
    """Shares out nodes. One is carried whole if a slot can hold it, and otherwise cut to fill each slot it meets."""

    def __init__(self, measurer: Measurer, slot: Slot, size: float, runs_on: bool) -> None:
        self._measurer, self._width, self._size = measurer, slot.width, size
        self._full, self._em = slot.height + SLACK, size * PIXELS_PER_POINT
        self._kept_whole = self._full * _KEPT_WHOLE if runs_on else self._full

    def first_page(self, nodes: Nodes) -> tuple[Rest, Rest]:
        """Return the nodes that the slot takes, and the rest."""
        page, *others = self._plan(nodes, only_first=True)
        rest = list(chain(*others))
        if page != list(nodes) and sum(self._heights(page)) > self._full:
            page, more = self.first_page(page)
            return page, more + rest
        return page, rest

    def pages(self, nodes: Nodes) -> list[Rest]:
        # Whatever may be needed is asked for at once, so that it is typeset in one round.
        if self._overflow(nodes):
            may_be_cut = [piece for node in nodes for piece in self._tall_pieces(node)]
            marked = [self._measurer.with_marks(piece, self._width, self._size, math.inf)[1] for piece in may_be_cut]
            if not all(marked):
                raise Unmeasured
        planned = self._plan(nodes, only_first=False)
        if planned == [list(nodes)]:
            return planned
        self._heights(list(chain(*planned)))
        # The plan allows for the heights of the parts; a game's CSS may still make one taller.
        pages = []
        for plan in planned:
            if self._overflow(plan):
                pages += self.pages(plan)
            else:
                pages.append(plan)
        return pages

    def _heights(self, nodes: Nodes) -> list[float]:
        solid = [node for node in nodes if not isinstance(node, Filler)]
        return [fitted.height for fitted in self._measurer.all(solid, self._width, self._size)]

    def _overflow(self, nodes: Nodes) -> bool:
        return sum(self._heights(nodes)) > self._full

    def _tall_pieces(self, node: Node | Filler) -> Iterator[Piece]:
        if sum(self._heights([node])) <= self._kept_whole:
            return
        if isinstance(node, Piece):
            yield node
        elif isinstance(node, Box):
            for child in node.children:
                if child.width == FULL:
                    yield from self._tall_pieces(child)

    def _plan(self, nodes: Nodes, only_first: bool) -> list[Rest]:
        pages: list[Rest] = [[]]
        waiting, room = list(reversed(nodes)), self._full
        while waiting and not (only_first and len(pages) > 1):
            node = waiting.pop()
            height = sum(self._heights([node]))
            if isinstance(node, Filler) or height <= room:
                pages[-1].append(node)
                room -= height
            elif room < self._full and self._is_carried(node, height, room):
                pages.append([])
                waiting.append(node)
                room = self._full
            elif isinstance(node, Box):
                waiting += reversed(_rows(node))
            elif isinstance(node, Layers):
                pages[-1].append(node)
                room -= height
            else:
                for number, part in enumerate(self._parts(node, room, only_first)):
                    if number:
                        pages.append([])
                        room = self._full
                    if part.html:
                        pages[-1].append(node._replace(html=part.html, fragments=()))
                        room -= part.height
        pages[-1] += reversed(waiting)
        return pages

    def _is_carried(self, node: Node, height: float, room: float) -> bool:
        """Say whether a node that does not fit the room goes whole to the next slot."""
        if height <= self._kept_whole or (height <= self._full and room <= _TOO_EMPTY * self._full):
            return True
        return isinstance(node, Box) and room < _OPENING * self._em

    def _parts(self, piece: Piece, room: float, only_first: bool) -> list[Cutting]:
        """Cut the piece into a part for the room that is left, and parts for the slots after it."""
        if self._full < 0:
            raise refuse("Part of a sheet or card has no room on the page.", "Look at the game's CSS.")
        most = most_characters(self._width, self._size, self._full)
        cuttable, marked = self._measurer.with_marks(piece, self._width, self._size, most if only_first else math.inf)
        if not marked:
            raise Unmeasured
        rooms = [room] if only_first else chain([room], repeat(self._full))
        parts = cuttable.parts(marked, rooms, self._full, _PADDING * self._em, most)
        filled = [part for part in parts if part.html]
        if len(filled) > 1:
            return parts
        # It cannot be cut, so it stays exactly as it was.
        whole = Cutting(piece.html, self._heights([piece])[0])
        return [Cutting("", 0), whole] if room < self._full else [whole]


def _rows(box: Box) -> list[Node]:
    """Return the box's rows. Cells that stand side by side stay so, until they are all that is left to part."""
    groups = [(whole, tuple(nodes)) for whole, nodes in groupby(box.children, lambda child: child.width == FULL)]
    if len(groups) == 1:
        return [child if isinstance(child, Layers) else child._replace(width=FULL) for child in box.children]
    rows: list[Node] = []
    for is_full_width, nodes in groups:
        if is_full_width:
            rows += nodes
        else:
            rows.append(Box(nodes))
    return rows
