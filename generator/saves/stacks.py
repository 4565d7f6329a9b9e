"""Every stack that is printed, stored as stacks/GAME/SEED/FINGERPRINT.json so that none replaces another."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from generator.common.errors import Place, Problem, UserError, refuse
from generator.common.names import closest, key
from generator.common.safe_writing import replace_files
from generator.content.game import Game
from generator.rules.character import Character
from generator.saves.recording import FORMAT, CharacterRecorder, Record

STACKS = Path("stacks")
_LATEST = "latest.txt"


@dataclass(frozen=True)
class Found:
    """One character from a stored stack."""

    record: Record
    printed: float  # when its stack was last stored


def store_stack(game: Game, party: Sequence[Character]) -> None:
    recorder = CharacterRecorder(game)
    characters = [recorder.character(character) for character in party]
    data = json.dumps({"format": FORMAT, "characters": characters, "remembered": recorder.remembered()}).encode()
    name = f"{party[0].seed}/{hashlib.sha256(data).hexdigest()[:16]}.json"
    replace_files({STACKS / game.name / name: data, STACKS / game.name / _LATEST: name.encode()})


def latest_stack(game: Game) -> tuple[Game, list[Character]] | None:
    """The stack most recently stored for this game, in its current wording and with the stack's variants."""
    from generator.saves.model import SavedCharacter  # printing a stack does not pay for these
    from generator.saves.restoring import restore

    try:
        path = STACKS / game.name / (STACKS / game.name / _LATEST).read_text("utf-8")
        party = [SavedCharacter.model_validate(record) for record in _records(path)]
    except (OSError, ValueError, UserError):
        return None
    game = game.with_variants(name for name in game.settings.variants if key(name) in party[0].variants)
    return game, [restore(game, saved).character for saved in party]


def find_kept(seed: str, number: int, game: str | None) -> tuple[list[Found], list[Problem]]:
    """Each different character that bore this seed and number, oldest first, and warnings of damaged stacks."""
    found: dict[str, Found] = {}
    damaged: list[Problem] = []
    longest = 0
    for path in sorted(_stacks_of(seed, game), key=lambda path: path.stat().st_mtime):
        try:
            records = _records(path)
        except UserError as error:
            damaged += error.problems
            continue
        longest = max(longest, len(records))
        for record in records:
            if record["number"] == number:
                found[json.dumps({**record, "remembered": None})] = Found(record, path.stat().st_mtime)
    if not found and damaged:
        raise UserError(*damaged)
    if not found:
        raise refuse(f"Seed {seed} has no character number {number}.", f"Use a number from 1 to {longest}.")
    return list(found.values()), [Problem(p.cause, p.fix, p.place, warning=True) for p in damaged]


def _stacks_of(seed: str, game: str | None) -> list[Path]:
    every = list(STACKS.glob("*/*/*.json"))
    stored = [path for path in every if game is None or key(path.parent.parent.name) == key(game)]
    paths = [path for path in stored if path.parent.name == seed]
    paths = paths or [path for path in stored if key(path.parent.name) == key(seed)]
    if not paths:
        near = closest(seed, (path.parent.name for path in stored), cutoff=0.6)
        fix = f'Did you mean "{near}"? ' * bool(near) + (
            f'Run this in the folder where the pregens were printed, which has a "{STACKS}" folder. '
            "For a character from roll, roll it again with its --seed and --save FILE."
        )
        raise refuse(f'No stack{f" of {game}" if game else ""} with seed "{seed}" is stored here.', fix)
    games = sorted({path.parent.parent.name for path in paths})
    if len(games) > 1:
        raise refuse(f"Several games have a stack with seed {seed}.", f"Pick one with --game: {', '.join(games)}.")
    return paths


def _records(path: Path) -> list[Record]:
    """Each character, with the wording of its own entries."""
    try:
        stack = json.loads(path.read_bytes())
        if stack["format"] > FORMAT:
            raise refuse("A newer Saddlestitch stored this stack.", "Update Saddlestitch.", Place(str(path)))
        return [
            {**c, "remembered": {name: stack["remembered"][name] for name in _references(c["features"] + c["items"])}}
            for c in stack["characters"]
        ]
    except (OSError, ValueError, KeyError, TypeError) as error:
        fix = "Restore it from a backup, or print the stack again with the same --seed."
        raise refuse("This stored stack is damaged and cannot be read.", fix, Place(str(path))) from error


def _references(held_entries: Iterable[Record | str]) -> Iterator[str]:
    for held in held_entries:
        if isinstance(held, str):
            yield held
        else:
            yield held.get("is") or held["name"]
            yield from _references(held.get("parts", {}).values())
