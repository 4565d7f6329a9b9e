"""The edition for phones: static pages that work from a folder or from any host."""

from collections.abc import Mapping, Sequence

from generator.content.game import Game
from generator.pages.site.binding import Page, bind
from generator.pages.site.edition import SiteEdition
from generator.pages.site.party import party_pages
from generator.pages.site.rulebook import rulebook_pages
from generator.rules.character import Character

HOME = "index.html"


def site(game: Game, party: Sequence[Character], pdfs: Mapping[str, bytes]) -> dict[str, bytes]:
    """Every file by its address, with pages after what they need. A PDF's name is also its label."""
    edition = SiteEdition(game)
    sizes = {name: len(pdf) // 1000 + 1 for name, pdf in pdfs.items()}
    # The book goes first: whatever is printed later links to it.
    pages = [*rulebook_pages(edition), *party_pages(edition, party)]
    pages += [
        Page(
            "downloads", game.labels("site_downloads"), "downloads", edition.render("site-downloads.html", pdfs=sizes)
        ),
        Page("index", game.settings.title, "index", edition.render("site-home.html")),
    ]
    return bind(edition, pages, {f"{name}.pdf": pdf for name, pdf in pdfs.items()})
