"""The place that a section is printed in, and what all sections need."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple, TypeVar

from generator.common.names import ascii_slug
from generator.content.model.entries import Entry
from generator.content.model.settings import MAIN, SIDE, TOP
from generator.layout.nodes import Box, Filler, Node, Piece
from generator.pages.rendering.pieces import Pieces
from generator.views.characters import CharacterView, HeldView

T = TypeVar("T")
Nodes = Iterable[Node | Filler]
WHOLE = 99.9  # Cells share this width, so that rounding never wraps the last.
HALF = "half"  # Every piece on a half sheet has this class.
ALONE = "alone"  # This place is the main column, on a sheet with no other.
# These widths of the places and of a letter are in millimetres.
_WIDTHS = {TOP: 146, SIDE: 58, MAIN: 119, ALONE: 183}
_LARGE_PRINT_WIDTHS = {TOP: 146, SIDE: 72, MAIN: 105, ALONE: 183}
_LETTER, _LARGE_LETTER = 1.6, 2.3


class Column(NamedTuple):
    """One place on one character's sheet."""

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
        widths = _LARGE_PRINT_WIDTHS if self.is_large else _WIDTHS
        return widths[self.place]

    @property
    def letters(self) -> float:
        """The number of letters that fit in a line."""
        return self.width / (_LARGE_LETTER if self.is_large else _LETTER)

    def marked(self, *pieces: Piece) -> tuple[Piece, ...]:
        """Return the pieces, with the class "narrow" if this is the narrow column."""
        return tuple(with_class(piece, "narrow") for piece in pieces) if self.narrow else pieces


class Together(Box):
    """Rows that go to another column or page as one, if they must go at all."""


def together(nodes: Nodes) -> Iterator[Node | Filler]:
    """Yield the nodes, with each run of them that has no filler kept together."""
    for is_filler, run in groupby(nodes, lambda node: isinstance(node, Filler)):
        if is_filler:
            yield from run
        else:
            yield Together(tuple(node for node in run if not isinstance(node, Filler)))


def more_about(column: Column, held: HeldView) -> Iterator[Piece]:
    """Yield a thing's details and choices."""
    pieces, view, _ = column
    yield from (pieces("detail", detail) for detail in view.own_details(held))
    yield from _chosen(pieces, held)


@lru_cache(maxsize=4096)  # The same few pieces are on every sheet.
def with_class(piece: Piece, name: str) -> Piece:
    return piece._replace(style=f"{piece.style} {name}") if name else piece


def of_entry(piece: Piece, entry: Entry) -> Piece:
    """Return the piece with a class for the entry's name and for each of its tags, for a game's CSS."""
    return with_class(piece, " ".join(f"of-{ascii_slug(word)}" for word in (entry.name, *entry.tags)))


def _chosen(pieces: Pieces, held: HeldView) -> Iterator[Piece]:
    yield from (pieces("choice", label, text) for label, text in held.choices)
    for label, part in held.parts:
        yield pieces("part", label, part.name, part.about.text)
        yield from _chosen(pieces, part)


def under(heading: Node, nodes: Sequence[Node]) -> list[Node]:
    """Return the nodes under their heading, which is never parted from the first. With no nodes, return nothing."""
    return [Box((heading, nodes[0])), *nodes[1:]] if nodes else []


def in_rows(things: Sequence[T], across: int) -> list[tuple[T, ...]]:
    return [tuple(things[start : start + across]) for start in range(0, len(things), across)]
