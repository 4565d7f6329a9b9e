"""Markdown gives a table one row of headings, so a book that needs two has the second as its first row of cells."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from markdown_it.token import Token

from generator.pages.table_flow import Block, rows_of


def join_heads(table: Block) -> None:
    """A heading with empty cells after it lies over all of their columns. Any other joins the one below it."""
    rows, across = rows_of(table), table[0].meta["across"]
    if table[1].type != "thead_open" or len(rows) < 3 or len(rows[1]) != across:
        return
    upper = [*(cell[1] for cell in rows[0]), *[_line([])] * across][:across]
    lower = [cell[1] for cell in rows[1]]
    starts = [n for n in range(across) if not n or upper[n].content or not lower[n].content]
    has_gaps = len(starts) < across and any(line.content for line in upper[1:])
    if not has_gaps or not _are_headings(lower, [row[0][1] for row in rows[2:]]):
        return
    groups: list[Token] = []
    for start, end in pairwise([*starts, across]):
        is_group = end - start > 1 and bool(upper[start].content)
        groups += _cell(upper[start] if is_group else _line([]), {"class": "over" + " group" * is_group})
        if end - start > 1:
            groups[-3].attrSet("colspan", end - start)
        if is_group:
            table[0].meta.setdefault("groups", []).append(range(start, end))
        else:
            lower[start] = _line([upper[start], lower[start]])
    heads = [token for line, cell in zip(lower, rows[1], strict=True) for token in _cell(_line([line]), cell[0].attrs)]
    body = [at for at, token in enumerate(table) if token.type == "tr_open"][2]
    closing = Token("thead_close", "thead", -1), Token("tbody_open", "tbody", 1)
    table[2:body] = [*_row(groups), *_row(heads), *closing]


def _are_headings(lines: Sequence[Token], firsts_below: Sequence[Token]) -> bool:
    """They are all bold, or they lack the name or the number that the rows below them start with."""
    if all(_shown(line)[0].tag == "strong" for line in lines if _shown(line)):
        return True
    first, below = _words(lines[0]), list(filter(None, map(_words, firsts_below)))
    are_numbered = len(below) > 1 and all(words[0].isdigit() for words in below)
    has_figures = any(map(str.isdigit, first + _words(lines[1])[:1]))
    return (are_numbered and not has_figures) if first else len(below) == len(firsts_below)


def _shown(line: Token) -> list[Token]:
    return [child for child in line.children or () if child.content or child.nesting]


def _words(line: Token) -> str:
    return "".join(child.content for child in line.children or ())


def _line(lines: Sequence[Token]) -> Token:
    """Their words in one, less the bold that stood for a heading."""
    space = Token("text", "", 0, content=" ")
    children = [child for line in lines if line.content for child in (space, *(line.children or ()))][1:]
    content = " ".join(line.content for line in lines).strip()
    return Token("inline", "", 0, content=content, children=[child for child in children if child.tag != "strong"])


def _cell(line: Token, attributes: dict[str, str | int | float]) -> Block:
    return [Token("th_open", "th", 1, attrs=attributes), line, Token("th_close", "th", -1)]


def _row(cells: Sequence[Token]) -> Iterator[Token]:
    yield from (Token("tr_open", "tr", 1), *cells, Token("tr_close", "tr", -1))
