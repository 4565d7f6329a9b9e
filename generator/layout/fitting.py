"""Fitting sheets and cards: step the type down, and then carry whole entries to a continuation."""

from collections.abc import Callable, Iterable, Mapping
from itertools import chain, islice
from typing import TypeVar

from generator.common.errors import refuse
from generator.layout.measuring import SLACK, Frame, Hyphenate, Measurer, Slot, Unmeasured, measure_frame
from generator.layout.nodes import MAIN, TOP, Filler, Fitted, FramedContent, SlotContent, Typesetter, markup_of
from generator.layout.paging import Nodes, Pager, Rest

T = TypeVar("T")
R = TypeVar("R")
# In a long stack, the pieces of each run of this many sheets are typeset while the next run is worked out.
FIRST_RUN = 30
_RUNS = (FIRST_RUN, 30, 100, 300)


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
        return [frame.filled(repeated | {MAIN: _stacked(self._measurer, nodes, slot, size)}) for nodes in pages]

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
                nodes: Nodes = content.nodes
                if not (size := _size_for(self._measurer, content, slot)):
                    # If a continuation cannot be avoided, small type gains nothing.
                    size = content.sizes[0 if len(nodes) > 1 else -1]
                    nodes, rest = Pager(self._measurer, slot, size, content.runs_on).first_page(nodes)
                    carried += rest
                    if rest and isinstance(lines := rest[-1], Filler) and not content.runs_on:
                        nodes = [*nodes, lines]
                contents[name] = _stacked(self._measurer, nodes, slot, size, drop)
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
    return at_end if _size_for(measurer, at_end, slot) else content._replace(nodes=(*solid, *nodes))


def _size_for(measurer: Measurer, content: SlotContent, slot: Slot) -> float | None:
    """Return the largest size of type at which everything fits, or None if there is none."""
    height, measured_at = 0.0, content.sizes[0]
    for size in content.sizes:
        # Text shrinks about with the square of its size, so hopeless sizes are not typeset.
        if height * (size / measured_at) ** 3 <= slot.height:
            height = sum(node.height for node in _solid(measurer, content.nodes, slot, size))
            measured_at = size
            if height <= slot.height + SLACK:
                return size
    return None


def _stacked(measurer: Measurer, nodes: Nodes, slot: Slot, size: float, drop: float = 0) -> Fitted:
    """Stack nodes that are known to fit, with as much of their fillers as there is then room for."""
    solid = _solid(measurer, nodes, slot, size)
    fitted = iter(solid)
    taken = [[] if isinstance(node, Filler) else [next(fitted)] for node in nodes]
    fillers = [
        (filler, group, measurer.all(filler.nodes, slot.width, size))
        for filler, group in zip(nodes, taken, strict=True)
        if isinstance(filler, Filler)
    ]
    _add_fillers(fillers, slot.height + SLACK - sum(block.height for block in solid))
    stacked, y = [], drop
    for block in (block for group in taken for block in group):
        stacked.append((0.0, y, block))
        y += block.height
    style = f"font-size:{size:g}pt"
    if drop:
        style += f";padding-top:{drop:g}px"
    opening = f'<div class="box" style="{style}">'
    return Fitted(slot.width, y, None, stacked, markup_of(opening, chain.from_iterable(taken)))


def _solid(measurer: Measurer, nodes: Nodes, slot: Slot, size: float) -> list[Fitted]:
    """Measure all nodes but the fillers. Those are only asked for, so that they are typeset in the same round."""
    solid = [node for node in nodes if not isinstance(node, Filler)]
    filler = [part for node in nodes if isinstance(node, Filler) for part in node.nodes]
    return measurer.all(solid + filler, slot.width, size)[: len(solid)]


def _add_fillers(growing: list[tuple[Filler, list[Fitted], list[Fitted]]], room: float) -> None:
    """Let each filler in turn add one more block to its group, while there is room."""
    while growing:
        still = []
        for filler, group, blocks in growing:
            adding = blocks[-1:] if group else blocks
            needed = sum(block.height for block in adding)
            if needed <= room and len(group) < filler.most:
                group += adding
                room -= needed
                still.append((filler, group, blocks))
        growing = still
