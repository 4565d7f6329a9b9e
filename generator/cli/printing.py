"""The commands that print."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

from typer import Option

from generator.cli.command import report
from generator.cli.options import Common, Count, Ink, Wanted
from generator.content.problems import UserError

if TYPE_CHECKING:
    from generator.content.game import Game
    from generator.jobs.shop import Shop
    from generator.press.printed import Printed
    from generator.rules.character import Character

STACK = 6


def book(common: Common, ink: Ink) -> None:
    """The rulebook, on half-size pages."""
    _print("book", common.open(), common, ink, lambda shop: shop.book)


def sheet(
    common: Common,
    ink: Ink,
    fillable: Annotated[bool, Option("--fillable", help="With form fields to type in.")] = False,
) -> None:
    """A blank character sheet."""
    _print("sheet", common.open(), common, ink, lambda shop: shop.sheet(), fillable)


def pregens(
    wanted: Wanted,
    common: Common,
    ink: Ink,
    count: Count = STACK,
    roster: Annotated[bool, Option(help="End with a list of them for the GM.")] = True,
) -> None:
    """A varied stack of ready-to-play characters."""
    game, party = _deal(common, wanted, count)
    _print("pregens", game, common, ink, lambda shop: shop.pregens(party, roster))


def screen(common: Common, ink: Ink) -> None:
    """The GM screen."""
    _print("screen", common.open(), common, ink, lambda shop: shop.screen)


def cards(
    common: Common, ink: Ink, backs: Annotated[bool, Option(help="A page of backs behind each page.")] = True
) -> None:
    """Poker-size cards for everything that a character can have."""
    game = common.open()
    _print("cards", game, common, ink, lambda shop: shop.cards(backs))
    print(game.labels("cards_double" if backs else "cards_single"))


def booklet(common: Common, ink: Ink) -> None:
    """The rulebook, arranged for folding and stapling."""
    game = common.open()
    _print("booklet", game, common, ink, lambda shop: shop.booklet())
    print(game.labels("booklet_printing"))


def pack(wanted: Wanted, common: Common, ink: Ink, count: Count = STACK) -> None:
    """All that a first session needs, in one print job."""
    game, party = _deal(common, wanted, count)
    _print("pack", game, common, ink, lambda shop: shop.pack(party))


def _deal(common: Common, wanted: Wanted, count: int) -> tuple["Game", list["Character"]]:
    from generator.rules.making import deal_stack

    order = wanted.order(count)
    game = common.open()
    party = list(deal_stack(game, order))
    print(f"Seed {order.seed}")
    return game, party


def _print(
    name: str,
    game: "Game",
    common: Common,
    ink: Ink,
    job: Callable[["Shop"], "Printed"],
    fillable: bool = False,
) -> None:
    from generator.jobs.outputs import deliver
    from generator.jobs.shop import Shop

    shop = Shop(game, ink.printing(common, fillable))
    printed = job(shop)
    if common.strict and shop.warnings:
        raise UserError(*shop.warnings)
    report(shop.warnings)
    print(*deliver(printed, common.out / game.name, name), sep="\n")
