"""Tags that only the reader of a Markdown book writes: styles that it found in HTML, and places for the index."""

import re
from collections.abc import Iterator, Sequence

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

_TAG = re.compile(r"<(/?)md:(b|i|s|u|code|kbd|sub|sup)>|<md:(#h[\d.]+)>")
_ELEMENTS = {"b": "strong", "i": "em", "kbd": "span"}


def styled(tag: str, words: str) -> str:
    """Unlike stars, these work beside any sign or space."""
    return f"<md:{tag}>{words}</md:{tag}>"


def spot(anchor: str) -> str:
    return f"<md:{anchor}>"


def extend(parser: MarkdownIt) -> None:
    parser.inline.ruler.before("html_tag", "style_tag", _tag)
    parser.core.ruler.after("inline", "style_tags", _pair_tags)


def _tag(state: StateInline, silent: bool) -> bool:
    if not (match := _TAG.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        token = state.push("spot" if match[3] else "style", _ELEMENTS.get(match[2], match[2] or ""), 0)
        token.meta = {"closes": bool(match[1]), "anchor": match[3]}
    state.pos = match.end()
    return True


def _pair_tags(state: StateCore) -> None:
    for block in state.tokens:
        if block.children and "md:" in block.content:
            block.children = list(_paired(block.children))


def _paired(children: Sequence[Token]) -> Iterator[Token]:
    """A style ends no later than what it is in, and an end without a start is dropped."""
    inside: list[list[str]] = [[]]
    for token in children:
        if token.type != "style":
            yield from _closings(inside.pop()) if token.nesting < 0 else ()
            inside += [[]] * (token.nesting > 0)
            yield token
        elif not token.meta["closes"]:
            inside[-1].append(token.tag)
            yield Token("style_open", token.tag, 1, attrs={"class": "boxed-sign"} if token.tag == "span" else {})
        elif token.tag in inside[-1]:
            at = len(inside[-1]) - 1 - inside[-1][::-1].index(token.tag)
            yield from _closings(inside[-1][at:])
            del inside[-1][at:]
    yield from _closings(inside.pop())


def _closings(tags: Sequence[str]) -> Iterator[Token]:
    return (Token("style_close", tag, -1) for tag in reversed(tags))
