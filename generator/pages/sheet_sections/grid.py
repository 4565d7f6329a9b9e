"""Gear as a grid of cells, in which a bulky thing spans as many as it fills."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil
from typing import NamedTuple

from generator.common.names import key
from generator.layout.nodes import Box, Node, Piece
from generator.pages.rendering.pieces import Pieces
from generator.pages.sheet_sections.column import WHOLE, with_class
from generator.views.characters import HeldView
from generator.views.entries import BoxRow

MOST_CELLS = 24  # More would take the whole sheet, so they are listed.
_TICK = 3.3  # A tick box is this many letters wide.


class Stowed(NamedTuple):
    """An item, with the number of cells that it fills and what is printed in them."""

    item: HeldView
    cells: int
    facts: str
    boxes: tuple[BoxRow, ...]
    is_continued: bool = False  # It began in an earlier group of slots.


class GridShape(NamedTuple):
    across: int
    letters: float  # This many fit in a line of one cell.
    lines: int  # This many fit in a cell.
    is_numbered: bool
    takes_cards: bool = False  # Each cell is then tall enough for a card to lie in.


class InventoryGrid(NamedTuple):
    rows: list[Node]
    untold: list[Stowed]  # Their cells had no room for their text or their boxes.


class _Stack(NamedTuple):
    """Groups of slots that stand one above another."""

    across: int
    first_rows: dict[str, int]  # Each group starts in this row, counted from 0.


def grid(pieces: Pieces, things: Sequence[Stowed], limit: int, shape: GridShape, before: int = 0) -> InventoryGrid:
    """Return the things in rows of cells, with empty ones up to the limit.

    Cells past the limit are marked as over it. `before` counts the slots of earlier groups.
    """
    cells: list[Piece] = []
    rows: list[Node] = []
    untold = [thing for thing in things if not thing.cells]
    at, across = 0, shape.across

    def add(piece: Piece, span: int) -> None:
        nonlocal at
        at += span
        style = f"{piece.style} in-grid over" if at > limit else f"{piece.style} in-grid"
        style += " for-card" if shape.takes_cards else ""
        cells.append(piece._replace(style=style, width=round(WHOLE * span / across, 3)))
        if at % across == 0:
            rows.append(Box(tuple(cells)))
            cells.clear()

    for thing in _packed([thing for thing in things if thing.cells], across):
        item, span = thing.item, min(thing.cells, across - at % across)
        text, boxes = _inside(thing, span * shape.letters, shape.lines)
        if thing.is_continued:
            add(pieces("stowed_too", item.title), span)
        else:
            add(pieces("stowed", item.title, thing.facts, text, boxes, key=item.key), span)
            if (text, boxes) != (item.about.text, thing.boxes) or item.has_more:
                untold.append(thing._replace(boxes=() if boxes else thing.boxes))
        for start in range(span, thing.cells, across):  # It runs on into the next row.
            add(pieces("stowed_too", item.title), min(across, thing.cells - start))
    for number in range(at + 1, limit + 1):
        add(pieces("empty_slot", number if shape.is_numbered else "", key=f"slot/{before + number}"), 1)
    return InventoryGrid([*rows, Box(tuple(cells))] if cells else rows, untold)


def grid_in_groups(
    pieces: Pieces, things: Sequence[Stowed], groups: Mapping[str, int], limit: int, shape: GridShape
) -> InventoryGrid:
    """Return a grid for each named group of slots, under its name."""
    sizes = _group_sizes(groups, limit)
    held, stacks = _shared_out(things, sizes), _stacks(sizes, shape.across)
    named_rows = {row for stack in stacks for row in stack.first_rows.values()}
    gap = with_class(pieces("slot_group", ""), "unnamed")  # It keeps the rows level.
    boxes: list[Node] = []
    untold: list[Stowed] = []
    before = 0
    for across, first_rows in stacks:
        nodes: list[Node] = []
        for name, first in first_rows.items():
            rows, more = grid(pieces, held[name], sizes[name], shape._replace(across=across), before)
            for number, row in enumerate(rows, first):
                if number in named_rows:
                    nodes.append(pieces("slot_group", name) if number == first else gap)
                nodes.append(row)
            untold += more
            before += sizes[name]
        if nodes:
            boxes.append(Box(tuple(nodes), WHOLE * across / shape.across))
    return InventoryGrid([Box(tuple(boxes))], untold)


def _stacks(sizes: Mapping[str, int], across: int) -> list[_Stack]:
    """Return the groups side by side in the fewest rows, with small neighbours sharing a column.

    If that is too wide, each group lies along a row instead, beside the one before it if there is room.
    """
    down = ceil(sum(sizes.values()) / across) or 1
    stacks: list[_Stack] = []
    filled = down
    for name, size in sizes.items():
        if filled + size > down or not stacks:
            stacks.append(_Stack(ceil(size / down) or 1, {}))
            filled = 0
        stacks[-1].first_rows[name] = filled
        filled += size
    if sum(stack.across for stack in stacks) <= across:
        return stacks
    return [_Stack(min(size, across) or across, {name: 0}) for name, size in sizes.items()]


def _group_sizes(groups: Mapping[str, int], limit: int) -> dict[str, int]:
    """Return the slots in each group, for a character who has this many. The last group has all that are left."""
    sizes, left = {}, max(limit, 0)
    for number, (name, size) in enumerate(groups.items(), 1):
        sizes[name] = left if number == len(groups) else min(size, left)
        left -= sizes[name]
    return sizes


def _shared_out(things: Sequence[Stowed], sizes: Mapping[str, int]) -> dict[str, list[Stowed]]:
    """Return the things in each group. A thing goes to a group that it is tagged for, or else to the last with room."""
    held: dict[str, list[Stowed]] = {name: [] for name in sizes}
    free = dict(sizes)

    def stow(thing: Stowed, names: Sequence[str]) -> bool:
        name = next((name for name in names if thing.cells <= free[name]), "")
        if name:
            held[name].append(thing)
            free[name] -= thing.cells
        return bool(name)

    def stow_as_tagged(thing: Stowed) -> bool:
        """Stow a thing in one of its groups, or across them if it is larger than each."""
        names = [name for name in sizes if key(name) in thing.item.entry.marks]
        if not (names and max(sizes[name] for name in names) < thing.cells <= sum(free[name] for name in names)):
            return stow(thing, names)
        left = thing.cells
        for name in names:
            if cells := min(left, free[name]):
                stow(thing._replace(cells=cells, is_continued=left < thing.cells), [name])
                left -= cells
        return True

    last_first = list(reversed(list(sizes)))
    rest = [thing for thing in things if not stow_as_tagged(thing)]
    for thing in sorted(rest, key=lambda thing: -thing.cells):
        if not stow(thing, last_first):
            held[last_first[0]].append(thing)
    return held


def _packed(things: Sequence[Stowed], across: int) -> Iterator[Stowed]:
    """Yield the things, each the largest that fits what is left of its row, so that few must run on into the next."""
    waiting, at = sorted(things, key=lambda thing: -thing.cells), 0
    while waiting:
        room = across - at % across
        thing = waiting.pop(next((n for n, t in enumerate(waiting) if t.cells <= room or room == across), 0))
        at += thing.cells
        yield thing


def _inside(thing: Stowed, letters: float, lines: int) -> tuple[str, tuple[BoxRow, ...]]:
    """Return a thing's text and its tick boxes, as far as they fit under its name. The boxes matter more."""
    item = thing.item
    lines -= ceil((1.2 * len(item.title) + len(thing.facts)) / letters)
    lines -= sum(ceil((len(row.label) + _TICK * row.count) / letters) for row in thing.boxes)
    has_room = len(item.about.text) <= lines * letters and not item.has_more
    return item.about.text if has_room else "", thing.boxes if lines >= 0 else ()
