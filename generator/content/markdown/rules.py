"""What our additions to markdown-it's rules share."""

from collections.abc import Callable
from typing import NamedTuple

from markdown_it.rules_block import StateBlock

BlockRule = Callable[[StateBlock, int, int, bool], bool]
ENDS_A_BLOCK = ["paragraph", "reference", "blockquote"]  # those that need no blank line before another
DEEPEST = 16  # markdown-it drops whatever is nested deeper than 20


class Doubt(NamedTuple):
    """Something that may not print as its writer meant. `typed` helps to find its line."""

    cause: str
    fix: str
    typed: str


def line_text(state: StateBlock, line: int) -> str:
    """Without its indent, and without the marks of the lists and quotations that it is in."""
    if not 0 <= line < state.lineMax:
        return ""
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].rstrip()


def only_if(is_markup: BlockRule, rule: BlockRule) -> BlockRule:
    """Where the rule is held back, the line is ordinary text and keeps its signs."""

    def guarded(state: StateBlock, line: int, end: int, silent: bool) -> bool:
        if silent:
            return rule(state, line, end, True) and is_markup(state, line, end, True)
        return is_markup(state, line, end, False) and rule(state, line, end, False)

    return guarded


def stands_alone(state: StateBlock, line: int) -> bool:
    """Whether the line is the whole text, or follows a list's mark, so that it is words and not layout."""
    before = state.src[state.bMarks[line] : state.bMarks[line] + state.tShift[line]]
    return bool(before.strip()) or state.src.find("\n", 0, len(state.src) - 1) < 0
