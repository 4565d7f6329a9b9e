"""Markdown: its pictures and links are allowed, and it prints as its writer meant."""

import re

from generator.common.direction import RIGHT_TO_LEFT, direction_of
from generator.common.errors import Mistake, Place, shorten
from generator.content.markdown.addresses import file_name, has_scheme, is_web_address
from generator.content.markdown.nodes import Node, ParsedText, walk
from generator.content.markdown.reference_syntax import REFERENCE
from generator.content.model.prose import Heading
from generator.content.validation.validator import Passage, Validator

# This finds an address, a footnote, a table's dashes, a "> 10", a comment or a fence. Only those need the parser.
_WORTH_PARSING = re.compile(r"\][(:]|<[^<>\s]*:|- *\||\| *:?-|^ *> \d|<!--|%%|\{%|```|~~~|--[ +]-|!\[\[", re.MULTILINE)
_NOT_MARKDOWN = ("name", "title", "subtitle", "tagline", "heading", "signed")


def validate(validator: Validator) -> None:
    for passage in validator.passages:
        if passage.field in _NOT_MARKDOWN:
            _one_direction(validator, passage)
        elif isinstance(passage.text, ParsedText):
            # Its doubts were reported when its file was read, and so were a book's addresses.
            if isinstance(passage.part, Heading):
                continue
            for node in walk(passage.text.blocks):
                _address(validator, node, passage.text.place.at(max(node.line, passage.text.place.line)))
        elif _WORTH_PARSING.search(passage.text):
            _markdown(validator, passage)


def _one_direction(validator: Validator, passage: Passage) -> None:
    """Warn of a right-to-left name that has Latin letters or a leading number. Headings are set left to right."""
    text = passage.text
    if (
        RIGHT_TO_LEFT.search(text)
        and direction_of(text) == "rtl"
        and re.search(r"^\d|[A-Za-z]", REFERENCE.sub("", text))
    ):
        cause = f'"{shorten(text)}" runs in both directions, so in a heading its parts may change places.'
        fix = "Keep Latin letters and a leading number out of a right-to-left name. They print right in a text."
        validator.report(cause, fix, passage.place(), warning=True)


def _markdown(validator: Validator, passage: Passage) -> None:
    from generator.content.markdown.parser import read_text

    document, lines = read_text(passage.text), passage.text.split("\n")

    def place(line: int) -> Place | None:
        return passage.place(lines[min(line, len(lines)) - 1].strip())

    for doubt in document.doubts:
        validator.report(doubt.cause, doubt.fix, place(doubt.line), warning=True)
    for node in walk(document.blocks):
        if node.kind in ("a", "img"):
            _address(validator, node, place(node.line))


def _address(validator: Validator, node: Node, place: Place | None) -> None:
    if validator.too_many_problems:
        return
    if node.kind == "img":
        try:
            validator.picture(file_name(node.attrs["src"]))
        except Mistake as mistake:
            # Strict Markdown has no spaces in a file's name, so this may never have been meant as a picture.
            validator.report(mistake.cause, mistake.fix, place, warning="typed" in node.attrs)
    elif node.kind == "a":
        address = node.attrs["href"]
        if is_web_address(address) or address in validator.game.anchored:
            return
        fix = "Link to an https:// address, or to a part of the book with [[its name]]."
        if has_scheme(address):
            validator.report(f'The link to "{shorten(address)}" is refused.', fix, place)
        else:
            cause = f'The link to "{shorten(address)}" leads nowhere, so only its words are printed.'
            validator.report(cause, fix, place, warning=True)
