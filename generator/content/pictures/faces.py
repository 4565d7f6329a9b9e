"""The drawings that portraits are put together from. Their names say all there is to know, so listing them reads none.

art/faces/7 hat, 2 in 3/bowler, town, if he, unless tall.svg
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import PurePath
from typing import NamedTuple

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


class _LayerFolder(NamedTuple):
    number: int
    folder: str
    layer: str
    chance: float


@lru_cache(maxsize=4)
def layers_of(game: Game) -> dict[str, FaceLayer]:
    """Return the layers from back to front, by the slug of each one's name."""
    layers: dict[str, FaceLayer] = {}
    for _, folder, name, chance in _folders(game):
        drawings = {slug(one.name): one for one in _drawings(game, folder, name, PICTURE_SUFFIXES)}
        layers[slug(name)] = FaceLayer(name, chance, drawings)
    return layers


@lru_cache(maxsize=4)
def tags_by_row(game: Game) -> dict[str, set[str]]:
    """Return the tags of each entry that has any, by its name. Both are slugs."""
    tags: dict[str, set[str]] = {}
    for table in game.tables.values():
        for entry in table.everything():
            if entry.tags:
                tags.setdefault(slug(entry.name), set()).update(map(slug, entry.tags))
    return tags


def _folders(game: Game) -> list[_LayerFolder]:
    """Return the numbered folders in order. One with no name after its number is called by the number."""
    folders = []
    for path in (game.folder.path / FACES).glob("*/"):
        if found := _LAYER.fullmatch(path.name):
            number, name, times, out_of = found.groups()
            folders.append(_LayerFolder(int(number), path.name, name or number, int(times or 1) / int(out_of or 1)))
    return sorted(folders)


def _drawings(game: Game, folder: str, layer: str, suffixes: tuple[str, ...]) -> Iterator[FaceDrawing]:
    """Yield each drawing in the folder that has one of these endings, with all that its name says."""
    for file in game.folder.names(f"{FACES}/{folder}"):
        if not file.lower().endswith(suffixes):
            continue
        name, _, rest = file.rpartition(".")[0].partition(",")
        words = {slug(name), slug(layer)}
        tied: dict[str, set[str]] = {tie: set() for tie in _TIES}
        for clause in _clauses(rest.split(",") if rest else [], _rows_with_commas(game)):
            tie, _, word = clause.partition("-")
            if tie in tied:
                tied[tie].add(word)
            else:
                words.add(clause)
        yield FaceDrawing(
            path=f"{FACES}/{folder}/{file}",
            name=name.strip(),
            words=frozenset(words),
            cues=frozenset(tied["for"]),
            needs=frozenset(tied["if"]),
            bars=frozenset(tied["unless"]),
        )


def _clauses(parts: list[str], rows: set[str]) -> Iterator[str]:
    """Yield the parts between a name's commas as slugs, joining those that together name one of the `rows`."""
    while parts:
        for count in range(len(parts), 0, -1):
            clause = slug(" ".join(parts[:count]))
            if clause.partition("-")[2] in rows:
                break
        yield clause
        parts = parts[count:]


@lru_cache(maxsize=4)
def _rows_with_commas(game: Game) -> set[str]:
    return {slug(entry.name) for table in game.tables.values() for entry in table.everything() if "," in entry.name}


def face_problems(game: Game) -> Iterator[Problem]:
    """Yield what is wrong with the drawings. This reads them all, so only `check` calls it."""
    layers = layers_of(game)
    whole = game.for_gm()
    used = {one.path: one for layer in layers.values() for one in layer.drawings.values()}
    known = {slug(entry.name) for table in whole.tables.values() for entry in table.everything()}
    known = known.union(*tags_by_row(whole).values(), *(one.words for one in used.values()))
    for _, folder, name, _ in _folders(game):
        is_at_the_back = slug(name) == next(iter(layers))
        for one in _drawings(game, folder, "", (*PICTURE_SUFFIXES, *UNPRINTED_SUFFIXES)):
            place = Place(game.folder.label(one.path))
            if one.path in used:
                yield from _picture_problems(game, one, is_at_the_back, place)
                yield from _unknown_ties(one, known, place)
            elif one.path.lower().endswith(PICTURE_SUFFIXES):
                cause = f'This drawing is never used: another, or another folder, has its name, "{one.name}".'
                yield Problem(cause, "Rename it, up to the first comma.", place, warning=True)
            elif slug(one.name) not in layers[slug(name)].drawings:
                cause, fix = unprinted(PurePath(one.path).suffix.lower())
                yield Problem(f'"{one.path}" {cause}.', fix, place, warning=True)


def _picture_problems(game: Game, drawing: FaceDrawing, is_at_the_back: bool, place: Place) -> Iterator[Problem]:
    try:
        picture = read_picture(game.folder, drawing.path)
        yield from picture.warnings
        if not is_at_the_back and picture.is_opaque:
            cause = "This drawing has no clear background, so it hides the layers under it."
            fix = "Erase the background in a picture editor, and save it as a PNG with transparency."
            yield Problem(cause, fix, place, warning=True)
    except Mistake as mistake:
        yield mistake.at(place)


def _unknown_ties(drawing: FaceDrawing, known: set[str], place: Place) -> Iterator[Problem]:
    for word in sorted((drawing.cues | drawing.needs | drawing.bars) - known):
        cause = f'No row, tag or other drawing is called "{word.replace("-", " ")}".'
        near = closest(word, known)
        fix = f'Did you mean "{near.replace("-", " ")}"?' if near else "Rename the file, or delete it."
        yield Problem(cause, fix, place, warning=True)
