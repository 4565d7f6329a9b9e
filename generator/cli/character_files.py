"""Opening character files together with the game that they name."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from generator.cli.messages import notes
from generator.cli.options import CommonOptions
from generator.common.errors import Problem, UserError, refuse
from generator.content.game import Game
from generator.rules.character import Character
from generator.saves.files import CharacterFile, files_named, read_file
from generator.saves.model import SavedCharacter
from generator.saves.party import Party, is_for, party_of


def open_files(common: CommonOptions, paths: Sequence[Path]) -> Party:
    """Return the characters and their game, and report their warnings. Every problem of every file is told at once."""
    files = _read_files(common, paths)
    game = _game_of_the_first(common, files)
    strangers = [_other_game(common, file.saved, game) for file in files if file.saved and not is_for(game.name, file)]
    party = party_of(game, [file for file in files if is_for(game.name, file)], strangers)
    common.warn(party.warnings)
    notes(party.remarks)
    return party


def open_party(common: CommonOptions, paths: Sequence[Path]) -> tuple[Game, list[Character]]:
    """Return the game, worded for these saved characters, and the characters."""
    party = open_files(common, paths)
    return party.game_to_print, party.characters


def _read_files(common: CommonOptions, paths: Sequence[Path]) -> list[CharacterFile]:
    """Read the files and the folders. From a folder, --game takes only that game's characters."""
    named = files_named(paths)
    files = [file for file in map(read_file, named) if named[file.path] or is_for(common.game, file)]
    if not files:
        raise refuse(f'None of these characters is for "{common.game}".', "Leave out --game.")
    return files


def _game_of_the_first(common: CommonOptions, files: Sequence[CharacterFile]) -> Game:
    """Open the game of the first file that could be read. If that fails, the files' own problems are raised too."""
    problems = [problem for file in files for problem in file.problems]
    first = next((file.saved for file in files if file.saved), None)
    if not first:
        raise UserError(*problems)
    try:
        return _game_of(common, first)
    except UserError as error:
        raise UserError(*problems, *error.problems) from error


def _game_of(common: CommonOptions, saved: SavedCharacter) -> Game:
    common = replace(common, game=common.game or saved.game)
    try:
        folder = common.folder()
    except UserError as error:
        [problem] = error.problems
        fix = f"{problem.fix} If the game is in another folder, add --content DIR."
        raise UserError(replace(problem, fix=fix, place=saved.where("game"))) from error
    return common.open(folder)


def _other_game(common: CommonOptions, saved: SavedCharacter, game: Game) -> Problem:
    if common.game:
        cause = f'This character is for "{saved.game}", but --game says "{game.name}".'
        return Problem(cause, "Leave out --game, or change this line.", saved.where("game"))
    cause = f'This character is for "{saved.game}", but the first one is for "{game.name}".'
    return Problem(
        cause,
        "Print each game's characters with a command of their own. From a folder, --game NAME picks them.",
        saved.where("game"),
    )
