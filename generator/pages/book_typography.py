"""A Markdown book has no way to ask for a stat block, or to keep a caption with its table. These go by its shape."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile

from markdown_it.token import Token

from generator.pages.table_flow import Block, blocks_of

_LABEL = re.compile(r"[^\W\d_a-z][^\s:.,]*(?: [^\s:.,]+){0,4}:(?=\s|$)")
_CAPITALS = re.compile(r"[^\W\d_a-z]{3,}(?: [^\W\d_a-z]+){0,3}:?")
_AMOUNT = re.compile(r"(?<=\d) (?=[a-z]{1,3}\b|\([-+−]?\d)")  # 50 gp, or 18 (+4)
_INTRODUCED = ("table_open", "bullet_list_open", "ordered_list_open", "blockquote_open")
_FEWEST_LINES = 3
_SHORT, _VERY_SHORT, _SHORT_BLOCK = 80, 24, 400  # characters
_PROSE = 160  # characters; a longer paragraph after a stat block is no part of it
_FEW_ROWS = 12
_ROLL = 7  # characters, such as 101–120


def with_typography(tokens: Sequence[Token]) -> Iterator[Token]:
    blocks = list(blocks_of(tokens))
    for block, below in zip(blocks, [*blocks[1:], None], strict=False):
        if below and below[0].type in _INTRODUCED and _introduces(block):
            block[0].attrSet("class", "introduces")
        elif block[0].type == "table_open":
            rows, length = sum(token.type == "tr_open" for token in block), sum(len(token.content) for token in block)
            block[0].meta["is_short"] = rows <= _FEW_ROWS and length < _SHORT_BLOCK
            _narrow_rolls(block)
            _keep_amounts_whole(block)
    for are_fields, group in groupby(blocks, _is_field):
        run = list(group)
        prose = [run.pop() for _ in takewhile(lambda block: len(_words(block)) > _PROSE, run[::-1])]
        short = sum(_is_short(_words(block)) for block in run)
        is_stat_block = are_fields and len(run) >= _FEWEST_LINES and 2 * short > len(run)
        yield from _stat_block(run) if is_stat_block else (token for block in run for token in block)
        yield from (token for block in reversed(prose) for token in block)


def _words(block: Block) -> str:
    """Of a paragraph."""
    children = block[1].children or () if block[0].type == "paragraph_open" else ()
    return "".join(" " if child.type.endswith("break") else child.content for child in children).strip()


def _introduces(block: Block) -> bool:
    return 0 < len(words := _words(block)) < 2 * _SHORT and (words.endswith(":") or words[-1] not in ".!?”")


def _starts_bold(block: Block) -> bool:
    shown = (child for child in block[1].children or () if child.content or child.nesting)
    return next(shown).tag == "strong"


def _is_short(words: str) -> bool:
    """And no sentence, though "30 ft." ends like one."""
    return len(words) < _SHORT and (not words.endswith(".") or bool(re.search(r"\d \w{1,3}\.$", words)))


def _is_field(block: Block) -> bool:
    """Such as "Speed: 30", "**Speed** 30" or "ACTIONS"."""
    if not (words := _words(block)):
        return False
    return bool(_LABEL.match(words) or (_is_short(words) and (words.isupper() or _starts_bold(block))))


def _stat_block(run: Sequence[Block]) -> Iterator[Token]:
    is_short = len(run) <= _FEW_ROWS and sum(len(_words(block)) for block in run) < _SHORT_BLOCK
    yield Token("stat_block_open", "div", 1, attrs={"class": "typed-stats" + " short" * is_short}, block=True)
    for kind, group in groupby(run, _kind):
        lines = list(group)
        for block in lines:
            block[0].attrSet("class", "" if kind == "brief" and len(lines) < _FEWEST_LINES else kind)
            _embolden_label(block[1])
            yield from block
    yield Token("stat_block_close", "div", -1, block=True)


def _kind(block: Block) -> str:
    words = _words(block)
    if words.isupper():
        return "capitals" if _CAPITALS.fullmatch(words) else "apart"
    return "brief" if len(words) < _VERY_SHORT else ""


def _embolden_label(line: Token) -> None:
    first, *rest = line.children or [line]
    if first.type == "text" and (label := _LABEL.match(first.content) or _CAPITALS.match(first.content)):
        bold = Token("strong_open", "strong", 1), first.copy(content=label[0]), Token("strong_close", "strong", -1)
        line.children = [*bold, first.copy(content=first.content[label.end() :]), *rest]


def _narrow_rolls(table: Block) -> None:
    """A column of numbers stays close to what they stand for."""
    firsts = [table[at + 1 : at + 3] for at, token in enumerate(table) if token.type == "tr_open"]
    cells = [
        (cell, "".join(c.content for c in line.children or ())) for cell, line in firsts if "colspan" not in cell.attrs
    ]
    rolls = [words for cell, words in cells if cell.tag == "td"]
    are_rolls = len(rolls) > 1 and all(re.fullmatch(r"[^\w(]*\d[^(]*", words) for words in rolls)
    if are_rolls and all(len(words) <= _ROLL for _, words in cells):
        for cell, _ in cells if table[0].meta["across"] > 1 else ():
            cell.attrSet("class", "typed-roll")


def _keep_amounts_whole(table: Block) -> None:
    for cell in table:
        for text in cell.children or () if len(cell.content) < _VERY_SHORT else ():
            text.content = _AMOUNT.sub("\xa0", text.content)
