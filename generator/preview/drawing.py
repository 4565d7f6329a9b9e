"""A PDF's page as a picture, with its words and links. Lengths are in points, from the page's top left corner."""

import ctypes
import io
import math
import re
import threading
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from functools import reduce
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import raw

from generator.saves.editing.tracing import PrintedWord, words_in

_ONE_AT_A_TIME = threading.Lock()  # PDFium is not thread-safe.
_WORD = re.compile(r"(?!\.\s)[^\s\x02]+\x02?")  # not a leader's dots; \x02 is PDFium's hyphen at a line's end
_OUTSIDE = re.compile(r"(https?|mailto):", re.IGNORECASE)
_OVERHANG = 4  # points
_BROKEN = "\u2010"  # what a word ends in when the typesetter has hyphenated it
_OFF_THE_LINE = 30  # A word above or below another counts as this many times as far as one beside it.
_REACH = 900  # points, measured so
Box = tuple[float, float, float, float]  # as PDF has it: left, bottom, right, top
Link = tuple[int | str, Box]  # to a page's index, or to an address on the web
Word = tuple[str, Box]


class Clicked(NamedTuple):
    words: list[PrintedWord]  # all of the page's, in their order
    nearest: list[int]  # the indexes of the one nearest the click, and then of those beside that
    is_on_words: bool


class PrintedLine(NamedTuple):
    words: str
    top: float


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
            "lines": [{"words": _joined(line), "box": placed(_box_of(line))} for line in _lines(text)],
            "links": [
                {"words": " ".join(_WORD.findall(text.get_text_bounded(*box))), "box": placed(box), "to": target}
                for target, box in _outermost(_links(document, page))
            ],
        }


def lines_of(pdf: bytes, indexes: Iterable[int]) -> dict[int, list[PrintedLine]]:
    """Return the lines of these pages. It is quick, as it places only the first letter of each."""
    pages = {}
    with _opened(pdf) as document:
        for index in indexes:
            page = document[index]
            text, height = page.get_textpage(), page.get_height()
            lines = re.finditer(r"\S[^\r\n\ufffe]*", text.get_text_range())
            last = text.count_chars() - 1
            pages[index] = [PrintedLine(one[0], height - text.get_charbox(min(one.start(), last))[3]) for one in lines]
    return pages


def words_around(pdf: bytes, index: int, point: tuple[float, float]) -> Clicked:
    with _opened(pdf) as document:
        page = document[index]
        lines, point = _lines(page.get_textpage()), (point[0], page.get_height() - point[1])
    words: list[PrintedWord] = []
    boxes: list[tuple[int, Box]] = []
    start = ""  # of a word that is hyphenated
    for number, line in enumerate(lines):
        for letters, box in line:
            boxes.append((len(words), box))
            if letters.endswith(_BROKEN):
                start += letters[:-1]
            else:
                words += (PrintedWord(word, number) for word in words_in(start + letters))
                start = ""
    boxes = [(at, box) for at, box in boxes if at < len(words)]
    if not boxes:
        return Clicked(words, [], False)
    left, bottom, right, top = closest = min((box for _, box in boxes), key=lambda box: _distance(box, point, 1))
    middle = (left + right) / 2, (bottom + top) / 2
    near = sorted((_distance(box, middle, _OFF_THE_LINE), at) for at, box in boxes)
    return Clicked(words, [at for far, at in near if far < _REACH], _distance(closest, point, 1) < _OVERHANG)


def _distance(box: Box, point: tuple[float, float], upright: float) -> float:
    (left, bottom, right, top), (x, y) = box, point
    return max(left - x, 0, x - right) + upright * max(bottom - y, 0, y - top)


def _lines(text: Any) -> list[list[Word]]:
    """Return the runs of words that follow one another closely. A table's row gives a line for each cell."""
    letters = "".join(chr(raw.FPDFText_GetUnicode(text, index)) for index in range(text.count_chars()))
    lines: list[list[Word]] = []
    for word in _WORD.finditer(letters):
        box = _around(*(text.get_charbox(index, loose=True) for index in (word.start(), word.end() - 1)))
        if not lines or not _follows(lines[-1][-1][1], box):
            lines.append([])
        # An emoji may come as two halves.
        whole = word[0].replace("\x02", "-").encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        lines[-1].append((whole, box))
    return lines


def _joined(line: list[Word]) -> str:
    """Return the line as it runs on into the next, so that a search can cross its end."""
    words = " ".join(word for word, _ in line)
    return words.removesuffix(_BROKEN) if re.search(rf"\w[-{_BROKEN}]$", words) else f"{words} "


def _box_of(line: list[Word]) -> Box:
    return reduce(_around, (box for _, box in line))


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
