"""Printing a document of frames and slots: each piece is typeset once as a form, and pages only place the forms."""

import io
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain

import pikepdf

from generator.common.errors import refuse
from generator.layout.documents import SlottedDocument
from generator.layout.nodes import Fitted, SlotBlock, TypesetRequest
from generator.press.assembly import INSET, POINTS_PER_PIXEL, save_pdf
from generator.press.engine import Engine, Printed, Progress, started_in_threads
from generator.press.form_fields import FormFields
from generator.press.weasy import SEPARATELY_DRAWN, separately_drawn

_ANCHOR = re.compile(r'data-anchor="([^"]*)"')
# All pieces lie on one page, since a page apiece costs four times as much.
_BATCH = f"""<style>@page {{ size: 3000px 9000000px !important; margin: 0 !important }}
.batched {{ position: absolute !important; left: {INSET}px; top: {INSET}px; {SEPARATELY_DRAWN} }}</style>"""
Placed = tuple[float, float, SlotBlock]


@dataclass
class _Share:
    """One engine's part of the work."""

    engine: Engine
    batches: int = 0
    blocks: list[SlotBlock] = field(default_factory=list)
    source: pikepdf.Pdf | None = None


class PieceTypesetter:
    """The typesetter for one document."""

    def __init__(self, engines: Sequence[Engine], source: SlottedDocument) -> None:
        self._source = source
        self._shares = [_Share(engine) for engine in engines]
        self._count = 0

    def typeset(self, requests: Sequence[TypesetRequest]) -> Iterator[SlotBlock]:
        """Share the requests among the engines. One that gets none still reads the styles, ready for later."""
        numbered, shares = list(enumerate(requests, self._count)), self._shares
        self._count += len(numbered)
        assets = dict(self._source.assets)  # More may be added meanwhile.
        tasks = [partial(self._set, share, numbered[n :: len(shares)], assets) for n, share in enumerate(shares)]
        return _in_order(started_in_threads(tasks))

    def _set(
        self, share: _Share, pieces: Sequence[tuple[int, TypesetRequest]], assets: Mapping[str, bytes]
    ) -> list[SlotBlock]:
        names: list[tuple[int, str]] = []  # of the anchors, with the number of their piece
        html = self._source.shell(_BATCH + "".join(_element(number, request, names) for number, request in pieces))
        boxes, *more_pages = share.engine.lay_out(html, assets, share.batches)
        if more_pages or any(f"p{number}" not in boxes for number, _ in pieces):
            raise refuse("Part of a sheet or card is hidden, or breaks the page.", "Look at the game's CSS.")
        anchors = defaultdict(list)
        for index, (number, name) in enumerate(names):
            if box := boxes.get(f"a{index}"):
                anchors[number].append((name, box[0] - INSET, box[1] - INSET, box[2] - box[0], box[3] - box[1]))
        sized = ((number, *boxes[f"p{number}"]) for number, _ in pieces)
        blocks = [SlotBlock(n, right - left, bottom - top, tuple(anchors[n])) for n, left, top, right, bottom in sized]
        share.batches += 1
        share.blocks += blocks
        return blocks

    def forms(self, pdf: pikepdf.Pdf) -> Iterator[tuple[int, pikepdf.Object]]:
        """Return each block's number with its form in that PDF. A form is in pixels, down from the block's corner."""
        shares = [share for share in self._shares if share.blocks]
        written = zip(shares, started_in_threads([share.engine.write for share in shares]), strict=True)
        return (form for share, data in written for form in _forms(share, data, pdf))


def _in_order(shares: Iterable[list[SlotBlock]]) -> Iterator[SlotBlock]:
    yield from sorted(chain.from_iterable(shares), key=lambda block: block.number)


def _forms(share: _Share, data: bytes, pdf: pikepdf.Pdf) -> Iterator[tuple[int, pikepdf.Object]]:
    share.source = pikepdf.open(io.BytesIO(data))  # It stays open until its forms are saved.
    drawn = separately_drawn(share.source)
    if len(drawn) != len(share.blocks):
        raise refuse("A sheet or card cannot have a picture behind the whole page.", "Put it on .leaf instead.")
    for form, block in zip(drawn, share.blocks, strict=True):
        form.BBox = [0, 0, round(block.width) + 2 * INSET, round(block.height) + 2 * INSET]
        yield block.number, pdf.copy_foreign(form)


