"""Cutting a piece that is too tall. It is typeset once with a mark at each place to cut, to see where they fall."""

import math
import re
from bisect import bisect_right
from collections.abc import Container, Iterable, Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple

from generator.layout.lettering import IDEOGRAPHS, SOFT_HYPHEN
from generator.layout.nodes import SlotBlock

VOID_TAGS = ("br", "col", "hr", "img", "meta")
_LONGEST_WORD = 40  # characters, after which it is cut anywhere
_TOKEN = re.compile(
    rf"<i [^>]*></i>|<[^>]*>|[{IDEOGRAPHS}][、。」』）！？]*"
    rf"|(?:&[#\w]+;|[^<\s{SOFT_HYPHEN}{IDEOGRAPHS}]){{1,{_LONGEST_WORD}}}|[\s{SOFT_HYPHEN}]+",
    re.ASCII,
)
_TAG = re.compile(r"<(/?)(\w+)")
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_CELLS = ("td", "th")
_BLOCKS = frozenset(("blockquote", "div", "li", "ol", "p", "pre", "table", "tr", "ul", *_CELLS, *_HEADINGS))
_KEPT_WHOLE = frozenset(("tr", "thead", *_HEADINGS))
_COLUMNS = re.compile(r"</?col(group)?\b")
# Places to cut, from the worst to the best.
_ANYWHERE, _IN_ROW, _WORD, _SENTENCE, _BLOCK = range(5)
_SHORT = 300  # characters of HTML; anything longer has a mark only every few words, since marks are slow to typeset
_FEW_WORDS, _MANY_WORDS = 24, 120  # characters
_WORTH_LEAVING = 0.15  # of a slot, to end at a better place


class _Open(NamedTuple):
    """An element that is not yet closed."""

    name: str
    at: int  # the index of its tag
    cells: int = 0  # of a row, so far


class _Cut(NamedTuple):
    at: int  # the index of the first token after it
    marked: int  # of the token that shows where it falls: the block that it opens, or else the word before it
    quality: int
    characters: int  # before it
    inside: tuple[_Open, ...]


class Cutting(NamedTuple):
    html: str
    height: float  # at most, as far as the marks can tell


class _CutFinder:
    """One pass over the tokens, which finds the places to cut and the parts of each table."""

    def __init__(self, tokens: Sequence[str], spacing: int) -> None:
        self.cuts = [_Cut(0, 0, _BLOCK, 0, ())]
        self.heads: dict[int, range] = {}  # each table's head, by the index of the table's tag
        self.cells: dict[int, list[int]] = {}  # and the cells of its first row
        self._tokens, self._spacing = tokens, spacing
        self._inside: list[_Open] = []
        self._empty = 0  # how many of those elements have nothing in them yet
        self._characters = 0
        self._last_word = 0  # the index of its token
        self._after_space = False
        self._just_closed = ""  # the name of an element that has ended since the last word
        for at, token in enumerate(tokens):
            self._read(at, token)
        self.cuts.append(_Cut(len(tokens), -1, _BLOCK, self._characters, ()))

    def _read(self, at: int, token: str) -> None:
        tag = _TAG.match(token)
        name = tag[2] if tag else ""
        if tag and tag[1]:
            self._close(at, name)
        elif name in ("br", "hr", "col") or not token.strip(f" \t\r\n{SOFT_HYPHEN}"):
            self._after_space = True
        elif name and name not in VOID_TAGS and not token.endswith("</i>"):
            self._open(at, name)
        else:
            self._word(at, token, is_picture=bool(name))

    def _close(self, at: int, name: str) -> None:
        self._just_closed, self._empty = name, 0
        if self._inside:
            ended = self._inside.pop()
            if name == "thead" and self._inside:
                self.heads[self._inside[-1].at] = range(ended.at, at + 1)

    def _open(self, at: int, name: str) -> None:
        if name in _BLOCKS and not self._empty:
            self._cut(at, at, _BLOCK)
        if name in _CELLS and self._inside:
            self._add_cell(at)
        self._inside.append(_Open(name, at))
        self._empty += 1

    def _add_cell(self, at: int) -> None:
        row = self._inside[-1]
        self._inside[-1] = row._replace(cells=row.cells + 1)
        if tables := [element.at for element in self._inside if element.name == "table"]:
            cells = self.cells.setdefault(tables[-1], [])
            if not cells or cells[0] > row.at:
                cells.append(at)

    def _word(self, at: int, token: str, is_picture: bool) -> None:
        just_opened = self._inside[len(self._inside) - self._empty :]
        if not any(element.name in _BLOCKS for element in just_opened):
            if not (self._after_space or is_picture or token[0] >= IDEOGRAPHS[0]):
                quality = _ANYWHERE
            elif self._tokens[self._last_word].endswith((".", "!", "?", "。")):
                quality = _SENTENCE
            else:
                quality = _WORD
            self._cut(at, self._last_word, quality)
        self._characters += 1 if is_picture else len(token)
        self._last_word = at
        self._after_space, self._just_closed, self._empty = False, "", 0

    def _cut(self, before: int, marked: int, quality: int) -> None:
        """Add a place to cut, unless it is too near the last one."""
        if self._just_closed in _HEADINGS or any(element.name in _KEPT_WHOLE for element in self._inside):
            quality = min(quality, _IN_ROW)
        if self._characters - self.cuts[-1].characters > self._least_distance(quality):
            filled = len(self._inside) - self._empty
            at = self._inside[filled].at if self._empty else before
            self.cuts.append(_Cut(at, marked, quality, self._characters, tuple(self._inside[:filled])))

    def _least_distance(self, quality: int) -> int:
        if quality >= _SENTENCE:
            return 0
        if quality == _WORD or quality == self.cuts[-1].quality == _IN_ROW:
            return self._spacing
        return _MANY_WORDS  # So a short row has no marks inside it.


