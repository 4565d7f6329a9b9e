"""The place that a section is printed in, and what all sections need."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from generator.content.model.settings import MAIN, SIDE, TOP
from generator.layout.nodes import Box, Filler, Node, Piece
from generator.pages.rendering.pieces import Pieces
from generator.views.characters import CharacterView, HeldView

T = TypeVar("T")
Nodes = Iterable[Node | Filler]
WHOLE = 99.9  # the width that cells share, so that rounding never wraps the last
HALF = "half"  # the class of every piece on a half sheet
ALONE = "alone"  # the main column, on a sheet with no other
# In millimetres, by whether the print is large: the places, and a letter.
_WIDTHS = {False: {TOP: 146, SIDE: 58, MAIN: 119, ALONE: 183}, True: {TOP: 146, SIDE: 72, MAIN: 105, ALONE: 183}}
_LETTER = {False: 1.6, True: 2.3}


class Column(NamedTuple):
    pieces: Pieces
    view: CharacterView
    place: str

    @property
    def narrow(self) -> bool:
        return self.place == SIDE

    @property
    def is_half(self) -> bool:
        return self.pieces.style == HALF

    @property
    def is_large(self) -> bool:
        return self.pieces.renderer.printing.large_print

    @property
    def width(self) -> int:
        return _WIDTHS[self.is_large][self.place]

    @property
    def letters(self) -> float:
        """In a line."""
        return self.width / _LETTER[self.is_large]

    def marked(self, *pieces: Piece) -> tuple[Piece, ...]:
        """For pieces that look different in the narrow column."""
        return tuple(with_class(piece, "narrow") for piece in pieces) if self.narrow else pieces


def more_about(column: Column, held: HeldView) -> Iterator[Piece]:
    """Yield a thing's details and choices, less any detail that a step has copied to somewhere else on the sheet."""
    pieces, view, _ = column
    yield from (pieces("detail", one) for one in held.about.details if " ".join(one.lines) not in view.answers)
    yield from _chosen(pieces, held)


def with_class(piece: Piece, name: str) -> Piece:
    return piece._replace(style=f"{piece.style} {name}") if name else piece


def _chosen(pieces: Pieces, held: HeldView) -> Iterator[Piece]:
    yield from (pieces("choice", label, text) for label, text in held.choices)
    for label, part in held.parts:
        yield pieces("part", label, part.name, part.about.text)
        yield from _chosen(pieces, part)


def under(heading: Node, nodes: Sequence[Node]) -> list[Node]:
    """A heading is never left without its first entry."""
    return [Box((heading, nodes[0])), *nodes[1:]] if nodes else []


def in_rows(things: Sequence[T], across: int) -> list[tuple[T, ...]]:
    return [tuple(things[start : start + across]) for start in range(0, len(things), across)]
