"""Adventures, handouts and the GM's notes, on paper."""

import random
import re
from itertools import count

import pypdfium2
import pytest

from generator.common.errors import UserError
from tests.support.pdfs import letters, lines_of, page_texts, picture_of, text_of
from tests.support.printing import print_document

FILLER = ["the", "mule", "waits", "under", "a", "lantern", "beside", "old", "copper", "wells"]
MAP = """<svg xmlns="http://www.w3.org/2000/svg" xmlns:i="http://www.inkscape.org/namespaces/inkscape"
viewBox="0 0 200 100"><rect x="11" width="20" height="20"/><g {}><circle cx="150" cy="50" r="37"/></g></svg>"""


@pytest.fixture
def starter(copy):
    return copy("starter")


def printed(starter, text, file="adventures/mill.md", **options):
    return print_document(starter.write(file, text).load(), "gm" if file.startswith("gm/") else "adventure", **options)


def shown(starter, text, **options):
    html = printed(starter, text, with_pdf=False, **options).html.partition("<body")[2]
    return " ".join(re.sub(r"<[^>]*>", " ", html).partition(">")[2].split())


def typed_at_random(seed, sections):
    """Every line has a word that no other has. A heading is "Head" and its word."""
    dice, numbers = random.Random(seed), count(1000)

    def words(most):
        return " ".join([f"w{next(numbers)}", *dice.choices(FILLER, k=dice.randint(1, most)), f"w{next(numbers)}"])

    def several(form, most, length):
        return "\n".join(form.format(words(length), n=n + 1) for n in range(dice.randint(2, most)))

    bodies = {
        "## {n}. Head{}": lambda: f"> {words(30)}\n\n{several('- {}', 7, 25)}\n- A [[Wolf]].",
        "## Head{}": lambda: several("{}\n", 3, 160),
        "### Head{}": lambda: "| a | b |\n|---|---|\n" + several("| {n} | {} |", 14, 14),
        "## Table: Head{}": lambda: several("- {}", 20, 14),
        "## People: Head{}": lambda: several("- **Al{n}.** {}", 5, 40),
    }
    headings = dice.choices(list(bodies), [5, 2, 1, 1, 1], k=sections)
    parts = (f"{form.format(f'w{next(numbers)}', n=n + 1)}\n\n{bodies[form]()}" for n, form in enumerate(headings))
    return "# Mill\n\n" + "\n\n".join(parts)


def feet_of_columns(pdf, page):
    sheet = pypdfium2.PdfDocument(pdf)[page]
    text, (width, height) = sheet.get_textpage(), sheet.get_size()
    halves = (text.get_text_bounded(left, 46, left + width / 2, height) for left in (0, width / 2))
    return [half.strip().splitlines()[-1] for half in halves if half.strip()]


def filled_to(pdf, page):
    """How far down the page its ink goes, above the footer."""
    picture = picture_of(pdf, page, 36)
    return (
        picture.crop((0, 0, picture.width, picture.height - 23)).point(lambda v: v < 245).getbbox()[3] / picture.height
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seed", "sections", "options"),
    [(1, 4, {}), (2, 9, {"paper": "a4", "low_ink": True}), (3, 4, {"large_print": True})],
)
def test_every_word_is_printed_in_order_on_full_pages(starter, seed, sections, options):
    text = typed_at_random(seed, sections)
    book = printed(starter, text, **options)
    found = dict.fromkeys(re.findall(r"w\d{4}", letters(text_of(book.pdf))))  # a table's title repeats
    assert list(found) == re.findall(r"w\d{4}", text)
    for page in range(book.pages):
        assert not [line for line in feet_of_columns(book.pdf, page) if "Head" in line]
        assert filled_to(book.pdf, page) > 0.72


@pytest.mark.slow
def test_what_nearly_fits_a_page_is_made_to(starter):
    def lines(number):
        return printed(starter, "\n\n".join(["The mule waits."] * number))

    # A column has room for 39 such lines in the usual type, and for 45 at 9 points.
    assert (lines(84).pages, lines(110).pages) == (1, 2)


def test_sections_print_in_the_order_typed(starter):
    text = (
        "# Mill\n## Clock\n- Dusk\n## Why\nGreed.\n## 7. Yard\nMud.\n## Table: Sky\n- Fog\n- Hail\n## NPCs\n- Al: Shy."
    )
    assert re.fullmatch(
        r"Mill Clock Dusk Why Greed\. 7 Yard Mud\. d\d+ Sky .*Fog .*Hail NPCs Al Shy\.", shown(starter, text)
    )


