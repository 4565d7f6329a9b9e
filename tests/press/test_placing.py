"""The fast path gives the page that plain WeasyPrint gives for the same HTML."""

import io
import shutil
import subprocess

import pikepdf
import pytest
import weasyprint
from PIL import ImageChops, ImageFilter

from generator.documents.outputs import write_document
from tests.support.games import game
from tests.support.pdfs import letters, page_texts, picture_of
from tests.support.printing import party, print_document, printed

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("name", "document", "level", "paper"),
    [
        ("frontier", "pregens", 20, "a4"),
        ("starter", "sheet", 1, "a4"),
        ("barrow-mice", "pregens", 1, "letter"),
        ("starter", "cards", 1, "letter"),
    ],
)
def test_same_pixels_and_text_as_plain_weasyprint(tmp_path, name, document, level, paper):
    characters = party(game(name), 1) + party(game(name), 1, level, "8") if document == "pregens" else ()
    fast = print_document(game(name), document, characters, paper=paper)
    plain = weasyprint.HTML(write_document(fast, tmp_path, document)[1]).write_pdf()
    assert [sorted(letters(text)) for text in page_texts(fast.pdf)] == [sorted(letters(t)) for t in page_texts(plain)]
    for page in range(fast.pages):
        # Blurring forgives an edge that falls on the other side of a pixel, but not a moved letter or line.
        ours, theirs = (picture_of(pdf, page, 144).filter(ImageFilter.BoxBlur(2)) for pdf in (fast.pdf, plain))
        assert ImageChops.difference(ours, theirs).getextrema()[1] < 64, f"page {page + 1}"


def test_names_made_of_shared_words_can_be_searched_in_poppler():
    if not shutil.which("pdftotext"):
        pytest.skip("Poppler is not installed")
    riders, pdf = party(game()), printed("frontier", "pregens").pdf
    pages = (
        subprocess.run(["pdftotext", "-", "-"], input=pdf, capture_output=True, check=True).stdout.decode().split("\f")
    )
    for rider, page in zip(riders, pages, strict=False):
        assert rider.name in page
        assert f"No. {rider.number}" in page


def test_a_sheet_adds_about_three_kilobytes():
    few = printed("frontier", "pregens").pdf
    many = print_document(game(), "pregens", party(game(), 206)).pdf
    assert (len(many) - len(few)) / 200 < 3300
    assert pikepdf.open(io.BytesIO(many)).check_pdf_syntax() == []
