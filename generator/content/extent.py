"""How much of a game a command checks. The game that it gets is the same."""

from enum import Enum, auto


class Extent(Enum):
    WHOLE = auto()
    # The problems of an adventure or a GM's note wait in `gm.problems` until it is printed.
    ADVENTURES_APART = auto()
    # For a command that prints no page and uses nothing of the GM's. No picture, font or style is read.
    RULES = auto()
