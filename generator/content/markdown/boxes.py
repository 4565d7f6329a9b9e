"""Boxes that other programs fence off: `:::note` to `:::`, and MkDocs' `!!! note` over indented lines."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from mdit_py_plugins.admon.index import admonition

from generator.content.markdown.rules import DEEPEST, ENDS_A_BLOCK, is_one_line, line_text, only_if, title_tokens

_FENCED = re.compile(r":{3,} *(?:\{[^{}]*\}|([a-z][\w-]*))?(.*?)[ :]*")
_INDENTED = re.compile(r'(?:!!!|\?\?\?\+?) +[\w-]+(?: +".*")?')


def extend(parser: MarkdownIt) -> None:
    parser.block.ruler.before("fence", "fenced_box", _fenced_box, {"alt": [*ENDS_A_BLOCK, "list"]})
    parser.block.ruler.before("fence", "admonition", only_if(_is_indented_box, admonition), {"alt": ENDS_A_BLOCK})


def _fenced_box(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Read a box's opening or closing mark as one token. The tree pairs them as it does HTML's tags."""
    text = line_text(state, line)
    if not text.startswith(":::") or is_one_line(state) or not (found := _FENCED.fullmatch(text)):
        return False
    if not silent:
        token = state.push("block_start" if text.strip(": ") else "block_end", "blockquote", 0)
        token.markup, token.map = ":::", [line, line + 1]
        if title := found[2].strip(" []"):
            state.tokens += title_tokens(title, line)
        state.line = line + 1
    return True


def _is_indented_box(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    if state.level >= DEEPEST or not _INDENTED.fullmatch(line_text(state, line)):
        return False
    below = state.skipEmptyLines(line + 1)
    return below < end and state.sCount[below] >= state.sCount[line] + 4
