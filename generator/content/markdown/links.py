"""Links, pictures and footnotes. Brackets that lead nowhere are part of what is said."""

import re
from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import quote, unquote

from markdown_it import MarkdownIt, rules_block, rules_inline
from markdown_it.common.utils import normalizeReference
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.footnote.index import footnote_def, footnote_plugin

from generator.content.markdown.rules import Doubt, line_text, only_if

_WEB = ("https://", "http://", "mailto:")
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*://|(?:javascript|vbscript|data|file|mailto):", re.IGNORECASE)
_PATH = re.compile(r"\.{0,2}/|#[^\W\d]|www\.|.*\.[a-z]{2,4}(?:[/#]|$)|.*[a-z]/$", re.IGNORECASE)
_DEFINITION = re.compile(r"\[([^\]]+)\]:")
_SPACED_PICTURE = re.compile(r'!\[([^\]\n]{0,500})\]\( *([^\n<>"\]]{1,300}?\.[A-Za-z]{3,4})(?: +"([^"\n]*)")? *\)')


def is_web_address(address: str) -> bool:
    """A link that the reader may choose to follow. Nothing is ever fetched from it."""
    return address.lower().startswith(_WEB)


def has_scheme(address: str) -> bool:
    return bool(_SCHEME.match(address))


def is_address(typed: str) -> bool:
    return has_scheme(typed) or bool(_PATH.match(typed))


def file_of(picture: Token) -> str:
    return unquote(str(picture.attrs["src"])).replace("\\", "/").removeprefix("./")


def extend(parser: MarkdownIt) -> None:
    # A forbidden address is let through here, so that `check` can name it. "[Fire](2d6)" has no address at all.
    parser.validateLink = lambda url: is_address(url)  # type: ignore[method-assign]
    footnote_plugin(parser, inline=False)
    parser.block.ruler.at("footnote_def", only_if(_is_used, footnote_def), {"alt": ["paragraph", "reference"]})
    parser.block.ruler.at("reference", only_if(_is_used, rules_block.reference))
    parser.inline.ruler.at("link", _link)
    parser.inline.ruler.at("autolink", _autolink)
    parser.inline.ruler.before("image", "spaced_picture", _spaced_picture)
    parser.core.ruler.after("footnote_tail", "link_words", _link_words)
    parser.core.ruler.after("footnote_tail", "footnote_numbers", _footnote_numbers)


def unused_definitions(tokens: Sequence[Token], env: dict[str, Any]) -> set[str]:
    used = {child.meta.get("label") for token in tokens for child in token.children or ()}
    notes = env.get("footnotes", {}).get("refs", {})
    unused = {label for label in env.get("references", ()) if label not in used}
    unused |= {normalizeReference(f"^{label[1:]}") for label, number in notes.items() if number < 0}
    return unused - set(env["unused"])


def _is_used(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Nor may it be the second of its name, or a footnote inside something else: those would be dropped too."""
    if not (match := _DEFINITION.match(line_text(state, line))):
        return False
    label, is_note = normalizeReference(match[1]), match[1].startswith("^")
    if silent:
        return True
    if label in state.env["unused"]:
        if is_note:
            cause = f"This text has no [{match[1]}] for this footnote, so it is printed as typed."
            state.env["doubts"].append(Doubt(cause, "Put a footnote in the same text as its mark.", match[0]))
        return False
    if is_note:
        return not state.level and f":{match[1][1:]}" not in state.env.get("footnotes", {}).get("refs", ())
    return label not in state.env.get("references", ())


def _link(state: StateInline, silent: bool) -> bool:
    """Not "[ ]()", whose brackets would vanish."""
    if state.src[state.pos] != "[" or re.compile(r"\[[^\[\]]{0,200}\]\(\s*\)").match(state.src, state.pos):
        return False
    return rules_inline.link(state, silent)


def _autolink(state: StateInline, silent: bool) -> bool:
    """Not "<STR:12>"."""
    if not (inside := re.compile(r"<([^<>\s]+)>").match(state.src, state.pos)):
        return False
    return (has_scheme(inside[1]) or "@" in inside[1]) and rules_inline.autolink(state, silent)


def _spaced_picture(state: StateInline, silent: bool) -> bool:
    match = _SPACED_PICTURE.match(state.src, state.pos, state.posMax)
    if not match or " " not in match[2] or match[2].count("(") != match[2].count(")"):
        return False
    if not silent:
        token = state.push("image", "img", 0)
        token.attrs = {"src": quote(match[2], safe="/%"), "title": match[3] or ""}
        token.content, token.meta["typed"] = match[1], match[0]
    state.pos = match.end()
    return True


def _link_words(state: StateCore) -> None:
    """Paper has no tooltips, so a link's title follows its words. A link with no words shows its address."""
    for block in state.tokens:
        if block.children and any(child.type == "link_open" for child in block.children):
            block.children = list(_with_link_words(block.children))


def _with_link_words(children: Sequence[Token]) -> Iterator[Token]:
    opening = 0
    for index, child in enumerate(children):
        if child.type == "link_open":
            opening = index
            if (address := str(child.attrs["href"])).lower().startswith("www."):
                child.attrs["href"] = f"https://{address}"
        elif child.type == "link_close" and index == opening + 1:
            yield Token("text", "", 0, content=str(children[opening].attrs["href"]))
        yield child
        if child.type == "link_close":
            title = " ".join(str(children[opening].attrs.get("title", "")).split())
            words = " ".join(token.content for token in children[opening:index]).split()
            if title and title.casefold() != " ".join(words).casefold():
                yield Token("text", "", 0, content=f" ({title})")


def _footnote_numbers(state: StateCore) -> None:
    """Notes that are all numbered keep their numbers."""
    labels = [note["label"] for note in state.env.get("footnotes", {}).get("list", {}).values()]
    numbered = all(label.isdecimal() for label in labels)
    for block in state.tokens if labels else ():
        for token in (block, *(block.children or ())):
            if token.type in ("footnote_ref", "footnote_open"):
                token.content = labels[token.meta["id"]] if numbered else str(token.meta["id"] + 1)
