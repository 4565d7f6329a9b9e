"""Mistakes in a game that reads well line by line: dead references, loops, impossible steps."""

from generator.common.errors import Problem
from generator.content.extent import Extent
from generator.content.files.gm_folders import is_for_gm, secret_picture
from generator.content.game import Game
from generator.content.secrets import pictures_named
from generator.content.validation import entries, files, loops, markup, prose, rules
from generator.content.validation.validator import Validator
from generator.content.yaml.to_model import Findings


def validate_game(game: Game, findings: Findings, extent: Extent) -> list[Problem]:
    """Return the game's problems. The players' part, the GM's tables and each adventure are checked in turn."""
    validator = Validator(game, findings)
    _rules_and_words(validator)
    if extent is Extent.RULES:
        return validator.problems + validator.warnings
    adventures = filter(game.gm.is_sound, (*game.gm.notes, *game.gm.adventures.values()))
    for_gm = [validator.for_gm(adventure) for adventure in (None, *adventures)]
    for scope in for_gm:
        _rules_and_words(scope)
    _no_secret_pictures(validator)
    # Pictures and letters mean the same wherever they stand.
    validator.passages += (passage for scope in for_gm for passage in scope.passages)
    markup.validate(validator)
    files.validate(validator)
    return validator.problems + validator.warnings


def _rules_and_words(validator: Validator) -> None:
    for topic in (entries, rules, prose, loops):
        topic.validate(validator)


def _no_secret_pictures(validator: Validator) -> None:
    for passage in validator.passages:
        if "/" not in passage.text:
            continue
        for name in filter(is_for_gm, pictures_named(passage.text)):
            # Only the first word is searched for, since a space may be typed as %20.
            validator.problems.append(secret_picture(name).at(passage.place(name.split()[0])))
