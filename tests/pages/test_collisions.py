"""Things that must not be printed over each other, or apart from each other."""

import pytest

from generator.pages.paper import PrintOptions
from generator.pages.rendering.renderer import Renderer
from tests.pages.test_owners_pictures import png
from tests.pages.test_screen import boxes_of, pages_of
from tests.support.games import game
from tests.support.geometry import faults
from tests.support.pdfs import page_texts
from tests.support.printing import party, print_document


@pytest.mark.slow
def test_a_panel_does_not_get_the_heading_of_the_one_before(copy):
    starter = copy("starter").write(
        "plots.yaml", "".join(f"- {{name: Plot{n}, text: He did it.}}\n" for n in range(110))
    )
    starter.write("screen.yaml", "- {name: Plots, text: '[[table: plots]]'}\n- {name: Kit, text: '[[table: gear]]'}")
    texts = page_texts(print_document(starter.load(), "screen").pdf)
    assert "Plots · continued" in texts[1] and "Kit" in texts[-2] and "continued" not in texts[-2]


@pytest.mark.slow
@pytest.mark.parametrize("half", [True, False])
def test_a_maximum_stays_clear_of_its_caption(copy, half):
    frontier = copy()
    frontier.replace("game.yaml", "\nsheet:\n", "\nsheet:\n  current: [hp, money]\n")
    rules = frontier.load()
    pdf = print_document(rules, "pregens", party(rules, 1, seed="1"), half_page=half, roster=False).pdf
    page = pages_of(pdf)[0]
    [caption], label = boxes_of(page, "At 0 or below"), max(boxes_of(page, "Max"), key=lambda box: box[1])
    assert label[1] - caption[3] > 16 and faults(pdf) == []


@pytest.mark.slow
def test_a_chapters_last_picture_stays_with_its_text(copy):
    starter = copy("starter").emptied().write("art/ranch.png", png((900, 700), "red"))
    lines = "    A line.\n\n" * 13
    starter.write(
        "book.yaml",
        f"- name: First\n  text: |\n{lines}- name: House\n  text: |\n    Bring pie.\n\n    ![Ranch](art/ranch.png)\n",
    )
    pdf = print_document(starter.load(), "book").pdf
    [page] = [page for page, text in zip(pages_of(pdf), page_texts(pdf), strict=True) if "Bring pie" in text]
    assert (255, 0, 0) in {colour for _, colour in page.render(scale=0.3).to_pil().convert("RGB").getcolors(99_999)}


def test_credits_on_paper_give_each_links_address_once(copy):
    starter = copy("starter")
    links = "[CC BY](https://example.org/by/), <https://example.org/art> and [me](mailto:me@example.org)"
    starter.replace("game.yaml", "credits: Made with Saddlestitch.", f'credits: "{links}"')
    text = Renderer(starter.load(), PrintOptions(), in_book=True).macro("titles.html", "credit_lines").striptags()
    assert text == "CC BY (example.org/by), https://example.org/art and me (me@example.org)"


@pytest.mark.slow
@pytest.mark.parametrize(("is_large", "least"), [(False, 4), (True, 5)])
def test_ammo_on_a_card_is_large_enough_to_tick(browser, is_large, least):
    gunman = party(game(), 1, wishes=["Rifle"])
    page = browser.new_page()
    page.set_content(print_document(game(), "cards", gunman, with_pdf=False, large_print=is_large).html)
    box = page.locator('.tick[data-for="Ammo"]').first.bounding_box()
    page.close()
    assert box["width"] * 25.4 / 96 > least and box["height"] > 2 * box["width"]
