"""Which drawings WeasyPrint prints as a browser does. These rules come from comparing the two, pixel by pixel."""

import re
from xml.etree.ElementTree import Element

from generator.content.pictures.svg import TEXT_PROPERTIES, Drawing, names
from generator.content.pictures.svg_sizes import view_box

_SHAPES = names("path rect circle ellipse line polyline polygon")
_ELEMENTS = _SHAPES | names("g defs clipPath")
_ATTRIBUTES = names(
    """id x y width height cx cy r rx ry x1 y1 x2 y2 d points viewBox preserveAspectRatio transform color
    display fill fill-opacity fill-rule opacity stroke stroke-dasharray stroke-dashoffset stroke-linecap stroke-linejoin
    stroke-miterlimit stroke-opacity stroke-width clip-path"""
)
# These change nothing on paper, in a drawing that has only the elements above.
_IDLE_ATTRIBUTES = TEXT_PROPERTIES | names(
    """color-interpolation-filters flood-color flood-opacity image-rendering isolation lighting-color overflow
    shape-rendering clip-rule stop-color stop-opacity"""
)
_IDLE_VALUES = re.compile(
    r"none|normal|visible|transparent|userSpaceOnUse|(markers )?fill (markers )?stroke( markers)?"
)
_MISDRAWN_PATH = re.compile(r"[Tt]|A\s*0(\.0*)?[\s,]")  # smooth quadratic curves, and arcs of no radius
_TRANSLUCENT = re.compile(r"rgba|hsla|transparent|.*/|#(\w{4}|\w{8})$")
_WHOLE = re.compile(r"1(\.0*)?|100%")
_MOST_SHAPES, _MOST_PATH_DATA = 20_000, 2 * 1024 * 1024  # it takes many seconds over more


def as_vector(drawing: Drawing) -> Element | None:
    """Return a copy without the attributes that change nothing, or None if WeasyPrint would misdraw some part."""
    root, *inside = drawing.root.iter()
    path_data = sum(len(element.get("d", "") + element.get("points", "")) for element in inside)
    if drawing.shapes > _MOST_SHAPES or path_data > _MOST_PATH_DATA:
        return None
    if "transform" in root.attrib or "clip-path" in root.attrib or any(e.tag not in _ELEMENTS for e in inside):
        return None
    if not all(map(_is_drawn_right, (root, *inside))):
        return None
    vector = _copy(root)
    for name in ("x", "y"):  # browsers ignore them here
        vector.attrib.pop(name, None)
    # An inner <svg> clips what lies beside the drawing's page, which would otherwise spill onto ours.
    if box := view_box(root):
        edges = dict(zip(("x", "y", "width", "height"), map(str, box), strict=True))
        page = Element("svg", edges, viewBox=" ".join(edges.values()))
        page.extend(vector)
        vector[:] = [page]
    return vector


def _is_drawn_right(element: Element) -> bool:
    for name, value in element.items():
        if name not in _ATTRIBUTES and name not in _IDLE_ATTRIBUTES and not _IDLE_VALUES.fullmatch(value):
            return False
        if value == "currentcolor" or (name != "clip-path" and "url(" in value):
            return False
    if element.tag == "clipPath":
        return (
            len(element) == 1
            and element[0].tag in _SHAPES
            and not any(e.get("clip-rule") == "evenodd" or "clip-path" in e.attrib for e in element.iter())
        )
    # A translucent group is cut to a box that takes no account of what is turned or moved inside it.
    if element.tag not in _SHAPES and not _WHOLE.fullmatch(element.get("opacity", "1")):
        return False
    # In a PDF, the fill does not show through a translucent outline.
    if not _WHOLE.fullmatch(element.get("stroke-opacity", "1")) or _TRANSLUCENT.match(element.get("stroke", "")):
        return False
    return not _MISDRAWN_PATH.search(element.get("d", ""))


def _copy(element: Element) -> Element:
    copy = Element(element.tag, {name: value for name, value in element.items() if name in _ATTRIBUTES})
    copy.extend(map(_copy, element))
    return copy
