"""Tables typed with bars or pasted with tabs. markdown-it's own rule drops surplus cells and cuts [[a|b]] in two."""

import re
from collections.abc import Callable, Iterator, Sequence

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

from generator.common.errors import shorten
from generator.content.markdown.comments import end_of_comment, open_comment
from generator.content.markdown.reference_syntax import REFERENCE
from generator.content.markdown.rules import Doubt, add_doubt, inline_token, is_file, line_text

_BAR = re.compile(rf"{REFERENCE.pattern}|\\.|(?P<bar>\|)|(?P<comment><!--|%%|\{{%)")
_DASHES = re.compile(r"(?!- )\|?(?:\s*+:?(?:-++(?:\d+%-*+)?|(?<=:)(?=:)):?\s*+(?:\||$))+")
_BULLETED = re.compile(r"(?:[-+*•◦▪●·\uf0b7]|\d+[.)]|\w\)|#+|>)\t[^\t]*$")
_FIGURE = re.compile(r"[-+−<>$£€]?\d|\d*[dD]\d+\S")
_STARTS_A_BLOCK = ("> ", "# ", "## ", "### ", "#### ", "{{", "- ", "* ")
_MOST_HEAD_ROWS = 3
TypedRow = tuple[int, list[str]]  # its line and its cells


def extend(parser: MarkdownIt) -> None:
    parser.block.ruler.at("table", _table, {"alt": ["paragraph", "reference"]})
    parser.enable("table")


def _table(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    first, second = line_text(state, line), line_text(state, line + 1)
    if line + 1 >= end or state.sCount[line + 1] < state.blkIndent or state.is_code_block(line):
        return False
    dashes = _line_of_dashes(state, line, end)
    has_bars = dashes or all(len(text) > 2 and text[0] == text[-1] == "|" for text in (first, second))
    if not (has_bars or (_has_tabs(first) and _has_tabs(second))) or open_comment(first) or open_comment(second):
        return False
    if silent:
        return True
    if dashes:
        _with_head(state, line, dashes, end)
    elif has_bars:
        _without_head(state, _rows(state, line, end, _is_barred, _cells))
    else:
        _without_head(state, _with_tabs(state, line, end))
    return True


def _line_of_dashes(state: StateBlock, line: int, end: int) -> int | None:
    """Find the dashes under a table's head. Homebrewery's may have several rows, each starting with a bar."""
    if "|" not in (first := line_text(state, line)) or first.startswith(_STARTS_A_BLOCK):
        return None
    for below in range(line + 1, min(end, line + 1 + _MOST_HEAD_ROWS)):
        text = line_text(state, below)
        if "|" in text and _DASHES.fullmatch(text):
            return below
        if not (first.startswith("|") and text.startswith("|")):
            break
    return None


def _with_head(state: StateBlock, line: int, dashes: int, end: int) -> None:
    head = _rows(state, line, dashes, _is_barred, _cells)
    body = _rows(state, dashes + 1, end, _is_barred, _cells)
    marks = _cells(line_text(state, dashes))
    across = max((len(cells) for _, cells in head), default=len(marks))
    for row, cells in body:
        if surplus := next(filter(None, cells[across:]), ""):
            cause = f'This row has more cells than the table has headings, so "{shorten(surplus)}" is under none.'
            add_doubt(state, Doubt(cause, "Add a heading, or write a bar that is in a cell as \\|."), row)
    _push(state, head, body, [_side(mark) for mark in marks])


def _side(mark: str) -> str:
    if not mark.endswith(":"):
        return ""
    return "center" if mark.startswith(":") else "right"


def _without_head(state: StateBlock, rows: Sequence[TypedRow]) -> None:
    """Add a table that has no line of dashes. Its first row is a head if that is words over figures."""
    figures = [any(map(_FIGURE.match, cells)) for _, cells in rows]
    heads = 1 if any(figures) and not figures[0] else 0
    _push(state, rows[:heads], rows[heads:], [])


def _rows(
    state: StateBlock, line: int, end: int, is_row: Callable[[str], bool], cells: Callable[[str], list[str]]
) -> list[TypedRow]:
    """Read as many rows as there are from this line on, passing over any line that is only a comment."""
    rows = []
    while line < end and state.sCount[line] >= state.blkIndent:
        text = line_text(state, line)
        if end_of_comment(text, 0) != len(text):
            if not is_row(text) or open_comment(text):
                break
            rows.append((line, cells(text)))
        line += 1
    state.line = line
    return rows


def _bars(text: str) -> Iterator[int]:
    at = 0
    while found := _BAR.search(text, at):
        at = (found["comment"] and end_of_comment(text, found.start())) or found.end()
        if found["bar"]:
            yield found.start()


def _is_barred(text: str) -> bool:
    return next(_bars(text), None) is not None and (text.endswith("|") or not text.startswith(_STARTS_A_BLOCK[:-2]))


def _cells(text: str) -> list[str]:
    bars = list(_bars(text))
    cells = [text[start + 1 : stop] for start, stop in zip([-1, *bars], [*bars, len(text)], strict=True)]
    first, last = 0 if cells[0] else 1, len(cells) if cells[-1] else -1
    return [cell.strip().replace("\\|", "|") for cell in cells[first:last]]


def _has_tabs(text: str) -> bool:
    return "\t" in text and not _BULLETED.match(text)


def _with_tabs(state: StateBlock, line: int, end: int) -> list[TypedRow]:
    rows = []
    for row, cells in _rows(state, line, end, lambda text: "\t" in text, lambda text: text.split("\t")):
        indent = state.src[state.bMarks[row] : state.bMarks[row] + state.tShift[row]]
        rows.append((row, [""] * indent.count("\t") + [cell.strip() for cell in cells]))
    # Several tabs in a row either line the columns up or stand for empty cells.
    filled = [(row, list(filter(None, cells))) for row, cells in rows]
    return filled if len({len(cells) for _, cells in filled}) == 1 else rows


def _push(state: StateBlock, head: Sequence[TypedRow], body: Sequence[TypedRow], sides: Sequence[str]) -> None:
    state.push("table_open", "table", 1).map = [next((line for line, _ in (*head, *body)), state.line), state.line]
    for tag, rows in (("th", head), ("td", body)):
        for line, cells in rows:
            state.push("tr_open", "tr", 1).map = [line, line + 1]
            for column, words in enumerate(cells):
                opening = state.push(f"{tag}_open", tag, 1)
                if column < len(sides) and sides[column]:
                    opening.attrSet("align", sides[column])
                if words == "^" and is_file(state):  # Homebrewery's way to run a cell down over this row too
                    opening.attrSet("as_above", "")
                else:
                    state.tokens.append(inline_token(words.removesuffix(" ^") if is_file(state) else words, line))
                state.push(f"{tag}_close", tag, -1)
            state.push("tr_close", "tr", -1)
    state.push("table_close", "table", -1)
