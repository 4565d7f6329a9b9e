"""Long words, wide numbers and long lists stay whole, in order, and in their places."""

import re

import pypdfium2
import pytest

from tests.pages.test_cards import HIGH, WIDE
from tests.support.geometry import MM, faults
from tests.support.pdfs import letters, page_texts, text_of
from tests.support.printing import party, print_document

pytestmark = pytest.mark.slow

LONG = "Unterwasserhöhlenforschungsgesellschaftsvorsitzende"
CAPITALS = "h1, .cover-title { text-transform: uppercase }"
TITLE = "The Wholly Improbable Adventures of the Society for Exploring Caves, Cellars, Crypts and Other Places"


def lines_of(pdf):
    """Each line of text. PDFium joins a hyphenated word, and marks the place."""
    pages = (page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf))
    return [line.strip() for page in pages for line in page.replace("\ufffe", "‐\n").splitlines()]


def boxes_of(page, words):
    text = page.get_textpage()
    search = text.search(words, match_case=True)
    while found := search.get_next():
        yield [text.get_charbox(found[0] + n) for n in range(found[1])]


def with_gear(copy, entry):
    starter = copy("starter")
    starter.write("relics.yaml", "- name: Relic\n" + entry)
    starter.replace("game.yaml", "creation:\n", "creation:\n  - {give: Relic}\n")
    return starter


def block(lines):
    return "  text: |\n" + "".join(f"    {line}\n" for line in lines)


@pytest.mark.parametrize(("document", "style"), [("book", CAPITALS), ("pack", CAPITALS)])
def test_a_long_word_is_broken_only_at_a_hyphen(copy, document, style):
    starter = copy("starter").write("style.css", style)
    starter.replace("game.yaml", "title: Lantern and Rope", f"title: {LONG}\nlanguage: de")
    starter.replace("game.yaml", "values:\n", f"values:\n  odd: {LONG}\n")
    starter.replace("game.yaml", "[2, 1, 0]", "[2, 1, 0, 0]")
    starter.append("stats.yaml", f"- {LONG}\n")
    starter.write("callings.yaml", "".join(f"- {LONG}{'n' * n}\n" for n in range(2)))
    starter.write("book.yaml", f"- {{name: {LONG}, text: Hallo, sections: [{{name: {LONG}n, text: Hallo}}]}}\n")
    starter.write("screen.yaml", f"- {{name: {LONG}, text: '## {LONG}'}}\n")
    starter.write("adventure.yaml", f"name: {LONG}\nhandout: {{title: {LONG}, subtitle: {LONG}, name: {LONG}}}\n")
    edited = starter.load()
    pdf = print_document(edited, document, party(edited, 1, names=[LONG]) * (document == "pack")).pdf
    text = "\n".join(lines_of(pdf)).lower().replace("‐\n", "").replace(" ", "")
    assert text.count("unterwasser") == text.count(LONG.lower()) > 5
    assert faults(pdf) == []


def test_a_title_of_one_word_gets_smaller_type_by_its_width(copy):
    starter, heights = copy("starter"), []
    for old, new in (("Lantern and Rope", "Illicitilitis"), ("Illicitilitis", "Wamwomwumwemm")):
        starter.replace("game.yaml", f"title: {old}", f"title: {new}")
        [boxes] = boxes_of(pypdfium2.PdfDocument(print_document(starter.load(), "book").pdf)[0], new)
        assert boxes[0][0] > 19 * MM
        assert boxes[-1][2] < (139.7 - 19) * MM
        heights.append(boxes[0][3] - boxes[0][1])
    assert heights[0] > 1.4 * heights[1]


@pytest.mark.parametrize("document", ["book", "pregens", "screen", "cards"])
def test_no_title_is_shortened(copy, document):
    starter = copy("starter")
    starter.replace("game.yaml", "title: Lantern and Rope", f"title: {TITLE}")
    starter.replace("game.yaml", "tables:\n", "tables:\n  gear: Trail Gear and Assorted Camp Equipment\n")
    edited = starter.load()
    pdf = print_document(edited, document, party(edited, 2) if document == "pregens" else ()).pdf
    pages = page_texts(pdf)
    assert all(letters(TITLE) in letters(page) for page in (pages[1::2] if document == "book" else pages))
    assert "…" not in " ".join(pages)
    assert document != "cards" or all("trailgearandassortedcampequipment" in letters(page) for page in pages[:2])
    assert faults(pdf) == []


