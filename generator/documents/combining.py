"""The documents that are put together from others: the booklet, the pack and the site."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from generator.content.secrets import Published
from generator.documents.builder import Builder
from generator.documents.catalog import Audience, Job, every_job
from generator.layout.documents import AnyDocument
from generator.pages.adventure import pages_before_handouts
from generator.pages.book.rulebook import book
from generator.pages.pack import Listing, front_page
from generator.pages.paper import PrintOptions
from generator.pages.rendering.renderer import titled
from generator.pages.site import site
from generator.press.assembly import impose, merge
from generator.press.engine import Printed
from generator.rules.character import Character

Press = Callable[[AnyDocument], Printed]
_FOR_PLAYERS, _FOR_GM = "pack_for_players", "pack_for_gm"


def booklet(job: Job, press: Press, plain: Printed) -> Printed:
    """It comes after the plain book, and so finds the chapters already typeset."""
    game = job.game
    pages, sheet = press(book(game, job.printing, is_booklet=True)), job.printing.paper_for(game).sheet.landscape
    pdf = impose(pages.pdf, sheet, titled(game, game.labels("booklet")), game.settings.language)
    return Printed("", {}, pdf, pages.pages // 2)


def pack(job: Job, press: Press, parts: Mapping[Job, Printed]) -> Printed:
    game, t = job.game, job.game.labels
    labelled = {part.document.label_in_pack or part.name: printed for part, printed in parts.items()}
    seed = "" if job.has_saved_party else job.party[0].seed
    # The front page lists page numbers, which depend on its own length.
    assumed, front = 0, Printed("", {}, pages=1)
    while front.pages > assumed:
        assumed = last = front.pages
        contents = []
        for part, printed in parts.items():
            for label, audience, pages in _runs_of_pages(part, printed):
                contents.append(Listing(t(label), t(audience), last + 1, last := last + pages))
        front = press(front_page(game, job.printing, contents, seed))
    labelled = {"pack_inside": front} | labelled
    pdf = merge(
        [(t(label), part.pdf) for label, part in labelled.items()], titled(game, t("pack")), game.settings.language
    )
    return Printed("", {}, pdf, sum(part.pages for part in labelled.values()), labelled)


def _runs_of_pages(part: Job, printed: Printed) -> list[tuple[str, str, int]]:
    """Return the labels for what each run is and whom it is for, and its length. A part may end with another's."""
    label = part.document.label_in_pack or part.name
    if part.has_roster:
        _, sheets = printed.bookmarks[-1]
        return [(label, _FOR_PLAYERS, sheets), ("roster", _FOR_GM, printed.pages - sheets)]
    if part.adventure and (own := pages_before_handouts(printed.anchors)):
        return [(label, _FOR_GM, own), ("handouts", _FOR_PLAYERS, printed.pages - own)]
    return [(label, _FOR_PLAYERS if part.document.audience is Audience.PLAYERS else _FOR_GM, printed.pages)]


def build_site(
    builder: Builder, public: Published, printing: PrintOptions, party: Sequence[Character]
) -> dict[str, bytes]:
    """It offers the players' documents, and their pregens come without the GM's roster."""
    every = every_job(public.game, printing, party)
    jobs = (replace(job, roster=False) for job in every if job.document.audience is Audience.PLAYERS)
    pdfs = {job.name: printed.pdf for job, printed in builder.build_all(jobs).items()}
    return site(public.game.for_players, [character.for_players for character in party], pdfs)
