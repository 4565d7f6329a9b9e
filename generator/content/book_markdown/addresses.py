"""The ways of typing a link or a picture, brought to one: [words](<address> "title")."""

import re

from generator.content.book_markdown.source import Source, with_code_shown
from generator.content.markdown.links import is_address

_WORDS = r"(?P<picture>!?)\[(?P<words>(?:[^\[\]\n]|\n(?!\s*\n)|\[[^\[\]]{0,300}\]){0,1000}+)\]"
_TITLE = r"""(?:\s++(?:"(?P<title>.{0,500}?)"|'[^']{0,500}'))?"""
# Converters wrap an address over two lines, and people leave spaces in it.
_TYPED = re.compile(
    rf"{_WORDS}\(\s*+(?:<(?P<closed>[^<>\n]*+)>|(?P<address>(?:[^()\s]|\([^()\n]*+\)|\s(?![\s\"']))*+)){_TITLE}\s*+\)",
    re.DOTALL,
)
_DEFINITION = re.compile(r"""^ {0,3}\[([^\]^\n]+)\]: *<?([^\s<>]+)>?(?: +["'(](.*)["')])? *$""", re.MULTILINE)
_BY_LABEL = re.compile(rf"(?<!\[){_WORDS}(?: ?\[(?P<label>[^\[\]\n]*)\])?(?![(\]])")
LINK = re.compile(rf'{_WORDS}\(<(?P<address>[^<>\n]*)>(?: "(?P<title>[^"\n]*)")?\)')
WIKI_LINK = re.compile(r"(?P<picture>!?)\[\[(?P<name>[^\[\]|\n]{1,150}?)(?:\\?\|(?P<words>[^\[\]\n]*))?\]\](?!\()")


def with_links_inline(source: Source) -> Source:
    defined = {_label(found[1]): found for found in _DEFINITION.finditer(source.text) if is_address(found[2])}

    def by_label(link: re.Match[str]) -> str:
        words = _BY_LABEL.sub(by_label, link["words"])
        if found := defined.get(_label(link["label"] or link["words"])):
            return written(link["picture"], words, found[2], found[3])
        return link[0]

    if defined:
        source = source.sub(_DEFINITION, lambda found: "" if is_address(found[2]) else found[0]).sub(
            _BY_LABEL, by_label
        )
    return source.sub(_TYPED, _in_one_form)


def written(picture: str, words: str, address: str, title: str | None = None) -> str:
    """A picture's title is its caption. A link's is only a tooltip."""
    caption = " ".join((title or "").replace('"', "'").split())
    return f"{picture}[{words}](<{address}>" + (f' "{caption}")' if picture and caption else ")")


def _in_one_form(link: re.Match[str]) -> str:
    address = re.sub(r"\s*\n[\s>]*|[<>]| =\d*x\d*$", "", link["closed"] or link["address"] or "").strip()
    address = re.sub(r"\\(?=[\W_])", "", with_code_shown(address))
    return written(link["picture"], _TYPED.sub(_in_one_form, link["words"]), address, link["title"])


def _label(typed: str) -> str:
    return " ".join(typed.casefold().split())
