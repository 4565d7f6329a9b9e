"""The drawings that portraits are put together from. Their names say all there is to know, so listing them reads none.

art/faces/7 hat, 2 in 3/bowler, town, if he, unless tall.svg
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import PurePath

from generator.common.errors import Mistake, Place, Problem
from generator.common.names import closest, slug
from generator.content.game import Game
from generator.content.pictures import FACES, read_picture
from generator.content.pictures.formats import PICTURE_SUFFIXES, UNPRINTED_SUFFIXES, unprinted

_LAYER = re.compile(r"([0-9]{1,9})[-_. ]*(.*?)(?:[-_, ]+([0-9]{1,9}) in ([1-9][0-9]{0,8}))?")
_TIES = ("for", "if", "unless")


@dataclass(frozen=True, eq=False)
class FaceDrawing:
    path: str
    name: str  # what a character's file calls it
    words: frozenset[str]  # what other drawings may be tied to
    cues: frozenset[str]  # for: it is used whenever one of these holds, and never otherwise
    needs: frozenset[str]  # if
    bars: frozenset[str]  # unless


@dataclass(frozen=True, eq=False)
class FaceLayer:
    name: str
    chance: float
    drawings: dict[str, FaceDrawing]  # by the slug of the name


@lru_cache(maxsize=4)
def layers_of(game: Game) -> dict[str, FaceLayer]:
    """From back to front, by the slug of each one's name."""
    layers: dict[str, FaceLayer] = {}
    for folder in _folders(game):
        name, chance = folder[2] or folder[1], int(folder[3] or 1) / int(folder[4] or 1)
        drawings = {slug(one.name): one for one in _drawings(game, folder[0], name, PICTURE_SUFFIXES)}
        layers[slug(name)] = FaceLayer(name, chance, drawings)
    return layers


@lru_cache(maxsize=4)
def tags_by_row(game: Game) -> dict[str, set[str]]:
    tags: dict[str, set[str]] = {}
    for entry in (entry for table in game.tables.values() for entry in table.everything() if entry.tags):
        tags.setdefault(slug(entry.name), set()).update(map(slug, entry.tags))
    return tags


def _folders(game: Game) -> list[re.Match[str]]:
    numbered = (_LAYER.fullmatch(path.name) for path in (game.folder.path / FACES).glob("*/"))
    return sorted(filter(None, numbered), key=lambda found: (int(found[1]), found[0]))


def _drawings(game: Game, folder: str, layer: str, suffixes: tuple[str, ...]) -> Iterator[FaceDrawing]:
    for file in game.folder.names(f"{FACES}/{folder}"):
        if file.lower().endswith(suffixes):
            name, _, rest = file.rpartition(".")[0].partition(",")
            said: dict[str, set[str]] = {"": {slug(name), slug(layer)}} | {tie: set() for tie in _TIES}
            for clause in _clauses(rest.split(",") if rest else [], _rows_with_commas(game)):
                tie, _, word = clause.partition("-")
                said[tie if tie in _TIES else ""].add(word if tie in _TIES else clause)
            yield FaceDrawing(f"{FACES}/{folder}/{file}", name.strip(), *map(frozenset, said.values()))


def _clauses(parts: list[str], rows: set[str]) -> Iterator[str]:
    """As slugs. A comma in the name of one of the `rows` does not end a clause."""
    while parts:
        joined = ((count, slug(" ".join(parts[:count]))) for count in range(len(parts), 0, -1))
        count, clause = next((n, words) for n, words in joined if n == 1 or words.partition("-")[2] in rows)
        yield clause
        parts = parts[count:]


@lru_cache(maxsize=4)
def _rows_with_commas(game: Game) -> set[str]:
    return {slug(entry.name) for table in game.tables.values() for entry in table.everything() if "," in entry.name}


def face_problems(game: Game) -> Iterator[Problem]:
    """Only `check` reads every drawing. Any other command reads those that it prints."""
    layers, whole = layers_of(game), game.for_gm()
    used = {one.path: one for layer in layers.values() for one in layer.drawings.values()}
    known = {slug(entry.name) for table in whole.tables.values() for entry in table.everything()}
    known = known.union(*tags_by_row(whole).values(), *(one.words for one in used.values()))
    for folder in _folders(game):
        depth = list(layers).index(slug(folder[2] or folder[1]))
        for one in _drawings(game, folder[0], "", (*PICTURE_SUFFIXES, *UNPRINTED_SUFFIXES)):
            place, is_printed = Place(game.folder.label(one.path)), one.path.lower().endswith(PICTURE_SUFFIXES)
            if one.path in used:
                try:
                    picture = read_picture(game.folder, one.path)
                    yield from picture.warnings
                    if depth and picture.is_opaque:
                        cause = "This drawing has no clear background, so it hides the layers under it."
                        fix = "Erase the background in a picture editor, and save it as a PNG with transparency."
                        yield Problem(cause, fix, place, warning=True)
                except Mistake as mistake:
                    yield mistake.at(place)
                for word in sorted((one.cues | one.needs | one.bars) - known):
                    cause = f'No row, tag or other drawing is called "{word.replace("-", " ")}".'
                    near = closest(word, known)
                    fix = f'Did you mean "{near.replace("-", " ")}"?' if near else "Rename the file, or delete it."
                    yield Problem(cause, fix, place, warning=True)
            elif is_printed:
                cause = f'This drawing is never used: another, or another folder, has its name, "{one.name}".'
                yield Problem(cause, "Rename it, up to the first comma.", place, warning=True)
            elif slug(one.name) not in layers[slug(folder[2] or folder[1])].drawings:
                cause, fix = unprinted(PurePath(one.path).suffix.lower())
                yield Problem(f'"{one.path}" {cause}.', fix, place, warning=True)
