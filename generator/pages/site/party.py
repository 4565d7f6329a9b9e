"""The pregens: the paper sheet's own pieces, left for the browser to lay out."""

from collections import Counter
from collections.abc import Iterable, Sequence

from markupsafe import Markup

from generator.pages.pieces import Pieces
from generator.pages.sheets.holdings import filled_column
from generator.pages.sheets.layout import rules_pieces
from generator.pages.sheets.numbers import side_column, stat_text
from generator.pages.site.binding import Page
from generator.pages.site.edition import SiteEdition
from generator.pages.slots.galley import Box, Node, Spare
from generator.rules.character import Character
from generator.rules.sums import Sums

_NODE = Markup('<div class="{}" style="--width:{:g}%"{}>{}</div>')
_HEADING = Markup(' role="heading" aria-level="2"')


def party_pages(edition: SiteEdition, party: Sequence[Character]) -> list[Page]:
    game, t = edition.game, edition.game.labels
    pieces = Pieces(edition, "pieces.html")
    rules = rules_pieces(pieces)
    pages, members = [], []
    for number, character in enumerate(party, 1):
        sums = Sums(game, character)
        name, title = f"character-{number}", character.name or f"{t('number')} {number}"
        body = edition.render(
            "site-character.html",
            character=character,
            title=title,
            # Marks belong to this character, and not to whoever has this page in the next stack.
            saved_as=f"{game.name}/{character.seed}/{character.number}/{character.level}/{character.name}",
            variants=t("variant", names=", ".join(game.variants)) if game.variants else "",
            side=_html(side_column(pieces, sums)),
            main=_html(filled_column(pieces, sums)),
            rules=_html(rules),
        )
        pages.append(Page(name, title, "characters", body))
        members.append(
            {
                "page": name,
                "title": title,
                "stats": [(stat.name, stat_text(game, sums.number(key))) for key, stat in game.stats.items()],
                "features": Counter(feature.name for feature in character.features),
                "gear": [item.name for item in character.items],
            }
        )
    listing = edition.render("site-party.html", members=members)
    return [*pages, Page("characters", t("pregens"), "characters", listing, searched=True)]


def _html(nodes: Iterable[Node | Spare]) -> Markup:
    """Spare lines are for a pencil; the page has a box for notes instead."""
    return Markup("\n").join(_node(node) for node in nodes if not isinstance(node, Spare))


def _node(node: Node) -> Markup:
    if isinstance(node, Box):
        return _NODE.format("box", node.width, "", _html(node.children))
    return _NODE.format(f"piece {node.style}", node.width, _HEADING * (node.style == "heading"), Markup(node.html))
