"""HTML in a Markdown file. Its tags are found by a parser, and the words between them are Markdown like any others.

No tag reaches a page: each is the nearest kind of node, or leaves only its words.
"""

import html
import re
from collections.abc import Iterator, Mapping
from html.parser import HTMLParser
from itertools import accumulate
from typing import NamedTuple

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from generator.content.markdown.comments import past_comments
from generator.content.markdown.nodes import HEADINGS
from generator.content.markdown.rules import ENDS_A_BLOCK, inline_rule, inline_token, line_text

UNPRINTED = ("script", "style", "head", "iframe", "video", "audio", "object", "svg", "noscript", "template")
VOID = ("br", "hr", "img", "input", "wbr", "col", "link", "meta", "source")
_DIVISIONS = "address article body center dd details div dl fieldset figure footer form header html main nav section"
BLOCK_KINDS = {
    **{name: name for name in (*HEADINGS, "p", "ul", "ol", "li", "blockquote", "hr", "pre", "table", "tr", "th", "td")},
    **dict.fromkeys(_DIVISIONS.split(), "div"),
    **dict.fromkeys(("caption", "summary", "dt", "legend", "figcaption"), "title"),
    **dict.fromkeys(("thead", "tbody", "tfoot", "colgroup", "col"), "rows"),
    **dict.fromkeys(UNPRINTED, "unprinted"),
    "aside": "blockquote",
}
_STYLE_KINDS = {
    **dict.fromkeys(("b", "strong", "mark"), "strong"),
    **dict.fromkeys(("i", "em", "cite", "dfn", "var"), "em"),
    **dict.fromkeys(("s", "del", "strike"), "s"),
    **dict.fromkeys(("code", "kbd", "tt", "samp"), "code"),
    **{name: name for name in ("u", "sub", "sup", "q")},
}
_SYMBOLS = ("font", "icon", "glyph", "symbol", "dice")  # in the class of signs that a site has a typeface for
_CARELESS_TAG = re.compile(r'<[a-z]+ [\w-]+="[^<>]{0,500}>')  # browsers take <input type="checkbox"checked>
_BOLD = re.compile(r"font-weight: *(?:bold|[6-9])")
_PLAIN_CLASS = re.compile(r"[a-z]{4,}(?:[-_][a-z]+)?")


class Tag(NamedTuple):
    name: str
    attrs: Mapping[str, str]
    is_end: bool
    start: int
    stop: int


class _TagFinder(HTMLParser):
    def __init__(self, typed: str) -> None:
        super().__init__()
        self.tags: list[Tag] = []
        self._typed = typed
        self._line_starts = list(accumulate((len(line) + 1 for line in typed.split("\n")), initial=0))

    def _at(self) -> int:
        line, column = self.getpos()
        return self._line_starts[line - 1] + column

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        stop = self._at() + len(self.get_starttag_text() or "")
        self.tags.append(Tag(tag, {name: value or "" for name, value in attrs}, False, self._at(), stop))

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)
        self.tags.append(self.tags[-1]._replace(is_end=True, start=self.tags[-1].stop))

    def handle_endtag(self, tag: str) -> None:
        self.tags.append(Tag(tag, {}, True, self._at(), self._typed.find(">", self._at()) + 1))

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        """Pass over "<![", which is only words here, and on which Python's parser would raise."""
        return i + len("<![")


def tags_in(typed: str) -> list[Tag]:
    finder = _TagFinder(typed)
    finder.feed(typed)
    return finder.tags


def style_kind(tag: Tag) -> str:
    """Return the kind of node for a tag in a line. A class in plain words, such as "spell", sets its words apart."""
    if tag.name == "a" and tag.attrs.get("href"):
        return "a"
    if tag.name != "span":
        return _STYLE_KINDS.get(tag.name, "span")
    classes, style = tag.attrs.get("class", ""), tag.attrs.get("style", "")
    if any(word in classes.lower() for word in _SYMBOLS):
        return "kbd"
    if classes == "bold" or _BOLD.search(style):
        return "strong"
    return "em" if "italic" in style or _PLAIN_CLASS.fullmatch(classes) else "span"


