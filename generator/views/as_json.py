"""A character as plain data: what `roll --json` prints."""

from typing import Any

from generator.common.names import key
from generator.content.dice.notation import plain_signs
from generator.content.dice.stat_dice import StatDie
from generator.content.game import Game
from generator.content.model.settings import HP, MONEY
from generator.rules.character import Character
from generator.views.characters import AttackView, CharacterView, HeldView


def as_json(game: Game, character: Character) -> dict[str, Any]:
    view = CharacterView(game, character)
    spelled = {key(name): name for name in game.settings.values}
    return {
        "name": character.name,
        "level": character.level,
        "stats": {stat.name: stat.text if isinstance(stat.number, StatDie) else stat.number for stat in view.stats},
        HP: view.number(HP),
        **({MONEY: view.number(MONEY)} if MONEY in game.values else {}),
        "values": {spelled[value.key]: value.number for value in view.values},
        "features": [_entry(game, feature) for feature in view.features],
        "items": [_entry(game, item) for item in view.items],
        "attacks": [_attack(game, attack) for attack in view.attacks],
        "rolls": {name: _plain(total) for name, total in view.all_rolls},
        "notes": character.notes,
        "seed": character.seed,
        "number": character.number,
    }


def _plain(dice: str) -> str:
    return plain_signs(dice).replace("×", "x").replace("\xa0", " ")


def _attack(game: Game, attack: AttackView) -> dict[str, Any]:
    """Return an attack as plain data. It has its roll only where a bonus does not tell that."""
    bonus = attack.bonus.bonus if isinstance(attack.bonus, StatDie) else attack.bonus
    facts = {"name": attack.name, "damage": _plain(attack.damage), "stat": attack.stat, "bonus": bonus}
    is_named = game.largest_die is not None or any(check.names for check in game.settings.checks[:1])
    if is_named:
        facts["roll"] = _plain(attack.roll)
    return facts


def _entry(game: Game, held: HeldView) -> dict[str, Any]:
    facts = {
        "kind": held.kind and next((kind for kind in game.settings.kinds if key(kind) == held.kind), held.kind),
        "notes": dict(held.choices),
        "parts": {label: _entry(game, part) for label, part in held.parts},
        "boxes": dict(held.boxes),
        "hp": held.entry.hp,
    }
    return {"name": held.name} | {name: fact for name, fact in facts.items() if fact}
