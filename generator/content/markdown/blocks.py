"""When #, >, --- and ``` at the start of a line are layout, and when they are part of what is said."""

import re

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock

from generator.content.markdown.comments import past_comments
from generator.content.markdown.rules import (
    DEEPEST,
    ENDS_A_BLOCK,
    Doubt,
    add_doubt,
    is_file,
    is_one_line,
    line_text,
    only_if,
)

_NUMBER_SIGN = re.compile(r"#+$|#\s+(?:(?i:of)\b|[=×]|[^\W\d]+: *d?\d)")  # "# of uses", "# Appearing: 2d6"
_GREATER_THAN = re.compile(r">(?:=| ?[-+−$]?\d(?!\d*[.)] |\d*[-–]\d+ )|[_<.:;)]\W)")
_CLOSING_FENCE = re.compile(r"^[ \t>]*+(```|~~~)[`~]*+[ \t]*$", re.MULTILINE)
_SENTENCE = 6  # words


def extend(parser: MarkdownIt) -> None:
    ruler, ends_a_list = parser.block.ruler, [*ENDS_A_BLOCK, "list"]
    ruler.at("heading", only_if(_is_heading, past_comments(rules_block.heading)), {"alt": ENDS_A_BLOCK})
    ruler.at("lheading", only_if(_is_underlined, past_comments(rules_block.lheading)))
    ruler.at("blockquote", only_if(_is_quotation, rules_block.blockquote), {"alt": ends_a_list})
    ruler.at("hr", only_if(_is_rule, rules_block.hr), {"alt": ends_a_list})
    ruler.at("fence", only_if(_is_fence, rules_block.fence), {"alt": ends_a_list})
    ruler.at("paragraph", past_comments(rules_block.paragraph))


def _is_heading(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    text = line_text(state, line)
    if is_file(state) and not text.strip("#") and state.isEmpty(line + 1):
        return True  # word processors export empty headings
    return not (_NUMBER_SIGN.match(text) or (text.startswith("# ") and is_one_line(state)))


def _is_underlined(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Say whether the line is a heading. Dashes under a sentence, or anywhere in YAML, are a divider."""
    below = line_text(state, line + 1)
    if below and not below.strip("-"):
        return is_file(state) and not line_text(state, line).endswith((".", ":"))
    return bool(below) and not below.strip("=")


def _is_quotation(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Say whether the > starts a quotation. A lone "> 10 is a hit" is a comparison."""
    text, below = line_text(state, line), line_text(state, line + 1)
    if state.level >= DEEPEST or (text == ">" and is_one_line(state)):
        return False
    if not _GREATER_THAN.match(text) or (below.startswith(">") and (is_file(state) or not _GREATER_THAN.match(below))):
        return True
    is_sentence = text.endswith((".", "!", "?")) and len(text.split()) > _SENTENCE
    if not silent and is_sentence and not is_one_line(state):
        cause = 'This > may mean "more than", or may start a box. It is printed as typed.'
        add_doubt(state, Doubt(cause, 'For a box, spell the number out. For "more than", write \\>.'), line)
    return False


def _is_rule(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    return not (is_one_line(state) or line_text(state, line).startswith("- --"))


def _is_fence(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Say whether code starts here. A fence that is never closed, or is like ~~~ Night ~~~, is an ornament."""
    text = line_text(state, line)
    mark = text[:3]
    if mark not in ("```", "~~~") or text.lstrip(mark).endswith(mark[0]):
        return False
    last_closings = state.env.setdefault("last_closings", {})
    if state not in last_closings:
        last_closings[state] = {match[1]: match.start() for match in _CLOSING_FENCE.finditer(state.src)}
    return bool(last_closings[state].get(mark, 0) > state.eMarks[line])
