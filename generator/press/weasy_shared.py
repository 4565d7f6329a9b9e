"""Fonts and drawings, which are left out of a document's parts and embedded once for all of them.

Like weasy.py, it relies on WeasyPrint's private behaviour. tests/press/test_parts.py fails when that changes.
"""

import hashlib
import importlib
import io
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from types import SimpleNamespace
from typing import Any

from generator.press.part_facts import DRAWING, FontUse, PartFacts, SharedDrawing

_left_out: ContextVar[dict[str, SharedDrawing] | None] = ContextVar("left_out", default=None)


def module(name: str) -> Any:
    return importlib.import_module(f"weasyprint.{name}")


@cache
def take_over_drawing() -> None:
    """Call it once WeasyPrint is imported."""
    picture, paths = module("images").SVGImage, module("svg.path")
    point = paths.point

    def draw_or_name(image: Any, stream: Any, width: float, height: float, style: Any) -> None:
        drawings, elements = _left_out.get(), image._svg.tree._etree_node.iter()
        if drawings is None or not image._base_url or any(e.tag.endswith(("text", "image")) for e in elements):
            _draw(image, stream, width, height)
            return
        drawing = SharedDrawing(address=image._base_url, width=round(width, 3), height=round(height, 3))
        name = DRAWING + hashlib.sha256(repr(drawing).encode()).hexdigest()[:12]
        drawings[name] = drawing
        stream.draw_x_object(name)

    def plain_point(svg: Any, text: str, font_size: float) -> Any:
        """Looking for units, which a path never has, is a third of the time that it takes to draw."""
        try:
            x, y, *rest = text.split(" ", 2)
            return float(x), float(y), "".join(rest)
        except ValueError:
            return point(svg, text, font_size)

    picture.draw, paths.point = draw_or_name, plain_point


def _draw(image: Any, stream: Any, width: float, height: float) -> None:
    """WeasyPrint's own would also swallow an order to stop, and half a picture would then be stored."""
    try:
        image._svg.draw(stream, width, height, image._base_url, image._context)
    except Exception:
        module("logger").LOGGER.error("Failed to render SVG image %s", image._base_url)


@contextmanager
def leaving_out_drawings(facts: PartFacts) -> Iterator[None]:
    """Those with words or photographs stay, since they need the document."""
    token = _left_out.set(facts["drawings"])
    try:
        yield
    finally:
        _left_out.reset(token)


def embedded_drawing(configuration: Any, fetcher: Any, drawing: SharedDrawing) -> bytes:
    """A PDF whose catalog has it as /Shared."""
    address, width, height = drawing["address"], drawing["width"], drawing["height"]
    options = importlib.import_module("weasyprint").DEFAULT_OPTIONS
    image, forms = module("images").get_image_from_uri({}, fetcher, options, address), []

    def paint(stream: Any, scale: float) -> None:
        forms.append(form := stream.add_group(-width, -height, 3 * width, 3 * height))
        del form.extra["Group"]
        _draw(image, form, width, height)

    bleed = dict.fromkeys(("top", "right", "bottom", "left"), 0)
    page = SimpleNamespace(width=1, height=1, bleed=bleed, links=[], anchors={}, bookmarks=[], forms={}, paint=paint)
    metadata = module("pdf.metadata").DocumentMetadata()
    document = module("document").Document([page], metadata, fetcher, configuration, {}, None)
    return bytes(document.write_pdf(finisher=lambda _, pdf: pdf.catalog.update(Shared=forms[0].reference)))


def is_system_font(font: Any, configuration: Any) -> bool:
    """Or one that lacks a glyph, which a system's font might have had."""
    return bool(font.missing) or font.family not in getattr(configuration, "faces", ())


def leave_out_fonts(document: Any, facts: PartFacts) -> None:
    """Those of the game's that can be found again. The numbers of missing glyphs differ from part to part."""
    configuration = document.font_config
    for key, font in list(document.fonts.items()):
        if is_system_font(font, configuration):
            facts["has_system_fonts"] = True
            continue
        variations = ",".join(f"{axis}={value:g}" for axis, value in font.variations.items())
        for face in ((font.family, font.weight, slant, variations) for slant in dict.fromkeys((font.style, 1, 2))):
            if _font(configuration, face, font.font_size).hash == font.hash:
                glyphs = {str(glyph): (font.widths[glyph], text) for glyph, text in font.to_unicode.items()}
                facts["fonts"][font.hash] = FontUse(
                    face=face, size=font.font_size, upright=not font.style, glyphs=glyphs
                )
                del document.fonts[key]
                break


def _font(configuration: Any, face: tuple[str, int, int, str], size: float) -> Any:
    text, (family, weight, slant, variations) = module("text.ffi"), face
    ffi, pango = text.ffi, text.pango
    wanted = ffi.gc(pango.pango_font_description_new(), pango.pango_font_description_free)
    pango.pango_font_description_set_family(wanted, family.encode())
    pango.pango_font_description_set_weight(wanted, weight)
    pango.pango_font_description_set_style(wanted, slant)
    pango.pango_font_description_set_absolute_size(wanted, size * text.TO_UNITS)
    if variations:
        pango.pango_font_description_set_variations(wanted, variations.encode())
    context = ffi.gc(pango.pango_font_map_create_context(configuration.font_map), text.gobject.g_object_unref)
    pango.pango_context_set_round_glyph_positions(context, False)
    found = ffi.gc(pango.pango_font_map_load_font(configuration.font_map, context, wanted), text.gobject.g_object_unref)
    font = module("pdf.fonts").Font(found, *module("text.fonts").get_pango_font_key(found)[1:])
    font.pango_font = found  # which owns its HarfBuzz font
    return font


def embedded_font(configuration: Any, use: FontUse) -> bytes:
    """A PDF whose catalog has it as /Shared."""
    font = _font(configuration, use["face"], use["size"])
    pdf, output = importlib.import_module("pydyf").PDF(), io.BytesIO()
    if use["upright"]:
        font.style = 0
    for glyph, (width, text) in use["glyphs"].items():
        font.widths[int(glyph)], font.to_unicode[int(glyph)] = width, text
    options = importlib.import_module("weasyprint").DEFAULT_OPTIONS
    [pdf.catalog["Shared"]] = module("pdf.fonts").build_fonts_dictionary(pdf, {0: font}, True, True, options).values()
    pdf.write(output)
    return output.getvalue()
