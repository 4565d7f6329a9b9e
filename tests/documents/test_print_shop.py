"""The inside and the one-piece cover, by the measures that a shop would take."""

from pathlib import Path

import pikepdf
import pypdfium2
import pytest
from PIL import Image

from tests.support.commands import run

pytestmark = pytest.mark.slow
TRIMS = {"letter": (396, 612), "a4": (419.53, 595.28)}  # points


def printed(*options):
    result = run("book", "--print-shop", *options)
    assert result.exit_code == 0, result.output
    return result.output, *(next(Path("build").glob(f"*/book-{name}.pdf")) for name in ("inside", "cover"))


def trim_and_bleed(page):
    left, bottom, right, top = map(float, page.TrimBox)
    outer = list(map(float, page.BleedBox))
    assert outer == list(map(float, page.MediaBox))
    assert [left - outer[0], bottom - outer[1], outer[2] - right, outer[3] - top] == pytest.approx([9] * 4, abs=0.01)
    return right - left, top - bottom


def texts(path):
    return [" ".join(page.get_textpage().get_text_bounded().split()) for page in pypdfium2.PdfDocument(path)]


@pytest.mark.parametrize("paper", TRIMS)
def test_the_two_files(copy, paper):
    starter = copy("starter")
    starter.write("game.yaml", starter.read("game.yaml") + "\nlicense: Free to copy at your table.\n")
    output, inside, cover = printed("--paper", paper)
    with pikepdf.open(inside) as pages, pikepdf.open(cover) as whole:
        assert len(pages.pages) % 4 == 0
        assert f"Order {len(pages.pages)} pages" in output
        assert all(trim_and_bleed(page) == pytest.approx(TRIMS[paper], abs=0.02) for page in pages.pages)
        [sheet] = whole.pages
        assert trim_and_bleed(sheet) == pytest.approx((2 * TRIMS[paper][0], TRIMS[paper][1]), abs=0.02)
    words = texts(inside)
    assert "Free to copy" in words[-1]
    assert words[1].endswith(f" {len(words)}") or f". {len(words)} " in words[1]  # the contents' line for the credits
    assert "staple" not in " ".join([*words, *texts(cover)]).lower()
    picture = pypdfium2.PdfDocument(cover)[0].render().to_pil().convert("L")
    assert all(picture.getpixel(corner) < 128 for corner in ((1, 1), (1, picture.height - 2)))  # colour to the edge


def test_blurred_pictures_are_named_with_their_sharpness(copy):
    starter = copy("starter").emptied()
    for name, size in (("art/a/map.png", (300, 100)), ("art/b/map.png", (1500, 500))):
        (starter.path / name).parent.mkdir(parents=True)
        Image.new("RGB", size, "teal").save(starter.path / name)
    starter.write("book.yaml", "- {name: One, picture: art/a/map.png}\n- {name: Two, picture: art/b/map.png}")
    output, _, _ = printed()
    assert "art/a/map.png" in output
    assert "art/b/map.png" not in output
    assert f"{300 / ((139.7 - 27) / 25.4):.0f} dpi on page 3" in output


def test_a_thick_book_has_a_spine(copy):
    starter = copy("starter").emptied().write("style.css", "h2 { break-before: page }")
    starter.write("book.yaml", f"- name: Days\n  sections: [{', '.join(f'Day {n}' for n in range(70))}]")
    output, inside, cover = printed()
    with pikepdf.open(cover) as whole:
        assert trim_and_bleed(whole.pages[0])[0] == pytest.approx(792 + len(texts(inside)) * 72 / 444, abs=0.1)
    assert "perfect bound" in output


def test_a_blurb_that_cannot_fit_is_refused(copy):
    copy("starter").replace("game.yaml", "\nblurb: ", "\nblurb: " + "Words and more words. " * 500)
    result = run("book", "--print-shop")
    assert result.exit_code == 1
    assert "blurb does not fit" in result.output
