"""Every stack that is printed, stored as stacks/GAME/SEED/FINGERPRINT.json so that none replaces another."""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from generator.common.errors import Place, Problem, UserError, refuse
from generator.common.names import closest, key
from generator.common.safe_writing import Changes, changing
from generator.content.files.project import STACKS, game_here, in_project
from generator.content.game import Game
from generator.rules.character import Character, new_id
from generator.saves.recording import FORMAT, CharacterRecorder, Record

if TYPE_CHECKING:
    from generator.saves.model import SavedCharacter

_LATEST = "latest.txt"
_IF_PREVIEWED = "If you saw it in the preview, download the pregens there first."


@dataclass(frozen=True)
class Found:
    """One character from a stored stack."""

    record: Record
    printed: float  # This is when its stack was last stored.
    conditions: str  # This is the game's word for conditions.


class Latest(NamedTuple):
    game: Game  # It has the stack's variants.
    party: list[Character]  # It is empty if there is no such stack.
    warnings: list[Problem]


@contextmanager
def storing(changes: Changes, stacks: Mapping[Game, Sequence[Character]]) -> Iterator[None]:
    """Store the stacks around the block that writes their sheets.

    A stack is stored first, so that every character on paper can be kept. It becomes the latest last, so that a build
    that fails does not count.
    """
    latest = {}
    for game, party in stacks.items():
        recorder, folder = CharacterRecorder(game), in_project(STACKS) / game.name
        characters = [recorder.character(character) for character in party]
        stack = {"format": FORMAT, "characters": characters, "remembered": recorder.remembered()}
        data = json.dumps(stack | {"conditions": game.labels("conditions")}).encode()
        name = f"{party[0].seed}/{hashlib.sha256(data).hexdigest()[:16]}.json"
        changes.write(folder / name, data)
        latest[folder / _LATEST] = name.encode()
    yield
    for path, data in latest.items():
        changes.write(path, data)


def store_stack(game: Game, party: Sequence[Character]) -> None:
    with changing() as changes, storing(changes, {game: party}):
        pass


def latest_stack(game: Game) -> Latest:
    """Return the stack most recently printed for this game, in the game's current wording."""
    from generator.saves.restoring import restore  # Printing a stack does not need this slow import.

    pointer = in_project(STACKS) / game.name / _LATEST
    if not pointer.exists():
        return Latest(game, [], [])
    name = pointer.read_text("utf-8-sig", "replace").strip()
    if not re.fullmatch(r"[\w-]+/[^/\0]+\.json", name):
        fix = "Print the pregens again with the seed at the foot of their sheets as --seed SEED, or delete this file."
        raise refuse("This note of the latest stack is damaged.", fix, Place(str(pointer)))
    path = pointer.parent / name
    place = Place(str(path))
    fix = f'For phones that match the paper, print the pregens again; they had --seed "{path.parent.name}".'
    if not path.exists():
        return Latest(game, [], [Problem("The latest stack was deleted, so a new one is dealt.", fix, place, True)])
    party = [_checked(record, path) for record in _read(path)[0]]
    variants = {key(name): name for name in game.settings.variants}
    causes = [f'This game has no variant "{name}".' for name in party[0].variants if key(name) not in variants]
    game = game.with_variants(name for name in party[0].variants if key(name) in variants)
    restored = [restore(game, saved) for saved in party]
    causes += (problem.cause for one in restored for problem in one.problems)
    warnings = [Problem(f"In the latest stack: {cause}", fix, place, True) for cause in dict.fromkeys(causes)]
    return Latest(game, [one.character for one in restored], warnings)


def find_kept(seed: str, number: int, game: str | None) -> tuple[list[Found], list[Problem]]:
    """Return each different character that bore this seed and number, oldest first, and warnings of damaged stacks."""
    found: dict[str, Found] = {}
    damaged: list[Problem] = []
    longest = 0
    for path in sorted(_stacks_of(seed, game), key=lambda path: path.stat().st_mtime):
        try:
            records, conditions = _read(path)
            for record in records:
                if record["number"] == number and _checked(record, path):
                    facts = json.dumps({**record, "id": None, "face": None, "remembered": None}, sort_keys=True)
                    found.pop(facts, None)
                    found[facts] = Found(record, path.stat().st_mtime, conditions)
            longest = max(longest, len(records))
        except UserError as error:
            damaged += error.problems
    if not found and damaged:
        raise UserError(*damaged)
    if not found:
        fix = f"Use a number from 1 to {longest}. {_IF_PREVIEWED}"
        raise refuse(f"Seed {seed} has no character number {number}.", fix)
    # If the game's edits have dealt several with one id, the phones have the marks of the last.
    last = {one.record["id"]: one for one in found.values()}
    for one in found.values():
        if one is not last[one.record["id"]]:
            one.record["id"] = ""
    return list(found.values()), [Problem(p.cause, p.fix, p.place, warning=True) for p in damaged]


