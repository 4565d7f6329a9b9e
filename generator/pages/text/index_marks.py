"""Marking where a section's text first has each of its `index` words, so that the index can give that page."""

import re
from collections.abc import Sequence

from generator.common.names import key
from generator.content.markdown.nodes import Node, rewritten, walk, words_of


def with_mark(blocks: Sequence[Node], term: str, anchor: str) -> Sequence[Node]:
    """Return the blocks with an anchor after the term: where it is bold, or else where it first stands.

    Before the term it would follow a space, and WeasyPrint then sometimes ends a line far too early.
    """
    nodes, mark = list(walk(blocks)), Node("anchor", attrs={"id": anchor})
    word = re.compile(rf"(?<!\w){re.escape(term)}(?!\w)", re.IGNORECASE)
    bold = (node for node in nodes if node.kind == "strong" and key(words_of([node])) == key(term))
    plain = (node for node in nodes if node.kind in ("text", "reference") and word.search(node.text))
    first = next((leaf for node in bold for leaf in walk([node]) if not leaf.children), None) or next(plain, None)

    def marked(node: Node) -> list[Node]:
        if node is not first:
            return [node]
        found = word.search(node.text) if node.kind == "text" else None
        if not found or found.end() == len(node.text):
            return [node, mark]
        return [node.saying(node.text[: found.end()]), mark, node.saying(node.text[found.end() :])]

    return rewritten(blocks, marked) if first else blocks
