"""Trying a game's own templates, which can be judged only by using them."""

from generator.content.game import Game
from generator.content.names import suggest
from generator.content.problems import Place, Problem
from generator.jobs.shop import Shop
from generator.pages.edition import Printing
from generator.pages.sandbox import OVERRIDES, bundled_templates
from generator.pages.site import site
from generator.rules.making import Order, deal_stack


def try_templates(game: Game) -> list[Problem]:
    """Raises UserError for a template that fails, and gives the warnings."""
    shop = Shop(game, Printing())
    party = list(deal_stack(game, Order("check", 2)))
    shop.pack(party)
    if game.gainable:
        shop.cards()
    shop.booklet()
    site(game, party, {"book": b""})
    own = {name: game.folder.read(f"{OVERRIDES}/{name}") for name in game.folder.names(OVERRIDES)}
    unused = (n for n in own if n not in bundled_templates() and not any(n.encode() in data for data in own.values()))
    return [
        *shop.warnings,
        *(
            Problem(
                "No template has this name.",
                suggest(name, bundled_templates()),
                Place(game.folder.label(f"{OVERRIDES}/{name}")),
                True,
            )
            for name in unused
        ),
    ]
