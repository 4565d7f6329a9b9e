"""What a file says, made into a character of the game as it is today."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from random import Random
from typing import cast

from pydantic import TypeAdapter, ValidationError

from generator.common.errors import Mistake, Place, Problem, shorten
from generator.common.names import by_key, closest, key, suggest
from generator.content.dice.notation import plain_signs
from generator.content.dice.rolls import signed
from generator.content.dice.stat_dice import StatDie, parse_stat_die
from generator.content.game import Game
from generator.content.model.entries import Entry
from generator.content.model.field_types import Amount
from generator.content.model.settings import MONEY
from generator.content.style.fonts import missing_glyphs
from generator.rules import steps
from generator.rules.character import Character, HeldEntry
from generator.rules.derived_stats import DerivedStats
from generator.rules.draft import Draft
from generator.saves.conditions import how_to_write_one, misplaced_conditions, words_for_conditions
from generator.saves.faces import restored_face
from generator.saves.gm_notes import GmNoteMover, gm_notes_of
from generator.saves.matching import EntryMatcher
from generator.saves.model import SavedCharacter, SavedEntry, with_facts
from generator.saves.phrases import Thing
from generator.saves.recording import AUTO, BONUSES, number_keys, open_number, plain_number

_OPEN = re.compile(rf"(?:(.*?)\s*\+\s*)?(?:{AUTO}|{BONUSES})\s*([+-].*)?", re.IGNORECASE)
_TICKS = re.compile(r"([0-9]{1,9}|yes|true|all|no|false|none)(?: ?(?:/|of) ?[0-9]+)?(?: (.+))?")
_AMOUNT: TypeAdapter[float] = TypeAdapter(Amount)


@dataclass(frozen=True, slots=True)
class TypedNumber:
    """One number, as the file has it."""

    path: tuple[str, str]
    amount: float
    exact: bool  # If not, the game's formula and bonuses are added.
    place: Place | None


@dataclass(frozen=True)
class Restored:
    character: Character
    numbers: dict[str, TypedNumber]
    origins: dict[HeldEntry, Entry]
    references: dict[HeldEntry, str]
    problems: list[Problem]
    remarks: list[str]  # These are worth knowing, but are no fault.


def restore(game: Game, saved: SavedCharacter) -> Restored:
    problems: list[Problem] = []
    mover = GmNoteMover(game)
    saved = mover.character(saved)
    matcher = EntryMatcher(game, saved, problems)
    held_entries = [*map(matcher.feature, saved.features), *map(matcher.item, saved.items)]
    held_entries += map(matcher.condition, saved.conditions)
    name = " ".join(saved.name.split())
    notes = {label or game.labels("notes"): note for label, note in saved.notes.items()}
    character = Character(name, saved.level, {}, notes, held_entries, saved.seed, saved.number)
    for typed, held in zip(saved.items, held_entries[len(saved.features) :], strict=False):
        held.current = typed.current
        if typed.current is not None and held.entry.hp is None:
            fix = 'Give it some with "hp:". For boxes, write "left:".'
            problems.append(Problem(f'"{held.name}" has no hit points.', fix, typed.where("current"), warning=True))
    for typed in (*saved.features, *saved.items):
        matcher.check_target(typed, held_entries)
    # An improvement that was added by hand, and names no item, finds one as it would for a pregen.
    steps.finish(Draft(game, character, Random(0), Random(0)))
    # A file has the numbers that the character is used to, so conditions and loot change even plain ones.
    numbers = _restore_numbers(game, saved, _as_usual(character, matcher.loot), problems)
    for held, (typed, thing) in matcher.ticks.items():
        problems += _tick_boxes(DerivedStats(game, character), held, typed, thing)
    character.id, character.pasted = saved.id, tuple(saved.pasted.split())
    character.current = dict(_current(game, saved, problems))
    character.gm_notes = (*gm_notes_of(saved, character.held_entries), *matcher.true_names)
    character.face = restored_face(game, saved, character, problems)
    problems += misplaced_conditions(game, saved)
    problems += missing_glyphs(game, " ".join(saved.notes.values()), saved.where("notes"))
    problems += missing_glyphs(game, " ".join(saved.gm.values()), saved.where("gm"))
    for part in saved.parts():
        if isinstance(part, SavedEntry):
            texts = (part.name, part.text, *part.notes.values(), *part.gm.values())
            problems += missing_glyphs(game, " ".join(texts), part.where())
    return Restored(character, numbers, matcher.origins, matcher.references, problems, mover.remarks + matcher.remarks)


def _as_usual(character: Character, loot: Collection[HeldEntry]) -> Character:
    """Return a copy that shares the character's numbers, and has no conditions and no bonuses from loot."""
    usual = character.without_conditions()
    usual.held_entries = [
        replace(held, entry=with_facts(held.entry, {"bonus": {}})) if held in loot else held
        for held in usual.held_entries
    ]
    return usual


