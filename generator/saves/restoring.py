"""What a file says, made into a character of the game as it is today."""

from dataclasses import dataclass
from random import Random

from generator.content.game import Game
from generator.content.glyphs import missing_glyphs
from generator.content.model.entries import Entry
from generator.content.problems import Problem
from generator.rules import steps
from generator.rules.character import Character, Holding
from generator.rules.workbench import Workbench
from generator.saves.holdings import Matcher
from generator.saves.model import Held, Saved
from generator.saves.numbers import Typed, restore_numbers


@dataclass(frozen=True)
class Restored:
    character: Character
    numbers: dict[str, Typed]
    origins: dict[Holding, Entry]
    problems: list[Problem]


def restore(game: Game, saved: Saved) -> Restored:
    problems: list[Problem] = []
    matcher = Matcher(game, saved, problems)
    holdings = [*map(matcher.feature, saved.features), *map(matcher.item, saved.items)]
    name = " ".join(saved.name.split())
    character = Character(name, saved.level, {}, dict(saved.notes), holdings, saved.seed, saved.number)
    for held in (*saved.features, *saved.items):
        matcher.check_target(held, holdings)
    # An improvement that was added by hand, and names no item, finds one as it would for a pregen.
    steps.finish(Workbench(game, character, Random(0), Random(0)))
    numbers = restore_numbers(game, saved, character, problems)
    problems += missing_glyphs(game, " ".join(saved.notes.values()), saved.where("notes"))
    for part in saved.parts():
        if isinstance(part, Held):
            problems += missing_glyphs(game, " ".join([part.name, part.text, *part.notes.values()]), part.where())
    return Restored(character, numbers, matcher.origins, problems)
