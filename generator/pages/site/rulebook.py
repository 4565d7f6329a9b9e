"""The book, a chapter to a page."""

from markupsafe import Markup

from generator.pages.book.appendix import appendix
from generator.pages.book.chapters import chapters
from generator.pages.book.index import index
from generator.pages.site.binding import Page
from generator.pages.site.edition import SiteEdition


def rulebook_pages(edition: SiteEdition) -> list[Page]:
    game, t, ids = edition.game, edition.game.labels, edition.prose.placed
    written = chapters(game)
    parts: list[tuple[str, str, Markup]] = [
        (f"chapter-{number}", chapter.name, edition.macro("chapter.html", "chapter", chapter, number))
        for number, chapter in enumerate(written, 1)
    ]
    if variants := game.settings.variants:
        parts.append(("variants", t("variants"), edition.macro("site-back.html", "optional_rules", variants)))
    if notes := appendix(game, ids):
        parts.append(("appendix", t("rulings_and_additions"), edition.macro("site-back.html", "rulings", notes)))
    contents = [
        {"name": name, "title": title, "chapter": written[at] if at < len(written) else None}
        for at, (name, title, _) in enumerate(parts)
    ]
    pages = [
        Page(
            name, title, "book", edition.render("site-chapter.html", contents=contents, at=at, ids=ids, body=body), True
        )
        for at, (name, title, body) in enumerate(parts)
    ]
    initials = index(game, ids)
    terms = [term for _, group in initials for term in group]
    return [
        *pages,
        Page("book", t("contents"), "book", edition.render("site-contents.html", contents=contents, ids=ids)),
        Page("search", t("site_search"), "search", edition.render("site-search.html", index=initials), terms=terms),
    ]
