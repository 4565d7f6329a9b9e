"""Characters on the terminal."""

from collections.abc import Iterable, Iterator

from generator.cli.terminal import Row, plain, print_rows, say
from generator.content.game import Game
from generator.content.names import key
from generator.pages.sheets.holdings import heading_of, kind_label
from generator.pages.sheets.numbers import stat_text
from generator.pages.wording import bonuses, check_roll, facts
from generator.rules.character import Character, Holding
from generator.rules.sums import Sums


def print_character(game: Game, character: Character) -> None:
    sums, t = Sums(game, character), game.labels
    level = f"{t('level')} {character.level}" if game.settings.level_up else ""
    say(" · ".join(filter(None, [character.name, level])), bold=True)
    numbers = _numbers(sums)
    rows = [Row(game.tables[key(game.settings.stats)].heading, _pairs(numbers[name] for name in game.stats))]
    rows += (Row(*number) for name, number in numbers.items() if name not in game.stats)
    rows += (Row(label, text=text) for label, text in character.notes.items())
    rows += (*_attacks(sums), *_holdings(sums, (*character.features, *character.items)), *_rolls(sums))
    print_rows(rows)


def print_changes(game: Game, before: Character, after: Character) -> None:
    say(f"{after.name or 'This character'} is now level {after.level}.", bold=True)
    old, new = Sums(game, before), Sums(game, after)
    numbers = zip(_numbers(old).values(), _numbers(new).values(), strict=True)
    rows = [Row(label, f"{was} → {now}") for (label, was), (_, now) in numbers if was != now]
    rows += (Row(label, text=text) for label, text in after.notes.items() if label not in before.notes)
    rows += _holdings(new, (*after.features[len(before.features) :], *after.items[len(before.items) :]))
    unchanged = {*_attacks(old), *_rolls(old)}
    rows += (row for row in (*_attacks(new), *_rolls(new)) if row not in unchanged)
    if rows:
        print_rows(rows)
    else:
        say("Nothing else changes at this level.")


def _numbers(sums: Sums) -> dict[str, tuple[str, str]]:
    """Each printed stat and value: its name, and its number."""
    game, number = sums.game, sums.number
    stats = {name: (stat.name, stat_text(game, number(name))) for name, stat in game.stats.items()}
    return stats | {name: (v.name, game.amount(number(name), name)) for name, v in game.values.items() if not v.hidden}


def _pairs(pairs: Iterable[tuple[str, str]]) -> str:
    return ", ".join(map(" ".join, pairs))


def _rolls(sums: Sums) -> list[Row]:
    game = sums.game
    rolls = _pairs((roll.name, game.spell_out(sums.sheet_roll(roll))) for roll in game.settings.sheet.rolls)
    return [Row(game.labels("attack_roll"), text=rolls)] if rolls else []


def _attacks(sums: Sums) -> Iterator[Row]:
    game = sums.game
    for attack in sums.attacks():
        used = attack.rolled_with
        rolls = [f"{check_roll(game, check, attack.bonus)} ({used})" for check in game.settings.checks[:1] if used]
        damage = f"{game.labels('damage')} {game.spell_out(attack.damage)}"
        yield Row(game.labels("attacks"), attack.name, ": " + ", ".join([*rolls, damage]))


def _holdings(sums: Sums, holdings: Iterable[Holding]) -> list[Row]:
    game, groups = sums.game, dict[str, list[Row]]()
    for held in holdings:
        gear = game.labels("gear" if held.entry.hp is None else "creatures")
        heading = heading_of(game, held.kind) if held.kind else gear
        rank = f" ({label})" if (label := kind_label(game, held.kind)) else ""
        about = " ".join(filter(None, [plain(game, held.entry.text or held.entry.brief), *_facts(sums, held)]))
        groups.setdefault(heading, []).append(Row(heading, held.name, rank + f": {about}" * bool(about)))
    return [row for rows in groups.values() for row in rows]


def _facts(sums: Sums, held: Holding) -> Iterator[str]:
    game, entry = sums.game, held.entry
    if entry.hp is not None:
        yield f"{facts(game, entry, boxes=False)}."
    elif bonus := bonuses(game, entry):
        yield f"{bonus}."
    yield from (f"{label} {count}." if count > 1 else f"{label}." for label, count in sums.boxes(held).items())
    target = {entry.improves.label: held.target} if entry.improves and held.target else {}
    choices = target | held.notes | {label: part.name for label, part in held.parts.items()}
    yield from (f"{label}: {text.removesuffix('.')}." for label, text in choices.items())
