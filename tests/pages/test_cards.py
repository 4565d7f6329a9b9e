import pypdfium2
import pytest

from generator.rules.character import Character, HeldEntry
from tests.support.games import BUNDLED, game
from tests.support.geometry import MM, faults
from tests.support.pdfs import letters, page_texts, picture_of, text_of
from tests.support.printing import print_document, printed, words_of_entry

pytestmark = pytest.mark.slow
WIDE, HIGH = 63.5 * MM, 88.9 * MM


def cards_on(page, flipped=False):
    """The text in each poker-size cell, by its place on the paper as seen from the front."""
    width, height = page.get_size()
    left, bottom, text = (width - 4 * WIDE) / 2, (height - 2 * HIGH) / 2, page.get_textpage()
    return {
        (3 - column if flipped else column, row): letters(
            text.get_text_bounded(
                left + column * WIDE, bottom + row * HIGH, left + (column + 1) * WIDE, bottom + (row + 1) * HIGH
            )
        )
        for column in range(4)
        for row in range(2)
    }


@pytest.mark.parametrize("name", BUNDLED)
def test_each_entry_has_one_card_with_all_its_text(name):
    pages = list(pypdfium2.PdfDocument(printed(name, "cards").pdf))
    fronts = [text for page in pages[::2] for text in cards_on(page).values() if text]
    entries = [e for e in game(name).lookup.gainable if name != "starter" or not e.is_bare]  # others have pictures
    assert len(fronts) == len(entries)
    for entry in entries:
        assert any(all(words in front for words in words_of_entry(game(name), entry)) for front in fronts), entry.name


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_each_back_lands_behind_its_front(paper):
    three = [game().lookup.entry(name) for name in ("Charm", "Rifle", "The night")]
    front, back = pypdfium2.PdfDocument(
        print_document(
            game(), "cards", [Character(held_entries=[HeldEntry(e, e.name) for e in three])], paper=paper
        ).pdf
    )
    fronts, backs = cards_on(front), cards_on(back, flipped=True)
    assert sorted(filter(None, backs.values())) == ["spells", "themes", "weapons"]
    assert all(fronts[place].startswith(label) and bool(label) == bool(fronts[place]) for place, label in backs.items())


def test_without_backs():
    cards = print_document(game("starter"), "cards", backs=False)
    assert cards.pages * 2 == printed("starter", "cards").pages
    assert "short edge" not in text_of(cards.pdf)


def test_cut_marks_stand_on_the_edges_of_the_cards():
    page = pypdfium2.PdfDocument(printed("starter", "cards").pdf)[0]
    image, (width, height) = page.render(scale=4, grayscale=True).to_pil().convert("L"), page.get_size()
    y = round(((height - 2 * HIGH) / 2 - 1.5 * MM) * 4)
    marked = {
        round((x / 4 - (width - 4 * WIDE) / 2) / WIDE, 2) for x in range(image.width) if image.getpixel((x, y)) < 128
    }
    assert marked == {0, 1, 2, 3, 4}


def test_a_card_takes_the_picture_named_after_it_and_no_other_file(copy):
    starter = copy("starter").write("art/cards/rope.psd", b"layers")
    starter.write("art/cards/Rope.svg", '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"/>')
    assert "assets/rope-" in print_document(starter.load(), "cards").html
    starter.write("art/cards/chalk.svg", "not a picture")
    assert [problem.place.file.endswith("chalk.svg") for problem in starter.problems()] == [True]


def test_a_card_with_few_words_fills_its_room():
    rifle = game().lookup.entry("Rifle")
    pdf = print_document(game(), "cards", [Character(held_entries=[HeldEntry(rifle, "Rifle")])], backs=False).pdf
    image = picture_of(pdf)
    left, top = (image.width - 4 * WIDE) / 2, (image.height - 2 * HIGH) / 2
    inside = image.crop((round(left + 11 * MM), round(top + 20 * MM), round(left + 52 * MM), round(top + 82 * MM)))
    _, first, _, last = inside.point(lambda grey: grey < 128).getbbox()
    assert last - first > 0.85 * inside.height


def test_large_print_cards_are_twice_as_wide():
    cards = print_document(game("fen-market"), "cards", large_print=True)
    fronts = page_texts(cards.pdf)[::2]
    assert [text.count("FOES") + text.count("WARES") for text in fronts] == [3, 2, 0]
    assert "Thew 17" in fronts[0] and "cannot turn in a ditch" in fronts[0]
    assert faults(cards.pdf, least_type=14) == []
