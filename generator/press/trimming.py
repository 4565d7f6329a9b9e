"""What a print shop looks for in a PDF: where each page is cut, and whether its pictures are sharp."""

import io
import math
from collections.abc import Iterator
from typing import NamedTuple

import pikepdf

from generator.layout.lettering import POINTS_PER_MM
from generator.press.assembly import pdf_bytes


class PlacedPicture(NamedTuple):
    page: int  # from 1
    dots_per_inch: float
    pixels_wide: int
    name: str  # in the PDF


def only_pages(data: bytes) -> bytes:
    """Return the PDF without links, bookmarks, tags or properties."""
    with pikepdf.open(io.BytesIO(data)) as pdf:
        for page in pdf.pages:
            _drop(page.obj, "/Annots", "/StructParents", "/Tabs")
        _drop(pdf.Root, "/Outlines", "/Names", "/StructTreeRoot", "/MarkInfo", "/Metadata")
        _drop(pdf.trailer, "/Info")
        return pdf_bytes(pdf, pdf.pdf_version)


def with_trim(data: bytes, bleed_mm: float, *, has_bleed: bool, edge_mm: float = 0, gutter_mm: float = 0) -> bytes:
    """Return the PDF with each page's trim and bleed marked.

    Pages that have no bleed yet get a blank one. Each grows by `edge_mm` above and below, and by `gutter_mm` at the
    spine.
    """
    bleed, edge, gutter = (length * POINTS_PER_MM for length in (bleed_mm, edge_mm, gutter_mm))

    def grown(box: list[float], by: float) -> list[float]:
        return [round(side + sign * by, 3) for side, sign in zip(box, (-1, -1, 1, 1), strict=True)]

    with pikepdf.open(io.BytesIO(data)) as pdf:
        for number, page in enumerate(pdf.pages, 1):
            left, bottom, right, top = grown(list(map(float, page.mediabox)), -bleed if has_bleed else 0)
            left, right = (left - gutter, right) if number % 2 else (left, right + gutter)
            trim = [left, bottom - edge, right, top + edge]
            page.TrimBox = trim
            page.MediaBox = page.BleedBox = page.CropBox = grown(trim, bleed)
        return pdf_bytes(pdf, pdf.pdf_version)


def _drop(dictionary: pikepdf.Object, *keys: str) -> None:
    for name in keys:
        if name in dictionary:
            del dictionary[name]


def pictures_under(dots_per_inch: int, data: bytes) -> Iterator[PlacedPicture]:
    """Yield each picture that prints at a lower resolution than this."""
    with pikepdf.open(io.BytesIO(data)) as pdf:
        if not any(isinstance(thing, pikepdf.Stream) and thing.get("/Subtype") == "/Image" for thing in pdf.objects):
            return
        for number, page in enumerate(pdf.pages, 1):
            for name, picture, matrix in _pictures(page.obj, pikepdf.Matrix()):
                inches, pixels = math.hypot(matrix.a, matrix.b) / 72, int(picture.Width)
                if inches and round(pixels / inches) < dots_per_inch:
                    yield PlacedPicture(number, pixels / inches, pixels, name)


def _pictures(drawn: pikepdf.Object, matrix: pikepdf.Matrix) -> Iterator[tuple[str, pikepdf.Object, pikepdf.Matrix]]:
    """Yield each picture that a page or a form draws, with its name and the matrix that places it."""
    saved = []
    for instruction in pikepdf.parse_content_stream(drawn, "q Q cm Do"):
        operands = instruction.operands
        match str(instruction.operator):
            case "q":
                saved.append(matrix)
            case "Q":
                matrix = saved.pop()
            case "cm":
                matrix = pikepdf.Matrix(*map(float, operands)) @ matrix
            case "Do":
                name = str(operands[0])
                thing = drawn.Resources.XObject[name]
                if thing.Subtype == "/Image":
                    yield name, thing, matrix
                else:
                    own = pikepdf.Matrix(*map(float, thing.get("/Matrix", pikepdf.Array()).as_list()))
                    yield from _pictures(thing, own @ matrix)
