"""Gear as a grid of cells, in which a bulky thing spans as many as it fills."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from generator.layout.nodes import Box, Node, Piece
from generator.pages.pieces import Pieces
from generator.views.characters import BoxRow, HeldView

MOST_CELLS = 24  # more would take the whole sheet, so they are listed
_LINES, _LETTERS, _TICK = 4, 19, 3.3  # a cell's lines; the letters in a line of one cell, and in one tick box


class Stowed(NamedTuple):
    item: HeldView
    cells: int
    facts: str
    boxes: tuple[BoxRow, ...]


class Grid(NamedTuple):
    rows: list[Node]
    untold: list[Stowed]  # whose text and boxes had no room in their cells


def grid(pieces: Pieces, things: Sequence[Stowed], limit: int, across: int) -> Grid:
    """Cells past the limit are marked as over it."""
    cells: list[Piece] = []
    rows: list[Node] = []
    untold = [thing for thing in things if not thing.cells]
    at = 0

    def add(piece: Piece, span: int) -> None:
        nonlocal at
        at += span
        style = f"{piece.style} in-grid" + " over" * (at > limit)
        cells.append(piece._replace(style=style, width=round(99.9 * span / across, 3)))
        if at % across == 0:
            rows.append(Box(tuple(cells)))
            cells.clear()

    for thing in _packed([thing for thing in things if thing.cells], across):
        item, span = thing.item, min(thing.cells, across - at % across)
        is_told = _lines(thing, span) <= _LINES and not (item.has_more or pieces.renderer.printing.large_print)
        untold += [] if is_told or not (item.about.text or thing.boxes or item.has_more) else [thing]
        text, boxes = (item.about.text, thing.boxes) if is_told else ("", ())
        add(pieces("stowed", item.title, thing.facts, text, boxes, key=item.key), span)
        for start in range(span, thing.cells, across):  # it runs on into the next row
            add(pieces("stowed_too", item.title), min(across, thing.cells - start))
    for number in range(at + 1, limit + 1):
        add(pieces("empty_slot", number, key=f"slot/{number}"), 1)
    return Grid([*rows, Box(tuple(cells))] if cells else rows, untold)


def _packed(things: Sequence[Stowed], across: int) -> Iterator[Stowed]:
    """The largest that fits what is left of the row, so that few must run on into the next."""
    waiting, at = sorted(things, key=lambda thing: -thing.cells), 0
    while waiting:
        room = across - at % across
        thing = waiting.pop(next((n for n, t in enumerate(waiting) if t.cells <= room or room == across), 0))
        at += thing.cells
        yield thing


def _lines(thing: Stowed, span: int) -> int:
    lengths = [len(thing.item.title) + len(thing.facts), len(thing.item.about.text)]
    return sum(ceil(n / (_LETTERS * span)) for n in (*lengths, *(len(r.label) + _TICK * r.count for r in thing.boxes)))
