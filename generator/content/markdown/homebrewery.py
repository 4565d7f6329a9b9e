"""Homebrewery's {{blocks}}, its :: between a term and its meaning, and the furniture of its own pages."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from generator.content.markdown.rules import ENDS_A_BLOCK, inline_rule, inline_token, line_text

# These belong to the pages that Homebrewery made, and our pages have their own.
FURNITURE = frozenset(
    ("pageNumber", "footnote", "toc", "watermark", "frontCover", "insideCover", "partCover", "backCover")
)
PAGE_BREAK = re.compile(r"\\(?:page|column|newpage|clearpage)(?:break)?(?:Num)?(?: *\{.*\})?$", re.MULTILINE)
_BOXES = frozenset(("note", "descriptive", "quote", "monster", "frame"))
_STYLES = r"""((?:[^\s{}"]|"[^"\n]*"|(?<=,) (?=[\w-]+:))*+)"""
_BLOCK_START = re.compile(rf"\{{\{{{_STYLES}(?: +(.*))?")
_SPAN_START = re.compile(
    rf"\{{\{{(?=[a-zA-Z]| [^{{}}]*\S\}}\}}){_STYLES}(?: +(?=.{{0,2000}}?\}}\}})|(?=\}}\}}))", re.DOTALL
)
_TAGLINE = re.compile(r"^\{\{footnote\b(.*?)(?:\}\})?$")
_SPAN_END = re.compile(r"\}\}")
_GAP = re.compile(r"(?<!:)(?!(?<=\d)::\d)::(?!:) *")  # 1::3 is odds


def extend(parser: MarkdownIt) -> None:
    parser.block.ruler.before("code", "homebrewery", _line_of_marks, {"alt": [*ENDS_A_BLOCK, "list"]})
    parser.inline.ruler.push("span_start", _span_start)
    parser.inline.ruler.push("span_end", inline_rule(_SPAN_END, _push_span_end))
    parser.inline.ruler.push("gap", inline_rule(_GAP, _push_gap))


def _line_of_marks(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Read a line that opens or closes a block, or breaks a page. The tree pairs the marks as it does tags."""
    text = line_text(state, line)
    if not silent and (PAGE_BREAK.match(text) or "frontCover" in text):
        state.env["is_on_the_cover"] = "frontCover" in text
    if state.env.get("is_on_the_cover"):  # there, what stands at the foot is the book's tagline
        text = _TAGLINE.sub(r"{{tagline\1", text)
    start = _BLOCK_START.fullmatch(text) if "}}" not in text else None
    if not (start or text in ("}}", ":", "::") or PAGE_BREAK.match(text)):
        return False
    if not silent:
        if start or text == "}}":
            token = state.push("block_start" if start else "block_end", _element(start[1] if start else ""), 0)
            token.markup, token.map = "{{", [line, line + 1]
        if start and start[2]:
            state.tokens.append(inline_token(start[2], line))
        state.line = line + 1
    return True


def _element(styles: str, otherwise: str = "div") -> str:
    names = set(styles.split(","))
    if names & FURNITURE:
        return "unprinted"
    return "blockquote" if names & _BOXES and otherwise == "div" else otherwise


def _span_start(state: StateInline, silent: bool) -> bool:
    found = _SPAN_START.match(state.src, state.pos, state.posMax)
    if not found or found[1].endswith(":"):  # {{Warning: deep}} has no style in it
        return False
    is_empty = not found[0].endswith(" ")
    if is_empty and found[1] not in FURNITURE and not any(sign in found[1] for sign in ",:"):
        return False  # {{title}} is a variable
    if not silent:
        state.push("block_start", _element(found[1], "span"), 0).markup = "{{"
    state.pos = found.end()
    return True


def _push_span_end(state: StateInline, match: re.Match[str]) -> None:
    token = state.push("block_end", "", 0)
    token.markup, token.content = "{{", match[0]


def _push_gap(state: StateInline, match: re.Match[str]) -> None:
    state.pending = state.pending.rstrip(" ")
    state.push("gap", "", 0).content = " "
