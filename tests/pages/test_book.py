import io
import re

import pikepdf
import pypdfium2
import pytest

from generator.content.model.base import Marked
from tests.support.games import BUNDLED, game
from tests.support.geometry import faults
from tests.support.pdfs import letters, page_texts, text_of
from tests.support.printing import print_document, printed, words, words_of_entry

pytestmark = pytest.mark.slow


def running_text(pdf):
    """Without running heads, page references and die ranges, which interrupt sentences."""
    pages = [page.get_textpage() for page in pypdfium2.PdfDocument(pdf)]
    text = " ".join(page.get_text_range() for page in pages)
    return letters(re.sub(r"\(p\.\s+\d+\)", "", text))


@pytest.mark.parametrize("name", [*BUNDLED, "barrow-mice", "salvage-crew"])
def test_every_entry_reaches_the_text(name):
    text = running_text(printed(name, "book").pdf)
    entries = [entry for table in game(name).tables.values() for entry in table.everything()]
    assert [w for entry in entries for w in words_of_entry(game(name), entry) if w not in text] == []


@pytest.mark.parametrize("name", BUNDLED[:2])
def test_the_appendix_lists_every_ruling_and_addition(name):
    text = running_text(printed(name, "book").pdf)
    notes = [n for part in game(name).parts if isinstance(part, Marked) for n in (*part.ruling, *part.addition) if n]
    assert len(notes) >= 5
    assert [note for note in notes if words(game(name), note) not in text] == []


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_contents_index_and_references_give_true_pages(paper):
    pages = page_texts(printed("frontier", "book", paper).pdf)
    for chapter in game().book:
        number = int(re.search(rf"{chapter.name}[ .]+(\d+)", pages[1])[1])
        assert letters(f"chapter{game().book.index(chapter) + 1}{chapter.name}") in letters(pages[number - 1])
    index = " ".join(pages[int(re.search(r"Index[ .]+(\d+)", pages[1])[1]) - 1 : -1])
    assert "3 ammo" not in index and re.search(r"Ammo \d+", index)
    for entry in (entry for entry in game().lookup.gainable if entry.name != "3 ammo"):
        number = int(re.search(rf"(?<![\w-]){re.escape(entry.name)} (\d+)", index)[1])
        assert letters(
            entry.name + ("" if entry.damage or entry.boxes or entry.hp else entry.text[:12].partition("[")[0])
        ) in letters(pages[number - 1])
    number = int(re.search(r"what Conjuration \(p\. (\d+)\)", " ".join(pages))[1])
    assert "Summon the forces" in pages[number - 1]


def test_running_heads_name_the_book_and_the_chapter():
    pages = page_texts(printed("frontier", "book").pdf)
    assert all("Beyond the Road" in page for page in pages[1:-1:2])
    assert "Where Magic Comes From" in next(page for page in pages[::2] if "Mishaps" in page)


def test_it_is_tagged_and_has_bookmarks_links_and_metadata():
    pdf = pikepdf.open(io.BytesIO(printed("frontier", "book").pdf))
    assert (pdf.Root.Lang, pdf.Root.MarkInfo.Marked, pdf.docinfo.Title) == ("en", True, "Beyond the Road")
    assert {chapter.name for chapter in game().book} <= {item.title.rstrip("†") for item in pdf.open_outline().root}
    assert sum(len(page.get("/Annots", ())) for page in pdf.pages) > 100

    def elements(element):
        kids = element.get("/K", [])
        for kid in kids if isinstance(kids, pikepdf.Array) else [kids]:
            if isinstance(kid, pikepdf.Dictionary) and "/S" in kid:
                yield kid
                yield from elements(kid)

    tree = list(elements(pdf.Root.StructTreeRoot))
    figures = [element for element in tree if element.S == "/Figure"]
    assert figures[0].Alt == game().settings.look.cover_alt
    assert all(figure.get("/Alt") for figure in figures)
    numbers = {page.obj.objgen: number for number, page in enumerate(pdf.pages)}
    headings = [numbers[element.Pg.objgen] for element in tree if element.S == "/H1"]
    assert len(headings) > len(game().book)
    assert headings == sorted(headings)


