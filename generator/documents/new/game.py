"""Starting a game as a copy of another or of an edition, or from a book in Markdown."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from generator.common import bundled
from generator.common.errors import UserError, refuse
from generator.common.names import key, suggest
from generator.common.safe_writing import replace_files
from generator.content.files.folder import YAML_SUFFIXES, GameFolder, require_file_name
from generator.content.files.gm_folders import BOOK
from generator.content.files.project import find_game
from generator.content.files.zips import ZIP, files_in_zip

_SCHEMA_LINE, _OWN_SCHEMAS = b"$schema=../../schemas/", ".schemas"


def new_game(name: str, source: str, content: Path | None) -> tuple[list[Path], Sequence[str]]:
    """Make the game's folder, with the editor's schemas. Return the files to edit, and notes on what was changed."""
    require_file_name(name, "a folder's name", "my-game")
    target = (content or Path("content")) / name
    # --game matches names loosely, so a folder that differs only in case or dashes is in the way too.
    for there in target.parent.glob("*"):
        if key(there.name) == key(name) and (not there.is_dir() or any(there.iterdir())):
            raise refuse(f"{there} already exists, and was left as it is.", "Choose another name.")
    copied, notes = _files_of(source, name, content)
    files = {
        target / file: data.replace(_SCHEMA_LINE, f"$schema={_OWN_SCHEMAS}/".encode(), 1) if _is_yaml(file) else data
        for file, data in copied.items()
    }
    schemas = {target / _OWN_SCHEMAS / path.name: path.read_bytes() for path in bundled.SCHEMAS.glob("*.json")}
    replace_files(files | schemas)
    shown = (target / BOOK if path.is_relative_to(target / BOOK) else path for path in files)
    return [path for path in dict.fromkeys(shown) if path.parent == target], notes


def _files_of(source: str, name: str, content: Path | None) -> tuple[Mapping[str, bytes], Sequence[str]]:
    """Return the new game's files, and notes on what was changed.

    A bare name means a game, if there is one, before it means a file or a folder.
    """
    own = content and any(key(there.name) == key(source) for there in content.glob("*"))
    path = Path(os.path.expanduser(source))  # noqa: PTH111 (Path's raises if there is no home)
    try:
        return find_game(source, content if own else None).copied(), ()
    except UserError:
        if not source or not os.path.exists(path):  # noqa: PTH110 (Path's raises for a name that is too long)
            if path.suffix or len(path.parts) > 1:
                beside = map(str, path.parent.glob("*"))
                raise refuse(f'There is no file or folder "{source}".', suggest(source, beside)) from None
            raise
    if path.suffix.lower() == ZIP and path.is_file():
        return files_in_zip(path, source), ()
    if any(file.stem.lower() == "game" and _is_yaml(file.name) for file in path.glob("*")):
        return GameFolder(path).copied(), ()
    from generator.documents.new.book import book_game

    return book_game(path, name)


def _is_yaml(name: str) -> bool:
    return name.lower().endswith(YAML_SUFFIXES)
