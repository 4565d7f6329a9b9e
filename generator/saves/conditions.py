"""What has befallen a saved character. A condition changes its numbers until its line is deleted."""

import re
from collections.abc import Iterator

from generator.common.errors import Problem
from generator.common.names import key
from generator.content.dice.notation import plain_signs
from generator.content.game import Game
from generator.rules.character import CONDITION, HeldEntry
from generator.saves.model import SavedCharacter, SavedEntry, with_facts
from generator.saves.typed_numbers import SIGNED, grammar_of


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
    grammar = grammar_of(game)
    in_name, (name, *after_name) = grammar.changes_in(held.name)
    in_text, (text, *after_text) = grammar.changes_in(typed.text)
    if amounts := in_name | in_text:
        words = list(filter(None, (name, *after_name))) or [game.labels("condition")]
        held.name, *rest = words
        rest += (text if typed.text else held.entry.text, *after_text)
        facts = {"name": held.name, "bonus": amounts, "text": ", ".join(filter(None, rest))}
        held.entry = with_facts(held.entry, facts)
        unread = ", ".join(filter(None, after_name))
    else:
        unread = "" if held.entry.bonus else held.name
    if not typed.text:
        problems += _if_a_change_was_meant(game, typed, unread)
    return held


def _if_a_change_was_meant(game: Game, typed: SavedEntry, unread: str) -> Iterator[Problem]:
    """Yield a warning if words that change nothing name a stat, have a signed number, or go on a list of stats."""
    named = grammar_of(game).names_in(f"{typed.stat} {unread}")
    stats = [game.stats[name].name for name in named if name in game.stats]
    if unread and (stats or re.search(rf"{SIGNED}|^and ", plain_signs(unread))):
        name = re.split(r"[,:(]| [-−–+]", typed.name)[0].strip()
        fix = how_to_write_one(game, "Turned ankle" if grammar_of(game).names_in(name) else name, *stats[:1])
        fix += f"\n      It can change {', '.join(stat.name for stat in game.stats.values())} or a value."
        fix += ' If these words should change none, put them in a "text:".'
        yield Problem(f'"{unread}" changes no number on the sheet.', fix, typed.where(), warning=True)


def misplaced_conditions(game: Game, saved: SavedCharacter) -> Iterator[Problem]:
    """Yield a warning for each condition that was written as a note."""
    for label in saved.notes:
        if key(label) in words_for_conditions(game):
            notes = saved.where("notes")
            place = notes.find(label) if notes else None
            yield Problem("A note changes no number on the sheet.", how_to_write_one(game), place, warning=True)
