"""Fitting sheets and cards: step the type down, and then carry whole entries to a continuation."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping
from itertools import chain, islice
from typing import NamedTuple, TypeVar

from generator.common.errors import refuse
from generator.layout.measuring import SLACK, Frame, Hyphenate, Measurer, Slot, Unmeasured, measure_frame
from generator.layout.nodes import MAIN, TOP, Filler, Fitted, FramedContent, Node, SlotContent, Typesetter, markup_of
from generator.layout.paging import Nodes, Pager, Rest

T = TypeVar("T")
R = TypeVar("R")
# In a long stack, the pieces of each run of this many sheets are typeset while the next run is worked out.
FIRST_RUN = 30
_RUNS = (FIRST_RUN, 30, 100, 300)


class _Measured(NamedTuple):
    """A slot's nodes at one size of type."""

    nodes: Nodes
    size: float
    solid: list[Fitted]  # There is one for each node that is no filler.
    filling: list[Fitted]  # These are the fillers' own nodes, in order.


class Fitter:
    def __init__(self, typesetter: Typesetter, hyphenate: Hyphenate = lambda html, width, size: html) -> None:
        self._measurer = Measurer(typesetter, hyphenate)
        self._frames: dict[str, Frame] = {}

    def frame(self, html: str) -> Frame:
        return self._in_rounds(self._frame, [html])[0]

    def fit(self, contents: Iterable[FramedContent]) -> list[list[Fitted]]:
        """Return the pages of each sheet or card: its own, and then any continuations."""
        return self._in_rounds(self._pages_of, contents)

    def _in_rounds(self, attempt: Callable[[T], R], things: Iterable[T]) -> list[R]:
        """Try everything, typeset all that was missing in one document, and try those again."""
        done: dict[int, R] = {}

        def unfinished(waiting: Iterable[tuple[int, T]]) -> list[tuple[int, T]]:
            still = []
            for index, thing in waiting:
                try:
                    done[index] = attempt(thing)
                except Unmeasured:
                    still.append((index, thing))
            return still

        coming, waiting = enumerate(things), list[tuple[int, T]]()
        for count in _RUNS:
            some = list(islice(coming, count))
            waiting = unfinished(waiting + some)
            if len(some) < count:
                break
            self._measurer.typeset_wanted(wait=False)
        waiting += unfinished(coming)
        while waiting:
            self._measurer.typeset_wanted()
            waiting = unfinished(waiting)
        return [done[index] for index in range(len(done))]

    def _frame(self, html: str) -> Frame:
        if html not in self._frames:
            self._frames[html] = measure_frame(self._measurer, html)
        return self._frames[html]

    def _pages_of(self, framed: FramedContent) -> list[Fitted]:
        frame = self._frame(framed.frame)
        contents, carried = self._fill(frame, framed.slots)
        if carried and not framed.continuation:
            return []
        pages = [frame.filled(contents)]
        if carried:
            pages += self._continuations(framed, carried)
        return pages

    def _continuations(self, framed: FramedContent, carried: Rest) -> list[Fitted]:
        frame, main = self._frame(framed.continuation), framed.slots[MAIN]
        if not (slot := frame.slots.get(MAIN)):
            raise refuse("A sheet or card has no room on its further page.", "Look at the game's CSS.")
        others = {name: content for name, content in framed.slots.items() if name in frame.slots and name != MAIN}
        repeated, _ = self._fill(frame, others)
        size = main.sizes[0]
        pages = Pager(self._measurer, slot, size, main.runs_on).pages(carried)
        stacks = (_stacked(_measured(self._measurer, nodes, slot, size), slot) for nodes in pages)
        return [frame.filled(repeated | {MAIN: stack}) for stack in stacks]

    def _fill(self, frame: Frame, slots: Mapping[str, SlotContent]) -> tuple[dict[str, Fitted], Rest]:
        """Return what each of the frame's slots holds, and the nodes that are left for a continuation.

        What another slot cannot hold, or a game's own frame has no slot for, follows the main slot's entries. If
        they do not all fit, it goes before them, since it was meant for the first page.
        """
        contents: dict[str, Fitted] = {}
        carried: Rest = []
        unmeasured = False
        for name in sorted(slots, key=lambda name: (name == MAIN, name != TOP)):
            content = slots[name]
            if not (slot := frame.slots.get(name)):
                carried += content.nodes
                continue
            drop = _drop(slot, frame.slots[TOP], contents[TOP].height) if TOP in contents else 0
            if drop:
                slot = slot._replace(height=slot.height - drop)
            try:
                if name == MAIN and carried:
                    content, carried = _with_more(self._measurer, content, carried, slot), []
                if not (measured := _at_largest_size(self._measurer, content, slot)):
                    measured, rest = _first_page(self._measurer, content, slot)
                    carried += rest
                contents[name] = _stacked(measured, slot, drop)
            except Unmeasured:
                unmeasured = True
        if unmeasured:
            raise Unmeasured
        return contents, carried


