"""A typed table that is too wide to read on a page, as several with some of its columns each."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from math import ceil
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it.token import Token

Columns = Sequence[int]
Fits = Callable[[Sequence["Token"]], bool]
_CELL = 3  # tokens


def in_parts(tokens: Sequence["Token"], fits: Fits) -> Iterator["Token"]:
    """Each part repeats the first column, which says what its rows are, unless the table is one list in columns."""
    table: list[Token] = []
    for token in tokens:
        if table or token.type == "table_open":
            table.append(token)
        else:
            yield token
        if token.type == "table_close":
            yield from table if fits(table) else (t for part in _groups(table, fits) for t in _only(table, part))
            table = []


def _groups(table: Sequence["Token"], fits: Fits) -> list[Columns]:
    """The fewest that fit: cut around a heading of several columns, where numbered ones start, or else evenly."""
    across: int = table[0].meta["across"]
    if period := _period(table):
        most = next((n for n in range(across - period, period, -period) if fits(list(_only(table, range(n))))), period)
        each = period * ceil(across / period / ceil(across / most))
        return [range(start, min(start + each, across)) for start in range(0, across, each)]
    starts, groups = [1], table[0].meta.get("groups", ())
    for column in range(2, across):
        if not fits(list(_only(table, [0, *range(starts[-1], column + 1)]))):
            starts.append(next((group[0] for group in groups if column in group and group[0] > starts[-1]), column))
    even = [1 + (across - 1) * part // len(starts) for part in range(len(starts))]
    heads = [token.content[:1].isdigit() for token in table if token.type == "inline"][:across]
    by_kind = [1, *(column for column in range(2, len(heads)) if heads[column] != heads[column - 1])]
    choices = [starts] if groups else [by_kind, even, starts]
    ways = [[[0, *range(*ends)] for ends in pairwise([*cuts, across])] for cuts in choices]
    fitting = (way for way in ways if len(way) == len(starts) and all(fits(list(_only(table, part))) for part in way))
    return list(next(fitting, ways[-1]))


def _period(table: Sequence["Token"]) -> int:
    """If it is one list set side by side, like "1, Ant, 26, Bat", how many columns the list has."""
    across: int = table[0].meta["across"]
    rows: list[list[tuple[str, str]]] = []
    for before, token in pairwise(table):
        rows += [[]] * (token.type == "tr_open")
        if token.type == "inline":
            rows[-1].append((before.tag, token.content.strip("*_")))
    # Its headings repeat, and so do the places of its numbers.
    shapes = [
        [words if tag == "th" else words[:1].isdigit() for tag, words in row] for row in rows if len(row) == across
    ]
    for period in (2, 3, 4):
        repeats = all(shape == shape[:period] * (across // period) for shape in shapes[:2])
        if across > period and repeats and any(len(set(shape)) > 1 for shape in shapes[:2]):
            return period
    return 0


def _only(table: Sequence["Token"], columns: Columns) -> Iterator["Token"]:
    yield table[0].copy(meta=table[0].meta | {"across": len(columns)})
    at, column = 1, 0
    while at < len(table):
        if (token := table[at]).type not in ("th_open", "td_open"):
            at, column = at + 1, 0
            yield token
            continue
        spanned = range(column, column := column + int(token.attrs.get("colspan", 1)))
        if shown := sum(other in spanned for other in columns):
            others = {name: value for name, value in token.attrs.items() if name != "colspan"}
            yield token.copy(attrs=others | {"colspan": shown} if shown > 1 else others)
            yield from table[at + 1 : at + _CELL]
        at += _CELL
