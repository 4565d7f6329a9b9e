"""Proving that a renamed game is the same game: the same parts, the same links between them, the same characters."""

import json
import shutil
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from generator.common.errors import Mistake, Place, Problem, UserError, errors_in
from generator.common.names import key
from generator.content.fights import Fight
from generator.content.files.folder import GameFolder
from generator.content.game import Game
from generator.content.loader import load_game
from generator.content.markdown.nodes import ParsedText, walk
from generator.content.markdown.reference_syntax import REFERENCE
from generator.content.model.base import Part
from generator.content.model.entries import Entry, Improvement, Table
from generator.content.model.formula import Formula
from generator.content.model.settings import Settings
from generator.content.references import Embed, Link, Rolled, resolve
from generator.rules.character import Character, HeldEntry
from generator.rules.making import CharacterOrder, deal_stack
from generator.saves.conditions import words_for_conditions
from generator.saves.files import parse_file
from generator.saves.model import SavedCharacter
from generator.saves.renaming.characters import LISTS
from generator.saves.renaming.sources import Source
from generator.saves.renaming.spelling import Spelling
from generator.saves.renaming.things import Thing, things_called, things_in
from generator.saves.restoring import restore

_TRIAL_CHARACTERS = 6
_TRIAL_LEVEL = 3
_TRIED_OF_A_STACK = 20  # One program wrote them all alike, and a stack may hold thousands.
_BY_HAND = "Choose another name. Or reword this line so that it does not depend on the name, and try again."


class Meaning:
    """What a game means, in terms that no renaming changes. A part is known by its file and its place in it."""

    def __init__(self, game: Game, spelling: Spelling, files: Mapping[str, str]) -> None:
        self.game, self._nameless = game, spelling.nameless
        self._scopes: dict[Part, Game] = dict.fromkeys(game.parts, game)
        for scope in game.gm_scopes:
            self._scopes |= {part: scope for part in scope.parts if part not in self._scopes}
        in_file = defaultdict[str, list[tuple[int, Part]]](list)
        for part in self._scopes:
            if place := part.where():
                in_file[files.get(place.file, place.file)].append((place.line, part))
        self.ids = {
            part: (file, number)
            for file, parts in in_file.items()
            for number, (_, part) in enumerate(sorted(parts, key=lambda pair: pair[0]))
        }
        self.parts = {known_by: part for part, known_by in self.ids.items()}

    def of_part(self, part: Part) -> dict[str, object]:
        """Return the meaning of each of the part's fields."""
        scope, fields = self._scopes[part], type(part).model_fields
        typed = {name: getattr(part, name) for name in part.model_fields_set if fields[name].description}
        meaning = {name: self._of_value(value, scope) for name, value in typed.items()}
        if isinstance(part, Entry):
            meaning["stands_for"] = self._of_value(part.stands_for, scope)
        elif isinstance(part, Improvement):
            meaning["what"] = self._marked(part.what)
        elif isinstance(part, Settings):
            meaning["stats"] = self._nameless(part.stats)  # It may be typed in only one of the two games.
            meaning["only_best"] = list(map(self._marked, part.only_best))
        return meaning

    def _of_value(self, value: object, scope: Game) -> object:
        match value:
            case Part():
                return self.ids.get(value)
            case dict():
                return [self._of_value(pair, scope) for pair in value.items()]
            case tuple():
                return [self._of_value(item, scope) for item in value]
            case Formula():
                return self._nameless(value), list(map(self._marked, value.subjects))
            case str():
                references = [self._of_reference(inside, scope) for inside in REFERENCE.findall(value)]
                return self._nameless(REFERENCE.sub("", value)), references, self._links(value)
        return self._nameless(value)

    def _of_reference(self, inside: str, scope: Game) -> object:
        try:
            reference = resolve(scope, inside)
        except Mistake:
            return self._of_value(scope.tables.get(key(inside)), scope)
        match reference:
            case Link(target=Table() as target) | Embed(target=target) | Rolled(on=target):
                return self._of_value(target, scope)
            case Link(target=target):
                return self.ids.get(target)
            case Fight(groups):
                return [(self._of_value(group.foe, scope), group.count, group.each) for group in groups]
        return self._nameless(reference)

    def _links(self, text: str) -> list[object]:
        nodes = walk(text.blocks) if isinstance(text, ParsedText) else ()
        targets = (self.game.anchored.get(node.attrs["href"]) for node in nodes if node.kind == "a")
        return [target and self.ids.get(target) for target in targets]

    def _marked(self, word: str) -> set[object]:
        """Return what has() can find by this word."""
        lookup = self.game.lookup
        return {self.ids.get(entry) for entry in lookup.gainable if key(word) in (*entry.marks, lookup.kind(entry))}

    def of_character(self, character: Character) -> object:
        texts = character.name, *(text for note in character.notes.items() for text in note)
        numbers = {self._nameless(name): number for name, number in character.numbers.items()}
        return list(map(self._nameless, texts)), numbers, character.face, list(map(self._held, character.held_entries))

    def _held(self, held: HeldEntry) -> object:
        facts = held.entry.name, held.entry.table, held.kind, held.target, held.count, held.used, *held.entry.bonus
        return list(map(self._nameless, facts)), list(map(self._held, held.parts.values()))

    def of_trial_characters(self) -> Iterator[object]:
        game = self.game
        order = CharacterOrder("rename", _TRIAL_CHARACTERS, _TRIAL_LEVEL if game.settings.level_up else 1)
        for variants in ((), *([name] for name in game.settings.variants)) if game.has_characters else ():
            yield from map(self.of_character, deal_stack(game.with_variants(variants), order))

    def of_file(self, path: Path, data: bytes) -> list[object]:
        """Return the meaning of a character's file, or of the first characters of a stored stack."""
        if path.suffix != ".json":
            saved = parse_file(path, data, words_for_conditions(self.game)).saved
            return [saved and self._of_saved(saved)]
        stack = json.loads(data)
        records = ({**one, "remembered": stack["remembered"]} for one in stack["characters"][:_TRIED_OF_A_STACK])
        try:
            return [self._of_saved(SavedCharacter.model_validate(record)) for record in records]
        except ValueError:  # It is damaged, and must be so both before and after.
            return []

    def of_each_line(self, path: Path, data: bytes) -> Iterator[tuple[Place | None, object]]:
        """Yield the place of each thing that a character's file lists, and its meaning apart from the others."""
        saved = parse_file(path, data, words_for_conditions(self.game)).saved if path.suffix != ".json" else None
        if not saved:
            return
        for field in LISTS:
            for typed in getattr(saved, field):
                alone = saved.model_copy(update=dict.fromkeys(LISTS, ()) | {field: (typed,)})
                yield typed.where(), self._of_saved(alone)

    def _of_saved(self, saved: SavedCharacter) -> object:
        restored = restore(self.game, saved)
        known = [key(name) in map(key, self.game.settings.variants) for name in saved.variants]
        return self.of_character(restored.character), known, len(errors_in(restored.problems))


