"""The files that are named after a thing: a table's own file, an entry's card picture, and the faces tied to it."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from generator.common.names import slug
from generator.content.files.content_files import MARKDOWN_SUFFIXES
from generator.content.model.entries import Table
from generator.content.pictures import CARDS
from generator.content.pictures.cards import CardPictures
from generator.content.pictures.faces import layers_of
from generator.saves.renaming.spelling import Spelling
from generator.saves.renaming.things import Thing
from generator.saves.renaming.uses import Uses

_TIE = re.compile(r",[\s_-]*(?:for|if|unless)[\s_-]+", re.IGNORECASE)


def new_file_names(thing: Thing, uses: Uses) -> dict[str, str]:
    """Return the new path of each file that needs one, by its old path. Both are from the game's folder."""
    moves = dict(_table_files(thing, uses))
    # A picture goes by the name alone, so it belongs to the likeliest entry of that name.
    if uses.is_first_of(uses.game.lookup.entries_named(thing.name)):
        moves |= dict((*_card_pictures(uses), *_faces(uses)))
    return {old: new for old, new in moves.items() if old != new}


def _with_new_stem(name: str, uses: Uses) -> tuple[str, str]:
    path = PurePosixPath(name)
    return name, str(path.with_name(uses.spelling.file_name(path.stem) + path.suffix))


def _table_files(thing: Thing, uses: Uses) -> Iterator[tuple[str, str]]:
    folder = uses.game.folder
    places = (part.where() for part in thing.parts if isinstance(part, Table))
    others = (table.where() for table in uses.game.tables.values() if table not in thing.parts and not table.grid)
    # A file that holds other tables too is not this one's own.
    labels = {place.file for place in places if place} - {place.file for place in others if place}
    for path in folder.every_file()[0] if labels else ():
        is_its_own = uses.spelling.is_old(path.stem) and path.suffix.lower() not in MARKDOWN_SUFFIXES
        if is_its_own and folder.label(str(path)) in labels:
            yield _with_new_stem(path.as_posix(), uses)


def _card_pictures(uses: Uses) -> Iterator[tuple[str, str]]:
    """Yield the picture that the entry's card shows, and any copies of it in other formats."""
    folder = uses.game.folder
    if shown := CardPictures(folder).of(uses.spelling.old):
        names = (name for name in folder.names(CARDS) if PurePosixPath(name).stem == PurePosixPath(shown).stem)
        yield from (_with_new_stem(f"{CARDS}/{name}", uses) for name in names)


def _faces(uses: Uses) -> Iterator[tuple[str, str]]:
    """Yield each drawing that is tied to the entry, unless that word is also a tag or another drawing's."""
    word = slug(uses.spelling.old)
    drawings = [one for layer in layers_of(uses.game).values() for one in layer.drawings.values()]
    tied = [one for one in drawings if word in one.cues | one.needs | one.bars]
    tags = {slug(tag) for entry in uses.game.lookup.entries for tag in entry.tags}
    if word in tags.union(*(one.words for one in drawings if one not in tied)):
        return
    for drawing in tied:
        path = PurePosixPath(drawing.path)
        yield drawing.path, str(path.with_name(_with_new_ties(path.stem, uses) + path.suffix))


def _with_new_ties(stem: str, uses: Uses) -> str:
    ends = [*(comma.start() for comma in re.finditer(",", stem)), len(stem)]
    spans = [(tie.end(), end) for tie in _TIE.finditer(stem) for end in ends]
    for start, end in reversed(spans):
        if slug(typed := stem[start:end]) == slug(uses.spelling.old):
            stem = stem[:start] + _as_a_tie(typed, uses.spelling) + stem[end:]
    return stem


def _as_a_tie(typed: str, spelling: Spelling) -> str:
    """Return the new name as a tie: in plain words, unless the old one was typed as it is declared or with hyphens."""
    if "-" in typed or typed != typed.lower() or "," in typed:
        return spelling.file_name(typed)
    return " ".join(re.findall(r"[\w'’]+", spelling.new.lower()))
