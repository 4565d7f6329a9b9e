"""Every command on both games, and on one ten times the size."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from benchmarks.baselines import saddlestitch
from benchmarks.large_game import write_large_game
from benchmarks.timing import race
from generator.common import bundled

GAMES = ("frontier", "dungeon-electric", "frontier-x10")
HEADINGS = ("Command", *GAMES)
_STACKS = ("roll --count 1000 --json", "pregens", "pregens --count 100", "pack")
_COMMANDS = (
    *("check", "odds", "book", "booklet", "sheet", "sheet --fillable", "screen", "cards", "site --seed 7"),
    "adventure --seed 7",
    *(f"{stack} --seed 7{level}" for stack in _STACKS for level in ("", " --level 10")),
    "keep 7 1",
)


def sweep(folder: Path, rounds: int) -> Iterator[tuple[str, ...]]:
    for name in GAMES[:2]:
        shutil.copytree(bundled.GAMES / name, folder / "content" / name)
    write_large_game(folder / "content" / GAMES[2])
    for command in _COMMANDS:
        games = [game for game in GAMES if "--level" not in command or game.startswith("frontier")]
        timings = race({game: saddlestitch(*command.split(), "--game", game) for game in games}, folder, rounds)
        cells = (
            f"{timings[g].median:.2f} s, {timings[g].megabytes:.0f} MB" if g in timings else "no levels" for g in GAMES
        )
        yield (f"`{command.replace(' --seed 7', '')}`", *cells)
