"""Starting a game as a copy of another."""

import re
from pathlib import Path

from generator.common import bundled, limits
from generator.common.errors import Mistake, UserError, refuse
from generator.common.names import key, reserved_on_windows
from generator.common.safe_writing import replace_files
from generator.content.folder import YAML_SUFFIXES
from generator.content.project import find_game

_SCHEMA_LINE, _OWN_SCHEMAS = b"$schema=../../schemas/", ".schemas"
_LARGEST = max(limits.PICTURE_BYTES, limits.FONT_BYTES)


def new_game(name: str, source: str, content: Path | None) -> list[Path]:
    """Gives the YAML files written. The copy takes the editor's schemas with it, so it works anywhere."""
    if not re.fullmatch(r"\w([\w' -]{0,60}\w)?", name) or reserved_on_windows(name):
        raise refuse(f'"{name}" cannot be a folder\'s name.', "Use letters, digits and dashes, like my-game.")
    target = (content or Path("content")) / name
    # --game matches names loosely, so a folder that differs only in case or dashes is in the way too.
    for there in target.parent.glob("*"):
        if key(there.name) == key(name) and (not there.is_dir() or any(there.iterdir())):
            raise refuse(f"{there} already exists, and was left as it is.", "Choose another name.")
    own = content and any(key(there.name) == key(source) for there in content.glob("*"))
    original = find_game(source, content if own else None)
    originals, unreadable = original.every_file()
    if unreadable:
        raise UserError(*unreadable)
    files = {}
    for file in originals:
        is_yaml = file.suffix.lower() in YAML_SUFFIXES
        try:
            data = original.read(file.as_posix(), limits.FILE_BYTES if is_yaml else _LARGEST)
        except Mistake as mistake:
            raise UserError(mistake.at(None)) from mistake
        files[target / file] = data.replace(_SCHEMA_LINE, f"$schema={_OWN_SCHEMAS}/".encode(), 1) if is_yaml else data
    schemas = {target / _OWN_SCHEMAS / path.name: path.read_bytes() for path in bundled.SCHEMAS.glob("*.json")}
    replace_files(files | schemas)
    return [path for path in files if path.parent == target]