def _element(number: int, request: TypesetRequest, names: list[tuple[int, str]]) -> str:
    """Return the HTML of one piece. Its anchors become ids, and are added to `names`."""

    def with_id(anchor: re.Match[str]) -> str:
        names.append((number, anchor[1]))
        return f'id="a{len(names) - 1}"'

    style = f"font-size:{request.size:g}pt;" if request.size else ""
    if request.width:
        style += f"max-width:{request.width}px" if request.natural else f"width:{request.width}px"
    html = _ANCHOR.sub(with_id, request.html)
    return f'<div id="p{number}" class="batched piece {request.style}" style="{style}">{html}</div>'


def print_slotted(typesetter: PieceTypesetter, source: SlottedDocument, progress: Progress) -> Printed:
    pages = source.pages(typesetter)
    # The PDF comes before the HTML, since the engines may then end and free their memory.
    pdf = _pdf(source, typesetter, pages, progress)
    return Printed(slotted_html(source, pages), source.assets, pdf, len(pages), bookmarks=_bookmarks(pages))


def _bookmarks(pages: Sequence[tuple[Fitted, str]]) -> list[tuple[str, int]]:
    return [(title, index) for index, (_, title) in enumerate(pages) if title]


def slotted_html(source: SlottedDocument, pages: Sequence[tuple[Fitted, str]]) -> str:
    before, after = source.shell("\0").split("\0")
    body = (part for page, _ in pages for part in ('<div class="page">', *page.markup, "</div>\n"))
    return "".join((before, *body, after))


def _pdf(
    source: SlottedDocument, typesetter: PieceTypesetter, pages: Sequence[tuple[Fitted, str]], progress: Progress
) -> bytes:
    pdf = pikepdf.new()
    coming = typesetter.forms(pdf)  # The engines draw them while the pages are placed.
    forms: dict[int, pikepdf.Object] = {}
    fields = None
    if source.fillable:  # A field's appearance needs its form at once.
        forms.update(coming)
        fields = FormFields(pdf, forms)
    resources = pdf.make_indirect(pikepdf.Dictionary())
    commands: dict[Placed, str] = {}  # Most blocks lie in the same place on page after page.
    for number, (fitted, _) in enumerate(pages):
        progress("Placing pages", number, len(pages))
        width, height = (round(side * POINTS_PER_PIXEL, 2) for side in (fitted.width, fitted.height))
        page = pikepdf.Dictionary(Type=pikepdf.Name.Page, MediaBox=[0, 0, width, height], Resources=resources)
        page = pdf.make_indirect(page)
        content = [f"{POINTS_PER_PIXEL} 0 0 -{POINTS_PER_PIXEL} 0 {height} cm"]
        for placed in _blocks(fitted, 0, 0, []):
            if fields or placed not in commands:
                x, y, block = placed
                clip = fields.add(page, block, x, y) if fields else ""
                scale, inset = f"{block.scale:.4g}", INSET * block.scale
                commands[placed] = (
                    f"q {clip}{scale} 0 0 {scale} {x - inset:.2f} {y - inset:.2f} cm/B{block.number} Do Q"
                )
            content.append(commands[placed])
        page.Contents = pdf.make_stream("\n".join(content).encode())
        pdf.pages.append(pikepdf.Page(page))
    forms.update(coming)
    resources.XObject = pikepdf.Dictionary({f"/B{block.number}": forms[block.number] for _, _, block in commands})
    return save_pdf(pdf, source.title, source.language, _bookmarks(pages), source.two_sided)


def _blocks(fitted: Fitted, x: float, y: float, found: list[Placed]) -> list[Placed]:
    """Add to `found` every block of something that is placed at x and y, and return the list."""
    if fitted.block:
        found.append((x, y, fitted.block))
    for right, down, inside in fitted.inside:
        _blocks(inside, x + right, y + down, found)
    return found
