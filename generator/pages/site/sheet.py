"""The paper sheet's own sections, left for the browser to lay out, with each name a link to its rule."""

import re
from collections.abc import Hashable, Iterable, Mapping
from functools import cache

from markupsafe import Markup

from generator.common.names import key
from generator.content.model.checks import Check, SheetRoll
from generator.content.model.entries import Entry
from generator.content.model.settings import MAIN, SIDE, TOP
from generator.layout.nodes import FULL, Box, Filler, Node, Piece
from generator.pages.book.index import index
from generator.pages.rendering.pieces import Pieces
from generator.pages.sheet_sections import SECTIONS
from generator.pages.sheet_sections.column import Column
from generator.pages.sheets import rules_pieces
from generator.pages.site.marks import held_things
from generator.pages.site.renderer import SiteRenderer
from generator.views.characters import CharacterView
from generator.views.entries import EntryView

# These sections are tables. Each has the classes of a row's cells. The last may repeat.
_TABLES = {"attacks": ("attack", "attack-roll", "attack-damage"), "ranked": ("ranked", "rank", "total")}
_NAMING_PIECES = {"attack", "creature", "feature", "item", "part", "ranked", "roll", "rules-check", "stowed"}
_BOLD = re.compile(r"(<(?:b|strong)\b[^>]*>)([^<]+)")
# --width is the width on paper, which the cells of a grid keep.
_NODE = Markup('<div class="{}" style="--width:{:g}%"{}>{}</div>')
_HEADING = Markup(' role="heading" aria-level="2"')


class _TablePieces(Pieces):
    """Pieces that take the columns' titles out of a heading, so that those can be cells of the table."""

    titles: tuple[tuple[str, float], ...] = ()

    def __call__(self, macro: str, *arguments: Hashable, width: float = FULL, key: str = "") -> Piece:
        if macro == "heading" and isinstance(arguments[-1], tuple):
            self.titles, arguments = arguments[-1], (*arguments[:-1], ())
        return super().__call__(macro, *arguments, width=width, key=key)


