"""Texts and [[references]] to HTML."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from math import inf

from markupsafe import Markup, escape

from generator.common.direction import RIGHT_TO_LEFT, direction_of
from generator.common.errors import Mistake, Place
from generator.common.names import ascii_slug, key
from generator.content.fights import Fight
from generator.content.game import Game
from generator.content.markdown import blocks_of
from generator.content.markdown.addresses import INSIDE_THE_FILE, file_name, is_web_address
from generator.content.markdown.nodes import Node, ParsedText, walk, words_of
from generator.content.markdown.reference_syntax import REFERENCE
from generator.content.markdown.rows import with_rows
from generator.content.model.base import Marked, Part
from generator.content.model.checks import Check
from generator.content.model.entries import Table
from generator.content.model.prose import BoldTerm, Heading, Section
from generator.content.references import ADDITION_SIGN, DieFaces, Embed, Figure, Link, resolve, without_references
from generator.content.tables.grid import grid_of
from generator.pages.rendering.assets import Assets
from generator.pages.tables.entries import MacroCell, table_view
from generator.pages.tables.grids import GridSetter
from generator.pages.tables.room import Room
from generator.pages.text.direction import in_reading_order
from generator.pages.text.html_writer import HtmlWriter
from generator.pages.text.index_marks import with_mark
from generator.pages.text.typography import with_typography
from generator.views.cross_references import steps_with_their_tables
from generator.views.featured import featured_table
from generator.views.plain_text import plain_text
from generator.views.rules import chart, printed_steps

_LINK = re.compile(r'<a class="ref" href="#([^"]+)">(.*?)</a>', re.DOTALL)
_TITLE_LINES = 2  # A table's title takes this many.


class Prose:
    """A printer of the game's texts. Only `in_book` do they have links, ids and the signs that lead to the appendix."""

    def __init__(
        self, game: Game, assets: Assets, macro: Callable[..., Markup], in_book: bool, room: Room, on_paper: bool = True
    ) -> None:
        self._game, self._assets, self._macro, self._in_book, self._room = game, assets, macro, in_book, room
        self._grids = GridSetter(self._cell, self._words_in_cell, cuts_wide=in_book and on_paper)
        self._ids: dict[Part, str] = {}
        self._taken: dict[str, int] = {}
        self.placed: dict[Part, str] = {}  # This has the id of each part that has been printed.
        self.fight_line: Callable[[Fight], str] = lambda fight: ""  # Only the GM's pages of an adventure have any.
        self._terms: dict[str, BoldTerm] = {}  # These are the sections' `index` words, by their anchors.
        self._inline: dict[str, Markup] = {}
        self._writers: list[HtmlWriter] = []  # Each text that is being printed has one, and the innermost is last.

    def blocks(self, text: str, heading_level: int = 3, section: Section | None = None) -> Markup:
        """Return a text as HTML. Whatever its own top heading is, that is printed at `heading_level`."""
        blocks: Sequence[Node] = blocks_of(text, self._game.labels("quotes"))
        if section and self._in_book:
            blocks = self._with_index_marks(blocks, section)
        if self._in_book and any(node.kind == "pre" for node in walk(blocks)):
            self._assets.has_code = True
        if self._in_book and isinstance(text, ParsedText) and not self._game.adventure:
            blocks = tuple(with_typography(blocks))
        self._writers.append(HtmlWriter(self, min(heading_level, 6), bool(RIGHT_TO_LEFT.search(text))))
        try:
            return Markup(self._writers[-1].text(with_rows(blocks), self._room))
        finally:
            self._writers.pop()

    def _with_index_marks(self, blocks: Sequence[Node], section: Section) -> Sequence[Node]:
        for typed in section.index:
            name = without_references(self._game, typed)
            term = BoldTerm.model_construct(name=name, anchor=f"{self._id(section)}/{name}")
            blocks = with_mark(blocks, name, self._terms.setdefault(term.anchor, term).anchor)
        return blocks

    def inline(self, text: str) -> Markup:
        """Return a text that runs on from a name, so that its first paragraph has no tags around it."""
        if isinstance(text, ParsedText) or text not in self._inline:
            html = str(self.blocks(text, 5)).strip()
            opened = Markup(html[3:].replace("</p>", "", 1) if html.startswith("<p>") else html)
            if isinstance(text, ParsedText):  # Another may have the same words and other emphasis.
                return opened
            self._inline[text] = opened
        return self._inline[text]

    def name(self, text: str) -> Markup:
        """Return a name as HTML. A name is not Markdown, but it may roll on tables."""
        words = REFERENCE.split(text)
        for index in range(1, len(words), 2):
            table = self._game.tables.get(key(words[index]))
            if table and key(words[index]) not in self._game.rolled_names:
                words[index] = Markup("<i>{}</i>").format(self.link(table, words[index]))
            elif self._game.adventure or self._game.rolled_names:
                words[index] = Markup(self.reference(words[index]))
            else:
                words[index] = f"[[{words[index]}]]"
        html = Markup().join(words)
        if not RIGHT_TO_LEFT.search(text):
            return html
        direction = direction_of(text)
        return Markup('<span dir="{}">{}</span>').format(direction, Markup(in_reading_order(html, direction)))

    def link(self, target: Part, words: str) -> Markup:
        # A stat is named all the time, and its page number would only clutter the text.
        if not self._in_book or target in self._game.stats.values():
            return escape(words)
        return Markup('<a class="ref" href="#{}">{}</a>').format(self._id(target), words)

    def anchor(self, part: Part) -> Markup:
        """Return a part's id attribute the first time that it is printed, and nothing after that."""
        if not self._in_book or part in self.placed:
            return Markup()
        self.placed[part] = self._id(part)
        return Markup(' id="{}"').format(self.placed[part])

    def sign(self, part: Marked) -> Markup:
        """Return the mark of an addition, unless the part's text places it more exactly."""
        return self._sign() if part.addition and ADDITION_SIGN not in getattr(part, "text", "") else Markup()

    def without_dead_links(self, html: str) -> str:
        """Return the HTML with plain words for each link to a thing that has no place in the book."""
        ids = set(self.placed.values())
        return _LINK.sub(lambda link: link[0] if link[1] in ids else link[2], html)

    def _sign(self) -> Markup:
        if not self._in_book or self._game.settings.my_game:
            return Markup()
        return Markup('<span class="sign">{}</span>').format(self._game.labels("addition_sign"))

    def _id(self, part: Part) -> str:
        if part not in self._ids:
            name = ascii_slug(getattr(part, "name", ""))[:40] or "part"
            self._taken[name] = self._taken.get(name, 0) + 1
            self._ids[part] = name if self._taken[name] == 1 else f"{name}.{self._taken[name]}"
        return self._ids[part]

    def link_opening(self, address: str) -> str:
        if target := self._game.anchored.get(address):
            return Markup('<a class="ref" href="#{}">').format(self._id(target)) if self._in_book else "<a>"
        return Markup('<a href="{}">').format(address) if is_web_address(address) else "<a>"

    def spot(self, anchor: str) -> str:
        """Return an empty element with the id of the term that has this anchor, if any has it."""
        term = self._game.anchored.get(anchor) or self._terms.get(anchor)
        return Markup("<span{}></span>").format(self.anchor(term)) if term else ""

    def picture(self, node: Node, is_alone: bool) -> str:
        name, description, caption = file_name(node.attrs["src"]), node.text, node.attrs.get("title", "")
        try:
            address = self._assets.picture(name, "icon")
        except Mistake:  # `check` has warned of it, or it is in a saved character's own text.
            return escape(node.attrs.get("typed") or f"{description or name} {caption}".strip())
        width = Markup(' style="width:{}px"').format(node.attrs["width"]) if node.attrs.get("width") else ""
        alt = description or caption or (" " if name.startswith(INSIDE_THE_FILE) else name)
        picture = Markup('<img class="picture" src="{}" alt="{}"{}>').format(address, alt, width)
        if not caption:
            return Markup('<span class="captioned">{}</span>').format(picture) if is_alone else picture
        return Markup('<span class="captioned">{} <span class="caption">{}</span></span>').format(picture, caption)

    def typed_table(self, table: Node, room: Room, attrs: str) -> str:
        return self.table_places(table) + str(self._grids.html(grid_of(table, Place("")), room, attrs=attrs))

    def table_places(self, block: Node) -> str:
        """Return an anchor for each of the game's tables that was read from this table or list."""
        marks = map(self.anchor, self._typed_tables.get(words_of([block]), ())) if self._typed_tables else ()
        return "".join(f'<div class="table-place"{mark}></div>' for mark in marks if mark)

    @cached_property
    def _typed_tables(self) -> dict[str, list[Table]]:
        found: dict[str, list[Table]] = {}
        for table in (table for table in self._game.tables.values() if table.typed_as):
            found.setdefault(table.typed_as, []).append(table)
        return found

    def height(self, block: Node, room: Room) -> float:
        """Estimate the lines of a table with its title. It is endless for anything that must have the whole width."""
        if block.kind == "table":
            return _TITLE_LINES + self._grids.lines(grid_of(block, Place("")), room)
        with suppress(Mistake):
            embed = resolve(self._game, block.text)
            if (
                isinstance(embed, Embed)
                and isinstance(embed.target, Table)
                and not featured_table(self._game, embed.target)
            ):
                view = table_view(self._game, embed.target, embed.column, room)
                return _TITLE_LINES + (1 + self._grids.lines(view.grid, room) if view.grid else view.lines)
        return inf

    def _cell(self, cell: str) -> str:
        if isinstance(cell, MacroCell):
            return self._macro("parts.html", cell.macro, *cell.arguments)
        if isinstance(cell, ParsedText) and self._writers:  # Its footnotes go with those of the text around it.
            return self._writers[-1].cell(cell.blocks, self._room)
        return self.inline(cell) if cell else ""

    def _words_in_cell(self, cell: str) -> str:
        return str(cell) if not cell or isinstance(cell, MacroCell) else plain_text(self._game, cell)

    def reference(self, inside: str, heading_level: int = 0, room: Room | None = None) -> str:
        """Return what [[inside]] prints. With no `heading_level` it is within a line, where nothing can be embedded."""
        try:
            reference = resolve(self._game, inside)
        except Mistake:  # `check` has warned of it, or it is in a saved character's own text.
            return escape(f"[[{inside}]]")
        match reference:
            case Link(target, words):
                return self.link(target, words)
            case Figure(text):
                return escape(text)
            case DieFaces(pips):
                return self._macro("parts.html", "faces", pips)
            case Fight():
                return Markup('<span class="fight">{}</span>').format(self.fight_line(reference))
            case Embed():
                return self.embed(reference, heading_level, room) if heading_level else escape(f"[[{inside}]]")
        return self._sign()

    def embed(self, embed: Embed, heading_level: int = 3, room: Room | None = None) -> Markup:
        match embed.target:
            case Table() as table if (
                self._in_book and not (embed.column or table.columns) and (view := featured_table(self._game, table))
            ):
                return self._macro("featured.html", "featured", view)
            case Table() as table:
                return self._table(table, embed.column, room or self._room)
            case Check() as check if embed.verb == "odds":
                return self._macro("checks.html", "odds", chart(self._game, check))
            case Check() as check:
                return self._macro("checks.html", "check", check)
            case Heading(level=level) as heading if self._in_book and level > 2:
                return self._macro("parts.html", "section", heading, level)
            case Section() as section:
                return self._macro("parts.html", "section", section, heading_level)
            case tuple() as steps:
                numbered = steps is self._game.settings.creation
                printed = steps_with_their_tables if self._in_book else printed_steps
                return self._macro("parts.html", "steps", printed(self._game, steps), numbered)
        raise AssertionError(embed)

    def _table(self, table: Table, column: str, room: Room) -> Markup:
        view = table_view(self._game, table, column, room)
        if not view.grid:
            return self._macro("parts.html", "table", view)
        has_options = any(row.items[1:] for row in view.rows)
        return self._grids.html(view.grid, room, self._macro("parts.html", "title_of", view), may_fold=not has_options)
