"""A thing from the GM's files in a character's hands: it has its numbers, and none of the GM's words."""

from typing import Any

from generator.common.names import key, plurals
from generator.content.game import Game
from generator.content.model.entries import Entry, is_figure
from generator.saves.phrases import without_article

_NUMBERS = ("damage", "hp", "armor", "bonus", "slots")
_WORDS = ("stat", "skill", "kind", "attack", "damage_type", "counts_as")


def gm_entry(game: Game, typed: str) -> Entry | None:
    """Return the fullest entry of this name in the GM's tables, notes and adventures, unless the players have one."""
    if game.lookup.entry(typed):
        return None
    roots = (*game.gm.tables.values(), *game.gm.notes, *game.gm.adventures.values())
    entries = (part for root in roots for part in root.parts() if isinstance(part, Entry) and part.facts())
    said = key(without_article(typed))
    named = (e for e in entries if said in (key(without_article(e.name)), *plurals(without_article(e.name))))
    return max(named, key=lambda entry: len(entry.facts()), default=None)


def handed_over(game: Game, secret: Entry, name: str) -> Entry:
    """Return the entry under this name. A word goes with the numbers only if the players' own entries use it."""
    known = {key(word) for entry in game.lookup.entries for word in _words_of(entry)} | game.kinds.keys()
    facts: dict[str, Any] = {field: value for field, value in secret.facts().items() if field in _NUMBERS}
    facts |= {field: word for field in _WORDS if (word := getattr(secret, field)) and key(word) in known}
    facts["tags"] = tuple(tag for tag in secret.tags if key(tag) in known)
    facts["stats"] = {stat: score for stat, score in secret.stats.items() if key(stat) in known and is_figure(score)}
    boxes = facts["boxes"] = dict[str, int]()
    for label, count in secret.boxes.items():
        shown = label if key(label) in known else game.labels("uses")
        boxes[f"{shown} {len(boxes) + 1}" if shown in boxes else shown] = count
    return Entry.model_construct(name=name, lines={}, **facts)


def _words_of(entry: Entry) -> tuple[str, ...]:
    return (entry.name, *entry.tags, *entry.boxes, *entry.stats, *(getattr(entry, field) for field in _WORDS))