class PhoneSheets:
    """The characters' sheets on the site. It is made after the book is printed, and links only to what that has."""

    def __init__(self, renderer: SiteRenderer) -> None:
        game, placed = renderer.game, renderer.prose.placed
        self._game, self._placed = game, placed
        self._pieces, self._table_pieces = Pieces(renderer, "pieces.html"), _TablePieces(renderer, "pieces.html")
        self._entries = {EntryView(game, part).key: id_ for part, id_ in placed.items() if isinstance(part, Entry)}
        indexed = {key(words): id_ for _, terms in index(game, placed) for words, id_ in terms}
        self._anyones = {key(part.name): id_ for part, id_ in placed.items() if isinstance(part, Check)} | {
            key(part.name): indexed.get(key(part.name), id_)
            for part, id_ in placed.items()
            if isinstance(part, SheetRoll)
        }
        if ranked := game.tables.get(key(game.settings.sheet.ranked)):
            ranks = (EntryView(game, entry) for entry in ranked.everything())
            self._anyones |= {key(rank.entry.name): self._place_of(rank) for rank in ranks}
        self.rules = self._html(rules_pieces(self._pieces), self._anyones, {})

    def columns(self, view: CharacterView) -> list[Markup]:
        """Return the HTML of the side column, and of the main one."""
        places = self._anyones | {key(held.name): self._place_of(held.about) for _, held in held_things(view)}
        for attack in view.attacks:
            places.setdefault(key(attack.name), self._place_of(attack.held.about))
        counters = self._counters(view)
        return [
            Markup("\n").join(self._section(name, view, places, counters) for name in names)
            for names in _in_two_columns(self._game.settings.sheet.sections)
        ]

    def _place_of(self, about: EntryView) -> str:
        """Return the id of the place in the book that has an entry's rule. A bare name may have none."""
        table = self._game.tables.get(key(about.entry.table))
        in_table = self._placed.get(table, "") if table and (about.text or about.facts()) else ""
        return self._entries.get(about.key, in_table)

    def _counters(self, view: CharacterView) -> dict[str, Markup]:
        """Return the attributes that controls.py needs for each number that goes up and down in play, by its key."""
        attributes = Markup(' data-number="{}" data-before="{}" data-after="{}"')
        counters = {}
        for value in view.values:
            declared = self._game.values[value.key]
            digits = (
                (view.left_of(value) or value.text)
                .replace(declared.prefix, "", 1)
                .removesuffix(declared.suffix)
                .strip()
            )
            counters[value.key] = attributes.format(digits, declared.prefix, declared.suffix)
        for stat in filter(view.is_spent, view.stats):
            counters[stat.key] = attributes.format(view.left_of(stat) or stat.text, "", "")
        for item in view.items:
            if (hp := item.entry.hp) is not None:
                left = hp if item.current is None else item.current
                counters[item.key] = attributes.format(left, "", self._game.labels("site_out_of", number=hp))
        return counters

    def _section(
        self, name: str, view: CharacterView, places: Mapping[str, str], counters: Mapping[str, Markup]
    ) -> Markup:
        cells = _TABLES.get(name)
        column = Column(self._table_pieces, view, MAIN) if cells else Column(self._pieces, view, SIDE)
        nodes = list(SECTIONS[name](column))
        if not nodes:
            return Markup()
        across = 0
        if cells and isinstance(nodes[0], Box):
            titles, (heading, *first) = self._table_pieces.titles, nodes[0].children
            across = len(titles)
            row = [("", FULL - 0.1 - sum(width for _, width in titles)), *titles]
            header = (
                Piece(Markup.escape(title), f"{cells[min(at, len(cells) - 1)]} column-title", width)
                for at, (title, width) in enumerate(row)
            )
            nodes[:1] = [heading, Box(tuple(header)), *first]
        section = Markup('<div class="box section-{}" style="--width:100%;--across:{}">{}</div>')
        return section.format(name, across, self._html(nodes, places, counters))

    def _html(
        self, nodes: Iterable[Node | Filler], places: Mapping[str, str], counters: Mapping[str, Markup]
    ) -> Markup:
        """Return the nodes as HTML. Fillers are lines for a pencil, so they are left out."""

        def element(node: Piece | Box) -> Markup:
            if isinstance(node, Box):
                return _NODE.format("box", node.width, "", self._html(node.children, places, counters))
            attributes = Markup(' data-key="{}"').format(node.key) + counters.get(node.key, "") if node.key else ""
            html = _linked(node.html, places) if node.style.partition(" ")[0] in _NAMING_PIECES else node.html
            role = _HEADING if node.style == "heading" else Markup()
            return _NODE.format(f"piece {node.style}", node.width, attributes + role, Markup(html))

        return Markup("\n").join(element(node) for node in nodes if isinstance(node, Piece | Box))


def _in_two_columns(sections: Mapping[str, tuple[str, ...]]) -> tuple[list[str], list[str]]:
    """Return the names of the sections in the side column, and of those in the main one.

    A phone has no top place. Numbers from there join the side, after the stats, and the rest starts the main column.
    """
    numbers = [name for name in sections[TOP] if name in ("stats", "values", "rolls")]
    others = [name for name in sections[TOP] if name not in numbers]
    side = [*numbers, *sections[SIDE]]
    if numbers:
        side.sort(key=lambda name: name != "stats")
    return side, [*others, *sections[MAIN]]


def _linked(html: str, places: Mapping[str, str]) -> str:
    """Return a piece's HTML with its name as a link. The name is the first thing in bold that has a rule."""
    for start, end, name in _bold_words(html):
        if place := places.get(name):
            return f'{html[:start]}<a class="to-rule" href="#{place}">{html[start:end]}</a>{html[end:]}'
    return html


@cache
def _bold_words(html: str) -> list[tuple[int, int, str]]:
    """Return the start, the end and the key of the first two runs of bold words in the HTML."""
    found = ((bold.span(2), Markup(bold[2]).unescape().replace("\xad", "")) for bold in _BOLD.finditer(html))
    return [(*span, key(re.sub(r" ×\d+$|\.$", "", words))) for span, words in found][:2]
