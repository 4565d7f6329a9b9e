"""The edition for phones: static pages that work from a folder or from any host."""

from collections.abc import Iterable, Mapping, Sequence

from markupsafe import Markup

from generator.content.game import Game
from generator.layout.nodes import Box, Filler, Node
from generator.pages.book import appendix, chapters, index
from generator.pages.pieces import Pieces
from generator.pages.sheet_sections import columns
from generator.pages.sheets import rules_pieces
from generator.pages.site.files import Page, site_files
from generator.pages.site.renderer import SiteRenderer
from generator.pages.site.search import search_passages
from generator.rules.character import Character
from generator.views.characters import CharacterView

HOME = "index.html"
_PIECE = Markup('<div class="piece {}"{}{}>{}</div>')
_HEADING = Markup(' role="heading" aria-level="2"')


def site(game: Game, party: Sequence[Character], pdfs: Mapping[str, bytes]) -> dict[str, bytes]:
    """Every file by its address, with pages after what they need. A PDF's name is also its label."""
    renderer, t = SiteRenderer(game), game.labels
    views = [CharacterView(game, character) for character in party]
    sizes = {name: len(pdf) // 1000 + 1 for name, pdf in pdfs.items()}
    # The book goes first: whatever is printed later links to it.
    pages = [*_book_pages(renderer), *_party_pages(renderer, views)]
    pages += [
        Page("downloads", t("site_downloads"), "downloads", renderer.render("site-downloads.html", pdfs=sizes)),
        Page("index", game.settings.title, "index", renderer.render("site-home.html")),
    ]
    found = search_passages(game, renderer.prose.placed, views)
    return site_files(renderer, pages, found, {f"{name}.pdf": pdf for name, pdf in pdfs.items()})


def _book_pages(renderer: SiteRenderer) -> list[Page]:
    """A chapter to a page."""
    game, t, ids = renderer.game, renderer.game.labels, renderer.prose.placed
    written = chapters(game)
    parts: list[tuple[str, str, Markup]] = [
        (f"chapter-{number}", chapter.name, renderer.macro("chapter.html", "chapter", chapter, number))
        for number, chapter in enumerate(written, 1)
    ]
    if variants := game.settings.variants:
        parts.append(("variants", t("variants"), renderer.macro("site-back.html", "optional_rules", variants)))
    if notes := appendix(game, ids):
        parts.append(("appendix", t("rulings_and_additions"), renderer.macro("site-back.html", "rulings", notes)))
    contents = [
        {"name": name, "title": title, "chapter": written[at] if at < len(written) else None}
        for at, (name, title, _) in enumerate(parts)
    ]
    pages = [
        Page(name, title, "book", renderer.render("site-chapter.html", contents=contents, at=at, ids=ids, body=body))
        for at, (name, title, body) in enumerate(parts)
    ]
    return [
        *pages,
        Page("book", t("contents"), "book", renderer.render("site-contents.html", contents=contents, ids=ids)),
        Page("search", t("site_search"), "search", renderer.render("site-search.html", index=index(game, ids))),
    ]


def _party_pages(renderer: SiteRenderer, party: Sequence[CharacterView]) -> list[Page]:
    """The paper sheet's own sections, left for the browser to lay out."""
    game, t = renderer.game, renderer.game.labels
    pieces = Pieces(renderer, "pieces.html")
    rules = _html(rules_pieces(pieces))
    pages, members = [], []
    for number, view in enumerate(party, 1):
        character, (side, main) = view.character, columns(pieces, view)
        name, title = f"character-{number}", character.name or f"{t('number')} {number}"
        body = renderer.render(
            "site-character.html",
            character=character,
            title=title,
            # Marks belong to this character, and not to whoever has this page in the next stack.
            saved_as=f"{game.name}/{character.seed}/{character.number}/{character.level}/{character.name}",
            variants=t("variant", names=", ".join(game.variants)) if game.variants else "",
            side=_html(side),
            main=_html(main),
            rules=rules,
        )
        pages.append(Page(name, title, "characters", body))
        stats, gear = [(stat.name, stat.text) for stat in view.stats], [item.name for item in view.items]
        members.append({"page": name, "title": title, "stats": stats, "features": view.feature_counts, "gear": gear})
    listing = renderer.render("site-party.html", members=members)
    return [*pages, Page("characters", t("pregens"), "characters", listing)]


def _html(nodes: Iterable[Node | Filler]) -> Markup:
    """Fillers are lines for a pencil; the page has a box for notes instead."""
    return Markup("\n").join(_element(node) for node in nodes if not isinstance(node, Filler))


def _element(node: Node) -> Markup:
    if isinstance(node, Box):
        return Markup('<div class="box">{}</div>').format(_html(node.children))
    keyed = Markup(' data-key="{}"').format(node.key) if node.key else ""
    return _PIECE.format(node.style, keyed, _HEADING * (node.style == "heading"), Markup(node.html))
