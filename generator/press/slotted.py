"""Printing a document of frames and slots: each piece is typeset once as a form, and pages only place the forms."""

import io
from collections.abc import Mapping, Sequence

import pikepdf

from generator.layout.documents import SlottedDocument
from generator.layout.nodes import Fitted, SlotBlock
from generator.press.assembly import POINTS_PER_PIXEL, save_pdf
from generator.press.engine import Printed, Progress
from generator.press.form_fields import FormFields
from generator.press.part_facts import INSET
from generator.press.pieces import PieceTypesetter
from generator.press.weasy import joined

Placed = tuple[float, float, SlotBlock]


def print_slotted(typesetter: PieceTypesetter, source: SlottedDocument, progress: Progress) -> Printed:
    pages = source.pages(typesetter)
    pdf = _pdf(source, typesetter, pages, progress)
    html, bookmarks = slotted_html(source, pages), _bookmarks(pages)
    return Printed(html, source.assets, pdf, len(pages), warnings=typesetter.warnings, bookmarks=bookmarks)


def _bookmarks(pages: Sequence[tuple[Fitted, str]]) -> list[tuple[str, int]]:
    return [(title, index) for index, (_, title) in enumerate(pages) if title]


def slotted_html(source: SlottedDocument, pages: Sequence[tuple[Fitted, str]]) -> str:
    before, after = source.shell("\0").split("\0")
    body = (part for page, _ in pages for part in ('<div class="page">', *page.markup, "</div>\n"))
    return "".join((before, *body, after))


def _pdf(
    source: SlottedDocument, typesetter: PieceTypesetter, pages: Sequence[tuple[Fitted, str]], progress: Progress
) -> bytes:
    placements = [_blocks(fitted, 0, 0, []) for fitted, _ in pages]
    # Most blocks lie in the same place on page after page.
    distinct = dict.fromkeys(placed for page in placements for placed in page)
    # A block's number depends on what the store held, so forms are named in the order of their first use.
    numbers = dict.fromkeys(block.number for _, _, block in distinct)
    forms = {objects: f"B{index}" for index, objects in enumerate(dict.fromkeys(map(typesetter.objects, numbers)))}
    names = {number: forms[typesetter.objects(number)] for number in numbers}
    pdf = pikepdf.open(io.BytesIO(joined({name: objects for objects, name in forms.items()})))
    resources = pdf.Root.Resources
    del pdf.Root.Resources
    commands = {placed: _command(placed, names) for placed in distinct}
    fields = None
    if source.fillable:
        fields = FormFields(pdf, {number: resources.XObject[f"/{name}"] for number, name in names.items()})
    for number, ((fitted, _), placed) in enumerate(zip(pages, placements, strict=True)):
        progress("Placing pages", number, len(pages))
        width, height = (round(side * POINTS_PER_PIXEL, 2) for side in (fitted.width, fitted.height))
        page = pikepdf.Dictionary(Type=pikepdf.Name.Page, MediaBox=[0, 0, width, height], Resources=resources)
        page = pdf.make_indirect(page)
        content = [f"{POINTS_PER_PIXEL} 0 0 -{POINTS_PER_PIXEL} 0 {height} cm"]
        if fields:
            content += (_command((x, y, block), names, fields.add(page, block, x, y)) for x, y, block in placed)
        else:
            content += map(commands.__getitem__, placed)
        page.Contents = pdf.make_stream("\n".join(content).encode())
        pdf.pages.append(pikepdf.Page(page))
    # A copy reads its streams from the source when it is saved, so the fonts' files stay open.
    fonts = {name: pikepdf.open(io.BytesIO(data)) for name, data in typesetter.fonts(numbers).items()}
    for name, file in fonts.items():
        resources.Font[f"/{name}"] = pdf.copy_foreign(file.Root.Shared)
    return save_pdf(pdf, source.title, source.language, _bookmarks(pages), source.two_sided)


def _command(placed: Placed, names: Mapping[int, str], clip: str = "") -> str:
    x, y, block = placed
    scale, inset = f"{block.scale:.4g}", INSET * block.scale
    return f"q {clip}{scale} 0 0 {scale} {x - inset:.2f} {y - inset:.2f} cm/{names[block.number]} Do Q"


def _blocks(fitted: Fitted, x: float, y: float, found: list[Placed]) -> list[Placed]:
    """Add to `found` every block of something that is placed at x and y, and return the list."""
    if fitted.block:
        found.append((x, y, fitted.block))
    for right, down, inside in fitted.inside:
        _blocks(inside, x + right, y + down, found)
    return found
