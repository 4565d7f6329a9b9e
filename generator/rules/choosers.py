"""Every choice in making a character goes through a Chooser: automatic, or one that asks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Option:
    name: str
    text: str = ""  # Markdown, as in the game's files


class Chooser(Protocol):
    """Answering None leaves it to the dice and to good sense, as for a pregen."""

    def choose(self, question: str, options: Sequence[Option]) -> int | None: ...

    def write(self, question: str) -> str | None: ...

    def tell(self, news: str) -> None:
        """Hear what the dice just decided, so that later choices can be informed."""


def decide(
    chooser: Chooser | None,
    question: Callable[[], str],
    things: Callable[[], Sequence[T]],
    describe: Callable[[T], Option],
) -> T | None:
    """What the player picked, if there is a player and there is a choice. Lazy, as pregens never ask."""
    if chooser is None or len(offered := things()) < 2:
        return None
    index = chooser.choose(question(), [describe(thing) for thing in offered])
    return None if index is None else offered[index]
