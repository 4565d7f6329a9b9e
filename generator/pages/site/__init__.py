"""The edition for phones: static pages that work from a folder or from any host."""

from collections.abc import Mapping, Sequence

from markupsafe import Markup

from generator.content.game import Game
from generator.pages.book.chapters import chapters
from generator.pages.book.index import appendix, index
from generator.pages.sheet_sections import addresses_of_portrait
from generator.pages.site.files import SitePage, site_files
from generator.pages.site.marks import described, page_of
from generator.pages.site.renderer import SiteRenderer
from generator.pages.site.search import search_passages
from generator.pages.site.sheet import PhoneSheets
from generator.rules.character import Character
from generator.views.characters import CharacterView
from generator.views.variants import optional_rules

HOME = "index.html"
_USUAL_STACK = 6  # A small party was kept from a stack of this many, whose pages may be bookmarked.


def site(game: Game, party: Sequence[Character], pdfs: Mapping[str, bytes]) -> dict[str, bytes]:
    """Return every file of the site by its address, with pages after what they need.

    The name of each of the `pdfs` is also its label.
    """
    renderer, t = SiteRenderer(game), game.labels
    views = [CharacterView(game, character) for character in party]
    sizes = {name: len(pdf) // 1000 + 1 for name, pdf in pdfs.items()}
    # The book goes first: whatever is printed later links to it.
    pages = [*_book_pages(renderer), *(_party_pages(renderer, views) if game.has_characters else ())]
    pages += [
        SitePage("downloads", t("site_downloads"), "downloads", renderer.render("site-downloads.html", pdfs=sizes)),
        SitePage("index", game.settings.title, "index", renderer.render("site-home.html")),
    ]
    found = search_passages(game, renderer.prose.placed, views)
    return site_files(renderer, pages, found, {f"{name}.pdf": pdf for name, pdf in pdfs.items()})


def _book_pages(renderer: SiteRenderer) -> list[SitePage]:
    """Return a page for each chapter and each list at the back, then the contents and the search page."""
    game, t, ids = renderer.game, renderer.game.labels, renderer.prose.placed
    written = chapters(game)
    parts: list[tuple[str, str, Markup]] = [
        (f"chapter-{number}", chapter.name, renderer.macro("chapter.html", "chapter", chapter, number))
        for number, chapter in enumerate(written, 1)
    ]
    if (sheet := game.settings.sheet).rolls or sheet.attacks or sheet.text:
        rolls = list(zip(sheet.rolls, CharacterView(game, None).rolls, strict=True))
        body = renderer.macro("site-back.html", "every_sheet", sheet, rolls)
        parts.append(("every-sheet", t("site_every_sheet"), body))
    if variants := optional_rules(game):
        parts.append(("variants", t("variants"), renderer.macro("site-back.html", "optional_rules", variants)))
    if notes := appendix(game, ids):
        parts.append(("appendix", t("rulings_and_additions"), renderer.macro("site-back.html", "rulings", notes)))
    contents = [
        {"name": name, "title": title, "chapter": written[at] if at < len(written) else None}
        for at, (name, title, _) in enumerate(parts)
    ]
    pages = [
        SitePage(
            name, title, "book", renderer.render("site-chapter.html", contents=contents, at=at, ids=ids, body=body)
        )
        for at, (name, title, body) in enumerate(parts)
    ]
    return [
        *pages,
        SitePage("book", t("contents"), "book", renderer.render("site-contents.html", contents=contents, ids=ids)),
        SitePage("search", t("site_search"), "search", renderer.render("site-search.html", index=index(game, ids))),
    ]


def _party_pages(renderer: SiteRenderer, party: Sequence[CharacterView]) -> list[SitePage]:
    """Return a page for each character, and one that lists them all."""
    game, t = renderer.game, renderer.game.labels
    sheets = PhoneSheets(renderer)
    pages, members = [], []
    for number, view in enumerate(party, 1):
        character, (side, main) = view.character, sheets.columns(view)
        name, title = page_of(character), character.name or f"{t('number')} {number}"
        face = addresses_of_portrait(renderer, view)
        body = renderer.render(
            "site-character.html",
            character=character,
            title=title,
            face=face,
            variants=t("variant", names=", ".join(game.variants)) if game.variants else "",
            side=side,
            main=main,
            rules=sheets.rules,
        )
        pages.append(SitePage(name, title, "characters", body, described(view)))
        members.append(
            {
                "page": name,
                "title": title,
                "face": face,
                "stats": [(stat.name, stat.text) for stat in view.stats],
                "features": view.feature_counts,
                "conditions": [condition.title for condition in view.conditions],
                "gear": [item.title for item in view.items],
            }
        )
    heading = t("our_party" if any(view.is_saved for view in party) else "pregens")
    listing = renderer.render("site-party.html", members=members, heading=heading)
    onward = renderer.render("site-moved.html")
    numbers = range(1, max(len(party), _USUAL_STACK) + 1)
    moved = [SitePage(f"character-{number}", heading, "characters", onward) for number in numbers]
    return [*pages, SitePage("characters", heading, "characters", listing), *moved]
