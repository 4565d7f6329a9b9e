"""The notes in a character's file that are the GM's, and so are kept off everything but the roster."""

import re
from collections.abc import Iterable, Iterator

from generator.common.errors import Place
from generator.common.names import key
from generator.content.game import Game
from generator.content.gm_labels import is_gm_label
from generator.content.model.steps import Step
from generator.rules.character import Character, GmNote, HeldEntry
from generator.saves.model import SavedCharacter, SavedEntry

# A label inside a note's text: at the start of a line, or of an item of a list, which is read as one line.
_LABEL_IN_TEXT = re.compile(r"(?:^|; )([^:;\n]+):", re.MULTILINE)


def hold_back_gm_notes(game: Game, saved: SavedCharacter, character: Character) -> list[str]:
    """Give the character its notes for the GM, and return a remark on each one that was taken off its sheet."""
    typed_entries = (*saved.features, *saved.items, *saved.conditions)
    owners: list[tuple[str, SavedCharacter | SavedEntry, dict[str, str]]] = [("", saved, character.notes)]
    owners += ((held.name, typed, held.notes) for typed, held in _with_parts(typed_entries, character.held_entries))
    gm_notes: list[GmNote] = []
    remarks: list[str] = []
    for name, typed, notes in owners:
        taken = list(_take_gm_notes(game, notes))
        remarks += (_remark(note.label, typed.where("notes")) for note in taken)
        for label, text in (*typed.gm.items(), *taken):
            if label or text:
                gm_notes.append(GmNote(" · ".join(filter(None, (name, label))), text))
    character.gm_notes = tuple(gm_notes)
    return remarks


def _with_parts(typed: Iterable[SavedEntry], held: Iterable[HeldEntry]) -> Iterator[tuple[SavedEntry, HeldEntry]]:
    for line, entry in zip(typed, held, strict=False):
        yield line, entry
        yield from _with_parts(line.inside.values(), entry.parts.values())


def _take_gm_notes(game: Game, notes: dict[str, str]) -> Iterator[GmNote]:
    """Remove and yield the GM's notes. From a label inside a text, all the rest of that text is the GM's."""
    for label, text in list(notes.items()):
        if _is_for_gm(game, label):
            yield GmNote(label, notes.pop(label))
        elif inside := next((found for found in _LABEL_IN_TEXT.finditer(text) if _is_for_gm(game, found[1])), None):
            notes[label] = text[: inside.start()].rstrip()
            if not notes[label]:
                del notes[label]
            yield GmNote(inside[1].strip(), text[inside.end() :].strip())


def _is_for_gm(game: Game, label: str) -> bool:
    """A game may roll each character a "Secret", and that is the player's to know."""
    if not is_gm_label(label):
        return False
    return all(key(part.note_label) != key(label) for part in game.parts if isinstance(part, Step))


def _remark(label: str, notes: Place | None) -> str:
    where = f"{notes.find(label)}: " if notes else ""
    return (
        f'{where}"{label}" is taken to be for the GM, so only the roster prints it. '
        'To put it on the sheet, give it another label. To keep it for the GM without this note, move it under "gm:".'
    )
