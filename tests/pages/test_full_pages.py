"""The book's pages are full, measured from their pixels."""

import io
import random

import pikepdf
import pypdfium2
import pytest
from PIL import Image, ImageChops, ImageOps

from tests.support.games import BUNDLED
from tests.support.geometry import grey, ink
from tests.support.pdfs import page_texts
from tests.support.printing import print_document, printed

pytestmark = pytest.mark.slow
GREEN = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 30 10"><rect width="30" height="10" fill="#0f0"/></svg>'


def inked(image):
    return ImageOps.invert(image).point(lambda darkness: 255 * (darkness > 20)).getbbox()


def assert_full_and_light(pdf):
    inside = list(pypdfium2.PdfDocument(pdf))[1:-1]
    images = [grey(page) for page in inside]
    short = [number for number, image in enumerate(images, 2) if inked(image)[3] < 0.8 * image.height]
    assert len(short) <= len(inside) / 8, short
    assert max(map(ink, inside)) < 0.1
    assert len(pdf) < 1_000_000


@pytest.mark.parametrize("paper", ["letter", "a4"])
@pytest.mark.parametrize("name", BUNDLED[:2])
def test_seven_pages_in_eight_are_full(name, paper):
    assert_full_and_light(printed(name, "book", paper).pdf)


def test_they_stay_full_after_the_owners_edits(copy):
    dice, edited = random.Random(1), copy("frontier")

    def paragraph():
        return "We agreed on this at the table, and it has held. " * dice.randint(1, 9)

    first, *sections = edited.read("book.yaml").split("      text: |\n")
    more = (f"        {paragraph()}\n\n" * dice.choice((0, 0, 1, 2)) + section for section in sections)
    edited.write("book.yaml", "      text: |\n".join([first, *more]) + f"- name: House Rules\n  text: {paragraph()}\n")
    edited.write("weather.yaml", "".join(f"- Wind {n}\n" for n in range(dice.randint(3, 30))))
    edited.append("themes.yaml", "- name: Rust and rail\n")
    assert_full_and_light(print_document(edited.load(), "book", paper="a4").pdf)


@pytest.mark.parametrize("style", ["", "@page { margin-bottom: 16mm }"], ids=["in parts", "typeset whole"])
def test_a_dropped_in_picture_is_decoration_below_the_text_and_faint_in_low_ink(copy, style):
    starter = copy("starter").write("style.css", style)
    plain = print_document(starter.load(), "book").pdf
    rules = starter.write("art/spots/My Drawing.SVG", GREEN).load()
    pdf, faint = (print_document(rules, "book", low_ink=low).pdf for low in (False, True))
    assert page_texts(pdf) == page_texts(plain)
    pairs = [(grey(a), grey(b)) for a, b in zip(*map(pypdfium2.PdfDocument, (plain, pdf)), strict=True)]
    boxes = {n: box for n, pair in enumerate(pairs) if (box := ImageChops.difference(*pair).getbbox())}
    assert boxes and not {0, len(pairs) - 1} & boxes.keys()
    for number, (left, top, right, bottom) in boxes.items():
        assert top > inked(pairs[number][0])[3]
        assert (right - left) / (bottom - top) == pytest.approx(3, rel=0.08)
        middle = (left + right) // 2, (top + bottom) // 2
        assert (
            250 > grey(pypdfium2.PdfDocument(faint)[number]).getpixel(middle) > pairs[number][1].getpixel(middle) + 40
        )
        with pikepdf.open(io.BytesIO(pdf)) as file:
            marks, around = [], None
            for operands, operator in pikepdf.parse_content_stream(file.pages[number], "BMC BDC EMC Do"):
                if str(operator) == "Do":
                    around = list(marks)
                else:
                    marks = marks[:-1] if str(operator) == "EMC" else [*marks, str(operands[0])]
            assert around == ["/Artifact"]


def test_a_picture_that_cannot_be_used_is_a_warning_and_the_rest_print(copy):
    photo = io.BytesIO()
    Image.new("RGB", (600, 400), "#444").save(photo, "JPEG")
    starter = copy("starter").write("art/spots/ours.jpg", photo.getvalue())
    for name in ("cut.png", "phone.heic", "ours.psd", "notes.txt"):
        starter.write(f"art/spots/{name}", b"\x89PNG")
    rules = starter.load()
    assert [warning.cause.split('"')[1] for warning in rules.warnings] == ["art/spots/cut.png", "art/spots/phone.heic"]
    assert b"DCTDecode" in print_document(rules, "book").pdf
