"""The pictures that are named after entries, which their cards and emblems show."""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import PurePath

from generator.common.errors import Place, Problem
from generator.common.names import closest, slug
from generator.content.files.folder import GameFolder
from generator.content.game import Game
from generator.content.pictures import CARDS
from generator.content.pictures.formats import PICTURE_SUFFIXES, UNPRINTED_SUFFIXES, unprinted

_LEFT_OUT = re.compile(r"\band\b|-|[\u0300-\u036f]")  # the last are accents
_NEAR = 0.8


class CardPictures:
    def __init__(self, folder: GameFolder) -> None:
        names = (name for name in folder.names(CARDS) if name.lower().endswith(PICTURE_SUFFIXES))
        self._exact = {slug(PurePath(name).stem): f"{CARDS}/{name}" for name in names}
        self._loose = {_letters(stem): path for stem, path in self._exact.items()}
        self.paths = list(self._exact.values())

    def of(self, name: str) -> str:
        """Return the path of the picture for an entry of this name, or "" if there is none."""
        return self._exact.get(slug(name)) or self._loose.get(_letters(name), "")


def _letters(name: str) -> str:
    """Return the name without spaces, accents or "and", so that "Moth & candle" matches moth-and-candle."""
    return _LEFT_OUT.sub("", unicodedata.normalize("NFD", slug(name))) or name


def unprinted_card_pictures(folder: GameFolder) -> Iterator[Problem]:
    """Yield a warning for each card picture in a format that cannot be printed, unless it has a printable copy."""
    shown = CardPictures(folder)
    for path in map(PurePath, folder.names(CARDS)):
        if path.suffix.lower() in UNPRINTED_SUFFIXES and not shown.of(path.stem):
            name, flaw = f"{CARDS}/{path.name}", unprinted(path.suffix.lower())
            yield Problem(f'"{name}" {flaw.cause}.', flaw.fix, Place(folder.label(name)), warning=True)


def misnamed_card_pictures(game: Game) -> Iterator[Problem]:
    """Yield a warning for each unused card picture that nearly names an entry which has none.

    Other unused pictures may have been left by a deleted entry, which is no mistake.
    """
    pictures = CardPictures(game.folder)
    tables = game.for_gm().tables.values()
    if not pictures.paths:
        return
    found = {entry.name: pictures.of(entry.name) for table in tables for entry in table.everything()}
    lacking = [name for name, path in found.items() if not path]
    for path in sorted(set(pictures.paths) - set(found.values()) - {table.icon for table in tables}):
        file = PurePath(path)
        if near := closest(file.stem, lacking, _NEAR):
            fix = f'If it is for "{near}", rename it {slug(near)}{file.suffix}'
            yield Problem("No entry has this picture's name.", fix, Place(game.folder.label(path)), warning=True)
