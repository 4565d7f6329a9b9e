"""The rulebook, from cover to cover."""

from collections.abc import Sequence

from markupsafe import Markup

from generator.content.game import Game
from generator.content.model.prose import Chapter
from generator.layout.documents import PART_START, PartedDocument
from generator.pages.book.chapters import chapters
from generator.pages.book.index import appendix, index
from generator.pages.book.parts import book_parts
from generator.pages.book.spots import spot_overlays
from generator.pages.paper import PrintOptions
from generator.pages.rendering.renderer import Renderer
from generator.views.variants import optional_rules

_NARROWEST = 88  # No line that may have words of any length is narrower than these millimetres.
_HUNDRED_PAGES = 150_000  # A book with fewer characters of HTML has under a hundred pages.


def book(game: Game, printing: PrintOptions, is_booklet: bool = False) -> PartedDocument:
    renderer = Renderer(game, printing, in_book=True)
    html = book_text(renderer, chapters(game), is_booklet)
    text = str(renderer.hyphenated(renderer.prose.without_dead_links(str(html)), _NARROWEST, 11.5))
    shell = renderer.document("book", game.settings.title, renderer.paper.folded, "\0")
    whole = text.replace(PART_START, "")
    parts, why_whole = book_parts(game.folder, renderer.paper.folded, text)
    return PartedDocument(
        shell.replace("\0", whole),
        renderer.assets.files,
        shell,
        parts,
        digits=2 if len(text) * (2 if printing.large_print else 1) < _HUNDRED_PAGES else 3,
        multiple=4 if is_booklet or printing.for_print_shop else 2,
        fillers=lambda count: str(renderer.render("fillers.html", count=count)),
        has_back_cover="back-cover" in text,
        overlays=lambda pages: spot_overlays(renderer, pages),
        is_whole=bool(why_whole),
        notes=[why_whole] if why_whole else [],
    )


def book_text(renderer: Renderer, written: Sequence[Chapter], is_booklet: bool = False) -> Markup:
    game = renderer.game
    # Chapters first: the index and the appendix point only to what they print.
    bodies = [renderer.macro("chapter.html", "chapter", chapter, n) for n, chapter in enumerate(written, 1)]
    return renderer.render(
        "book.html",
        chapters=written,
        body=Markup().join(Markup(PART_START) + body for body in bodies),
        part_start=Markup(PART_START),
        is_booklet=is_booklet,
        variants=optional_rules(game),
        appendix=appendix(game, renderer.prose.placed),
        index=index(game, renderer.prose.placed),
        ids=renderer.prose.placed,
    )
