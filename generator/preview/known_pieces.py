"""The pieces of sheets and cards are kept from one save to the next, so that only those that changed are typeset.

The pages look the same as in a fresh build, but the file is not the same, so a download never comes this way.
"""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count

import pikepdf

from generator.documents.builder import Builder
from generator.layout.documents import SlottedDocument
from generator.layout.nodes import SlotBlock, TypesetRequest
from generator.press.engine import Engine
from generator.press.slotted import PieceTypesetter
from generator.press.store import Store

_NUMBERS = count()  # A block keeps its number for as long as it is known.


@dataclass
class _KnownPiece:
    block: SlotBlock
    form: tuple[pikepdf.Pdf, pikepdf.Object] | None = None  # with the PDF that must stay open for it


# The key holds a digest of the page around a piece, since that has its styles and fonts.
Pieces = dict[tuple[bytes, TypesetRequest], _KnownPiece]


class RememberingBuilder(Builder):
    def __init__(self, engine: Engine, store: Store, known: Pieces) -> None:
        super().__init__([engine], store=store)
        self._known = known
        self.pieces: Pieces = {}  # those that it has used

    def typesetter(self, engines: Sequence[Engine], source: SlottedDocument) -> PieceTypesetter:
        return _RememberingTypesetter(engines, source, self._known, self.pieces)


class _RememberingTypesetter(PieceTypesetter):
    def __init__(self, engines: Sequence[Engine], source: SlottedDocument, known: Pieces, used: Pieces) -> None:
        super().__init__(engines, source)
        self._around = hashlib.sha256(source.shell("").encode()).digest()
        self._known, self._used = known, used
        self._new: dict[int, _KnownPiece] = {}  # by the number that it was typeset with

    def typeset(self, requests: Sequence[TypesetRequest]) -> Iterator[SlotBlock]:
        keys = [(self._around, request) for request in requests]
        self._used.update((key, self._known[key]) for key in keys if key in self._known)
        if new := [key for key in keys if key not in self._used]:
            for key, block in zip(new, super().typeset([request for _, request in new]), strict=True):
                self._used[key] = self._new[block.number] = _KnownPiece(replace(block, number=next(_NUMBERS)))
        return (self._used[key].block for key in keys)

    def forms(self, pdf: pikepdf.Pdf) -> Iterator[tuple[int, pikepdf.Object]]:
        holder = pikepdf.new()
        for number, form in super().forms(holder):
            self._new[number].form = holder, form
        for (around, _), piece in self._used.items():
            if around == self._around and piece.form:
                yield piece.block.number, pdf.copy_foreign(piece.form[1])
