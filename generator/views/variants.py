"""A game's optional rules, as pages print them."""

import re
from typing import NamedTuple

from generator.content.game import Game
from generator.content.markdown.reference_syntax import REFERENCE
from generator.content.model.settings import Variant
from generator.content.references import Figure, references_in


class OptionalRule(NamedTuple):
    name: str
    variant: Variant
    text: str


def optional_rules(game: Game) -> list[OptionalRule]:
    """Return every variant. The figures in its text are its own, whether or not it is turned on."""
    return [
        OptionalRule(_titled(name), variant, _with_own_figures(game, name, variant))
        for name, variant in game.settings.variants.items()
    ]


def rules_in_play(game: Game) -> list[str]:
    """Return a paragraph of Markdown for each variant that is turned on."""
    variants = game.variants_called(game.variants)
    return [f"**{_titled(name)}.** {variant.text}".strip() for name, variant in variants.items()]


def _titled(name: str) -> str:
    return name[:1].upper() + name[1:]


def _with_own_figures(game: Game, name: str, variant: Variant) -> str:
    if not variant.changes or not any(isinstance(found, Figure) for found in references_in(game, variant.text)):
        return variant.text
    changed = game.with_variants([name])

    def figure(typed: re.Match[str]) -> str:
        found = next(references_in(changed, typed[0]), None)
        return found.text if isinstance(found, Figure) else typed[0]

    return REFERENCE.sub(figure, variant.text)
