"""Finding the project that a command is run in, and the games that it works on."""

import os
import stat
from contextlib import suppress
from itertools import takewhile
from pathlib import Path

from generator.common import bundled
from generator.common.errors import refuse
from generator.common.names import key, suggest
from generator.content.files.folder import YAML_SUFFIXES, GameFolder

_OWN_FOLDERS = "content", "stacks", "characters", "editions", "build"
CONTENT, STACKS, CHARACTERS, EDITIONS, BUILD = _OWN_FOLDERS
RECORD = ".saddlestitch-files"  # in each game's output folder
CACHE = ".saddlestitch-cache"  # beside those folders
FIRST_BUILDS = ".saddlestitch-first-builds"  # beside it, since deleting the cache must lose nothing
_GAME_FILE = "[Gg][Aa][Mm][Ee].[Yy]*[Ll]"
# What shows a folder to be a project, the surest first. A folder's name alone never does.
_SIGNS = f"{CONTENT}/*/{_GAME_FILE}", f"{STACKS}/*/latest.txt"
_SLIGHT_SIGNS = f"{BUILD}/*/{RECORD}", f"{CHARACTERS}/*.y*ml", f"{EDITIONS}/*/*.zip"


def in_project(name: str) -> Path:
    """Return one of the project's folders, as a path from the current one."""
    return Path(os.path.relpath(_project() / name))


def _project() -> Path:
    here = Path.cwd()
    # So near, any YAML will do: a game whose game.yaml is misnamed then gets its own message.
    if games_in(here / CONTENT):
        return here
    if here.parent.name == CONTENT and _has_yaml(here):
        return here.parent.parent
    steps = list(zip((here, *here.parents), here.parents, strict=False))
    # The search ends at the top of a repository, or below a folder that holds all sorts of things,
    within = takewhile(lambda step: not _has(step[0], ".git") and not _holds_all_sorts(step[1]), steps)
    # but a folder always counts when we are in its own content, stacks, characters, editions or build.
    owners = [folder for below, folder in steps if below.name in _OWN_FOLDERS]
    near = dict.fromkeys([here, *(folder for _, folder in within), *owners])
    tries = [(sign, folder) for sign in _SIGNS for folder in near]
    tries += ((sign, folder) for sign in _SLIGHT_SIGNS for folder in owners)
    return next((folder for sign, folder in tries if _has(folder, sign)), here)


def _holds_all_sorts(folder: Path) -> bool:
    """Say whether it is the home folder, the top of a disk, or one that everybody shares, such as /tmp."""
    home = os.path.realpath(os.path.expanduser("~"))  # noqa: PTH111 (Path's raises if there is none)
    return str(folder) in (home, folder.anchor) or bool(folder.stat().st_mode & stat.S_ISVTX)


def _has(folder: Path, pattern: str) -> bool:
    with suppress(OSError):
        return any(folder.glob(pattern))
    return False


def _has_yaml(folder: Path) -> bool:
    return any(file.suffix.lower() in YAML_SUFFIXES for file in folder.glob("*"))


def games_in(content: Path) -> dict[str, Path]:
    """Return each folder that has any YAML in it, so that a misnamed game.yaml gets its own message."""
    folders = sorted(p for p in content.glob("*") if p.is_dir() and not p.name.startswith("."))
    return {p.name: p for p in folders if _has_yaml(p)}


def content_folder(given: Path | None) -> Path:
    if given is None:
        return own if games_in(own := _project() / CONTENT) else bundled.GAMES
    if not given.is_dir():
        beside = (str(p) for p in given.parent.glob("*") if p.is_dir())
        raise refuse(f'There is no folder "{given}".', suggest(str(given), beside))
    return given


def game_here(content: Path | None) -> Path | None:
    """Return the game whose folder the command is run in, if there is one."""
    here = Path.cwd()
    for path in games_in(content_folder(content)).values():
        if here.is_relative_to(path.resolve()):
            return path
    return here if content is None and _has(here, _GAME_FILE) else None


def stands_in(game: GameFolder) -> bool:
    """Say whether it is a bundled game, and not the project's own as it is in a clone."""
    return game.path.parent == bundled.GAMES != (_project() / CONTENT).resolve()


def find_game(name: str | None, content: Path | None) -> GameFolder:
    """Return the game of that name; with no name, the one that we are in, the only one or the usual one."""
    folder = content_folder(content)
    games, shown = games_in(folder), content or GameFolder(folder).label("")
    if (folder / "game.yaml").is_file():
        whole = folder.resolve()
        fix = f'Use: --content "{whole.parent}" --game "{whole.name}"'
        raise refuse(f'"{shown}" is a game, not a folder of games.', fix)
    if not games:
        fix = "Name the folder that holds game folders with --content DIR, or start one: saddlestitch new NAME"
        raise refuse(f'There are no games in "{shown}".', fix)
    if here := game_here(content):
        games[here.name], name = here, name or here.name
    if name is None:
        # The bundled folder names its usual game, so that the program need not.
        name = next(iter(games)) if len(games) == 1 else (bundled.GAMES / "default.txt").read_text("utf-8").strip()
        if name not in games:
            raise refuse(f'"{shown}" holds several games.', f"Pick one with --game NAME: {', '.join(games)}.")
    if content is None:
        games |= {known: path for known, path in games_in(bundled.GAMES).items() if key(known) not in map(key, games)}
    for known, path in games.items():
        if known == name or (name not in games and key(known) == key(name)):
            return GameFolder(path)
    raise refuse(f'There is no game "{name}" in "{shown}".', suggest(name, games))
