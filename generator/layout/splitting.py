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


class CuttableHtml:
    """HTML, and the places where it can be cut."""

    def __init__(self, html: str) -> None:
        self._tokens: list[str] = _TOKEN.findall(html)
        self._heads: dict[int, range] = {}  # each table's head, by the index of its tag
        self._cells: dict[int, list[int]] = {}  # and the cells of its first row
        self._cuts = [_Cut(0, 0, _BLOCK, 0, ())]
        self._find_cuts(0 if len(html) < _SHORT else _FEW_WORDS)

    def _find_cuts(self, spacing: int) -> None:
        inside: list[_Open] = []
        characters, spaced, word, closed = 0, False, 0, ""
        opened = 0  # how many of those elements have nothing in them yet

        def cut(before: int, marked: int, quality: int) -> None:
            if closed in _HEADINGS or any(element.name in _KEPT_WHOLE for element in inside):
                quality = min(quality, _IN_ROW)
            last = self._cuts[-1]
            in_row = spacing if last.quality == _IN_ROW else _MANY_WORDS  # short rows need no marks inside
            if characters - last.characters > (_MANY_WORDS, in_row, spacing, 0, 0)[quality]:
                at = inside[-opened].at if opened else before
                self._cuts.append(_Cut(at, marked, quality, characters, tuple(inside[: len(inside) - opened])))

        for at, token in enumerate(self._tokens):
            closing, name = tag.groups() if (tag := _TAG.match(token)) else ("", "")
            if closing:
                ended, closed, opened = inside.pop() if inside else None, name, 0
                if ended and name == "thead" and inside:
                    self._heads[inside[-1].at] = range(ended.at, at + 1)
            elif name in ("br", "hr", "col") or not token.strip(f" \t\r\n{SOFT_HYPHEN}"):
                spaced = True
            elif name and name not in VOID_TAGS and not token.endswith("</i>"):
                if name in _BLOCKS and not opened:
                    cut(at, at, _BLOCK)
                if name in _CELLS and inside:
                    self._add_cell(inside, at)
                inside.append(_Open(name, at))
                opened += 1
            else:
                if not any(element.name in _BLOCKS for element in inside[len(inside) - opened :]):
                    between_words = spaced or name or token[0] >= IDEOGRAPHS[0]
                    ends = self._tokens[word].endswith((".", "!", "?", "。"))
                    cut(at, word, _ANYWHERE if not between_words else _SENTENCE if ends else _WORD)
                characters, spaced, word, closed, opened = characters + (1 if name else len(token)), False, at, "", 0
        self._cuts.append(_Cut(len(self._tokens), -1, _BLOCK, characters, ()))

    def _add_cell(self, inside: list[_Open], at: int) -> None:
        inside[-1] = row = inside[-1]._replace(cells=inside[-1].cells + 1)
        if tables := [element.at for element in inside if element.name == "table"]:
            cells = self._cells.setdefault(tables[-1], [])
            if not cells or cells[0] > row.at:
                cells.append(at)

    def with_marks(self, characters: float) -> str:
        """At least that much of it. A table is never left unfinished, since every row has a say in its columns."""
        tokens = list(self._tokens)
        ends = (c for c in self._cuts if c.characters > characters and all(e.name != "table" for e in c.inside))
        end = next(ends, self._cuts[-1])
        blocks = {head.start for head in self._heads.values()}.union(*self._cells.values())
        for cut in self._cuts[1:-1]:
            if cut.marked == cut.at:
                blocks.add(cut.at)
            else:  # right after a word, since anywhere else a mark changes where WeasyPrint ends the line
                tokens[cut.marked] += f'<data data-anchor="{cut.marked}"></data>'
        for at in blocks:
            tokens[at] = _TAG.sub(rf'\g<0> data-anchor="{at}"', tokens[at], count=1)
        return "".join(tokens[: end.at]) + _closing(end)

    def parts(
        self, marked: SlotBlock, rooms: Iterable[float], slot: float, padding: float, most: float
    ) -> list[Cutting]:
        """A part for each of the `rooms` in turn, and then whatever is left. One is empty if nothing fits its room.

        `marked` is what `with_marks` gave, as typeset. `slot` is the height of an empty slot, which always takes
        something. A part has at most `most` characters.
        """
        boxes = {int(name): box for name, *box in marked.anchors if name.isdigit()}
        tokens, cuts, last = self._with_fixed_columns(boxes), self._cuts, len(self._cuts) - 1
        heads = {table: boxes[head.start][3] for table, head in self._heads.items() if head.start in boxes}
        heads = {table: height for table, height in heads.items() if height < slot / 3}
        tops, bottoms = [0.0], [0.0]  # of what follows each cut, and of what comes before it
        for cut in cuts[1:last]:
            _, top, _, line = boxes.get(cut.marked, (0, marked.height, 0, 0))
            cell = padding * any(element.name in _CELLS for element in cut.inside)  # which both parts then have
            tops.append(top - cell)
            bottoms.append(max(bottoms[-1], top + cell + line * (cut.quality != _BLOCK)))
        bottoms.append(max(bottoms[-1], marked.height))

        def html(first: int, end: int) -> str:
            opening = self._opening(cuts[first], tokens, heads)
            inside = "".join(tokens[cuts[first].at : cuts[end].at])
            return opening + re.sub(f"{SOFT_HYPHEN}$", "‐", inside) + _closing(cuts[end])

        parts, first = [], 0
        for room in rooms:
            top = tops[first] - padding - sum(heads.get(element.at, 0) for element in cuts[first].inside)
            fits = bisect_right(bottoms, top + room)
            short = bisect_right(cuts, cuts[first].characters + most, key=lambda cut: cut.characters)
            ends = range(first + 1, min(fits, short))
            good = [end for end in ends if cuts[end].quality >= _WORD]
            if room >= slot:
                good = good or list(ends) or [first + 1]
            if not good:
                parts.append(Cutting("", 0))
                continue
            late = (end for end in good if bottoms[end] >= bottoms[good[-1]] - _WORTH_LEAVING * slot)
            end = max(late, key=lambda end: (cuts[end].quality, end))
            parts.append(Cutting(html(first, end), bottoms[end] - top))
            if (first := end) == last:
                return parts
        return [*parts, Cutting(html(first, last), math.inf)]

    def _with_fixed_columns(self, boxes: Mapping[int, Sequence[float]]) -> list[str]:
        """Each part of a table gets the columns that the whole had."""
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
        """Reopens what was open: an item without its marker, a table under its head, a cell in its column."""
        tags = []
        for element, child in zip_longest(cut.inside, cut.inside[1:]):
            tag = tokens[element.at]
            if element.name == "li":
                tag = _styled(tag, "list-style:none;text-indent:0")
            elif element.name == "tr":
                tag += "<td></td>" * (element.cells - bool(child))
            elif element.at in heads and not (child and child.name == "thead"):
                tag += "".join(tokens[at] for at in self._heads[element.at])
            tags.append(tag)
        return "".join(tags)


def _closing(cut: _Cut) -> str:
    return "".join(f"</{element.name}>" for element in reversed(cut.inside))


def _styled(tag: str, style: str) -> str:
    """The style goes last, so that it wins."""
    styled, found = re.subn(r'( style="[^"]*)', rf"\1;{style}", tag, count=1)
    return styled if found else f'{tag[:-1]} style="{style}">'
