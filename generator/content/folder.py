"""Finding games, and reading a game's files without ever leaving its folder."""

import re
from dataclasses import dataclass
from pathlib import Path

from generator.common import bundled, limits
from generator.common.errors import Mistake, Place, refuse, shorten
from generator.common.names import key, suggest

YAML_SUFFIXES = (".yaml", ".yml")
SPECIAL_FILES = ("game", "book", "screen", "pack", "adventure", "labels")  # any other holds tables


@dataclass(frozen=True)
class GameFolder:
    path: Path

    def label(self, name: str) -> str:
        """A file's path as messages show it."""
        path = self.path / name
        return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)

    def names(self, inside: str = "") -> list[str]:
        """The files directly in the folder or one of its subfolders, less editors' hidden ones."""
        place = self.path / inside
        if not place.is_dir():
            return []
        if not self._holds(place):
            fix = "Put a real folder in place of the link."
            raise refuse("This leads outside the game's folder, so it is refused.", fix, Place(self.label(inside)))
        names = sorted(p.name for p in place.iterdir() if not p.name.startswith((".", "~", "#")) and not p.is_dir())
        if len(names) > limits.FOLDER_FILES:
            raise refuse(f"{self.label(inside)} is over the limit of {limits.FOLDER_FILES} files.", "Remove some.")
        return names

    def read(self, name: str) -> bytes:
        path, shown = self.path / name, shorten(name, 100)
        try:
            # An address or a drive is turned away before the file system is asked about it.
            if re.match(r"[A-Za-z][A-Za-z0-9+.-]*:|[/\\]", name) or not self._holds(path):
                fix = "Copy the file into the game's folder, and name it from there."
                raise Mistake(f'"{shown}" leads outside the game\'s folder, so it is refused.', fix)
            if not path.is_file():
                raise Mistake(f'There is no file "{shown}" in the game\'s folder.', suggest(name, self._like(name)))
            with path.open("rb") as file:
                data = file.read(limits.FILE_BYTES + 1)
        except Mistake:
            raise
        except (OSError, ValueError, RuntimeError) as error:
            cause = f'"{shown}" cannot be read: {getattr(error, "strerror", None) or error}.'
            raise Mistake(cause, "Check its name and its permissions.") from error
        if len(data) > limits.FILE_BYTES:
            raise Mistake(f'"{shown}" is over the limit of {limits.FILE_BYTES // 2**20} MB a file.', "Make it smaller.")
        return data

    def _like(self, name: str) -> list[str]:
        """The files that a missing one may be a misspelling of: those beside it, or in any subfolder."""
        folders = {Path(name).parent, Path(), *(Path(p.name) for p in self.path.iterdir() if p.name[0] != ".")}
        files = (
            folder / n for folder in sorted(folders) if self._holds(self.path / folder) for n in self.names(str(folder))
        )
        return [file.as_posix() for file in files if file.suffix.lower() not in YAML_SUFFIXES]

    def _holds(self, path: Path) -> bool:
        return path.resolve().is_relative_to(self.path.resolve())


def games_in(content: Path) -> dict[str, Path]:
    """Any folder with YAML in it, so that a misnamed game.yaml gets its own message."""
    folders = sorted(p for p in content.glob("*") if p.is_dir() and not p.name.startswith("."))
    return {p.name: p for p in folders if any(f.suffix.lower() in YAML_SUFFIXES for f in p.glob("*"))}


def content_folder(given: Path | None) -> Path:
    if given is None:
        return Path("content") if Path("content").is_dir() and games_in(Path("content")) else bundled.GAMES
    if not given.is_dir():
        beside = (str(p) for p in given.parent.glob("*") if p.is_dir())
        raise refuse(f'There is no folder "{given}".', suggest(str(given), beside))
    return given


def find_game(name: str | None, content: Path | None) -> GameFolder:
    """The game of that name; with no name, the usual one or the only one."""
    folder = content_folder(content)
    games = games_in(folder)
    if (folder / "game.yaml").is_file():
        whole = folder.resolve()
        fix = f'Use: --content "{whole.parent}" --game "{whole.name}"'
        raise refuse(f'"{folder}" is a game, not a folder of games.', fix)
    if not games:
        fix = "Point --content at the folder that holds game folders, or start one: saddlestitch new NAME"
        raise refuse(f'There are no games in "{folder}".', fix)
    if name is None:
        # The bundled folder names its usual game, so that the program need not.
        name = next(iter(games)) if len(games) == 1 else (bundled.GAMES / "default.txt").read_text("utf-8").strip()
        if name not in games:
            raise refuse(f'"{folder}" holds several games.', f"Pick one with --game: {', '.join(games)}.")
    if content is None:
        games = games_in(bundled.GAMES) | games
    for known, path in games.items():
        if known == name or (name not in games and key(known) == key(name)):
            return GameFolder(path)
    raise refuse(f'There is no game "{name}" in "{folder}".', suggest(name, games))
