"""Markdown as one line of text, for the terminal and for search."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from markdown_it.token import Token

from generator.content.game import Game
from generator.content.markdown.parser import parse, shared_parser
from generator.content.markdown.styles import styled
from generator.content.references import without_references

# Struck words keep their marks, or they would read as if they still held.
_SIGNS = {"s_open": "~~", "s_close": "~~", "softbreak": " ", "hardbreak": " "}
_BOXED_SIGN = re.compile(styled("kbd", "."))


def plain_text(game: Game, markdown: str) -> str:
    """The words that it prints, on one line."""
    parts = _parts(markdown, game.labels("quotes"))
    return " ".join("".join(without_references(game, text) if refers else text for text, refers in parts).split())


def bare_words(line: str) -> str:
    """Without its styles. Signs from a website's typeface mean nothing as letters, so they go too."""
    if re.search(r"""[*_`<&\\~"']""", line):
        tokens = shared_parser().parseInline(_BOXED_SIGN.sub(" ", line), {"doubts": []})[0].children or ()
        line = "".join(" " if token.type == "hardbreak" else token.content for token in tokens)
    return " ".join(line.split())


@lru_cache(maxsize=1024)
def _parts(markdown: str, quotes: str) -> tuple[tuple[str, bool], ...]:
    return tuple(_walk(parse(shared_parser(quotes), markdown).tokens))


def _walk(tokens: Sequence[Token]) -> Iterator[tuple[str, bool]]:
    """Each piece of text, with whether it is a [[reference]]."""
    bulleted: list[bool] = []
    for index, token in enumerate(tokens):
        if token.type == "inline":
            yield from _walk(token.children or ())
        elif token.type in ("page_reference", "embed"):
            yield f"[[{token.content}]]", True
        elif token.type == "bullet_list_open":
            bulleted.append("class" not in token.attrs)
        elif token.type == "bullet_list_close":
            bulleted.pop()
        elif token.type == "list_item_open" and token.info:
            yield f" {token.info}{token.markup} ", False
        elif token.type == "list_item_open" and bulleted[-1] and "class" not in token.attrs:
            yield " • ", False
        else:
            yield _words(token, tokens[index - 1]), False


def _words(token: Token, before: Token) -> str:
    match token.type:
        case "list_item_open" if before.type == "list_item_close" and "class" not in token.attrs:
            return " · "
        case "tr_open" if before.type == "tr_close":
            return " · "
        case "thead_close":
            return " · "
        case "td_open" | "th_open" if before.type != "tr_open" and "colspan" not in token.attrs:
            return " | "
        case "task_box":
            return "[x] " if token.meta["done"] else "[ ] "
        case "footnote_ref":
            return f"[{token.content}]"
        case "footnote_open":
            return f" [{token.content}] "
        case "image":
            return f" {token.content} {token.attrs.get('title', '')} "
    return f" {token.content} " if token.block else _SIGNS.get(token.type, token.content)
