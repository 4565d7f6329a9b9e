"""Typesetting one part of a document: pages that know neither their numbers nor their sides."""

import zlib
from collections.abc import Iterator
from contextvars import ContextVar
from functools import cache, partial
from typing import Any

from generator.press.part_facts import MARGINS, PageFacts, PartFacts
from generator.press.weasy.drawings import leaving_out_drawings
from generator.press.weasy.fonts import leave_out_fonts
from generator.press.weasy.loading import weasy_module
from generator.press.weasy.page_numbers import mark_numbers
from generator.press.weasy.tags import tidy_tags

_SIDES = ("left", "right")
_either_side: ContextVar[Any] = ContextVar("either_side", default=None)  # the HTML, while it is laid out


@cache
def patch_margin_boxes() -> None:
    layout = weasy_module("layout")
    layout.make_margin_boxes = partial(_margin_boxes, layout.make_margin_boxes)


def _margin_boxes(original: Any, context: Any, page: Any, state: Any) -> Iterator[Any]:
    """Yield the page's margin boxes: for a part, those that it would have on the left and also on the right."""
    html = _either_side.get()
    if not html:
        yield from original(context, page, state)
        return
    for side in _SIDES:
        page.page_type = page.page_type._replace(side=side)
        weasy_module("layout.page").set_page_type_computed_styles(page.page_type, html, context.style_for)
        for box in original(context, page, state):
            box.side = side
            yield box


def set_part(source: Any, options: dict[str, Any], start: float, either_side: bool, tagged: bool) -> tuple[Any, bytes]:
    """Return the part's facts and its PDF. `start` is the height of the empty space with which the HTML begins."""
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
        mark_numbers(page._page_box, facts["numbers"])
        page.paint = partial(_paint, page, page.paint, document, facts)
    document.pages[0].anchors = dict.fromkeys(links, (0, 0, 0, 0))  # Otherwise links to other parts are dropped.
    finisher = partial(tidy_tags, zlib.crc32(repr(pages).encode())) if tagged else None
    with leaving_out_drawings(facts):
        # It is compressed because pikepdf reads the objects in a stream much faster than loose ones.
        return facts, bytes(document.write_pdf(finisher=finisher, pdf_tags=tagged))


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
        level_end=_level_end(flow[0]),
    )


def _ending(pages: list[Any]) -> tuple[float, str]:
    """Return the height and the style of an empty block that could stand for the part on its last page."""
    page = pages[-1]._page_box
    last = [page.children[0]]  # the root, its last block, and so on
    while blocks := [box for box in getattr(last[-1], "children", ()) if _is_block(box)]:
        last.append(blocks[-1])
    body = last[1] if len(last) > 1 else last[0]
    foot = _foot(body)
    margin = max(box.margin_bottom for box in last if _foot(box) > foot - 0.01)
    height = min(foot - page.content_box_y(), page.height)
    return round(height, 3), f"margin-bottom:{margin:.3f}px; string-set:{_named_strings(pages)}"


def _named_strings(pages: list[Any]) -> str:
    """Return a value for `string-set` that gives each named string, such as the running head, its last text."""
    strings: dict[str, str] = {}
    for page in pages:
        for box in page._page_box.descendants():
            strings.update(box.string_set or ())
    escaped = {name: "".join(f"\\{ord(letter):06x}" for letter in text) for name, text in strings.items()}
    return ", ".join(f"{name} '{text}'" for name, text in escaped.items()) or "none"


def _foot(box: Any) -> float:
    return float(box.border_box_y() + box.border_height())


def _is_block(box: Any) -> bool:
    return isinstance(box, weasy_module("formatting_structure.boxes").BlockLevelBox) and bool(box.is_in_normal_flow())


def _end(box: Any) -> float:
    """Return where what shows of the box ends. A box that goes on overleaf reaches the foot of the page unseen."""
    children = getattr(box, "children", ())
    if type(box).__name__ == "LineBox":
        return float(box.position_y + box.height)
    shows = not children or box.border_bottom_width or (box.background and box.element_tag not in ("html", "body"))
    own = _foot(box) if shows and box.border_height() else 0
    return float(max([own, *map(_end, children)]))


def _level_end(box: Any) -> float:
    """Return where the box would end if its last columns shared their contents evenly."""
    blocks = [child for child in getattr(box, "children", ()) if _is_block(child)]
    if not blocks:
        return _end(box)
    count, top = box.style["column_count"], blocks[-1].position_y
    if blocks[-1].is_column and box.style["column_fill"] == "auto" and count != "auto":
        return float(top + sum(max(_end(column) - top, 0) for column in blocks if column.position_y == top) / count)
    return _end(box) if blocks[-1].is_column else _level_end(blocks[-1])


def _paint(page: Any, paint: Any, document: Any, facts: PartFacts, stream: Any, scale: float) -> None:
    """Draw the page, and then the margin boxes that it would have on the left and on the right."""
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
                context = weasy_module("stacking").StackingContext.from_box(margin, box)
                weasy_module("draw").draw_stacking_context(stream, context)
    stream._tags = tags
    if page is document.pages[-1]:
        leave_out_fonts(document, facts)
