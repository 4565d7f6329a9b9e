"""What has befallen a saved character. A condition changes its numbers until its line is deleted."""

import re
from collections.abc import Iterator
from typing import Any

from generator.common.errors import Problem
from generator.common.names import by_key, key
from generator.content.game import Game
from generator.content.model.entries import Entry
from generator.rules.character import CONDITION, HeldEntry
from generator.saves.model import SavedCharacter, SavedEntry
from generator.saves.phrases import changes_in, number_named


def words_for_conditions(game: Game) -> set[str]:
    return {"condition", "conditions", key(game.labels("condition")), key(game.labels("conditions"))}


def how_to_write_one(game: Game, name: str = "Turned ankle", stat: str = "") -> str:
    stat = stat or next(iter(game.stats.values())).name
    return f'Under "conditions:", write its name and what it changes, like: - {name}, -1 {stat}'


def with_its_changes(game: Game, typed: SavedEntry, held: HeldEntry, problems: list[Problem]) -> HeldEntry:
    """The changes may be written out in its name or its text. They then print once, as its bonuses."""
    known = [*((stat.name, name) for name, stat in game.stats.items()), *((name, name) for name in game.values)]
    numbers = by_key([*known, *((value.name, name) for name, value in game.values.items())])
    entry, held.kind = held.entry, CONDITION
    if typed.bonus:
        return held
    in_name, in_text = changes_in(held.name, numbers), changes_in(typed.text, numbers)
    if amounts := in_name.amounts | in_text.amounts:
        held.name = in_name.before or in_name.after or game.labels("condition")
        words = (in_name.before and in_name.after, in_text.before or ("" if typed.text else entry.text), in_text.after)
        changed: dict[str, Any] = {"name": held.name, "bonus": amounts, "text": " ".join(filter(None, words))}
        held.entry = Entry.model_construct(**{name: getattr(entry, name) for name in Entry.model_fields} | changed)
    elif not entry.bonus and not typed.text:
        named = (number_named(word, numbers) for word in (typed.stat, *re.findall(r"\w+", held.name)))
        stat = next((game.stats[name].name for name in named if name and name in game.stats), "")
        if stat or re.search(r"[-−–+] ?\d", held.name):
            name = re.split(r"[,:(]| [-−–+]", held.name)[0].strip()
            fix = how_to_write_one(game, "Turned ankle" if number_named(name, numbers) else name, stat)
            fix += '\n      If it is right that it changes none, give it a "text:".'
            problems.append(Problem(f'"{held.name}" changes no number on the sheet.', fix, typed.where(), warning=True))
    return held


def misplaced_conditions(game: Game, saved: SavedCharacter) -> Iterator[Problem]:
    for label in saved.notes:
        if key(label) in words_for_conditions(game):
            place = (where := saved.where("notes")) and where.find(label)
            yield Problem("A note changes no number on the sheet.", how_to_write_one(game), place, warning=True)
