"""What has befallen a saved character. A condition changes its numbers until its line is deleted."""

import re
from collections.abc import Iterator

from generator.common.errors import Problem
from generator.common.names import by_key, key
from generator.content.game import Game
from generator.rules.character import CONDITION, HeldEntry
from generator.saves.model import SavedCharacter, SavedEntry, with_facts
from generator.saves.phrases import NumberChanges, changes_in, number_named


def words_for_conditions(game: Game) -> set[str]:
    return {"condition", "conditions", key(game.labels("condition")), key(game.labels("conditions"))}


def how_to_write_one(game: Game, name: str = "Turned ankle", stat: str = "") -> str:
    stat = stat or next(iter(game.stats.values())).name
    return f'Under "conditions:", write its name and what it changes, like: - {name}, -1 {stat}'


def with_its_changes(game: Game, typed: SavedEntry, held: HeldEntry, problems: list[Problem]) -> HeldEntry:
    """Make the held entry a condition, and return it.

    Its changes may be written out in its name or its text. They are moved to its bonuses, so that they print once.
    """
    held.kind = CONDITION
    if typed.bonus:
        return held
    numbers = _numbers_by_name(game)
    in_name, in_text = changes_in(held.name, numbers), changes_in(typed.text, numbers)
    if amounts := in_name.amounts | in_text.amounts:
        held.name = in_name.before or in_name.after or game.labels("condition")
        text = _other_words(in_name, in_text, "" if typed.text else held.entry.text)
        held.entry = with_facts(held.entry, {"name": held.name, "bonus": amounts, "text": text})
    elif not held.entry.bonus and not typed.text:
        problems += _if_a_change_was_meant(game, typed, held.name, numbers)
    return held


def _numbers_by_name(game: Game) -> dict[str, str]:
    """Return the key of each stat and value, under each name that a player may call it."""
    stats = [(stat.name, name) for name, stat in game.stats.items()]
    keys = [(name, name) for name in game.values]
    values = [(value.name, name) for name, value in game.values.items()]
    return by_key([*stats, *keys, *values])


def _other_words(in_name: NumberChanges, in_text: NumberChanges, usual_text: str) -> str:
    """Return the words around the changes, without those that became the condition's name."""
    after_name = in_name.after if in_name.before else ""
    return " ".join(filter(None, (after_name, in_text.before or usual_text, in_text.after)))


def _if_a_change_was_meant(game: Game, typed: SavedEntry, line: str, numbers: dict[str, str]) -> Iterator[Problem]:
    """Yield a warning if a condition that changes nothing names a stat or has a signed number."""
    named = (number_named(word, numbers) for word in (typed.stat, *re.findall(r"\w+", line)))
    stat = next((game.stats[name].name for name in named if name and name in game.stats), "")
    if stat or re.search(r"[-−–+] ?\d", line):
        name = re.split(r"[,:(]| [-−–+]", line)[0].strip()
        fix = how_to_write_one(game, "Turned ankle" if number_named(name, numbers) else name, stat)
        fix += '\n      If it is right that it changes none, give it a "text:".'
        yield Problem(f'"{line}" changes no number on the sheet.', fix, typed.where(), warning=True)


def misplaced_conditions(game: Game, saved: SavedCharacter) -> Iterator[Problem]:
    """Yield a warning for each condition that was written as a note."""
    for label in saved.notes:
        if key(label) in words_for_conditions(game):
            notes = saved.where("notes")
            place = notes.find(label) if notes else None
            yield Problem("A note changes no number on the sheet.", how_to_write_one(game), place, warning=True)
