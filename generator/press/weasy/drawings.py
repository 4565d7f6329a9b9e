"""SVG drawings, which are left out of a document's parts and embedded once for all of them."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, partial
from types import SimpleNamespace
from typing import Any

from generator.press.part_facts import DRAWING, PartFacts, SharedDrawing
from generator.press.weasy.loading import import_weasyprint, weasy_module

_left_out: ContextVar[dict[str, SharedDrawing] | None] = ContextVar("left_out", default=None)


@cache
def patch_drawings() -> None:
    weasy_module("images").SVGImage.draw = _draw_or_leave_out
    paths = weasy_module("svg.path")
    paths.point = partial(_plain_point, paths.point)


def _plain_point(original: Any, svg: Any, text: str, font_size: float) -> Any:
    """Read a point of a path without looking for units, which a path never has."""
    try:
        x, y, *rest = text.split(" ", 2)
        return float(x), float(y), "".join(rest)
    except ValueError:
        return original(svg, text, font_size)


def _draw_or_leave_out(image: Any, stream: Any, width: float, height: float, style: Any) -> None:
    drawings, elements = _left_out.get(), image._svg.tree._etree_node.iter()
    if drawings is None or not image._base_url or any(e.tag.endswith(("text", "image")) for e in elements):
        _draw(image, stream, width, height)
        return
    drawing = SharedDrawing(address=image._base_url, width=round(width, 3), height=round(height, 3))
    name = DRAWING + hashlib.sha256(repr(drawing).encode()).hexdigest()[:12]
    drawings[name] = drawing
    stream.draw_x_object(name)


def _draw(image: Any, stream: Any, width: float, height: float) -> None:
    """Draw the picture. WeasyPrint's own method would swallow an order to stop, and half a picture would be stored."""
    try:
        image._svg.draw(stream, width, height, image._base_url, image._context)
    except Exception:
        weasy_module("logger").LOGGER.error("Failed to render SVG image %s", image._base_url)


@contextmanager
def leaving_out_drawings(facts: PartFacts) -> Iterator[None]:
    """List drawings in the facts, and draw only their names. Those with words or photographs are still drawn."""
    token = _left_out.set(facts["drawings"])
    try:
        yield
    finally:
        _left_out.reset(token)


def embedded_drawing(configuration: Any, fetcher: Any, drawing: SharedDrawing) -> bytes:
    """Return a PDF whose catalog has the drawing as /Shared."""
    address, width, height = drawing["address"], drawing["width"], drawing["height"]
    options = import_weasyprint().DEFAULT_OPTIONS
    image, forms = weasy_module("images").get_image_from_uri({}, fetcher, options, address), []

    def paint(stream: Any, scale: float) -> None:
        form = stream.add_group(-width, -height, 3 * width, 3 * height)
        forms.append(form)
        del form.extra["Group"]
        _draw(image, form, width, height)

    document = painted_by(paint, 1, 1, fetcher, configuration)
    return bytes(document.write_pdf(finisher=lambda _, pdf: pdf.catalog.update(Shared=forms[0].reference)))


def painted_by(
    paint: Callable[[Any, float], None], width: float, height: float, fetcher: Any, configuration: Any
) -> Any:
    """Return a document of one page, which `paint` draws when it is given the page's stream and scale."""
    bleed = dict.fromkeys(("top", "right", "bottom", "left"), 0)
    page = SimpleNamespace(
        width=width, height=height, bleed=bleed, links=[], anchors={}, bookmarks=[], forms={}, paint=paint
    )
    metadata = weasy_module("pdf.metadata").DocumentMetadata()
    return weasy_module("document").Document([page], metadata, fetcher, configuration, {}, None)
