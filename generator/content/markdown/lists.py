"""When -, + or a number at the start of a line begins a list, and what is kept of those marks."""

import re
from collections.abc import Iterator, Sequence

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock

from generator.content.markdown.nodes import PARAGRAPHS, Node, cut, paragraph, text_node, trimmed, words_of
from generator.content.markdown.rows import FIGURE, RESULTS, row_list, with_label
from generator.content.markdown.rules import DEEPEST, ENDS_A_BLOCK, is_one_line, line_text, only_if

_ITEM = re.compile(r"(\d{0,9})((?<!\d)[-+*]|(?<=\d)[.)])(?:\s+(.*)|$)")
_TASKS = ("[ ]", "[x]", "[X]")
_LOOK_AHEAD = 60  # lines


def extend(parser: MarkdownIt) -> None:
    parser.block.ruler.at("list", only_if(_is_list, rules_block.list_block), {"alt": ENDS_A_BLOCK})


def _is_list(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Say whether a list starts here. Two items do, but one alone may be a minus, a plus or a number."""
    if state.sCount[line] < state.blkIndent:
        return True  # it ends the item above
    if not (item := _ITEM.match(line_text(state, line))) or state.level >= DEEPEST:
        return False
    number, mark, words = item[1], item[2], item[3] or ""
    below = list(_lines_of_list(state, line, end))
    if number and any(not inside and RESULTS.match(text) for text, inside in below):
        return False  # "1." and "2-3." are rows of one table
    others = ((_ITEM.match(text), inside) for text, inside in below)
    if any(other and (inside or other[2] == mark) for other, inside in others) or words.startswith(_TASKS):
        return True
    return _is_a_list_of_one(state, number, mark, words) if words else bool(below and below[0][1])


def _is_a_list_of_one(state: StateBlock, number: str, mark: str, words: str) -> bool:
    if len(number) > 2 or is_one_line(state):
        return False
    if state.listIndent >= 0 or number:
        return True
    return mark != "+" and not FIGURE.match(words)


def _lines_of_list(state: StateBlock, first: int, end: int) -> Iterator[tuple[str, bool]]:
    """Yield the lines that would follow in a list, each with whether it is indented into an item."""
    for line in range(first + 1, min(end, first + _LOOK_AHEAD)):
        if text := line_text(state, line):
            inside = state.sCount[line] > state.sCount[first] + 1
            if state.sCount[line] < state.blkIndent or (state.isEmpty(line - 1) and not (inside or _ITEM.match(text))):
                return
            if text.startswith(("# ", "##")) and not inside:
                return
            yield text, inside


def finished_list(typed: Node) -> Node:
    """Give each item its number or its box. Items like "+ 2 damage" keep their signs."""
    items = [_with_box(item) for item in typed.children]
    if typed.kind == "ol":
        items = list(_numbered(items, int(typed.attrs.get("start", 1))))
    elif typed.attrs.get("mark") == "+" and any(FIGURE.match(words_of([item])) for item in items):
        return row_list([with_label([text_node("+")], item.children) for item in items], typed.line)
    return typed.holding(items)


def _numbered(items: Sequence[Node], number: int) -> Iterator[Node]:
    """Yield the items with their typed numbers, unless all are 1. Any other follows the one above it."""
    count_on = {item.attrs.get("number", "1") for item in items} == {"1"}
    for item in items:
        typed = str(number) if count_on else item.attrs.get("number", str(number))
        yield item.marked({"number": typed})
        number = int(typed) + 1


def _with_box(item: Node) -> Node:
    first, *rest = item.children or [item]
    start = first.children[0] if first.kind in PARAGRAPHS else first
    if start.kind != "text" or start.text[:4].rstrip() not in _TASKS:
        return item
    box = Node("checkbox", attrs={} if start.text[1] == " " else {"checked": ""}, line=start.line)
    return item.holding([paragraph([box, *trimmed(cut(first.children, 3)[1])], first.kind), *rest])
