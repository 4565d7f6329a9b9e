"""Adding a table, an adventure or an entry's picture to a game."""

import os
from dataclasses import replace
from pathlib import PurePath

from generator.common.errors import Mistake, UserError, refuse, shorten
from generator.common.names import key, reserved_on_windows, slug
from generator.common.safe_writing import changing
from generator.content.files.folder import SPECIAL_FILES
from generator.content.files.gm_folders import ADVENTURES, GM
from generator.content.game import Game
from generator.content.model.entries import Entry
from generator.content.pictures import CARDS, read_picture
from generator.content.pictures.cards import CardPictures
from generator.saves.editing.outline import Cursor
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


def start_file(sources: Sources, kind: str, title: str) -> str:
    """Write a new table or adventure that prints as it stands, and return its name."""
    sources.require_own()
    if kind not in _STARTS:
        raise refuse(f'"{shorten(kind)}" is not a kind of file.', f"Use one of: {', '.join(_STARTS)}.")
    (where, text), stem = _STARTS[kind], slug(title)[:_LONGEST_STEM]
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
    dropped = PurePath(file_name).name
    try:
        read_picture(replace(folder, drafts=((dropped, data),)), dropped)
    except Mistake as mistake:
        raise UserError(mistake.at(None)) from mistake
    if not (folder.path / CARDS).resolve().is_relative_to(folder.path.resolve()):
        raise refuse(f"{CARDS} leads outside the game's folder.", "Put a real folder in place of the link.")
    name = f"{CARDS}/{stem}{PurePath(dropped).suffix.lower()}"
    earlier = {name, *(path for path in CardPictures(folder).paths if slug(PurePath(path).stem) == stem)}
    kept: list[str] = []
    with changing() as changes:
        for path in filter(os.path.lexists, (folder.path / one for one in sorted(earlier))):
            changes.move(path, spare_beside(path), lambda _, spare: kept.append(spare.name))
        changes.write(folder.path / name, data)
    return name, kept
