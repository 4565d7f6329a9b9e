"""Projects to time: a bundled game at its own size or several times that, and an edit to make to it."""

import re
import shutil
from pathlib import Path
from typing import NamedTuple

from benchmarks.large_game import write_large_game
from generator.common import bundled


class Words(NamedTuple):
    file: str
    text: str


class Sample(NamedTuple):
    """A bundled game, with the names that commands need."""

    name: str
    stat: Words  # Every view of the rules prints these.
    entry: Words  # These are in one entry's text.
    playbook: str
    foe: str
    item: str


FRONTIER = Sample(
    "frontier",
    stat=Words("traits.yaml", "shooting"),
    entry=Words("themes.yaml", "The cold flame"),
    playbook="Conjuration",
    foe="Leader",
    item="Rifle",
)
DUNGEON = Sample(
    "dungeon-electric",
    stat=Words("stats.yaml", "balance"),
    entry=Words("skills.yaml", "Go unseen"),
    playbook="Lantern",
    foe="Ogre",
    item="Sling",
)
SIZES = [(sample, factor) for sample in (FRONTIER, DUNGEON) for factor in (1, 10)]
SIZE_NAMES = [sample.name + (f" ×{factor}" if factor > 1 else "") for sample, factor in SIZES]


class Project:
    def __init__(self, scratch: Path, sample: Sample = FRONTIER, factor: int = 1) -> None:
        self.sample, self.folder = sample, scratch / f"{sample.name}-{factor}"
        self.game = self.folder / "content" / sample.name
        self._edits = 0
        if factor == 1:
            shutil.copytree(bundled.GAMES / sample.name, self.game)
        else:
            write_large_game(sample.name, self.game, factor)

    def edit(self, words: Words) -> None:
        """Add a number that the words never had before, since earlier ones would still be in the store."""
        self._edits += 1
        file = self.game / words.file
        text, found = re.subn(rf"{words.text}( \d+)?", f"{words.text} {self._edits}", file.read_text("utf-8"), count=1)
        assert found
        file.write_text(text, "utf-8")


def marks_for(identity: str) -> str:
    """Return a message such as a player's phone gives."""
    return f"Marks for the GM [id {identity}]\nHit Points: 9 → 1\n[end bbbbb]\n"
