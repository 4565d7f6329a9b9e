"""Filling slots: step the type down, and then carry whole entries to a continuation."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from generator.content.problems import refuse
from generator.pages.slots.galley import (
    FULL,
    MAIN,
    Box,
    Filling,
    Fitted,
    Leaf,
    Node,
    Setting,
    Spare,
    Typesetter,
)
from generator.pages.slots.halving import halves
from generator.pages.slots.measuring import SLACK, Measurer, Unmeasured

T = TypeVar("T")
R = TypeVar("R")
FLOOR = "floor"  # the data-anchor of an element in a frame that the slots above it must stop at
Rest = list[Node | Spare]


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
            segments = html.split("\x01")
            probes = (
                s if n % 2 == 0 else f'<div class="probe" data-anchor="slot:{s}"></div>' for n, s in enumerate(segments)
            )
            if not (block := self._measurer.block(Setting("".join(probes), "frame", 0, True, 0))):
                raise Unmeasured
            floor = min((top for name, _, top, _, _ in block.anchors if name == FLOOR), default=block.height)
            slots = {
                name.removeprefix("slot:"): Slot(
                    x, y, width, min(height, floor - y) if y < floor or name[5:] == MAIN else height
                )
                for name, x, y, width, height in block.anchors
                if name.startswith("slot:")
            }
            if missing := [name for name in segments[1::2] if name not in slots or slots[name].width < 1]:
                raise refuse(
                    f'The slot "{missing[0]}" has no room on the page.',
                    "Look at the game's CSS and templates.",
                )
            self._frames[html] = Frame(Fitted(block.width, block.height, block, (), ""), slots, segments)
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
            contents[MAIN], carried = self._pour(carried, frame.slots[MAIN], leaf.fillings[MAIN].sizes[0])
            pages.append(frame.filled(contents))
        return pages

    def _fill(self, frame: Frame, fillings: Mapping[str, Filling]) -> tuple[dict[str, Fitted], Rest]:
        contents: dict[str, Fitted] = {}
        carried: Rest = []
        unmeasured = False
        for name, filling in fillings.items():
            if name not in frame.slots:  # a game's own frame may leave one out; its content is not lost
                carried += filling.nodes
                continue
            try:
                slot = frame.slots[name]
                contents[name], rest = self._pour(filling.nodes, slot, self._size_for(filling, slot))
                carried += rest
            except Unmeasured:
                unmeasured = True
        if unmeasured:
            raise Unmeasured
        return contents, carried

    def _size_for(self, filling: Filling, slot: Slot) -> float:
        """The largest that fits. If a continuation cannot be avoided, small type gains nothing."""
        if len(filling.sizes) == 1:
            return filling.sizes[0]
        nodes = [node for node in filling.nodes if not isinstance(node, Spare)]
        height, measured_at = 0.0, filling.sizes[0]
        for size in filling.sizes:
            # Text shrinks about with the square of its size, so hopeless sizes are not typeset.
            if height * (size / measured_at) ** 3 <= slot.height:
                spares = [n for s in filling.nodes if isinstance(s, Spare) for n in (s.node, s.heading) if n]
                fitted = self._measurer.all(nodes + spares, slot.width, size)[: len(nodes)]
                height, measured_at = sum(node.height for node in fitted), size
                if height <= slot.height + SLACK:
                    return size
        return filling.sizes[0 if len(nodes) > 1 else -1]

    def _pour(self, nodes: Sequence[Node | Spare], slot: Slot, size: float) -> tuple[Fitted, Rest]:
        """As many nodes as fit, and the rest."""
        solid = [node for node in nodes if not isinstance(node, Spare)]
        fitted = iter(self._measurer.all(solid, slot.width, size))
        taken: list[list[Fitted]] = []
        room = slot.height + SLACK
        for index, node in enumerate(nodes):
            if isinstance(node, Spare):
                taken.append([])
                continue
            block = next(fitted)
            if block.height > room:
                # One that is taller than any slot is cut, rather than carried for ever.
                if block.height > slot.height + SLACK and (parts := _cut(node)):
                    return self._pour([*nodes[:index], *parts, *nodes[index + 1 :]], slot, size)
                if any(taken):
                    break
            taken.append([block])
            room -= block.height
        self._add_spares(nodes, taken, room, slot, size)
        stacked, y = [], 0.0
        for block in (block for group in taken for block in group):
            stacked.append((0.0, y, block))
            y += block.height
        html = f'<div class="box" style="font-size:{size:g}pt">{"".join(block.html for _, _, block in stacked)}</div>'
        return Fitted(slot.width, y, None, stacked, html), list(nodes[len(taken) :])

    def _add_spares(
        self, nodes: Sequence[Node | Spare], taken: list[list[Fitted]], room: float, slot: Slot, size: float
    ) -> None:
        """Each spare gets one more in turn, while there is room."""
        spares = [(spare, group) for spare, group in zip(nodes, taken, strict=False) if isinstance(spare, Spare)]
        self._measurer.all([n for spare, _ in spares for n in (spare.heading, spare.node) if n], slot.width, size)
        growing = [
            (
                spare,
                group,
                self._measurer.all([n for n in (spare.heading, spare.node) if n], slot.width, size),
            )
            for spare, group in spares
        ]
        while growing:
            still = []
            for spare, group, blocks in growing:
                adding = blocks[-1:] if group else blocks
                needed = sum(block.height for block in adding)
                if needed <= room and len(group) < spare.most:
                    group += adding
                    room -= needed
                    still.append((spare, group, blocks))
            growing = still


def _cut(node: Node) -> list[Node]:
    if isinstance(node, Box):
        return [child._replace(width=FULL) for child in node.children]
    return [node._replace(html=half, fragments=()) for half in halves(node.html) or ()]
