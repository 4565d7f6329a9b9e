"""What there is to say of a fight."""

from collections.abc import Sequence
from functools import cached_property

from generator.content.fights import Fight
from generator.content.game import Game
from generator.content.model.entries import Entry
from generator.rules.character import Character
from generator.rules.fights import Fighter, fighters, simulate
from generator.rules.making import typical_characters

# A page rounds each chance to five points, so it needs fewer of both than the command does.
_TYPICAL, _FIGHTS = 300, 3_000


def foes_in_words(fight: Fight, players: int) -> str:
    groups = ((g.foe.name if isinstance(g.foe, Entry) else g.foe, g.size(players)) for g in fight.groups)
    return ", ".join(name if count == 1 else f"{name}\xa0×{count}" for name, count in groups)


class FightLines:
    """The lines of an adventure's fights, for a saved party, for any of a stack, or else for a typical party."""

    def __init__(self, game: Game, party: Sequence[Character]) -> None:
        self._game, self._party = game, party
        self._lines: dict[Fight, str] = {}

    def __call__(self, fight: Fight) -> str:
        if fight not in self._lines:
            self._lines[fight] = self._line(fight)
        return self._lines[fight]

    @cached_property
    def _fighters(self) -> list[Fighter]:
        return fighters(self._game, self._party or typical_characters(self._game, _TYPICAL))

    def _line(self, fight: Fight) -> str:
        odds = simulate(self._game, self._fighters, self._players, fight, _FIGHTS)
        return self._worded(
            fight, wins=_roughly(odds.wins), drops=_roughly(odds.someone_drops), rounds=odds.rounds or "∞"
        )

    def stand_in(self, fight: Fight) -> str:
        """Return a line of about the right length, which is the same for every party of this size."""
        return self._worded(fight, wins=50, drops=50, rounds=5)

    @property
    def _players(self) -> int:
        return min(self._game.players, len(self._fighters))

    def _worded(self, fight: Fight, **figures: object) -> str:
        return self._game.labels("fight", players=self._players, foes=foes_in_words(fight, self._players), **figures)


def _roughly(chance: float) -> str:
    """Return the chance to the nearest five in a hundred. None is called certain."""
    rounded = 5 * round(20 * chance)
    return {0: "<5", 100: ">95"}.get(rounded, str(rounded))
