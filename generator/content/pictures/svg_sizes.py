"""How large a drawing says that it is."""

import re
from xml.etree.ElementTree import Element

_PIXELS_IN = {"": 1, "px": 1, "pt": 4 / 3, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "em": 16}
_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
_LEAST, _MOST = 1e-9, 1e9


def shown_size(root: Element) -> tuple[float, float] | None:
    """Return the drawing's width and height in CSS pixels, or None if it does not say."""
    width, height = _length(root, "width"), _length(root, "height")
    if not (box := view_box(root)):
        return None
    width = width or (height * box[2] / box[3] if height else box[2])
    return width, height or width * box[3] / box[2]


def view_box(root: Element) -> tuple[float, ...] | None:
    """Return the left, top, width and height of the drawing's page in its own units, or None if it does not say."""
    written = tuple(map(float, re.findall(_NUMBER, root.get("viewBox", "")[:200])))
    for box in (written, (0, 0, _length(root, "width"), _length(root, "height"))):
        if len(box) == 4 and all(_LEAST < side < _MOST for side in box[2:]):
            return box
    return None


def _length(root: Element, side: str) -> float:
    found = re.fullmatch(rf"({_NUMBER})([a-z]*)", root.get(side, "").strip()[:50])
    length = float(found[1]) * _PIXELS_IN.get(found[2], 0) if found else 0
    return length if _LEAST < length < _MOST else 0
