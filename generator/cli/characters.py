"""The commands that roll, keep and level characters."""

import json
import sys
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from generator.cli.messages import note, report
from generator.cli.options import CharacterOptions, CommonOptions, Count
from generator.common.errors import refuse
from generator.content.extent import Extent

if TYPE_CHECKING:
    from generator.content.game import Game
    from generator.rules.character import Character
    from generator.rules.making import CharacterOrder
    from generator.saves.stacks import Found

_NO_COST = "This level has no cost to go by."


def roll(
    wanted: CharacterOptions,
    common: CommonOptions,
    count: Count = 1,
    json_wanted: Annotated[bool, Option("--json", help="Print an array of objects.")] = False,
    ask: Annotated[bool, Option("--ask", help="Put each choice and roll to the player.")] = False,
    save: Annotated[Path | None, Option(metavar="FILE", help="Save the character in a new file.")] = None,
) -> None:
    """Independent characters, with exactly the rules' odds, on the terminal."""
    order = wanted.order(count)
    if save:
        from generator.saves.files import require_unused

        if count > 1:
            raise refuse("A file holds one character.", "Leave out --count; or print pregens, and keep the best.")
        require_unused(save)
    game = common.open(extent=Extent.RULES)
    characters = _roll(game, order, ask)
    if save:
        from generator.saves.files import save_new
        from generator.saves.recording import record

        # A seed and number on its sheet would lead `keep` to a pregen, who is someone else.
        save_new(save, record(game, replace(characters[0], seed="")), game.labels("conditions"))
    if json_wanted:
        _print_json(game, characters)
    else:
        _print_text(game, characters)
    asides = sys.stderr if json_wanted else sys.stdout
    if wanted.seed is None or not json_wanted:
        print(f"Seed {order.seed}", file=asides)
    if save:
        print(save, file=asides)


def _roll(game: "Game", order: "CharacterOrder", ask: bool) -> list["Character"]:
    from generator.rules.making import roll_characters

    characters = list(roll_characters(game, order))
    if not ask:
        return characters
    # The roll above has refused any impossible wish, before the player is asked anything.
    from generator.cli.asking import TerminalChooser

    characters = list(roll_characters(game, order, TerminalChooser(game)))
    print(file=sys.stderr)
    return characters


def _print_json(game: "Game", characters: list["Character"]) -> None:
    from generator.views.as_json import as_json

    print(json.dumps([as_json(game, character) for character in characters], indent=1))


def _print_text(game: "Game", characters: list["Character"]) -> None:
    from generator.cli.character_text import print_character

    for character in characters:
        print_character(game, character)
        print()


def keep(
    common: CommonOptions,
    seed: Annotated[str, Argument(help="The seed at the foot of the sheet.")],
    numbers: Annotated[list[int], Argument(metavar="NUMBER", help="The number beside it, or several.")],
) -> None:
    """Save pregens in the project's characters folder, to edit and play again."""
    from generator.cli.terminal import say
    from generator.saves.files import keep_record
    from generator.saves.stacks import find_kept

    for found, warnings in [find_kept(seed, number, common.game) for number in numbers]:
        report(warnings)
        if len(found) > 1:
            say(f"{len(found)} different characters were printed with that seed and number. Each is kept.")
        for one in found:
            path, remark = keep_record(one.record, one.conditions)
            say(f"{_who(one, len(found) > 1)}. {remark}".strip())
            print(path)


def _who(found: "Found", has_namesakes: bool) -> str:
    record = found.record
    name = record["name"] or f"No. {record['number']}"
    who = f"{name}, level {record['level']}"
    if has_namesakes:
        held = (one if isinstance(one, str) else one["name"] for one in record["features"] + record["items"])
        who += f", printed {datetime.fromtimestamp(found.printed):%Y-%m-%d %H:%M}, with {', '.join(held)}"
    return who


def level_up(
    common: CommonOptions,
    files: Annotated[list[Path], Argument(metavar="FILE", help="Saved characters, or a folder of them.")],
    ask: Annotated[bool, Option("--ask", help="Put each choice and roll to the player.")] = False,
    seed: Annotated[str | None, Option(help="The same seed gives the same rolls. By default, a new one.")] = None,
) -> None:
    """Raise a saved character one level, or whoever in a folder is due one. Edits and comments stay."""
    from generator.cli.asking import TerminalChooser
    from generator.cli.character_files import open_files
    from generator.cli.character_text import print_changes
    from generator.cli.terminal import say
    from generator.rules.making import new_seed
    from generator.saves.level_costs import is_due, shortfalls
    from generator.saves.levelling import with_a_level
    from generator.saves.rewriting import replace_files

    party = open_files(common, files)
    game, seed, raised = party.game, new_seed() if seed is None else seed, []
    for file, saved, before in party.members:
        name, lacking = before.name or file.path.name, list(shortfalls(game, saved))
        if file.path not in files and not is_due(game, saved):
            say(f"{name} is not due. {' '.join(problem.cause for problem in lacking) or _NO_COST}")
            continue
        common.warn(lacking)
        if ask and len(party.members) > 1:
            say(f"{name}, for level {before.level + 1}:", bold=True, aside=True)
        own_seed = seed if [file.path] == files else f"{seed}/{before.file}"  # Or all would roll alike.
        raised.append((file, before, *with_a_level(game, file, own_seed, TerminalChooser(game) if ask else None)))
    if not raised:
        everyone = party.members[0].file.path.with_name("*.yaml")
        note(f"Nobody is due a level. To give one all the same, name a file in place of the folder, or {everyone}.")
        return
    replace_files([(file, levelled) for file, _, levelled, _ in raised])
    for _, before, _, after in raised:
        print_changes(game, before, after)
    print(f"Seed {seed}", *(file.path for file, *_ in raised), sep="\n")


def face(common: CommonOptions, file: Annotated[Path, Argument(help="A character from keep or roll --save.")]) -> None:
    """Draw another face for a saved character."""
    from generator.cli.character_files import open_files
    from generator.rules.making import new_seed
    from generator.saves.new_faces import another_face, give_face
    from generator.saves.yaml_text import inline

    if file.is_dir():
        raise refuse(f'"{file}" is a folder.', "Name one character's file in it.")
    party = open_files(common, [file])
    [member] = party.members
    give_face(party.game, member.file, another_face(party.game, member.character, new_seed()))
    if member.saved.face:
        note(f"To have the last one back, write in the file: face: {inline(member.character.face)}")
    print(file)
