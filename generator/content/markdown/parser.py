"""Putting the rules together, and reading a text or a file with them."""

from functools import cache, lru_cache
from typing import Any

from markdown_it import MarkdownIt

from generator.common.errors import Place
from generator.content.markdown import (
    QUOTES,
    attributes,
    blocks,
    boxes,
    comments,
    foreign,
    front_matter,
    homebrewery,
    html,
    links,
    lists,
    obsidian,
    spans,
    tables,
)
from generator.content.markdown.nodes import parsed_text
from generator.content.markdown.tree import ParsedMarkdown, build_tree


@cache
def _parser(quotes: str, for_files: bool) -> MarkdownIt:
    """Return a parser. YAML text has the rules of a file, except that its tags, braces and indents are only text."""
    options = {"html": for_files, "typographer": True, "quotes": quotes if len(quotes) == len(QUOTES) else QUOTES}
    parser = MarkdownIt("commonmark", options).enable(["smartquotes", "strikethrough"]).disable("text_join")
    if not for_files:
        parser.disable("code")
    for syntax in (blocks, lists, tables, spans, links, comments, obsidian, boxes):
        syntax.extend(parser)
    for syntax in (html, front_matter, homebrewery, attributes) if for_files else ():
        syntax.extend(parser)
    foreign.extend(parser)
    return parser


@lru_cache(maxsize=4096)
def read_text(text: str, quotes: str = QUOTES) -> ParsedMarkdown:
    """Read a value from YAML or a spreadsheet."""
    return _read(text, _parser(quotes, for_files=False))


def read_file(text: str, quotes: str = QUOTES) -> ParsedMarkdown:
    return _read(text, _parser(quotes, for_files=True))


def _read(text: str, parser: MarkdownIt) -> ParsedMarkdown:
    env: dict[str, Any] = {}
    return build_tree(parser.parse(text, env), text, env)


def without_comments(text: str) -> str:
    """Return a value from YAML as it is kept, so that no saved file or search can hold its comments."""
    document, kept = read_text(text), text
    for comment in filter(None, document.comments):
        kept = kept.replace(comment, "", 1)
    # One that runs on inside a list or a quotation has their marks in it, so it cannot simply be cut out.
    return parsed_text(document.blocks, Place("")) if any(read_text(kept).comments) else kept.strip()
