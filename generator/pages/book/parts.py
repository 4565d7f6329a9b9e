"""Where the book's HTML can be cut, so that an edit has only a few pages typeset again."""

import re
from collections.abc import Iterator

from generator.content.files.folder import GameFolder
from generator.content.style.css import STYLE_FILE
from generator.content.yaml.reader import decode
from generator.layout.documents import PART_START, DocumentPart
from generator.pages.paper import Size

# A chapter is tried on the page before if this much is free, as book.css has it: millimetres for its title, and a
# share of the page for its text, which is less if it has no picture.
_TITLE, _FIRST_TEXT, _FIRST_PLAIN_TEXT = 42, 0.26, 0.1
# What makes a chapter's looks depend on its place in the book, or on its neighbours.
_TIES = re.compile(
    r"@page|@layer|counter|string-set|running\(|position\s*:\s*fixed|(?<!-)direction|break-after"
    r"|break-before\s*:\s*(left|right|recto|verso|auto|avoid)"
    r"|\b(main|body)\s*[{>:,][^}]{0,300}?(column|padding|border|margin|:\w+-)"
    r"|(chapter|section|back-matter|contents|cover)\s*(:(nth|first|last|only|not|has)|[+~])",
    re.IGNORECASE,
)
# What would show where a chapter has been cut.
_TIES_INSIDE = re.compile(
    r"(chapter|section|featured|\*)\s*[{,:][^}]*?(column|padding|margin|border)"
    r"|[+~][^{};]*\{|:(nth|first|last|only|has)|float|break-",
    re.IGNORECASE,
)
_LENGTH = 7_000  # characters of HTML, which is a page or two
_BLOCK = re.compile(r"<(/?)(section|header|div|blockquote|table|[uo]l|h\d|p|pre)\b[^>]*>")
_INDEX = '<div class="index">'
_CHAPTER, _FEATURED, _ENTRY = '<section class="chapter">', '<div class="featured">', '<div class="featured-entry">'


def book_parts(folder: GameFolder, page: Size, text: str) -> list[DocumentPart]:
    """Return no parts if a game's CSS needs the book to be typeset in one piece, which is slower."""
    files = [STYLE_FILE] if STYLE_FILE in folder.names() else []
    texts = [decode(folder.read(file), folder.label(file)) for file in files]
    if any(map(_TIES.search, texts)):
        return []
    keeps_chapters_whole = any(map(_TIES_INSIDE.search, texts))
    cover, contents, _, *inside, back = text.split(PART_START)
    parts = [DocumentPart(cover), DocumentPart(contents)]
    for number, html in enumerate(inside):
        picture = (page.width - 27) / 3 if 'class="vignette"' in html else 0
        share = _FIRST_TEXT if picture or 'class="back-matter' in html else _FIRST_PLAIN_TEXT
        pieces = [html] if keeps_chapters_whole else _pieces(html)
        first, *rest = (f"<main>{PART_START}{piece.replace('</main>', '')}</main>" for piece in pieces)
        tighter = first.replace(_INDEX, '<div class="index tight">') if _INDEX in first else ""
        parts.append(DocumentPart(first, _TITLE + picture + page.height * share if number else None, tighter=tighter))
        parts += (DocumentPart(piece, continues=True) for piece in rest)
    return [*parts, DocumentPart(back)]


def _pieces(chapter: str) -> Iterator[str]:
    """Each closes what is open where it ends, and the next opens that again, with no margin between them."""
    start, reopened = 0, ""
    for at, is_in_table in _breaks(chapter):
        if at - start > _LENGTH and len(chapter) - at > _LENGTH / 2:
            piece = reopened + chapter[start:at]
            if is_in_table:
                before, _, after = piece.rpartition('class="featured"')
                piece = f'{before}class="featured" data-goes-on{after}</div>'
            yield piece + "</section>"
            start, reopened = at, '<section class="chapter" data-resumed>'
            reopened += '<div class="featured" data-resumed>' * is_in_table
    yield reopened + chapter[start:]


def _breaks(chapter: str) -> Iterator[tuple[int, bool]]:
    """Where a page may always end: before a heading that follows text, and between a featured table's entries."""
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
