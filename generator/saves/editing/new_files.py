"""Adding a table, an adventure or an entry's picture to a game."""

import os
import re
from dataclasses import replace
from itertools import count
from pathlib import PurePath

from yaml.nodes import MappingNode

from generator.common.errors import Mistake, UserError, refuse, shorten
from generator.common.names import key, reserved_on_windows, slug
from generator.common.safe_writing import changing
from generator.content.files.folder import SPECIAL_FILES, GameFolder
from generator.content.files.gm_folders import ADVENTURES, GM
from generator.content.game import Game
from generator.content.model.entries import Entry
from generator.content.pictures import CARDS, read_picture
from generator.content.pictures.cards import CardPictures
from generator.saves.editing.outline import Cursor, TypedPart, parts_around, values_of
from generator.saves.editing.sources import GAME, Sources, spare_beside

_TABLE = "- name: First entry\n  text: What it is or does.\n- name: Second entry\n  text: What it is or does.\n"
_ADVENTURE = """# {title}

What is really going on, for the GM.

> Words to read aloud as it starts.

## Places

### The first place

What the players find there.
"""
_STARTS = {
    "table": ("{}.yaml", _TABLE),
    "gm table": (f"{GM}/{{}}.yaml", _TABLE),
    "adventure": (f"{ADVENTURES}/{{}}.md", _ADVENTURE),
}
_LONGEST_STEM = 60
_PICTURE_KEYS = {"picture": "art/", "portrait": ""}  # each with its folder, in the game or among the characters


def start_file(sources: Sources, kind: str, title: str) -> str:
    """Write a new table or adventure that prints as it stands, and return its name."""
    sources.require_own()
    if kind not in _STARTS:
        raise refuse(f'"{shorten(kind)}" is not a kind of file.', f"Use one of: {', '.join(_STARTS)}.")
    (where, text), stem = _STARTS[kind], slug(re.sub("['’]", "", title))[:_LONGEST_STEM]
    if kind != "adventure":
        stem = stem.replace("-", " ")  # A table is headed by its file's name.
    if not stem or reserved_on_windows(stem) or (kind != "adventure" and stem in SPECIAL_FILES):
        raise refuse(f'A new {kind} cannot be called "{shorten(title)}".', "Give it another name, such as Omens.")
    name = f"{GAME}/{where.format(stem)}"
    for other in sources.names():
        if key(other.rpartition(".")[0]) == key(name.rpartition(".")[0]):
            raise refuse(f"{other.partition('/')[2]} is already there.", "Open that, or choose another name.")
    with changing() as changes:
        changes.create(sources.path(name), text.format(title=" ".join(title.split())).encode(errors="replace"))
    return name


def entry_on_line(game: Game, sources: Sources, cursor: Cursor) -> str:
    """Return the name of the entry on the cursor's line of Markdown or of a spreadsheet, or "" if there is none."""
    for entry in (part for part in game.for_gm().parts if isinstance(part, Entry)):
        if (place := entry.where()) and place.line == cursor.line + 1 and sources.name_of(place.file) == cursor.name:
            return entry.name
    return ""


def give_picture(sources: Sources, entry: str, file_name: str, data: bytes) -> tuple[str, list[str]]:
    """Make this the picture of the named entry. Return its path, and the names under which earlier ones are kept."""
    sources.require_own()
    folder, stem = sources.game, slug(entry)
    if not stem or reserved_on_windows(stem):
        raise refuse(f'No picture can be named after "{shorten(entry)}".', "Give the entry another name first.")
    name = f"{CARDS}/{stem}{_checked_suffix(folder, CARDS, file_name, data)}"
    earlier = {name, *(path for path in CardPictures(folder).paths if slug(PurePath(path).stem) == stem)}
    kept: list[str] = []
    with changing() as changes:
        for path in filter(os.path.lexists, (folder.path / one for one in sorted(earlier))):
            changes.move(path, spare_beside(path), lambda _, spare: kept.append(spare.name))
        changes.write(folder.path / name, data)
    return name, kept


def pictured_part(cursor: Cursor) -> tuple[TypedPart, str] | None:
    """Return the chapter, handout or character at the cursor, which names its picture, and the key that does so."""
    for part in reversed(parts_around(cursor)):
        if issubclass(part.model, Entry):
            break
        for typed in _PICTURE_KEYS.keys() & part.model.model_fields.keys():
            if isinstance(part.node, MappingNode) and not part.node.flow_style:
                return part, typed
    return None


def name_picture(sources: Sources, cursor: Cursor, file_name: str, data: bytes) -> str:
    """Save the picture under a free name, and return the cursor's text with that as its part's picture."""
    sources.path(cursor.name)
    sources.require_own(cursor.name)
    if not (found := pictured_part(cursor)):
        raise refuse("Nothing at the cursor can have a picture.", "Put it in an entry, a chapter or a character.")
    part, typed = found
    folder, inside = sources.game if cursor.name.startswith(GAME) else sources.characters, _PICTURE_KEYS[typed]
    suffix, stem = _checked_suffix(folder, inside, file_name, data), slug(part.name or cursor.stem)[:_LONGEST_STEM]
    names = (f"{inside}{stem}-{number}{suffix}" for number in count(1))
    name = next(name for name in names if not os.path.lexists(folder.path / name))
    with changing() as changes:
        changes.create(folder.path / name, data)
    lines = cursor.lines
    if old := values_of(part.node).get(typed):
        line, start, end = lines[old.start_mark.line], old.start_mark.column, old.end_mark.column
        lines[old.start_mark.line] = f"{line[:start].rstrip()} {name}{line[end:]}"
    else:  # It goes before the last key, where it cannot cut a value in two.
        last = part.node.value[-1][0].start_mark
        line = lines[last.line]
        lines[last.line] = f"{line[: last.column]}{typed}: {name}\n{' ' * last.column}{line[last.column :]}"
    return "\n".join(lines)


def _checked_suffix(folder: GameFolder, inside: str, file_name: str, data: bytes) -> str:
    """Return the picture's ending. Raise UserError if it cannot be printed, or its place leads out of the folder."""
    dropped = PurePath(file_name).name
    try:
        read_picture(replace(folder, drafts=((dropped, data),)), dropped)
    except Mistake as mistake:
        raise UserError(mistake.at(None)) from mistake
    if not (folder.path / inside).resolve().is_relative_to(folder.path.resolve()):
        raise refuse(f"{inside} leads outside the game's folder.", "Put a real folder in place of the link.")
    return PurePath(dropped).suffix.lower()
