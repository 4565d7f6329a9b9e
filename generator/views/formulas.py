"""A formula as a player would read it on a sheet."""

import re

from generator.common.names import key
from generator.content.figures import filled_in
from generator.content.game import Game
from generator.content.model.formula import Formula
from generator.content.model.settings import Value

_SIGNS = {"+": "+", "-": "−", "−": "−", "*": "×", "/": "÷", "//": "÷", "(": "(", ")": ")"}


def in_words(game: Game, formula: Formula | None) -> str:
    """Return a formula that is arithmetic on numbers that the sheet shows.

    Any other would read as a program, and gives nothing.
    """
    t = game.labels
    names = {"level": t("level"), "score": t("score")} | {name: stat.name for name, stat in game.stats.items()}
    names |= {name: value.name for name, value in game.values_and_slots.items() if not value.hidden}
    tokens = re.findall(r"[0-9.]+|\w+|//|\S", filled_in(game, formula) if formula else "")
    words = [token if token[0].isdigit() else _SIGNS.get(token) or names.get(key(token), "") for token in tokens]
    text = re.sub(r"(?<=\() | (?=\))", "", " ".join(words)) if all(words) else ""
    return t("rounded_down", sum=text) if "÷" in text else text


def value_hint(game: Game, value: Value, is_blank: bool) -> str:
    """Return a hint for a value with no text: how a player works it out, and why bonuses may not all count."""
    hints = []
    if is_blank and (formula := in_words(game, value.formula)):
        hints.append(formula)
    if most := in_words(game, value.most):
        hints.append(game.labels("at_most", number=most))
    return ", ".join(hints)
