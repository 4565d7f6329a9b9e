"""Which of a game's CSS keeps the book from being typeset in parts, and how the user is told."""

import pytest

from generator.content.files.folder import GameFolder
from generator.content.loader import load_game
from generator.pages.book.ties import ties_in
from generator.rules.making import CharacterOrder
from tests.support.commands import run
from tests.support.store import sharing_previewer


@pytest.mark.parametrize(
    "css",
    [
        ".encounter { color: red }",
        ".counter, #direction, .break-after { color: red }",
        "/* @page { margin: 0 } h1 + p { counter-reset: a } */",
        'h1::after { content: "counter(page) + float" }',
        ".tick[data-for~='Ammo'] { background: url(art/counter.svg) }",
        ".row { flex-direction: column; position: relative; width: calc(1em + 2px) }",
        "@media screen { body { margin: 0 } .chapter + .chapter { position: fixed } }",
        "body { color: red } .domain { margin: 0 } main p { margin: 0 }",
        ".chapter h1, .subsection, p:not(.chapter) { margin: 0 }",
        ".site body, .sheet-document main { padding: 1mm } .site h2 { counter-increment: a }",
        "@font-face { font-family: Counter; src: url(counter.ttf) }",
    ],
)
def test_these_tie_nothing(css):
    assert ties_in(css) == []


@pytest.mark.parametrize(
    ("css", "what"),
    [
        (".site h2, .book-document h2 { counter-increment: rule }", "counter-increment"),
        (":root { margin: 0 }", "margin on html"),
        ("@PAGE { margin: 0 }", "@page"),
        ("@media screen, print { @page { margin: 0 } }", "@page"),
        ("@media not screen { h2 { counter-increment: rule } }", "counter-increment"),
        ("h2::before { content: COUNTER(rule) }", "counter()"),
        (r"h2 { \63ounter-reset: rule }", "counter-reset"),
        ("a::after { --words: target-text(attr(href)) }", "target-text()"),
        ("h2 { string-set: chapter content() }", "string-set"),
        (".mark { position: /* always */ fixed }", "position: fixed"),
        (".mark { position: running(head) }", "running()"),
        ("p { direction: rtl }", "direction"),
        (".chapter { page-break-before: right !important }", "page-break-before: right"),
        (".chapter { break-after: page }", "break-after"),
        ("p, main { columns: 2 }", "columns on main"),
        (".book-document { padding-top: 1em }", "padding-top on .book-document"),
        ("main > :first-child { color: red }", "main > :first-child"),
        (".chapter:nth-child(2n + 1) h1 { color: red }", ".chapter:nth-child(2n + 1) h1"),
        (":is(.chapter, p):not(:last-child) { color: red }", ":is(.chapter, p):not(:last-child)"),
        (".chapter+* { color: red }", ".chapter+*"),
        (".chapter { &:first-child { color: red } }", "&:first-child"),
        (".chapter { + div { color: red } }", "+ div"),
    ],
)
def test_these_tie_one_chapter_to_another(css, what):
    assert ties_in(f"/* A note. */\n{css}") == [(2, what, True)]


@pytest.mark.parametrize(
    "css",
    [
        "h2 + p { text-indent: 0 }",
        ".chapter p:first-of-type::first-letter { font-size: 3em }",
        ":where(h2 ~ p) { color: red }",
        "img { float: left }",
        "h2 { break-before: page }",
        ".chapter { columns: 2 }",
        "* { margin: 0 }",
        ":is(.featured, p) { border: solid }",
    ],
)
def test_these_only_keep_each_chapter_in_one_piece(css):
    assert {tie.spans_chapters for tie in ties_in(css)} == {False}


def test_a_rule_that_is_too_deep_to_follow_is_taken_to_tie_chapters():
    assert ties_in(":is(" * 2000 + "p" + ")" * 2000 + "{ color: red }") == [(1, "deep nesting", True)]


@pytest.mark.slow
def test_a_book_that_is_typeset_whole_says_why_and_passes_strict(copy):
    game = copy("starter").write("style.css", ".encounter { color: red }\nh2 { counter-increment: rule }")
    result = run("book", "--strict")
    said = " ".join(result.stderr.split())
    assert result.exit_code == 0
    assert "note:" in said and "style.css:2: `counter-increment`" in said and "typeset whole" in said
    with sharing_previewer(load_game, strict=True) as previewer:
        [note] = previewer.proof(GameFolder(game.path), "book", CharacterOrder("7")).problems
    assert "style.css:2" in note.cause
