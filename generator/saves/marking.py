"""One line of a player's marks, as a small edit to their character's file."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple, cast

import yaml

from generator.common.errors import Mistake, shorten
from generator.common.names import key
from generator.content.game import Game
from generator.content.model.gm_labels import gm_label_in
from generator.rules.character import Character, HeldEntry
from generator.rules.derived_stats import DerivedStats
from generator.saves.conditions import words_for_conditions
from generator.saves.model import SavedCharacter, SavedEntry
from generator.saves.phrases import thing_in
from generator.saves.recording import number_keys, open_number, plain_number, spelling, written_number
from generator.saves.restoring import Restored, exact_number
from generator.saves.yaml_text import Editor, Flow, Steps

_CHANGE = re.compile(r"(?P<title>.+): (?P<was>[^:]*?) ?(?:→|->) ?(?P<now>[^→>]+)")
_BETWEEN_THINGS = re.compile(r"[,;] (?![^(]*\))")  # A comma in brackets is part of its thing.


class Markable(NamedTuple):
    """A number that a player can change, wherever the file keeps it."""

    read: Callable[[Character], float]
    parse: Callable[[str], float]
    write: Callable[[Editor, float], None]
    show: Callable[[float], str] = str
    is_full: bool = False  # The file has only its maximum, which a level may have raised.


class Change(NamedTuple):
    words: str  # These tell the GM what it does.
    edit: Callable[[Editor], None]
    is_made: Callable[[Character], bool]


class Marker:
    """Finds the change that a line of marks asks of one file."""

    def __init__(self, game: Game, saved: SavedCharacter, restored: Restored) -> None:
        self._game, self._saved, self._restored, self._character = game, saved, restored, restored.character

    def change(self, line: str) -> Change | None:
        """Return the change, or None if the file already says so. Raise Mistake if the line fits nothing."""
        t = self._game.labels
        if (text := _after(t("notes"), line)) is not None:
            return self.note(text)
        if text := _after(t("gear"), line):
            return self._gear(text)
        said = _CHANGE.fullmatch(line)
        place = next((place for title, place in self._places() if said and key(title) == key(said["title"])), None)
        if not said or not place:
            raise Mistake("The file has no number or boxes of that name.")
        was, now = place.read(self._character), place.parse(said["now"])
        if was == now:
            return None
        # The phone lists each number that it has shown or sent. Any other is the GM's own, and is the newer.
        if not place.is_full and not any(_is_number(place, text, was) for text in re.split("→|->", said["was"])):
            raise Mistake(f"The file has been changed to {place.show(was)} since, and keeps that. Settle it by hand.")
        words = f"{said['title']}: {place.show(was)} → {place.show(now)}"
        return Change(words, lambda editor: place.write(editor, now), lambda after: place.read(after) == now)

    def _gear(self, text: str) -> Change:
        """Return the change that adds each thing in a list of them."""
        things, count = [thing for thing in _BETWEEN_THINGS.split(text) if thing], len(self._character.items)

        def edit(editor: Editor) -> None:
            for thing in things:
                editor.append("items", thing)

        words = f"{self._game.labels('gear')}: + {' + '.join(things)}"
        return Change(words, edit, lambda after: len(after.items) == count + len(things))

    def note(self, text: str) -> Change | None:
        """Return the change that adds a line to the earlier notes, or None if they have it."""
        label, saved = self._game.labels("notes"), self._saved
        if not text or any(f"; {text}; " in f"; {notes}; " for notes in (*saved.notes.values(), *saved.gm.values())):
            return None
        # A label of the GM's would take every later note off the sheet with it.
        section, notes = ("gm", saved.gm) if gm_label_in(text) else ("notes", saved.notes)

        def edit(editor: Editor) -> None:
            node = editor.node([section])
            if isinstance(node, yaml.MappingNode) or not notes:
                editor.append([section, label], text)
            else:
                editor.append(section, text if "" in notes else {label: text})

        def is_made(after: Character) -> bool:
            return any(text in note for note in (*after.notes.values(), *(note.text for note in after.gm_notes)))

        return Change(f"{label}: + {text}{' (on the roster only)' if section == 'gm' else ''}", edit, is_made)

    def _places(self) -> Iterator[tuple[str, Markable]]:
        """Yield each number under the title that the phone gives it."""
        game = self._game
        for name, label in (
            *((k, v.name) for k, v in game.values.items()),
            *((k, s.name) for k, s in game.stats.items()),
        ):
            if DerivedStats(game, self._character).is_maximum(name):
                yield label, self._what_is_left(name)
            elif name in game.values:
                yield label, self._value(name)
        for at, (held, title) in enumerate(self._character.titles().items()):
            for label in DerivedStats(game, self._character).boxes(held):
                yield f"{title}, {label}", self._boxes(at, held, label)
            if held.entry.hp is not None:
                yield f"{title}, {game.labels('hp')}", self._creature(at, held, held.entry.hp)

    def _number(
        self, name: str, read: Callable[[Character], float], write: Callable[[Editor, float], None]
    ) -> Markable:
        game = self._game

        def show(number: float) -> str:
            return game.amount(number, name) if name in game.values else str(plain_number(game, name, number))

        return Markable(read, partial(exact_number, game, name), write, show)

    def _value(self, name: str) -> Markable:
        game, typed = self._game, self._restored.numbers.get(name)

        def write(editor: Editor, number: float) -> None:
            # Bonuses and conditions stay apart from the file's number, so it changes by as much as the sheet's did.
            amount = _tidy((typed.amount if typed else 0) + number - DerivedStats(game, self._character).total(name))
            if typed:
                editor.set(typed.path, amount if typed.exact else open_number(game, name, amount))
            else:
                editor.set(["values", spelling(game, name)], written_number(game, name, amount))

        return self._number(name, lambda character: _tidy(DerivedStats(game, character).number(name)), write)

    def _what_is_left(self, name: str) -> Markable:
        game = self._game
        most = DerivedStats(game, self._character).number(name)
        keys = number_keys(game)
        label = next((typed for typed in self._saved.current if keys.get(key(typed)) == name), spelling(game, name))

        def write(editor: Editor, number: float) -> None:
            if number == most:
                editor.remove(["current", label] if len(self._saved.current) > 1 else ["current"])
            elif editor.node(["current"]):
                editor.set(["current", label], plain_number(game, name, number))
            else:
                editor.add_under("values", {"current": Flow({label: plain_number(game, name, number)})})

        left = self._number(name, lambda character: character.current.get(name, most), write)
        return left._replace(is_full=name not in self._character.current)

    def _boxes(self, at: int, held: HeldEntry, label: str) -> Markable:
        rows = DerivedStats(self._game, self._character).boxes(held)

        def write(editor: Editor, number: float) -> None:
            path, typed = self._with_keys(editor, held)
            used = {row: held.used.get(key(row), 0) for row in rows} | {label: int(number)}
            counts = {row: rows[row] - ticked if typed.left else ticked for row, ticked in used.items()}
            editor.set([*path, "left" if typed.left else "used"], counts if len(rows) > 1 else counts[label])

        return Markable(lambda character: list(character.titles())[at].used.get(key(label), 0), _whole, write)

    def _creature(self, at: int, held: HeldEntry, most: int) -> Markable:
        def read(character: Character) -> int:
            left = list(character.titles())[at].current
            return most if left is None else left

        def write(editor: Editor, number: float) -> None:
            path = [*self._with_keys(editor, held)[0], "current"]
            if number == most:
                editor.remove(path)
            else:
                editor.set(path, int(number))

        return Markable(read, _whole, write, is_full=held.current is None)

    def _with_keys(self, editor: Editor, held: HeldEntry) -> tuple[Steps, SavedEntry]:
        """Give the entry's line a form that can take another key. Return the path to it, and what it said."""
        path, typed = next((path, typed) for path, typed, one in self._lines(editor) if one is held)
        node = editor.node(path)
        if isinstance(node, yaml.MappingNode) and editor.node([*path, "name"]):
            return path, typed
        if isinstance(editor.node([*path, typed.name]), yaml.MappingNode):
            return [*path, typed.name], typed
        line = Flow(name=typed.name)
        thing = thing_in(typed.name)
        if held.used and (thing.used or thing.left):  # The ticks in its name would now be wrong.
            line = Flow(name=thing.name, count=thing.times) if thing.times != 1 else Flow(name=thing.name)
        editor.set(path, line)
        return path, typed

    def _lines(self, editor: Editor) -> Iterator[tuple[Steps, SavedEntry, HeldEntry]]:
        """Yield the path of each entry's line, with what it says and what it stands for."""
        saved = self._saved
        conditions = next((word for word in words_for_conditions(self._game) if editor.node([word])), "conditions")
        held_entries = iter(self._character.held_entries)
        for section, lines in (("features", saved.features), ("items", saved.items), (conditions, saved.conditions)):
            is_list = isinstance(editor.node([section]), yaml.SequenceNode)
            for at, (typed, held) in enumerate(zip(lines, held_entries, strict=False)):
                yield from _with_parts([section, at] if is_list else [section], typed, held)


def _with_parts(path: Steps, typed: SavedEntry, held: HeldEntry) -> Iterator[tuple[Steps, SavedEntry, HeldEntry]]:
    yield path, typed, held
    for (label, line), part in zip(typed.inside.items(), held.parts.values(), strict=False):
        yield from _with_parts([*path, "parts", label], line, part)


def _after(label: str, line: str) -> str | None:
    return line[len(label) + 1 :].strip() if line.startswith(f"{label}:") else None


def _whole(text: str) -> int:
    if not re.fullmatch(r"-?[0-9]{1,6}", text):
        raise Mistake(f'"{shorten(text)}" is not a whole number.')
    return int(text)


def _is_number(place: Markable, text: str, number: float) -> bool:
    try:
        return place.parse(text.strip()) == number
    except Mistake:
        return False


def _tidy(number: float) -> int:
    """Return the number to the cent. Only money has a fraction, and the rules treat it as any other number."""
    return cast(int, round(number, 2) if round(number, 2) % 1 else round(number))
