"""The documents that are put together from others: the booklet and the pack."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from generator.content.game import Game
from generator.layout.documents import AnyDocument
from generator.pages.adventure import pages_before_handouts
from generator.pages.book.rulebook import book
from generator.pages.pack import Listing, front_page
from generator.pages.paper import PrintOptions
from generator.pages.rendering.renderer import titled
from generator.press.assembly import every_other_page, impose, merge
from generator.press.engine import Printed

Press = Callable[[AnyDocument], Printed]
_FOR_PLAYERS, _FOR_GM = "pack_for_players", "pack_for_gm"


class PackPart(NamedTuple):
    """A printed document that goes into the pack, with what the pack's front page must know of it."""

    label: str
    printed: Printed
    is_for_players: bool
    has_roster: bool
    is_adventure: bool


def booklet(game: Game, printing: PrintOptions, press: Press) -> Printed:
    """Print the book with two pages to a side, in the order for folding."""
    pages = press(book(game, printing, is_booklet=True))
    sheet = printing.paper_for(game).sheet.landscape
    pdf = impose(pages.pdf, sheet, titled(game, game.labels("booklet")), game.settings.language)
    return Printed("", {}, pdf, pages.pages // 2)


def one_side(game: Game, booklet: Printed, label: str, first: int) -> Printed:
    """Return the fronts of the booklet's sheets if `first` is 0, and their backs if it is 1."""
    pdf = every_other_page(booklet.pdf, first, titled(game, game.labels(label)), game.settings.language)
    return Printed("", {}, pdf, booklet.pages // 2)


def pack(
    game: Game, printing: PrintOptions, press: Press, parts: Sequence[PackPart], seed: str, is_later: bool
) -> Printed:
    """Join the parts into one PDF, behind a front page that lists them."""
    # The front page lists page numbers, which depend on its own length.
    assumed = 1
    while True:
        front = press(front_page(game, printing, _contents(game, parts, assumed), seed, is_later))
        if front.pages <= assumed:
            break
        assumed = front.pages
    labelled = {"pack_inside": front} | {part.label: part.printed for part in parts}
    pdfs = [(game.labels(label), printed.pdf) for label, printed in labelled.items()]
    pdf = merge(pdfs, titled(game, game.labels("pack")), game.settings.language)
    return Printed("", {}, pdf, sum(printed.pages for printed in labelled.values()), labelled)


def _contents(game: Game, parts: Sequence[PackPart], front_pages: int) -> list[Listing]:
    contents = []
    last = front_pages
    for part in parts:
        for label, audience, pages in _runs_of_pages(part):
            contents.append(Listing(game.labels(label), game.labels(audience), last + 1, last + pages))
            last += pages
    return contents


def _runs_of_pages(part: PackPart) -> list[tuple[str, str, int]]:
    """Return each run's label, the label of its readers, and its length.

    A part has two runs when its last pages are for other readers: a roster after sheets, or an adventure's handouts.
    """
    printed = part.printed
    if part.has_roster:
        _, sheets = printed.bookmarks[-1]
        return [(part.label, _FOR_PLAYERS, sheets), ("roster", _FOR_GM, printed.pages - sheets)]
    if part.is_adventure and (own := pages_before_handouts(printed.anchors)):
        return [(part.label, _FOR_GM, own), ("handouts", _FOR_PLAYERS, printed.pages - own)]
    return [(part.label, _FOR_PLAYERS if part.is_for_players else _FOR_GM, printed.pages)]
