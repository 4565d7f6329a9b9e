"""The one rule for when a paragraph's lines stay apart. It chooses a layout, and changes no words.

Lines are rows from the first that starts a sentence and shows itself to be one. Either it and a later line have labels,
such as `1-2`, `•` or `Speed:`. Or the lines have capitals, and one is no sentence and too short to have been wrapped.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import takewhile

from generator.content.markdown.nodes import (
    PARAGRAPHS,
    Node,
    as_blocks,
    characters_of,
    cut,
    lines_of,
    paragraph,
    rewritten,
    trimmed,
    words_of,
)

FIGURE = re.compile(r"[$£€]?[dD]?[\d½¼¾]")
_RANGE = (
    r"\d{1,3}(?: ?[-–—] ?\d{1,3}|\+|[-–−](?=[\s:*])| or (?:less|more|lower|higher|under|over))"
    r"|(?:[<>]=?|[≤≥]) ?\d{1,3}"
)
RESULTS = re.compile(rf"\*{{0,2}}(?:{_RANGE})[.:)]?\*{{0,2}}:?\s")
_BULLETS = "•◦▪▫‣●○■∙·\uf0b7\uf0a7"  # the last three are what Word's bullets paste as
_MARK = r"\(\d{1,2}\)|\(?[a-zA-Z]\)|[a-z]\.|[-+−–*]|\[[ xX]\]"
_LABEL = re.compile(rf"[{_BULLETS}]|(?:(?:{_RANGE}|[-+−]?\d{{1,3}})[.:)]?|{_MARK}):?(?=\s+\S)")
FIELD = re.compile(r"[^\Wa-z][\w'’/ -]{0,24}(?:\([^()]{1,20}\))?:(?=\s|$)")  # "Speed:", "1st level (4 slots):"
_SENTENCE_ENDS = (":", ".", "!", "?", ";")
_SHORT = 45  # characters; wrapped lines are longer


def with_rows(blocks: Iterable[Node]) -> list[Node]:
    """Make a list of the rows in each paragraph, at any depth."""
    return rewritten(blocks, lambda node: _rows_apart(node) if node.kind in PARAGRAPHS else [node])


def label_of(item: Node) -> tuple[str, list[Node]]:
    """Return the number or die result that an item starts with, if any, and its other blocks."""
    if item.children and item.children[0].kind == "label":
        return words_of(item.children[:1]), list(item.children[1:])
    return item.attrs.get("number", ""), list(item.children)


def with_label(label: Sequence[Node], blocks: Sequence[Node]) -> Node:
    line = blocks[0].line if blocks else 0
    return Node("li", (Node("label", tuple(label)), *blocks) if label else tuple(blocks), line=line)


def row_list(items: Sequence[Node], line: int) -> Node:
    return Node("ul", tuple(items), attrs={"class": "typed-rows"}, line=line)


def _rows_apart(block: Node) -> list[Node]:
    lines = lines_of(block)
    texts = [characters_of(line).strip() for line in lines] if lines[1:] else [_first_letters(block)]
    has_bullets = any(text[:1] and text[0] in _BULLETS for text in texts)
    if not has_bullets and all(line[-1].kind == "br" for line in lines[:-1]):
        return [block]
    labelled = [_has_label(line, text) for line, text in zip(lines, texts, strict=True)]
    first = _first_row(texts, labelled)
    if first is None:
        return [block]
    # An item of a list is already a row, so its first line stays where it is.
    if block.kind == "plain" and not has_bullets:
        first = max(first, 1)
    rows = [lines[first]]
    for at in range(first + 1, len(lines)):
        if not labelled[at] and lines[at - 1][-1].kind != "br" and _runs_on(texts[at - 1], texts[at]):
            rows[-1] = rows[-1] + lines[at]
        else:
            rows.append(lines[at])
    lead = [node for line in lines[:first] for node in line]
    return [*as_blocks(lead, block.kind), _list_of([trimmed(row) for row in rows])]


def _first_letters(block: Node) -> str:
    return block.children[0].text if block.children else ""


def _has_label(line: Sequence[Node], text: str) -> bool:
    if line and line[0].kind == "escaped":
        return False
    return bool(_LABEL.match(text) or FIELD.match(text.removesuffix(":")) or any(node.kind == "gap" for node in line))


def _first_row(texts: Sequence[str], labelled: Sequence[bool]) -> int | None:
    last_label = max((at for at, has_label in enumerate(labelled) if has_label), default=0)
    checked = 0
    for at, text in enumerate(texts):
        starts_sentence = not at or texts[at - 1].rstrip("\"”’')").endswith(_SENTENCE_ENDS)
        if text[:1] and text[0] in _BULLETS:
            return at
        if labelled[at] and at < last_label and (starts_sentence or _after_label(text)[:1].isupper()):
            return at
        if starts_sentence and at >= checked and not text.endswith(":"):
            capitals = list(takewhile(lambda line: line.lstrip("[")[:1].isupper(), texts[at:]))
            if any(len(line) < _SHORT and line[-1] not in ".,;:!?”" for line in capitals[:-1]):
                return at
            checked = at + len(capitals)
    return None


def _after_label(text: str) -> str:
    label = _LABEL.match(text)
    return text[label.end() :].lstrip() if label else text


def _runs_on(above: str, line: str) -> bool:
    return line[:1].islower() or above.endswith(",") or len(above) >= _SHORT


def _list_of(rows: Sequence[Sequence[Node]]) -> Node:
    split = [_label_and_words(row) for row in rows]
    items = [with_label(label, [paragraph(words, "plain")]) for label, words in split]
    marks = {words_of(label) for label, _ in split}
    line = items[0].line
    if marks <= {*_BULLETS} or marks == {"-"}:
        return Node("ul", tuple(item.holding(item.children[1:]) for item in items), line=line)
    return row_list(items, line)


def _label_and_words(row: Sequence[Node]) -> tuple[list[Node], list[Node]]:
    found = _LABEL.match(characters_of(row)) if row and row[0].kind != "escaped" else None
    label, words = cut(row, found.end() if found else 0)
    return label, trimmed(words)
