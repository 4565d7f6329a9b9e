"""Putting the dialect together, and reading a text with it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from generator.content.markdown import blocks, links, lists, spans, styles, tables
from generator.content.markdown.rules import ENDS_A_BLOCK, Doubt, line_text
from generator.content.model.base import REFERENCE
from generator.content.references import EMBEDS

_QUOTES = "“”‘’"


class Parsed(NamedTuple):
    tokens: Sequence[Token]
    doubts: Sequence[Doubt]


def markdown_parser(quotes: str = _QUOTES) -> MarkdownIt:
    options = {"html": False, "typographer": True, "quotes": quotes if len(quotes) == 4 else _QUOTES}
    parser = MarkdownIt("commonmark", options | {"store_labels": True})
    # Indented prose is far likelier a mistake than a code block.
    parser.enable(["smartquotes", "strikethrough"]).disable("code")
    parser.inline.ruler.before("link", "reference", _inline_reference)
    parser.block.ruler.before("paragraph", "embed", _embed, {"alt": [*ENDS_A_BLOCK, "list"]})
    for topic in (blocks, lists, tables, spans, styles, links):
        topic.extend(parser)
    return parser


def parse(parser: MarkdownIt, text: str) -> Parsed:
    env: dict[str, Any] = {"doubts": [], "unused": frozenset()}
    tokens = parser.parse(text, env)
    # Markdown drops a definition that nothing uses, so those are read again as ordinary lines.
    while unused := links.unused_definitions(tokens, env):
        env = {"doubts": [], "unused": env["unused"] | unused}
        tokens = parser.parse(text, env)
    return Parsed(tokens, env["doubts"])


shared_parser = lru_cache(maxsize=4)(markdown_parser)  # for those who add no rules of their own


def _inline_reference(state: StateInline, silent: bool) -> bool:
    match = REFERENCE.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    if not silent:
        state.push("page_reference", "", 0).content = match[1]
    state.pos = match.end()
    return True


def _embed(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    match = REFERENCE.fullmatch(line_text(state, line))
    if not match or ":" not in match[1] or match[1].partition(":")[0].strip().lower() not in EMBEDS:
        return False
    if not silent:
        state.push("embed", "", 0).content = match[1]
        state.line = line + 1
    return True
