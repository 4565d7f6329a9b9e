"""The settings at the top of a file: between two lines of --- or +++, or in Homebrewery's first fenced blocks."""

import re

import yaml
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

from generator.content.markdown.rules import line_text

_KEY = re.compile(r"""[\w"'. -]+(?::(?: |$)| *=)|[a-z_-]+:\w|#""")
_CLOSINGS = {"---": ("---", "..."), "+++": ("+++",), "```metadata": ("```",), "```css": ("```",)}


def extend(parser: MarkdownIt) -> None:
    parser.block.ruler.before("table", "front_matter", _front_matter)


def _front_matter(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    mark = line_text(state, line)
    is_first = not state.tokens or (mark == "```css" and state.tokens[-1].type == "front_matter")
    if mark not in _CLOSINGS or not is_first or state.env.get("is_inside_html"):
        return False
    last = next((below for below in range(line + 1, end) if _closes(state, below, mark)), None)
    if last is None:
        return False
    typed = state.getLines(line + 1, last, 0, True)
    if mark == "---" and not _are_keys(typed):
        return False
    if not silent:
        token = state.push("front_matter", "", 0)
        token.content, token.info, token.map = typed, mark, [line + 1, last]
        state.line = last + 1
    return True


def _closes(state: StateBlock, line: int, mark: str) -> bool:
    return not state.sCount[line] and line_text(state, line) in _CLOSINGS[mark]


def _are_keys(typed: str) -> bool:
    """Say whether it is settings, which need not be sound YAML, and not text between two dividers."""
    lines = [line for line in typed.split("\n") if line.strip()]
    outermost = [line for line in lines if not line.startswith((" ", "\t", "- ", "#"))]
    if not lines or (outermost and all(map(_KEY.match, outermost))):
        return True
    try:
        return isinstance(yaml.load(typed, yaml.BaseLoader), dict)
    except (yaml.YAMLError, RecursionError):
        return False
