"""A Markdown book has no way to ask for a stat block, or to keep a caption with its table. These go by its shape."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from generator.content.markdown.addresses import is_web_address
from generator.content.markdown.nodes import LISTS, Node, as_blocks, cut, lines_of, rewritten, text_node, walk, words_of
from generator.content.markdown.rows import FIELD

_CAPITALS = re.compile(r"[^\W\d_a-z]{3,}(?: [^\W\d_a-z]+){0,3}:?")
_ENDS_IN_A_UNIT = re.compile(r"\d \w{1,3}\.$")
_BEFORE_THE_SITE = re.compile(r"(?i)^\w+:(?://)?(?:www\.)?")
_INTRODUCED = ("table", *LISTS, "blockquote")
_FEWEST_LINES = 3
_SHORT, _VERY_SHORT, _SHORT_BLOCK, _LONG_BOX = 80, 24, 400, 700  # characters
_PROSE = 160  # A paragraph with more characters is no part of the stat block before it.
_FEW_ROWS = 12
_FEW_LINKS = 3  # A section with more does not show their addresses.
_LONGEST_ADDRESS = 60  # characters


def with_typography(blocks: Sequence[Node]) -> list[Node]:
    """Return a section's blocks with its stat blocks, captions and long boxes marked.

    Paper cannot be clicked, so links show their addresses, unless so many would bury the text.
    """
    links = [node for node in walk(blocks) if node.kind == "a" and is_web_address(node.attrs["href"])]
    if 0 < len(links) <= _FEW_LINKS:
        blocks = rewritten(blocks, _with_address)
    lines = [line for block in blocks for line in _as_fields(_marked_if_long(block))]
    return list(_with_stat_blocks(_with_captions_marked(lines)))


def _with_address(link: Node) -> list[Node]:
    if link.kind != "a" or not is_web_address(link.attrs["href"]):
        return [link]
    shown = _BEFORE_THE_SITE.sub("", link.attrs["href"]).removesuffix("/")
    if len(shown) > _LONGEST_ADDRESS or shown.lower() in words_of([link]).lower() or not link.children:
        return [link]
    return [link.holding([*link.children, Node("span", (text_node(f" ({shown})"),), attrs={"class": "web-address"})])]


def _with_captions_marked(blocks: Sequence[Node]) -> list[Node]:
    """Return the blocks, with a mark on each that must stay with the one below it."""
    marked = list(blocks)
    for at, (block, below) in enumerate(pairwise(blocks)):
        if _is_title(block) or (below.kind in _INTRODUCED and _introduces(block)):
            marked[at] = block.marked({"class": "introduces"})
    return marked


def _with_stat_blocks(blocks: Sequence[Node]) -> Iterator[Node]:
    """Yield the blocks, with each run of short fields gathered into one stat block."""
    scores = {run[2] for run in zip(blocks, blocks[1:], blocks[2:], blocks[3:], strict=False) if _has_scores(*run)}
    for are_fields, group in groupby(blocks, lambda block: _is_field(block) or block in scores):
        run = list(group)
        end = len(run)
        while end and (len(_words(run[end - 1])) > _PROSE or _is_title(run[end - 1])):
            end -= 1
        if are_fields and _are_stats(run[:end]):
            run[:end] = [_stat_block(run[:end])]
        yield from run


def _marked_if_long(block: Node) -> Node:
    """Return the block, with a mark if it is a box that is long enough to break across pages."""
    if block.kind not in ("blockquote", "div"):
        return block
    rows = [node for node in walk([block]) if node.kind in ("tr", "li")]
    is_long = len(words_of([block])) > _LONG_BOX or len(rows) > _FEW_ROWS
    return block.marked({"class": "long"}) if is_long else block


def _are_stats(lines: Sequence[Node]) -> bool:
    short = [line for line in lines if _is_short(_words(line))]
    return len(lines) >= _FEWEST_LINES and 2 * len(short) > len(lines)


def _has_scores(first: Node, second: Node, table: Node, last: Node) -> bool:
    """Say whether the third block is a row or two of figures in the middle of a stat block."""
    is_small = table.kind == "table" and len(table.children) <= _FEWEST_LINES
    return is_small and all(_is_field(line) and _bold_start(line) != _words(line) for line in (first, second, last))


def _as_fields(block: Node) -> list[Node]:
    """Make a paragraph of each line of a stat block that was typed with no empty lines."""
    lines = [one for line in lines_of(block) for one in as_blocks(line)] if block.kind == "p" else []
    return lines if _are_stats(lines) and all(map(_is_field, lines)) else [block]


def _words(block: Node) -> str:
    return words_of(block.children) if block.kind == "p" else ""


def _introduces(block: Node) -> bool:
    words = _words(block)
    return 0 < len(words) < 2 * _SHORT and words[-1] not in ".!?”"


def _bold_start(block: Node) -> str:
    first = next((node for node in block.children if node.kind != "anchor"), block)
    return words_of([first]) if first.kind == "strong" else ""


def _is_title(block: Node) -> bool:
    """Say whether a block is like "**Actions**", which heads what follows and has no value of its own."""
    words = _words(block)
    is_set_off = words and (_CAPITALS.fullmatch(words) or _bold_start(block) == words)
    return bool(is_set_off) and _is_short(words) and ": " not in words and not any(map(str.isdigit, words))


def _is_short(words: str) -> bool:
    """Say whether the words are few and are no sentence. "30 ft." only ends like one."""
    return len(words) < _SHORT and (not words.endswith(".") or bool(_ENDS_IN_A_UNIT.search(words)))


def _is_field(block: Node) -> bool:
    """Say whether a block is like "Speed: 30", "**Speed** 30" or "ACTIONS"."""
    if not (words := _words(block)):
        return False
    label = _bold_start(block)
    is_long_field = label and len(label) < _VERY_SHORT and not (label.endswith(".") or words.endswith((".", "!", "?")))
    return bool(FIELD.match(words) or is_long_field or (_is_short(words) and (words.isupper() or label)))


def _stat_block(run: Sequence[Node]) -> Node:
    is_short = len(run) <= _FEW_ROWS and sum(len(_words(block)) for block in run) < _SHORT_BLOCK
    lines: list[Node] = []
    for kind, group in groupby(run, _kind):
        alike = list(group)
        name = "" if kind == "brief" and len(alike) < _FEWEST_LINES else kind
        lines += alike if kind == "table" else (_with_label_bold(line).marked({"class": name}) for line in alike)
    return Node("div", tuple(lines), attrs={"class": "typed-stats short" if is_short else "typed-stats"})


def _kind(block: Node) -> str:
    """Return the class of a line of a stat block, or "table" for a table."""
    if not (words := _words(block)):
        return "table"
    if _is_title(block) or (words.isupper() and _bold_start(block) in ("", words)):
        return "capitals" if _is_title(block) else "apart"
    return "brief" if len(words) < _VERY_SHORT else ""


def _with_label_bold(line: Node) -> Node:
    first = line.children[0]
    label = (FIELD.match(first.text) or _CAPITALS.match(first.text)) if first.kind == "text" else None
    if not label:
        return line
    bold, rest = cut(line.children, label.end())
    return line.holding([Node("strong", tuple(bold)), *rest])
