"""What a careful reader looks for in the book: tables by their headings, and pointers that are right."""

import io
import re

import pikepdf
import pytest

from tests.support.games import Copy, game
from tests.support.pdfs import page_texts
from tests.support.printing import party, print_document, printed, words_in

pytestmark = pytest.mark.slow


def pages(pdf):
    return [" ".join(text.split()) for text in page_texts(pdf)]


def page_with(texts, words):
    return next(number for number, text in enumerate(texts[2:], 3) if words in text)


def test_a_heading_and_its_introduction_are_on_the_page_of_their_table():
    texts = pages(printed("frontier", "book").pdf)
    for heading, row in (
        ("The traits", "brawling"),
        ("At the store", "a bundle of rope"),
        ("The opposition", "Brave in"),
    ):
        assert page_with(texts, heading) == page_with(texts, row)


def test_the_index_gives_the_page_of_the_word_and_code_has_a_typeface_of_ours(tmp_path):
    text = (
        "Words and words.\\n\\n" * 60 + "The **quoit** is round.\\n\\n```\\n+--+--+\\n│ [[ ]]│\\n" + "x" * 88 + "\\n```"
    )
    starter = Copy(tmp_path, "starter")
    starter.write("book.yaml", f'- name: One\n  sections: [{{name: Long, index: [Quoit, Unsaid], text: "{text}"}}]')
    assert starter.load().warnings == ()
    pdf = print_document(starter.load(), "book").pdf
    texts = pages(pdf)
    start, later = page_with(texts, "Long"), page_with(texts, "is round")
    assert later > start
    assert "x" * 88 in " ".join(texts) and "`" not in " ".join(texts)
    assert f"Quoit {later}" in " ".join(texts)
    assert f"Unsaid {start}" in " ".join(texts)
    with pikepdf.open(io.BytesIO(pdf)) as opened:
        fonts = {
            str(thing.BaseFont)
            for thing in opened.objects
            if isinstance(thing, pikepdf.Dictionary) and "/BaseFont" in thing
        }
    assert all("Game-" in font for font in fonts)
    assert any("Game-Code" in font for font in fonts)


def test_contents_that_would_spill_a_few_lines_keep_to_one_page(tmp_path):
    starter = Copy(tmp_path, "starter")
    chapters = (f"- name: Part {n}\n  sections: [Morning {n}, Evening {n}]\n" for n in range(14))
    starter.write("book.yaml", "".join(chapters))
    assert re.search(r"Contents.*Credits", pages(print_document(starter.load(), "book").pdf)[1])


def test_a_step_points_to_a_table_that_its_text_leaves_out(tmp_path):
    starter = Copy(tmp_path, "starter").write("towns.yaml", "[Ash End, Low Moor]")
    starter.replace("game.yaml", "  - name: Purse", '  - {write: Home, from: "[[towns]]"}\n  - name: Purse')
    assert "pieces of gear . See Towns ." in words_in(starter.load(), "book")


def test_two_faces_that_are_a_range_have_a_dash_between_them():
    html = print_document(game("starter"), "book", with_pdf=False).html
    assert re.search(r'<img class="face"[^>]*></span>–\s*<span class="faces"><img class="face"', html)


@pytest.mark.parametrize("seed", list("01234567"))
def test_a_small_stack_varies_in_what_a_newcomer_sees_first(seed):
    of = game()
    riders = party(of, 6, seed=seed)
    for table in ("weapons", "trail gear", "personal items"):
        assert len({item.name for rider in riders for item in rider.items if item.entry.table == table}) == 6
    tags = {row.name: row.tags for row in of.tables["first names"].entries}
    assert len({tags[rider.name.split()[0]] for rider in riders[:3]}) > 1
