"""Obsidian's callouts, ==highlights==, block ids and picture sizes. Its links and comments are read elsewhere."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from generator.content.markdown.comments import open_comment
from generator.content.markdown.nodes import READ_ALOUD
from generator.content.markdown.rules import inline_rule, title_tokens

_CALLOUT = re.compile(r"\[!([\w -]+)(?:\|[^\]\n]*)?\][-+]? *(.*)\n?")
_HIGHLIGHT = re.compile(r"(?<![=\w])==([^=\s][^=]{0,2000})==(?!=)")
_BLOCK_ID = re.compile(r"(?<!\S)\^(?!\d?d?\d{1,4}\b)[A-Za-z0-9-]+[ \t]*(?=\n|\Z)")
_SIZE = re.compile(r"(?:(.*)\|)? *(\d{1,4})(?:x\d{1,4})? *", re.DOTALL)
_QUOTED = ("quote", "cite", "read aloud", "read-aloud", "readaloud", "boxed text")


def extend(parser: MarkdownIt) -> None:
    parser.core.ruler.before("inline", "callouts", _callouts)
    parser.inline.ruler.push("highlight", inline_rule(_HIGHLIGHT, _push_highlight))
    parser.inline.ruler.push("block_id", inline_rule(_BLOCK_ID, _push_block_id))


def words_and_width(typed: str) -> tuple[str, str]:
    """Part "A coin|80" into a picture's description and its width in pixels."""
    sized = _SIZE.fullmatch(typed)
    return (sized[1] or "", sized[2]) if sized else (typed, "")


def _callouts(state: StateCore) -> None:
    """Make a box of each quotation that starts like [!note], with the rest of that line as its title."""
    tokens: list[Token] = []
    for at, token in enumerate(state.tokens):
        tokens.append(token)
        if token.type != "blockquote_open" or not token.map:
            continue
        first = next((other for other in state.tokens[at + 1 : at + 4] if other.type == "inline"), None)
        if first and (callout := _CALLOUT.match(first.content)):
            kind, title = callout[1].strip().lower(), callout[2].lstrip("# ").strip()
            is_quoted = kind in _QUOTED or title.lower() in _QUOTED
            token.attrSet("callout", READ_ALOUD if is_quoted else kind)
            if open_comment(title):
                title, first.content = "", first.content[callout.start(2) :]
            else:
                first.content, first.map = first.content[callout.end() :], [token.map[0] + 1, token.map[1]]
            if title or not is_quoted:
                tokens += title_tokens(title or kind.capitalize(), token.map[0])
    state.tokens = tokens


def _push_highlight(state: StateInline, match: re.Match[str]) -> None:
    state.push("strong_open", "strong", 1)
    end, state.pos, state.posMax = state.posMax, match.start(1), match.end(1)
    state.md.inline.tokenize(state)
    state.posMax = end
    state.push("strong_close", "strong", -1)


def _push_block_id(state: StateInline, match: re.Match[str]) -> None:
    state.push("anchor", "", 0).attrSet("id", match[0].strip())
