"""The book as a print shop takes it: the inside and the cover apart, each with room to be trimmed."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from generator.common.errors import Mistake, Place, Problem, UserError, refuse
from generator.common.names import ascii_slug
from generator.content.game import Game
from generator.content.pictures.formats import PICTURE_SUFFIXES
from generator.documents.combining import Press
from generator.pages.book.cover import BLEED, whole_cover
from generator.pages.book.rulebook import book
from generator.pages.paper import SHOP_EDGE, PrintOptions
from generator.pages.rendering.assets import Assets
from generator.press.engine import Printed
from generator.press.inks import with_plain_inks
from generator.press.trimming import PlacedPicture, only_pages, pictures_under, with_trim
from generator.press.weasy import is_named_for

_SHARP = 300  # Shops ask for this many dots to the inch.
_MOST_STAPLED = 48  # pages


def inside(game: Game, printing: PrintOptions, press: Press) -> Printed:
    # A shop charges no less for faint pictures, so the way to save ink there is to leave out colour.
    grey_only, printing = printing.low_ink, replace(printing, for_print_shop=True, low_ink=False)
    printed = press(book(game, printing))
    if printed.pages > _MOST_STAPLED and not printing.spine:
        glued = press(book(game, replace(printing, spine=1)))  # The gutter may add pages.
        raise refuse(
            f"This book is too thick to staple: it has over {_MOST_STAPLED} pages, so its cover needs a spine.",
            f"Ask the shop's calculator for the spine of {_book_of(game, printing, glued.pages)}. "
            "Then add it, in millimetres, like --spine 5.8.",
        )
    pdf = with_trim(printed.pdf, BLEED, has_bleed=False, edge_mm=SHOP_EDGE, gutter_mm=printing.gutter)
    return _for_the_shop(game, printed, with_plain_inks(pdf, grey_only))


def cover(game: Game, printing: PrintOptions, press: Press) -> Printed:
    # A shop prints the cover in colour, whatever the inside is.
    printed = press(whole_cover(game, replace(printing, low_ink=False)))
    if printed.pages > 1:
        raise refuse("The blurb does not fit on the back cover.", "Shorten it.", game.settings.where("blurb"))
    return _for_the_shop(game, printed, with_plain_inks(with_trim(printed.pdf, BLEED, has_bleed=True), grey_only=False))


def what_to_order(game: Game, printing: PrintOptions, pages: int) -> str:
    binding = f"perfect bound, with a spine of {printing.spine:g} mm" if printing.spine else "saddle stitched"
    ink = "black and white" if printing.low_ink else "colour"
    return f"Order {_book_of(game, printing, pages)}, in {ink}, {binding}. Both files have 0.125 in of bleed."


def _book_of(game: Game, printing: PrintOptions, pages: int) -> str:
    width, height = replace(printing, for_print_shop=False).paper_for(game).folded
    return f"{pages} pages of {width:g} × {height:g} mm ({width / 25.4:.3g} × {height / 25.4:.3g} in)"


def _for_the_shop(game: Game, printed: Printed, pdf: bytes) -> Printed:
    return Printed("", {}, only_pages(pdf), printed.pages, warnings=tuple(_blurred(game, printed)))


def _blurred(game: Game, printed: Printed) -> Iterator[Problem]:
    """Yield a warning for each picture that has too few pixels for its printed size."""
    worst_last = sorted(pictures_under(_SHARP, printed.pdf), key=lambda placed: -placed.dots_per_inch)
    worst_of_each = {_file_of(game, placed, printed.assets): placed for placed in worst_last}
    for name, placed in worst_of_each.items():
        needed = round(placed.pixels_wide * _SHARP / placed.dots_per_inch)
        where = f"on page {placed.page}" if printed.pages > 1 else "on the cover"
        cause = f"This picture prints at {placed.dots_per_inch:.0f} dpi {where}, and shops ask for {_SHARP}."
        place = Place(game.folder.label(name)) if name else None
        yield Problem(cause, f"Use a copy that is at least {needed:,} pixels wide.", place, warning=True)


def _file_of(game: Game, placed: PlacedPicture, addresses: Iterable[str]) -> str:
    """Return the name of the game's file that holds the picture, or "" if it is inside a drawing."""
    address = next((address for address in addresses if is_named_for(placed.name, address)), "")
    assets = Assets(game.folder, game.settings.look)
    files, _ = game.folder.every_file()
    alike = (f for f in files if f.suffix.lower() in PICTURE_SUFFIXES and f"/{ascii_slug(f.stem)}-" in address)
    for file in alike:
        with suppress(Mistake, UserError):  # It may be a namesake that the book does not use.
            if assets.picture(file.as_posix()) == address:
                return file.as_posix()
    return ""
