"""Putting finished pages together: bookmarks, packs and folded booklets."""

import io
from collections.abc import Sequence

import pikepdf
from pikepdf import Name

POINTS_PER_PIXEL = 0.75
INSET = 40  # pixels around each typeset piece, for ink that overhangs its box
_POINTS_PER_MM = 72 / 25.4


def save_pdf(
    pdf: pikepdf.Pdf,
    title: str,
    language: str,
    bookmarks: Sequence[tuple[str, int] | pikepdf.OutlineItem] = (),
) -> bytes:
    """The same pages always give the same bytes."""
    pdf.docinfo[Name.Title], pdf.docinfo[Name.Creator], pdf.Root.Lang = title, "Saddlestitch", language
    if Name.ViewerPreferences not in pdf.Root:
        pdf.Root.ViewerPreferences = pikepdf.Dictionary()
    pdf.Root.ViewerPreferences.PrintScaling = Name("/None")
    if bookmarks:
        pages = [page.obj for page in pdf.pages]
        with pdf.open_outline() as outline:
            outline.root.extend(
                pikepdf.OutlineItem(b[0], pikepdf.Array([pages[b[1]], Name.Fit])) if isinstance(b, tuple) else b
                for b in bookmarks
            )
    output = io.BytesIO()
    pdf.save(output, deterministic_id=True, object_stream_mode=pikepdf.ObjectStreamMode.generate)
    return output.getvalue()


def merge(parts: Sequence[tuple[str, bytes]], title: str, language: str) -> bytes:
    """Several PDFs as one, each under a bookmark with its own top bookmarks below."""
    pdf, bookmarks = pikepdf.new(), []
    sources = [pikepdf.open(io.BytesIO(data)) for _, data in parts]
    for (name, _), source in zip(parts, sources, strict=True):
        start = len(pdf.pages)
        bookmark = pikepdf.OutlineItem(name, start)
        numbers = {page.obj.objgen: number for number, page in enumerate(source.pages)}
        for item in source.open_outline().root:
            if isinstance(item.destination, pikepdf.Array) and item.title != name:
                bookmark.children.append(pikepdf.OutlineItem(item.title, start + numbers[item.destination[0].objgen]))
        bookmarks.append(bookmark)
        pdf.pages.extend(source.pages)
    return save_pdf(pdf, title, language, bookmarks)


def folding_order(pages: int) -> list[tuple[int, int]]:
    """The left and right page of each side of each sheet, counting from 0."""
    return [(pages - 1 - n, n) if n % 2 == 0 else (n, pages - 1 - n) for n in range(pages // 2)]


def impose(book: bytes, fillers: bytes, sheet_mm: tuple[float, float], title: str, language: str) -> bytes:
    """Two pages to a side, at full size. The fillers go before the back cover."""
    sources = [pikepdf.open(io.BytesIO(data)) for data in (book, fillers) if data]
    *inside, back = sources[0].pages
    pages = [*inside, *(page for source in sources[1:] for page in source.pages), back]
    pdf = pikepdf.new()
    width, height = (round(length * _POINTS_PER_MM, 2) for length in sheet_mm)
    for left, right in folding_order(len(pages)):
        side = pdf.add_blank_page(page_size=(width, height))
        forms = {name: pdf.copy_foreign(pages[n].as_form_xobject()) for name, n in (("/L", left), ("/R", right))}
        side.Resources = pikepdf.Dictionary(XObject=pikepdf.Dictionary(forms))
        fold, page_width = width / 2, float(pages[left].mediabox[2])
        side.Contents = pdf.make_stream(
            f"q 1 0 0 1 {fold - page_width:.2f} 0 cm /L Do Q 1 0 0 1 {fold:.2f} 0 cm /R Do".encode()
        )
    pdf.Root.ViewerPreferences = pikepdf.Dictionary(Duplex=Name.DuplexFlipShortEdge)
    return save_pdf(pdf, title, language)
