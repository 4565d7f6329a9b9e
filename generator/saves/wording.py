"""An entry as plain data that needs no game, so that it can outlive the one it came from."""

import re
from typing import Any

from generator.content.dice import plain_signs
from generator.content.game import Game
from generator.content.model.entries import Entry
from generator.content.problems import Mistake
from generator.content.references import REFERENCE, Figure, Link, Sign, resolve


def without_references(game: Game, text: str) -> str:
    """Each [[reference]] becomes the words or the number that it prints as."""

    def printed(match: re.Match[str]) -> str:
        try:
            reference = resolve(game, match[1])
        except Mistake:  # a player's own text
            return match[0]
        match reference:
            case Link(words=words) | Figure(text=words):
                return words
            case Sign():
                return ""
        return match[1].partition(":")[2].strip()

    return REFERENCE.sub(printed, text)


def wording(game: Game, entry: Entry) -> dict[str, Any]:
    """All that a sheet prints or adds up for the entry."""
    facts = {
        "table": entry.table,
        "kind": entry.kind,
        "text": without_references(game, entry.text or entry.brief),
        "damage": plain_signs(entry.damage.spelled("keep highest", "keep lowest")) if entry.damage else None,
        "attack": entry.attack,
        "stat": entry.stat,
        "skill": entry.skill,
        "counts_as": entry.counts_as,
        "tags": list(entry.tags),
        "hp": entry.hp,
        "armor": entry.armor,
        "bonus": entry.bonus,
        "improves": entry.improves and entry.improves.model_dump(exclude_defaults=True),
        "boxes": entry.boxes,
        "slots": None if entry.slots == 1 else entry.slots,
        "details": {
            label: [without_references(game, line) for line in lines] for label, lines in entry.details.items()
        },
    }
    return {name: fact for name, fact in facts.items() if fact not in (None, "", [], {})}
