"""Filling one slot: the type size that fits, the nodes that fit, and spares in the room that is left."""

from collections.abc import Sequence

from generator.pages.slots.frames import Slot
from generator.pages.slots.galley import FULL, Box, Filling, Fitted, Node, Spare
from generator.pages.slots.halving import halves
from generator.pages.slots.measuring import SLACK, Measurer

Nodes = Sequence[Node | Spare]


def size_for(measurer: Measurer, filling: Filling, slot: Slot) -> float:
    """The largest that fits. If a continuation cannot be avoided, small type gains nothing."""
    if len(filling.sizes) == 1:
        return filling.sizes[0]
    height, measured_at = 0.0, filling.sizes[0]
    for size in filling.sizes:
        # Text shrinks about with the square of its size, so hopeless sizes are not typeset.
        if height * (size / measured_at) ** 3 <= slot.height:
            height, measured_at = sum(node.height for node in _solid(measurer, filling.nodes, slot, size)), size
            if height <= slot.height + SLACK:
                return size
    return filling.sizes[0 if len(filling.nodes) > 1 else -1]


def pour(measurer: Measurer, nodes: Nodes, slot: Slot, size: float) -> tuple[Fitted, list[Node | Spare]]:
    """As many nodes as fit, and the rest."""
    fitted = iter(_solid(measurer, nodes, slot, size))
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
                return pour(measurer, [*nodes[:index], *parts, *nodes[index + 1 :]], slot, size)
            if any(taken):
                break
        taken.append([block])
        room -= block.height
    spares = [
        (spare, group, measurer.all(spare.nodes, slot.width, size))
        for spare, group in zip(nodes, taken, strict=False)
        if isinstance(spare, Spare)
    ]
    _add_spares(spares, room)
    stacked, y = [], 0.0
    for block in (block for group in taken for block in group):
        stacked.append((0.0, y, block))
        y += block.height
    html = f'<div class="box" style="font-size:{size:g}pt">{"".join(block.html for _, _, block in stacked)}</div>'
    return Fitted(slot.width, y, None, stacked, html), list(nodes[len(taken) :])


def _solid(measurer: Measurer, nodes: Nodes, slot: Slot, size: float) -> list[Fitted]:
    """All but the spares, which are only asked for, so as to be typeset in the same round."""
    solid = [node for node in nodes if not isinstance(node, Spare)]
    spare = [part for node in nodes if isinstance(node, Spare) for part in node.nodes]
    return measurer.all(solid + spare, slot.width, size)[: len(solid)]


def _add_spares(growing: list[tuple[Spare, list[Fitted], list[Fitted]]], room: float) -> None:
    """Each spare adds one more to its group in turn, while there is room."""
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
