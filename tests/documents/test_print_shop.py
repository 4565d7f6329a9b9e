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


def clear_of_text(path, number):
    """Return the inches between a page's letters and its trim: at the left, bottom, right and top."""
    page = pypdfium2.PdfDocument(path)[number - 1]
    text, (left, bottom, right, top) = page.get_textpage(), page.get_trimbox()
    boxes = [text.get_rect(at) for at in range(text.count_rects())]
    gaps = ((box[0] - left, box[1] - bottom, right - box[2], top - box[3]) for box in boxes)
    return [min(side) / 72 for side in zip(*gaps, strict=True)]


@pytest.mark.parametrize("paper", TRIMS)
def test_the_two_files(copy, paper):
    starter = copy("starter")
    starter.write("game.yaml", starter.read("game.yaml") + "\nlicense: Free to copy at your table.\n")
    output, inside, cover = printed("--paper", paper)
    with pikepdf.open(inside) as pages, pikepdf.open(cover) as whole:
        assert len(pages.pages) % 4 == 0
        assert f"Order {len(pages.pages)} pages" in output
        assert all(trim_and_bleed(page) == pytest.approx(TRIMS[paper], abs=0.02) for page in pages.pages)
        assert not any("/Annots" in page for page in pages.pages)
        assert "/Outlines" not in pages.Root
        colours = [list(one.operands) for one in pikepdf.parse_content_stream(pages.pages[2], "rg g")]
        assert [0] in colours
        assert all(max(colour) > 0.2 for colour in colours if len(colour) == 3)
        [sheet] = whole.pages
        assert trim_and_bleed(sheet) == pytest.approx((2 * TRIMS[paper][0], TRIMS[paper][1]), abs=0.02)
    words = texts(inside)
    assert min(min(clear_of_text(inside, number)) for number in range(1, len(words) + 1)) >= 0.5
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
    refused = run("book", "--print-shop")
    output, inside, cover = printed("--spine", "6.35")
    assert refused.exit_code
    assert f"the spine of {len(texts(inside))} pages" in " ".join(refused.output.split())
    with pikepdf.open(cover) as whole:
        assert trim_and_bleed(whole.pages[0])[0] == pytest.approx(792 + 18, abs=0.1)
    assert "perfect bound" in output
    for number in (4, 5):
        left, _, right, _ = clear_of_text(inside, number)
        at_the_spine, outside = (right, left) if number % 2 == 0 else (left, right)
        assert at_the_spine >= 0.7
        assert outside >= 0.5


def test_a_black_and_white_book_has_grey_alone(copy):
    starter = copy("starter").write("book.yaml", "- {name: One, picture: art/map.png}")
    Image.new("RGB", (1500, 500), "teal").save(starter.path / "art/map.png")
    starter.write("style.css", "h1 { background: linear-gradient(red, yellow, blue) }")
    output, inside, cover = printed("--low-ink")
    assert "black and white" in output
    for page in pypdfium2.PdfDocument(inside):
        red, green, blue = page.render(scale=0.5).to_pil().convert("RGB").split()
        assert red.tobytes() == green.tobytes() == blue.tobytes()
    assert len(set(pypdfium2.PdfDocument(cover)[0].render(scale=0.5).to_pil().getpixel((1, 1))[:3])) > 1


def test_a_one_sided_booklet_is_the_same_sheets_apart(copy):
    copy("starter")
    assert run("booklet").exit_code == run("booklet", "--one-sided").exit_code == 0
    both, fronts, backs, test = (texts(f"build/starter/booklet{end}.pdf") for end in ("", "-fronts", "-backs", "-test"))
    assert (fronts, backs) == (both[::2], both[1::2])
    sides = ["Front of sheet 1", "Front of sheet 2", "Back of sheet 1", "Back of sheet 2"]
    assert all(side in page for side, page in zip(sides, test, strict=True))


def test_a_blurb_that_cannot_fit_is_refused(copy):
    copy("starter").replace("game.yaml", "\nblurb: ", "\nblurb: " + "Words and more words. " * 500)
    result = run("book", "--print-shop")
    assert result.exit_code == 1
    assert "blurb does not fit" in result.output
