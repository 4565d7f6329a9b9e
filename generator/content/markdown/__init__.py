"""The one Markdown reader, for YAML text, books, adventures and the GM's notes.

`parser` turns text into markdown-it's tokens, with a file of rules for each piece of syntax, and `tree` turns those
into `Node`s. Everything else works on nodes. This file imports no parser, since many commands need none.
"""

from generator.content.markdown.nodes import Node, ParsedText

QUOTES = "“”‘’"


def blocks_of(text: str, quotes: str = QUOTES) -> tuple[Node, ...]:
    """Return the paragraphs, lists and other blocks of a text. One that came from a file has them already."""
    if isinstance(text, ParsedText):
        return text.blocks
    from generator.content.markdown.parser import read_text

    return read_text(text, quotes).blocks
