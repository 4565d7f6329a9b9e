"""Guessing how many columns some HTML fills, so that its type can be chosen without laying it out again and again.

Lengths are ems. They follow the bundled style sheets only roughly, and the press has the last word.
"""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from html.parser import HTMLParser

_LINE, _ROW_PADDING, _GRID_PADDING, _GAP = 1.22, 0.52, 0.38, 1.0
_CHECK_PADDING, _CELL_PADDING = 0.15, 0.3
_TITLE_RULE, _PICTURE, _ICON = 0.4, 14.0, 1.45
_SPACE, _KERNING = 0.17, 0.98
_STARTS_A_LINE = {"br", "div", "p", "li", "h1", "h2", "h3", "h4", "h5", "h6", "tr", "pre"}
_HAS_NO_END = {"br", "col", "hr", "img"}
_UNBROKEN = {"p", "short", "check", "odds", "steps"}
# These are looked up by an element's tag or class.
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
        cells, room = self.cells, width - self.indent
        if self.first_width and len(cells) > 1:
            cells, room = cells[1:], room - self.first_width
        room /= len(cells)
        if self.padding:
            room -= _CELL_PADDING
        return _LINE * max(sum(_lines(words, room) for words in cell) for cell in cells) + self.padding


def _lines(words: list[float], room: float) -> int:
    """Return how many lines words of these widths take."""
    lines, left = 0, -math.inf
    for word in words:
        if word - _SPACE > left:
            lines += 1
            left = room
        left -= word
    return lines


@dataclass
class _Block:
    rows: list[_MeasuredRow] = field(default_factory=list)
    breaks: bool = True
    is_heading: bool = False
    row_padding: float = _ROW_PADDING
    has_title: bool = False  # in its first row, which each of its columns repeats

    def row_heights(self, width: float) -> list[float]:
        """Return the height of each row that has any, or a lone zero."""
        heights = [row.height(width) for row in self.rows if row.cells]
        return [height for height in heights if height] or [0.0]


def _new_block(tag: str, classes: set[str]) -> _Block:
    padding = _ROW_PADDING
    if "grid" in classes:
        padding = _GRID_PADDING
    elif "check" in classes:
        padding += _CHECK_PADDING
    is_heading = bool(re.fullmatch("h[1-6]", tag))
    return _Block([_MeasuredRow()], breaks=not classes & _UNBROKEN, is_heading=is_heading, row_padding=padding)


def _largest(lengths: Mapping[str, float], classes: set[str]) -> float:
    return max(lengths.get(name, 0) for name in classes)


def _unbroken_heights(block: _Block, rows: list[float], column_height: float) -> list[float]:
    """Return the heights of the block's stretches that no column may end in, given those of its rows."""
    if not block.breaks and sum(rows) <= column_height:
        return [sum(rows)]
    opening = 2 if block.has_title else 1  # A title stays with the row under it.
    return [sum(rows[:opening]), *rows[opening:]]


class Blocks(HTMLParser):
    """The outermost elements of some HTML, with their words measured."""

    def __init__(self, html: str, measure: Callable[[str, bool], float]) -> None:
        """Read the HTML. `measure` gives a word's width, and is told whether the word is bold."""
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
        attributes = {name: value or "" for name, value in attrs}
        classes = {tag, *attributes.get("class", "").split()}
        self.least_width = max(self.least_width, float(attributes.get("data-least-width", 0)))
        if not self._open:
            self._blocks.append(_new_block(tag, classes))
            self._first_width = 0
        if tag == "col":
            self._note_first_width(attributes.get("style", ""))
        else:
            self._make_room(tag, classes)
        if margin := _largest(_MARGINS, classes):
            self._add_word(margin)
        if tag not in _HAS_NO_END:
            inherited = self._open[-1][1] if self._open else 0
            self._open.append((tag, max(inherited, _largest(_BOLD, classes))))

    def _note_first_width(self, style: str) -> None:
        if not self._first_width and (width := re.search(r"([\d.]+)em", style)):
            self._first_width = float(width[1])

    def _make_room(self, tag: str, classes: set[str]) -> None:
        """Start the row, cell or line that the element opens, or allow for its picture."""
        block, around = self._blocks[-1], [name for name, _ in self._open]
        row = block.rows[-1]
        if tag == "tr" and "tr" not in around:
            self._start_table_row(is_title="thead" in around)
        elif tag in ("td", "th") and around.count("tr") == 1:
            row.cells.append([[]])
        elif tag in _STARTS_A_LINE and "tr" in around:
            row.cells[-1].append([])
        elif tag in _STARTS_A_LINE and not (row.is_one_line and "bar" in classes):
            indent, padding = _largest(_INDENTS, classes), _largest(_PADDINGS, classes)
            block.rows.append(_MeasuredRow(padding=padding, indent=indent, is_one_line="odds-row" in classes))
        elif "picture" in classes:
            row.padding += _PICTURE
        elif tag == "img":
            self._add_word(_ICON)

    def _start_table_row(self, is_title: bool) -> None:
        block = self._blocks[-1]
        if is_title:
            block.has_title = True
        block.rows.append(_MeasuredRow([], self._first_width, _TITLE_RULE if is_title else block.row_padding))

    def _add_word(self, width: float) -> None:
        if cells := self._blocks[-1].rows[-1].cells:
            cells[-1][-1].append(width)

    def handle_endtag(self, tag: str) -> None:
        if self._open and tag not in _HAS_NO_END:
            self._open.pop()

    def handle_data(self, data: str) -> None:
        if self._open:
            bold = self._open[-1][1]
            for word in re.findall(r"[^ \n]+", data):
                self._add_word(self._measure(word + " ", bool(bold)) * (bold or 1) * _KERNING)

    def columns(self, width: float, height: float) -> float:
        """Return how many columns of this size the blocks fill, with the last as a fraction."""
        full, used, headings = 0, 0.0, 0.0
        for block in self._blocks:
            rows = block.row_heights(width)
            if block.is_heading:  # It stays with what follows.
                headings += sum(rows) + _TITLE_RULE + 0.3
                continue
            stretches = _unbroken_heights(block, rows, height)
            stretches[0] += headings
            headings = 0
            for at, stretch in enumerate(stretches):
                if used and used + stretch > height:
                    full += 1
                    used = rows[0] if at and block.has_title else 0
                used += stretch
            used = min(used + _GAP, max(used, height))
        return full + max(used - _GAP, 0.01) / height
