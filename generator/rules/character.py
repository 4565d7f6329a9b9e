"""A character as rolled: only what the dice and the player decided. The rest is in derived_stats.py."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, NamedTuple

from generator.common.names import key
from generator.content.model.entries import Entry

if TYPE_CHECKING:
    from generator.content.pictures import Picture

CONDITION = "(condition)"  # This is the kind of something that has befallen a character, and will pass.
_CONSONANTS = "bcdfghjkmnpqrstvwxz"  # These spell no word, and YAML reads no number in them.


def new_id(*facts: object) -> str:
    """Return eight letters that stand for the facts, and give none of them away."""
    digest = hashlib.sha256("\0".join(map(str, facts)).encode(errors="replace")).digest()
    return "".join(_CONSONANTS[byte % len(_CONSONANTS)] for byte in digest[:8])


def identity_of(id_: str, file: str) -> str:
    """Return what a character's page and a player's marks know it by. A file with no id is known by its own name."""
    return id_ or new_id(file)


class GmNote(NamedTuple):
    label: str  # It may be empty.
    text: str


@dataclass(slots=True, eq=False)
class HeldEntry:
    """One entry that a character has: a feature if it has a kind, else an item."""

    entry: Entry
    name: str
    kind: str = ""  # This is a key of the game's kinds.
    target: str = ""  # This names the item that it improves.
    notes: dict[str, str] = field(default_factory=dict)  # The keys are labels.
    # These entries are noted on it by label, but not gained.
    parts: dict[str, "HeldEntry"] = field(default_factory=dict)
    count: int = 1
    used: dict[str, int] = field(default_factory=dict)  # This counts the ticked boxes, by the key of their label.
    current: int | None = None  # A wounded creature has this many of its hit points left.

    @property
    def slots(self) -> int:
        """The slots that it fills as an item. A creature carries itself, and fills none."""
        return self.entry.slots * self.count if self.entry.hp is None else 0

    def bonus_to(self, name: str) -> int:
        """Return what it adds to the stat or value with this key."""
        return sum(bonus for to, bonus in self.entry.bonus.items() if key(to) == name)

    def answers_to(self, word: str) -> bool:
        """Say whether the word is its name, its kind or one of its entry's marks."""
        wanted = key(word)
        return wanted == self.kind or wanted in self.entry.marks or wanted == key(self.name)

    def with_parts(self) -> Iterator["HeldEntry"]:
        yield self
        for part in self.parts.values():
            yield from part.with_parts()


@dataclass(slots=True, eq=False)
class Character:
    name: str = ""
    level: int = 1
    numbers: dict[str, int] = field(default_factory=dict)  # These are its stats and values by key, before bonuses.
    notes: dict[str, str] = field(default_factory=dict)  # The keys are labels.
    held_entries: list[HeldEntry] = field(default_factory=list)
    seed: str = ""
    number: int = 0  # This is its place in the stack, from 1.
    file: str = ""  # This names the file that it was read from, without its ending.
    portrait: "Picture | None" = None  # A picture of its own takes the place of a face.
    face: dict[str, str] = field(default_factory=dict)  # This names the game's drawings of it, by layer.
    gm_notes: tuple[GmNote, ...] = ()  # Only the roster prints them.
    id: str = ""  # It is given when the character is dealt or saved, and never changes.
    current: dict[str, int] = field(default_factory=dict)  # This is what is left of a maximum, by its key.
    pasted: tuple[str, ...] = ()  # These are the codes of the player's marks that its file has taken in.

    @property
    def identity(self) -> str:
        return identity_of(self.id, self.file)

    def titles(self) -> dict[HeldEntry, str]:
        """Return a name of its own for each feature, item and condition, with each one's parts after it."""
        titles, seen = {}, Counter[str]()
        for whole in (*self.features, *self.items, *self.conditions):
            for held in whole.with_parts():
                seen[key(held.name)] += 1
                number = seen[key(held.name)]
                titles[held] = held.name if number == 1 else f"{held.name} #{number}"
        return titles

    @property
    def for_players(self) -> "Character":
        return replace(self, gm_notes=()) if self.gm_notes else self

    @property
    def features(self) -> list[HeldEntry]:
        return [held for held in self.held_entries if held.kind and held.kind != CONDITION]

    @property
    def conditions(self) -> list[HeldEntry]:
        return [held for held in self.held_entries if held.kind == CONDITION]

    def without_conditions(self) -> "Character":
        """Return a copy that has no conditions, and shares this character's numbers."""
        return replace(self, held_entries=[held for held in self.held_entries if held.kind != CONDITION])

    @property
    def items(self) -> list[HeldEntry]:
        return [held for held in self.held_entries if not held.kind]
