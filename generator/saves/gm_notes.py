"""The notes in a character's file that are the GM's, and so are kept off everything but the roster."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar

from generator.common.errors import Place
from generator.common.names import key
from generator.content.game import Game
from generator.content.model.gm_labels import gm_label_in, is_gm_label
from generator.content.model.steps import Step
from generator.rules.character import GmNote, HeldEntry
from generator.saves.model import SavedCharacter, SavedEntry

Saved = TypeVar("Saved", SavedCharacter, SavedEntry)


class GmNoteMover:
    """Moves whatever has one of the GM's labels to `gm`, where it could have been typed, with a remark on each."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self.remarks: list[str] = []

    def character(self, saved: SavedCharacter) -> SavedCharacter:
        lists = {name: tuple(map(self._entry, getattr(saved, name))) for name in ("features", "items", "conditions")}
        return self._moved(saved, ("name", "notes")).model_copy(update=lists)

    def _entry(self, typed: SavedEntry) -> SavedEntry:
        moved = self._moved(typed, ("name", "text", "brief", "notes", "details"))
        inside = {label: self._entry(part) for label, part in typed.inside.items()}
        return moved.model_copy(update={"inside": inside}) if inside else moved

    def _moved(self, typed: Saved, fields: Iterable[str]) -> Saved:
        changes: dict[str, Any] = {}
        gm = dict(typed.gm)
        for field in fields:
            value, taken = getattr(typed, field), list[GmNote]()
            kept = self._text(value, taken) if isinstance(value, str) else dict(self._labelled(value, taken))
            for label, text in taken:
                gm[label] = "; ".join(filter(None, (gm.get(label), text)))
                self.remarks.append(_remark(label, typed.where(field)))
                changes |= {field: kept, "gm": gm}
        return typed.model_copy(update=changes) if changes else typed

    def _labelled(self, notes: Mapping[str, Any], taken: list[GmNote]) -> Iterator[tuple[str, Any]]:
        """Yield the notes or details that are the player's, and add the others to `taken`. A detail may be a list."""
        for label, value in notes.items():
            lines = [value] if isinstance(value, str) else value
            if is_gm_label(label) and not self._is_the_games(label):
                taken.append(GmNote(label, "; ".join(lines)))
            elif kept := [text for line in lines if (text := self._text(line, taken)) or not line]:
                yield label, kept[0] if isinstance(value, str) else tuple(kept)

    def _text(self, text: str, taken: list[GmNote]) -> str:
        """Return the text up to any label of the GM's, and add the rest to `taken`."""
        found = gm_label_in(text)
        if not found or self._is_the_games(found[1]):
            return text
        rest = text[found.end() :].strip("*_ \n")
        taken.append(GmNote(found[1], rest.removesuffix(")") if found[0].startswith("(") else rest))
        return text[: found.start()].rstrip(";,-–— \n")

    def _is_the_games(self, label: str) -> bool:
        """Say whether one of the game's steps writes this label. A rolled "Secret" is the player's to know."""
        return any(key(part.note_label) == key(label) for part in self._game.parts if isinstance(part, Step))


def gm_notes_of(saved: SavedCharacter, held_entries: Iterable[HeldEntry]) -> tuple[GmNote, ...]:
    typed_entries = (*saved.features, *saved.items, *saved.conditions)
    owners = [("", saved.gm), *((held.name, typed.gm) for typed, held in _with_parts(typed_entries, held_entries))]
    return tuple(
        GmNote(" · ".join(filter(None, (name, label))), text)
        for name, notes in owners
        for label, text in notes.items()
        if label or text
    )


def _with_parts(typed: Iterable[SavedEntry], held: Iterable[HeldEntry]) -> Iterator[tuple[SavedEntry, HeldEntry]]:
    for line, entry in zip(typed, held, strict=False):
        yield line, entry
        yield from _with_parts(line.inside.values(), entry.parts.values())


def _remark(label: str, field: Place | None) -> str:
    where = f"{field.find(label + ':')}: " if field else ""
    return (
        f'{where}"{label}" is taken to be for the GM, so only the roster prints it. '
        'To put it on the sheet, give it another label. To keep it for the GM without this note, move it under "gm:".'
    )
