"""What the sections of a sheet have in common."""

from collections.abc import Iterator, Sequence

from generator.pages.pieces import Pieces
from generator.pages.slots.galley import Box, Node, Spare
from generator.rules.character import Holding


def under(heading: Node, nodes: Sequence[Node]) -> list[Node]:
    return [Box((heading, nodes[0])), *nodes[1:]] if nodes else []


def has_more(holding: Holding) -> bool:
    return bool(holding.notes or holding.parts or holding.target or holding.entry.details)


def extras(pieces: Pieces, holding: Holding) -> Iterator[Node]:
    """Details, the choices that were made for it, and entries that are part of it."""
    entry = holding.entry
    yield from (pieces("detail", label, lines) for label, lines in entry.details.items())
    if holding.target:
        yield pieces("choice", entry.improves.label if entry.improves else "→", holding.target)
    yield from (pieces("choice", label, text) for label, text in holding.notes.items())
    yield from _parts(pieces, holding)


def _parts(pieces: Pieces, holding: Holding) -> Iterator[Node]:
    for label, part in holding.parts.items():
        yield pieces("part", label, part.name, part.entry.text)
        yield from (pieces("choice", note, text) for note, text in part.notes.items())
        yield from _parts(pieces, part)


def lines_for_notes(pieces: Pieces) -> Spare:
    return Spare(pieces("line"), heading=pieces("heading", pieces.edition.game.labels("notes")))
