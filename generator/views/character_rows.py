"""A character, or what a level changed in it, as rows of plain text."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from generator.common.names import key
from generator.content.game import Game
from generator.rules.character import Character
from generator.views.characters import CharacterView, HeldView, heading_of, kind_label
from generator.views.plain_text import plain_text


class TextRow(NamedTuple):
    label: str
    lead: str = ""  # This is shown in bold.
    text: str = ""


def character_rows(game: Game, character: Character) -> list[TextRow]:
    view = CharacterView(game, character)
    rows = [TextRow(game.tables[key(game.settings.stats)].heading, ", ".join(f"{s.name} {s.text}" for s in view.stats))]
    rows += (TextRow(value.name, value.text) for value in view.values)
    rows += (TextRow(label, text=text) for label, text in view.notes)
    rows += (*_attacks(view), *_entries(game, (*view.features, *view.items)), *_rolls(view))
    return rows


def changed_rows(game: Game, before: Character, after: Character) -> list[TextRow]:
    old, new = CharacterView(game, before), CharacterView(game, after)
    numbers = zip((*old.stats, *old.values), (*new.stats, *new.values), strict=True)
    rows = [TextRow(now.name, f"{was.text} → {now.text}") for was, now in numbers if was.text != now.text]
    rows += (TextRow(label, text=text) for label, text in new.notes if label not in before.notes)
    rows += _entries(game, (*new.features[len(old.features) :], *new.items[len(old.items) :]))
    unchanged = {*_attacks(old), *_rolls(old)}
    rows += (row for row in (*_attacks(new), *_rolls(new)) if row not in unchanged)
    return rows or [TextRow("", text="Nothing else changes at this level.")]


def _rolls(view: CharacterView) -> list[TextRow]:
    rolls = ", ".join(f"{name} {total}" for name, total in view.all_rolls)
    return [TextRow(view.game.labels("attack_roll"), text=rolls)] if rolls else []


def _attacks(view: CharacterView) -> Iterator[TextRow]:
    t = view.game.labels
    for attack in view.attacks:
        roll = f"{attack.roll} ({attack.rolled_with}), " if attack.roll else ""
        yield TextRow(t("attacks"), attack.name, f": {roll}{t('damage')} {attack.damage}")


def _entries(game: Game, entries: Iterable[HeldView]) -> list[TextRow]:
    groups: dict[str, list[TextRow]] = {}
    for held in entries:
        gear = game.labels("gear" if held.entry.hp is None else "creatures")
        heading = heading_of(game, held.kind) if held.kind else gear
        label = kind_label(game, held.kind)
        rank = f" ({label})" if label else ""
        about = " ".join(filter(None, [plain_text(game, held.about.text), *_facts(held)]))
        text = f"{rank}: {about}" if about else rank
        groups.setdefault(heading, []).append(TextRow(heading, held.title, text))
    return [row for rows in groups.values() for row in rows]


def _facts(held: HeldView) -> Iterator[str]:
    numbers = held.about.bonuses if held.entry.hp is None else held.about.facts(boxes=False)
    if numbers:
        yield f"{numbers}."
    yield from (f"{label} {count}." if count > 1 else f"{label}." for label, count in held.boxes)
    choices = (*held.choices, *((label, part.name) for label, part in held.parts))
    yield from (f"{label}: {text.removesuffix('.')}." for label, text in choices)
