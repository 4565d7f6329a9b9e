"""A saved character's picture. It is read, checked and made afresh as a game's pictures are."""

import os
from dataclasses import replace
from pathlib import Path, PurePath

from generator.common.errors import Mistake, Problem, shorten
from generator.common.names import closest, key
from generator.content.files.folder import GameFolder
from generator.content.game import Game
from generator.content.pictures import Picture, read_picture
from generator.content.pictures.formats import PICTURE_SUFFIXES, UNPRINTED_SUFFIXES
from generator.saves.model import SavedCharacter


def portrait_of(game: Game, file: Path, saved: SavedCharacter, problems: list[Problem]) -> Picture | None:
    if not saved.portrait:
        return None
    try:
        picture = read_picture(*_find(game, file.parent, saved.portrait))
    except Mistake as mistake:
        problems.append(mistake.at(saved.where("portrait")))
        return None
    problems += picture.warnings
    return replace(picture, is_small=True)


def _find(game: Game, beside: Path, typed: str) -> tuple[GameFolder, str]:
    """Return the folder that holds the picture, and its name there, or raise Mistake.

    It may be named from the file's folder, the game's or the current one, but must be in one of the first two.
    """
    own = sorted(p.name for p in beside.glob("*") if p.suffix.lower() in (*PICTURE_SUFFIXES, *UNPRINTED_SUFFIXES))
    alike = (beside / name for name in own if key(typed) in (key(name), key(PurePath(name).stem)))
    # The game's folder comes first, since it knows what is the GM's.
    folders = game.for_players.folder, GameFolder(beside)
    # An address, or a share on another computer, is never asked for.
    is_remote = typed.startswith("//") or "://" in typed
    candidates = [] if is_remote else [beside / typed, game.folder.path / typed, Path(typed), *alike]
    is_outside = is_remote
    for path in candidates:
        if os.path.isfile(path):  # noqa: PTH113 (Path's raises for a name that is too long)
            for folder in folders:
                if path.resolve().is_relative_to(folder.path.resolve()):
                    return folder, path.resolve().relative_to(folder.path.resolve()).as_posix()
            is_outside = True
    fix = f'Copy the picture into "{beside}", beside this file, and write only its name here.'
    if is_outside:
        raise Mistake("This picture is outside the character's folder and the game's, so it is refused.", fix)
    near = closest(typed, own)
    raise Mistake(f'There is no picture "{shorten(typed, 100)}".', f'Did you mean "{near}"?' if near else fix)
