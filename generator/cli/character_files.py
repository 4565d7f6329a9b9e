"""Opening character files together with the game that they name."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from generator.cli.messages import notes
from generator.cli.options import CommonOptions
from generator.common.errors import Problem, UserError, errors_in, refuse
from generator.common.names import key, suggest
from generator.content.game import Game
from generator.content.model.labels import Labels
from generator.rules.character import Character
from generator.saves.conditions import words_for_conditions
from generator.saves.files import CharacterFile, files_named, parse_file, read_file
from generator.saves.model import SavedCharacter
from generator.saves.portraits import portrait_of
from generator.saves.restoring import restore


def open_files(common: CommonOptions, paths: Sequence[Path]) -> tuple[Game, list[tuple[CharacterFile, Character]]]:
    """Return the characters' game, and each file with its character. Every problem of every file is told at once."""
    files = _read_files(common, paths)
    game = _game_of_the_first(common, files)
    files = [_read_again_for(game, file) for file in files]
    problems = [problem for file in files for problem in file.problems]
    game = _with_shared_variants(game, [file.saved for file in files if file.saved], problems)
    opened, remarks = [], []
    for file in files:
        saved = file.saved
        if not saved:
            continue
        if key(saved.game) != key(game.name):
            problems.append(_other_game(common, saved, game))
            continue
        restored = restore(game, saved)
        problems += restored.problems
        remarks += restored.remarks
        portrait = portrait_of(game, file.path, saved, problems)
        opened.append((file, replace(restored.character, file=file.path.stem, portrait=portrait)))
    if errors_in(problems):
        raise UserError(*problems)
    common.warn(problems)
    notes(remarks)
    return game, opened


def open_party(common: CommonOptions, paths: Sequence[Path]) -> tuple[Game, list[Character]]:
    """Return the game, worded for these saved characters, and the characters.

    They are no stack to pick from, and this need not be their first session.
    """
    game, opened = open_files(common, paths)
    labels = Labels({**game.labels.words, "pregens": game.labels("our_party"), "pack": game.labels("pack_party")})
    return replace(game, labels=labels, players=len(opened)), [character for _, character in opened]


def _read_files(common: CommonOptions, paths: Sequence[Path]) -> list[CharacterFile]:
    """Read the files and the folders. From a folder, --game takes only that game's characters."""
    named = files_named(paths)
    files = [file for file in map(read_file, named) if named[file.path] or _may_be_for(common.game, file)]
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


def _read_again_for(game: Game, file: CharacterFile) -> CharacterFile:
    """Parse a file again if it had problems, since a key that was unknown may be the game's word for conditions."""
    if file.saved and file.problems:
        return parse_file(file.path, file.data, words_for_conditions(game))
    return file


def _may_be_for(game: str | None, file: CharacterFile) -> bool:
    return not game or not file.saved or key(file.saved.game) == key(game)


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


def _with_shared_variants(game: Game, party: Sequence[SavedCharacter], problems: list[Problem]) -> Game:
    """Return the game with the variants that all of its characters have, since one set of rules is printed."""
    own = {saved: set(_variants(game, saved, problems)) for saved in party if key(saved.game) == key(game.name)}
    shared = set.intersection(*own.values()) if own else set()
    for saved, names in own.items():
        for name, variant in game.variants_called(names - shared - set(game.variants)).items():
            if variant.changes:
                cause = f'Not everyone here has the variant "{name}", so the numbers that it sets are not used.'
                fix = f"To use them for everyone, add --variant {name}."
                problems.append(Problem(cause, fix, saved.where("variants"), warning=True))
    return game.with_variants([*game.variants, *sorted(shared)])


def _variants(game: Game, saved: SavedCharacter, problems: list[Problem]) -> Iterator[str]:
    """Yield the keys of the character's variants that the game has, and add a warning for each of the others."""
    for name in saved.variants:
        if key(name) in map(key, game.settings.variants):
            yield key(name)
        else:
            fix = f"Delete it here. {suggest(name, game.settings.variants) if game.settings.variants else ''}".strip()
            problems.append(Problem(f'This game has no variant "{name}".', fix, saved.where("variants"), warning=True))
