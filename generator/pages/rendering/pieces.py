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


class Pieces:
    def __init__(self, renderer: Renderer, template: str, style: str = "") -> None:
        """`style` is a class that all of the pieces have."""
        self.renderer = renderer
        self._template, self.style = template, style
        self._made = cache(self._make)
        self._sizes = cache(renderer.type_sizes)

    def __call__(self, macro: str, *arguments: Hashable, width: float = FULL, key: str = "") -> Piece:
        """The macro's output, with the macro's name as its class."""
        return self._made(macro, arguments, width, key)

    def _make(self, macro: str, arguments: tuple[Hashable, ...], width: float, key: str) -> Piece:
        html = str(self.renderer.macro(self._template, macro, *arguments)).strip()
        return Piece(html, f"{macro.replace('_', '-')} {self.style}".strip(), width, key=key)

    def plain(self, macro: str, *arguments: Hashable) -> Piece:
        """Without the class that the others have, so that it is the same piece on sheets of any size."""
        return (
            self(macro, *arguments)._replace(style=macro.replace("_", "-")) if self.style else self(macro, *arguments)
        )

    def words(self, text: str, style: str, width: float = FULL, lead: str = "") -> Piece:
        """Text that differs on every page, such as a name, made of words and digits that do not."""
        fragments = [lead] * bool(lead) + _FRAGMENT.findall(text)
        # Scripts that join their letters or run right to left must be set whole.
        shared = max(text, default="") < "\u0530"
        return Piece(str(escape(lead + text)), style, width, tuple(str(escape(f)) for f in fragments if shared))

    def _hyphenated(self, html: str, pixels: float, size: float) -> str:
        return str(self.renderer.fitting.hyphenated(html, pixels / PIXELS_PER_MM, size))

    def slot(self, nodes: Sequence[Node | Filler], *sizes: float, runs_on: bool = False) -> SlotContent:
        return SlotContent(tuple(nodes), self._sizes(*sizes), runs_on)

    def frame(self, template: str, slots: Sequence[str], may_be_empty: bool = False, **values: object) -> str:
        html = str(self.renderer.render(template, slot={name: Markup(slot_mark(name)) for name in slots}, **values))
        if not html.strip() and not may_be_empty:
            raise self.renderer.unusable(template, "it is empty")
        return html

    def document(
        self,
        kind: str,
        title: str,
        page: Size,
        pages: Callable[[Fitter], Sequence[tuple[Fitted, str]]],
        more_styles: Sequence[str] = (),
    ) -> SlottedDocument:
        renderer = self.renderer
        around = renderer.document(kind, title, page, "\0", more_styles).split("\0")
        return SlottedDocument(
            lambda body: body.join(around),
            renderer.assets.files,
            titled(renderer.game, title),
            renderer.game.settings.language,
            lambda typesetter: pages(Fitter(typesetter, self._hyphenated)),
            renderer.printing.fillable,
        )
