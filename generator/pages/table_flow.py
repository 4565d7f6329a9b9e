"""Making the most of a page's width: a long, narrow table is folded into columns, and two short ones share a line."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import takewhile
from math import ceil, inf
from typing import NamedTuple

from markdown_it.token import Token

from generator.common.errors import Mistake, Place
from generator.content.cell_tables import Cells, Row, has_rolls, is_rolls, is_two_way, plain, unfolded, upright
from generator.content.game import Game
from generator.content.model.entries import Table
from generator.content.references import Embed, resolve
from generator.views.featured import featured_table
from generator.views.tables import Room, folds, table_view, tiers

_PAIRED_FROM = 70  # letters to a line
_MOST_PAIRED_LINES = 10
_MOST_KEPT_WHOLE = 2  # times the lines that are worth keeping in one piece
Block = list[Token]


def arranged(tokens: Sequence[Token], game: Game, room: Room, anchor: Callable[[Table], str]) -> list[Token]:
    """A table that has only half the width has that `room` in its token's meta."""
    if not any(token.type in ("table_open", "embed") for token in tokens):
        return list(tokens)
    blocks, done = list(blocks_of(tokens)), list[Token]()
    half, at = Room(room.characters // 2 - 2, room.lines), 0
    while at < len(blocks):
        step = _pair_at(blocks[at : at + 5], game, room, half) if room.characters >= _PAIRED_FROM else 0
        for side in (blocks[at : at + step], blocks[at + step : at + 2 * step]) if step else ():
            is_first = side[0] is blocks[at]
            done.append(_html('<div class="abreast"><div>' if is_first else "</div><div>"))
            done += (token for block in side for token in _fitted(block, game, half, anchor))
        done += [_html("</div></div>")] if step else _fitted(blocks[at], game, room, anchor)
        at += 2 * step or 1
    return done


def _html(html: str) -> Token:
    return Token("html_block", "", 0, content=html)


def blocks_of(tokens: Sequence[Token]) -> Iterator[Block]:
    start = depth = 0
    for end, token in enumerate(tokens, 1):
        if not (depth := depth + token.nesting):
            yield list(tokens[start:end])
            start = end


def _pair_at(blocks: Sequence[Block], game: Game, room: Room, half: Room) -> int:
    """How many blocks go on each side, if any do: a table, or a minor heading and its table."""
    kinds = [block[0].tag if block[0].type == "heading_open" else "" for block in blocks]
    is_headed = len(kinds) > 3 and kinds[0] == kinds[2] and kinds[0] > "h2" and all(kinds[4:])
    tables = blocks[1:4:2] if is_headed else blocks[:2]
    if len(tables) < 2 or not all(block[0].type in ("table_open", "embed") for block in tables):
        return 0
    paired = list(takewhile(lambda lines: lines <= _MOST_PAIRED_LINES, (_lines(block, game, half) for block in tables)))
    if len(paired) < 2:
        return 0
    return 1 + is_headed if max(paired) <= 0.85 * sum(_lines(block, game, room) for block in tables) else 0


def _lines(block: Block, game: Game, room: Room) -> float:
    """Roughly, with its heading."""
    if block[0].type == "table_open":
        typed = _Typed.of(block)
        rows = len(typed.rows) / folds(typed.width, len(typed.rows), room)
        return inf if typed.width > room.characters else 2 + ceil(rows)
    with suppress(Mistake):
        embed = resolve(game, block[0].content)
        if isinstance(embed, Embed) and isinstance(embed.target, Table) and not featured_table(game, embed.target):
            view = table_view(game, embed.target, embed.column, room)
            return inf if view.wraps else 2 + view.lines
    return inf


def rows_of(table: Block) -> list[list[Block]]:
    """Each cell is three tokens: it opens, its words, it closes."""
    rows: list[list[Block]] = []
    for n, token in enumerate(table):
        if token.type == "tr_open":
            rows.append([])
        elif token.type == "inline":
            rows[-1].append(table[n - 1 : n + 2])
    return rows


class _Typed(NamedTuple):
    head: list[Block]
    rows: list[list[Block]]

    @classmethod
    def of(cls, block: Block) -> "_Typed":
        rows = rows_of(block)
        heads = sum(row[0][0].tag == "th" for row in rows)
        return cls(rows[heads - 1] if heads else [], rows[heads:])

    @property
    def width(self) -> int:
        """In letters, with no line wrapped."""
        rows = [[len(plain(cell[1].content)) for cell in row] for row in (self.head, *self.rows)]
        return sum(2 + max(row[n] for row in rows if n < len(row)) for n in range(max(map(len, rows))))

    def cells(self, across: int) -> Cells:
        words = ([*(cell[1].content for cell in row), *[""] * across][:across] for row in (self.head, *self.rows))
        head, *rows = (Row(cells, Place("")) for cells in words)
        return Cells(head, rows, True)

    def in_order_of(self, single: Cells) -> "_Typed":
        """The one list that it has side by side."""
        across = len(single.head.cells)
        pieces = (row[start : start + across] for row in self.rows for start in range(0, len(row), across))
        by_words = {tuple(cell[1].content for cell in piece): piece for piece in pieces}
        head = self.head[:across] if len(self.head) >= across else []
        return _Typed(head, [by_words.get(tuple(row.cells), []) for row in single.rows])


def _fitted(block: Block, game: Game, room: Room, anchor: Callable[[Table], str]) -> Block:
    block[0].meta["room"] = room
    if block[0].type != "table_open":
        return block
    typed, across = _Typed.of(block), block[0].meta["across"]
    cells = typed.cells(across)
    rolls = [n for n in range(across) if has_rolls(cells, n)] if has_rolls(cells) else []
    # The tables that steps roll on are on this page.
    own = [table for table in game.tables.values() if table.typed_in and _is_part_of(table.cells, cells)]
    marks = [_html(f'<div class="table-place"{mark}></div>') for mark in map(anchor, own) if mark]
    _mark_rolls_along_the_top(typed, cells)
    for n in rolls:
        for row in (row for row in (typed.head, *typed.rows) if n < len(row)):
            row[n][0].attrJoin("class", "range")
    title: list[Block] = []
    is_unfolded = False
    if len(rolls) > 1:  # it is folded already, and reads down its whole height
        if len(typed.rows) * ceil(typed.width / room.characters) <= room.lines * _MOST_KEPT_WHOLE:
            next(token for token in block if token.type == "tbody_open").attrJoin("class", "tier")
        elif is_unfolded := len(parts := unfolded(cells)) == 1 and {*cells.head.cells} <= {"", *parts[0].head.cells}:
            across = rolls[1]
            typed, title = typed.in_order_of(parts[0]), typed.head * (len(typed.head) == 1)
    times = folds(typed.width, len(typed.rows), room)
    is_uneven = any(
        len(row) != across or "colspan" in row[-1][0].attrs for row in (*filter(None, [typed.head]), *typed.rows)
    )
    if is_uneven or "groups" in block[0].meta or (times < 2 and not is_unfolded):
        return [*marks, *block]
    block[0].meta["across"] = across * times
    folded = [*marks, block[0]]
    if title:
        title[0][0].attrSet("colspan", across * times)
    if title or typed.head:
        folded += _group("thead", [[title] if title else [typed.head] * times], across)
    for tier in tiers(len(typed.rows), times, room):
        folded += _group("tbody", [[[] if n is None else typed.rows[n] for n in line] for line in tier], across)
    return [*folded, block[-1]]


def _mark_rolls_along_the_top(typed: _Typed, cells: Cells) -> None:
    rows = [cells.head, *cells.rows]
    if cells.rows and (is_two_way(cells) or upright(rows) is not rows):
        top = typed.head if sum(map(bool, cells.head.cells)) > 1 else typed.rows[0]
        for cell in (cell for cell in top if is_rolls(cell[1].content)):
            cell[0].attrJoin("class", "top-roll")


def _is_part_of(part: Cells, whole: Cells) -> bool:
    lines = [set(row.cells) for row in (whole.head, *whole.rows[:3])]
    return all(any({*row.cells} - {""} <= line for line in lines) for row in (part.head, part.rows[0]))


def _group(tag: str, lines: Sequence[Sequence[Sequence[Block]]], across: int) -> Iterator[Token]:
    yield Token(f"{tag}_open", tag, 1, attrs={"class": "tier"} if tag == "tbody" else {})
    for line in lines:
        yield Token("tr_open", "tr", 1)
        for fold, row in enumerate(line):
            for n, (opening, words, closing) in enumerate(row):
                opening = opening.copy(attrs=dict(opening.attrs))
                if fold and not n:
                    opening.attrJoin("class", "next-fold")
                yield from (opening, words, closing)
            yield from [_html(f'<td colspan="{across}"></td>')] * (not row)
        yield Token("tr_close", "tr", -1)
    yield Token(f"{tag}_close", tag, -1)
