"""Dice that name a stat, and stats that are dice."""

from generator.common.names import key, suggest
from generator.content.dice.stat_dice import STAT_DICE, StatDie
from generator.content.game import typed_dice
from generator.content.model.base import Part
from generator.content.model.checks import DAMAGE, Band, Check, Edge
from generator.content.model.entries import Entry
from generator.content.model.steps import ANY_STAT, EACH_STAT, RANDOM_STAT, Step
from generator.content.validation.validator import Validator


def validate(validator: Validator) -> None:
    game = validator.game
    for part, field, dice in typed_dice(validator.parts):
        if isinstance(part, Check | Edge):  # checks.py has the rules for their dice.
            continue
        for name, use in dice.uses():
            if isinstance(part, Band):
                validator.known("name in a fight called", name, [DAMAGE], part.where(field))
                continue
            is_die = game.largest_die is not None and key(name) in game.stats
            if key(name) != "level" and not game.has_number(key(name)) and not validator.unread(name):
                names = (*(stat.name for stat in game.stats.values()), *game.settings.values, "level")
                fix = suggest(name, (known.replace(" ", "_") for known in names))
                validator.report(
                    f'This is not a dice roll: "{name}" is no stat or value.', fix, part.where(field), missing=name
                )
            elif use == "many" and is_die:
                validator.report(f"{name} is a die, not a number of dice.", f'Write "{name} die".', part.where(field))
    # A misspelt check may seem to say that stats are dice.
    if not any(p.place == check.where("dice") for p in validator.problems for check in game.settings.checks):
        _stats_as_dice(validator)


def _stats_as_dice(validator: Validator) -> None:
    for step in validator.every(Step):
        for number in step.assign:
            _die_or_number(validator, number, EACH_STAT, step, "assign")
        if step.most is not None:
            _die_or_number(validator, step.most, step.target, step, "most")
        if step.roll and _is_die(validator, step.target):
            fix = 'Share out dice with "assign: [d8, d6]", or step one up with "add: 1".'
            validator.report("Stats are dice in this game, so a roll cannot be added to one.", fix, step.where("roll"))
    for entry in validator.every(Entry):
        for name, bonus in entry.bonus.items():
            if isinstance(bonus, StatDie):
                _die_or_number(validator, bonus, name, entry, "bonus")


def _is_die(validator: Validator, target: str) -> bool:
    game = validator.game
    return game.largest_die is not None and key(target) in (*game.stats, EACH_STAT, ANY_STAT, RANDOM_STAT)


def _die_or_number(validator: Validator, number: int, target: str, part: Part, field: str) -> None:
    if _is_die(validator, target) and not isinstance(number, StatDie):
        fix = f"Write d{number}." if number in STAT_DICE else "Write a die, such as d8."
        validator.report(f"Stats are dice in this game, and {number} is a number.", fix, part.where(field))
    elif isinstance(number, StatDie) and not _is_die(validator, target):
        fix = 'Write a number. Only stats can be dice, in a game whose check has "dice: stat".'
        validator.report(f'"{number}" is not a clear number.', fix, part.where(field))
