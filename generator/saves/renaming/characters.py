"""The edits to saved characters and to stored stacks, which have the same keys."""

import json
from collections.abc import Iterator
from dataclasses import replace

from generator.common.names import key
from generator.content.game import Game
from generator.content.model.entries import Entry
from generator.saves.conditions import words_for_conditions
from generator.saves.matching import EntryMatcher
from generator.saves.model import SavedCharacter, SavedEntry
from generator.saves.phrases import without_article
from generator.saves.renaming.pieces import Position, yaml_pieces
from generator.saves.renaming.sources import Source
from generator.saves.renaming.spelling import Spelling, Splice, edited
from generator.saves.renaming.things import Sort
from generator.saves.renaming.uses import Uses
from generator.saves.typed_numbers import grammar_of

LISTS = ("features", "items", "conditions")


def rename_in_character(source: Source, uses: Uses) -> None:
    source.rewrite(yaml_pieces(source.text), lambda piece: _edits(piece.text, piece.position or Position(), uses))


def rename_in_stack(source: Source, uses: Uses) -> None:
    """Edit a stored stack. Raise ValueError if it is not JSON."""

    def renamed(value: object, at: Position) -> object:
        if isinstance(value, list):
            return [renamed(item, replace(at, in_list=True)) for item in value]
        if isinstance(value, dict):
            beside = frozenset(map(key, value))
            return {renamed(k, at.of_key(beside)): renamed(v, at.under(k, beside)) for k, v in value.items()}
        return edited(value, _edits(value, at, uses)) if isinstance(value, str) else value

    def character(record: object) -> object:
        return renamed(record, Position())

    stack = json.loads(source.text)
    characters = list(map(character, stack["characters"]))
    new = stack | {"characters": characters, "remembered": renamed(stack["remembered"], Position(("remembered",)))}
    if new != stack:
        source.edits.append(Splice(0, len(source.text), json.dumps(new)))


def _edits(text: str, at: Position, uses: Uses) -> Iterator[Splice]:
    if not at.path or at.path[0] == "face" or at.path == ("name",):  # A character keeps its own name and face.
        return
    is_condition = at.path[0] in words_for_conditions(uses.game)
    is_a_name = _is_an_entrys_name(at, is_condition)
    if is_a_name:
        yield from _in_entrys_name(text, at, uses)
    if uses.is_a(Sort.NUMBER) and not uses.keeps_key:
        if is_condition and at.field != "gm":
            yield from uses.spelling.edits(text)  # A condition says in words what it changes.
            yield from _in_changes(text, uses)
        elif is_a_name and not uses.game.lookup.named(text) and grammar_of(uses.game).in_brackets(text)[1]:
            yield from _in_changes(text, uses)
    if not uses.spelling.pattern.search(text):
        return
    yield from uses.in_references(text, at)
    if at.path != ("stats",) or at.is_key:
        yield from uses.in_field(text, at)


def _in_changes(line: str, uses: Uses) -> Iterator[Splice]:
    """Yield the edits to changes such as "+1 Might". An abbreviation gets the whole new name."""
    grammar, spelling = grammar_of(uses.game), uses.spelling
    for name in grammar.names_changed(line):
        is_the_stat = key(spelling.old) in uses.game.stats and grammar.names_in(name[0]) == [key(spelling.old)]
        if is_the_stat or spelling.is_old(name[0]):
            yield spelling.edit(name)


def _is_an_entrys_name(at: Position, is_condition: bool) -> bool:
    if at.is_key:  # A player may write "- Rope: 2".
        return at.field == "remembered" or (at.field in LISTS and len(at.beside) == 1)
    if at.field == "name":
        return "is" not in at.beside
    is_noted = at.above in ("notes", "parts")
    return is_noted or at.field in (*LISTS, "is", "improves") or (is_condition and len(at.path) == 1)


def _in_entrys_name(line: str, at: Position, uses: Uses) -> Iterator[Splice]:
    """Yield the edit to an entry's name, which may stand among a player's own words, as in "2 ropes (1 used)"."""

    def entries(name: str) -> list[Entry]:
        return [part for part in uses.game.lookup.named(name) if isinstance(part, Entry)]

    if entries(line) or at.above == "notes":
        yield from uses.in_name(line, entries)
        return
    old, new = uses.spelling.old, uses.spelling.new
    edits = list(Spelling(without_article(old), without_article(new)).counted(line))
    if edits and uses.is_first_of(entries(old)) and uses.spelling.is_old(_name_meant(line, at, uses.game)):
        yield from edits


def _name_meant(line: str, at: Position, game: Game) -> str:
    """Return the name of the entry that a sheet would print for this line, or "" if it is the player's own."""
    matcher = EntryMatcher(game, SavedCharacter.model_construct(), [])
    read = matcher.feature if at.path[0] == "features" else matcher.item
    origin = matcher.origins.get(read(SavedEntry.model_construct(name=line)))
    return origin.name if origin else ""
