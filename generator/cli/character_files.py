"""Opening character files together with the game that they name."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from generator.cli.messages import report
from generator.cli.options import CommonOptions
from generator.common.errors import Problem, UserError, in_order
from generator.common.names import key, suggest
from generator.content.game import Game
from generator.rules.character import Character
from generator.saves.files import CharacterFile, read_file
from generator.saves.model import SavedCharacter
from generator.saves.restoring import restore


def open_files(common: CommonOptions, paths: Sequence[Path]) -> tuple[Game, list[tuple[CharacterFile, Character]]]:
    """Every problem of every file is told at once."""
    files = [read_file(path) for path in paths]
    problems = [problem for file in files for problem in file.problems]
    read = [(file, file.saved) for file in files if file.saved]
    if not read:
        raise UserError(*problems)
    first = read[0][1]
    try:
        game = _game_of(common, first)
    except UserError as error:
        raise UserError(*problems, *error.problems) from error
    opened, variants = [], []
    for file, saved in read:
        if key(saved.game) != key(game.name):
            problems.append(_other_game(common, saved, game))
            continue
        variants.append(set(_variants(game, saved, problems)))
        restored = restore(game, saved)
        problems += restored.problems
        opened.append((file, restored.character))
    if any(common.strict or not problem.warning for problem in problems):
        raise UserError(*problems)
    report(in_order(problems))
    # Each sheet's foot names the variants, so only those that are true of every sheet are turned on.
    return game.with_variants([*game.variants, *sorted(set.intersection(*variants))]), opened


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
    return Problem(cause, "Print each game's characters with a command of their own.", saved.where("game"))


def _variants(game: Game, saved: SavedCharacter, problems: list[Problem]) -> Iterator[str]:
    for name in saved.variants:
        if key(name) in map(key, game.settings.variants):
            yield key(name)
        else:
            fix = f"Delete it here. {suggest(name, game.settings.variants) if game.settings.variants else ''}".strip()
            problems.append(Problem(f'This game has no variant "{name}".', fix, saved.where("variants"), warning=True))
