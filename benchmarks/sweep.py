"""Every command on both games, and on one ten times the size."""

import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path

from benchmarks.baselines import saddlestitch
from benchmarks.large_game import write_large_game
from benchmarks.timing import Timing, race
from generator.common import bundled
from generator.content.files.folder import GameFolder
from generator.content.loader import load_game
from generator.content.references import without_references

GAMES = ("frontier", "dungeon-electric", "frontier-x10")
HEADINGS = ("Command", *GAMES)
_STACKS = ("roll --count 1000 --json", "pregens", "pregens --count 100", "pack")
_PLAYBOOKS = {"dungeon-electric": "Lantern"}
_COMMANDS = (
    *("check", "odds", "book", "booklet", "sheet", "sheet --fillable", "screen", "cards", "site --seed 7"),
    *("book --print-shop", "adventure --seed 7", "pregens --half --seed 7", "sheet --with ENTRY"),
    *(f"{stack} --seed 7{level}" for stack in _STACKS for level in ("", " --level 10")),
    "keep 7 1",
)


def sweep(folder: Path, rounds: int) -> Iterator[tuple[str, ...]]:
    for name in GAMES[:2]:
        shutil.copytree(bundled.GAMES / name, folder / "content" / name)
    write_large_game(folder / "content" / GAMES[2])
    for command in _COMMANDS:
        games = [game for game in GAMES if "--level" not in command or game.startswith("frontier")]
        typed = {game: command.replace("ENTRY", _PLAYBOOKS.get(game, "Conjuration")).split() for game in games}
        timings = race({game: saddlestitch(*typed[game], "--game", game) for game in games}, folder, rounds)
        yield _row(f"`{command.replace(' --seed 7', '')}`", timings)
    yield from _from_markdown(folder, rounds)


def _from_markdown(folder: Path, rounds: int) -> Iterator[tuple[str, ...]]:
    """Yield the rows for each game's book, saved as one Markdown file."""
    for name in GAMES:
        game = load_game(GameFolder(folder / "content" / name))
        parts = ((part, "#" if part is chapter else "##") for chapter in game.book for part in chapter.written)
        text = "".join(f"{marks} {part.name}\n\n{without_references(game, part.text)}\n\n" for part, marks in parts)
        (folder / f"{name}.md").write_text(text, "utf-8")
    starts = {name: saddlestitch("new", f"md-{name}", "--from", f"{name}.md") for name in GAMES}
    race(starts, folder, 0)
    yield _row(
        "`book`, from Markdown", race({g: saddlestitch("book", "--game", f"md-{g}") for g in GAMES}, folder, rounds)
    )
    yield _row("`new --from FILE`", race(starts, folder, rounds, _without_new_games))


def _without_new_games(folder: Path) -> None:
    for game in (folder / "content").glob("md-*"):
        shutil.rmtree(game)


def _row(job: str, timings: Mapping[str, Timing]) -> tuple[str, ...]:
    cells = (
        f"{timings[g].median:.2f} s, {timings[g].megabytes:.0f} MB" if g in timings else "no levels" for g in GAMES
    )
    return job, *cells
