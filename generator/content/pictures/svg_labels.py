"""Diagram editors write labels as HTML, which only a browser lays out. Here they become SVG text."""

import re
import textwrap
from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element, SubElement

_BLOCKS = {"div", "p", "br", "li", "tr", "hr", "pre", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6"}
_UNSHOWN = {"script", "style", "title"}
_BOLD, _ITALIC = {"font-weight": "bold"}, {"font-style": "italic"}
_TAG_STYLES = {"b": _BOLD, "strong": _BOLD, "h1": _BOLD, "h2": _BOLD, "h3": _BOLD, "i": _ITALIC, "em": _ITALIC}
_INHERITED = ("color", "font-family", "font-size", "font-style", "font-weight")
_LAYOUT = ("text-align", "white-space", "background-color")
_ANCHORS = {0: "start", 0.5: "middle", 1: "end"}
_LINE_HEIGHT, _BASELINE, _LETTER_WIDTH = 1.2, 0.95, 0.47  # in ems; the last is an average
Style = Mapping[str, str]
Line = list[tuple[str, Style]]  # letter by letter


def label(foreign: Element) -> Element:
    """A group with the words of a foreignObject, whose styles are already attributes. It may be empty."""
    group = Element("g", {name: foreign.attrib[name] for name in ("transform", "opacity") if name in foreign.attrib})
    if not (paragraphs := _paragraphs(foreign)):
        return group
    style = paragraphs[0][0][1]
    # draw.io lays a flex box over the whole drawing, and moves it into place with a margin and padding.
    box = next((part for part in foreign.iter() if part.get("display") == "flex"), foreign)
    width = _number(box.get("width")) or _number(foreign.get("width"))
    across = _fraction(box.get("justify-content") or style.get("text-align", ""))
    x = _number(foreign.get("x")) + _number(box.get("margin-left")) + width * across
    wraps = width > 1 and style.get("white-space") not in ("nowrap", "pre")
    lines = [line for whole in paragraphs for line in (_wrapped(whole, width) if wraps else [whole])]
    height = sum(map(_size, lines)) * _LINE_HEIGHT
    y = _number(foreign.get("y")) + _number(box.get("padding-top"))
    y += (_number(box.get("height")) - height) * _fraction(box.get("align-items", ""))
    if backing := style.get("background-color"):  # it keeps a connector from striking through its label
        wide = max(len(line) * _size(line) for line in lines) * _LETTER_WIDTH
        edges = {"x": x - wide * across, "y": y, "width": wide, "height": height}
        SubElement(group, "rect", {name: f"{edge:g}" for name, edge in edges.items()}, fill=backing, stroke="none")
    for line in lines:
        place = {"x": f"{x:g}", "y": f"{y + _size(line) * _BASELINE:g}", "text-anchor": _ANCHORS[across]}
        _add_spans(SubElement(group, "text", place, stroke="none"), line)
        y += _size(line) * _LINE_HEIGHT
    return group


def _paragraphs(foreign: Element) -> list[Line]:
    lines: list[Line] = [[]]
    for text, style in _runs(foreign, {}):
        if text is None:
            lines.append([])
        for letter in re.sub(r"\s+", " ", text or ""):
            if letter != " " or (lines[-1] and lines[-1][-1][0] != " "):
                lines[-1].append((letter, style))
    return [line for line in lines if line]


def _runs(element: Element, style: Style) -> Iterator[tuple[str | None, Style]]:
    """None stands for a line break."""
    tag = element.tag.rpartition("}")[2]
    if tag in _UNSHOWN or element.get("display") == "none":
        return
    own = {name: element.attrib[name] for name in (*_INHERITED, *_LAYOUT) if name in element.attrib}
    style = {**style, **_TAG_STYLES.get(tag, {}), **own}
    breaks = [(None, style)] * (tag in _BLOCKS)
    yield from breaks
    yield "• " * (tag == "li") + (element.text or ""), style
    for child in element:
        yield from _runs(child, style)
        yield child.tail or "", style
    yield from breaks


def _wrapped(line: Line, width: float) -> Iterator[Line]:
    text, start = "".join(letter for letter, _ in line), 0
    for part in textwrap.wrap(text, max(1, int(width / _size(line) / _LETTER_WIDTH)), break_long_words=False):
        start = text.index(part, start)
        yield line[start : (start := start + len(part))]


def _add_spans(text: Element, line: Line) -> None:
    last = None
    for letter, style in line:
        if style is not last:
            own = {name: style[name] for name in _INHERITED if name in style}
            span, last = SubElement(text, "tspan", own, fill="currentColor"), style
        span.text = (span.text or "") + letter


def _size(line: Line) -> float:
    return max(_number(style.get("font-size")) or 16 for _, style in line)


def _number(length: str | None) -> float:
    found = re.fullmatch(r"(-?\d{0,9}\.?\d{1,20})(px)?", length or "")
    return float(found[1]) if found else 0


def _fraction(alignment: str) -> float:
    return 0.5 if "center" in alignment else 1 if alignment.endswith(("end", "right")) else 0
