"""What a level costs, as the game's own steps tell it: any value that a `level_up` step takes from."""

from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from generator.common.errors import Problem, UserError
from generator.common.names import key
from generator.content.game import Game
from generator.content.model.steps import Step
from generator.rules.character import Character
from generator.rules.derived_stats import DerivedStats
from generator.saves.model import SavedCharacter
from generator.saves.restoring import restore

_PLENTY = 10_000_000


def shortfalls(game: Game, saved: SavedCharacter) -> Iterator[Problem]:
    """Yield a warning for each cost of the next level that the character cannot pay. A GM may hand out a level."""
    restored = restore(game, saved)
    character = replace(restored.character, level=saved.level + 1)  # A step's formulas see the new level.
    for step in game.settings.level_up:
        name = key(step.target)
        if step.add and name in game.values and (missing := _missing(game, character, step, name)):
            has, label = DerivedStats(game, character).number(name), game.values[name].name
            cause = f"{label} is only {game.amount(has, name)}, and level {character.level} takes "
            fix = f"If the level was earned, all is well: just check the {label} that is left in the file."
            place = restored.numbers[name].place if name in restored.numbers else saved.where("level")
            yield Problem(f"{cause}{game.amount(has + missing, name)}.", fix, place, warning=True)


def is_due(game: Game, saved: SavedCharacter) -> bool:
    """Say whether the next level has a cost, and the character can pay it."""
    penniless = saved.model_copy(update={"values": {}})
    return any(shortfalls(game, penniless)) and not any(shortfalls(game, saved))


def _missing(game: Game, character: Character, step: Step, name: str) -> int:
    """Return how much more the character needs for the step to happen and leave no debt."""

    def with_more(more: int) -> DerivedStats:
        numbers = character.numbers | {name: character.numbers.get(name, 0) + more}
        return DerivedStats(game, replace(character, numbers=numbers))

    def is_enough(more: int) -> bool:
        derived = with_more(more)
        return derived.holds(step.condition) and derived.number(name) + derived.work_out(step.add) * step.times >= 0

    with suppress(UserError):  # A formula may fail on amounts that no character has.
        if with_more(_PLENTY).work_out(step.add) < 0 and is_enough(_PLENTY) and not is_enough(0):
            return bisect_left(range(_PLENTY), True, key=is_enough)
    return 0
