"""Fitting sheets and cards: step the type down, and then carry whole entries to a continuation."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from generator.content.problems import refuse
from generator.pages.slots.frames import Frame, measure_frame
from generator.pages.slots.galley import (
    MAIN,
    Filling,
    Fitted,
    Leaf,
    Node,
    Spare,
    Typesetter,
)
from generator.pages.slots.measuring import Measurer, Unmeasured
from generator.pages.slots.pouring import pour, size_for

T = TypeVar("T")
R = TypeVar("R")
Rest = list[Node | Spare]


class Fitter:
    def __init__(self, typesetter: Typesetter) -> None:
        self._measurer = Measurer(typesetter)
        self._frames: dict[str, Frame] = {}

    def frame(self, html: str) -> Frame:
        return self._in_rounds(self._frame, [html])[0]

    def fit(self, leaves: Sequence[Leaf]) -> list[list[Fitted]]:
        """Each leaf's pages: its own, then any continuations."""
        return self._in_rounds(self._leaf, leaves)

    def _in_rounds(self, attempt: Callable[[T], R], things: Sequence[T]) -> list[R]:
        """Try everything, typeset all that was missing in one document, and try those again."""
        done: dict[int, R] = {}
        waiting = list(range(len(things)))
        while True:
            for index in waiting:
                try:
                    done[index] = attempt(things[index])
                except Unmeasured:
                    continue
            if not (waiting := [index for index in waiting if index not in done]):
                return [done[index] for index in range(len(things))]
            self._measurer.typeset_wanted()

    def _frame(self, html: str) -> Frame:
        if html not in self._frames:
            self._frames[html] = measure_frame(self._measurer, html)
        return self._frames[html]

    def _leaf(self, leaf: Leaf) -> list[Fitted]:
        frame = self._frame(leaf.frame)
        contents, carried = self._fill(frame, leaf.fillings)
        pages = [frame.filled(contents)]
        while carried:
            frame = self._frame(leaf.continuation)
            if MAIN not in frame.slots:
                raise refuse(f'A continuation page needs a slot called "{MAIN}".', "Look at the game's templates.")
            contents, _ = self._fill(frame, {n: f for n, f in leaf.fillings.items() if n in frame.slots and n != MAIN})
            contents[MAIN], carried = pour(self._measurer, carried, frame.slots[MAIN], leaf.fillings[MAIN].sizes[0])
            pages.append(frame.filled(contents))
        return pages

    def _fill(self, frame: Frame, fillings: Mapping[str, Filling]) -> tuple[dict[str, Fitted], Rest]:
        """What another slot cannot hold, or a game's own frame has no slot for, follows the main slot's entries."""
        contents: dict[str, Fitted] = {}
        carried: Rest = []
        unmeasured = False
        for name in sorted(fillings, key=MAIN.__eq__):
            filling = fillings[name]
            if name == MAIN and carried:
                filling, carried = _with_more(filling, carried), []
            if not (slot := frame.slots.get(name)):
                carried += filling.nodes
                continue
            try:
                size = size_for(self._measurer, filling, slot)
                contents[name], rest = pour(self._measurer, filling.nodes, slot, size)
                carried += rest
            except Unmeasured:
                unmeasured = True
        if unmeasured:
            raise Unmeasured
        return contents, carried


def _with_more(filling: Filling, more: Rest) -> Filling:
    nodes = filling.nodes
    end = len(nodes) - (bool(nodes) and isinstance(nodes[-1], Spare))
    return filling._replace(nodes=(*nodes[:end], *(node for node in more if not isinstance(node, Spare)), *nodes[end:]))
