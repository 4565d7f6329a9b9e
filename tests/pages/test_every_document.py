from itertools import product
from pathlib import Path

import pypdfium2
import pytest

from generator.press.weasy import WeasyEngine
from tests.support.commands import complaints, run
from tests.support.games import BUNDLED, game
from tests.support.geometry import faults, ink, sizes_in_mm
from tests.support.printing import DOCUMENTS, party, print_document, printed

pytestmark = pytest.mark.slow

INVENTED = ("salvage-crew", "barrow-mice", "ronde-de-nuit")
UPRIGHT = {"letter": (216, 279), "a4": (210, 297)}
FOLDED = {"letter": (140, 216), "a4": (148, 210)}
ONE_PAPER_EACH = [("frontier", "letter"), ("dungeon-electric", "a4")]
# These arrange cards that are the same on either paper, or pages that are tested on both by themselves.
ARRANGED = "booklet", "cards"


def ink_on(document, page):
    return ink(pypdfium2.PdfDocument(document.pdf)[page])


@pytest.mark.parametrize(
    ("name", "paper", "document"),
    [
        (name, paper, document)
        for name, paper, document in product(BUNDLED[:2], UPRIGHT, DOCUMENTS)
        if paper == "letter" or document not in (*ARRANGED, "pregens")  # test_sheets.py has pregens on A4.
    ]
    + [("starter", "a4", "cards"), ("dungeon-electric", "a4", "booklet")],
)
def test_pages_are_sound_and_light_on_ink(name, paper, document):
    pdf = printed(name, document, paper).pdf
    assert faults(pdf) == []
    upright, sideways = UPRIGHT[paper], UPRIGHT[paper][::-1]
    expected = {"book": {FOLDED[paper]}, "pack": {upright, sideways}, "sheet": {upright}, "pregens": {upright}}
    assert sizes_in_mm(pdf) == expected.get(document, {sideways})
    pages = list(pypdfium2.PdfDocument(pdf))
    inside = {"book": pages[1:-1], "booklet": pages[1:], "cards": pages[::2]}.get(document, pages)
    assert sum(map(ink, inside)) / len(inside) <= 0.10


def test_all_builds_every_bundled_game():
    """It follows the test above, so that two workers do not typeset the same pages at the same time."""
    result = run("all", "--seed", 7)
    assert (result.exit_code, complaints(result.stderr)) == (0, "")
    for name in BUNDLED:
        written = {path.stem for path in Path("build", name).glob("*.pdf")}
        assert written >= {"book", "booklet", "pregens", "sheet", "screen", "cards", "pack"}


@pytest.mark.parametrize(
    ("name", "paper", "document"),
    [
        *((name, "letter", "book") for name in ("starter", *INVENTED)),
        ("starter", "letter", "pack"),
        ("ronde-de-nuit", "a4", "pack"),
    ],
)
def test_other_games_get_sound_pages_from_the_shared_templates(name, paper, document):
    assert faults(printed(name, document, paper).pdf) == []


@pytest.mark.parametrize("name", BUNDLED + INVENTED)
@pytest.mark.parametrize("paper", UPRIGHT)
def test_the_blank_sheet_is_one_page(name, paper):
    assert printed(name, "sheet", paper).pages == 1


@pytest.mark.parametrize("document", ["sheet", "pregens"])
@pytest.mark.parametrize(("name", "paper"), ONE_PAPER_EACH)
def test_large_print_is_14_pt_or_more(name, paper, document):
    assert faults(printed(name, document, paper, large_print=True).pdf, least_type=14) == []


def test_a_book_in_large_print_and_low_ink_has_large_type_and_a_lighter_cover():
    usual, light = printed("frontier", "book"), printed("frontier", "book", large_print=True, low_ink=True)
    assert faults(light.pdf, least_type=14) == []
    assert ink_on(light, 0) <= min(0.10, ink_on(usual, 0) / 2)


@pytest.mark.parametrize("name", BUNDLED[:2])
def test_low_ink_lightens_the_backs_of_cards(name):
    owner = party(game(name), 1)
    usual, light = (print_document(game(name), "cards", owner, low_ink=low) for low in (False, True))
    assert ink_on(light, 1) <= min(0.10, ink_on(usual, 1) / 2)


def test_the_same_content_gives_the_same_bytes():
    first, again = printed("starter", "book"), print_document(game("starter"), "book", engine=WeasyEngine())
    assert (first.pdf, first.html) == (again.pdf, again.html)
