"""Markdown and [[references]] to HTML."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote

from markupsafe import Markup, escape

from generator.common.errors import Mistake
from generator.common.names import ascii_slug, key
from generator.content.game import Game
from generator.content.model.base import Marked, Part
from generator.content.model.checks import Check
from generator.content.model.entries import Table
from generator.content.model.prose import Section
from generator.content.references import ADDITION_SIGN, REFERENCE, Embed, Faces, Figure, Link, resolve
from generator.pages.assets import Assets
from generator.views.rules import chart, printed_steps
from generator.views.tables import Room, table_view

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_LINK = re.compile(r'<a class="ref" href="#([^"]+)">(.*?)</a>', re.DOTALL)


class Prose:
    """Only the book has links, anchors and the signs that lead to its appendix."""

    def __init__(self, game: Game, assets: Assets, macro: Callable[..., Markup], in_book: bool, room: Room) -> None:
        self._room = room
        self._game, self._assets, self._macro, self._in_book = game, assets, macro, in_book
        self._ids: dict[Part, str] = {}
        self._taken: dict[str, int] = {}
        self.placed: dict[Part, str] = {}  # what has been printed, and its id
        self._inline: dict[str, Markup] = {}

    def blocks(self, text: str, heading_level: int = 3) -> Markup:
        """Whatever the text's own top heading is, it is printed at `heading_level`."""
        tokens = self._parser.parse(text)
        headings = [token for token in tokens if token.type in ("heading_open", "heading_close")]
        top = min((int(token.tag[1]) for token in headings), default=0)
        for token in headings:
            token.tag = f"h{min(6, int(token.tag[1]) - top + heading_level)}"
        return Markup(self._parser.renderer.render(tokens, self._parser.options, {"level": heading_level}))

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
            words[index] = (
                Markup("<i>{}</i>").format(self.link(table, words[index])) if table else f"[[{words[index]}]]"
            )
        return Markup().join(words)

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

    @cached_property
    def _parser(self) -> "MarkdownIt":
        from generator.content.markdown import is_web_address, markdown_parser

        quotes = self._game.labels("quotes")
        parser = markdown_parser(quotes if len(quotes) == 4 else "“”‘’")

        def rule(name: str, render: Callable[["Token", dict[str, Any]], str]) -> None:
            def adapted(_: object, tokens: Sequence["Token"], at: int, options: object, env: dict[str, Any]) -> str:
                return str(render(tokens[at], env))

            parser.add_render_rule(name, adapted)

        def link(token: "Token", _: object) -> str:
            address = str(token.attrs["href"])
            return Markup('<a href="{}">').format(address) if is_web_address(address) else "<a>"

        rule("page_reference", lambda token, _: self._reference(token.content))
        rule("embed", lambda token, env: self._reference(token.content, env["level"]))
        rule("image", lambda token, _: self._image(unquote(str(token.attrs["src"])), token.content))
        rule("link_open", link)
        return parser

    def _image(self, name: str, description: str) -> str:
        try:
            address = self._assets.picture(name, "icon")
        except Mistake:  # only in a saved character's own text; a game's is checked as it loads
            return escape(description)
        return Markup('<img class="picture" src="{}" alt="{}">').format(address, description or name)

    def _reference(self, inside: str, heading_level: int = 0) -> str:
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
                return self.embed(reference, heading_level) if heading_level else escape(f"[[{inside}]]")
        return self._sign()

    def embed(self, embed: Embed, heading_level: int = 3) -> Markup:
        match embed.target:
            case Table() as table:
                return self._macro("parts.html", "table", table_view(self._game, table, embed.column, self._room))
            case Check() as check if embed.verb == "odds":
                return self._macro("parts.html", "odds", chart(self._game, check))
            case Check() as check:
                return self._macro("parts.html", "check", check)
            case Section() as section:
                return self._macro("parts.html", "section", section, heading_level)
            case tuple() as steps:
                numbered = steps is self._game.settings.creation
                return self._macro("parts.html", "steps", printed_steps(self._game, steps), numbered)
        raise AssertionError(embed)
