"""The one Markdown dialect: GitHub's, with [[references]], without raw HTML, and keeping the signs that GMs type."""

from generator.content.markdown.links import file_of, is_web_address
from generator.content.markdown.parser import markdown_parser, parse
from generator.content.markdown.plain import plain_text

__all__ = ["file_of", "is_web_address", "markdown_parser", "parse", "plain_text"]
