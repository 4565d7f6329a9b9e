"""The site, together with the documents that it offers for download."""

from collections.abc import Sequence
from dataclasses import replace

from generator.content.secrets import Published
from generator.documents.builder import Builder
from generator.documents.catalog import Audience, every_job
from generator.pages.paper import PrintOptions
from generator.pages.site import site
from generator.rules.character import Character


def build_site(
    builder: Builder, public: Published, printing: PrintOptions, party: Sequence[Character]
) -> dict[str, bytes]:
    """Return the site's files by name. They include the players' documents, without the GM's roster."""
    every = every_job(public.game, printing, party)
    jobs = (replace(job, roster=False) for job in every if job.document.audience is Audience.PLAYERS)
    pdfs = {job.name: printed.pdf for job, printed in builder.build_all(jobs).items()}
    return site(public.game.for_players, [character.for_players for character in party], pdfs)
