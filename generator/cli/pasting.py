"""The command that takes a player's marks into their character's file."""

import sys
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, confirm

from generator.cli.options import CommonOptions
from generator.common import limits
from generator.common.errors import refuse


def paste(
    common: CommonOptions,
    files: Annotated[
        list[Path] | None, Argument(help="Characters' files or folders. By default, the project's characters.")
    ] = None,
    marks: Annotated[Path | None, Option(metavar="FILE", help="Read the marks from a file.")] = None,
    yes: Annotated[bool, Option("--yes", help="Make the changes without asking.")] = False,
) -> None:
    """Take the marks that players copied from their phones into their characters' files."""
    from generator.cli.character_files import open_files
    from generator.cli.terminal import say
    from generator.content.files.project import CHARACTERS, in_project
    from generator.saves.files import files_named, read_file
    from generator.saves.marks_text import messages_in
    from generator.saves.pasting import file_for, paste_marks

    text = _read(marks)
    folder = in_project(CHARACTERS)
    everyone = list(map(read_file, files_named(files or ([folder] if folder.is_dir() else []))))
    party = open_files(common, [file_for(message, everyone).path for message in messages_in(text)])
    game, theirs = party.game, [member.file for member in party.members]
    pasted = paste_marks(game, theirs, text)
    for line in pasted.lines:
        say(line, bold=not line.startswith(" "))
    if not pasted.paths:
        return
    if yes or (sys.stdin.isatty() and confirm("Make these changes?", default=True)):
        print("Written:", *paste_marks(game, theirs, text, write=True).paths, sep="\n")
    else:
        raise refuse("Nothing was written.", "To make these changes, run this again and add --yes.")


def _read(path: Path | None) -> str:
    """Return the text of the file, or else what is typed or piped in."""
    if path:
        try:
            with path.open("rb") as file:
                data = file.read(limits.FILE_BYTES + 1)
        except OSError as error:
            raise refuse(f'"{path}" cannot be read: {error.strerror}.', "Name a file of a player's marks.") from error
    elif sys.stdin.isatty():
        finish = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        print(f"Paste the players' messages. Then press Enter, and {finish}.", file=sys.stderr)
        return sys.stdin.read()
    else:
        data = sys.stdin.buffer.read(limits.FILE_BYTES + 1)
    return data.decode("utf-16" if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) else "utf-8", "replace")
