"""A character while it is made or levelled, with its dice and whoever makes its choices."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Protocol, TypeVar

from generator.common import limits
from generator.common.errors import refuse
from generator.common.names import key
from generator.content.dice.rolls import Dice
from generator.content.game import Game
from generator.content.model.base import Part
from generator.content.model.entries import Entry, Table
from generator.rules.character import Character, HeldEntry
from generator.rules.constraints import Constraints
from generator.rules.derived_stats import DerivedStats
from generator.rules.rolling import roll_on

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Option:
    name: str
    text: str = ""  # It is Markdown, as in the game's files.


class Chooser(Protocol):
    """Whoever makes a character's choices.

    An answer of None leaves it to the dice and to good sense, as for a pregen.
    """

    def choose(self, question: str, options: Sequence[Option]) -> int | None: ...

    def throw(self, question: str, dice: Dice) -> int | None:
        """Return the total of the player's own dice."""

    def take_row(self, table: Table, rows: Sequence[Entry], may_choose: bool) -> Entry | None:
        """Return one of these rows, by the player's own dice or, if the rules allow it, by choice."""

    def write(self, question: str, tables: Sequence[Table]) -> str | Sequence[Entry] | None:
        """Return the player's own words, or a row of each table by their own dice."""

    def tell(self, news: str) -> None:
        """Hear what the dice just decided, so that later choices can be informed."""


def decide(
    chooser: Chooser | None,
    question: Callable[[], str],
    things: Callable[[], Sequence[T]],
    describe: Callable[[T], Option],
) -> T | None:
    """Return what the player picks, or None if there is no player or no choice.

    The question and the things are functions, so that pregens, which never ask, do not work them out.
    """
    if chooser is None or len(offered := things()) < 2:
        return None
    index = chooser.choose(question(), [describe(thing) for thing in offered])
    return None if index is None else offered[index]


@dataclass
class Draft:
    game: Game
    character: Character
    dice: Random
    choices: Random  # Free choices and words have their own stream, so that they never change the dice.
    chooser: Chooser | None = None
    constraints: Constraints = field(default_factory=Constraints)
    later: list[Callable[[], None]] = field(default_factory=list)
    effort: int = 0
    # Each is kept with the options that it had.
    free_choices: dict[HeldEntry, Sequence[Entry]] = field(default_factory=dict)

    def derived(self, within: HeldEntry | None = None) -> DerivedStats:
        return DerivedStats(self.game, self.character, within)

    def roll_on(self, table: Table, allowed: Callable[[Entry], bool], may_choose: bool = False) -> Entry | None:
        """Return an allowed row, which the player may throw for or choose, or None if no row is allowed."""
        if self.chooser:
            rows = list(filter(allowed, table.entries))
            if len(rows) > 1 and (taken := self.chooser.take_row(table, rows, may_choose)):
                return taken
        return roll_on(table, self.dice, allowed)

    def tell(self, label: str, news: object) -> None:
        if self.chooser:
            self.chooser.tell(f"{label}: {news}")

    def spend(self, part: Part, depth: int) -> None:
        """Stop tables that can end but in practice keep multiplying."""
        self.effort += 1
        if self.effort > limits.STEPS_PER_CHARACTER or depth > limits.ROLL_DEPTH:
            raise refuse(
                f"Making one character goes past the limit of {limits.STEPS_PER_CHARACTER:,} rolls, "
                f"or {limits.ROLL_DEPTH} tables deep: this loops back on itself too often.",
                "Make the entries that end the rolling likelier.",
                part.where(),
            )

    def favored_stats(self) -> Counter[str]:
        """Return how many of the character's features and items lean on each stat."""
        held_entries, votes = self.character.held_entries, Counter[str]()
        for feature in self.character.features:
            improved = (item.entry.stat for item in held_entries if feature.target and item.answers_to(feature.target))
            if stat := feature.entry.favors or feature.entry.stat or next(improved, ""):
                votes[key(stat)] += 1
        return votes + Counter(key(item.entry.favors) for item in self.character.items if item.entry.favors)

    def sensible(self, options: Sequence[Entry]) -> list[Entry]:
        """Return the options that suit the character. Of a choice of weapons, return those that it is best with."""
        derived = self.derived()
        suited = [option for option in options if derived.holds(option.suits)] or list(options)
        if not all(option.damage and option.hp is None for option in suited):
            return suited
        aptitudes = [derived.aptitude(option) for option in suited]
        best = max(aptitudes, default=None)
        return [option for option, own in zip(suited, aptitudes, strict=True) if own == best]

    def carriable(self, options: Sequence[Entry], chosen: HeldEntry) -> Sequence[Entry]:
        """Return the options that there is room for in place of the one chosen, or all if none.

        A wish is never given up.
        """
        if not self.game.settings.slots or any(chosen.entry in wish for wish in self.constraints.wishes):
            return options

        def fits(option: Entry) -> bool:
            held_entries = [*self.character.held_entries, HeldEntry(option, option.name, chosen.kind)]
            return not DerivedStats(self.game, replace(self.character, held_entries=held_entries)).is_overloaded()

        return list(filter(fits, options)) or options

    def choose_freely(self, options: Sequence[Entry]) -> Entry:
        return self.choices.choices(options, [option.weight for option in options])[0]
