"""A character as the plain data of its file."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, TypeVar

from generator.common.names import key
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
    """A number to which the game adds its formula and bonuses."""
    value = game.values.get(name)
    if isinstance(die := plain_number(game, name, base), str):
        return f"{die} + {BONUSES}"
    return f"{base} + {AUTO if value and value.formula else BONUSES}" if base or not value else AUTO


def written_number(game: Game, name: str, base: int) -> int | str:
    """A plain number prints as it stands, so it is written only where the game has nothing to add."""
    return open_number(game, name, base) if name in _worked_out(game) else plain_number(game, name, base)


def plain_number(game: Game, name: str, number: N) -> N | str:
    """A stat that is a die is written as one."""
    largest = game.largest_die
    return str(largest.nearest(int(number))) if largest is not None and name in game.stats else number


def spelling(game: Game, name: str) -> str:
    """A stat's or a value's key as a file has it."""
    return game.stats[name].name if name in game.stats else next(v for v in game.settings.values if key(v) == name)


@lru_cache(maxsize=4)
def _worked_out(game: Game) -> frozenset[str]:
    boosted = (key(name) for entry in game.lookup.entries for name in entry.bonus)
    return frozenset(
        (*boosted, *(name for name, value in game.values.items() if value.formula or value.most or value.least))
    )


class CharacterRecorder:
    """Records any number of characters, and each entry's wording once."""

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
        """Only its name, where that says it all."""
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
    """All that a sheet prints or adds up for the entry, as plain data that can outlive the game."""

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

    improves = entry.improves and entry.improves.model_dump(exclude_defaults=True)
    facts = {"table": entry.table, "kind": entry.kind, **entry.facts(), "improves": improves}
    return {name: plain(fact) for name, fact in facts.items() if fact not in (None, "", (), {})}
