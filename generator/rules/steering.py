"""Pressure on a character's rolls from outside: wishes, and the variety of a stack."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache

from generator.content.game import Game
from generator.content.model.entries import Entry, Table


@lru_cache(maxsize=65_536)
def reachable(game: Game, row: Entry) -> frozenset[Entry]:
    return frozenset(game.reach((), [row]))


@dataclass
class Steering:
    wishes: list[set[Entry]] = field(default_factory=list)  # any one entry of a set grants that wish
    # What earlier characters of the stack drew, by step or table. None when characters are independent.
    dealt: defaultdict[object, set[Entry]] | None = None
    drawn: list[tuple[object, Entry | None]] = field(default_factory=list)

    def wished(self, game: Game, held: set[Entry]) -> Callable[[Entry], bool] | None:
        """Tells whether a row can lead to something still wished for."""
        wanted = {entry for wish in self.wishes if wish.isdisjoint(held) for entry in wish}
        return (lambda row: not wanted.isdisjoint(reachable(game, row))) if wanted else None

    def spent(self, deck: object) -> set[Entry] | None:
        return None if self.dealt is None else self.dealt[deck]

    def draw(self, deck: object, entry: Entry | None) -> None:
        """Note an entry as dealt, or with None that the deck has run out and starts again."""
        if self.dealt is not None:
            self.drawn.append((deck, entry))

    def keep_draws(self) -> None:
        """Called for a character that is kept, so that a discarded try uses nothing up."""
        for deck, entry in self.drawn:
            if self.dealt is not None and entry:
                self.dealt[deck].add(entry)
            elif self.dealt is not None:
                self.dealt[deck].clear()
        self.drawn.clear()

    def reshuffle(self, words_only: bool = False) -> None:
        """Put dealt entries back, when variety stands in the way of a new name or a wish."""
        for deck, spent in (self.dealt or {}).items():
            if isinstance(deck, Table) or not words_only:
                spent.clear()