def _drop(slot: Slot, top: Slot, filled: float) -> float:
    """Return how far the top slot's content reaches into another slot."""
    is_under = slot.y > top.y - 1 and slot.x + 1 < top.x + top.width and top.x + 1 < slot.x + slot.width
    return max(0, round(top.y + filled - slot.y, 2)) if is_under else 0


def _with_more(measurer: Measurer, content: SlotContent, more: Rest, slot: Slot) -> SlotContent:
    """Return the content with more nodes before its closing filler, or at its start if the slot cannot hold it all."""
    nodes, end = content.nodes, len(content.nodes)
    if nodes and isinstance(nodes[-1], Filler):
        end -= 1
    solid = [node for node in more if not isinstance(node, Filler)]
    at_end = content._replace(nodes=(*nodes[:end], *solid, *nodes[end:]))
    return at_end if _at_largest_size(measurer, at_end, slot) else content._replace(nodes=(*solid, *nodes))


def _at_largest_size(measurer: Measurer, content: SlotContent, slot: Slot) -> _Measured | None:
    """Return the nodes at the largest size of type at which they all fit, or None if there is none."""
    height, measured_at = 0.0, content.sizes[0]
    for size in content.sizes:
        # Text shrinks about with the square of its size, so hopeless sizes are not typeset.
        if height * (size / measured_at) ** 3 <= slot.height:
            measured = _measured(measurer, content.nodes, slot, size)
            height, measured_at = sum([block.height for block in measured.solid]), size
            if height <= slot.height + SLACK:
                return measured
    return None


def _first_page(measurer: Measurer, content: SlotContent, slot: Slot) -> tuple[_Measured, Rest]:
    """Return what a slot takes of content that is too much for it, and the rest."""
    # If a continuation cannot be avoided, small type gains nothing.
    size = content.sizes[0 if len(content.nodes) > 1 else -1]
    nodes, rest = Pager(measurer, slot, size, content.runs_on).first_page(content.nodes)
    if rest and isinstance(lines := rest[-1], Filler) and not content.runs_on:
        nodes = [*nodes, lines]
    return _measured(measurer, nodes, slot, size), rest


def _measured(measurer: Measurer, nodes: Nodes, slot: Slot, size: float) -> _Measured:
    """Measure the nodes. The fillers are asked for with the others, so that they are typeset in the same round."""
    solid: list[Node] = []
    filling: list[Node] = []
    for node in nodes:
        if isinstance(node, Filler):
            filling += node.nodes
        else:
            solid.append(node)
    blocks = measurer.all(solid + filling, slot.width, size)
    return _Measured(nodes, size, blocks[: len(solid)], blocks[len(solid) :])


def _stacked(measured: _Measured, slot: Slot, drop: float = 0) -> Fitted:
    """Stack nodes that are known to fit, with as much of their fillers as there is then room for."""
    blocks = _with_fillers(measured, slot) if measured.filling else measured.solid
    stacked, y = [], drop
    for block in blocks:
        stacked.append((0.0, y, block))
        y += block.height
    style = f"font-size:{measured.size:g}pt"
    if drop:
        style += f";padding-top:{drop:g}px"
    return Fitted(slot.width, y, None, stacked, markup_of(f'<div class="box" style="{style}">', blocks))


def _with_fillers(measured: _Measured, slot: Slot) -> list[Fitted]:
    """Return the blocks in order, after each filler in turn has added one more of its own while there was room."""
    solid, filling = iter(measured.solid), iter(measured.filling)
    groups: list[list[Fitted]] = []
    growing: deque[tuple[Filler, list[Fitted], list[Fitted]]] = deque()
    for node in measured.nodes:
        if isinstance(node, Filler):
            groups.append([])
            growing.append((node, groups[-1], list(islice(filling, len(node.nodes)))))
        else:
            groups.append([next(solid)])
    room = slot.height + SLACK - sum([block.height for block in measured.solid])
    while growing:
        filler, group, adding = growing.popleft()
        needed = sum([block.height for block in adding])
        if needed <= room and len(group) < filler.most:
            group += adding
            room -= needed
            growing.append((filler, group, adding[-1:]))  # Its heading comes only once.
    return list(chain.from_iterable(groups))
