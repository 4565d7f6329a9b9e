"""Pages and PDFs on request. Each request reads the game afresh, so none is ever stale."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from generator.content.game import Game
from generator.content.problems import Problem, UserError, in_order
from generator.jobs.opening import try_rules
from generator.jobs.shop import Shop
from generator.pages.edition import Printing
from generator.press.printed import Printed
from generator.preview.remembering import Measures, RememberingShop
from generator.rules.character import Character
from generator.rules.making import Order, deal_stack
from generator.rules.steering import reachable
from generator.saves.stacks import store_stack


@dataclass(frozen=True)
class Document:
    title: str
    about: str
    has_stack: bool = False
    has_html: bool = True


DOCUMENTS = {
    "book": Document("Book", "The rulebook, on half-size pages"),
    "sheet": Document("Sheet", "A blank character sheet"),
    "pregens": Document("Pregens", "Ready-to-play characters", has_stack=True),
    "screen": Document("Screen", "The GM screen"),
    "cards": Document("Cards", "Poker-size, with backs"),
    "booklet": Document("Booklet", "The rulebook, to fold and staple", has_html=False),
    "pack": Document("Pack", "All that a first session needs", has_stack=True, has_html=False),
}


@dataclass(frozen=True)
class Proof:
    title: str
    html: str
    problems: Sequence[Problem]


class Proofs:
    """Its `page` and `pdf` raise UserError, and must be called from one thread."""

    def __init__(self, open_game: Callable[[], Game], printing: Printing, strict: bool = False) -> None:
        self._open_game, self._printing, self._strict = open_game, printing, strict
        self._measures: dict[str, Measures] = defaultdict(Measures)
        self._assets: dict[str, Mapping[str, bytes]] = {name: {} for name in DOCUMENTS}

    def page(self, name: str, order: Order) -> Proof:
        game = self._fresh_game()
        shop = RememberingShop(game, self._printing, self._measures[name])
        printed, _ = self._print(name, shop, order)
        self._assets[name] = printed.assets
        problems = [*game.warnings, *shop.warnings]
        try:
            try_rules(game)
        except UserError as error:
            problems += error.problems
        return Proof(game.settings.title, printed.html, in_order(problems))

    def pdf(self, name: str, order: Order) -> bytes:
        game = self._fresh_game()
        printed, party = self._print(name, Shop(game, self._printing), order)
        if party:
            store_stack(game, party)
        return printed.pdf

    def asset(self, address: str) -> bytes | None:
        """A picture or font of the latest pages. No address is ever looked up on the disk."""
        return next((assets[address] for assets in self._assets.values() if address in assets), None)

    def _fresh_game(self) -> Game:
        reachable.cache_clear()  # or it would keep every earlier Game alive
        return self._open_game()

    def _print(self, name: str, shop: Shop, order: Order) -> tuple[Printed, list[Character]]:
        party = list(deal_stack(shop.game, order)) if DOCUMENTS[name].has_stack else []
        printed = shop.document(name, party)
        if self._strict and shop.warnings:
            raise UserError(*shop.warnings)
        return printed, party
