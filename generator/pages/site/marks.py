"""What a character's page tells marks.js, so that a player's marks find their places again after an edit."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress

from generator.common.errors import UserError
from generator.common.names import key
from generator.rules.character import Character, new_id
from generator.rules.derived_stats import DerivedStats
from generator.views.characters import CharacterView, HeldView


def page_of(character: Character) -> str:
    return f"character-{character.identity}"


def held_things(view: CharacterView) -> Iterator[tuple[str, HeldView]]:
    """Yield each thing that a character holds, after the key of its file that lists it. A part's key is empty."""

    def with_parts(section: str, held: HeldView) -> Iterator[tuple[str, HeldView]]:
        yield section, held
        for _, part in held.parts:
            yield from with_parts("", part)

    for section, listed in (("features", view.features), ("items", view.items), ("conditions", view.conditions)):
        for held in listed:
            yield from with_parts(section, held)


def described(view: CharacterView) -> dict[str, object]:
    """Return all that marks.js is told of a character.

    A thing's `row` stays the same if it is renamed. It `isFull` if it has a maximum, and the file has all of it.
    """
    game, character = view.game, view.character
    derived = DerivedStats(game, character)
    things: list[dict[str, object]] = [
        {
            "key": number.key,
            "row": f"{sort} {at}",
            "name": number.name,
            "section": "values",
            "isFull": derived.is_maximum(number.key) and number.key not in character.current,
            "levelCost": _level_cost(derived, number.key),
        }
        for sort, numbers in (("value", view.values), ("stat", view.stats))
        for at, number in enumerate(numbers)
    ]
    things += (
        {
            "key": held.key,
            "row": new_id(game.row_of(held.entry)),
            "name": held.name,
            "title": title,
            "section": section,
            "isFull": held.entry.hp is not None and held.current is None,
        }
        for (section, held), title in zip(held_things(view), character.titles().values(), strict=True)
    )
    return {
        "id": character.identity,
        "name": character.name,
        "level": character.level,
        "isSaved": view.is_saved,
        "pasted": character.pasted,
        "notes": [text.strip() for text in character.notes.values()],
        "things": things,
        "beforeIds": _before_ids(character),
    }


def _level_cost(derived: DerivedStats, name: str) -> int:
    """Return how much of a value the game's steps take for a level."""
    with suppress(UserError):
        steps = (step for step in derived.game.settings.level_up if step.add and key(step.target) == name)
        return sum(max(0, -derived.work_out(step.add)) * step.times for step in steps)
    return 0


def _before_ids(character: Character) -> dict[str, str]:
    """Return what sites stored the character's marks under before it had an id, for before-ids.js."""
    file = hashlib.sha256(character.file.encode(errors="replace")).hexdigest()[:10] if character.file else ""
    return {"file": file, "origin": f"{character.seed}/{character.number}/{character.level}/{character.name}"}
