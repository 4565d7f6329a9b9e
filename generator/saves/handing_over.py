"""A thing from the GM's files in a character's hands: it has its numbers, and none of the GM's words."""

from collections.abc import Sequence
from typing import Any

from generator.common.errors import Mistake
from generator.common.names import key
from generator.content.game import Game
from generator.content.model.entries import Entry, is_figure
from generator.saves.phrases import without_article

_NUMBERS = ("damage", "hp", "armor", "bonus", "slots")
_WORDS = ("stat", "skill", "kind", "attack", "damage_type", "counts_as")


def gm_entries(game: Game, name: str) -> list[Entry]:
    """Return the entries of this name in the GM's tables, notes and adventures, unless the players have one."""
    if game.lookup.entry(name):
        return []
    roots = (*game.gm.tables.values(), *game.gm.notes, *game.gm.adventures.values())
    entries = (part for root in roots for part in root.parts() if isinstance(part, Entry) and part.facts())
    return [entry for entry in entries if key(without_article(entry.name)) == key(without_article(name))]


def handed_over(game: Game, secrets: Sequence[Entry], name: str) -> Entry:
    """Return what the players may have of these namesakes, under this name. Raise Mistake if their numbers differ."""
    numbered = [(secret, facts) for secret in secrets if (facts := _public_facts(game, secret))]
    first, facts = numbered[0] if numbered else (secrets[0], {})
    if other := next((secret for secret, others in numbered if others != facts), None):
        cause = f'Two of the GM\'s things are called "{first.name}": at {first.where()}, and at {other.where()}.'
        raise Mistake(cause, 'Rename one. Or delete "is" here, and give this its own numbers.')
    return Entry.model_construct(name=name, lines={}, **facts)


def _public_facts(game: Game, secret: Entry) -> dict[str, Any]:
    """Return the entry's numbers. A word goes with them only if the players' own entries use it."""
    known = {key(word) for entry in game.lookup.entries for word in _words_of(entry)} | game.kinds.keys()
    facts: dict[str, Any] = {field: value for field, value in secret.facts().items() if field in _NUMBERS}
    facts |= {field: word for field in _WORDS if (word := getattr(secret, field)) and key(word) in known}
    facts["tags"] = tuple(tag for tag in secret.tags if key(tag) in known)
    facts["stats"] = {stat: score for stat, score in secret.stats.items() if key(stat) in known and is_figure(score)}
    boxes = facts["boxes"] = dict[str, int]()
    for label, count in secret.boxes.items():
        shown = label if key(label) in known else game.labels("uses")
        boxes[f"{shown} {len(boxes) + 1}" if shown in boxes else shown] = count
    return {field: fact for field, fact in facts.items() if fact not in ((), {})}


def _words_of(entry: Entry) -> tuple[str, ...]:
    return (entry.name, *entry.tags, *entry.boxes, *entry.stats, *(getattr(entry, field) for field in _WORDS))
