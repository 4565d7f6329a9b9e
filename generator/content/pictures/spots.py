"""The drawings that fill what the text leaves of the book's pages."""

from dataclasses import replace
from pathlib import PurePath

from generator.common.errors import Mistake, Place, Problem, UserError
from generator.content.files.folder import GameFolder
from generator.content.pictures import Picture, read_picture
from generator.content.pictures.formats import PICTURE_SUFFIXES, UNPRINTED_SUFFIXES

_SPOTS = "art/spots"
_SHORTEST = 35  # millimetres of a spot's longer side, as in layout/spots.py


def spot_pictures(folder: GameFolder) -> tuple[list[Picture], list[Problem]]:
    """Return the spot drawings that can be read, and warnings about any that cannot be printed.

    No fault in them is an error, since the book does not need them.
    """
    pictures, problems = [], []
    try:
        paths = [PurePath(name) for name in folder.names(_SPOTS)]
    except UserError as error:
        paths, problems = [], list(error.problems)
    copies = {path.stem for path in paths if path.suffix.lower() in PICTURE_SUFFIXES}
    for path in paths:
        suffix, name = path.suffix.lower(), f"{_SPOTS}/{path.name}"
        if suffix in PICTURE_SUFFIXES or (suffix in UNPRINTED_SUFFIXES and path.stem not in copies):
            try:
                pictures.append(read_picture(folder, name))
            except Mistake as mistake:
                problems.append(mistake.at(Place(folder.label(name))))
    for picture in pictures:
        if (height := picture.sharp_height) < _SHORTEST and height * picture.shape < _SHORTEST:
            cause = f'"{picture.name}" has too few pixels to print sharply, so it is left out.'
            problems.append(Problem(cause, "Use a larger copy: 700 pixels across will fill a page.", picture.place))
    return pictures, [replace(problem, warning=True) for problem in problems]
