"""[[References]] in prose: what they can say, and what they point to."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass

from generator.common.errors import Mistake
from generator.common.names import key, suggest
from generator.content.dice.notation import parse_dice
from generator.content.dice.rolls import Dice, with_minus
from generator.content.fights import Fight, parse_fight
from generator.content.figures import figure, figures_of, owners, printed, rolls_for, unknown_name
from generator.content.game import Game
from generator.content.markdown.reference_syntax import EMBEDS, IF_KNOWN, REFERENCE, ROLL
from generator.content.model.base import Part
from generator.content.model.entries import Table
from generator.content.model.steps import Step

ADDITION_SIGN = "[[+]]"
COLUMNS = ("name", "brief", "text")


@dataclass(frozen=True, slots=True)
class Link:
    """[[Rest]], or [[Rest|resting]]."""

    target: Part
    words: str


@dataclass(frozen=True, slots=True)
class Figure:
    """[[Club.damage]]: a number or name that lives elsewhere."""

    text: str


@dataclass(frozen=True, slots=True)
class Rolled(Figure):
    """[[roll: towns as town]], and then [[town]] or [[town.text]]. Until it is rolled, it prints as its name."""

    on: Table | Dice
    name: str = ""
    part: str = ""


@dataclass(frozen=True, slots=True)
class Unknown(Figure):
    """A name in Markdown that means nothing in the game. It prints as its words, with a warning."""


@dataclass(frozen=True, slots=True)
class DieFaces:
    """[[dice: 3 5]], or [[dice: Rope]] for a roll that gives that entry."""

    pips: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Sign:
    """[[+]]: what comes before is an addition."""


@dataclass(frozen=True, slots=True)
class Embed:
    """[[table: themes]] and its kin, on a line of their own."""

    verb: str
    target: Part | tuple[Step, ...]
    column: str = ""  # [[table: foes.brief]] shows the names and this alone; it may be a list


Reference = Link | Figure | DieFaces | Sign | Embed | Fight


def resolve(game: Game, inside: str) -> Reference:
    """Return what the text between the brackets means. Raise Mistake if it means nothing."""
    game, inside = game.whole or game, inside.strip()
    if inside.endswith(IF_KNOWN):
        return _if_known(game, inside.removesuffix(IF_KNOWN))
    name, _, words = (side.strip() for side in inside.partition("|"))
    if found := _meaning(game, inside):
        return found
    # Notes that are kept in a program such as Obsidian link to other notes, which the game knows nothing of.
    if game.adventure and game.adventure.is_markdown:
        return Unknown(words or name)
    raise unknown_name(game, name)


def _meaning(game: Game, inside: str) -> Reference | None:
    """Return what the text means, or None if it names nothing. Raise Mistake if it misuses what it names."""
    if inside == "+":
        return Sign()
    if roll := ROLL.fullmatch(inside):
        return _rolled(game, roll["on"], roll["name"] or "")
    name, _, words = (side.strip() for side in inside.partition("|"))
    result, _, part = name.partition(".")
    if on := game.rolled_names.get(key(result)):
        try:
            _rolled(game, on, result)
        except Mistake:  # It is reported once, at the roll.
            return Figure(result)
        return _rolled(game, on, result, part.strip())
    if found := game.named(name):
        is_qualified = key(name) != key(getattr(found[0], "name", name))
        return Link(found[0], words or (name.rpartition("/")[2] if is_qualified else name))
    verb, colon, rest = (side.strip() for side in inside.partition(":"))
    if colon:
        return _shown(game, key(verb), rest)
    if "." in name and owners(game, name)[0]:
        return Figure(printed(game, key(name), figure(game, name)))
    return None


def _shown(game: Game, verb: str, what: str) -> Reference:
    if verb == "dice":
        return _faces(game, what)
    if verb == "odds" and game.adventure and key(what) not in game.checks:
        return parse_fight(game, what)
    return _embed(game, verb, what)


def _if_known(game: Game, inside: str) -> Reference:
    """Return what the text means, or just its words if it means nothing that can stand within a line."""
    with suppress(Mistake):
        if (found := _meaning(game, inside)) and not isinstance(found, Rolled | Embed):
            return found
    return Unknown(inside.rpartition("|")[2].strip())


def references_in(game: Game, text: str) -> Iterator[Reference]:
    for match in REFERENCE.finditer(text):
        with suppress(Mistake):  # it is printed as typed
            yield resolve(game, match[1])


def without_references(game: Game, text: str) -> str:
    """Return the text with each [[reference]] replaced by the words or the number that it prints as."""

    def words_for(match: re.Match[str]) -> str:
        try:
            reference = resolve(game, match[1])
        except Mistake:  # a player's own text
            return match[0]
        match reference:
            case Link(words=words) | Figure(text=words):
                return words
            case DieFaces(pips):
                return " ".join(map(str, pips))
        return ""

    return REFERENCE.sub(words_for, text)


def _rolled(game: Game, on: str, name: str, part: str = "") -> Rolled:
    shown = f"‹{' '.join(filter(None, (name or on, part)))}›"
    if not (table := game.tables.get(key(on))):
        try:
            return Rolled(shown, parse_dice(on), key(name))
        except Mistake:
            names = (table.name for table in game.tables.values())
            raise Mistake(f'There is no table "{on}" to roll on.', suggest(on, names), missing=on) from None
    if part:
        entries = list(table.everything())
        figures = (path for entry in entries[:50] for path, _ in figures_of(game, entry))
        known = [*COLUMNS, *(label for entry in entries for label in entry.details)]
        if key(part) not in map(key, known):
            known += figures  # These are slow to list, so they are tried last.
        if key(part) not in map(key, known):
            raise Mistake(f'The entries of "{table.name}" have no "{part}".', suggest(part, known))
    return Rolled(shown, table, key(name), part)


def _faces(game: Game, what: str) -> DieFaces | Figure:
    """Return the faces that [[dice: …]] lists, or the lowest roll that gives the entry which it names."""
    if re.fullmatch(r"[1-6]([ ,]+[1-6]){0,9}", what):
        return DieFaces(tuple(map(int, re.findall("[1-6]", what))))
    for entry in game.lookup.entries_named(what):
        if span := rolls_for(game, entry):
            die = game.tables[key(entry.table)].ranges.die
            face = die.faces[span.among(die.faces)[0]]
            return DieFaces(tuple(map(int, str(face)))) if re.fullmatch("d6+", die.name) else Figure(with_minus(face))
    if re.search(r"[^\W\d]", what):
        raise Mistake(
            f'No rolled table has an entry "{what}".',
            suggest(what, (e.name for e in game.lookup.entries)),
            missing=what,
        )
    raise Mistake(f'"{what}" are not faces of a d6.', "Write it like [[dice: 3 5]].")


def _embed(game: Game, verb: str, name: str) -> Embed:
    if verb not in EMBEDS:
        raise Mistake(f'"{verb}:" is not something that can be shown.', suggest(verb, (*EMBEDS, "dice", "roll")))
    steps = {"creation": game.settings.creation, "level up": game.settings.level_up}
    sources: Mapping[str, Mapping[str, Part | tuple[Step, ...]]] = {
        "table": game.tables,
        "check": game.checks,
        "odds": game.checks,
        "section": game.sections,
        "steps": steps,
    }
    column = ""
    if verb == "table" and key(name) not in game.tables and "." in name:
        name, _, column = (side.strip() for side in name.rpartition("."))
    target = sources[verb].get(key(name))
    if target is None:
        known = (getattr(thing, "name", label) for label, thing in sources[verb].items())
        raise Mistake(
            f'There is no {"check" if verb == "odds" else verb} "{name}".', suggest(name, known), missing=name
        )
    if column and isinstance(target, Table):
        target.require_columns(target.columns_in(column))
    return Embed(verb, target, column)
