"""The documents that are put together from others: the booklet, the pack and the site."""

from collections.abc import Callable, Mapping, Sequence

from generator.content.secrets import Published
from generator.documents.builder import Builder
from generator.documents.catalog import Audience, Job, every_job
from generator.layout.documents import FlowingDocument
from generator.pages.book import fillers, front_matter
from generator.pages.pack import Listing, front_page
from generator.pages.paper import PrintOptions
from generator.pages.renderer import titled
from generator.pages.site import site
from generator.press.assembly import impose, merge
from generator.press.engine import Printed
from generator.press.repaging import pages_of_anchors, with_first_pages
from generator.rules.character import Character

Press = Callable[[FlowingDocument], Printed]


def booklet(job: Job, press: Press, book: Printed) -> Printed:
    game, missing = job.game, -book.pages % 4
    filling = press(fillers(game, job.printing, missing)).pdf if missing else b""
    pages = _renumbered(press, book, missing) if missing and game.settings.credits else book.pdf
    sheet = job.printing.paper_for(game).sheet.landscape
    pdf = impose(pages, filling, sheet, titled(game, game.labels("booklet")), game.settings.language)
    return Printed("", {}, pdf, (book.pages + missing) // 2)


def _renumbered(press: Press, book: Printed, added: int) -> bytes:
    """The contents give the page of the back cover, which follows the fillers. Only they are typeset again."""
    places: dict[int, list[str]] = {}
    for anchor, page in pages_of_anchors(book.pdf).items():
        places.setdefault(page + added * (page == book.pages), []).append(anchor)
    front = press(front_matter(book.html, book.assets, places))
    return with_first_pages(book.pdf, front.pdf, min(front.pages - len(places), book.pages - 1))


def pack(job: Job, press: Press, parts: Mapping[Job, Printed]) -> Printed:
    game, t = job.game, job.game.labels
    labelled = {part.document.label_in_pack or part.name: printed for part, printed in parts.items()}
    seed = "" if job.has_saved_party else job.party[0].seed
    # The front page lists page numbers, which depend on its own length.
    assumed, front = 0, Printed("", {}, pages=1)
    while front.pages > assumed:
        assumed = last = front.pages
        contents = []
        for part, (label, printed) in zip(parts, labelled.items(), strict=True):
            audience = t("pack_for_players" if part.document.audience is Audience.PLAYERS else "pack_for_gm")
            contents.append(Listing(t(label), audience, last + 1, last := last + printed.pages))
        front = press(front_page(game, job.printing, contents, seed))
    labelled = {"pack_inside": front} | labelled
    pdf = merge(
        [(t(label), part.pdf) for label, part in labelled.items()], titled(game, t("pack")), game.settings.language
    )
    return Printed("", {}, pdf, sum(part.pages for part in labelled.values()), labelled)


def build_site(
    builder: Builder, public: Published, printing: PrintOptions, party: Sequence[Character]
) -> dict[str, bytes]:
    offered = (Audience.PLAYERS,) if public.screen_secret else (Audience.PLAYERS, Audience.GM)
    jobs = (job for job in every_job(public.game, printing, party) if job.document.audience in offered)
    pdfs = {job.name: printed.pdf for job, printed in builder.build_all(jobs).items()}
    return site(public.game.for_players, party, pdfs)
