"""The rulebook, from cover to cover."""

import re
from collections.abc import Iterable, Mapping

from markupsafe import Markup

from generator.content.game import Game
from generator.layout.documents import FlowingDocument
from generator.pages.book_chapters import chapters
from generator.pages.book_index import appendix, index
from generator.pages.paper import PrintOptions
from generator.pages.renderer import Renderer

_NARROWEST = 88  # millimetres, of the lines that words of any length are set in
_PLACE = Markup('<div id="{}"></div>')


def book(game: Game, printing: PrintOptions) -> FlowingDocument:
    renderer = Renderer(game, printing, in_book=True)
    written = chapters(game)
    # Chapters first: the index and the appendix point only to what they print.
    body = Markup().join(renderer.macro("chapter.html", "chapter", c, n) for n, c in enumerate(written, 1))
    html = renderer.render(
        "book.html",
        chapters=written,
        body=body,
        variants=game.settings.variants,
        appendix=appendix(game, renderer.prose.placed),
        index=index(game, renderer.prose.placed),
        ids=renderer.prose.placed,
    )
    text = str(renderer.hyphenated(renderer.prose.without_dead_links(str(html)), _NARROWEST, 11.5))
    page = renderer.document("book", game.settings.title, renderer.paper.folded, text)
    return FlowingDocument(lambda _: page, renderer.assets.files, tagged=True)


def front_matter(html: str, assets: Mapping[str, bytes], pages: Mapping[int, Iterable[str]]) -> FlowingDocument:
    """A book's cover and contents, and then only an empty page for each of `pages`, with that number and those ids."""
    style = "".join(f"@page p{number} {{ counter-set: page {number}; counter-increment: page 0 }}" for number in pages)
    empty = (
        Markup('<div style="page:p{};height:1px">{}</div>').format(number, Markup().join(map(_PLACE.format, ids)))
        for number, ids in pages.items()
    )
    front = re.sub(r'(?s)<main>.*</main>| id="[^"]*"', "", html)
    page = f"{front}<style>.back-cover {{ display: none !important }}{style}</style>{''.join(empty)}"
    return FlowingDocument(lambda _: page, assets)


def fillers(game: Game, printing: PrintOptions, count: int) -> FlowingDocument:
    """Up to three pages worth having, to bring a booklet to a multiple of four."""
    renderer = Renderer(game, printing)
    page = renderer.document(
        "book", game.settings.title, renderer.paper.folded, renderer.render("fillers.html", count=count)
    )
    return FlowingDocument(lambda _: page, renderer.assets.files)
