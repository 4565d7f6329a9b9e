"""The book as a print shop takes it: the inside and the cover apart, each with room to be trimmed."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from generator.common.errors import Mistake, Place, Problem, UserError, refuse
from generator.common.names import ascii_slug
from generator.content.game import Game
from generator.content.pictures.formats import PICTURE_SUFFIXES
from generator.documents.catalog import Job
from generator.documents.combining import Press
from generator.pages.book.cover import BLEED, spine_width, whole_cover
from generator.pages.book.rulebook import book
from generator.pages.rendering.assets import Assets
from generator.press.engine import Printed
from generator.press.trimming import PlacedPicture, pictures_under, with_trim
from generator.press.weasy import is_named_for

_SHARP = 300  # dots to the inch


def inside(job: Job, press: Press) -> Printed:
    printed = press(book(job.game, replace(job.printing, for_print_shop=True)))
    return _for_the_shop(job.game, printed, has_bleed=False)


def cover(job: Job, press: Press, inside: Printed) -> Printed:
    printed = press(whole_cover(job.game, job.printing, inside.pages))
    if printed.pages > 1:
        raise refuse("The blurb does not fit on the back cover.", "Shorten it.", job.game.settings.where("blurb"))
    return _for_the_shop(job.game, printed, has_bleed=True)


def what_to_order(job: Job, pages: int) -> str:
    (width, height), spine = job.printing.paper_for(job.game).folded, spine_width(pages)
    size = f"{width:g} × {height:g} mm ({width / 25.4:.3g} × {height / 25.4:.3g} in)"
    binding = f"perfect bound, with a spine of {spine:g} mm" if spine else "saddle stitched"
    return f"Order {pages} pages of {size}, {binding}. Both files have 0.125 in of bleed."


def _for_the_shop(game: Game, printed: Printed, has_bleed: bool) -> Printed:
    pdf = with_trim(printed.pdf, BLEED, has_bleed)
    return Printed("", {}, pdf, printed.pages, warnings=tuple(_blurred(game, printed)))


def _blurred(game: Game, printed: Printed) -> Iterator[Problem]:
    worst_last = sorted(pictures_under(_SHARP, printed.pdf), key=lambda placed: -placed.dots_per_inch)
    for name, placed in {_file_of(game, placed, printed.assets): placed for placed in worst_last}.items():
        needed = round(placed.pixels_wide * _SHARP / placed.dots_per_inch)
        where = f"on page {placed.page}" if printed.pages > 1 else "on the cover"
        cause = f"This picture prints at {placed.dots_per_inch:.0f} dpi {where}, and shops ask for {_SHARP}."
        place = Place(game.folder.label(name)) if name else None
        yield Problem(cause, f"Use a copy that is at least {needed:,} pixels wide.", place, warning=True)


def _file_of(game: Game, placed: PlacedPicture, addresses: Iterable[str]) -> str:
    """Empty for a picture that is inside a drawing."""
    address = next((address for address in addresses if is_named_for(placed.name, address)), "")
    assets, (files, _) = Assets(game.folder, game.settings.look), game.folder.every_file()
    alike = (f for f in files if f.suffix.lower() in PICTURE_SUFFIXES and f"/{ascii_slug(f.stem)}-" in address)
    for file in alike:
        with suppress(Mistake, UserError):  # a namesake that the book does not use
            if assets.picture(file.as_posix()) == address:
                return file.as_posix()
    return ""
