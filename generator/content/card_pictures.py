"""A card shows the picture that is named after its entry."""

from pathlib import PurePath

from generator.content.folder import GameFolder
from generator.content.names import slug
from generator.content.pictures import PICTURE_SUFFIXES

_FOLDER = "art/cards"


def card_pictures(folder: GameFolder) -> dict[str, str]:
    """Paths in the game's folder, by the slug of an entry's name."""
    paths = (PurePath(name) for name in folder.names(_FOLDER))
    return {slug(path.stem): f"{_FOLDER}/{path.name}" for path in paths if path.suffix.lower() in PICTURE_SUFFIXES}
