"""Frames and pieces from a game's templates. A template is run once for each distinct piece."""

import re
from collections.abc import Callable, Hashable, Sequence
from functools import cache

from markupsafe import Markup, escape

from generator.layout.documents import SlottedDocument
from generator.layout.fitting import Fitter
from generator.layout.lettering import PIXELS_PER_MM
from generator.layout.measuring import slot_mark
from generator.layout.nodes import FULL, Filler, Fitted, Node, Piece, SlotContent
from generator.pages.paper import Size
from generator.pages.rendering.renderer import Renderer, titled

_FRAGMENT = re.compile(r"\d|[^\d ]+ ?| ")
# Scripts from here on may join their letters or run right to left, so they must be set whole.
_FIRST_UNCUT_SCRIPT = "\u0530"


class Pieces:
    """The pieces that one template's macros make. `style` is a class that all of them have."""

    def __init__(self, renderer: Renderer, template: str, style: str = "") -> None:
        self.renderer = renderer
        self._template, self.style = template, style
        self._made = cache(self._make)
        self._sizes = cache(renderer.type_sizes)

    def __call__(self, macro: str, *arguments: Hashable, width: float = FULL, key: str = "") -> Piece:
        """Return the macro's output as a piece, with the macro's name as its class."""
        return self._made(macro, arguments, width, key)

    def _make(self, macro: str, arguments: tuple[Hashable, ...], width: float, key: str) -> Piece:
        html = str(self.renderer.macro(self._template, macro, *arguments)).strip()
        return Piece(html, f"{macro.replace('_', '-')} {self.style}".strip(), width, key=key)

    def plain(self, macro: str, *arguments: Hashable) -> Piece:
        """Return a piece without the class that the others share, so that it is the same on sheets of any size."""
        piece = self(macro, *arguments)
        return piece._replace(style=macro.replace("_", "-")) if self.style else piece

    def words(self, text: str, style: str, width: float = FULL, lead: str = "") -> Piece:
        """Return text that differs on every page, such as a name, as a piece made of words and digits that do not."""
        html = str(escape(lead + text))
        if max(text, default="") >= _FIRST_UNCUT_SCRIPT:
            return Piece(html, style, width, ())
        fragments = _FRAGMENT.findall(text)
        if lead:
            fragments.insert(0, lead)
        return Piece(html, style, width, tuple(str(escape(fragment)) for fragment in fragments))

    def _hyphenated(self, html: str, pixels: float, size: float) -> str:
        return str(self.renderer.fitting.hyphenated(html, pixels / PIXELS_PER_MM, size))

    def slot(self, nodes: Sequence[Node | Filler], *sizes: float, runs_on: bool = False) -> SlotContent:
        """Return what a slot holds, with the type sizes to try for it in turn."""
        return SlotContent(tuple(nodes), self._sizes(*sizes), runs_on)

    def frame(self, template: str, slots: Sequence[str], **values: object) -> str:
        """Return a frame's HTML, with a mark where each of its slots is."""
        return str(self.renderer.render(template, slot={name: Markup(slot_mark(name)) for name in slots}, **values))

    def document(
        self,
        kind: str,
        title: str,
        page: Size,
        pages: Callable[[Fitter], Sequence[tuple[Fitted, str]]],
    ) -> SlottedDocument:
        """Return a document whose `pages` are made when the press is ready. Each page comes with its bookmark."""
        renderer = self.renderer
        around = renderer.document(kind, title, page, "\0").split("\0")
        return SlottedDocument(
            lambda body: body.join(around),
            renderer.assets.files,
            titled(renderer.game, title),
            renderer.game.settings.language,
            lambda typesetter: pages(Fitter(typesetter, self._hyphenated)),
            renderer.printing.fillable,
        )