def prove(
    game: Game,
    thing: Thing,
    spelling: Spelling,
    files: Mapping[str, Path | bytes],
    moves: Mapping[str, str],
    saved: Sequence[Source],
) -> list[Problem]:
    """Load a copy of the game as it would be, and return its warnings. Raise UserError unless it is the same game.

    `files` has each file's new content, or the path to copy it from, by its old name.
    """
    with TemporaryDirectory() as temporary:
        copy = GameFolder(Path(temporary, game.name))
        for name, content in files.items():
            _put(content, copy.path / moves.get(name, name))
        old_labels = {copy.label(moves.get(name, name)): game.folder.label(name) for name in files}
        try:
            renamed = load_game(copy)
            before, after = Meaning(game, spelling, {}), Meaning(renamed, spelling, old_labels)
            problems = list(_differences(before, after, thing, spelling))
            problems = problems or list(_in_characters(before, after, saved, spelling))
        except UserError as error:
            problems = [_as_it_would_be(problem, old_labels) for problem in errors_in(error.problems)]
        if problems:
            cause = f'"{spelling.old}" cannot be renamed "{spelling.new}", so nothing was changed.'
            raise UserError(*(replace(problem, cause=f"{cause} {problem.cause}") for problem in problems[:1]))
        new_labels = {copy.label(name): game.folder.label(name) for name in (*files, *moves.values())}
        return [replace(warning, place=_moved(warning.place, new_labels)) for warning in renamed.warnings]


def _put(content: Path | bytes, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, bytes):
        path.write_bytes(content)
    else:
        shutil.copyfile(content, path)


def _moved(place: Place | None, labels: Mapping[str, str]) -> Place | None:
    return place and replace(place, file=labels.get(place.file, place.file))


def _as_it_would_be(problem: Problem, labels: Mapping[str, str]) -> Problem:
    return Problem(f"This line would be a mistake: {problem.cause}", _BY_HAND, _moved(problem.place, labels))


def _differences(before: Meaning, after: Meaning, thing: Thing, spelling: Spelling) -> Iterator[Problem]:
    renamed = {after.ids.get(part) for one in things_called(things_in(after.game), spelling.new) for part in one.parts}
    for part in thing.parts:
        if part in before.ids and before.ids[part] not in renamed:
            fix = "Choose a plainer name. If its name comes from its file's, type the name in the file first."
            yield Problem("This would not be read as having the new name.", fix, part.where("name"))
    for part, known_by in before.ids.items():
        old = before.of_part(part)
        new = after.of_part(after.parts[known_by]) if known_by in after.parts else {}
        for field in sorted(old.keys() | new.keys()):
            if old.get(field) != new.get(field):
                place = part.where(field)
                yield Problem("This line would mean something else.", _BY_HAND, place and place.find(spelling.old, 40))


def _in_characters(before: Meaning, after: Meaning, saved: Sequence[Source], spelling: Spelling) -> Iterator[Problem]:
    if list(before.of_trial_characters()) != list(after.of_trial_characters()):
        fix = "Choose another name. A formula, or the name of a drawing for faces, may hold one of the two."
        yield Problem("A seed would give other characters.", fix)
    for source in saved:
        if before.of_file(source.path, source.data) != after.of_file(source.path, source.new_data):
            yield _in_character(before, after, source, spelling)


def _in_character(before: Meaning, after: Meaning, source: Source, spelling: Spelling) -> Problem:
    """Return the problem with a character that would change, at the line that is the cause if one is."""
    cause = "This character would not be the same."
    old, new = before.of_each_line(source.path, source.data), after.of_each_line(source.path, source.new_data)
    for (place, meaning), (_, new_meaning) in zip(old, new, strict=False):
        if meaning != new_meaning:
            return Problem(cause, _BY_HAND, place)
    start = Place(source.label, 1, source.text.splitlines() if source.path.suffix != ".json" else ())
    fix = "Choose another name, or reword whatever in this file has either name."
    return Problem(cause, fix, start.find(spelling.new))
