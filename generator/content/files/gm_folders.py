"""The folders that are for the GM alone, and a game's folder as it is without them."""

import posixpath
import re

from generator.common.errors import Mistake
from generator.content.files.folder import GameFolder

GM, ADVENTURES, BOOK = "gm", "adventures", "book"
_THE_GMS = re.compile(r"[gd]m(?:[ _-]?(?:notes|secrets|only))?")


def is_for_gm(name: str) -> bool:
    """Say whether a path in the game's folder is inside one of the GM's: `gm` at any depth, or `adventures`."""
    return any(map(_THE_GMS.fullmatch, _folders(name))) or is_in_adventures(name)


def is_in_adventures(name: str) -> bool:
    """Say whether it is in `adventures`, beside game.yaml or at the top of a vault that has become the book."""
    folders = _folders(name)
    return folders[:1] == [ADVENTURES] or folders[:2] == [BOOK, ADVENTURES]


def _folders(name: str) -> list[str]:
    return posixpath.normpath(name).lower().split("/")[:-1]


class PlayersFolder(GameFolder):
    """What documents for the players read their pictures and fonts from, whoever asks for them."""

    @classmethod
    def of(cls, folder: GameFolder) -> "PlayersFolder":
        return cls(folder.path, folder.drafts, folder.edition)

    def read(self, name: str, *limit: int) -> bytes:
        data = super().read(name, *limit)
        if is_for_gm((self.path / name).resolve().relative_to(self._real).as_posix()):
            raise secret_picture(name)
        return data


def secret_picture(name: str) -> Mistake:
    cause = f'"{name}" is in a folder that is for the GM alone, and the players can see this.'
    return Mistake(cause, "Take it out. Or, if the players may see it, move the file to the art folder.")
