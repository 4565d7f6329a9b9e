"""What narrows a character's rolls from outside the rules: wishes, and the variety of a stack."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from generator.content.game import Game
from generator.content.model.entries import Entry, Table
from generator.rules.character import Character

Wish = frozenset[Entry]  # any one of these grants it
Deck = Table | str | tuple[str, str]  # a table whose words are dealt, or a name for its entries or its rows


@dataclass
class Constraints:
    wishes: Counter[Wish] = field(default_factory=Counter)
    # What earlier characters of the stack drew. None when characters are independent.
    dealt: defaultdict[Deck, set[Entry]] | None = None
    drawn: list[tuple[Deck, Entry | None]] = field(default_factory=list)
    insistent: bool = False  # no sensible character has the wishes, so they outrank `suits`
    _gained: dict[Entry, set[Entry]] = field(default_factory=dict)  # what each row can lead to

    def wanted(self, character: Character) -> set[Entry]:
        """The entries that would grant a wish that is still open."""
        held = character.held_entries
        unmet = (wish for wish, times in self.wishes.items() if sum(h.entry in wish for h in held) < times)
        return set().union(*unmet)

    def wished(self, game: Game, character: Character) -> Callable[[Entry], bool] | None:
        """Tells whether a row can lead to something still wished for."""
        wanted = self.wanted(character) if self.wishes else set()

        def grants(row: Entry) -> bool:
            if row not in self._gained:
                self._gained[row] = game.lookup.gained_from(row)
            return not self._gained[row].isdisjoint(wanted)

        return grants if wanted else None

    def spent(self, deck: Deck) -> set[Entry] | None:
        return None if self.dealt is None else self.dealt[deck]

    def draw(self, deck: Deck, entry: Entry | None) -> None:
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
