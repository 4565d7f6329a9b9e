"""The state that the steps share while one character is made or levelled."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

from generator.content import limits
from generator.content.game import Game
from generator.content.model.base import Part
from generator.content.names import key
from generator.content.problems import refuse
from generator.rules.character import Character, Holding
from generator.rules.choosers import Chooser
from generator.rules.steering import Steering
from generator.rules.sums import Sums


@dataclass
class Workbench:
    game: Game
    character: Character
    dice: Random
    whim: Random  # free choices and words have their own stream, so that they never change the dice
    chooser: Chooser | None = None
    steering: Steering = field(default_factory=Steering)
    later: list[Callable[[], None]] = field(default_factory=list)
    effort: int = 0

    def sums(self, within: Holding | None = None) -> Sums:
        return Sums(self.game, self.character, within)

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
        """How many of the character's features lean on each stat."""
        holdings, votes = self.character.holdings, Counter[str]()
        for feature in self.character.features:
            improved = (item.entry.stat for item in holdings if feature.target and item.answers_to(feature.target))
            if stat := feature.entry.favors or feature.entry.stat or next(improved, ""):
                votes[key(stat)] += 1
        return votes