def test_a_foe_has_its_numbers_by_each_scene_and_its_words_once(starter):
    text = "# Mill\n## 1. Yard\nA [[Troll]].\n## 2. Loft\nDust.\n## Later\nThe [[Troll]] again."
    numbers = "Troll 12 HP · Armor 1 · 2d6"
    assert shown(starter, text) == (
        f"Mill 1 Yard A Troll . {numbers} Fears daylight. 2 Loft Dust. Later The Troll again. {numbers}"
    )


def test_foes_that_are_only_mentioned_are_found_if_none_is_marked(starter):
    text = "# Mill\n## 1. Yard\nTwo moths.\n## 2. Loft\nMother.\n## Monsters\n- Moth: 1 HP, d4. Dusty."
    assert "Two moths. Moth 1 HP · d4 2 Loft Mother. Monsters" in shown(starter, text)


def test_additions_are_marked(starter):
    text = "{name: Mill, addition: yes, people: [{name: Al, addition: yes}, Bo]}"
    assert shown(starter, text, file="adventures/mill.yaml") == (
        "Mill This adventure is an addition to the original game. People Al † Bo † Additions"
    )


HANDOUTS = """
# Hush [[roll: d6]]

Hush.

![](hush.svg)

## Poster: Wanted
### Elias Harker
For short weight.

Reward $300

## Letter: Dear Peg
*Midsummer*

I have your hen. %% Hush %%
— A friend

## Telegram: To Dunn
Send barrels

## Newspaper: The Clarion
*River gone*

So it is.

## Players' map

## Handout 2: The hush note
All is well.
"""


@pytest.mark.slow
@pytest.mark.parametrize("options", [{}, {"paper": "a4", "large_print": True, "low_ink": True}])
def test_each_handout_has_a_page_with_nothing_else_on_it(starter, options):
    pdf = printed(starter.write("adventures/hush.svg", MAP.format('id="key"')), HANDOUTS, **options).pdf
    own, *handouts = page_texts(pdf)
    assert "Seed 7" in own and "The hush note" in own
    expected = [
        "Wanted Elias Harker For short weight Reward 300",
        "Midsummer Dear Peg I have your hen A friend",
        "Telegram To Dunn Send barrels",
        "The Clarion River gone So it is",
        "",
        "All is well",
    ]
    assert [sorted(letters(page)) for page in handouts] == [sorted(letters(words)) for words in expected]
    assert lines_of(pdf, 1)[1::2] == ["EliasHarker", "REWARD$300"]


@pytest.mark.parametrize("mark", ['id="key"', 'class="red key"', 'i:label="Key"', 'data-name="KEY"', 'id="key-2"'])
def test_the_players_map_has_no_byte_of_the_key(starter, mark):
    book = printed(starter.write("adventures/m.svg", MAP.format(mark)), "![](m.svg)\n## Map: Vale", with_pdf=False)
    own, theirs = (
        book.assets[address] for address in re.findall(r'<img class="[\w-]*map"[^>]* src="(.*?)"', book.html)
    )
    assert b"circle" in own and b"circle" not in theirs and b"rect" in theirs


def test_a_players_map_needs_a_picture(starter):
    [problem] = starter.write("adventures/mill.md", "# Mill\n\nMud.\n\n## Players' map\n").problems()
    assert problem.place.line == 5 and "no picture" in problem.cause


def test_a_map_with_no_key_is_not_handed_out_unasked(starter):
    starter.write("adventures/m.svg", MAP.format(""))
    [problem] = starter.write("adventures/mill.md", "# Mill\n\n![](m.svg)\n\n## Players' map\n").problems()
    assert problem.place.line == 5 and "would see all" in problem.cause and not problem.warning


def test_the_gms_notes_and_tables(starter):
    with pytest.raises(UserError, match=r"notes\.md"):
        print_document(starter.load(), "gm")
    starter.write("adventures/mill.md", "[[roll: gear as loot]] [[roll: plots]]")
    starter.write("gm/plots.yaml", "- {name: 'Stolen [[loot]]', text: 'Find the [[loot]].'}\n- Flood")
    words = shown(starter, "# Truths\nThe mayor is a [[Wolf]].", file="gm/truths.md")
    assert re.search(r"Truths The mayor is a Wolf \. Wolf \d+ HP.* Plots .*Stolen ‹loot› Find the ‹loot›\.", words)
