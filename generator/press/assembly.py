"""Putting finished pages together: bookmarks, packs and folded booklets."""

import hashlib
import io
import re
from collections.abc import Iterable, Sequence

import pikepdf
from pikepdf import Name

from generator.layout.lettering import POINTS_PER_MM

POINTS_PER_PIXEL = 0.75

RESOURCE_KINDS = ("/Font", "/XObject", "/Pattern", "/Shading", "/ExtGState", "/ColorSpace")
RESOURCE = re.compile(rb"(/[\w.-]+)(?= (?:Do|gs|sh|scn|SCN|cs|CS|[\d.]+ Tf)\b)")  # its name, where a page uses it
_SUBSET_TAG = re.compile(rb"^/[A-Z]{6}\+")


def save_pdf(
    pdf: pikepdf.Pdf,
    title: str,
    language: str,
    bookmarks: Sequence[tuple[str, int] | pikepdf.OutlineItem] = (),
    two_sided: bool = False,
) -> bytes:
    """Return the finished file. The same pages always give the same bytes.

    Two-sided pages lie sideways, so they turn on the short edge.
    """
    pdf.docinfo[Name.Title], pdf.docinfo[Name.Creator], pdf.Root.Lang = title, "Saddlestitch", language
    pdf.Root.ViewerPreferences = pikepdf.Dictionary(PrintScaling=Name("/None"))
    if two_sided:
        pdf.Root.ViewerPreferences.Duplex = Name.DuplexFlipShortEdge
    if bookmarks:
        pages = [page.obj for page in pdf.pages]
        with pdf.open_outline() as outline:
            for bookmark in bookmarks:
                if isinstance(bookmark, tuple):
                    words, number = bookmark
                    bookmark = pikepdf.OutlineItem(words, pikepdf.Array([pages[number], Name.Fit]))
                outline.root.append(bookmark)
    _fill_empty_streams(pdf)
    tag_subsets_apart(o for o in pdf.objects if isinstance(o, pikepdf.Dictionary) and "/DescendantFonts" in o)
    return pdf_bytes(pdf)


def pdf_bytes(pdf: pikepdf.Pdf, version: str = "") -> bytes:
    output = io.BytesIO()
    pdf.save(output, min_version=version, deterministic_id=True, object_stream_mode=pikepdf.ObjectStreamMode.generate)
    return output.getvalue()


def _fill_empty_streams(pdf: pikepdf.Pdf) -> None:
    """Put a newline in each empty stream.

    qpdf would mark it as compressed and leave it empty. That is not valid zlib, and some printers refuse it.
    """
    for stream in pdf.objects:
        if isinstance(stream, pikepdf.Stream) and not stream.read_raw_bytes():
            stream.write(b"\n")


def tag_subsets_apart(fonts: Iterable[pikepdf.Object]) -> None:
    """Give each font's subset a tag of its own.

    WeasyPrint tags all subsets of a font alike, and a printer that keeps fonts by name would then lose letters.
    """
    for number, font in enumerate(fonts):
        [glyphs] = font.DescendantFonts.as_list()
        digest = hashlib.sha256(b"%d" % number + font.ToUnicode.read_raw_bytes()).digest()
        tag = bytes(ord("A") + byte % 26 for byte in digest[:6])
        name = pikepdf.Object.parse(_SUBSET_TAG.sub(b"/%s+" % tag, font.BaseFont.unparse()))
        font.BaseFont = glyphs.BaseFont = glyphs.FontDescriptor.FontName = name


def merge(parts: Sequence[tuple[str, bytes]], title: str, language: str) -> bytes:
    """Join several PDFs. Each gets a bookmark, with its own top bookmarks below that."""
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
        pdf.add_pages_from(source)  # This brings the places that their links lead to.
    return save_pdf(pdf, title, language, bookmarks)


def folding_order(pages: int) -> list[tuple[int, int]]:
    """Return the left and right page of each side of each sheet, counting from 0."""
    return [(pages - 1 - n, n) if n % 2 == 0 else (n, pages - 1 - n) for n in range(pages // 2)]


def impose(book: bytes, sheet_mm: tuple[float, float], title: str, language: str) -> bytes:
    """Return the book with two pages to a side, at full size and in the order for folding."""
    source = pikepdf.open(io.BytesIO(book))
    pages = list(source.pages)
    pdf = pikepdf.new()
    width, height = (round(length * POINTS_PER_MM, 2) for length in sheet_mm)
    for left, right in folding_order(len(pages)):
        side = pdf.add_blank_page(page_size=(width, height))
        forms = {name: pdf.copy_foreign(pages[n].as_form_xobject()) for name, n in (("/L", left), ("/R", right))}
        side.Resources = pikepdf.Dictionary(XObject=pikepdf.Dictionary(forms))
        fold, page_width = width / 2, float(pages[left].mediabox[2])
        side.Contents = pdf.make_stream(
            f"q 1 0 0 1 {fold - page_width:.2f} 0 cm /L Do Q 1 0 0 1 {fold:.2f} 0 cm /R Do".encode()
        )
    return save_pdf(pdf, title, language, two_sided=True)


def every_other_page(data: bytes, first: int, title: str, language: str) -> bytes:
    """Return the PDF with only the page at index `first`, and every second one after it."""
    with pikepdf.open(io.BytesIO(data)) as pdf:
        del pdf.pages[1 - first :: 2]
        return save_pdf(pdf, title, language)
