"""Printing a document of frames and slots: each page only places forms that are already typeset."""

from collections.abc import Sequence

import pikepdf

from generator.pages.slots.galley import Block, Fitted, Slotted
from generator.press.binding import finish
from generator.press.engine import Engine, Progress
from generator.press.fields import FormFields
from generator.press.printed import Printed
from generator.press.typesetting import INSET, POINTS_PER_PIXEL, Galleys

Placed = tuple[float, float, Block]


def print_slotted(engines: Sequence[Engine], source: Slotted, with_pdf: bool, progress: Progress) -> Printed:
    galleys = Galleys(engines, source)
    pages = source.pages(galleys)
    html = source.shell("".join(f'<div class="page">{page.html}</div>\n' for page, _ in pages))
    return Printed(html, source.assets, _pdf(source, galleys, pages, progress) if with_pdf else b"", len(pages))


def _pdf(source: Slotted, galleys: Galleys, pages: Sequence[tuple[Fitted, str]], progress: Progress) -> bytes:
    pdf, forms = galleys.forms()
    fields = FormFields(pdf, forms) if source.fillable else None
    resources = pdf.make_indirect(pikepdf.Dictionary())
    commands: dict[Placed, str] = {}  # most blocks lie in the same place on page after page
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
                commands[placed] = f"q {clip}1 0 0 1 {x - INSET:.2f} {y - INSET:.2f} cm/B{block.number} Do Q"
            content.append(commands[placed])
        page.Contents = pdf.make_stream("\n".join(content).encode())
        pdf.pages.append(pikepdf.Page(page))
    resources.XObject = pikepdf.Dictionary({f"/B{block.number}": forms[block.number] for _, _, block in commands})
    bookmarks = [(title, index) for index, (_, title) in enumerate(pages) if title]
    return finish(pdf, source.title, source.language, bookmarks)


def _blocks(fitted: Fitted, x: float, y: float, found: list[Placed]) -> list[Placed]:
    if fitted.block:
        found.append((x, y, fitted.block))
    for right, down, inside in fitted.inside:
        _blocks(inside, x + right, y + down, found)
    return found
