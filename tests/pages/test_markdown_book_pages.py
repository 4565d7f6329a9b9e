"""A game that is only a Markdown book, from `new` to paper."""

import re
from io import BytesIO
from pathlib import Path

import pikepdf
import pypdfium2
import pypdfium2.raw
import pytest

from tests.support.commands import run
from tests.support.games import folder_of
from tests.support.pdfs import page_texts, text_of
from tests.support.printing import printed

pytestmark = pytest.mark.slow


def pdf():
    return printed("tidewrack", "book").pdf


def page_with(words):
    return next(number for number, text in enumerate(page_texts(pdf()), 1) if number > 2 and words in text)


def type_of(words):
    """The size, typeface and colour of their first letter."""
    text = pypdfium2.PdfDocument(pdf())[page_with(words) - 1].get_textpage()
    at = text.search(words, match_case=True).get_next()[0]
    colour = [pypdfium2.raw.c_uint() for _ in range(4)]
    pypdfium2.raw.FPDFText_GetFillColor(text, at, *colour)
    _, bottom, _, top = text.get_charbox(at, loose=True)
    return round(top - bottom, 1), tuple(part.value for part in colour)


def test_links_contents_and_index_give_true_pages():
    pages, text = page_texts(pdf()), text_of(pdf())
    assert f"soaking (p. {page_with('Three soakings')})" in text
    assert f"hounds (p. {page_with('Grit: 3')})" in text
    assert f"a risk (p. {page_with('Roll two dice')})" in text
    assert f"Prices {page_with('Ambergris')}" in pages[1]
    assert f"Harbourmaster {page_with('harbourmaster')}" in text
    assert f"Habits (Wrack hound) {page_with('It hunts')}" in " ".join(text.split())


def test_nothing_prints_as_source():
    assert not re.search(r"[<>#|\[\]{}\\]|layout|was 3d6", text_of(pdf()))


def test_every_level_has_a_bookmark_and_a_look_of_its_own():
    def walk(items, depth=1):
        return [pair for item in items for pair in [(depth, item.title), *walk(item.children, depth + 1)]]

    with pikepdf.open(BytesIO(pdf())) as book, book.open_outline() as outline:
        marks = [(depth, title.lower()) for depth, title in walk(outline.root)]
    names = ["Playing", "Taking a risk", "The undertow", "Ropes", "KNOTS", "Granny knots"]
    start = marks.index((1, "playing"))
    assert marks[start : start + 6] == [(depth, name.lower()) for depth, name in enumerate(names, 1)]
    assert len({type_of(name) for name in names[1:]}) == 5


def test_a_wide_table_is_printed_in_legible_parts():
    text = text_of(pdf())
    assert re.findall(r"\b1[01]\d\b", text) == [str(number) for number in range(101, 113)]
    assert text.count("Gannet") == text.count("Skerry") == 2
    assert "September" in text and type_of("109")[0] >= 0.85 * type_of("400")[0]


def test_new_starts_a_game_from_a_folder_and_every_command_for_a_book_works():
    assert run("new", "mine", "--from", folder_of("tidewrack") / "book").exit_code == 0
    assert "title: Tidewrack\n" in Path("content/mine/game.yaml").read_text("utf-8")
    for command in ("check", "all", "site"):
        result = run(command, "--strict")
        assert result.exit_code == 0, result.output
    assert sorted(path.name for path in Path("build/mine").glob("*.pdf")) == ["book.pdf", "booklet.pdf"]
    site = {path.name: path.read_text("utf-8") for path in Path("build/mine/site").glob("*.html")}
    assert 'href="chapter-4.html#wrack-hound">hounds<' in site["chapter-2.html"]
    assert "Granny knots</h6>" in site["chapter-2.html"]
    assert "Characters" not in site["index.html"] and "characters.html" not in site


@pytest.mark.parametrize("command", ["roll", "sheet", "pregens", "cards", "pack", "screen"])
def test_commands_for_characters_say_why_they_cannot(copy, command):
    copy("tidewrack")
    result = run(command)
    assert result.exit_code == 1 and "only a book" in result.stderr


def test_new_takes_one_file_with_only_its_own_pictures():
    Path("notes/art").mkdir(parents=True)
    for name in ("notes/art/rose.svg", "notes/private.svg", "outside.svg"):
        Path(name).write_bytes((folder_of("tidewrack") / "book/art/rose.svg").read_bytes())
    Path("notes/srd.md").write_text("# Salt: a #1 game\n## A\n![](art/rose.svg) ![](../outside.svg)\n## B\nb", "utf-8")
    assert run("new", "mine", "--from", "notes/srd.md").exit_code == 0
    copied = {path.name for path in Path("content").rglob("*.*") if path.suffix != ".json"}
    assert copied == {".schemas", "game.yaml", "book.md", "rose.svg"}
    assert run("check").stdout == "Salt: a #1 game: no errors in 2 chapters.\n"


@pytest.mark.parametrize(("source", "said"), [("srd.dm", 'Did you mean "srd.md"'), ("srd.pdf", "no Markdown")])
def test_new_refuses_what_is_not_markdown(source, said):
    Path("srd.md").touch()
    Path("srd.pdf").touch()
    result = run("new", "mine", "--from", source)
    assert result.exit_code == 1 and said in result.stderr and not Path("content").exists()
