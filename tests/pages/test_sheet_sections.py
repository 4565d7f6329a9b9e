"""A game orders its sheet's sections, and puts each in either column."""

import random
import re

import pypdfium2
import pytest

from generator.content.model.settings import USUAL_SECTIONS
from generator.pages.sheet_sections import SECTIONS
from tests.support.games import game
from tests.support.geometry import MM, faults
from tests.support.pdfs import text_of
from tests.support.printing import party, print_document

pytestmark = pytest.mark.slow
EVERY = [name for names in USUAL_SECTIONS.values() for name in names]


def arranged(copy, name, side=(), main=(), top=()):
    edited = copy(name)
    edited.write("game.yaml", re.sub(r"(?m)^  (top|side|main|side_on): .*\n", "", edited.read("game.yaml")))
    lines = "".join(
        f"  {column}: [{', '.join(names)}]\n"
        for column, names in (("top", top), ("side", side), ("main", main))
        if names
    )
    if "\nsheet:\n" not in edited.read("game.yaml"):
        edited.append("game.yaml", "\nsheet:\n")
    edited.replace("game.yaml", "\nsheet:\n", f"\nsheet:\n{lines}")
    return edited


def place_of(pdf, words):
    """In millimetres from the top left of the first page."""
    page = pypdfium2.PdfDocument(pdf)[0]
    text = page.get_textpage()
    left, _, _, top = text.get_charbox(text.search(words, match_case=True).get_next()[0])
    return left / MM, (page.get_height() - top) / MM


def test_every_name_has_its_section():
    assert list(SECTIONS) == EVERY


def test_sections_go_where_they_are_named_and_the_rest_stay(copy):
    moved = arranged(copy, "frontier", side=["Gear", "attacks", "values"], main=["stats"], top=["notes"]).load()
    pdf = print_document(moved, "sheet", party(moved, 1, wishes=["Lockpicks"])).pdf
    gear, attacks, money, traits, knacks = (place_of(pdf, w) for w in ("Gear", "Attacks", "Money", "Traits", "Knacks"))
    assert max(gear[0], attacks[0], money[0]) < 70 < min(traits[0], knacks[0])
    assert gear[1] < attacks[1] < money[1] and traits[1] < knacks[1]


def test_with_nothing_at_the_side_the_sheet_is_one_column(copy):
    moved = arranged(copy, "starter", main=EVERY).load()
    assert place_of(print_document(moved, "sheet", party(moved, 1)).pdf, "Attacks")[0] < 20


@pytest.mark.parametrize(("name", "seed"), [("frontier", 1), ("dungeon-electric", 2), ("barrow-mice", 1)])
def test_any_arrangement_loses_nothing(copy, name, seed):
    names = random.Random(f"{name}{seed}").sample(EVERY, len(EVERY))
    moved = arranged(copy, name, names[:4], names[4:-2], names[-2:]).load()
    for stack in (1, 0):
        usual, ours = (print_document(g, "sheet", party(g, 1) * stack).pdf for g in (game(name), moved))
        words = [set(re.findall(r"\w+", text_of(pdf))) for pdf in (usual, ours)]
        assert words[0] - words[1] <= {"Notes", "Roll", "Rank", "continued", "Traits", "Stats"}
        assert faults(ours) == []


@pytest.mark.parametrize(
    ("columns", "words"), [((["atacks"], []), 'Did you mean "attacks"'), ((["gear"], ["gear"]), "on the sheet twice")]
)
def test_mistakes(copy, columns, words):
    [problem] = arranged(copy, "frontier", *columns).problems()
    assert words in str(problem)
