"""The game's fonts, which are left out of a document's parts and embedded once for all of them."""

import importlib
import io
import zlib
from functools import cache
from typing import Any

from generator.press.part_facts import FontUse, PartFacts
from generator.press.weasy.loading import import_weasyprint, weasy_module

_PangoFace = tuple[str, int, int, str]  # family, weight, slant and variations, as Pango has them
_OBLIQUE, _ITALIC = 1, 2


@cache
def patch_font_names() -> None:
    """End each font's name with a checksum of its file, so that a page's fingerprint changes when it is redrawn."""
    font_class = weasy_module("pdf.fonts").Font
    set_up = font_class.__init__

    def with_checksum(font: Any, *arguments: Any) -> None:
        set_up(font, *arguments)
        font.name += b"-%08x" % zlib.crc32(font.file_content)

    font_class.__init__ = with_checksum


def is_system_font(font: Any, configuration: Any) -> bool:
    """Say whether the font is the computer's own, or lacks a glyph that one of the computer's might have had."""
    return bool(font.missing) or font.family not in getattr(configuration, "faces", ())


def leave_out_fonts(document: Any, facts: PartFacts) -> None:
    """Move each of the game's fonts from the document to its facts, if it can be found again by its face."""
    for key, font in list(document.fonts.items()):
        if is_system_font(font, document.font_config):
            facts["has_system_fonts"] = True  # It stays, since the numbers of missing glyphs differ from part to part.
        elif face := face_of(font, document.font_config, font.font_size):
            facts["fonts"][font.hash] = use_of(font, face, font.font_size)
            del document.fonts[key]


def use_of(font: Any, face: _PangoFace, size: float) -> FontUse:
    glyphs = {str(glyph): (font.widths[glyph], text) for glyph, text in font.to_unicode.items()}
    return FontUse(face=face, size=size, upright=not font.style, glyphs=glyphs)


def face_of(font: Any, configuration: Any, size: float) -> _PangoFace | None:
    """Return a face that loads this very font. One that we slant ourselves is found only by asking for a slant."""
    variations = ",".join(f"{axis}={value:g}" for axis, value in font.variations.items())
    for slant in dict.fromkeys((font.style, _OBLIQUE, _ITALIC)):
        face = font.family, font.weight, slant, variations
        if _font(configuration, face, size).hash == font.hash:
            return face
    return None


def _font(configuration: Any, face: _PangoFace, size: float) -> Any:
    """Load a face through Pango, as WeasyPrint does for a line of text."""
    family, weight, slant, variations = face
    text = weasy_module("text.ffi")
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
    font = weasy_module("pdf.fonts").Font(found, *weasy_module("text.fonts").get_pango_font_key(found)[1:])
    font.pango_font = found  # This owns the HarfBuzz font, and so must live as long.
    return font


def embedded_font(configuration: Any, use: FontUse) -> bytes:
    """Return a PDF whose catalog has the font, with only the glyphs in use, as /Shared."""
    font = _font(configuration, use["face"], use["size"])
    pdf, output = importlib.import_module("pydyf").PDF(), io.BytesIO()
    if use["upright"]:
        font.style = 0
    for glyph, (width, text) in use["glyphs"].items():
        font.widths[int(glyph)], font.to_unicode[int(glyph)] = width, text
    options = import_weasyprint().DEFAULT_OPTIONS
    [pdf.catalog["Shared"]] = (
        weasy_module("pdf.fonts").build_fonts_dictionary(pdf, {0: font}, True, True, options).values()
    )
    pdf.write(output)
    return output.getvalue()
