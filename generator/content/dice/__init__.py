"""Dice: what a roll is made of, and how people type it."""

from generator.content.dice.faces import Faces, parse_faces
from generator.content.dice.notation import parse_dice, plain_signs, require_countable, require_few
from generator.content.dice.rolls import MINUS, Comparison, Dice, Die, Pool, signed, spelled, with_minus
from generator.content.dice.stat_dice import STAT_DICE, StatDie, parse_stat_die

__all__ = [
    "MINUS",
    "STAT_DICE",
    "Comparison",
    "Dice",
    "Die",
    "Faces",
    "Pool",
    "StatDie",
    "parse_dice",
    "parse_faces",
    "parse_stat_die",
    "plain_signs",
    "require_countable",
    "require_few",
    "signed",
    "spelled",
    "with_minus",
]
