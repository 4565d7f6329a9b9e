"""The screen, and how checks and their odds are printed."""

import io
import re

import pypdfium2
import pytest

from tests.support.games import game
from tests.support.geometry import faults, ink
from tests.support.pdfs import letters, page_texts, text_of
from tests.support.printing import print_document, printed
from tests.support.sharing import CountingEngine

pytestmark = pytest.mark.slow


def boxes_of(page, words):
    """Left, bottom, right and top, wherever they are printed."""
    text = page.get_textpage()
    search, found = text.search(words, match_case=True), []
    while hit := search.get_next():
        first, last = text.get_charbox(hit[0]), text.get_charbox(hit[0] + hit[1] - 1)
        found.append((*first[:2], *last[2:]))
    return found


def pages_of(pdf):
    return list(pypdfium2.PdfDocument(io.BytesIO(pdf)))


@pytest.mark.parametrize("document", ["book", "screen", "sheet"])
def test_bands_run_from_worst_to_best_everywhere(document):
    assert re.search(r"6− Trouble.{,60}7–9 Just about.{,60}10\+ Well done", text_of(printed("starter", document).pdf))


@pytest.mark.parametrize(
    ("name", "columns"),
    [("starter", {"Trouble": "16.7", "Just about": "44.4"}), ("barrow-mice", {"Caught": "70.0", "Clear": "96.0"})],
)
def test_each_result_is_named_over_its_figures(name, columns):
    page = pages_of(printed(name, "screen").pdf)[0]
    for band, figure in columns.items():
        pairs = [(key, under) for key in boxes_of(page, band) for under in boxes_of(page, figure)]
        assert any(abs(key[2] - under[2]) < 32 and 0 < key[1] - under[1] < 280 for key, under in pairs)


@pytest.mark.parametrize("name", ["frontier", "dungeon-electric"])
def test_panels_are_filled_by_a_few_layouts_and_the_players_have_a_side(name):
    pdf = print_document(game(name), "screen", engine=(engine := CountingEngine()), paper="letter").pdf
    pages, texts = pages_of(pdf), page_texts(pdf)
    assert len(pages) == 6 and len(engine.laid_out) <= 7
    for page in pages[:3]:
        text = page.get_textpage()
        assert min(text.get_rect(n)[1] for n in range(text.count_rects())) < 0.2 * page.get_height()
    assert letters(game(name).settings.title) in letters(texts[4]) and game(name).settings.checks[0].name in texts[3]
    assert all(0.02 < ink(page) < 0.10 for page in pages[3:])


def test_a_bar_is_one_strip_in_a_browser(browser):
    page = browser.new_page()
    page.set_content(printed("dust-derby", "screen").html)
    offsets = page.eval_on_selector_all(".bar i", "shares => shares.map(share => share.offsetTop)")
    page.close()
    assert len(offsets) > 30 and set(offsets) == {0}


def test_a_continued_panel_has_the_same_heading_and_the_players_see_none_of_it(copy):
    starter = copy("starter").write("screen.yaml", "- {name: Rules, text: '[[table: gear]]'}")
    starter.write("gm/screen.yaml", "- {name: Plots, text: '[[table: plots]]'}")
    starter.write("gm/plots.yaml", "".join(f"- {{name: Plot{n}, text: The mayor did it.}}\n" for n in range(130)))
    pdf = print_document(starter.load(), "screen").pdf
    _, first, second, outside = pages_of(pdf)
    assert "Plots · continued" in page_texts(pdf)[2]
    heading, again = (max(boxes_of(page, "Plots"), key=lambda box: box[3]) for page in (first, second))
    assert again == pytest.approx(heading, abs=1)
    assert "Plot" not in page_texts(pdf)[3] and boxes_of(outside, "Well done")


@pytest.mark.parametrize(
    ("name", "phrases"),
    [
        ("rooftop-crows", ["highest of (stat)d6", "Two 6s Dazzling", "Roll 2d6 keep lowest 1"]),
        ("ice-station", ["(stat + skill)d6 count 6s", "Your trade +2d6"]),
        ("dust-derby", ["highest of stat die!, d6!", "roll it again and add"]),
        ("tea-and-rumour", ["4dF + stat", "two blank sides"]),
        ("deep-freight", ["d100 < stat", "At or over Failure", "d20 > Dread", "Exact match Vision"]),
    ],
)
def test_modern_dice_are_printed_as_players_say_them(name, phrases):
    for document in ("screen", "sheet"):
        pdf = printed(name, document).pdf
        text = text_of(pdf).replace(":", "")
        assert faults(pdf) == [] and [phrase for phrase in phrases if phrase not in text] == []