def extend(parser: MarkdownIt) -> None:
    parser.block.ruler.at("html_block", _html_block, {"alt": ENDS_A_BLOCK})
    parser.block.ruler.at("code", _code)
    parser.inline.ruler.after("html_inline", "careless_tag", inline_rule(_CARELESS_TAG, _push_tag))
    parser.core.ruler.after("block", "html_blocks", _open_html_blocks)


def _push_tag(state: StateInline, match: re.Match[str]) -> None:
    state.push("html_inline", "", 0).content = match[0]


def _html_block(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Read a block of HTML. A tag that cannot hold blocks is left to be read as part of a paragraph."""
    text = line_text(state, line)
    if not text.startswith("<") or state.env.get("is_inside_html"):
        return False
    first = text[1:].replace(">", " ").replace("/", " ").split()[:1]
    name = first[0].lower() if first else ""
    return name in BLOCK_KINDS and past_comments(rules_block.html_block)(state, line, end, silent)


def _code(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Read indented code, unless it is more of the HTML above it, which is often indented."""
    if state.env.get("is_inside_html") or not state.is_code_block(line):
        return False
    if state.tokens and state.tokens[-1].type == "html_block" and line_text(state, line).startswith("<"):
        state.sCount[line] = state.blkIndent
        return False
    return rules_block.code(state, line, end, silent)


def _open_html_blocks(state: StateCore) -> None:
    state.env["is_inside_html"] = True
    tokens: list[Token] = []
    for token in state.tokens:
        tokens += _tags_and_markdown(state, token) if token.type == "html_block" else [token]
    state.tokens = tokens


def _tags_and_markdown(state: StateCore, block: Token) -> Iterator[Token]:
    typed, at, line = block.content, 0, block.map[0] if block.map else 0
    is_code = False
    for tag in tags_in(typed):
        if tag.name not in BLOCK_KINDS or (is_code and tag.name != "pre"):
            continue
        between = typed[at : tag.start]
        yield from _lined_up(between, line) if is_code else _markdown(state, between, line)
        line += between.count("\n")
        is_code = tag.name == "pre" and not tag.is_end
        if tag.name != "pre":
            yield Token("html_tag", "", 0, meta={"tag": tag}, map=[line, line + 1])
        line, at = line + typed.count("\n", tag.start, tag.stop), tag.stop
    yield from _lined_up(typed[at:], line) if is_code else _markdown(state, typed[at:], line)


def _lined_up(typed: str, line: int) -> list[Token]:
    tags = tags_in(typed)
    starts, stops = [0, *(tag.stop for tag in tags)], [*(tag.start for tag in tags), len(typed)]
    words = "".join(typed[start:stop] for start, stop in zip(starts, stops, strict=True))
    return [Token("code_block", "code", 0, content=html.unescape(words).strip("\n") + "\n", map=[line, line + 1])]


def _markdown(state: StateCore, typed: str, line: int) -> list[Token]:
    """Parse the text between tags. A single paragraph gives only its words, which may be a cell's or a heading's."""
    if not typed.strip():
        return []
    if "\n" not in typed:
        return [inline_token(typed.strip(), line)]
    tokens: list[Token] = []
    state.md.block.parse(_dedented(typed), state.md, state.env, tokens)
    for token in tokens:
        token.map = token.map and [number + line for number in token.map]
    return tokens[1:2] if len(tokens) == 3 and tokens[0].type == "paragraph_open" else tokens


def _dedented(typed: str) -> str:
    first, *lines = typed.expandtabs(4).split("\n")
    indent = min((len(line) - len(line.lstrip()) for line in lines if line.strip()), default=0)
    return "\n".join([first.strip(), *(line[indent:] for line in lines)])
