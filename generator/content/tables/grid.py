"""A table as rows of cells, whether it was typed in Markdown or HTML, saved from a spreadsheet, or made from YAML."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from generator.common.errors import Place
from generator.content.markdown import blocks_of
from generator.content.markdown.nodes import Node, ParsedText, as_blocks, only_child, parsed_text, text_node, words_of
from generator.content.markdown.reference_syntax import IF_KNOWN, REFERENCE

_MOST_SPANNED = 50
_MARKDOWN_SIGNS = frozenset("*_`<[\\&")


class GridRow(NamedTuple):
    cells: Sequence[str]  # each is Markdown
    place: Place


class Group(NamedTuple):
    """A heading that lies over several columns."""

    heading: str
    columns: range


@dataclass(frozen=True)
class Grid:
    """All rows are as long as the head, whose cells may be empty."""

    head: GridRow
    rows: Sequence[GridRow]
    groups: Sequence[Group] = ()
    sides: Sequence[str] = ()  # to which each column is aligned
    doubtful: Sequence[GridRow] = ()  # left out, since they seem only to head the rows below them

    @property
    def width(self) -> int:
        return len(self.head.cells)

    @property
    def headings(self) -> list[str]:
        return [plain(cell) for cell in self.head.cells]

    def column(self, index: int) -> list[str]:
        return [row.cells[index] for row in self.rows]

    def only(self, indexes: Sequence[int]) -> "Grid":
        """Return these columns, without any row that has nothing in them."""
        head, *rows = (GridRow([row.cells[n] for n in indexes], row.place) for row in (self.head, *self.rows))
        under = ((group.heading, [at for at, n in enumerate(indexes) if n in group.columns]) for group in self.groups)
        groups = [Group(heading, range(kept[0], kept[-1] + 1)) for heading, kept in under if kept]
        sides = [self.sides[n] for n in indexes] if self.sides else ()
        return Grid(head, [row for row in rows if any(row.cells)], groups, sides, self.doubtful)

    def heads_a_group(self, row: GridRow) -> bool:
        """Say whether a row like "**Swords**", with its other cells empty, heads the rows below it."""
        return self.width > 1 and not any(row.cells[1:]) and is_set_off(row.cells[0])


def words_in(cell: str) -> str:
    """Return a cell without its emphasis. Its [[references]] stay, unless they are only a book's links."""
    if not isinstance(cell, ParsedText) and _MARKDOWN_SIGNS.isdisjoint(cell):
        return " ".join(cell.split())
    words = words_of(blocks_of(cell))
    return REFERENCE.sub(lambda found: _shown(found[1]) if found[1].endswith(IF_KNOWN) else found[0], words)


def plain(cell: str) -> str:
    """Return only a cell's words."""
    return REFERENCE.sub(lambda found: _shown(found[1]), words_in(cell))


def _shown(reference: str) -> str:
    return reference.removesuffix(IF_KNOWN).rpartition("|")[2].rpartition("/")[2]


def is_set_off(cell: str, kinds: Sequence[str] = ("strong", "em")) -> bool:
    """Say whether the whole of a cell is in bold or italics."""
    blocks = blocks_of(cell) if isinstance(cell, ParsedText) or cell.startswith(("*", "_")) else ()
    return len(blocks) == 1 and any(only_child(blocks[0], kind) for kind in kinds)


def joined(cells: Sequence[str], place: Place, between: str = " ") -> str:
    filled = [cell for cell in cells if cell]
    if len(filled) < 2:
        return filled[0] if filled else ""
    words: list[Node] = []
    for cell in filled:
        first, *rest = blocks_of(cell) or [Node("plain")]
        words += [text_node(between)] if words else []
        words += [*(first.children if first.kind in ("p", "plain") else [first]), *rest]
    return parsed_text(as_blocks(words, "plain"), place)


