"""Drawing each piece of a sheet or card by itself, as a form that does not depend on the others in its batch."""

import copy
from collections.abc import Iterator
from typing import Any

from generator.common.errors import refuse
from generator.press.part_facts import INSET, DrawnPiece, FontUse
from generator.press.weasy.drawings import painted_by
from generator.press.weasy.fonts import face_of, is_system_font, use_of
from generator.press.weasy.loading import import_weasyprint, weasy_module
from generator.press.weasy.pdf_objects import ObjectPacker

_ANY_SIZE = 16  # pixels. A font is the same at every size, so it is always embedded at this one.


def drawn_pieces(document: Any) -> list[tuple[DrawnPiece, bytes]]:
    """Return the facts and the PDF objects of each piece. A piece is the only child of a child of the body."""
    page = document.pages[0]
    _refuse_page_pictures(page._page_box)
    drawer = _Drawer(page._page_box, document.font_config)
    stand_in = painted_by(drawer.paint, page.width, page.height, document.url_fetcher, document.font_config)
    stand_in.color_profiles = document.color_profiles
    options = import_weasyprint().DEFAULT_OPTIONS
    pdf = weasy_module("pdf").generate_pdf(stand_in, None, 1, **options)
    packer = ObjectPacker(pdf)
    pieces = []
    for form, facts, own_fonts in drawer.drawn:
        fonts = None
        if own_fonts:
            fonts = weasy_module("pdf.fonts").build_fonts_dictionary(pdf, own_fonts, True, True, options)
            pdf.add_object(fonts)
        pieces.append((facts, packer.packed(form, fonts)))
    return pieces


def _refuse_page_pictures(page_box: Any) -> None:
    backgrounds = filter(None, (page_box.background, page_box.canvas_background))
    if any(layer.image for background in backgrounds for layer in background.layers):
        raise refuse("A sheet or card cannot have a picture behind the whole page.", "Put it on .leaf instead.")


class _Drawer:
    def __init__(self, page_box: Any, configuration: Any) -> None:
        self._page_box, self._configuration = page_box, configuration
        self._faces: dict[str, Any] = {}
        self.drawn: list[tuple[Any, DrawnPiece, dict[str, Any]]] = []  # each form, its facts and its own fonts

    def paint(self, stream: Any, scale: float) -> None:
        for box in self._pieces():
            width, height = (round(side) + 2 * INSET for side in (box.border_width(), box.border_height()))
            form = stream.add_group(0, 0, width, height)
            del form.extra["Group"]
            context = weasy_module("stacking").StackingContext.from_box(box, self._page_box)
            weasy_module("draw").draw_stacking_context(form, context)
            self.drawn.append((form, *self._take_fonts(stream._fonts)))
        stream._fonts.clear()  # Otherwise they would be embedded here.

    def _pieces(self) -> Iterator[Any]:
        [body] = self._page_box.children[0].children
        for holder in body.children:
            for box in holder.children:
                yield getattr(box, "_box", box)  # An absolute box stands in a placeholder.

    def _take_fonts(self, fonts: dict[str, Any]) -> tuple[DrawnPiece, dict[str, Any]]:
        """Return what the last piece used of the fonts, and have them forget it.

        A piece keeps its fonts if one cannot be found again, or lacks a glyph, whose number is then the piece's own.
        """
        used = {key: copy.copy(font) for key, font in fonts.items() if font.to_unicode}
        for font in fonts.values():
            font.widths, font.to_unicode, font.missing = {}, {}, {}
        is_system = any(is_system_font(font, self._configuration) for font in used.values())
        shared: dict[str, FontUse] = {}
        for font in used.values():
            if font.hash not in self._faces:
                self._faces[font.hash] = face_of(font, self._configuration, _ANY_SIZE)
            if font.missing or not self._faces[font.hash]:
                return DrawnPiece(fonts={}, has_system_fonts=is_system), used
            shared[font.hash] = use_of(font, self._faces[font.hash], _ANY_SIZE)
        return DrawnPiece(fonts=shared, has_system_fonts=is_system), {}
