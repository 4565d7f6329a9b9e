"""Mistakes in a game that reads well line by line: dead references, loops, impossible steps."""

from generator.common.errors import Problem
from generator.content.game import Game
from generator.content.validation import entries, files, loops, markup, prose, rules
from generator.content.validation.validator import Validator
from generator.content.yaml.to_model import Findings


def validate_game(game: Game, findings: Findings) -> list[Problem]:
    validator = Validator(game, findings)
    for topic in (entries, rules, prose, markup, files, loops):
        topic.validate(validator)
    return validator.problems + validator.warnings
