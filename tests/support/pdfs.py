"""Reading PDFs back."""

import re
import unicodedata

import pypdfium2


def page_texts(pdf):
    """From bytes or a path, with each page's white space as single spaces."""
    pages = pypdfium2.PdfDocument(pdf)
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pages]


def text_of(pdf):
    return " ".join(page_texts(pdf))


def letters(text):
    """Only letters and digits, to compare text whatever its line breaks, quotes and case."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text).casefold())


def picture_of(pdf, page=0, dpi=72):
    """A page in greys, with its form fields."""
    document = pypdfium2.PdfDocument(pdf)
    document.init_forms()
    return document[page].render(scale=dpi / 72).to_pil().convert("L")
