"""WeasyPrint's side of a document in parts: pages that do not know their numbers, and fonts that are left out.

Like weasy.py, it relies on WeasyPrint's private behaviour. tests/press/test_parts.py fails when that changes.
"""

import importlib
import io
import re
import zlib
from collections.abc import Iterator
from contextvars import ContextVar
from functools import cache, partial
from typing import Any

from generator.press.part_facts import MARGINS, NUMBER, NUMBER_SIGN, FontUse, Number, PageFacts, PartFacts

_ZEROS = re.compile(f"{NUMBER_SIGN}(0+)")
_SIDES = ("left", "right")
_either_side: ContextVar[Any] = ContextVar("either_side", default=None)  # the HTML, while it is laid out


def _module(name: str) -> Any:
    return importlib.import_module(f"weasyprint.{name}")


@cache
def _add_hooks() -> None:
    layout, draw = _module("layout"), _module("draw")
    margin_boxes, draw_text, draw_inline = layout.make_margin_boxes, draw.draw_text, draw.draw_inline_level

    def for_either_side(context: Any, page: Any, state: Any) -> Iterator[Any]:
        if not (html := _either_side.get()):
            yield from margin_boxes(context, page, state)
            return
        for side in _SIDES:
            page.page_type = page.page_type._replace(side=side)
            _module("layout.page").set_page_type_computed_styles(page.page_type, html, context.style_for)
            for box in margin_boxes(context, page, state):
                box.side = side
                yield box

    def text(stream: Any, box: Any, *more: Any) -> None:
        if hasattr(box, "leave_number"):
            box.leave_number(stream, partial(draw_text, stream, box, *more))
        else:
            draw_text(stream, box, *more)

    def inline(stream: Any, page: Any, box: Any, *more: Any) -> None:
        if hasattr(box, "has_number"):  # a short number draws the rest of its line back, and nothing else
            with stream.stacked():
                draw_inline(stream, page, box, *more)
        else:
            draw_inline(stream, page, box, *more)

    layout.make_margin_boxes, draw.draw_text, draw.draw_inline_level = for_either_side, text, inline


def set_part(source: Any, options: dict[str, Any], start: float, either_side: bool, tagged: bool) -> tuple[Any, bytes]:
    """`start` is the height of the empty space with which the HTML begins. Gives its PartFacts and its PDF."""
    _add_hooks()
    token = _either_side.set(source if either_side else None)
    try:
        document = source.render(**options)
    finally:
        _either_side.reset(token)
    pages = list(map(_page_facts, document.pages))
    runs_on = bool(start) and (len(pages) == 1 or pages[0]["end"] > pages[0]["area"][1] + start + 1)
    if start and not runs_on:
        del pages[0], document.pages[0]
    links = sorted({link[1] for page in document.pages for link in page.links if link[0] == "internal"})
    facts = PartFacts(
        pages=pages, runs_on=runs_on, numbers=[], fonts={}, links=links, has_system_fonts=False, warnings=[]
    )
    for page in document.pages:
        page.anchors, page.bookmarks = {}, []
        _find_numbers(page._page_box, facts["numbers"])
        page.paint = partial(_paint, page, page.paint, document, facts)
    document.pages[0].anchors = dict.fromkeys(links, (0, 0, 0, 0))  # or links to other parts would be dropped
    finisher = partial(_name_headers_apart, zlib.crc32(repr(pages).encode()))
    return facts, bytes(document.write_pdf(finisher=finisher, pdf_tags=tagged, uncompressed_pdf=True))


def _name_headers_apart(part: int, document: Any, pdf: Any) -> None:
    """Tables' header cells are named for their objects' numbers, which other parts use too."""
    for element in pdf.objects:
        if isinstance(element, dict) and "ID" in element:
            element["ID"].string = f"{part:x}-{element['ID'].string}"


def _page_facts(page: Any) -> PageFacts:
    box = page._page_box
    left, top = box.content_box_x(), box.content_box_y()
    flow = [child for child in box.children if not hasattr(child, "at_keyword")]
    return PageFacts(
        anchors=page.anchors,
        bookmarks=[(level, words, *point, state == "closed") for level, words, point, state in page.bookmarks],
        height=page.height,
        area=(left, top, left + box.width, top + box.height),
        end=min(max(top, *map(_end, flow)), top + box.height),
    )


def _end(box: Any) -> float:
    """A box that goes on overleaf reaches the foot of the page, so only what shows is counted."""
    children = getattr(box, "children", ())
    if type(box).__name__ == "LineBox":
        return float(box.position_y + box.height)
    shows = not children or box.border_bottom_width or (box.background and box.element_tag not in ("html", "body"))
    own = box.border_box_y() + box.border_height() if shows and box.border_height() else 0
    return float(max([own, *map(_end, children)]))


