"""Guessing how many columns some HTML fills, so that its type can be chosen without laying it out again and again.

Lengths are ems. They follow the bundled style sheets only roughly, and the press has the last word.
"""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from html.parser import HTMLParser

_LINE, _ROW_PADDING, _GRID_PADDING, _GAP = 1.22, 0.52, 0.38, 1.0
_TITLE_RULE, _PICTURE = 0.4, 14.0
_SPACE, _KERNING = 0.17, 0.98
_STARTS_A_LINE = {"br", "div", "p", "li", "h1", "h2", "h3", "h4", "h5", "h6", "tr", "pre"}
_HAS_NO_END = {"br", "col", "hr", "img"}
_UNBROKEN = {"p", "short", "check", "odds", "steps"}
# By tag or class.
_INDENTS = {"step": 2.2, "rule-note": 0.6, "li": 1.2}
_PADDINGS = {"step": 0.8, "odds-head": 0.35, "odds-title": 0.4, "odds-row": 0.06, "rule-note": 0.2}
_BOLD = {"b": 1.0, "strong": 1.0, "facts": 1.0, "die": 1.1, "band": 1.15, "title": 1.25}  # and how much wider
_MARGINS = {"entry-name": 0.3, "facts": 0.25}


@dataclass
class _MeasuredRow:
    """A table's row, or a paragraph. A cell is lines of words, known by their widths, with their spaces."""

    cells: list[list[list[float]]] = field(default_factory=lambda: [[[]]])
    first_width: float = 0  # of its first cell, if that is set
    padding: float = 0
    indent: float = 0
    is_one_line: bool = False

    def height(self, width: float) -> float:
        if self.is_one_line:
            return _LINE + self.padding
        cells = self.cells[1:] if self.first_width and self.cells[1:] else self.cells
        room = (width - self.indent - self.first_width * bool(self.cells[1:])) / len(cells) - 0.3 * bool(self.padding)
        return _LINE * max(sum(_lines(words, room) for words in cell) for cell in cells) + self.padding


def _lines(words: list[float], room: float) -> int:
    lines, left = 0, -math.inf
    for word in words:
        lines, left = (lines + 1, room - word) if word - _SPACE > left else (lines, left - word)
    return lines


@dataclass
class _Block:
    rows: list[_MeasuredRow] = field(default_factory=list)
    breaks: bool = True
    is_heading: bool = False
    row_padding: float = _ROW_PADDING
    has_title: bool = False  # in its first row, which each of its columns repeats


class Blocks(HTMLParser):
    def __init__(self, html: str, measure: Callable[[str, bool], float]) -> None:
        """`measure` is told a word, and whether it is bold."""
        super().__init__()
        self.least_width = 0.0  # that anything in it asks for, with data-least-width
        self.unbroken_width = 0.0  # in which no cell of a grid takes two lines
        self._measure, self._blocks = measure, list[_Block]()
        self._open: list[tuple[str, float]] = []  # each tag, with how wide its bold is; 0 for plain type
        self._first_width = 0.0
        self.feed(html)
        for row in (row for block in self._blocks if block.row_padding == _GRID_PADDING for row in block.rows[2:]):
            widest = max((sum(words) for cell in row.cells for words in cell), default=0)
            self.unbroken_width = max(self.unbroken_width, len(row.cells) * (widest + 0.5))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        said = {name: value or "" for name, value in attrs}
        classes, tags = {tag, *said.get("class", "").split()}, [name for name, _ in self._open]
        self.least_width = max(self.least_width, float(said.get("data-least-width", 0)))
        if not tags:
            breaks = not classes & _UNBROKEN
            padding = _GRID_PADDING if "grid" in classes else _ROW_PADDING + 0.15 * ("check" in classes)
            self._blocks.append(_Block([_MeasuredRow()], breaks, bool(re.fullmatch("h[1-6]", tag)), padding))
            self._first_width = 0
        block = self._blocks[-1]
        if tag == "col" and not self._first_width and (width := re.search(r"([\d.]+)em", said.get("style", ""))):
            self._first_width = float(width[1])
        elif tag == "tr" and "tr" not in tags:
            block.has_title |= "thead" in tags
            block.rows.append(
                _MeasuredRow([], self._first_width, _TITLE_RULE if "thead" in tags else block.row_padding)
            )
        elif tag in ("td", "th") and tags.count("tr") == 1:
            block.rows[-1].cells.append([[]])
        elif tag in _STARTS_A_LINE and "tr" in tags:
            block.rows[-1].cells[-1].append([])
        elif tag in _STARTS_A_LINE and not (block.rows[-1].is_one_line and "bar" in classes):
            indent, padding = (max(each.get(name, 0) for name in classes) for each in (_INDENTS, _PADDINGS))
            block.rows.append(_MeasuredRow(padding=padding, indent=indent, is_one_line="odds-row" in classes))
        elif "picture" in classes:
            block.rows[-1].padding += _PICTURE
        elif tag == "img" and block.rows[-1].cells:
            block.rows[-1].cells[-1][-1].append(1.45)
        if (margin := max(_MARGINS.get(name, 0) for name in classes)) and block.rows[-1].cells:
            block.rows[-1].cells[-1][-1].append(margin)
        if tag not in _HAS_NO_END:
            size = max([self._open[-1][1] if self._open else 0, *(_BOLD.get(name, 0) for name in classes)])
            self._open.append((tag, size))

    def handle_endtag(self, tag: str) -> None:
        del self._open[len(self._open) - (tag not in _HAS_NO_END) :]

    def handle_data(self, data: str) -> None:
        if self._open and (cells := self._blocks[-1].rows[-1].cells):
            bold = self._open[-1][1]
            cells[-1][-1] += (
                self._measure(word + " ", bool(bold)) * (bold or 1) * _KERNING for word in re.findall(r"[^ \n]+", data)
            )

    def columns(self, width: float, height: float) -> float:
        """How many of this size they fill, the last as a fraction."""
        full, used, waiting = 0, 0.0, 0.0
        for block in self._blocks:
            rows = [tall for row in block.rows if row.cells and (tall := row.height(width))] or [0.0]
            if block.is_heading:  # it stays with what follows
                waiting += sum(rows) + _TITLE_RULE + 0.3
                continue
            start = 1 + block.has_title
            parts = [sum(rows[:start]), *rows[start:]] if block.breaks or sum(rows) > height else [sum(rows)]
            parts[0] += waiting
            for at, part in enumerate(parts):
                if used and used + part > height:
                    full, used = full + 1, rows[0] if at and block.has_title else 0
                used += part
            used, waiting = min(used + _GAP, max(used, height)), 0
        return full + max(used - _GAP, 0.01) / height