class CuttableHtml:
    """HTML, and the places where it can be cut."""

    def __init__(self, html: str) -> None:
        self._tokens: list[str] = _TOKEN.findall(html)
        found = _CutFinder(self._tokens, spacing=0 if len(html) < _SHORT else _FEW_WORDS)
        self._cuts, self._heads, self._cells = found.cuts, found.heads, found.cells

    def with_marks(self, characters: float) -> str:
        """Return at least that many characters of the HTML, with an anchor at each place to cut.

        A table is never left unfinished, since every row has a say in its columns.
        """
        tokens = list(self._tokens)
        ends = (c for c in self._cuts if c.characters > characters and all(e.name != "table" for e in c.inside))
        end = next(ends, self._cuts[-1])
        blocks = {head.start for head in self._heads.values()}.union(*self._cells.values())
        for cut in self._cuts[1:-1]:
            if cut.marked == cut.at:
                blocks.add(cut.at)
            else:  # Anywhere but right after a word, a mark would change where WeasyPrint ends the line.
                tokens[cut.marked] += f'<data data-anchor="{cut.marked}"></data>'
        for at in blocks:
            tokens[at] = _TAG.sub(rf'\g<0> data-anchor="{at}"', tokens[at], count=1)
        return "".join(tokens[: end.at]) + _closing(end)

    def parts(
        self, marked: SlotBlock, rooms: Iterable[float], slot: float, padding: float, most: float
    ) -> list[Cutting]:
        """Return a part for each of the `rooms` in turn, and then whatever is left. One is empty if nothing fits.

        `marked` is what `with_marks` gave, as typeset. `slot` is the height of an empty slot, which always takes
        something. A part has at most `most` characters.
        """
        boxes = {int(name): box for name, *box in marked.anchors if name.isdigit()}
        tokens, cuts = self._with_fixed_columns(boxes), self._cuts
        heads = self._repeated_heads(boxes, slot)
        tops, bottoms = self._edges(boxes, marked.height, padding)
        parts, first, last = [], 0, len(cuts) - 1
        for room in rooms:
            top = tops[first] - padding - sum(heads.get(element.at, 0) for element in cuts[first].inside)
            fits = bisect_right(bottoms, top + room)
            short = bisect_right(cuts, cuts[first].characters + most, key=lambda cut: cut.characters)
            ends = self._possible_ends(first, min(fits, short), must_take_some=room >= slot)
            if not ends:
                parts.append(Cutting("", 0))
                continue
            late = (end for end in ends if bottoms[end] >= bottoms[ends[-1]] - _WORTH_LEAVING * slot)
            end = max(late, key=lambda end: (cuts[end].quality, end))
            parts.append(Cutting(self._between(cuts[first], cuts[end], tokens, heads), bottoms[end] - top))
            if end == last:
                return parts
            first = end
        return [*parts, Cutting(self._between(cuts[first], cuts[last], tokens, heads), math.inf)]

    def _repeated_heads(self, boxes: Mapping[int, Sequence[float]], slot: float) -> dict[int, float]:
        """Return, by table, the height of each head that is low enough to repeat above every part."""
        heights = {table: boxes[head.start][3] for table, head in self._heads.items() if head.start in boxes}
        return {table: height for table, height in heights.items() if height < slot / 3}

    def _edges(
        self, boxes: Mapping[int, Sequence[float]], height: float, padding: float
    ) -> tuple[list[float], list[float]]:
        """Return the top of what follows each cut, and the bottom of what comes before each."""
        tops, bottoms = [0.0], [0.0]
        for cut in self._cuts[1:-1]:
            _, top, _, line = boxes.get(cut.marked, (0, height, 0, 0))
            bottom = top
            if any(element.name in _CELLS for element in cut.inside):  # Both parts then have the cell's padding.
                top -= padding
                bottom += padding
            if cut.quality != _BLOCK:
                bottom += line
            tops.append(top)
            bottoms.append(max(bottoms[-1], bottom))
        bottoms.append(max(bottoms[-1], height))
        return tops, bottoms

    def _possible_ends(self, first: int, stop: int, must_take_some: bool) -> list[int]:
        """Return the cuts after `first` and before `stop` at which a part may end. Bad ones are a last resort."""
        ends = list(range(first + 1, stop))
        good = [end for end in ends if self._cuts[end].quality >= _WORD]
        if good or not must_take_some:
            return good
        return ends or [first + 1]

    def _between(self, start: _Cut, end: _Cut, tokens: Sequence[str], heads: Container[int]) -> str:
        inside = re.sub(f"{SOFT_HYPHEN}$", "‐", "".join(tokens[start.at : end.at]))
        return self._opening(start, tokens, heads) + inside + _closing(end)

    def _with_fixed_columns(self, boxes: Mapping[int, Sequence[float]]) -> list[str]:
        """Return the tokens with each table's columns fixed, so that its parts have the widths that the whole had."""
        tokens = ["" if _COLUMNS.match(token) else token for token in self._tokens]
        for table, cells in self._cells.items():
            widths = [boxes[at][2] + 0.01 for at in cells if at in boxes]
            # The widest takes what is left, since a continuation may be wider.
            widest = max(range(len(widths)), key=widths.__getitem__, default=0)
            columns = "".join(
                "<col>" if n == widest else f'<col style="width:{w:.2f}px">' for n, w in enumerate(widths)
            )
            tokens[table] = _styled(tokens[table], "table-layout:fixed") + f"<colgroup>{columns}</colgroup>"
        return tokens

    def _opening(self, cut: _Cut, tokens: Sequence[str], heads: Container[int]) -> str:
        """Reopen what was open at a cut: an item without its marker, a table under its head, a cell in its column."""
        tags = []
        for element, child in zip_longest(cut.inside, cut.inside[1:]):
            tag = tokens[element.at]
            if element.name == "li":
                tag = _styled(tag, "list-style:none;text-indent:0")
            elif element.name == "tr":
                finished = element.cells - 1 if child else element.cells
                tag += "<td></td>" * finished
            elif element.at in heads and not (child and child.name == "thead"):
                tag += "".join(tokens[at] for at in self._heads[element.at])
            tags.append(tag)
        return "".join(tags)


def _closing(cut: _Cut) -> str:
    return "".join(f"</{element.name}>" for element in reversed(cut.inside))


def _styled(tag: str, style: str) -> str:
    """Return the tag with more style. It goes last, so that it wins."""
    styled, found = re.subn(r'( style="[^"]*)', rf"\1;{style}", tag, count=1)
    return styled if found else f'{tag[:-1]} style="{style}">'