def _find_numbers(box: Any, numbers: list[Number], line: Any = None, target: str = "") -> None:
    box = getattr(box, "_box", box)  # an absolute box, in place of its placeholder
    if box.element is not None and (address := box.element.get("href", "")).startswith("#"):
        target = address[1:]
    if _ZEROS.search(getattr(box, "text", "")) and line and (box.element is None or "::" in box.element_tag):
        line.has_number = True
        alignment = {"right": 1, "end": 1, "center": 0.5}.get(box.style["text_align_all"], 0)
        if box.style["direction"] == "rtl" or any(other.is_leader for other in line.descendants()):
            alignment = 1
        box.leave_number = partial(_leave_number, box, numbers, target, alignment)
    for child in getattr(box, "children", ()):
        _find_numbers(child, numbers, box if type(box).__name__ == "LineBox" else line, target)


def _leave_number(box: Any, numbers: list[Number], target: str, alignment: float, stream: Any, draw: Any) -> None:
    """Draws the text, and takes that out of the page again to keep what comes before and after the zeros."""
    first = len(stream.stream)
    stream.stream.append(b"")  # or it would join the text before it
    draw()
    drawn = _operators(stream.stream[first + 1 :])
    del stream.stream[first:]
    if not drawn:  # it is hidden
        return
    digits, count = _digits(box, stream), len(_ZEROS.findall(box.text)[0])
    zeros = list(re.finditer(rf"{digits[0][0]}(?:(?:>[-\d.]+<)*{digits[0][0]}){{{count - 1}}}", drawn))[-1]
    stream.stream.append(NUMBER + b"%d" % len(numbers))
    numbers.append(
        Number(
            target=target,
            before=drawn[: zeros.start()],
            after=drawn[zeros.end() :],
            digits=digits,
            room=digits[0][1] * count,
            alignment=alignment,
        )
    )


def _operators(items: list[Any]) -> str:
    return b"\n".join(map(importlib.import_module("pydyf")._to_bytes, items)).decode("latin-1")


def _digits(box: Any, stream: Any) -> list[tuple[str, float]]:
    """In the box's own style, which also puts them among the glyphs to embed."""
    known = vars(stream).setdefault("digits", {})
    style = repr([box.style[name] for name in _module("css.properties").INITIAL_VALUES if name.startswith("font")])
    if style not in known:
        sample, scratch = box.copy(), stream.clone(tags=None)
        sample.text = "0123456789"
        sample.pango_layout = _module("text.line_break").create_layout(sample.text, box.style, None, None, 0)
        _module("draw.text").draw_first_line(scratch, sample, "clip", "none", _module("matrix").Matrix())
        drawn = _operators(scratch.stream)
        name, size = re.findall(r"/(\w+) ([\d.]+) Tf", drawn)[0]
        font = next(font for font in stream._fonts.values() if font.hash == name)
        glyphs = re.findall("." * (2 if font.bitmap else 4), "".join(re.findall(r"<(\w*)>", drawn)))
        known[style] = [(glyph, font.widths.get(int(glyph, 16), 500) * float(size) / 1000) for glyph in glyphs]
    return list(known[style])


def _paint(page: Any, paint: Any, document: Any, facts: PartFacts, stream: Any, scale: float) -> None:
    """The page, and then the margin boxes that it would have on the left and on the right."""
    box = page._page_box
    margins = [child for child in box.children if hasattr(child, "side")]
    box.children = [child for child in box.children if not hasattr(child, "side")]
    paint(stream, scale)
    tags, stream._tags = stream._tags, None
    for side in _SIDES:
        stream.stream += [MARGINS.strip(), f"1 0 0 -1 0 {page.height * scale:f} cm"]
        with stream.stacked():
            stream.transform(a=scale, d=scale)
            for margin in (margin for margin in margins if margin.side == side):
                context = _module("stacking").StackingContext.from_box(margin, box)
                _module("draw").draw_stacking_context(stream, context)
    stream._tags = tags
    if page is document.pages[-1]:
        _leave_out_fonts(document, facts)


def is_system_font(font: Any, configuration: Any) -> bool:
    """Or one that lacks a glyph, which a system's font might have had."""
    return bool(font.missing) or font.family not in getattr(configuration, "faces", ())


def _leave_out_fonts(document: Any, facts: PartFacts) -> None:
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
    text, (family, weight, slant, variations) = _module("text.ffi"), face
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
    font = _module("pdf.fonts").Font(found, *_module("text.fonts").get_pango_font_key(found)[1:])
    font.pango_font = found  # which owns its HarfBuzz font
    return font


def embedded_font(configuration: Any, use: FontUse) -> bytes:
    """A PDF with no pages, whose catalog has the font as /Font."""
    font = _font(configuration, use["face"], use["size"])
    pdf, output = importlib.import_module("pydyf").PDF(), io.BytesIO()
    if use["upright"]:
        font.style = 0
    for glyph, (width, text) in use["glyphs"].items():
        font.widths[int(glyph)], font.to_unicode[int(glyph)] = width, text
    options = importlib.import_module("weasyprint").DEFAULT_OPTIONS
    [pdf.catalog["Font"]] = _module("pdf.fonts").build_fonts_dictionary(pdf, {0: font}, True, True, options).values()
    pdf.write(output)
    return output.getvalue()