def grid_of(table: Node, file: Place, lines_above: int = 0) -> Grid:
    """Return a table's cells. `lines_above` is how far down its file the text that holds it starts."""
    typed = list(_squared(table, file, lines_above))
    across = max((n for row, _ in typed for n, cell in enumerate(row.cells, 1) if cell), default=1)
    rows = [GridRow([*row.cells, *[""] * across][:across], row.place) for row, _ in typed]
    count = next((at for at, (_, is_head) in enumerate(typed) if not is_head), len(rows))
    heads, body = [row for row in rows[:count] if any(row.cells)], rows[count:]
    # Converters leave an empty row. A table with many is there to be filled in.
    filled = [row for row in body if any(row.cells)]
    body = filled if 3 * (len(body) - len(filled)) < len(rows) else body
    if len(heads) < 2 and len(body) > 1 and _is_more_of_the_head(heads, body):
        heads.append(body.pop(0))
    sides = [cell.attrs.get("align", "") for cell in table.children[-1].children]
    sides = [side if side in ("center", "right") else "" for side in [*sides, *[""] * across][:across]]
    return replace(_with_one_head(heads or [GridRow([""] * across, rows[0].place)], body), sides=sides)


def _squared(table: Node, file: Place, lines_above: int) -> Iterator[tuple[GridRow, bool]]:
    """Yield each row, and whether it holds headings. A cell that spans rows of the body is repeated in each."""
    from_above: dict[tuple[int, int], str] = {}
    last: list[str] = []
    is_head = True
    for number, row in enumerate(table.children):
        place, cells = file.at(lines_above + row.line), list[str]()
        is_head = is_head and all(cell.kind == "th" for cell in row.children)
        for cell in row.children:
            while (number, len(cells)) in from_above:
                cells.append(from_above[number, len(cells)])
            text = _text_of(cell, place, is_head)
            if "as_above" in cell.attrs and not is_head and len(cells) < len(last):
                text = last[len(cells)]
            for words in (text, *[""] * (_span(cell, "colspan") - 1)):
                for below in range(number + 1, number + _span(cell, "rowspan")):
                    from_above[below, len(cells)] = "" if is_head else words
                cells.append(words)
        while (number, len(cells)) in from_above:
            cells.append(from_above[number, len(cells)])
        yield GridRow(last := cells, place), is_head


def _text_of(cell: Node, place: Place, is_head: bool) -> str:
    blocks = cell.children
    if cell.kind == "th" and not is_head and [block.kind for block in blocks] == ["plain"]:
        blocks = (blocks[0].holding([Node("strong", blocks[0].children)]),)
    return parsed_text(blocks, place) if blocks else ""


def _span(cell: Node, name: str) -> int:
    typed = cell.attrs.get(name, "")
    return max(1, min(int(typed[:3]), _MOST_SPANNED)) if typed.isdecimal() else 1


def _is_more_of_the_head(heads: Sequence[GridRow], body: Sequence[GridRow]) -> bool:
    """Say whether the first row holds the rest of a head that is empty or has gaps.

    It does if it is all in bold, or if it lacks the name or the number that the rows below it start with.
    """
    first, second = ([cell for cell in row.cells if cell] for row in body[:2])
    upper = heads[0].cells if heads else ()
    if upper and not any(lower and not above for above, lower in zip(upper[1:], body[0].cells[1:], strict=True)):
        return False
    are_bold = [all(is_set_off(cell, ["strong"]) for cell in row) for row in (first, second)]
    if len(first) > 1 and are_bold == [True, False]:
        return True
    if not any(upper[1:]):
        return False
    start, below = plain(body[0].cells[0]), [plain(row.cells[0]) for row in body[1:] if row.cells[0]]
    if not start:
        return len(below) == len(body) - 1
    has_figures = any(map(str.isdigit, start + plain(body[0].cells[1])[:1]))
    return len(below) > 1 and all(words[:1].isdigit() for words in below) and not has_figures


def _with_one_head(heads: Sequence[GridRow], body: Sequence[GridRow]) -> Grid:
    """Join several rows of headings into one. A heading with empty cells after it lies over their columns."""
    *above, (cells, place) = heads
    upper = [joined([row.cells[n] for row in above], place) for n in range(len(cells))]
    starts = [n for n, cell in enumerate(cells) if not n or upper[n] or not cell]
    lower, groups = list(cells), list[Group]()
    for start, end in pairwise([*starts, len(cells)]):
        if end - start > 1 and upper[start]:
            groups.append(Group(upper[start], range(start, end)))
        else:
            lower[start] = joined([upper[start], lower[start]], place)
    return Grid(GridRow(lower, place), body, groups)
