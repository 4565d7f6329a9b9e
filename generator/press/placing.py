"""Printing a document of frames and slots: each page only places forms that are already typeset."""

from collections.abc import Iterator, Sequence

import pikepdf

from generator.pages.slots.galley import Block, Fitted, Slotted
from generator.press.binding import finish
from generator.press.engine import Engine, Progress
from generator.press.fields import FormFields
from generator.press.printed import Printed
from generator.press.typesetting import INSET, POINTS_PER_PIXEL, Galleys


def print_slotted(engines: Sequence[Engine], source: Slotted, with_pdf: bool, progress: Progress) -> Printed:
    galleys = Galleys(engines, source)
    pages = source.pages(galleys)
    html = source.shell("".join(f'<div class="page">{page.html}</div>\n' for page, _ in pages))
    return Printed(html, source.assets, _pdf(source, galleys, pages, progress) if with_pdf else b"", len(pages))


def _pdf(source: Slotted, galleys: Galleys, pages: Sequence[tuple[Fitted, str]], progress: Progress) -> bytes:
    pdf, forms = galleys.forms()
    fields = FormFields(pdf, forms) if source.fillable else None
    used: set[int] = set()
    resources = pdf.make_indirect(pikepdf.Dictionary())
    for number, (fitted, _) in enumerate(pages):
        progress("Placing pages", number, len(pages))
        width, height = fitted.width * POINTS_PER_PIXEL, fitted.height * POINTS_PER_PIXEL
        page = pdf.make_indirect(
            pikepdf.Dictionary(
                Type=pikepdf.Name.Page,
                MediaBox=[0, 0, round(width, 2), round(height, 2)],
                Resources=resources,
            )
        )
        content = [f"{POINTS_PER_PIXEL} 0 0 -{POINTS_PER_PIXEL} 0 {height:.3f} cm"]
        for x, y, block in _blocks(fitted, 0, 0):
            used.add(block.number)
            clip = fields.add(page, block, x, y) if fields and block.anchors else ""
            content.append(f"q {clip}1 0 0 1 {x - INSET:.2f} {y - INSET:.2f} cm/B{block.number} Do Q")
        page.Contents = pdf.make_stream("\n".join(content).encode())
        pdf.pages.append(pikepdf.Page(page))
    resources.XObject = pikepdf.Dictionary({f"/B{number}": forms[number] for number in sorted(used)})
    bookmarks = [(title, index) for index, (_, title) in enumerate(pages) if title]
    return finish(pdf, source.title, source.language, bookmarks)


def _blocks(fitted: Fitted, x: float, y: float) -> Iterator[tuple[float, float, Block]]:
    if fitted.block:
        yield x, y, fitted.block
    for right, down, inside in fitted.inside:
        yield from _blocks(inside, x + right, y + down)
