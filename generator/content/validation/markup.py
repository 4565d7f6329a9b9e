"""Markdown: its pictures and links are allowed, and it prints as its writer meant."""

import re
from typing import TYPE_CHECKING
from urllib.parse import unquote

from generator.common.direction import RIGHT_TO_LEFT, direction_of
from generator.common.errors import Mistake, shorten
from generator.content.model.base import REFERENCE
from generator.content.model.prose import Heading
from generator.content.validation.validator import Passage, Validator

if TYPE_CHECKING:
    from markdown_it.token import Token

# An address, a footnote, a table's dashes or a "> 10". Few games have any, so few need the parser.
_WORTH_PARSING = re.compile(r"\][(:]|<[^<>\s]*:|- *\||\| *:?-|^ *> \d", re.MULTILINE)
_NOT_MARKDOWN = ("name", "title", "subtitle", "tagline", "heading", "signed")


def validate(validator: Validator) -> None:
    for passage in validator.passages:
        if passage.field in _NOT_MARKDOWN:
            _one_direction(validator, passage)
        elif _WORTH_PARSING.search(passage.text):
            _markdown(validator, passage)


def _one_direction(validator: Validator, passage: Passage) -> None:
    """Headings and titles are set from left to right, which is only right for them if they have one script."""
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
    from generator.content.markdown.parser import parse, shared_parser

    tokens, doubts = parse(shared_parser(), passage.text)
    for doubt in doubts:
        validator.report(doubt.cause, doubt.fix, passage.place(doubt.typed), warning=True)
    # The reader of a Markdown book has followed its addresses already.
    for block in () if isinstance(passage.part, Heading) else tokens:
        for token in block.children or ():
            if token.type in ("image", "link_open") and not validator.too_many_problems:
                _address(validator, passage, token, block.content.partition("\n")[0])


def _address(validator: Validator, passage: Passage, token: "Token", first_line: str) -> None:
    from generator.content.markdown.links import file_of, has_scheme, is_web_address

    address = unquote(str(token.attrs.get("src") or token.attrs.get("href") or ""))
    place = passage.place(address if address and address in passage.text else first_line)
    if token.type == "image":
        try:
            validator.picture(file_of(token))
        except Mistake as mistake:
            # Strict Markdown has no spaces in a file's name, so this may never have been meant as a picture.
            validator.report(mistake.cause, mistake.fix, place, warning="typed" in token.meta)
    elif not is_web_address(address):
        fix = "Link to an https:// address, or to a part of the book with [[its name]]."
        if has_scheme(address):
            validator.report(f'The link to "{address}" is refused.', fix, place)
        else:
            cause = f'The link to "{shorten(address)}" leads nowhere, so only its words are printed.'
            validator.report(cause, fix, place, warning=True)
