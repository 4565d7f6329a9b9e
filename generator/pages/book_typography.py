"""A Markdown book has no way to ask for a stat block, or to keep a caption with its table. These go by its shape."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile

from markdown_it.token import Token

from generator.content.markdown.links import is_web_address
from generator.pages.table_flow import Block, blocks_of, rows_of
from generator.pages.table_heads import join_heads

_LABEL = re.compile(r"[^\W\d_a-z][^\s:.,]*(?: [^\s:.,]+){0,4}:(?=\s|$)")
_CAPITALS = re.compile(r"[^\W\d_a-z]{3,}(?: [^\W\d_a-z]+){0,3}:?")
_AMOUNT = re.compile(r"(?<=\d) (?=[a-z]{1,3}\b|\([-+−]?\d)")  # 50 gp, or 18 (+4)
_INTRODUCED = ("table_open", "bullet_list_open", "ordered_list_open", "blockquote_open")
_FEWEST_LINES = 3
_SHORT, _VERY_SHORT, _SHORT_BLOCK = 80, 24, 400  # characters
_PROSE = 160  # characters; a longer paragraph after a stat block is no part of it
_FEW_ROWS = 12
_FEW_LINKS, _LONGEST_ADDRESS = 3, 60  # to a section; characters
_ROLL = 7  # characters, such as 101–120


def with_typography(tokens: Sequence[Token]) -> Iterator[Token]:
    _show_addresses(tokens)
    for fence in (token for token in tokens if token.type == "fence"):
        fence.attrSet("class", "lined-up")
    blocks = [line for block in blocks_of(tokens) for line in _as_fields(block)]
    for block, below in zip(blocks, [*blocks[1:], None], strict=False):
        if below and (_is_title(block) or (below[0].type in _INTRODUCED and _introduces(block))):
            block[0].attrSet("class", "introduces")
        _set_tables(block)
    scores = {id(run[2]) for run in zip(blocks, blocks[1:], blocks[2:], blocks[3:], strict=False) if _has_scores(*run)}
    for are_fields, group in groupby(blocks, lambda block: _is_field(block) or id(block) in scores):
        run = list(group)
        prose = [run.pop() for _ in takewhile(lambda block: len(_words(block)) > _PROSE or _is_title(block), run[::-1])]
        short = sum(_is_short(_words(block)) for block in run)
        is_stat_block = are_fields and len(run) >= _FEWEST_LINES and 2 * short > len(run)
        yield from _stat_block(run) if is_stat_block else (token for block in run for token in block)
        yield from (token for block in reversed(prose) for token in block)


def _set_tables(block: Block) -> None:
    """The block itself, or those in it. A box may break across pages if it has a long one."""
    starts, ends = ([at for at, token in enumerate(block) if token.type == f"table_{end}"] for end in ("open", "close"))
    for start, end in reversed(list(zip(starts, ends, strict=True))):
        table = block[start : end + 1]
        _drop_stray_rows(table)
        join_heads(table)
        length = sum(len(token.content) for token in table)
        table[0].meta["is_short"] = len(rows_of(table)) <= _FEW_ROWS and length < _SHORT_BLOCK
        _narrow_rolls(table)
        _keep_amounts_whole(table)
        block[start : end + 1] = table
        if block[0].tag == "blockquote" and not table[0].meta["is_short"]:
            block[0].attrSet("class", "long")


def _has_scores(first: Block, second: Block, table: Block, last: Block) -> bool:
    """Whether it is a row or two of figures in the middle of a stat block."""
    is_small = table[0].type == "table_open" and len(rows_of(table)) <= _FEWEST_LINES
    return is_small and all(_is_field(line) and _bold_start(line) != _words(line) for line in (first, second, last))


def _as_fields(block: Block) -> list[Block]:
    """A stat block that was typed with no empty lines, as a paragraph for each line."""
    is_rows = block[0].attrs.get("class") == "typed-rows" and all(token.tag != "span" for token in block)
    if not is_rows and block[0].type != "paragraph_open":
        return [block]
    lines: list[Block] = []
    for inline in (token for token in block if token.type == "inline"):
        for is_break, words in groupby(inline.children or (), lambda child: child.type.endswith("break")):
            line = inline.copy(children=list(words))
            opening, closing = (
                Token("paragraph_open", "p", 1, block=True),
                Token("paragraph_close", "p", -1, block=True),
            )
            lines += [[opening, line, closing]] * (not is_break)
    is_whole = all(sum(child.nesting for child in line[1].children or ()) == 0 for line in lines)
    are_fields = len(lines) >= _FEWEST_LINES and is_whole and all(map(_is_field, lines))
    return lines if are_fields and 2 * sum(_is_short(_words(line)) for line in lines) > len(lines) else [block]


def _words(block: Block) -> str:
    """Of a paragraph."""
    children = block[1].children or () if block[0].type == "paragraph_open" else ()
    return "".join(" " if child.type.endswith("break") else child.content for child in children).strip()


def _introduces(block: Block) -> bool:
    return 0 < len(words := _words(block)) < 2 * _SHORT and (words.endswith(":") or words[-1] not in ".!?”")


def _bold_start(block: Block) -> str:
    shown = [child for child in block[1].children or () if child.content or child.nesting]
    bold = takewhile(lambda child: child.tag != "strong", shown[1:]) if shown[0].tag == "strong" else ()
    return "".join(child.content for child in bold).strip()


def _is_title(block: Block) -> bool:
    """Such as "**Actions**", which heads what follows and has no value of its own."""
    words = _words(block)
    is_set_off = words and (_CAPITALS.fullmatch(words) or _bold_start(block) == words)
    return bool(is_set_off) and _is_short(words) and not re.search(r"\d|: ", words)


def _is_short(words: str) -> bool:
    """And no sentence, though "30 ft." ends like one."""
    return len(words) < _SHORT and (not words.endswith(".") or bool(re.search(r"\d \w{1,3}\.$", words)))


def _is_field(block: Block) -> bool:
    """Such as "Speed: 30", "**Speed** 30" or "ACTIONS"."""
    if not (words := _words(block)):
        return False
    label = _bold_start(block)
    is_long_field = label and len(label) < _VERY_SHORT and not (label.endswith(".") or words.endswith((".", "!", "?")))
    return bool(_LABEL.match(words) or is_long_field or (_is_short(words) and (words.isupper() or label)))


def _stat_block(run: Sequence[Block]) -> Iterator[Token]:
    is_short = len(run) <= _FEW_ROWS and sum(len(_words(block)) for block in run) < _SHORT_BLOCK
    yield Token("stat_block_open", "div", 1, attrs={"class": "typed-stats" + " short" * is_short}, block=True)
    for kind, group in groupby(run, _kind):
        lines = list(group)
        for block in lines:
            if kind != "table":
                block[0].attrSet("class", "" if kind == "brief" and len(lines) < _FEWEST_LINES else kind)
                _embolden_label(block[1])
            yield from block
    yield Token("stat_block_close", "div", -1, block=True)


def _kind(block: Block) -> str:
    if not (words := _words(block)):
        return "table"
    if _is_title(block) or (words.isupper() and _bold_start(block) in ("", words)):
        return "capitals" if _is_title(block) else "apart"
    return "brief" if len(words) < _VERY_SHORT else ""


def _embolden_label(line: Token) -> None:
    first, *rest = line.children or [line]
    if first.type == "text" and (label := _LABEL.match(first.content) or _CAPITALS.match(first.content)):
        bold = Token("strong_open", "strong", 1), first.copy(content=label[0]), Token("strong_close", "strong", -1)
        line.children = [*bold, first.copy(content=first.content[label.end() :]), *rest]


def _show_addresses(tokens: Sequence[Token]) -> None:
    """Paper cannot be clicked. Where links are many or long, their addresses would bury the text."""
    links = [
        (line, at, str(child.attrs["href"]))
        for line in tokens
        for at, child in enumerate(line.children or ())
        if child.type == "link_open" and is_web_address(str(child.attrs["href"]))
    ]
    for line, start, address in reversed(links) if len(links) <= _FEW_LINKS else ():
        children, shown = line.children or [], re.sub(r"(?i)^\w+:(?://)?(?:www\.)?|/$", "", address)
        end = next(at for at in range(start, len(children)) if children[at].type == "link_close")
        words = "".join(child.content for child in children[start:end])
        if len(shown) <= _LONGEST_ADDRESS and shown.lower() not in words.lower():
            opening = Token("address_open", "span", 1, attrs={"class": "web-address"})
            children[end:end] = opening, Token("text", "", 0, content=f" ({shown})"), Token("address_close", "span", -1)


def _drop_stray_rows(table: Block) -> None:
    """Converters leave an empty one. A table with many is there to be filled in."""
    starts, ends = ([at for at, token in enumerate(table) if token.type == kind] for kind in ("tr_open", "tr_close"))
    empty = [row for row in zip(starts, ends, strict=True) if not any(token.content for token in table[slice(*row)])]
    for start, end in reversed(empty) if 3 * len(empty) < len(starts) else ():
        del table[start : end + 1]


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
            cell.attrJoin("class", "typed-roll")


def _keep_amounts_whole(table: Block) -> None:
    for cell in table:
        for text in cell.children or () if len(cell.content) < _VERY_SHORT else ():
            text.content = _AMOUNT.sub("\xa0", text.content)
