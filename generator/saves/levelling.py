"""One more level for a saved character, written into its file as a few small edits."""

import math
from dataclasses import replace

from generator.common.names import key
from generator.content.game import Game
from generator.rules.character import Character, HeldEntry
from generator.rules.derived_stats import DerivedStats
from generator.rules.draft import Chooser
from generator.rules.making import level_up
from generator.saves.files import CharacterFile
from generator.saves.model import SavedCharacter
from generator.saves.recording import (
    CharacterRecorder,
    open_number,
    plain_number,
    remembered_facts,
    spelling,
    written_number,
)
from generator.saves.restoring import Restored, restore
from generator.saves.rewriting import edited, laid_out_oddly, require_writable
from generator.saves.yaml_text import Editor


def with_a_level(
    game: Game, file: CharacterFile, seed: str, chooser: Chooser | None = None
) -> tuple[CharacterFile, Character]:
    """Return the file and its character as they would be with one more level. Nothing is written."""
    saved = file.saved
    assert saved
    require_writable(file)
    restored = restore(game, saved)
    before, after = _for_the_rules(restored), _for_the_rules(restored)
    level_up(game, after, seed, chooser)

    def write(editor: Editor) -> None:
        _write_numbers(editor, game, restored, before, after)
        _write_gains(editor, game, saved, restored, before, after)

    levelled = edited(game, file, write)
    return levelled, _read_back(game, levelled, after)


def _for_the_rules(restored: Restored) -> Character:
    """Return a copy of the character that the steps may change.

    It has whole numbers, and the game's own entries so that none is gained twice. A level is for good, so the copy has
    no conditions.
    """

    def plain(held: HeldEntry) -> HeldEntry:
        origin = restored.origins.get(held, held.entry)
        entry = origin if origin.bonus == held.entry.bonus else held.entry
        # An old improvement with nothing to improve is not asked about again.
        if entry.improves and not held.target:
            return replace(held, entry=entry, target="?")
        return replace(held, entry=entry)

    character = restored.character.without_conditions()
    numbers = {name: math.floor(number) for name, number in character.numbers.items()}
    return replace(
        character, numbers=numbers, notes=dict(character.notes), held_entries=[*map(plain, character.held_entries)]
    )


def _write_numbers(editor: Editor, game: Game, restored: Restored, before: Character, after: Character) -> None:
    editor.set(["level"], after.level)
    for name in (*game.stats, *game.values):
        typed, base = restored.numbers.get(name), after.numbers.get(name, 0)
        rise = base - before.numbers.get(name, 0)
        if typed and typed.exact:
            if total_rise := DerivedStats(game, after).number(name) - DerivedStats(game, before).number(name):
                editor.set(typed.path, plain_number(game, name, round(typed.amount + total_rise, 2)))
        elif typed and rise:
            editor.set(typed.path, open_number(game, name, round(typed.amount + rise, 2)))
        elif rise:
            section = "stats" if name in game.stats else "values"
            editor.set([section, spelling(game, name)], written_number(game, name, base))


def _write_gains(
    editor: Editor, game: Game, saved: SavedCharacter, restored: Restored, before: Character, after: Character
) -> None:
    recorder = CharacterRecorder(game)
    if after.name != before.name:
        editor.set(["name"], after.name)
    for label, text in after.notes.items():
        if label not in before.notes:
            editor.set(["notes", label], text)
    for held in after.held_entries[len(before.held_entries) :]:
        editor.append("features" if held.kind else "items", recorder.entry(held))
    wording = {restored.references[held]: remembered_facts(game, entry) for held, entry in restored.origins.items()}
    wording |= recorder.remembered()
    known = set(map(key, saved.remembered))
    for reference, facts in wording.items():
        if key(reference) not in known:
            known.add(key(reference))
            editor.remember(reference, facts)


def _read_back(game: Game, file: CharacterFile, wanted: Character) -> Character:
    """Return the edited file's character, or raise UserError if it is not the one wanted.

    YAML has aliases and other layouts in which a small edit has a larger effect.
    """
    if file.saved and not file.problems:
        restored = restore(game, file.saved)
        if _gist(game, _for_the_rules(restored)) == _gist(game, wanted):
            return restored.character
    raise laid_out_oddly(file)


def _gist(game: Game, character: Character) -> object:
    """Return what two characters must share to count as the same."""
    derived = DerivedStats(game, character)
    owned = [(held.name, held.kind) for held in (*character.features, *character.items)]
    notes = {label: text.strip() for label, text in character.notes.items()}
    numbers = [derived.number(name) for name in (*game.stats, *game.values)]
    return character.name, character.level, numbers, notes, character.gm_notes, owned