def _tick_boxes(derived: DerivedStats, held: HeldEntry, typed: SavedEntry, thing: Thing) -> Iterator[Problem]:
    """Tick the boxes that the line says are used, and yield a warning for whatever cannot be ticked."""
    rows = derived.boxes(held)
    for field, said in (("used", typed.used or {"": thing.used}), ("left", typed.left or {"": thing.left})):
        for label, text in said.items():
            try:
                if text:
                    row, number = _boxes_meant(held, rows, label, text)
                    within = min(number, rows[row])
                    held.used[key(row)] = within if field == "used" else rows[row] - within
                    if number > within:
                        fix = f'Write {within} or less; or give it more, with "boxes: {{{row}: {number}}}".'
                        raise Mistake(f'"{held.name}" has only {within} of those boxes.', fix)
            except Mistake as mistake:
                yield Problem(mistake.cause, mistake.fix, typed.where(field), warning=True)


def _boxes_meant(held: HeldEntry, rows: dict[str, int], label: str, text: str) -> tuple[str, int]:
    """Return the row that is meant, and how many of its boxes."""
    if not rows:
        fix = f'Say it of "{held.target}", which has them.' if held.target else 'Give it some: "boxes: {Uses: 3}".'
        raise Mistake(f'"{held.name}" has no boxes to tick.', fix)
    if not (said := _TICKS.fullmatch(key(text))):
        raise Mistake(f'"{shorten(text)}" is not a number of boxes.', "Write a number, or yes for all of them.")
    label = label or said[2] or ""
    row = closest(label, rows) or (next(iter(rows)) if len(rows) == 1 else None)
    if row is None:
        fix = f"Say which, like {{{next(iter(rows))}: {said[1]}}}. It has: {', '.join(rows)}."
        raise Mistake(f'"{held.name}" has several rows of boxes.', fix)
    if said[1].isdecimal():
        return row, int(said[1])
    return row, rows[row] if said[1] in ("yes", "true", "all") else 0


def _restore_numbers(
    game: Game, saved: SavedCharacter, character: Character, problems: list[Problem]
) -> dict[str, TypedNumber]:
    """Give the character, who already has its entries, the numbers that add up to what the file says."""
    typed = dict(_read(game, saved, character, problems))
    numbers, derived = cast(dict[str, float], character.numbers), DerivedStats(game, character)
    numbers.update({name: number.amount for name, number in typed.items()})
    exact = {name: number for name, number in typed.items() if number.exact}
    for _ in exact:  # One value's formula may use another, so each round settles at least one.
        gaps = {name: number.amount - derived.total(name) for name, number in exact.items()}
        if not any(gaps.values()):
            break
        numbers.update({name: numbers[name] + gap for name, gap in gaps.items() if gap})
    for name, number in exact.items():
        problems.extend(_uncounted(game, character, name, number))
        if (shown := derived.number(name)) != derived.total(name):
            cause = f"{number.path[1]} prints as {shown}, which is its limit in this game."
            problems.append(Problem(cause, f"Write {shown}, or change the limit in game.yaml.", number.place, True))
    for name, stat in game.stats.items():
        if name not in typed:
            zero = plain_number(game, name, 0)
            cause = f"This has no {stat.name}, so it counts as {zero}."
            fix = f'Under stats, add "{stat.name}: {zero}".'
            problems.append(Problem(cause, fix, saved.where("stats"), warning=True))
    return typed


