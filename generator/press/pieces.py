"""Typesetting the pieces of sheets and cards. Each is set once, and is then found in the store.

A piece never depends on the others that were set with it, so the result does not depend on what the store held.
"""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial

from generator.common.errors import Problem, refuse
from generator.layout.documents import SlottedDocument
from generator.layout.nodes import SlotBlock, TypesetRequest
from generator.press.engine import Engine, started_in_threads
from generator.press.part_facts import INSET, PieceFacts, as_problems
from generator.press.shared import all_glyphs, embedded
from generator.press.store import Keys, Store

_ANCHOR = re.compile(r'data-anchor="([^"]*)"')
# All pieces lie on one page, since a page apiece costs four times as much. Nothing around them may count them.
_BATCH = f"""<style>@page {{ size: 3000px 9000000px !important; margin: 0 !important }}
html, body, body > div {{ counter-reset: none !important; counter-increment: none !important;
  counter-set: none !important }}
.batched {{ position: absolute !important; left: {INSET}px; top: {INSET}px }}</style>"""
_SAMPLE = TypesetRequest("a", "", 0, True, 0)
SetPiece = tuple[PieceFacts, bytes]  # with its PDF objects


class PieceTypesetter:
    """The typesetter for one document."""

    def __init__(self, engines: Sequence[Engine], source: SlottedDocument, store: Store) -> None:
        self._engines, self._assets, self._store = engines, source.assets, store
        # The title shows on no page. Without it, documents of one kind share their pieces.
        before, _, rest = source.shell(_BATCH + "\0").partition("<title>")
        self._shell = before + rest.partition("</title>")[2] if rest else before
        self._shell_key = Keys(source.assets)(self._shell)
        self._pieces: list[SetPiece] = []  # by their blocks' numbers
        self._warnings: dict[tuple[str, str], None] = {}
        for engine in engines:
            engine.expect_pieces(self._shell.replace("\0", _element(0, _SAMPLE, [])), source.assets)

    @property
    def warnings(self) -> list[Problem]:
        return as_problems(list(self._warnings))

    def known(self, request: TypesetRequest) -> SlotBlock | None:
        stored = self._store.get(self._key(request))
        return self._block(stored) if stored else None

    def typeset(self, requests: Sequence[TypesetRequest]) -> Iterator[SlotBlock]:
        """Share the requests among the engines."""
        assets, engines = dict(self._assets), self._engines[: len(requests)]  # More assets may be added meanwhile.
        tasks = [partial(self._set, engine, requests[n :: len(engines)], assets) for n, engine in enumerate(engines)]
        return self._in_order(requests, started_in_threads(tasks))

    def _in_order(
        self, requests: Sequence[TypesetRequest], shares: Iterable[dict[TypesetRequest, SetPiece]]
    ) -> Iterator[SlotBlock]:
        pieces = {request: piece for share in shares for request, piece in share.items()}
        yield from (self._block(pieces[request]) for request in requests)

    def _key(self, request: TypesetRequest) -> str:
        """Return a piece's key. It covers the piece's pictures too, since an address names their contents."""
        html, style, width, natural, size = request
        return hashlib.sha256(f"{self._shell_key} {width:.3f} {natural} {size:g} {style}\0{html}".encode()).hexdigest()

    def _block(self, piece: SetPiece) -> SlotBlock:
        facts, _ = piece
        self._warnings.update(((cause, fix), None) for cause, fix in facts["warnings"])
        self._pieces.append(piece)
        anchors = tuple((name, a, b, c, d) for name, a, b, c, d in facts["anchors"])
        return SlotBlock(len(self._pieces) - 1, facts["width"], facts["height"], anchors)

    def _set(
        self, engine: Engine, requests: Sequence[TypesetRequest], assets: Mapping[str, bytes]
    ) -> dict[TypesetRequest, SetPiece]:
        names: list[tuple[int, str]] = []  # of the anchors, with the number of their piece
        body = "".join(_element(number, request, names) for number, request in enumerate(requests))
        batch = engine.set_pieces(self._shell.replace("\0", body), assets)
        boxes, *more_pages = batch.pages
        if more_pages or len(batch.drawn) != len(requests) or any(f"p{n}" not in boxes for n in range(len(requests))):
            raise refuse("Part of a sheet or card is hidden, or breaks the page.", "Look at the game's CSS.")
        anchors = defaultdict(list)
        for index, (number, name) in enumerate(names):
            if box := boxes.get(f"a{index}"):
                anchors[number].append((name, box[0] - INSET, box[1] - INSET, box[2] - box[0], box[3] - box[1]))
        warnings = batch.style_warnings + batch.other_warnings
        pieces = {}
        for number, (request, (drawn, objects)) in enumerate(zip(requests, batch.drawn, strict=True)):
            left, top, right, bottom = boxes[f"p{number}"]
            facts = PieceFacts(
                width=right - left, height=bottom - top, anchors=anchors[number], warnings=warnings, **drawn
            )
            pieces[request] = facts, objects
            # Nothing says which piece drew such a warning, so all are set again until its cause is gone.
            if not batch.other_warnings:
                self._store.put(self._key(request), facts, objects, lasting=not drawn["has_system_fonts"])
        return pieces

    def objects(self, number: int) -> bytes:
        """Return the PDF objects of a block's form, which is in pixels, down from the block's corner."""
        return self._pieces[number][1]

    def fonts(self, numbers: Iterable[int]) -> dict[str, bytes]:
        """Return each font that these blocks leave out, by name, as a PDF whose catalog has it as /Shared."""
        facts = [self._pieces[number][0] for number in numbers]
        lasting = not any(one["has_system_fonts"] for one in facts)
        wanted = all_glyphs(one["fonts"] for one in facts)
        fonts = embedded(self._engines, self._store, self._shell, self._assets, wanted, lasting)
        self._warnings.update(((cause, fix), None) for warnings, _ in fonts.values() for cause, fix in warnings)
        return {name: pdf for name, (_, pdf) in fonts.items()}


def _element(number: int, request: TypesetRequest, names: list[tuple[int, str]]) -> str:
    """Return the HTML of one piece, with no sibling that a selector could see. Its anchors become ids, in `names`."""

    def with_id(anchor: re.Match[str]) -> str:
        names.append((number, anchor[1]))
        return f'id="a{len(names) - 1}"'

    style = f"font-size:{request.size:g}pt;" if request.size else ""
    if request.width:
        style += f"max-width:{request.width}px" if request.natural else f"width:{request.width}px"
    html = _ANCHOR.sub(with_id, request.html)
    return f'<div><div id="p{number}" class="batched piece {request.style}" style="{style}">{html}</div></div>'
