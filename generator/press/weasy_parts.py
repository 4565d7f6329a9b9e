"""WeasyPrint's side of a document in parts: pages that do not know their numbers.

Like weasy.py, it relies on WeasyPrint's private behaviour. tests/press/test_parts.py fails when that changes.
"""

import importlib
import re
import zlib
from collections.abc import Iterator
from contextvars import ContextVar
from functools import cache, partial
from typing import Any

from generator.press.part_facts import MARGINS, NUMBER, NUMBER_SIGN, NumberRun, PageFacts, PartFacts
from generator.press.weasy_shared import leave_out_fonts, leaving_out_drawings, module

_ZEROS = re.compile(f"{NUMBER_SIGN}(0+)")
_PLAIN = ("LineBox", "InlineBox", "TextBox")
_SIDES = ("left", "right")
_either_side: ContextVar[Any] = ContextVar("either_side", default=None)  # the HTML, while it is laid out


@cache
def _add_hooks() -> None:
    layout, draw = module("layout"), module("draw")
    margin_boxes, draw_text, draw_inline = layout.make_margin_boxes, draw.draw_text, draw.draw_inline_level

    def for_either_side(context: Any, page: Any, state: Any) -> Iterator[Any]:
        if not (html := _either_side.get()):
            yield from margin_boxes(context, page, state)
            return
        for side in _SIDES:
            page.page_type = page.page_type._replace(side=side)
            module("layout.page").set_page_type_computed_styles(page.page_type, html, context.style_for)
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

    lines = module("layout.inline")
    lines.get_next_linebox = partial(_remembered_line, lines.get_next_linebox)
    layout.make_margin_boxes, draw.draw_text, draw.draw_inline_level = for_either_side, text, inline


def _remembered_line(lay_out: Any, context: Any, box: Any, top: float, space: float, skip: Any, *more: Any) -> Any:
    """To balance columns, WeasyPrint lays out all that is in them over and over. A plain line need only be moved."""
    if not (context.in_column and _either_side.get()) or context.excluded_shapes or more[3:] != (None, None):
        return lay_out(context, box, top, space, skip, *more)
    known, key = vars(box).setdefault("lines", {}), (repr(skip), more[0].width)
    if key not in known:
        line, rest = lay_out(context, box, top, space, skip, *more)
        if line is None or any(type(part).__name__ not in _PLAIN for part in line.descendants(True)):
            return line, rest
        known[key] = line, rest, box.position_x, top
    line, rest, first_left, first_top = known[key]
    line = line.deepcopy()
    line.translate(box.position_x - first_left, top - first_top)
    return line, rest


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
    ending = _ending(document.pages)
    if start and not runs_on:
        del pages[0], document.pages[0]
    links = sorted({link[1] for page in document.pages for link in page.links if link[0] == "internal"})
    facts = PartFacts(
        pages=pages,
        runs_on=runs_on,
        continues=False,
        ending=ending,
        numbers=[],
        fonts={},
        drawings={},
        links=links,
        has_system_fonts=False,
        warnings=[],
    )
    for page in document.pages:
        page.anchors, page.bookmarks = {}, []
        _find_numbers(page._page_box, facts["numbers"])
        page.paint = partial(_paint, page, page.paint, document, facts)
    document.pages[0].anchors = dict.fromkeys(links, (0, 0, 0, 0))  # or links to other parts would be dropped
    finisher = partial(_tidy_tags, zlib.crc32(repr(pages).encode())) if tagged else None
    with leaving_out_drawings(facts):
        return facts, bytes(document.write_pdf(finisher=finisher, pdf_tags=tagged, uncompressed_pdf=True))


def _tidy_tags(part: int, document: Any, pdf: Any) -> None:
    """Over half of the elements only wrap a line's text. They tell a reader nothing, and binding them is slow."""
    heirs: dict[bytes, bytes] = {}

    def named(reference: bytes) -> Any:
        return pdf.objects[int(reference.split()[0])]

    def kept(element: Any, parent: Any) -> Iterator[int | bytes]:
        for kid in element["K"]:
            child: Any = {} if isinstance(kid, int) else named(kid)
            if child.get("S") in ("/Span", "/NonStruct") and kid not in links:
                child.free, heirs[kid] = "f", parent.reference
                yield from kept(child, parent)
                continue
            if "S" in child:
                child["P"] = parent.reference
                tidy(child)
            yield kid

    def tidy(element: Any) -> None:
        element["K"][:] = list(kept(element, element))
        if "ID" in element:  # a header cell's is made of its table's number, which other parts use too
            element["ID"].string = f"{part:x}-{element['ID'].string}"

    root = named(pdf.catalog["StructTreeRoot"])
    owners_of = named(root["ParentTree"])["Nums"][1::2]  # each page's marks, and then each link
    links = set(owners_of[len(document.pages) :])
    for reference in named(root["K"][0])["K"]:
        tidy(named(reference))
    for owners in owners_of[: len(document.pages)]:
        owners[:] = [heirs.get(owner, owner) for owner in owners]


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


def _ending(pages: list[Any]) -> tuple[float, str]:
    strings = dict(pair for page in pages for box in page._page_box.descendants() for pair in box.string_set or ())
    quoted = {name: "".join(f"\\{ord(letter):06x}" for letter in text) for name, text in strings.items()}
    named = ", ".join(f"{name} '{text}'" for name, text in quoted.items()) or "none"
    page = pages[-1]._page_box
    last = [page.children[0]]  # the root, its last block, and so on
    while blocks := [box for box in getattr(last[-1], "children", ()) if _is_block(box)]:
        last.append(blocks[-1])
    body = last[:2][-1]
    foot = body.border_box_y() + body.border_height()
    margin = max(
        box.margin_bottom for box in last if box is body or box.border_box_y() + box.border_height() > foot - 0.01
    )
    height = min(foot - page.content_box_y(), page.height)
    return round(height, 3), f"margin-bottom:{margin:.3f}px; string-set:{named}"


def _is_block(box: Any) -> bool:
    return isinstance(box, module("formatting_structure.boxes").BlockLevelBox) and bool(box.is_in_normal_flow())


def _end(box: Any) -> float:
    """A box that goes on overleaf reaches the foot of the page, so only what shows is counted."""
    children = getattr(box, "children", ())
    if type(box).__name__ == "LineBox":
        return float(box.position_y + box.height)
    shows = not children or box.border_bottom_width or (box.background and box.element_tag not in ("html", "body"))
    own = box.border_box_y() + box.border_height() if shows and box.border_height() else 0
    return float(max([own, *map(_end, children)]))


def _find_numbers(box: Any, numbers: list[NumberRun], line: Any = None, target: str = "") -> None:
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


def _leave_number(box: Any, numbers: list[NumberRun], target: str, alignment: float, stream: Any, draw: Any) -> None:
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
        NumberRun(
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
    style = repr([box.style[name] for name in module("css.properties").INITIAL_VALUES if name.startswith("font")])
    if style not in known:
        sample, scratch = box.copy(), stream.clone(tags=None)
        sample.text = "0123456789"
        sample.pango_layout = module("text.line_break").create_layout(sample.text, box.style, None, None, 0)
        module("draw.text").draw_first_line(scratch, sample, "clip", "none", module("matrix").Matrix())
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
                context = module("stacking").StackingContext.from_box(margin, box)
                module("draw").draw_stacking_context(stream, context)
    stream._tags = tags
    if page is document.pages[-1]:
        leave_out_fonts(document, facts)