def _read(
    game: Game, saved: SavedCharacter, character: Character, problems: list[Problem]
) -> Iterator[tuple[str, TypedNumber]]:
    """Yield each number in the file, with its key. One that the game does not have becomes a note."""
    known = [*(stat.name for stat in game.stats.values()), *game.settings.values]
    keys = number_keys(game)
    lines = [("stats", *pair) for pair in saved.stats.items()] + [("values", *pair) for pair in saved.values.items()]
    given = {keys.get(key(label)) for _, label, _ in lines}
    missing = [label for label in known if key(label) not in given]
    seen: dict[str, Place | None] = {}
    for section, label, number in lines:
        name, place = keys.get(key(label)), number.where()
        if not name:
            meant = closest(label, missing, cutoff=0.8)
            problems.append(_unknown_number(game, label, meant, known, place))
            if not meant:
                character.notes.setdefault(label, number.number)
                continue
            name = key(meant)
        if name in seen:
            problems.append(Problem(f'"{label}" is given twice: here, and at {seen[name]}.', "Delete one.", place))
        seen[name] = place
        try:
            amount, is_exact = _parse(game, name, number.number)
        except Mistake as mistake:
            if name in game.stats and re.match(r"[-+−]?\d+ *[-−(,]", number.number):
                mistake.fix = f"Keep the usual number here. {how_to_write_one(game, stat=game.stats[name].name)}"
            problems.append(mistake.at(place))
            amount, is_exact = 0, False
        yield name, TypedNumber((section, label), amount, is_exact, place)


def _current(game: Game, saved: SavedCharacter, problems: list[Problem]) -> Iterator[tuple[str, int]]:
    """Yield what is left of each maximum that the file names, with its key."""
    keys = number_keys(game)
    for label, typed in saved.current.items():
        if not (name := keys.get(key(label))):
            cause = f'This game has no "{label}", so it is left out.'
            problems.append(Problem(cause, suggest(label, keys), typed.where(), warning=True))
            continue
        try:
            yield name, cast(int, exact_number(game, name, typed.number))
        except Mistake as mistake:
            problems.append(mistake.at(typed.where()))


def exact_number(game: Game, name: str, text: str) -> float:
    """Return the amount of a stat or value, as a file or a sheet writes it. Raise Mistake if it is no such number."""
    amount, is_exact = _parse(game, name, text)
    if not is_exact:
        raise Mistake("This needs a number.", "Write one, or delete this line.")
    return amount


def _unknown_number(game: Game, label: str, meant: str | None, known: list[str], place: Place | None) -> Problem:
    outcome = f"is read as {meant}" if meant else "prints as a note"
    if key(label) in words_for_conditions(game):
        fix = how_to_write_one(game)
    else:
        fix = suggest(label, [meant] if meant else known)
    return Problem(f'This game has no "{label}", so it {outcome}.', fix, place, warning=True)


def _parse(game: Game, name: str, text: str) -> tuple[float, bool]:
    """Return the amount that was typed, and whether it is exact. It is not if it says "auto" or "bonuses"."""
    opened = _OPEN.fullmatch(plain_signs(text) or AUTO)
    is_exact = not opened
    if game.largest_die is not None and name in game.stats:
        if opened and not opened[2]:
            return _die(opened[1] or "d4"), is_exact
        return _die(text), is_exact
    terms = opened.groups() if opened else (text,)
    amount = sum(_amount(game, name, term) for term in terms if term)
    value = game.values.get(name)
    if amount % 1 and (name != MONEY or (value and value.boxes)):
        raise Mistake(f"{shorten(text)} is not a whole number.", f"Write {round(amount)}.")
    return amount, is_exact


def _amount(game: Game, name: str, term: str) -> float:
    """Return the number in one term, which may be written as the sheet prints it, such as 3d6 or $5."""
    if name in game.stats and any(check.use == "many" for check in game.settings.checks):
        term = re.sub(r"(?<=[0-9]) ?(?:dice|die|[^\W\d_][0-9]*)$", "", term)
    if value := game.values.get(name):
        term = term.removeprefix(value.prefix).removesuffix(value.suffix)
    try:
        return _AMOUNT.validate_python(term)
    except ValidationError as error:
        raise error.errors()[0]["ctx"]["error"] from error


def _die(text: str) -> int:
    die = StatDie.of(int(text)) if re.fullmatch("[0-9]{1,4}", text) else parse_stat_die(text)
    if die is None:
        raise Mistake(f'"{shorten(text)}" is not a die.', "Write one like d8.")
    return int(die)


def _uncounted(game: Game, character: Character, name: str, number: TypedNumber) -> Iterator[Problem]:
    """Yield a warning for each bonus that is not added, because the number is typed plain."""
    for held in DerivedStats(game, character).giving_bonuses():
        if bonus := by_key(held.entry.bonus.items()).get(name):
            label = number.path[1]
            cause = f'{label} prints as typed: the {signed(bonus)} from "{held.name}" is not added to it.'
            fix = f'To have bonuses added, write "{label}: {open_number(game, name, number.amount)}".'
            if bonus < 0:
                fix += f' If it will pass, move "{held.name}" under "conditions:" instead.'
            yield Problem(cause, fix, number.place, warning=True)
