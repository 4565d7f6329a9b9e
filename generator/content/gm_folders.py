"""The folders that are for the GM alone, and a game's folder as it is without them."""

import posixpath

from generator.common.errors import Mistake
from generator.content.folder import GameFolder

GM, ADVENTURES = "gm", "adventures"


def is_for_gm(name: str) -> bool:
    """Whether a path in the game's folder is inside one of the GM's."""
    first, slash, _ = posixpath.normpath(name).lower().partition("/")
    return bool(slash) and first in (GM, ADVENTURES)


class PlayersFolder(GameFolder):
    """What documents for the players read their pictures and fonts from, whoever asks for them."""

    def read(self, name: str, *limit: int) -> bytes:
        data = super().read(name, *limit)
        if is_for_gm((self.path / name).resolve().relative_to(self._real).as_posix()):
            raise secret_picture(name)
        return data


def secret_picture(name: str) -> Mistake:
    cause = f'"{name}" is in a folder that is for the GM alone, and the players can see this.'
    return Mistake(cause, "Take it out. Or, if the players may see it, move the file to the art folder.")