def test_an_entry_longer_than_a_page_flows_on(copy):
    starter = copy("starter")
    starter.append("callings.yaml", f"- name: Bard\n  text: {' '.join(f'verse{n}' for n in range(1500))}\n")
    pdf = print_document(starter.load(), "book").pdf
    assert re.findall(r"verse(\d+)", text_of(pdf)) == [str(n) for n in range(1500)]
    assert faults(pdf) == []


@pytest.mark.parametrize("lines_before", range(22, 32, 3))
def test_a_table_at_the_foot_of_a_page_keeps_its_title_and_repeats_it(copy, lines_before):
    starter = copy("starter")
    starter.write(
        "omens.yaml", "".join(f"- {{name: Sign{n}, text: It bodes ill for all who see it.}}\n" for n in range(40))
    )
    starter.write("book.yaml", "- name: One\n  text: |\n" + "    Filler.\n\n" * lines_before + "    [[table: omens]]\n")
    pages = page_texts(print_document(starter.load(), "book").pdf)
    with_rows = [page for page in pages if "bodes" in page]
    assert len(with_rows) > 1
    assert with_rows == [
        page for page in pages if re.search(r"Omens(?! \d+ [A-Z][a-z]+ \d)|d666 Omens", page) and "Index" not in page
    ]


def test_a_translated_game_is_hyphenated_in_its_own_language(copy):
    french = copy("ronde-de-nuit")
    french.append("book.yaml", f"- name: Essai\n  text: {'Il agit anticonstitutionnellement. ' * 30}\n")
    pdf = print_document(french.load(), "book").pdf
    assert pikepdf.open(io.BytesIO(pdf)).Root.Lang == "fr"
    breaks = set(re.findall(r"(anti[a-z]*)[\ufffe‐]", text_of(pdf)))
    assert breaks
    assert breaks <= {
        "anti",
        "anticons",
        "anticonsti",
        "anticonstitu",
        "anticonstitution",
        "anticonstitutionnel",
        "anticonstitutionnelle",
    }
    assert not re.search(r"\b(Contents|Chapter|Roll again)\b", text_of(pdf))


def test_the_odds_chart_prints_the_rules_figures():
    text = text_of(printed("frontier", "book").pdf)
    assert "41.7 41.7 13.9 2.8" in text
    assert "5.1 26.9 32.4 35.6" in text


def test_a_price_list_keeps_what_its_entries_say(copy):
    starter = copy("starter").write("wares.yaml", "- {name: Lamp, price: 3, details: {Burns: All night.}}\n")
    starter.replace("game.yaml", "tables:\n", "tables:\n  wares: {rolled: no}\n")
    assert "Lamp Price 3 Burns All night." in text_of(print_document(starter.load(), "book").pdf)


def test_the_index_is_in_the_languages_order_and_lists_each_section_that_asks(copy):
    starter = copy("starter")
    starter.replace("game.yaml", "title:", "language: sv\ntitle:")
    chapters = "- {name: Ett, text: Hej., index: [Öl, Åra, Zon 10, Zon 2]}\n- {name: Två, text: Hej., index: Åra}\n"
    pages = page_texts(print_document(starter.write("book.yaml", chapters).load(), "book").pdf)
    assert re.search(r"Zon 2 3 Zon 10 3 Åra 3 Åra 3 Öl 3", " ".join(pages[-3:]))


@pytest.mark.parametrize("paragraphs", [0, 25, 50, 75])
def test_the_booklets_contents_give_its_own_pages(copy, paragraphs):
    starter = copy("starter").write("book.yaml", "- name: One\n  text: |\n" + "    Filler.\n\n" * (paragraphs + 1))
    sides = list(pypdfium2.PdfDocument(print_document(starter.load(), "booklet").pdf))
    pages = {}
    for number, side in enumerate(sides):
        (width, height), text = side.get_size(), side.get_textpage()
        halves = [text.get_text_bounded(x, 0, x + width / 2, height) for x in (0, width / 2)]
        pages[number + 1], pages[2 * len(sides) - number] = halves if number % 2 else halves[::-1]
    listed = re.findall(r"([A-Z][A-Za-z ]+?)[ .]*\. ?[ .]*(\d+)", pages[2])
    assert {"One", "Index", "Credits"} <= {name for name, _ in listed}
    assert [name for name, number in listed if name not in pages[int(number)]] == []