@pytest.mark.parametrize("large_print", [False, True])
def test_a_number_keeps_to_one_line_inside_its_circle_or_box(copy, large_print):
    starter = copy("starter")
    starter.replace("game.yaml", "[2, 1, 0]", "[20, 480, -3000]")
    starter.replace("game.yaml", "values:\n", "values:\n  fame: {name: Fame, formula: 88888888}\n")
    edited = starter.load()
    page = pypdfium2.PdfDocument(print_document(edited, "pregens", party(edited, 1), large_print=large_print).pdf)[0]
    circle, box = (17, 33) if large_print else (14, 33)
    for number, room in (("+20", circle), ("+480", circle), ("−3000", circle), ("88,888,888", box)):
        boxes = min(boxes_of(page, number), key=lambda boxes: boxes[0][0])
        assert 16.5 * MM < boxes[0][0] < boxes[-1][2] < boxes[0][0] + room * MM


@pytest.mark.parametrize("document", ["book", "screen"])
def test_a_wide_range_keeps_clear_of_its_result(copy, document):
    starter = copy("starter")
    bands = "[{name: Miss, range: 99 or less}, {name: Hit, range: 100-200}, {name: Crit, range: 201+}]"
    starter.replace("game.yaml", "checks:\n", f"checks:\n  - {{name: Wide, dice: d100, bands: {bands}}}\n")
    starter.write("screen.yaml", "- {name: One, text: '[[check: Wide]]'}\n")
    pdf = print_document(starter.load(), document).pdf
    assert "100–200 Hit" in text_of(pdf)
    assert faults(pdf) == []


def test_each_bullet_is_beside_its_words_on_a_short_card(copy):
    edited = with_gear(copy, block(["Pick one:", "", "- luck", "- fortitude"])).load()
    for page in pypdfium2.PdfDocument(print_document(edited, "cards", backs=False).pdf):
        if found := [boxes[0][0] for word in ("luck", "fortitude") for boxes in boxes_of(page, word)][-2:]:
            assert abs(found[0] - found[-1]) < 1
            assert any(0 < found[-1] - boxes[0][2] < 2 * MM for boxes in boxes_of(page, "•"))


@pytest.mark.parametrize(("document", "end"), [("cards", 20), ("pregens", 45)])
def test_a_list_keeps_its_numbers_from_page_to_page(copy, document, end):
    items = [f"{n}. Omen{n} {'falls on you and all who stand near. ' * (90 if n == 8 else 2)}" for n in range(5, end)]
    edited = with_gear(copy, block(items)).load()
    pdf = print_document(edited, document, party(edited, 1)).pdf
    text = text_of(pdf)
    assert re.findall(r"Omen(\d+)", text) == [str(n) for n in range(5, end)]
    assert sorted(map(int, re.findall(r"(?<![\w+])(\d+)\. ", text))) == list(range(5, end))
    assert faults(pdf) == []


def test_a_table_keeps_its_head_and_columns_on_every_card(copy):
    rows = [f"| {n} | Omen of {'wide ' * (n // 12)}dread |" for n in range(1, 37)]
    edited = with_gear(copy, block(["| Roll | Sign |", "|--|--|", *rows])).load()
    pages = list(pypdfium2.PdfDocument(print_document(edited, "cards", party(edited, 1), backs=False).pdf))
    omens = [boxes[0] for page in pages for boxes in boxes_of(page, "Omen")]
    left, bottom = (pages[0].get_width() - 4 * WIDE) / 2, (pages[0].get_height() - 2 * HIGH) / 2
    places = [round((box[0] - left) % WIDE) for box in omens]
    assert len(places) == 36
    assert max(places) - min(places) <= 1
    for page in pages:
        rows, heads = (
            {((boxes[0][0] - left) // WIDE, (boxes[0][1] - bottom) // HIGH) for boxes in boxes_of(page, word)}
            for word in ("Omen", "Sign")
        )
        assert rows == heads


def test_a_full_card_keeps_the_line_for_a_choice(copy):
    edited = with_gear(copy, "  then: [{write: Birthstone, from: jet}]\n" + block(["Words and more. " * 60])).load()
    assert "Birthstone" in text_of(print_document(edited, "cards", backs=False).pdf)


def test_an_adventure_prints_what_its_entries_say(copy):
    starter = copy("starter").write("beasts.yaml", "- {name: Wolf, hp: 4, damage: d6}\n")
    starter.write(
        "adventure.yaml",
        """\
        name: Night
        countdown: Every hour.
        people: [{name: Ada, addition: yes, boxes: {Patience: 3}}]
        places:
          - {name: Gate, options: [{name: Knock, text: Loudly.}, Climb]}
          - {name: Yard, goto: beasts}
        foes: [{name: Wolf, details: {Wants: Mutton.}}]
        endings: [{name: Dawn, range: 1-3}]
        """,
    )
    adventure = print_document(starter.load(), "adventure")
    wanted = ["Every hour.", "Ada†", "Knock Loudly.", "or Climb", "Roll on Beasts", "4 HP", "Mutton.", "1–3 Dawn"]
    assert [words for words in wanted if words not in text_of(adventure.pdf)] == []
    assert re.search(r'Patience(<i class="tick"[^>]*></i>){3}<', adventure.html)
