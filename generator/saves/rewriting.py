"""Changing a character's file in place. Any failure leaves every file as it was."""

import os
import stat
from collections.abc import Callable, Sequence

import yaml

from generator.common.errors import Place, UserError, refuse
from generator.common.safe_writing import changing
from generator.content.game import Game
from generator.content.yaml.reader import encoding_of
from generator.saves.conditions import words_for_conditions
from generator.saves.files import CharacterFile, parse_file, read_file
from generator.saves.yaml_text import Editor

_WRITE_IT_OUT = "Write out anything that is copied with & and *, and give each note a label of its own."


def edited(game: Game, file: CharacterFile, edit: Callable[[Editor], None]) -> CharacterFile:
    """Return the file as it would read after the edit, in the encoding that it has. Nothing is written."""
    encoding = encoding_of(file.data)
    text = file.data.decode(encoding)
    bom = "\ufeff" if text.startswith("\ufeff") else ""
    editor = Editor(text.removeprefix(bom))
    try:
        edit(editor)
        data = (bom + editor.text).encode(encoding)
    except (yaml.YAMLError, UnicodeError):
        data = b""  # The result is then no character.
    return parse_file(file.path, data, words_for_conditions(game))


def laid_out_oddly(file: CharacterFile, fix: str = _WRITE_IT_OUT) -> UserError:
    """Return the error for an edit that did not read back as it was meant."""
    cause = "This file is laid out in a way that cannot be changed safely, so it is left as it is."
    return refuse(cause, fix, Place(str(file.path)))


def require_writable(file: CharacterFile) -> None:
    if not os.access(file.path, os.W_OK):
        raise refuse(f"{file.path} is read-only.", "Allow writing to it, or use a copy.")


def replace_files(pairs: Sequence[tuple[CharacterFile, CharacterFile]]) -> None:
    """Put each edited file in the place of the one that it was made from, unless that has changed since."""
    with changing() as changes:
        for folder in sorted({file.path.resolve().parent for file, _ in pairs}):
            changes.lock(folder)
        for file, new in pairs:
            require_writable(file)
            if read_file(file.path).data != file.data:
                fix = "Another command or an editor has saved it. Look at it before you try again."
                raise refuse(f"{file.path} was changed in the meantime, so it is left as it is.", fix)
            target = file.path.resolve()  # A link stays a link.
            changes.write(target, new.data, stat.S_IMODE(target.stat().st_mode))
