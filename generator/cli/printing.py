"""The commands that print."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from generator.cli.keeping import open_characters
from generator.cli.options import Common, Count, Ink, Wanted
from generator.cli.progress import progress_bar
from generator.cli.run import press_run

if TYPE_CHECKING:
    from generator.content.game import Game
    from generator.rules.character import Character

STACK = 6
_LARGE_STACK = 20  # from here, there are enough pieces to share between two processes


def book(common: Common, ink: Ink) -> None:
    """The rulebook, on half-size pages."""
    with press_run(common, ink) as press:
        press.print("book", common.open(), lambda shop: shop.book())


def sheet(
    common: Common,
    ink: Ink,
    files: Annotated[list[Path] | None, Argument(help="Saved characters.", show_default=False)] = None,
    fillable: Annotated[bool, Option("--fillable", help="With form fields to type in.")] = False,
) -> None:
    """A blank character sheet, or the sheets of saved characters."""
    with press_run(common, ink, fillable=fillable) as press:
        game, characters = open_characters(common, files) if files else (common.open(), [None])
        press.print("sheet", game, lambda shop: shop.sheet(characters))


def pregens(
    wanted: Wanted,
    common: Common,
    ink: Ink,
    count: Count = STACK,
    roster: Annotated[bool, Option(help="End with a list of them for the GM.")] = True,
) -> None:
    """A varied stack of ready-to-play characters."""
    with press_run(common, ink, processes=2 if count >= _LARGE_STACK else 1) as press:
        game, party = _deal(common, wanted, count)
        press.print("pregens", game, lambda shop: shop.pregens(party, roster), party)


def screen(common: Common, ink: Ink) -> None:
    """The GM screen."""
    with press_run(common, ink) as press:
        press.print("screen", common.open(), lambda shop: shop.screen())


def cards(
    common: Common, ink: Ink, backs: Annotated[bool, Option(help="A page of backs behind each page.")] = True
) -> None:
    """Poker-size cards for everything that a character can have."""
    with press_run(common, ink) as press:
        press.print("cards", game := common.open(), lambda shop: shop.cards(backs))
    print(game.labels("cards_double" if backs else "cards_single"))


def booklet(common: Common, ink: Ink) -> None:
    """The rulebook, arranged for folding and stapling."""
    with press_run(common, ink) as press:
        press.print("booklet", game := common.open(), lambda shop: shop.booklet())
    print(game.labels("booklet_printing"))


def pack(wanted: Wanted, common: Common, ink: Ink, count: Count = STACK) -> None:
    """All that a first session needs, in one print job."""
    with press_run(common, ink, processes=2) as press:
        game, party = _deal(common, wanted, count)
        press.print("pack", game, lambda shop: shop.pack(party), party)


def all_(wanted: Wanted, common: Common, ink: Ink, count: Count = STACK) -> None:
    """Every document of every game, or of one with --game."""
    with press_run(common, ink, processes=2) as press:
        from generator.content.folder import content_folder, games_in
        from generator.jobs.everything import print_everything
        from generator.rules.making import deal_stack

        order = wanted.order(count)
        names = () if common.game else games_in(content_folder(common.content))
        games = [replace(common, game=name).open() for name in names] or [common.open()]
        # One --level serves them all: a game without levels stays at the first.
        parties = {g: list(deal_stack(g, order if g.settings.level_up else replace(order, level=1))) for g in games}
        print(f"Seed {order.seed}")
        with progress_bar() as progress:
            documents, warnings = print_everything(parties, ink.printing(common), press.engines, progress)
        common.heed(warnings)
        for game, party in parties.items():
            press.deliver(game, dict(sorted(documents[game].items())), party)


def _deal(common: Common, wanted: Wanted, count: int) -> tuple["Game", list["Character"]]:
    from generator.rules.making import deal_stack

    order = wanted.order(count)
    game = common.open()
    party = list(deal_stack(game, order))
    print(f"Seed {order.seed}")
    return game, party
