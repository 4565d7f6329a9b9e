"""Reading PDFs back."""

import ctypes
import re
import unicodedata
from functools import lru_cache
from pathlib import Path

import pypdfium2
import pypdfium2.raw


def page_texts(pdf):
    """From bytes or a path, with each page's white space as single spaces."""
    return list(_page_texts(pdf if isinstance(pdf, bytes) else Path(pdf).read_bytes()))


@lru_cache(maxsize=32)
def _page_texts(pdf):
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pypdfium2.PdfDocument(pdf)]


def text_of(pdf):
    return " ".join(page_texts(pdf))


def letters(text):
    """Only letters and digits, to compare text whatever its line breaks, quotes and case."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text).casefold())


def signs(text):
    """Letters, digits and signs, to compare text whatever its line breaks, bullets, case and style of quotes."""
    # PDFium reads a hyphen at the end of a line as one of the last two.
    plain = unicodedata.normalize("NFKC", text).casefold().translate(str.maketrans("“”‘’\x02\ufffe", "\"\"''--"))
    return re.sub(r"[\s•]+", "", plain)


def lines_of(pdf, page=0):
    """Each line's characters from left to right, as the eye finds them."""
    text = pypdfium2.PdfDocument(pdf)[page].get_textpage()
    lines = {}
    for index in range(text.count_chars()):
        x, y = ctypes.c_double(), ctypes.c_double()
        pypdfium2.raw.FPDFText_GetCharOrigin(text, index, x, y)
        if (character := chr(pypdfium2.raw.FPDFText_GetUnicode(text, index))).strip():
            lines.setdefault(-round(y.value), []).append((x.value, character))
    return ["".join(character for _, character in sorted(lines[y])) for y in sorted(lines)]


def picture_of(pdf, page=0, dpi=72):
    """A page in greys, with its form fields."""
    document = pypdfium2.PdfDocument(pdf)
    document.init_forms()
    return document[page].render(scale=dpi / 72).to_pil().convert("L")
