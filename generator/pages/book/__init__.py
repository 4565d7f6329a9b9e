"""The rulebook."""

from markupsafe import Markup

from generator.content.game import Game
from generator.pages.book.appendix import appendix
from generator.pages.book.chapters import chapters
from generator.pages.book.index import index
from generator.pages.edition import Edition, Printing
from generator.pages.flowing import Flowing


def book(game: Game, printing: Printing) -> Flowing:
    edition = Edition(game, printing, in_book=True)
    written = chapters(game)
    # Chapters first: the index and the appendix point only to what they print.
    body = Markup().join(edition.macro("chapter.html", "chapter", c, n) for n, c in enumerate(written, 1))
    html = edition.render(
        "book.html",
        chapters=written,
        body=body,
        variants=game.settings.variants,
        appendix=appendix(game, edition.prose.placed),
        index=index(game, edition.prose.placed),
        ids=edition.prose.placed,
    )
    page = edition.document(
        "book", game.settings.title, edition.paper.folded, edition.prose.without_dead_links(str(html))
    )
    return Flowing(lambda _: page, edition.assets.files, tagged=True)


def fillers(game: Game, printing: Printing, count: int) -> Flowing:
    """Up to three pages worth having, to bring a booklet to a multiple of four."""
    edition = Edition(game, printing)
    page = edition.document(
        "book", game.settings.title, edition.paper.folded, edition.render("fillers.html", count=count)
    )
    return Flowing(lambda _: page, edition.assets.files)
