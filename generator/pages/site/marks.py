"""What marks.js is told of a character, to know it again after the game is edited and to word its marks for the GM."""

import hashlib
from collections.abc import Iterator

from generator.common.names import key
from generator.content.game import Game
from generator.content.model.entries import Entry
from generator.saves.recording import spelling
from generator.views.characters import CharacterView, HeldView


def held_things(view: CharacterView) -> Iterator[tuple[str, HeldView]]:
    """Yield each thing that a character holds, after the key of its file that lists it. A part's key is empty."""

    def with_parts(section: str, held: HeldView) -> Iterator[tuple[str, HeldView]]:
        yield section, held
        for _, part in held.parts:
            yield from with_parts("", part)

    for section, listed in (("features", view.features), ("items", view.items), ("conditions", view.conditions)):
        for held in listed:
            yield from with_parts(section, held)


def who(view: CharacterView) -> str:
    """Return a character's place in the game, which a different one may take when the site is built again."""
    return _file(view) or _origin(view)


def described(view: CharacterView) -> dict[str, object]:
    """Return all that marks.js is told of a character. A thing's `like` is what stays the same if it is renamed."""
    game, character, t = view.game, view.character, view.game.labels
    usual = CharacterView(game, character.without_conditions()) if view.conditions else view
    things = [
        {
            "key": value.key,
            "like": _digest(at, value.text, game.values[value.key].text, game.values[value.key].boxes),
            "name": spelling(game, value.key),
            "section": "values",
            # A mark must not replace a maximum in the character's file.
            "isMaximum": bool(game.values[value.key].formula) or view.is_spent(value),
            # Conditions lower it by this much, which the file's number leaves out.
            "lowered": usual.number(value.key) - value.number,
        }
        for at, value in enumerate(view.values)
    ]
    things += (
        {
            "key": stat.key,
            "like": _digest("stat", at, stat.text),
            "name": stat.name,
            "section": "values",
            "isMaximum": True,
        }
        for at, stat in enumerate(view.stats)
        if view.is_spent(stat)
    )
    things += (
        {"key": held.key, "like": _likeness(game, held.entry), "name": held.name, "section": section}
        for section, held in held_things(view)
    )
    return {
        "origin": _origin(view),
        "file": _file(view),
        "name": character.name,
        "level": character.level,
        "dealt": "" if view.is_saved else f"{t('seed', seed=character.seed)} · {t('number')} {character.number}",
        "notes": [text.strip() for text in character.notes.values()],
        "stats": {stat.key: (character.numbers.get(stat.key, 0), stat.number) for stat in view.stats},
        "things": things,
    }


def _file(view: CharacterView) -> str:
    """Return a digest of a saved character's file name, since what the GM calls it is not for the players to read."""
    return _digest(view.character.file) if view.is_saved else ""


def _origin(view: CharacterView) -> str:
    """Return how the character was dealt. Version 0.1 stored marks under this, so it cannot change."""
    character = view.character
    return f"{character.seed}/{character.number}/{character.level}/{character.name}"


def _likeness(game: Game, entry: Entry) -> str:
    """Return a digest of an entry's row and rules, by which it is known again after it is renamed."""
    table = game.tables.get(key(entry.table))
    neighbours = table.everything() if table else ()
    row = next((at for at, other in enumerate(neighbours) if other.name == entry.name), None)
    return _digest(key(entry.table), entry.name if row is None else row, entry.text, str(entry.damage))


def _digest(*facts: object) -> str:
    return hashlib.sha256("\0".join(map(str, facts)).encode()).hexdigest()[:10]
