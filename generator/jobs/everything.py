"""Every document of several games."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from generator.content.game import Game
from generator.content.problems import Problem
from generator.jobs.shop import Shop
from generator.pages.edition import Printing
from generator.press.engine import Engine, Progress, with_free_engines
from generator.press.printed import Printed
from generator.rules.character import Character

Lot = Callable[[Shop, Sequence[Character]], dict[str, Printed]]


def _pack_and_its_parts(shop: Shop, party: Sequence[Character]) -> dict[str, Printed]:
    pack = shop.pack(party)
    return {"pregens": pack.parts["pregens"], "screen": pack.parts["screen"], "pack": pack}


# Documents that share work go together, and the longest lots go first.
_LOTS: tuple[Lot, ...] = (
    _pack_and_its_parts,
    lambda shop, _: {"book": (book := shop.book()), "booklet": shop.booklet(book)},
    lambda shop, _: {"sheet": shop.sheet()} | ({"cards": shop.cards()} if shop.game.gainable else {}),
)


def print_everything(
    parties: Mapping[Game, Sequence[Character]], printing: Printing, engines: Sequence[Engine], progress: Progress
) -> tuple[dict[Game, dict[str, Printed]], list[Problem]]:
    """Each game's documents by name, and the typesetter's warnings."""
    documents: dict[Game, dict[str, Printed]] = {game: {} for game in parties}
    warnings: list[Problem] = []
    lots = [(lot, game) for lot in _LOTS for game in parties]

    def run(number: int, engine: Engine) -> None:
        progress("Printing", max(0, number - len(engines) + 1), len(lots))
        lot, game = lots[number]
        documents[game] |= lot(Shop(game, printing, engines=[engine], noted=warnings), parties[game])

    with_free_engines(engines, [partial(run, number) for number in range(len(lots))])
    return documents, warnings
