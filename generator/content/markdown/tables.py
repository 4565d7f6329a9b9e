"""Tables typed with bars or pasted with tabs. markdown-it's own rule drops surplus cells and cuts [[a|b]] in two."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

from generator.common.errors import shorten
from generator.content.markdown.rules import Doubt, line_text
from generator.content.model.base import REFERENCE

_CELL_END = re.compile(rf"{REFERENCE.pattern}|\\.|(?P<bar>\|)")
_DASHES = re.compile(r"(?!- )\|?(?:\s*+:?-++:?\s*+(?:\||$))+")
_BULLETED = re.compile(r"(?:[-+*•◦▪●·\uf0b7]|\d+[.)]|\w\)|#{2,}|>)\t[^\t]*$")
_TITLE = re.compile(r"(?:[*_]+|<md:[bi]>)[^\W\d].*[*_>]")
_FIGURE = re.compile(r"[-+−<>$£€]?\d|\d*[dD]\d+\S")


class _Table(NamedTuple):
    head: list[str]
    rows: list[list[str]]
    sides: list[str]  # to which each column is aligned
    end: int


def extend(parser: MarkdownIt) -> None:
    parser.block.ruler.at("table", _table, {"alt": ["paragraph", "reference"]})
    parser.enable("table")


def _table(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    first, second = line_text(state, line), line_text(state, line + 1)
    if line + 1 >= end or state.sCount[line + 1] < state.blkIndent:
        return False
    ruled = "|" in first and "|" in second and _DASHES.fullmatch(second)
    barred = ruled or all(len(text) > 2 and text[0] == text[-1] == "|" for text in (first, second))
    if not barred and not (_has_tabs(first) and _has_tabs(second)):
        return False
    if not silent:
        _push(state, _with_bars(state, line, end) if barred else _with_tabs(state, line, end))
    return True


def _extent(state: StateBlock, line: int, end: int, is_row: Callable[[str], bool]) -> int:
    while line < end and state.sCount[line] >= state.blkIndent and is_row(line_text(state, line)):
        line += 1
    return line


def _with_bars(state: StateBlock, line: int, end: int) -> _Table:
    end = _extent(state, line + 2, end, lambda text: any(m["bar"] for m in _CELL_END.finditer(text)))
    typed = [line_text(state, row) for row in range(line, end)]
    if not _DASHES.fullmatch(typed[1]):
        return _headed_if_plain([_cells(text) for text in typed], end)
    head, dashes, *rows = map(_cells, typed)
    for text, row in zip(typed[2:], rows, strict=True):
        if surplus := next(filter(None, row[len(head) :]), ""):
            cause = f'This row has more cells than the table has headings, so "{shorten(surplus)}" is under none.'
            state.env["doubts"].append(Doubt(cause, "Add a heading, or write a bar that is in a cell as \\|.", text))
    sides = [("center" if cell[0] == ":" else "right") if cell[-1] == ":" else "" for cell in dashes]
    return _Table(head, rows, sides, end)


def _cells(text: str) -> list[str]:
    bars = [match.start() for match in _CELL_END.finditer(text) if match["bar"]]
    cells = [text[start + 1 : stop] for start, stop in zip([-1, *bars], [*bars, len(text)], strict=True)]
    return [cell.strip().replace("\\|", "|") for cell in cells[not cells[0] : len(cells) - (not cells[-1])]]


def _has_tabs(text: str) -> bool:
    return "\t" in text and not _BULLETED.match(text)


def _with_tabs(state: StateBlock, line: int, end: int) -> _Table:
    end = _extent(state, line + 2, end, lambda text: "\t" in text)
    rows = []
    for row in range(line, end):
        indent = state.src[state.bMarks[row] : state.bMarks[row] + state.tShift[row]]
        rows.append([""] * indent.count("\t") + [cell.strip() for cell in line_text(state, row).split("\t")])
    # Several tabs in a row either line the columns up or stand for empty cells.
    filled = [list(filter(None, row)) for row in rows]
    return _headed_if_plain(filled if len(set(map(len, filled))) == 1 else rows, end)


def _headed_if_plain(rows: list[list[str]], end: int) -> _Table:
    """Words over figures are headings."""
    figures = [any(map(_FIGURE.match, row)) for row in rows]
    return _Table(rows[0], rows[1:], [], end) if any(figures) and not figures[0] else _Table([], rows, [], end)


def _push(state: StateBlock, table: _Table) -> None:
    rows = [table.head, *table.rows]
    across = max(max((n for n, cell in enumerate(row, 1) if cell), default=1) for row in rows)
    state.push("table_open", "table", 1).meta["across"] = across
    for group, cell, part in (("thead", "th", [table.head] * any(table.head)), ("tbody", "td", table.rows)):
        if part:
            state.push(f"{group}_open", group, 1)
            for row in part:
                _push_row(state, cell, row[:across], table.sides, across)
            state.push(f"{group}_close", group, -1)
    state.push("table_close", "table", -1)
    state.line = table.end


def _push_row(state: StateBlock, tag: str, cells: Sequence[str], sides: Sequence[str], across: int) -> None:
    state.push("tr_open", "tr", 1)
    # A title, of the table or of the rows below it, lies across them.
    is_title = (
        across > 1 and any(cells[:1]) and not any(cells[1:]) and (tag == "th" or bool(_TITLE.fullmatch(cells[0])))
    )
    for column, words in enumerate(cells[:1] if is_title else [*cells, ""][:across]):
        opening = state.push(f"{tag}_open", tag, 1)
        if column == len(cells) or is_title:
            opening.attrSet("colspan", across - column)
        elif column < len(sides) and sides[column]:
            opening.attrSet("style", f"text-align:{sides[column]}")
        inline = state.push("inline", "", 0)
        inline.content, inline.children = words, []
        state.push(f"{tag}_close", tag, -1)
    state.push("tr_close", "tr", -1)
