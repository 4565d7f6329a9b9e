"""Lists that keep their numbers and signs, and lines that were typed or pasted as rows."""

import re
from collections.abc import Iterator, Sequence
from itertools import count

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from generator.content.markdown.rows import RESULTS, Row, split_rows
from generator.content.markdown.rules import DEEPEST, ENDS_A_BLOCK, line_text, only_if, stands_alone

_ITEM = re.compile(r"(\d{0,9})((?<!\d)[-+*]|(?<=\d)[.)])(?:\s+(.*)|$)")
_NUMBER = re.compile(r"[$£€]?[dD]?[\d½¼¾]")
_TASK = re.compile(r"\[([ xX])\](?:\s+|$)")
_STARRED_WORD = re.compile(r"(?:^|\s)\w+\*(?![\w*(])")
_IN_ITEM = ("list_item_open", "row_label_close", "task_box")
_LOOK_AROUND = 60  # lines


def extend(parser: MarkdownIt) -> None:
    parser.block.ruler.at("list", only_if(_is_list, rules_block.list_block), {"alt": ENDS_A_BLOCK})
    parser.core.ruler.after("block", "list_marks", _list_marks)
    parser.core.ruler.after("list_marks", "rows", _rows)


def _is_list(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Two items make a list. One alone may be a minus, a plus or a number that happens to start a line."""
    if state.sCount[line] < state.blkIndent:
        return True  # it ends the item above
    if not (item := _ITEM.match(line_text(state, line))) or state.level >= DEEPEST:
        return False
    number, mark, words = item[1], item[2], item[3] or ""
    below = list(_lines_of_list(state, line, end))
    if number and any(not inside and RESULTS.match(text) for text, inside in below):
        return False  # "1." and "2-3." are rows of one table
    others = ((_ITEM.match(text), inside) for text, inside in below)
    if any(other and (inside or other[2] == mark) for other, inside in others) or _TASK.match(words):
        return True
    if mark == "+" or len(number) > 2 or not words or stands_alone(state, line):
        return False
    if state.listIndent >= 0:
        return True
    if silent and state.parentType == "paragraph":
        above = line_text(state, line - 1).rstrip("*_")
        if not above.endswith((":", ".", "!", "?")) or _ITEM.match(above):
            return False
    if mark == "*" and _STARRED_WORD.search(state.src, max(0, state.bMarks[line] - 2_000), state.bMarks[line]):
        return False  # the note to a starred word
    return bool(number) or not _NUMBER.match(words)


def _lines_of_list(state: StateBlock, first: int, end: int) -> Iterator[tuple[str, bool]]:
    """The lines that would follow in a list, each with whether it is indented into an item."""
    for line in range(first + 1, min(end, first + _LOOK_AROUND)):
        if text := line_text(state, line):
            inside = state.sCount[line] > state.sCount[first] + 1
            if state.sCount[line] < state.blkIndent or (state.isEmpty(line - 1) and not (inside or _ITEM.match(text))):
                return
            yield text, inside


def _list_marks(state: StateCore) -> None:
    tokens, lists = state.tokens, list[list[int]]()
    before: dict[int, list[Token]] = {}
    for index, token in enumerate(tokens):
        if token.type in ("ordered_list_open", "bullet_list_open"):
            lists.append([index])
        elif token.type == "list_item_open":
            lists[-1].append(index)
        elif token.type == "ordered_list_close":
            opening, *items = (tokens[at] for at in lists.pop())
            _number(opening, items)
        elif token.type == "bullet_list_close":
            start, *starts = lists.pop()
            # Where the first words of each item are, if it starts with words.
            firsts = [at + 2 for at in starts if tokens[at + 1].type == "paragraph_open"]
            numbers = sum(bool(_NUMBER.match(tokens[at].content)) for at in firsts)
            # "- 1 torch" or "- 1 to hit": the typed sign is right for both.
            if len(firsts) == len(starts) and numbers >= {"+": 1, "-": len(starts)}.get(token.markup, len(starts) + 1):
                _as_rows(tokens[start], 1)
                before |= {at: _label(token.markup) for at in firsts}
                continue
            for at in firsts:
                if task := _TASK.match(tokens[at].content):
                    tokens[at - 2].attrSet("class", "task")
                    tokens[at].content = tokens[at].content[task.end() :]
                    before[at] = [Token("task_box", "", 0, meta={"done": task[1] != " "})]
    state.tokens = [new for index, token in enumerate(tokens) for new in (*before.get(index, ()), token)]


def _number(opening: Token, items: Sequence[Token]) -> None:
    """Each item carries its own number, so a list can be cut anywhere. A list that is all 1. counts up."""
    typed = [item.info for item in items]
    for item, digits in zip(items, map(str, count(1)) if set(typed) == {"1"} else typed, strict=False):
        number, item.info = int(digits), digits
        # Browsers read the attribute; WeasyPrint reads only the style.
        style = f"counter-set:list-item {number};counter-increment:list-item 0"
        if digits + item.markup != f"{number}.":
            style += f";list-style-type:'{digits}{item.markup} '"
        item.attrs |= {"value": number, "style": style}
    if (longest := max(len(item.info) for item in items)) > 1:
        opening.attrSet("style", f"padding-inline-start:{0.75 + longest * 0.55:g}em")


def _rows(state: StateCore) -> None:
    tokens: list[Token] = []
    for token in state.tokens:
        tokens.append(token)
        if token.type == "paragraph_close":
            # A list's item already has its first row.
            lead, rows = split_rows(tokens[-2].content, in_item=any(t.type in _IN_ITEM for t in tokens[-4:-2]))
            if rows:
                tokens[-2].content = lead
                tokens[len(tokens) - (0 if lead else 3) :] = _list_of(rows)
    state.tokens = tokens


def _list_of(rows: Sequence[Row]) -> Iterator[Token]:
    yield (opening := Token("bullet_list_open", "ul", 1, block=True))
    bullets = all(row.label == "•" for row in rows) or all(r.label == "-" and not _NUMBER.match(r.words) for r in rows)
    if not bullets:
        _as_rows(opening, max(len(row.label.strip("*")) for row in rows))
    for row in rows:
        yield Token("list_item_open", "li", 1, block=True)
        yield from _label(row.label) if row.label and not bullets else ()
        yield Token("inline", "", 0, content=row.words, children=[])
        yield Token("list_item_close", "li", -1, block=True)
    yield Token("bullet_list_close", "ul", -1, block=True)


def _as_rows(opening: Token, label_length: int) -> None:
    opening.attrs = {"class": "typed-rows", "style": f"--gutter:{max(1, 0.45 + label_length * 0.55):g}em"}


def _label(label: str) -> list[Token]:
    return [
        Token("row_label_open", "span", 1, attrs={"class": "row-label"}),
        Token("inline", "", 0, content=f"{label} ", children=[]),
        Token("row_label_close", "span", -1),
    ]
