"""The name that starts an item or a cell, as in "**Owl.** Hungry." or "Owl: hungry"."""

import re
from collections.abc import Sequence

from generator.content.markdown.nodes import PARAGRAPHS, Node, as_blocks, characters_of, cut, walk, words_of

_PLAIN_TITLE = re.compile(r"((?:[^:(\[]|\[\[[^\]]+\]\]){1,60}?)(?::(?!\S)| [-–—] ) *")
_AFTER_BOLD = re.compile(r"[.:,]? *(?:[-–—] )?")


def titled(blocks: Sequence[Node], always_if_bold: bool = False) -> tuple[str, list[Node]] | None:
    """Return the name and the rest. Bold words that only start a sentence are no name, unless one is expected."""
    if not blocks or blocks[0].kind not in PARAGRAPHS:
        return None
    words = [node for node in blocks[0].children if node.kind != "anchor"]
    line = characters_of(words)
    if not words or not is_bold(words[0]):
        found = _PLAIN_TITLE.match(line)
        return (" ".join(found[1].split()), after(blocks, found.end())) if found else None
    bold = characters_of(words[:1])
    gap = _AFTER_BOLD.match(line, len(bold))
    assert gap
    is_set_off = bold.endswith((".", ":")) or gap[0].strip() or not line[gap.end() : gap.end() + 1].islower()
    return (words_of(words[:1]).rstrip(".:,"), after(blocks, gap.end())) if is_set_off or always_if_bold else None


def is_bold(node: Node) -> bool:
    return node.kind == "strong" or (node.kind == "em" and [child.kind for child in node.children] == ["strong"])


def after(blocks: Sequence[Node], length: int) -> list[Node]:
    """Return the blocks without the first characters, which have become a name. A picture or footnote there stays."""
    name, rest = cut(blocks[0].children, length)
    kept = [node for node in walk(name) if node.kind in ("img", "footnote")]
    return [*as_blocks([*rest, *kept], blocks[0].kind), *blocks[1:]]
