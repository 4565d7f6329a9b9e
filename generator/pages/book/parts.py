"""Where the book's HTML can be cut, so that an edit has only a few pages typeset again."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from generator.common.errors import shorten
from generator.content.files.folder import STYLE_FILE, GameFolder
from generator.content.yaml.reader import decode
from generator.layout.documents import PART_START, DocumentPart
from generator.pages.book.ties import Tie, ties_in
from generator.pages.paper import Size

# A chapter is tried on the page before if this much is free, as book.css has it: millimetres for its title, and a
# share of the page for its text, which is less if it has no picture.
_TITLE, _FIRST_TEXT, _FIRST_PLAIN_TEXT = 42, 0.26, 0.1
_LENGTH = 7_000  # characters of HTML, which is a page or two
_BLOCK = re.compile(r"<(/?)(section|header|div|blockquote|table|[uo]l|h\d|p|pre)\b[^>]*>")
_INDEX = '<div class="index">'
_CHAPTER, _FEATURED, _ENTRY = '<section class="chapter">', '<div class="featured">', '<div class="featured-entry">'


class BookParts(NamedTuple):
    parts: list[DocumentPart]
    why_whole: str = ""  # a note for the user, if the book must be typeset as one part


def book_parts(folder: GameFolder, page: Size, text: str) -> BookParts:
    """Cut the book's HTML into as many parts as the game's CSS allows."""
    ties = _ties(folder)
    if tie := next((tie for tie in ties if tie.spans_chapters), None):
        why = (
            f"{folder.label(STYLE_FILE)}:{tie.line}: `{shorten(tie.what)}` can make a chapter depend on the rest of "
            "the book. So the book is typeset whole, and every edit takes as long as the first build."
        )
        return BookParts([DocumentPart(text.replace(PART_START, ""))], why)
    cover, contents, _, *chapters, back = text.split(PART_START)
    parts = [DocumentPart(cover), DocumentPart(contents, tighter=contents.replace('"contents', '"tight contents', 1))]
    for number, html in enumerate(chapters):
        pieces = [html] if ties else _pieces(html)
        first, *rest = (f"<main>{PART_START}{piece.replace('</main>', '')}</main>" for piece in pieces)
        opening = _room_to_open(html, page) if number else None
        tighter = first.replace(_INDEX, '<div class="index tight">') if _INDEX in first else ""
        parts.append(DocumentPart(first, opening, tighter=tighter))
        parts += (DocumentPart(piece, continues=True) for piece in rest)
    return BookParts([*parts, DocumentPart(back)])


def _ties(folder: GameFolder) -> list[Tie]:
    if STYLE_FILE not in folder.names():
        return []
    return ties_in(decode(folder.read(STYLE_FILE), folder.label(STYLE_FILE)))


def _room_to_open(chapter: str, page: Size) -> float:
    """Return how many millimetres must be free for the chapter to be tried on the page before."""
    picture = (page.width - 27) / 3 if 'class="vignette"' in chapter else 0
    share = _FIRST_TEXT if picture or 'class="back-matter' in chapter else _FIRST_PLAIN_TEXT
    return _TITLE + picture + page.height * share


def _pieces(chapter: str) -> Iterator[str]:
    """Yield the chapter in pieces. Each closes what is open where it ends, and the next opens that again."""
    start, reopened = 0, ""
    for at, is_in_table in _breaks(chapter):
        if at - start > _LENGTH and len(chapter) - at > _LENGTH / 2:
            piece = reopened + chapter[start:at]
            if is_in_table:
                before, _, after = piece.rpartition('class="featured"')
                piece = f'{before}class="featured" data-goes-on{after}</div>'
            yield piece + "</section>"
            start, reopened = at, '<section class="chapter" data-resumed>'
            if is_in_table:
                reopened += '<div class="featured" data-resumed>'
    yield reopened + chapter[start:]


def _breaks(chapter: str) -> Iterator[tuple[int, bool]]:
    """Yield each place where a page may always end, and whether it is inside a featured table.

    Such places are before a heading that follows text, and between a featured table's entries.
    """
    inside: list[str] = []
    closed = ""
    for tag in _BLOCK.finditer(chapter):
        if tag[1]:
            closed = inside.pop() if inside else ""
            continue
        if inside == [_CHAPTER] and tag[2] in ("h2", "h3") and not closed.startswith("<h"):
            yield tag.start(), False
        elif inside == [_CHAPTER, _FEATURED] and tag[0] == closed == _ENTRY:
            yield tag.start(), True
        inside.append(tag[0])
        closed = ""
