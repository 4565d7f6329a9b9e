"""Getting what was printed to the disk, and clearing it away."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from generator.cli.messages import note, some_of
from generator.cli.options import CommonOptions
from generator.common.names import key

if TYPE_CHECKING:
    from generator.content.game import Game
    from generator.documents.outputs import Files
    from generator.rules.character import Character


def write_outputs(out: Path, files: Mapping["Game", "Files"], stacks: Mapping["Game", Sequence["Character"]]) -> None:
    """Write the files and store the stacks together, so that Ctrl-C leaves either the earlier files or the new ones."""
    from generator.common.safe_writing import changing
    from generator.documents.outputs import OutputFolder
    from generator.saves.stacks import storing

    kept: dict[Path, Path] = {}
    try:
        with changing() as changes, storing(changes, stacks):
            for game, own in files.items():
                OutputFolder(out / game.name, changes).write(own, kept.__setitem__)
    finally:
        if len(kept) == 1:
            [(was, now)] = kept.items()
            note(f"{was} may hold changes of yours, so it is kept as {now}")
        elif kept:
            folders = some_of(sorted({path.parent for path in kept.values()}))
            note(f"{len(kept)} files that were in the way may hold changes of yours, so they are kept in {folders}")


def clean(common: CommonOptions) -> None:
    """Delete the outputs that nobody has changed, of every game or of one with --game."""
    from generator.content.files.project import CACHE, FIRST_BUILDS
    from generator.documents import outputs
    from generator.press import store

    out = common.out_folder()
    store.discard(out / CACHE)
    store.discard(out / FIRST_BUILDS)
    there = [path for path in sorted(out.glob("[!.]*")) if not common.game or key(path.name) == key(common.game)]
    left: list[Path] = []
    for path in there:
        left += outputs.clean(path) if path.is_dir() else [path]
    if left:
        # Only the first few are named, and documents mean more to the user than pictures and fonts.
        left.sort(key=lambda file: file.suffix not in (".pdf", ".html"))
        note(f"These stay, since they may hold work of yours: {some_of(left)}. Delete any that you do not need.")
