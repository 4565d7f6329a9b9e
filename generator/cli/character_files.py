"""Opening character files together with the game that they name."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from generator.cli.messages import notes, report
from generator.cli.options import CommonOptions
from generator.common.errors import Problem, UserError, in_order, refuse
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
    """Every problem of every file is told at once. From a folder, --game takes only that game's characters."""
    named = files_named(paths)
    files = [file for file in map(read_file, named) if named[file.path] or _may_be_for(common.game, file)]
    if not files:
        raise refuse(f'None of these characters is for "{common.game}".', "Leave out --game.")
    problems = [problem for file in files for problem in file.problems]
    if not (first := next((file.saved for file in files if file.saved), None)):
        raise UserError(*problems)
    try:
        game = _game_of(common, first)
    except UserError as error:
        raise UserError(*problems, *error.problems) from error
    # A key that was unknown may be the game's own word for conditions.
    files = [parse_file(f.path, f.data, words_for_conditions(game)) if f.saved and f.problems else f for f in files]
    problems = [problem for file in files for problem in file.problems]
    opened, variants, remarks = [], [], []
    for file, saved in ((file, file.saved) for file in files if file.saved):
        if key(saved.game) != key(game.name):
            problems.append(_other_game(common, saved, game))
            continue
        variants.append(set(_variants(game, saved, problems)))
        restored = restore(game, saved)
        problems += restored.problems
        remarks += restored.remarks
        portrait = portrait_of(game, file.path, saved, problems)
        opened.append((file, replace(restored.character, file=file.path.stem, portrait=portrait)))
    if any(common.strict or not problem.warning for problem in problems):
        raise UserError(*problems)
    report(in_order(problems))
    notes(remarks)
    # Each sheet's foot names the variants, so only those that are true of every sheet are turned on.
    return game.with_variants([*game.variants, *sorted(set.intersection(*variants))]), opened


def open_party(common: CommonOptions, paths: Sequence[Path]) -> tuple[Game, list[Character]]:
    """With the game worded for them: they are no stack to pick from, and this need not be their first session."""
    game, opened = open_files(common, paths)
    labels = Labels({**game.labels.words, "pregens": game.labels("our_party"), "pack": game.labels("pack_party")})
    return replace(game, labels=labels, players=len(opened)), [character for _, character in opened]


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


def _variants(game: Game, saved: SavedCharacter, problems: list[Problem]) -> Iterator[str]:
    for name in saved.variants:
        if key(name) in map(key, game.settings.variants):
            yield key(name)
        else:
            fix = f"Delete it here. {suggest(name, game.settings.variants) if game.settings.variants else ''}".strip()
            problems.append(Problem(f'This game has no variant "{name}".', fix, saved.where("variants"), warning=True))