def dealt_with_id(id_: str) -> Record | None:
    """Return the pregen that has the id, if its stack is stored."""
    for path in _stored(None):
        with suppress(UserError):
            if found := next((record for record in _read(path)[0] if record["id"] == id_), None):
                return found
    return None


def _stacks_of(seed: str, game: str | None) -> list[Path]:
    """Return the files of one game's stacks with this seed. Raise UserError if there are none, or several games'."""
    stored = _stored(game)
    paths = [path for path in stored if path.parent.name == seed]
    if not paths:
        paths = [path for path in stored if key(path.parent.name) == key(seed)]
    if not paths:
        raise _no_such_stack(seed, game, stored)
    games = sorted({path.parent.parent.name for path in paths})
    if len(games) == 1:
        return paths
    here = game_here(None)
    if here and here.name in games:
        return [path for path in paths if path.parent.parent.name == here.name]
    raise refuse(f"Several games have a stack with seed {seed}.", f"Pick one with --game NAME: {', '.join(games)}.")


def _stored(game: str | None) -> list[Path]:
    """Return the files of all this game's stacks, or of every game's."""
    # Version 0.1 stored a stack wherever the command was run.
    every = [path for folder in {in_project(STACKS), Path(STACKS)} for path in folder.glob("*/*/*.json")]
    return [path for path in every if game is None or key(path.parent.parent.name) == key(game)]


def _no_such_stack(seed: str, game: str | None, stored: Iterable[Path]) -> UserError:
    fix = (
        f"{_IF_PREVIEWED} "
        f'Run this in the project where the pregens were printed, which has a "{STACKS}" folder. '
        "For a character from roll, run: saddlestitch roll --seed SEED --save FILE"
    )
    if near := closest(seed, (path.parent.name for path in stored), cutoff=0.6):
        fix = f'Did you mean "{near}"? {fix}'
    stack = f"stack of {game}" if game else "stack"
    return refuse(f'No {stack} with seed "{seed}" is stored here.', fix)


def _read(path: Path) -> tuple[list[Record], str]:
    """Return each character with the wording of its own entries, and the game's word for conditions."""
    try:
        stack = json.loads(path.read_bytes())
        if stack["format"] > FORMAT:
            raise refuse("A newer Saddlestitch stored this stack.", "Update Saddlestitch.", Place(str(path)))
        records = [
            {**c, "remembered": {name: stack["remembered"][name] for name in _references(c["features"] + c["items"])}}
            for c in stack["characters"]
        ]
    except (OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise _damaged(path) from error
    if not records or not all(record.keys() >= {"name", "level", "seed", "number"} for record in records):
        raise _damaged(path)
    return list(map(_with_an_id, records)), str(stack.get("conditions", ""))


def _with_an_id(record: Record) -> Record:
    """Return the record with its id before its name. If its stack has none, it gets the one that it would be dealt."""
    id_ = str(record.get("id") or new_id(record["seed"], record["number"], record["level"], record["name"]))
    return {name: record[name] for name in takewhile(lambda name: name != "name", record)} | {"id": id_} | record


def _checked(record: Record, path: Path) -> "SavedCharacter":
    """Return the record as a saved character, or raise UserError if it is damaged."""
    from generator.saves.model import SavedCharacter

    try:
        return SavedCharacter.model_validate(record)
    except ValueError as error:
        raise _damaged(path) from error


def _damaged(path: Path) -> UserError:
    fix = f'Restore it from a backup, or print the pregens again with --seed "{path.parent.name}".'
    return refuse("This stored stack is damaged and cannot be read.", fix, Place(str(path)))


def _references(held_entries: Iterable[Record | str]) -> Iterator[str]:
    for held in held_entries:
        if isinstance(held, str):
            yield held
        else:
            yield held.get("is") or held["name"]
            yield from _references(held.get("parts", {}).values())
