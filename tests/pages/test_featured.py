"""Tables whose entries each get a picture and room: the frontier's themes, and any like them."""

import re

import pytest
from markupsafe import Markup

from generator.pages.paper import PrintOptions
from generator.pages.rendering.renderer import Renderer
from tests.support.games import game
from tests.support.geometry import faults
from tests.support.pdfs import text_of
from tests.support.printing import party, print_document

pytestmark = pytest.mark.slow
SQUARE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><rect width="9" height="9"/></svg>'


def entries_of(rules, table):
    html = Renderer(rules, PrintOptions(), in_book=True).prose.blocks(f"[[table: {table}]]")
    return str(html).split('<div class="featured-entry">')[1:]


def words(html):
    """With each picture of a die as its number."""
    return Markup(re.sub(r'<img[^>]*alt="a die showing (\d)">', r"\1", html.replace("</div>", " "))).striptags()


def omens(count):
    return "  details:\n    Mishaps:\n" + "".join(f"      - Omen {chr(65 + n)}.\n" for n in range(count))


def test_every_theme_has_its_own_emblem_and_a_die_for_its_mishaps():
    themes = entries_of(game(), "themes")
    assert len({re.search(r'class="picture" src="([^"]+)"', theme)[1] for theme in themes}) == 12
    assert "Mishaps d6 1–2 Daylight blinds you for a while. 3–4 Your shadow runs its own errand." in words(themes[4])


@pytest.mark.parametrize(
    ("count", "printed"),
    [
        (1, "Mishaps Omen A."),
        (2, "Mishaps d6 1–3 Omen A. 4–6 Omen B."),
        (4, "Mishaps d6 1 Omen A. 2 Omen B. 3 Omen C. 4 Omen D. 5–6 Roll again"),
        (7, "Mishaps d66 11–15 Omen A. 16–24 Omen B. 25–33 Omen C. 34–42 Omen D. 43–51 Omen E. 52–56 Omen F. 61–65"),
    ],
)
def test_any_number_of_mishaps_gets_a_fair_die(copy, count, printed):
    frontier = copy()
    frontier.append("themes.yaml", f"- name: Rust\n{omens(count)}")
    assert printed in words(entries_of(frontier.load(), "themes")[-1])


def test_a_theme_with_only_a_name_gets_its_initial_and_lines_to_write_on(copy):
    frontier = copy()
    frontier.append("themes.yaml", "- name: Rust and rail\n- The <b>élan</b>\n- The\n")
    rust, tagged, article = entries_of(frontier.load(), "themes")[-3:]
    assert words(rust) == "R 51–52 Rust and rail Casting Summons Mishaps"
    assert words(tagged).startswith("B 53–54 The <b>élan</b>") and words(article).startswith("T 55–56 The")


def test_pictures_and_details_feature_any_table_but_roll_none_of_its_lists(copy):
    starter = copy("starter").write("guilds.yaml", "- name: Bakers\n  details:\n    Owns: [An oven, A cat]\n")
    assert entries_of(starter.load(), "guilds") == []
    [bakers] = entries_of(starter.write("art/cards/Bakers.svg", SQUARE).load(), "guilds")
    assert words(bakers).endswith("Bakers Owns • An oven • A cat")


def test_a_misspelt_label_is_a_warning(copy):
    frontier = copy()
    line = frontier.replace("game.yaml", "rolled_details: Mishaps", "rolled_details: Mishpas")
    [warning] = frontier.load().warnings
    assert (warning.place.line, warning.fix) == (line, 'Did you mean "Mishaps"?')


def test_an_entry_longer_than_a_page_loses_nothing(copy):
    rows = "".join(f"        - Omen {n} comes down the road.\n" for n in range(70))
    table = f"rolled_details: Omens\nentries:\n  - name: {'Rust ' * 30}\n    details:\n      Omens:\n{rows}  - Ash\n"
    pdf = print_document(copy("starter").write("signs.yaml", table).load(), "book").pdf
    assert re.findall(r"Omen (\d+) comes", text_of(pdf)) == [str(n) for n in range(70)]
    assert faults(pdf) == []


def test_a_blank_stands_where_the_other_themes_have_that_detail(copy):
    frontier = copy()
    frontier.append("themes.yaml", f"- name: Rust\n{omens(1)}")
    assert "Rust Casting Summons Mishaps Omen A." in words(entries_of(frontier.load(), "themes")[-1])


@pytest.mark.parametrize("shown", ["themes", "themes.mishaps", "themes.Casting, Mishaps"])
def test_a_rolled_detail_has_its_rolls_outside_the_book(copy, shown):
    frontier = copy()
    frontier.append("themes.yaml", f"- name: Rust\n{omens(4)}")
    text = words(Renderer(frontier.load(), PrintOptions()).prose.blocks(f"[[table: {shown}]]"))
    assert re.search(r"d6:? ?1\sOmen A. 2\sOmen B. 3\sOmen C. 4\sOmen D. 5–6\sRoll again", text) and "Mishaps" in text


@pytest.mark.parametrize("document", ["cards", "pregens"])
def test_cards_and_sheets_have_the_rolls_too(document):
    casters = [one for one in party(game(), 12) if any(held.entry.table == "themes" for held in one.features)]
    text = text_of(print_document(game(), document, casters[:1]).pdf)
    assert re.search(r"Mishaps d6: 1–2\s.{9,50}3–4\s.{9,50}5–6\s", text)
