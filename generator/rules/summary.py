"""A character with its sums done, as plain data: what `roll --json` prints."""

from typing import Any

from generator.content.dice import plain_signs
from generator.content.game import Game
from generator.content.model.settings import HP, MONEY
from generator.content.names import key
from generator.rules.character import Character, Holding
from generator.rules.sums import Sums


def summary(game: Game, character: Character) -> dict[str, Any]:
    sums = Sums(game, character)
    values = {name: sums.number(name) for name, value in game.settings.values.items() if not value.hidden}
    return {
        "name": character.name,
        "level": character.level,
        "stats": {stat.name: sums.number(name) for name, stat in game.stats.items()},
        HP: sums.number(HP),
        **({MONEY: sums.number(MONEY)} if MONEY in game.values else {}),
        "values": values,
        "features": [_holding(sums, feature) for feature in character.features],
        "items": [_holding(sums, item) for item in character.items],
        "attacks": [
            {
                "name": a.name,
                "damage": _plain(game.spell_out(a.damage)),
                "stat": a.stat and a.stat.name,
                "bonus": a.bonus,
            }
            for a in sums.attacks()
        ],
        "rolls": {roll.name: _plain(game.spell_out(sums.sheet_roll(roll))) for roll in game.settings.sheet.rolls},
        "notes": character.notes,
        "seed": character.seed,
        "number": character.number,
    }


def _plain(dice: str) -> str:
    return plain_signs(dice).replace("×", "x")


def _holding(sums: Sums, holding: Holding) -> dict[str, Any]:
    improves = holding.entry.improves
    facts = {
        "kind": next((kind for kind in sums.game.settings.kinds if key(kind) == holding.kind), holding.kind),
        "notes": ({improves.label: holding.target} if improves and holding.target else {}) | holding.notes,
        "parts": {label: _holding(sums, part) for label, part in holding.parts.items()},
        "boxes": sums.boxes(holding),
        "hp": holding.entry.hp,
    }
    return {"name": holding.name} | {name: fact for name, fact in facts.items() if fact}
