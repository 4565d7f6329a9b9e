"""A character as rolled: only what the dice and the player decided. The rest is in derived_stats.py."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, NamedTuple

from generator.common.names import key
from generator.content.model.entries import Entry

if TYPE_CHECKING:
    from generator.content.pictures import Picture

CONDITION = "(condition)"  # This is the kind of something that has befallen a character, and will pass.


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
