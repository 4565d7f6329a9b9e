"""Finding the games that a command works on."""

from pathlib import Path

from generator.common import bundled
from generator.common.errors import refuse
from generator.common.names import key, suggest
from generator.content.folder import YAML_SUFFIXES, GameFolder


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
