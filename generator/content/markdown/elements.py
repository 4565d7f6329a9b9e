"""What each element becomes once it is closed, so that the tree is sound however carelessly its HTML was typed."""

from collections.abc import Sequence
from itertools import groupby

from generator.content.markdown.lists import finished_list
from generator.content.markdown.nodes import (
    BLOCKS,
    HEADINGS,
    LISTS,
    PARAGRAPHS,
    Node,
    as_blocks,
    paragraph,
    text_node,
    trimmed,
    words_of,
)

LINES = frozenset((*HEADINGS, *PARAGRAPHS, "title"))
_CELLS = ("th", "td")
_LONGEST_SIGNS = 6  # characters


def finished(node: Node, inside: Sequence[str]) -> list[Node]:
    """Return the nodes that take the element's place. `inside` has the kinds of the elements around it."""
    if node.kind == "unprinted":
        return []
    if node.kind in LINES:
        return _line(node)
    if node.kind in LISTS:
        return _list(node)
    if node.kind == "table":
        return _table(node)
    if node.kind in ("li", "tr", *_CELLS):
        return _part(node, inside)
    if node.kind in ("blockquote", "div", "note", "pre"):
        blocks = tuple(as_blocks(node.children))
        kind = "div" if node.kind == "pre" else node.kind
        return [Node(kind, blocks, "", node.attrs, node.line)] if blocks or kind == "note" else []
    return _words(node)


def _line(node: Node) -> list[Node]:
    if any(child.kind in BLOCKS for child in node.children):
        return as_blocks(node.children)
    words = trimmed(node.children)
    if node.kind == "title" and words:
        return [paragraph([Node("strong", tuple(words), line=node.line)])]
    if node.kind not in HEADINGS:
        return [node.holding(words)] if words else []
    # A heading is a name, so what it shows goes under it.
    shown = [child for child in words if child.kind in ("img", "include", "footnote")]
    name = trimmed([child for child in words if child not in shown])
    if not words_of(name):
        return as_blocks(words)
    return [node.holding(name), *as_blocks(shown)]


def _list(node: Node) -> list[Node]:
    items: list[Node] = []
    for are_items, run in groupby(node.children, lambda child: child.kind == "li"):
        if are_items:
            items += run
        elif strays := as_blocks(run, "plain"):  # such as a list that is typed after its item, and not in it
            last = items.pop() if items else Node("li", line=node.line)
            items.append(last.holding([*last.children, *strays]))
    start = node.attrs.get("start", "1")
    node = node.marked({"start": start if start.isdecimal() and len(start) < 10 else "1"})
    return [finished_list(node.holding(items))] if items else []


def _table(node: Node) -> list[Node]:
    """Return a sound table, with any words that are in no cell above it."""
    rows: list[Node] = []
    strays: list[Node] = []
    for is_cell, run in groupby(node.children, lambda child: child.kind in _CELLS):
        children = tuple(run)
        for child in [Node("tr", children, line=children[0].line)] if is_cell else children:
            inside = child.children if child.kind == "tr" else (child,)
            strays += (part for part in inside if part.kind not in _CELLS)
            if cells := [part for part in inside if part.kind in _CELLS]:
                rows.append(child.holding(cells))
    return [*as_blocks(strays), node.holding(rows)] if rows else as_blocks(strays)


def _part(node: Node, inside: Sequence[str]) -> list[Node]:
    """Return an item, a row or a cell; or only its paragraphs, if it is in no list or table."""
    around = next(kind for kind in reversed(inside) if kind != "rows")
    if around not in (LISTS if node.kind == "li" else ("table", "tr")) or node.kind == around:
        return as_blocks(
            block for child in node.children for block in (child.children if child.kind in _CELLS else [child])
        )
    if node.kind == "tr":
        return [node]
    blocks = as_blocks(node.children, "plain")
    if node.kind in _CELLS and len(blocks) == 1 and blocks[0].kind == "p":
        blocks = [paragraph(blocks[0].children, "plain")]
    return [node.holding(blocks)]


def _words(node: Node) -> list[Node]:
    if node.kind == "a":
        address = node.attrs["href"].strip()
        address = f"https://{address}" if address.lower().startswith("www.") else address
        return [node.marked({"href": address})] if address else list(node.children)
    if node.kind == "q":
        return [text_node("“", node.line), *node.children, text_node("”", node.line)]
    if node.kind == "kbd" and len(signs := words_of(node.children)) <= _LONGEST_SIGNS and " " not in signs:
        return [Node("kbd", text=sign.replace("-", "−"), line=node.line) for sign in signs]
    if node.kind in ("span", "kbd", "rows"):
        return list(node.children)
    return [node] if node.children else []
