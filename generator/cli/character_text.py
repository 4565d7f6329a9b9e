"""Characters on the terminal."""

from collections.abc import Iterable, Iterator

from generator.cli.terminal import TerminalRow, print_rows, say
from generator.common.names import key
from generator.content.game import Game
from generator.rules.character import Character
from generator.views.characters import CharacterView, HeldView, heading_of, kind_label
from generator.views.plain_text import plain_text


def print_character(game: Game, character: Character) -> None:
    view = CharacterView(game, character)
    level = f"{game.labels('level')} {character.level}" if game.settings.level_up else ""
    say(" · ".join(filter(None, [character.name, level])), bold=True)
    rows = [
        TerminalRow(game.tables[key(game.settings.stats)].heading, ", ".join(f"{s.name} {s.text}" for s in view.stats))
    ]
    rows += (TerminalRow(value.name, value.text) for value in view.values)
    rows += (TerminalRow(label, text=text) for label, text in view.notes)
    rows += (*_attacks(view), *_entries(game, (*view.features, *view.items)), *_rolls(view))
    print_rows(rows)


def print_changes(game: Game, before: Character, after: Character) -> None:
    say(f"{after.name or 'This character'} is now level {after.level}.", bold=True)
    old, new = CharacterView(game, before), CharacterView(game, after)
    numbers = zip((*old.stats, *old.values), (*new.stats, *new.values), strict=True)
    rows = [TerminalRow(now.name, f"{was.text} → {now.text}") for was, now in numbers if was.text != now.text]
    rows += (TerminalRow(label, text=text) for label, text in new.notes if label not in before.notes)
    rows += _entries(game, (*new.features[len(old.features) :], *new.items[len(old.items) :]))
    unchanged = {*_attacks(old), *_rolls(old)}
    rows += (row for row in (*_attacks(new), *_rolls(new)) if row not in unchanged)
    if rows:
        print_rows(rows)
    else:
        say("Nothing else changes at this level.")


def _rolls(view: CharacterView) -> list[TerminalRow]:
    rolls = ", ".join(f"{name} {total}" for name, total in view.all_rolls)
    return [TerminalRow(view.game.labels("attack_roll"), text=rolls)] if rolls else []


def _attacks(view: CharacterView) -> Iterator[TerminalRow]:
    t = view.game.labels
    for attack in view.attacks:
        roll = f"{attack.roll} ({attack.rolled_with}), " if attack.roll else ""
        yield TerminalRow(t("attacks"), attack.name, f": {roll}{t('damage')} {attack.damage}")


def _entries(game: Game, entries: Iterable[HeldView]) -> list[TerminalRow]:
    groups: dict[str, list[TerminalRow]] = {}
    for held in entries:
        gear = game.labels("gear" if held.entry.hp is None else "creatures")
        heading = heading_of(game, held.kind) if held.kind else gear
        label = kind_label(game, held.kind)
        rank = f" ({label})" if label else ""
        about = " ".join(filter(None, [plain_text(game, held.about.text), *_facts(held)]))
        text = f"{rank}: {about}" if about else rank
        groups.setdefault(heading, []).append(TerminalRow(heading, held.title, text))
    return [row for rows in groups.values() for row in rows]


def _facts(held: HeldView) -> Iterator[str]:
    numbers = held.about.bonuses if held.entry.hp is None else held.about.facts(boxes=False)
    if numbers:
        yield f"{numbers}."
    yield from (f"{label} {count}." if count > 1 else f"{label}." for label, count in held.boxes)
    choices = (*held.choices, *((label, part.name) for label, part in held.parts))
    yield from (f"{label}: {text.removesuffix('.')}." for label, text in choices)
