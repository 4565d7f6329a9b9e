import io
import re
from itertools import pairwise

import pikepdf
import pypdfium2
import pytest

from generator.press.assembly import folding_order
from tests.support.games import BUNDLED, game
from tests.support.pdfs import letters, page_texts
from tests.support.printing import party, print_document, printed, words

pytestmark = pytest.mark.slow


def folded(pdf):
    """The pages as someone reads them who has stacked and folded the sheets."""
    outward, homeward = [], []
    for number, side in enumerate(pypdfium2.PdfDocument(pdf)):
        (width, height), text = side.get_size(), side.get_textpage()
        left, right = (letters(text.get_text_bounded(x, 0, x + width / 2, height)) for x in (0, width / 2))
        outward.append(left if number % 2 else right)
        homeward.insert(0, right if number % 2 else left)
    return outward + homeward


def test_folding_order():
    assert folding_order(8) == [(7, 0), (1, 6), (5, 2), (3, 4)]


@pytest.mark.parametrize(("name", "paper"), list(zip(BUNDLED, ["letter", "a4", "letter"], strict=True)))
def test_the_booklet_reads_as_the_book_does(name, paper):
    book = [letters(text) for text in page_texts(printed(name, "book", paper).pdf)]
    pages = folded(printed(name, "booklet", paper).pdf)
    assert len(pages) == len(book) + -len(book) % 4
    # The contents give the page of the credits, which are on the back cover and so follow the padding.
    book[1] = str(len(pages)).join(book[1].rsplit(str(len(book)), 1))
    assert [sorted(page) for page in pages[: len(book) - 1]] == [sorted(page) for page in book[:-1]]
    assert all(pages[len(book) - 1 : -1]), "padding pages have a use"
    assert pages[-1].startswith(book[-1])
    assert "shortedge" in pages[-1]


@pytest.mark.parametrize("extra_pages", range(4))
def test_any_length_of_book_is_padded_to_whole_sheets(copy, extra_pages):
    starter = copy("starter")
    starter.append(
        "book.yaml", "".join(f"- name: More {n}\n  text: {'Words go on. ' * 110}\n" for n in range(extra_pages))
    )
    pdf = print_document(starter.load(), "booklet").pdf
    assert len(pypdfium2.PdfDocument(pdf)) % 2 == 0
    assert all(folded(pdf))


@pytest.mark.parametrize("paper", ["letter", "a4"])
@pytest.mark.parametrize("name", BUNDLED[:2])
def test_the_pack_has_every_part_where_its_first_page_says(name, paper):
    data, of = printed(name, "pack", paper).pdf, game(name)
    pdf, pages = pikepdf.open(io.BytesIO(data)), page_texts(data)
    numbers = {page.obj.objgen: number for number, page in enumerate(pdf.pages)}
    starts = {item.title: numbers[item.destination[0].objgen] for item in pdf.open_outline().root}
    titles = [
        of.labels(label)
        for label in ("pack_inside", "primer", "pregens", "blank_sheets", "screen", "cards", "adventure")
    ]
    assert list(starts) in (titles, [title for title in titles if title != of.labels("cards")])
    for title in list(starts)[1:]:
        assert re.search(rf"\b{starts[title] + 1}(–\d+)? {re.escape(title)}", pages[0])
    edges = [*starts.values(), len(pages)]
    front, primer, pregens, blanks, screen, *cards, adventure = (pages[a:b] for a, b in pairwise(edges))
    assert [len(part) for part in (front, primer, pregens, blanks, screen, adventure)] == [1, 1, 7, 2, 3, 5]
    assert "An example of play" in primer[0]
    animals = [item.name + one.name for one in party(of) for item in one.items if item.entry.hp]
    assert [card for card in animals if letters(card) not in letters(" ".join(cards[0]))] == []
    story = of.gm.in_pack
    assert (len(story.places), len(story.people)) == (5, 3)
    texts = [story.opening, story.text, *story.ticks, *(e.text for e in (*story.places, *story.people, *story.endings))]
    # A place may run on to the next page. The odds that end some lines are worked out for the party.
    lines = [line.partition("[[odds:")[0] for text in texts for line in text.splitlines()]
    assert [line for line in lines if words(of, line) not in letters(" ".join(adventure[:2]))] == []


@pytest.mark.parametrize("name", BUNDLED[:2])
def test_the_adventure_gives_every_knack_a_moment(name):
    story = game(name).gm.in_pack
    text = " ".join(part.text for part in story.parts() if hasattr(part, "text"))
    knacks = [entry.name for entry in game(name).lookup.gainable if entry.table in ("knacks", "skills", "spells")]
    assert len(knacks) >= 12
    assert [knack for knack in knacks if knack not in text] == []
