"""When #, >, --- and ``` at the start of a line are layout, and when they are part of what is said."""

import re

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore

from generator.content.markdown.rules import DEEPEST, ENDS_A_BLOCK, Doubt, line_text, only_if, stands_alone

NUMBER_SIGN = re.compile(r"#+$|#\s+(?:(?i:of)\b|[=×]|[^\W\d]+: *d?\d)")  # "# of uses", "# Appearing: 2d6"
_GREATER_THAN = re.compile(r">(?:=| ?[-+−$]?\d(?!\d*[.)] |\d*[-–]\d+ )|[_<.:;)]\W)")
_SENTENCE = re.compile(r"> \d+ [a-z]+(?: \S+){4,}[.!?]")
_CLOSING_FENCE = re.compile(r"^[ \t>]*+(```|~~~)[`~]*+[ \t]*$", re.MULTILINE)
_PLAIN_FENCES = ("", "text", "txt", "plain", "plaintext", "none")


def extend(parser: MarkdownIt) -> None:
    ruler, ends_a_list = parser.block.ruler, [*ENDS_A_BLOCK, "list"]
    ruler.at("heading", only_if(_is_heading, rules_block.heading), {"alt": ENDS_A_BLOCK})
    ruler.at("lheading", only_if(_is_underlined, rules_block.lheading))
    ruler.at("blockquote", only_if(_is_quotation, rules_block.blockquote), {"alt": ends_a_list})
    ruler.at("hr", only_if(_is_rule, rules_block.hr), {"alt": ends_a_list})
    ruler.at("fence", only_if(_is_fence, rules_block.fence), {"alt": ends_a_list})
    parser.core.ruler.after("block", "dropped_words", _restore_dropped_words)


def _is_heading(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    text = line_text(state, line)
    return not (NUMBER_SIGN.match(text) or (text.startswith("# ") and stands_alone(state, line)))


def _is_underlined(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Only by ===. A line of dashes under text is far likelier a divider."""
    return bool(re.fullmatch("={3,}", line_text(state, line + 1)))


def _is_quotation(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    text, below = line_text(state, line), line_text(state, line + 1)
    if state.level >= DEEPEST or (text == ">" and stands_alone(state, line)):
        return False
    if not _GREATER_THAN.match(text) or (below.startswith(">") and not _GREATER_THAN.match(below)):
        return True
    if not silent and _SENTENCE.fullmatch(text) and not stands_alone(state, line):
        cause = 'This > may mean "more than", or may start a box. It is printed as typed.'
        state.env["doubts"].append(Doubt(cause, 'For a box, spell the number out. For "more than", write \\>.', text))
    return False


def _is_rule(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    return not (stands_alone(state, line) or line_text(state, line).startswith("- --"))


def _is_fence(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """One that is never closed, or that ends in its own mark like ~~~ Night ~~~, is an ornament."""
    text = line_text(state, line)
    mark = text[:3]
    if mark not in ("```", "~~~") or text.lstrip(mark).endswith(mark[0]):
        return False
    if "last_closings" not in state.env:
        state.env["last_closings"] = {match[1]: match.start() for match in _CLOSING_FENCE.finditer(state.src)}
    return bool(state.env["last_closings"].get(mark, 0) > state.eMarks[line])


def _restore_dropped_words(state: StateCore) -> None:
    """The words after a fence's mark, and a heading's last # unless it mirrors the first."""
    lines = state.src.split("\n")
    for index, token in enumerate(state.tokens):
        if token.type == "fence":
            if (words := token.info.strip()).lower() not in _PLAIN_FENCES:
                token.content = f"{words}\n{token.content}"
            token.info = ""
        elif token.type == "heading_open" and token.map and token.markup.startswith("#"):
            last = lines[token.map[0]].split()[-1]
            if not last.strip("#") and last != token.markup:
                state.tokens[index + 1].content += f" {last}"
