"""What narrows a character's rolls from outside the rules: wishes, and the variety of a stack."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from generator.content.game import Game
from generator.content.model.entries import Entry, Table
from generator.rules.character import Character

Wish = frozenset[Entry]  # Any one of these entries grants it.
# A deck is a table whose words are dealt, or a name for a table's entries or its rows.
Deck = Table | str | tuple[str, str]


@dataclass
class Constraints:
    wishes: Counter[Wish] = field(default_factory=Counter)
    # This holds what earlier characters of the stack drew. It is None when characters are independent.
    dealt: defaultdict[Deck, set[Entry]] | None = None
    drawn: list[tuple[Deck, Entry | None]] = field(default_factory=list)
    insistent: bool = False  # This is set when no sensible character has the wishes, so that they outrank `suits`.
    _gained: dict[Entry, set[Entry]] = field(default_factory=dict)  # This caches what each row can lead to.

    def wanted(self, character: Character) -> set[Entry]:
        """Return the entries that would grant a wish that is still open."""
        held = character.held_entries
        unmet = (wish for wish, times in self.wishes.items() if sum(h.entry in wish for h in held) < times)
        return set().union(*unmet)

    def wished(self, game: Game, character: Character) -> Callable[[Entry], bool] | None:
        """Return a test of whether a row can lead to something still wished for, or None if nothing is."""
        wanted = self.wanted(character) if self.wishes else set()

        def grants(row: Entry) -> bool:
            if row not in self._gained:
                self._gained[row] = game.lookup.gained_from(row)
            return not self._gained[row].isdisjoint(wanted)

        return grants if wanted else None

    def spent(self, deck: Deck) -> set[Entry] | None:
        """Return what the stack has dealt from this deck, or None if characters are independent."""
        return None if self.dealt is None else self.dealt[deck]

    def draw(self, deck: Deck, entry: Entry | None) -> None:
        """Note an entry as dealt, or with None that the deck has run out and starts again."""
        if self.dealt is not None:
            self.drawn.append((deck, entry))

    def keep_draws(self) -> None:
        """Count the noted draws as dealt. Only a character that is kept does so, so a discarded try uses nothing up."""
        if self.dealt is None:
            return
        for deck, entry in self.drawn:
            if entry:
                self.dealt[deck].add(entry)
            else:
                self.dealt[deck].clear()
        self.drawn.clear()

    def reshuffle(self, words_only: bool = False) -> None:
        """Put dealt entries back, when variety stands in the way of a new name or a wish."""
        for deck, spent in (self.dealt or {}).items():
            if isinstance(deck, Table) or not words_only:
                spent.clear()
