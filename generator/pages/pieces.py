"""Frames and pieces from an edition's templates. A template is run once for each distinct piece."""

import re
from collections.abc import Callable, Hashable, Sequence
from functools import cache

from markupsafe import Markup, escape

from generator.pages.edition import Edition
from generator.pages.paper import Size
from generator.pages.slots.fitting import Fitter
from generator.pages.slots.frames import slot_mark
from generator.pages.slots.galley import FULL, Filling, Fitted, Node, Piece, Slotted, Spare
from generator.pages.wording import titled

_FRAGMENT = re.compile(r"\d|[^\d ]+ ?| ")


class Pieces:
    def __init__(self, edition: Edition, template: str) -> None:
        self.edition = edition
        self._template = template
        self._made = cache(self._make)
        self._sizes = cache(edition.type_sizes)

    def __call__(self, macro: str, *arguments: Hashable, width: float = FULL) -> Piece:
        """The macro's output, with the macro's name as its class."""
        return self._made(macro, arguments, width)

    def _make(self, macro: str, arguments: tuple[Hashable, ...], width: float) -> Piece:
        html = str(self.edition.macro(self._template, macro, *arguments)).strip()
        return Piece(html, macro.replace("_", "-"), width)

    def words(self, text: str, style: str, width: float = FULL, lead: str = "") -> Piece:
        """Text that differs on every page, such as a name, made of words and digits that do not."""
        fragments = [lead] * bool(lead) + _FRAGMENT.findall(text)
        # Scripts that join their letters or run right to left must be set whole.
        shared = max(text, default="") < "\u0530"
        return Piece(str(escape(lead + text)), style, width, tuple(str(escape(f)) for f in fragments if shared))

    def filling(self, nodes: Sequence[Node | Spare], *sizes: float) -> Filling:
        return Filling(tuple(nodes), self._sizes(*sizes))

    def frame(self, template: str, slots: Sequence[str], **values: object) -> str:
        return str(self.edition.render(template, slot={name: Markup(slot_mark(name)) for name in slots}, **values))

    def document(
        self,
        kind: str,
        title: str,
        page: Size,
        pages: Callable[[Fitter], Sequence[tuple[Fitted, str]]],
    ) -> Slotted:
        edition = self.edition
        around = edition.document(kind, title, page, "\0").split("\0")
        return Slotted(
            lambda body: body.join(around),
            edition.assets.files,
            titled(edition.game, title),
            edition.game.settings.language,
            lambda typesetter: pages(Fitter(typesetter)),
            edition.printing.fillable,
        )
