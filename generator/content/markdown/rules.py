"""What our additions to markdown-it's rules share."""

import re
from collections.abc import Callable
from typing import NamedTuple

from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

BlockRule = Callable[[StateBlock, int, int, bool], bool]
InlineRule = Callable[[StateInline, bool], bool]
ENDS_A_BLOCK = ["paragraph", "reference", "blockquote"]  # a rule with these needs no empty line above it
DEEPEST = 16  # markdown-it drops whatever is nested deeper than 20


class Doubt(NamedTuple):
    """Something that may not print as its writer meant."""

    cause: str
    fix: str
    line: int = 0
    is_of_a_kind: bool = False  # only the first with this cause need be told


def add_doubt(state: StateBlock | StateInline, doubt: Doubt, line: int | None = None) -> None:
    """Leave a token, since only the tree knows which line the words of a paragraph are on."""
    token = state.push("doubt", "", 0)
    token.meta["doubt"] = doubt
    token.map = None if line is None else [line, line + 1]


def inline_rule(pattern: re.Pattern[str], push: Callable[[StateInline, re.Match[str]], object]) -> InlineRule:
    """Make a rule that takes what the pattern matches, and leaves the tokens that `push` makes of it."""

    def rule(state: StateInline, silent: bool) -> bool:
        match = pattern.match(state.src, state.pos, state.posMax)
        if not match:
            return False
        if not silent:
            push(state, match)
        state.pos = match.end()
        return True

    return rule


def line_text(state: StateBlock, line: int) -> str:
    """Return a line without its indent, and without the marks of the lists and quotations that it is in."""
    if not 0 <= line < state.lineMax:
        return ""
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].rstrip()


def only_if(is_markup: BlockRule, rule: BlockRule) -> BlockRule:
    """Hold a rule back where `is_markup` says no. The line is then ordinary text, and keeps its signs."""

    def guarded(state: StateBlock, line: int, end: int, silent: bool) -> bool:
        if silent:
            return rule(state, line, end, True) and is_markup(state, line, end, True)
        return is_markup(state, line, end, False) and rule(state, line, end, False)

    return guarded


def is_file(state: StateBlock | StateInline) -> bool:
    """Say whether a Markdown file is being read, as opposed to a text in YAML."""
    return bool(state.md.options["html"])


def is_one_line(state: StateBlock) -> bool:
    """Say whether the text is a value of one line, such as `text: "-"`, which is words and never layout."""
    return not is_file(state) and state.src.find("\n", 0, len(state.src) - 1) < 0


def inline_token(words: str, line: int) -> Token:
    return Token("inline", "", 0, content=words, children=[], map=[line, line + 1])


def title_tokens(words: str, line: int) -> list[Token]:
    """Return a paragraph in bold, such as the title of a box."""
    return [
        Token("paragraph_open", "p", 1, map=[line, line + 1]),
        Token("strong_open", "strong", 1),
        inline_token(words, line),
        Token("strong_close", "strong", -1),
        Token("paragraph_close", "p", -1),
    ]
