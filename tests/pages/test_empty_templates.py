"""An empty template of a game's own gives a blank or a message, and never a traceback."""

import pytest

from tests.support.commands import run
from tests.support.pdfs import page_texts

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(("back", "words"), [("", ""), ("\n", ""), ('<div class="card">Hush</div>', "Hush")])
def test_a_card_back_needs_no_label(copy, back, words):
    copy("starter").write("templates/card-back.html", back)
    assert run("cards", "--strict").exit_code == 0
    front, reverse, *_ = page_texts("build/starter/cards.pdf")
    assert words in reverse and len(reverse) < len(front) / 3


def test_one_that_a_page_needs_is_named(copy):
    copy("starter").write("templates/players-side.html", "")
    result = run("screen")
    assert result.exit_code == 1 and "players-side.html:1: error" in result.stderr and "it is empty" in result.stderr
