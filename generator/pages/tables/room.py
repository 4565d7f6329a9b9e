"""How much room a table has, how much it wants, and how a long one is folded to use it."""

from math import ceil
from typing import NamedTuple

LONG_LIST = 12  # rows
MOST_ACROSS = 4
GRID_LINES = 1.5  # A grid keeps this many times the lines together, since they are set closer and break less well.
_NARROW_LETTERS, _WIDE_LETTERS = " fijlrt.,:;'’!()/-", "mwMW%"
Tier = list[list[int | None]]  # Each line has the indexes of the rows that stand side by side in it.


class Room(NamedTuple):
    """The rough size of a column of a document."""

    characters: int  # This many fit in a line.
    lines: int  # This many are worth keeping in one piece.


def width_of(words: str) -> float:
    """Estimate the width of the words, in average letters."""
    return sum(map(_letter_width, words))


def _letter_width(letter: str) -> float:
    if letter in _NARROW_LETTERS:
        return 0.55
    if letter >= "\u2e80" or letter == "—":
        return 2
    if letter in _WIDE_LETTERS:
        return 1.5
    return 1 if letter.islower() else 1.2


def folds(width: float, count: int, room: Room) -> int:
    """Return how many times a table of this width, in letters, and this many rows is set side by side."""
    return max(1, min(MOST_ACROSS, int(room.characters // (width + 2)), count // 5)) if count >= LONG_LIST else 1


def tiers(count: int, across: int, room: Room) -> list[Tier]:
    """Share out a table's rows among tiers, in which they read down each column.

    A page breaks only between tiers, so it never upsets their order.
    """
    depth = ceil(count / across)
    if across > 1 and depth > room.lines * GRID_LINES:
        depth = 6 if count % 6 == 0 and count % 10 else 5
    found = []
    for start in range(0, count, max(1, depth * across)):
        end = min(count, start + depth * across)
        down = ceil((end - start) / across)
        numbers = (range(start + line, start + down * across, down) for line in range(down))
        found.append([[n if n < end else None for n in line] for line in numbers])
    return found
