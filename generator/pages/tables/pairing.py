"""Two short tables in a row share a line, where the page is wide enough."""

from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile

from generator.content.markdown.nodes import HEADINGS, Node
from generator.pages.tables.room import Room

_PAIRED_FROM = 70  # A line must have room for this many letters.
_MOST_PAIRED_LINES = 10
_WORTH_PAIRING = 0.85  # A pair may have this share of the height that they would have one above the other.
Height = Callable[[Node, Room], float]  # It gives the lines of a table or an embed.


def half_of(room: Room) -> Room:
    return Room(room.characters // 2 - 2, room.lines)


def in_pairs(blocks: Sequence[Node], room: Room, height: Height) -> Iterator[Sequence[Sequence[Node]]]:
    """Yield the blocks in order, as one side or as two."""
    at = 0
    while at < len(blocks):
        each = _pair_at(blocks[at : at + 5], room, height) if room.characters >= _PAIRED_FROM else 0
        if each:
            yield [blocks[at : at + each], blocks[at + each : at + 2 * each]]
            at += 2 * each
        else:
            yield [blocks[at : at + 1]]
            at += 1


def _pair_at(blocks: Sequence[Node], room: Room, height: Height) -> int:
    """Return how many blocks go on each side, if any do: a table, or a minor heading and its table."""
    kinds = [block.kind for block in blocks]
    is_headed = len(kinds) > 3 and kinds[0] == kinds[2] and kinds[0] in HEADINGS[2:] and {*kinds[4:]} <= {*HEADINGS}
    tables = blocks[1:4:2] if is_headed else blocks[:2]
    if len(tables) < 2 or not all(block.kind in ("table", "embed") for block in tables):
        return 0
    paired = list(takewhile(lambda lines: lines <= _MOST_PAIRED_LINES, (height(one, half_of(room)) for one in tables)))
    if len(paired) < 2 or max(paired) > _WORTH_PAIRING * sum(height(block, room) for block in tables):
        return 0
    return 2 if is_headed else 1
