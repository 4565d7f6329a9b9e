"""A character as the plain data of its file."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, TypeVar

from generator.common.names import by_key, key
from generator.content.dice.notation import plain_signs
from generator.content.dice.rolls import Dice
from generator.content.dice.stat_dice import StatDie
from generator.content.game import Game
from generator.content.model.entries import Entry
from generator.content.references import without_references
from generator.rules.character import Character, HeldEntry

FORMAT = 1
AUTO, BONUSES = "auto", "bonuses"
Record = dict[str, Any]
N = TypeVar("N", int, float)


def record(game: Game, character: Character) -> Record:
    recorder = CharacterRecorder(game)
    return {**recorder.character(character), "remembered": recorder.remembered()}


def open_number(game: Game, name: str, base: float) -> str:
    """Return a number written so that the game adds its formula and bonuses to it, such as "2 + bonuses"."""
    value = game.values.get(name)
    plain = plain_number(game, name, base)
    if isinstance(plain, str) or not value:
        return f"{plain} + {BONUSES}"
    if not base:
        return AUTO
    return f"{base} + {AUTO if value.formula else BONUSES}"


def written_number(game: Game, name: str, base: int) -> int | str:
    """Return a number as a file has it. A plain one prints as it stands, so it is used only where nothing is added."""
    return open_number(game, name, base) if name in _worked_out(game) else plain_number(game, name, base)


def plain_number(game: Game, name: str, number: N) -> N | str:
    """Return the number itself, or for a stat that is a die, that die's name."""
    largest = game.largest_die
    return str(largest.nearest(int(number))) if largest is not None and name in game.stats else number


def spelling(game: Game, name: str) -> str:
    """Return how a file spells the stat or value with this key."""
    return game.stats[name].name if name in game.stats else next(v for v in game.settings.values if key(v) == name)


def number_keys(game: Game) -> dict[str, str]:
    """Return the key of each stat and value, under the key of each name that a file may call it."""
    own = ((name, name) for name in (*game.stats, *game.values))
    return by_key([*own, *((value.name, name) for name, value in game.values.items())])


@lru_cache(maxsize=4)
def _worked_out(game: Game) -> frozenset[str]:
    """Return the keys of the numbers that a bonus, a formula or a limit can change."""
    boosted = (key(name) for entry in game.lookup.entries for name in entry.bonus)
    return frozenset(
        (*boosted, *(name for name, value in game.values.items() if value.formula or value.most or value.least))
    )


class CharacterRecorder:
    """A recorder for any number of characters, which keeps each entry's wording once."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._spelled = {name: spelling(game, name) for name in (*game.stats, *game.values)}
        self._references: dict[Entry, str] = {}

    def character(self, character: Character) -> Record:
        game, numbers = self._game, character.numbers
        values = (name for name, value in game.values.items() if numbers.get(name) or not value.hidden)
        return {
            "format": FORMAT,
            "game": game.name,
            **({"variants": list(game.variants)} if game.variants else {}),
            **({"seed": character.seed, "number": character.number} if character.seed else {}),
            "id": character.id,
            "name": character.name,
            **({"face": character.face} if character.face else {}),
            "level": character.level,
            "stats": self._numbers(game.stats, numbers),
            "values": self._numbers(values, numbers),
            "notes": character.notes,
            "features": [self.entry(feature) for feature in character.features],
            "items": [self.entry(item) for item in character.items],
        }

    def _numbers(self, names: Iterable[str], numbers: dict[str, int]) -> Record:
        return {self._spelled[name]: written_number(self._game, name, numbers.get(name, 0)) for name in names}

    def entry(self, held: HeldEntry) -> Record | str:
        """Return a held entry's facts, or only its name where that says it all."""
        facts: Record = {"name": held.name}
        if (reference := self._reference(held.entry)) != held.name:
            facts["is"] = reference
        if held.kind and held.kind != key(held.entry.kind):
            facts["kind"] = held.kind
        if held.target:
            facts["improves"] = held.target
        if held.notes:
            facts["notes"] = held.notes
        if held.parts:
            facts["parts"] = {label: self.entry(part) for label, part in held.parts.items()}
        return facts if len(facts) > 1 or ":" in held.name else held.name

    def _reference(self, entry: Entry) -> str:
        if entry not in self._references:
            name = entry.name
            shared = self._game.lookup.entry(name) is not entry
            self._references[entry] = f"{entry.table}/{name}" if shared and entry.table else name
        return self._references[entry]

    def remembered(self) -> Record:
        return {reference: remembered_facts(self._game, entry) for entry, reference in self._references.items()}


def remembered_facts(game: Game, entry: Entry) -> Record:
    """Return all that a sheet prints or adds up for the entry, as plain data that can outlive the game."""

    def plain(fact: object) -> object:
        match fact:
            case str():
                return without_references(game, fact)
            case StatDie():
                return str(fact)
            case Dice():
                return plain_signs(fact.spelled("keep highest", "keep lowest"))
            case tuple():
                return list(map(plain, fact))
            case dict():
                return {label: plain(inside) for label, inside in fact.items()}
        return fact

    improves = entry.improves.model_dump(exclude_defaults=True) if entry.improves else None
    facts = {"table": entry.table, "kind": entry.kind, **entry.facts(), "improves": improves}
    return {name: plain(fact) for name, fact in facts.items() if fact not in (None, "", (), {})}
