"""One more level for a saved character, written into its file as a few small edits."""

import math
import os
import stat
from dataclasses import replace

import yaml

from generator.content.game import Game
from generator.content.names import key
from generator.content.problems import Place, refuse
from generator.content.writing import replace_files
from generator.rules.character import Character, Holding
from generator.rules.choosers import Chooser
from generator.rules.making import level_up
from generator.rules.sums import Sums
from generator.saves.dumping import Flow
from generator.saves.editing import Editor
from generator.saves.files import CharacterFile, parse_file, read_file
from generator.saves.recording import Recorder, open_number, spelling, written_number
from generator.saves.restoring import Restored, restore


def level_file(game: Game, file: CharacterFile, seed: str, chooser: Chooser | None = None) -> Character:
    """Gives the character as the file has it afterwards. Any failure leaves the file as it was."""
    assert file.saved
    if not os.access(file.path, os.W_OK):
        raise refuse(f"{file.path} is read-only.", "Allow writing to it, or level up a copy.")
    restored = restore(game, file.saved)
    before, after = _for_the_rules(restored), _for_the_rules(restored)
    level_up(game, after, seed, chooser)

    encoding = yaml.reader.Reader(file.data).encoding or "utf-8"
    text = file.data.decode(encoding)
    bom = "\ufeff" * text.startswith("\ufeff")
    editor = Editor(text.removeprefix(bom))
    try:
        _write_numbers(editor, game, restored, before, after)
        _write_gains(editor, game, file, before, after)
    except yaml.YAMLError:
        editor.text = ""  # which fails the reading below
    data = (bom + editor.text).encode(encoding)
    levelled = _read_back(game, parse_file(file.path, data), after)

    if read_file(file.path).data != file.data:
        raise refuse(f"{file.path} was changed in the meantime, so it is left as it is.", "Run level-up again.")
    target = file.path.resolve()  # a link stays a link
    mode = stat.S_IMODE(target.stat().st_mode)
    replace_files({target: data})
    target.chmod(mode)
    return levelled


def _for_the_rules(restored: Restored) -> Character:
    """A copy that the steps may change: whole numbers, and the game's own entries so that none is gained twice."""

    def plain(holding: Holding) -> Holding:
        origin = restored.origins.get(holding, holding.entry)
        entry = origin if origin.bonus == holding.entry.bonus else holding.entry
        # An old improvement with nothing to improve is not asked about again.
        return replace(holding, entry=entry, target=holding.target or "?" * bool(entry.improves))

    character = restored.character
    numbers = {name: math.floor(number) for name, number in character.numbers.items()}
    return replace(character, numbers=numbers, notes=dict(character.notes), holdings=[*map(plain, character.holdings)])


def _write_numbers(editor: Editor, game: Game, restored: Restored, before: Character, after: Character) -> None:
    editor.set(["level"], after.level)
    for name in (*game.stats, *game.values):
        typed, base = restored.numbers.get(name), after.numbers.get(name, 0)
        rise = base - before.numbers.get(name, 0)
        if typed and typed.exact:
            if total_rise := Sums(game, after).number(name) - Sums(game, before).number(name):
                editor.set(typed.path, round(typed.amount + total_rise, 2))
        elif typed and rise:
            editor.set(typed.path, open_number(game, name, round(typed.amount + rise, 2)))
        elif rise:
            section = "stats" if name in game.stats else "values"
            editor.set([section, spelling(game, name)], written_number(game, name, base))


def _write_gains(editor: Editor, game: Game, file: CharacterFile, before: Character, after: Character) -> None:
    assert file.saved
    recorder = Recorder(game)
    if after.name != before.name:
        editor.set(["name"], after.name)
    for label, text in after.notes.items():
        if label not in before.notes:
            editor.set(["notes", label], text)
    for holding in after.holdings[len(before.holdings) :]:
        editor.append("features" if holding.kind else "items", recorder.holding(holding))
    if "remembered" in file.saved.model_fields_set:  # its owner may have deleted it, to keep the file short
        for reference, facts in recorder.remembered().items():
            if key(reference) not in map(key, file.saved.remembered):
                editor.set(["remembered", reference], Flow(facts))


def _read_back(game: Game, edited: CharacterFile, wanted: Character) -> Character:
    """YAML has aliases and other layouts in which a small edit has a larger effect."""
    if edited.saved and not edited.problems:
        restored = restore(game, edited.saved)
        if _gist(game, _for_the_rules(restored)) == _gist(game, wanted):
            return restored.character
    raise refuse(
        "This file is laid out in a way that cannot be changed safely, so it is left as it is.",
        "Write out anything that is copied with & and *, and give each note a label of its own.",
        Place(str(edited.path)),
    )


def _gist(game: Game, character: Character) -> object:
    sums = Sums(game, character)
    held = [(holding.name, holding.kind) for holding in (*character.features, *character.items)]
    notes = {label: text.strip() for label, text in character.notes.items()}
    return character.name, character.level, [sums.number(name) for name in (*game.stats, *game.values)], notes, held
