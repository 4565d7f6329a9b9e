"""Editions: a game's folder as it once was, kept as editions/GAME/NAME.zip and never replaced."""

import io
import zipfile
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from generator.common.errors import refuse
from generator.common.names import key, suggest
from generator.common.safe_writing import changing
from generator.content.extent import Extent
from generator.content.files.folder import GameFolder, require_file_name
from generator.content.files.project import EDITIONS, in_project
from generator.content.files.zips import ZIP, files_in_zip, unpacked
from generator.content.game import Game
from generator.content.loader import load_game

HOLDS_SECRETS = "It holds the GM's things too, so do not send it to the players."


def keep_edition(folder: GameFolder, name: str) -> Path:
    """Write the game's files as a new edition, and return its path."""
    require_file_name(name, "an edition's name", "saturday")
    game = folder.path.name
    path = in_project(EDITIONS) / game / f"{name}{ZIP}"
    for there in editions_of(game):
        if key(there.stem) == key(name):
            raise refuse(f"{there} already exists, and an edition is never replaced.", "Choose another name.")
    packed, now = io.BytesIO(), datetime.now(UTC)
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.comment = now.isoformat().encode()  # A file's own date is lost when it is copied.
        for file, data in folder.copied().items():
            entry = zipfile.ZipInfo(f"{game}/{file}", now.astimezone().timetuple()[:6])
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    files_in_zip(packed, folder.label(""))  # What could not be opened again is refused now.
    with changing() as changes:
        changes.create(path, packed.getvalue())
    return path


def editions_of(game: str) -> list[Path]:
    """Return the game's editions, with the latest last."""
    files = (in_project(EDITIONS) / game).glob("[!.]*")
    return sorted((path for path in files if path.suffix.lower() == ZIP and path.is_file()), key=_kept_at)


def _kept_at(path: Path) -> float:
    with suppress(Exception), zipfile.ZipFile(path) as archive:  # A damaged one is refused when it is opened.
        return datetime.fromisoformat(archive.comment.decode()).timestamp()
    return path.stat().st_mtime


def open_edition(game: str, name: str | None = None) -> GameFolder:
    """Return the folder of the game's edition with this name, or of its latest."""
    editions = editions_of(game)
    if not editions:
        fix = "Keep the game as it is now, before you change it: saddlestitch edition NAME"
        raise refuse(f"No edition of {game} has been kept yet.", fix)
    if name is None:
        return unpacked(editions[-1], game)
    for path in editions:
        if key(name) in (key(path.stem), key(path.name)):
            return unpacked(path, game)
    raise refuse(f'There is no edition "{name}" of {game}.', suggest(name, (path.stem for path in editions)))


def as_it_was(game: Game, edition: GameFolder) -> Game:
    """Return the edition's game, with those of this game's variants that it has."""
    earlier = load_game(edition, Extent.ADVENTURES_APART)
    return earlier.with_variants(earlier.variants_called(game.variants))
