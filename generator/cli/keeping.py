"""Commands for saved characters."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from generator.cli.command import report
from generator.cli.options import Common

if TYPE_CHECKING:
    from generator.content.game import Game
    from generator.rules.character import Character


def keep(
    common: Common,
    seed: Annotated[str, Argument(help="The seed at the foot of the sheet.")],
    number: Annotated[int, Argument(help="The number beside it.")],
) -> None:
    """Save a pregen in ./characters, to edit and play again."""
    from generator.cli.terminal import say
    from generator.saves.files import keep_record
    from generator.saves.stacks import find_kept

    found, warnings = find_kept(seed, number, common.game)
    report(warnings)
    if len(found) > 1:
        say(f"{len(found)} different characters were printed with that seed and number. Each is kept.")
    for one in found:
        path, remark = keep_record(one.record)
        who = f"{one.record['name'] or f'No. {number}'}, level {one.record['level']}"
        if len(found) > 1:
            held = (h if isinstance(h, str) else h["name"] for h in one.record["features"] + one.record["items"])
            who += f", printed {datetime.fromtimestamp(one.printed):%Y-%m-%d %H:%M}, with {', '.join(held)}"
        say(f"{who}. {remark}".strip())
        print(path)


def level_up(
    common: Common,
    file: Annotated[Path, Argument(help="A character from keep or roll --save.")],
    ask: Annotated[bool, Option("--ask", help="Put each choice to the player.")] = False,
    seed: Annotated[str | None, Option(help="The same seed gives the same rolls. By default, a new one.")] = None,
) -> None:
    """Raise a saved character one level, keeping the edits and comments in its file."""
    from generator.cli.asking import Asker
    from generator.cli.party import open_files
    from generator.cli.showing import print_changes
    from generator.rules.making import new_seed
    from generator.saves.levelling import level_file

    game, [(opened, before)] = open_files(common, [file])
    seed = new_seed() if seed is None else seed
    after = level_file(game, opened, seed, Asker(game) if ask else None)
    print_changes(game, before, after)
    print(f"Seed {seed}", file, sep="\n")


def open_characters(common: Common, files: Sequence[Path]) -> tuple["Game", list["Character"]]:
    """The characters in these files, and the game that they name."""
    from generator.cli.party import open_files

    game, opened = open_files(common, files)
    return game, [character for _, character in opened]
