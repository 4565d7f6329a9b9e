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


@pytest.mark.parametrize(
    ("template", "command"),
    [
        *(("document.html", command) for command in ("book", "pregens", "cards", "screen")),
        ("sheet.html", "sheet"),
        ("roster.html", "pregens"),
        ("card.html", "cards"),
        ("cards.html", "cards"),
        ("ornaments.html", "sheet"),
    ],
)
def test_one_that_a_page_needs_is_named(copy, template, command):
    copy("starter").write(f"templates/{template}", "")
    result = run(command)
    reason = "{{ body }}" if template == "document.html" else "it is empty"
    assert result.exit_code == 1 and f"{template}:1: error" in result.stderr and reason in result.stderr


def test_a_document_with_no_style_gives_a_message(copy):
    copy("starter").write("templates/document.html", "{{ body }}")
    result = run("pregens", "--count", 1)
    assert result.exit_code == 1 and "has no room on the page" in result.stderr
