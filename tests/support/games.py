"""Games to test with: the bundled ones, the invented ones in tests/games, and edited copies."""

import shutil
from functools import cache
from pathlib import Path
from textwrap import dedent

import pytest

from generator.common.errors import UserError
from generator.content.files.folder import GameFolder
from generator.content.loader import load_game

ROOT = Path(__file__).resolve().parents[2]
BUNDLED = ("frontier", "dungeon-electric", "starter")


def folder_of(name):
    return ROOT / "content" / name if name in BUNDLED else ROOT / "tests" / "games" / name


@cache
def game(name="frontier"):
    return load_game(GameFolder(folder_of(name)))


class Copy:
    """A game's folder, copied to CONTENT/NAME so that a test can edit it."""

    def __init__(self, content, name="frontier"):
        self.content, self.path = content, content / name
        shutil.copytree(folder_of(name), self.path)

    def emptied(self):
        """Leave only a title and the credits, so that a book is quick to print."""
        shutil.rmtree(self.path)
        return self.write("game.yaml", "title: Small\ncredits: By us.\n")

    def read(self, file):
        return (self.path / file).read_text("utf-8")

    def write(self, file, text):
        (self.path / file).parent.mkdir(parents=True, exist_ok=True)
        (self.path / file).write_bytes(text if isinstance(text, bytes) else dedent(text).encode())
        return self

    def append(self, file, text):
        """Gives the number of the first new line."""
        before = self.read(file)
        (self.path / file).write_bytes((before + text).encode())
        return before.count("\n") + 1

    def replace(self, file, old, new):
        """Gives the number of the line that changed."""
        before = self.read(file)
        assert old in before
        (self.path / file).write_bytes(before.replace(old, new, 1).encode())
        return before[: before.index(old)].count("\n") + 1

    def load(self):
        return load_game(GameFolder(self.path))

    def problems(self):
        with pytest.raises(UserError) as raised:
            self.load()
        return raised.value.problems
