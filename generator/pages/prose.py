"""Markdown and [[references]] to HTML."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import islice, takewhile
from typing import TYPE_CHECKING, Any

from markupsafe import Markup, escape

from generator.common.direction import RIGHT_TO_LEFT, direction_of
from generator.common.errors import Mistake
from generator.common.names import ascii_slug, key
from generator.content.game import Game
from generator.content.model.base import REFERENCE, Marked, Part
from generator.content.model.checks import Check
from generator.content.model.entries import Table
from generator.content.model.prose import Heading, Section
from generator.content.references import ADDITION_SIGN, Embed, Faces, Figure, Link, resolve
from generator.pages.assets import Assets
from generator.pages.columns import table_opening
from generator.pages.direction import in_reading_order
from generator.pages.wide_tables import in_parts
from generator.views.featured import featured_table
from generator.views.rules import chart, printed_steps
from generator.views.tables import Room, table_view

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_LINK = re.compile(r'<a class="ref" href="#([^"]+)">(.*?)</a>', re.DOTALL)
_LEGIBLE = 0.95  # of the letters that a line has room for: with more, a table's type is under 8 points


class Prose:
    """Only the book has links, anchors and the signs that lead to its appendix."""

    def __init__(
        self, game: Game, assets: Assets, macro: Callable[..., Markup], in_book: bool, room: Room, on_paper: bool = True
    ) -> None:
        self._room, self._splits_tables = room, in_book and on_paper
        self._game, self._assets, self._macro, self._in_book = game, assets, macro, in_book
        self._from_markdown = {heading.text for heading in game.headings}
        self._ids: dict[Part, str] = {}
        self._taken: dict[str, int] = {}
        self.placed: dict[Part, str] = {}  # what has been printed, and its id
        self._inline: dict[str, Markup] = {}

    def blocks(self, text: str, heading_level: int = 3) -> Markup:
        """Whatever the text's own top heading is, it is printed at `heading_level`."""
        from generator.content.markdown import parse
        from generator.pages.table_flow import arranged

        parser, heading_level = self._parser, min(heading_level, 6)
        tokens = _with_notes_in_place(parse(parser, text).tokens)
        headings = [token for token in tokens if token.type in ("heading_open", "heading_close")]
        top = min((int(token.tag[1]) for token in headings), default=0)
        for token in headings:
            token.tag = f"h{min(6, int(token.tag[1]) - top + heading_level)}"
        if self._in_book and text in self._from_markdown:
            from generator.pages.book_typography import with_typography

            tokens = list(with_typography(tokens))
        if self._splits_tables and "|" in text:
            tokens = list(in_parts(tokens, self._fits))
        env = {"level": heading_level}
        if RIGHT_TO_LEFT.search(text):
            self._set_directions(tokens, env)
        tokens = arranged(tokens, self._game, self._room, self.anchor)
        return Markup(parser.renderer.render(tokens, parser.options, env))

    def inline(self, text: str) -> Markup:
        """For text that runs on from a name: its first paragraph is left open."""
        if text not in self._inline:
            html = str(self.blocks(text, 5)).strip()
            self._inline[text] = Markup(html[3:].replace("</p>", "", 1) if html.startswith("<p>") else html)
        return self._inline[text]

    def name(self, text: str) -> Markup:
        """A name is not Markdown, but it may roll on tables."""
        words = REFERENCE.split(text)
        for index in range(1, len(words), 2):
            table = self._game.tables.get(key(words[index]))
            if table and key(words[index]) not in self._game.rolled_names:
                words[index] = Markup("<i>{}</i>").format(self.link(table, words[index]))
            elif self._game.adventure or self._game.rolled_names:
                words[index] = Markup(self._reference(words[index]))
            else:
                words[index] = f"[[{words[index]}]]"
        html = Markup().join(words)
        if not RIGHT_TO_LEFT.search(text):
            return html
        direction = direction_of(text)
        return Markup('<span dir="{}">{}</span>').format(direction, Markup(in_reading_order(html, direction)))

    def link(self, target: Part, words: str) -> Markup:
        if not self._in_book:
            return escape(words)
        return Markup('<a class="ref" href="#{}">{}</a>').format(self._id(target), words)

    def anchor(self, part: Part) -> Markup:
        """The id attribute, the first time that a part is printed."""
        if not self._in_book or part in self.placed:
            return Markup()
        self.placed[part] = self._id(part)
        return Markup(' id="{}"').format(self.placed[part])

    def sign(self, part: Marked) -> Markup:
        """The mark of an addition, unless the part's text places it more exactly."""
        return self._sign() if part.addition and ADDITION_SIGN not in getattr(part, "text", "") else Markup()

    def without_dead_links(self, html: str) -> str:
        """Some things can be named but have no place in the book."""
        ids = set(self.placed.values())
        return _LINK.sub(lambda link: link[0] if link[1] in ids else link[2], html)

    def _sign(self) -> Markup:
        return Markup('<span class="sign">{}</span>').format(self._game.labels("addition_sign")) * self._in_book

    def _id(self, part: Part) -> str:
        if part not in self._ids:
            name = ascii_slug(getattr(part, "name", ""))[:40] or "part"
            self._taken[name] = self._taken.get(name, 0) + 1
            self._ids[part] = name if self._taken[name] == 1 else f"{name}.{self._taken[name]}"
        return self._ids[part]

    def _set_directions(self, tokens: Sequence["Token"], env: dict[str, Any]) -> None:
        """Each outermost paragraph, list or table runs the way that most of its words do."""
        start = depth = 0
        for index, token in enumerate(tokens):
            depth += token.nesting
            if depth:
                continue
            lines = [line for line in tokens[start : index + 1] if line.type == "inline"]
            direction = direction_of(" ".join(line.content for line in lines))
            if direction == "rtl":
                tokens[start].attrSet("dir", direction)
            for line in lines:
                html = self._parser.renderer.render([line], self._parser.options, env)
                line.children = [line.copy(type="html_inline", content=in_reading_order(html, direction))]
            start = index + 1

    @cached_property
    def _parser(self) -> "MarkdownIt":
        from generator.content.markdown.links import is_web_address
        from generator.content.markdown.parser import markdown_parser

        parser = markdown_parser(self._game.labels("quotes"))

        def rule(name: str, render: Callable[["Token", dict[str, Any]], str]) -> None:
            def adapted(_: object, tokens: Sequence["Token"], at: int, options: object, env: dict[str, Any]) -> str:
                return str(render(tokens[at], env))

            parser.add_render_rule(name, adapted)

        def link(token: "Token", _: object) -> str:
            if target := self._game.anchored.get(address := str(token.attrs["href"])):
                return Markup('<a class="ref" href="#{}">').format(self._id(target)) if self._in_book else "<a>"
            return Markup('<a href="{}">').format(address) if is_web_address(address) else "<a>"

        def directed(token: "Token") -> str:
            return ' dir="rtl"' * ("dir" in token.attrs)

        rule("page_reference", lambda token, _: self._reference(token.content))
        rule("embed", lambda token, env: self._reference(token.content, env["level"], token.meta.get("room")))
        parser.add_render_rule("image", lambda _, tokens, at, *__: str(self._image(tokens[at], len(tokens) == 1)))
        rule("link_open", link)
        rule("spot", lambda token, _: self._spot(token.meta["anchor"]))
        rule("task_box", lambda token, _: f'<i class="task-box{" done" * token.meta["done"]}"></i>')
        rule("footnote_ref", lambda token, _: Markup('<sup class="note-mark">{}</sup>').format(token.content))
        rule("footnote_block_open", lambda token, _: f'<div class="footnotes"{directed(token)}>')
        rule("footnote_open", lambda token, _: Markup('<div class="footnote"><b>{} </b>').format(token.content))
        rule("footnote_anchor", lambda *_: "")
        rule("footnote_close", lambda *_: "</div>")
        rule("footnote_block_close", lambda *_: "</div>\n")
        parser.add_render_rule("table_open", lambda _, tokens, at, options, env: self._table(tokens, at))
        return parser

    def _spot(self, anchor: str) -> str:
        term = self._game.anchored.get(anchor)
        return Markup("<span{}></span>").format(self.anchor(term)) if term else ""

    def _fits(self, table: Sequence["Token"]) -> bool:
        return "crowded" not in self._table(table, 0, int(self._room.characters * _LEGIBLE))

    def _table(self, tokens: Sequence["Token"], start: int, room: int = 0) -> str:
        rows: list[list[str]] = []
        is_title = False
        for token in takewhile(lambda token: token.type != "table_close", islice(tokens, start, None)):
            if token.type == "tr_open":
                rows.append([])
            elif token.type in ("th_open", "td_open"):
                is_title = "colspan" in token.attrs
            elif token.type == "inline" and not is_title:
                rows[-1].append(self._words(token))
        room = room or tokens[start].meta.get("room", self._room).characters
        opening = str(table_opening(rows, tokens[start].meta["across"], room))
        if tokens[start].meta.get("is_short"):
            opening = opening.replace("typed-table", "typed-table short", 1)
        return opening.replace("<table", '<table dir="rtl"', 1) if "dir" in tokens[start].attrs else opening

    def _words(self, cell: "Token") -> str:
        if "words" not in cell.meta:
            cell.meta["words"] = Markup(self._parser.renderer.render([cell], self._parser.options, {})).striptags()
        return str(cell.meta["words"])

    def _image(self, token: "Token", is_alone: bool) -> str:
        from generator.content.markdown.links import file_of
        from generator.content.markdown.plain import plain_text

        name, description = file_of(token), plain_text(self._game, token.content)
        caption = str(token.attrs.get("title", ""))
        try:
            address = self._assets.picture(name, "icon")
        except Mistake:  # `check` has warned of it, or it is in a saved character's own text
            return escape(token.meta.get("typed") or f"{description or name} {caption}".strip())
        picture = Markup('<img class="picture" src="{}" alt="{}">').format(address, description or caption or name)
        if not caption:
            return Markup('<span class="captioned">{}</span>').format(picture) if is_alone else picture
        return Markup('<span class="captioned">{} <span class="caption">{}</span></span>').format(picture, caption)

    def _reference(self, inside: str, heading_level: int = 0, room: Room | None = None) -> str:
        try:
            reference = resolve(self._game, inside)
        except Mistake:  # as for pictures
            return escape(f"[[{inside}]]")
        match reference:
            case Link(target, words):
                return self.link(target, words)
            case Figure(text):
                return escape(text)
            case Faces(pips):
                return self._macro("parts.html", "faces", pips)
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
                return self._macro(
                    "parts.html", "table", table_view(self._game, table, embed.column, room or self._room)
                )
            case Check() as check if embed.verb == "odds":
                return self._macro("parts.html", "odds", chart(self._game, check))
            case Check() as check:
                return self._macro("parts.html", "check", check)
            case Heading(level=level) as heading if self._in_book and level > 2:
                return self._macro("parts.html", "section", heading, level)
            case Section() as section:
                return self._macro("parts.html", "section", section, heading_level)
            case tuple() as steps:
                numbered = steps is self._game.settings.creation
                return self._macro("parts.html", "steps", printed_steps(self._game, steps), numbered)
        raise AssertionError(embed)


def _with_notes_in_place(tokens: Sequence["Token"]) -> Sequence["Token"]:
    """A text's footnotes come before the lower sections that end it."""
    notes = lower = next((at for at, token in enumerate(tokens) if token.type == "footnote_block_open"), 0)
    while lower and tokens[lower - 1].type == "embed" and tokens[lower - 1].content.startswith("section"):
        lower -= 1
    return [*tokens[:lower], *tokens[notes:], *tokens[lower:notes]]
