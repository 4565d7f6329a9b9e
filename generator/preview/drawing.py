"""A PDF's page as a picture, with its words and links. Lengths are in points, from the page's top left corner."""

import ctypes
import io
import math
import re
import threading
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from typing import Any

import pypdfium2
from pypdfium2 import raw

_ONE_AT_A_TIME = threading.Lock()  # PDFium is not thread-safe.
_WORD = re.compile(r"(?!\.\s)[^\s\x02]+\x02?")  # not a leader's dots; \x02 is PDFium's hyphen at a line's end
_OUTSIDE = re.compile(r"(https?|mailto):", re.IGNORECASE)
_OVERHANG = 4  # points
Box = tuple[float, float, float, float]  # as PDF has it: left, bottom, right, top
Link = tuple[int | str, Box]  # to a page's index, or to an address on the web


@contextmanager
def _opened(pdf: bytes) -> Iterator[Any]:
    with _ONE_AT_A_TIME, closing(pypdfium2.PdfDocument(pdf)) as document:
        yield document


def page_sizes(pdf: bytes) -> list[tuple[float, float]]:
    with _opened(pdf) as document:
        return [document.get_page_size(index) for index in range(len(document))]


def picture(pdf: bytes, index: int, width: int, height: int) -> bytes:
    """Return the page as a BMP file. It never leaves this computer, and compressing would take longer than drawing."""
    with _opened(pdf) as document, closing(pypdfium2.PdfBitmap.new_native(width, height, raw.FPDFBitmap_BGR)) as bitmap:
        bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
        raw.FPDF_RenderPageBitmap(bitmap, document[index], 0, 0, width, height, 0, 0)
        image = bitmap.to_pil()
    output = io.BytesIO()
    image.save(output, "BMP")
    return output.getvalue()


def words_and_links(pdf: bytes, index: int) -> dict[str, object]:
    with _opened(pdf) as document:
        page = document[index]
        text, height = page.get_textpage(), page.get_height()

        def placed(box: Box) -> list[float]:
            left, bottom, right, top = box
            return [round(length, 1) for length in (left, height - top, right - left, top - bottom)]

        return {
            "lines": [{"words": words, "box": placed(box)} for words, box in _lines(text)],
            "links": [
                {"words": " ".join(_WORD.findall(text.get_text_bounded(*box))), "box": placed(box), "to": target}
                for target, box in _outermost(_links(document, page))
            ],
        }


def _lines(text: Any) -> list[tuple[str, Box]]:
    """Return the runs of words that follow one another closely. A table's row gives a line for each cell."""
    letters = "".join(chr(raw.FPDFText_GetUnicode(text, index)) for index in range(text.count_chars()))
    lines: list[tuple[str, Box]] = []
    for word in _WORD.finditer(letters):
        box = _around(*(text.get_charbox(index, loose=True) for index in (word.start(), word.end() - 1)))
        # An emoji may come as two halves.
        words = word[0].replace("\x02", "-").encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        if lines and _follows(lines[-1][1], box):
            earlier, its_box = lines.pop()
            words, box = f"{earlier} {words}", _around(its_box, box)
        lines.append((words, box))
    return lines


def _around(one: Box, other: Box) -> Box:
    return min(one[0], other[0]), min(one[1], other[1]), max(one[2], other[2]), max(one[3], other[3])


def _follows(line: Box, word: Box) -> bool:
    reach = (word[3] - word[1]) / 2
    return abs(word[0] - line[2]) < reach and abs(word[1] - line[1]) < reach


def _outermost(links: Iterable[Link]) -> Iterator[Link]:
    """Yield each link once. In the PDF, every box inside a link, such as its page number, is a link again."""
    last: Link | None = None
    for target, box in links:
        is_inside_last = last and last[0] == target and math.dist(_around(last[1], box), last[1]) < _OVERHANG
        if not is_inside_last:
            last = target, box
            yield last


def _links(document: Any, page: Any) -> Iterator[Link]:
    position, link, box = ctypes.c_int(), raw.FPDF_LINK(), raw.FS_RECTF()
    while raw.FPDFLink_Enumerate(page, position, link):
        raw.FPDFLink_GetAnnotRect(link, box)
        (left, right), (bottom, top) = sorted((box.left, box.right)), sorted((box.bottom, box.top))
        if place := raw.FPDFLink_GetDest(document, link):
            yield raw.FPDFDest_GetDestPageIndex(document, place), (left, bottom, right, top)
        elif action := raw.FPDFLink_GetAction(link):
            buffer = ctypes.create_string_buffer(raw.FPDFAction_GetURIPath(document, action, None, 0))
            raw.FPDFAction_GetURIPath(document, action, buffer, len(buffer))
            address = buffer.value.decode(errors="replace")
            if _OUTSIDE.match(address):
                yield address, (left, bottom, right, top)
