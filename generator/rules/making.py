"""Whole characters: one, a varied stack, or a level more."""

import re
import secrets
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from generator.common import limits
from generator.common.errors import refuse
from generator.common.names import key, reserved_on_windows, suggest
from generator.content.game import Game
from generator.content.model.entries import Entry
from generator.rules import steps
from generator.rules.carrying import leave_behind
from generator.rules.character import Character, new_id
from generator.rules.constraints import Constraints, Wish
from generator.rules.draft import Chooser, Draft
from generator.rules.faces import Artist

_TRIES_FOR_WISHES = 500
_TRIES_WITH_GOOD_SENSE = 250
_TRIES_FOR_NAME = 500
_TRIES_WITH_VARIETY = 20


def new_seed() -> str:
    return str(100_000 + secrets.randbelow(900_000))


@dataclass(frozen=True)
class CharacterOrder:
    """What characters are wanted."""

    seed: str
    count: int = 1
    level: int = 1
    wishes: Sequence[str] = ()  # Every character must have these entries.
    names: Sequence[str] = ()  # The first characters get these.

    def __post_init__(self) -> None:
        for option, number, most in (
            ("count", self.count, limits.COUNT),
            ("level", self.level, limits.LEVEL),
        ):
            if not 1 <= number <= most:
                raise refuse(f"--{option} {number} is past the limit.", f"Use a number from 1 to {most:,}.")
        if not re.fullmatch(r"[\w-]{1,24}", self.seed):  # A seed names a folder.
            raise refuse(f'"{self.seed}" cannot be a seed.', "Use up to 24 letters, digits and dashes.")
        if reserved_on_windows(self.seed):
            raise refuse(f'"{self.seed}" cannot be a seed: Windows allows no folder of that name.', "Use another.")
        if len(self.names) > self.count:
            raise refuse("There are more names than characters.", f"Add --count {len(self.names)}.")


def roll_characters(game: Game, order: CharacterOrder, chooser: Chooser | None = None) -> Iterator[Character]:
    """Yield independent characters, with exactly the rules' odds."""
    constraints = Constraints(_wishes(game, order))
    rolled = (next(_tries(game, order, number, constraints, chooser)) for number in range(1, order.count + 1))
    return map(Artist(game).portrayed, rolled)


def typical_characters(game: Game, count: int, level: int = 1) -> list[Character]:
    """Return a fair sample of what the rules make, always the same one. They have no faces, which saves time."""
    order, constraints = CharacterOrder("typical", count, level), Constraints(Counter())
    return [next(_tries(game, order, number, constraints, None)) for number in range(1, count + 1)]


def deal_stack(game: Game, order: CharacterOrder) -> Iterator[Character]:
    """Yield a varied party. A longer stack with the same seed begins with the same characters."""
    constraints = Constraints(_wishes(game, order), defaultdict(set))
    names = set(map(key, order.names))
    patience = _TRIES_FOR_NAME
    artist = Artist(game)
    wished = sorted(game.row_of(entries_wished(game, name)[0]) for name in order.wishes)
    for number in range(1, order.count + 1):
        for tried, character in enumerate(_tries(game, order, number, constraints, None)):
            if number <= len(order.names) or not character.name or key(character.name) not in names:
                break
            if tried == 1:  # The last few words of a deck may make no new name.
                constraints.reshuffle(words_only=True)
            if tried >= patience:  # The tables have run out of names.
                patience = 0
                break
        names.add(key(character.name))
        constraints.keep_draws()
        character.id = new_id(order.seed, number, order.level, character.name, *wished)
        yield artist.portrayed(character)


def level_up(game: Game, character: Character, seed: str, chooser: Chooser | None = None) -> None:
    """Raise the character one level, in place."""
    _require_level(game, character.level + 1)
    draft = Draft(game, character, *_streams(f"{seed}/level {character.level + 1}"), chooser)
    _next_level(draft)
    steps.finish(draft)


def _streams(seed: str) -> tuple[Random, Random]:
    return Random(f"{seed}/dice"), Random(f"{seed}/choices")


def _next_level(draft: Draft) -> None:
    draft.character.level += 1
    steps.run(draft, draft.game.settings.level_up)


def _require_level(game: Game, level: int) -> None:
    if level > 1 and not game.settings.level_up:
        raise refuse(f"{game.settings.title} has no levels.", "Stay at level 1, or add level_up steps to game.yaml.")
    if level > limits.LEVEL:
        raise refuse(f"Level {level} is past the limit of {limits.LEVEL}.")


def _tries(
    game: Game, order: CharacterOrder, number: int, constraints: Constraints, chooser: Chooser | None
) -> Iterator[Character]:
    """Yield candidates for one place in the order, each with every wish granted. Raise UserError if none can be."""
    game.require_characters()
    _require_level(game, order.level)
    streams, failures = _streams(f"{order.seed}/{number}"), 0
    name = order.names[number - 1] if number <= len(order.names) else ""
    while failures < _TRIES_FOR_WISHES:
        constraints.drawn.clear()
        draft = Draft(game, Character(name, seed=order.seed, number=number), *streams, chooser, constraints)
        steps.run(draft, game.creation)
        for _ in range(1, order.level):
            _next_level(draft)
        steps.finish(draft)
        leave_behind(draft)
        failures = failures + 1 if constraints.wanted(draft.character) else 0
        if not failures:
            yield draft.character
        elif failures == _TRIES_WITH_VARIETY:
            constraints.reshuffle()
        elif failures == _TRIES_WITH_GOOD_SENSE:
            constraints.insistent = True
    fix = "Wish for less."
    if game.settings.level_up and order.level < limits.LEVEL:
        fix = "Wish for less, or raise --level if they can be gained by levelling."
    raise refuse(f"No level {order.level} character can have {' and '.join(order.wishes)}.", fix)


def entries_wished(game: Game, name: str) -> list[Entry]:
    """Return the entries of that name that a character can have, the likeliest first."""
    if not (granting := list(filter(game.lookup.is_gainable, game.lookup.entries_named(name)))):
        names = (entry.name for entry in game.lookup.gainable)
        raise refuse(f'No character in this game can have "{name}".', suggest(name, names))
    return granting


def _wishes(game: Game, order: CharacterOrder) -> Counter[Wish]:
    return Counter(frozenset(entries_wished(game, name)) for name in order.wishes)
