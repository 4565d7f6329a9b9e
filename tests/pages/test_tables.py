"""Tables on the page: columns, grids, long lists, pairs and stat blocks."""

import re
from functools import cache

import pypdfium2
import pytest

from generator.pages.paper import PrintOptions
from generator.pages.rendering.renderer import Renderer
from generator.views.cards import whole_deck
from tests.support.games import game
from tests.support.pdfs import letters, lines_of, page_texts, text_of
from tests.support.printing import print_document, printed
from tests.test_docs_examples import DOCS, follow


@cache
def book_lines(pdf):
    return [line for page in range(len(pypdfium2.PdfDocument(pdf))) for line in lines_of(pdf, page)]


@pytest.mark.slow
@pytest.mark.parametrize(
    "line",
    [
        "ItemCostDamageArmorSlotsSoldat",
        "Fowlinggun90d.d8blast–bulkySmith",
        "Houseboat8d.4Maybeelsewherebymorning.",
        "Openmere2hours3hoursSaveorsink",
        "4-5EelTenchAsealedjar",
        "2Waxdoll5Drownedbell*8Reedcrown",
        "Lanternwisp2HP·d6blast",
        "Thew15Knack12Nerve18Morale10",
    ],
)
def test_what_stands_on_one_line(line):
    assert line in book_lines(printed("fen-market", "book").pdf)


@pytest.mark.slow
def test_an_unprinted_table_and_a_typed_one_are_not_added_at_the_back():
    text = text_of(printed("fen-market", "book").pdf)
    assert "Wistful" not in text and text.count("Five barbed tines") == 1
    assert "Wistful" not in print_document(game("fen-market"), "screen", with_pdf=False).html


@pytest.mark.slow
@pytest.mark.parametrize("form", ["- Thing{}\n", "- {{name: Thing{}, text: Odd.}}\n", "    | {0} | Thing{0} |\n"])
def test_a_long_list_flows_in_columns_and_in_order(copy, form):
    starter, rows = copy("starter").emptied(), "".join(form.format(n) for n in range(1, 201))
    if "|" in form:
        starter.write("book.yaml", f"- name: Things\n  text: |\n    | d200 | What |\n    |-|-|\n{rows}")
    else:
        starter.write("things.yaml", rows).write("book.yaml", "- {name: Things, text: '[[table: things]]'}")
    pdf = print_document(starter.load(), "book").pdf
    pages = [sorted(map(int, found)) for text in page_texts(pdf) if (found := re.findall(r"Thing(\d+)", text))]
    assert [number for page in pages for number in page] == list(range(1, 201)) and 1 < len(pages) < 5


@pytest.mark.slow
def test_a_folded_table_at_the_foot_of_a_page_keeps_its_order(copy):
    typed = "".join(f"    | {n} | Thing{n} | {n + 10} | Thing{n + 10} |\n" for n in range(1, 11))
    tables = [f"    | d20 | What | d20 | What |\n    |-|-|-|-|\n{typed}", "    [[table: things]]\n"]
    texts = ["    Filler.\n\n" * lines + table for table in tables for lines in (19, 20, 21, 22)]
    starter = copy("starter").emptied().write("things.yaml", "".join(f"- Thing{n}\n" for n in range(1, 61)))
    starter.write("book.yaml", "".join(f"- name: Part {n}\n  text: |\n{text}" for n, text in enumerate(texts)))
    pages = page_texts(print_document(starter.load(), "book").pdf)
    numbers = [number for page in pages for number in sorted(map(int, re.findall(r"Thing(\d+)", page)))]
    assert numbers == [*range(1, 21)] * 4 + [*range(1, 61)] * 4


@pytest.mark.slow
def test_two_short_tables_share_a_line(copy):
    starter = copy("starter").write("book.yaml", '- {name: Signs, text: "[[table: sky]]\\n\\n[[table: sea]]"}')
    starter.write(
        "signs.yaml", "sky: [{name: Fog, text: Slow.}, {name: Sun, text: Hot.}]\nsea: [{name: Calm, text: Row.}]"
    )
    assert any("Fog" in line and "Calm" in line for line in book_lines(print_document(starter.load(), "book").pdf))


def test_a_line_chooses_its_own_columns():
    html = Renderer(game("fen-market"), PrintOptions()).prose.blocks("[[table: foes.hp, nerve]]")
    assert letters(html.striptags()) == letters("Foes HP Nerve Bog ogre 9 11 Lantern wisp 2 14 Mother Pike 14 18")


def test_a_column_that_nothing_has(copy):
    fens = copy("fen-market")
    line = fens.replace("game.yaml", "Sleeps, text", "Slepes, text")
    assert [(problem.place.line, problem.fix) for problem in fens.problems()] == [(line, 'Did you mean "Sleeps"?')]


def test_which_entries_get_cards(copy):
    def names(rules):
        return {card.name for card in whole_deck(rules)}

    foes, tools = {"Bog ogre", "Lantern wisp", "Mother Pike"}, {"Peat spade", "Eel glaive", "Net"}
    assert names(game("fen-market")) == foes | tools | {"Drowned bell", "Punt pole", "Oilskin"}
    fens = copy("fen-market")
    fens.replace("game.yaml", "wares: {rolled: no}", "wares: {rolled: no, cards: no}\n  keepsakes: {cards: yes}")
    assert "Wax doll" in names(fens.load()) and "Oilskin" not in names(fens.load())


def test_a_foe_brings_its_stats_to_an_adventure(copy):
    fens = copy("fen-market").write("adventures/toll.md", "# Toll\n\n## 1. The bridge\n\nA [[Bog ogre]] waits.")
    html = print_document(fens.load(), "adventure", with_pdf=False).html
    assert letters("9 HP Armor 1 Thew 17 Knack 6 Nerve 11 d10 oar") in letters(html)


def test_the_manuals_examples(copy):
    starter = copy("starter").write("travel.yaml", "- {name: Road, details: {Dry: 1 day, Wet: 3 days}}")
    follow("tables.md")
    page, settings = (
        (DOCS / "tables.md").read_text("utf-8"),
        starter.read("game.yaml").replace("  foes: {rolled: no}\n", ""),
    )
    recipes = re.findall(r"\| `(\w+: \{.*\})` \|", page)
    for recipe in recipes:
        rules = starter.write("game.yaml", settings.replace("\ntables:\n", f"\ntables:\n  {recipe}\n")).load()
        html = Renderer(rules, PrintOptions()).prose.blocks(f"[[table: {recipe.partition(':')[0]}]]\n\n[[table: foes]]")
        assert rules.warnings == () and ("headings" in html) == ("columns" in recipe)
    assert len(recipes) == 5 and letters("d6 blast Brawn 2 Wits 1 Morale 7") in letters(html.striptags())
    assert [entry.name for entry in rules.tables["sky"].entries] == ["Rain", "Cloud", "Sun"]
