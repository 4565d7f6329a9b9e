"""Keeping the text of an element marked data-fit inside it: "words" get hyphens, and a "number" gets smaller type."""

import re
from collections.abc import Callable

from generator.layout.nodes import SlotBlock

# Measuring takes time, and one or two characters fit anywhere.
_MARKED = re.compile(r'( data-fit="(number|words)"[^<>]*>)(?!&nbsp;<)([^<>]{3,})(?=</)')
_BEFORE_UNIT = re.compile(r"(?<=\d)\xa0(?=\D)")


def _wrapping(kind: str, text: str) -> str:
    return "white-space:nowrap" if kind == "number" and " " not in text else "overflow-wrap:normal"


def with_gauges(html: str) -> str:
    """Return the HTML with anchors that give each text's width and its room. It looks the same if everything fits."""

    def gauged(found: re.Match[str]) -> str:
        return (
            f'{found[1]}<data data-anchor="room:{found.start()}" style="display:block">'
            f'<data data-anchor="text:{found.start()}" style="display:inline-block;{_wrapping(found[2], found[3])}">'
            f"{found[3]}</data></data>"
        )

    return _MARKED.sub(gauged, html)


def squeezed(html: str, gauged: SlotBlock, hyphenate: Callable[[str, float], str]) -> str:
    """Return the HTML one step nearer to fitting, or unchanged if it fits. `gauged` is it, typeset with its gauges."""
    widths = {name: width for name, _, _, width, _ in gauged.anchors}

    def fitted(found: re.Match[str]) -> str:
        tag, kind, text = found.groups()
        at = found.start()
        room, needed = widths.get(f"room:{at}", 0), widths.get(f"text:{at}", 0)
        if needed <= room + 0.01 or not room:
            return found[0]
        broken = hyphenate(text, room) if kind == "words" else _BEFORE_UNIT.sub(" ", text)
        if broken != text:
            return tag + broken
        style = f"display:block;font-size:{98 * room / needed:.1f}%;{_wrapping(kind, text)}"
        return f'{tag}<data style="{style}">{text}</data>'

    return _MARKED.sub(fitted, html)
