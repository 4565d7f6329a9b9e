"""Which pages differ from those that are likely on paper, so that only they need be printed again.

Those are the pages of the latest edition. A game that has none is compared with its first build.
"""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path

from generator.common.errors import UserError
from generator.common.invocation import as_typed_here
from generator.content.game import Game
from generator.documents.builder import Builder
from generator.documents.catalog import Job
from generator.documents.page_lists import pages_that_differ, ranges
from generator.press.engine import Engine, Printed
from generator.press.store import Keys, Store
from generator.saves.editions import as_it_was, editions_of, open_edition


def what_changed(
    built: Mapping[Job, Printed], engines: Sequence[Engine], store: Store, first_builds: Store
) -> list[tuple[Game, str]]:
    """Return a sentence on what to print again for each document that can have one, and what it counts from."""
    sentences, since = [], {}
    for job, printed in built.items():
        if not job.document.reprinted_by or job.game.folder.edition:
            continue
        now = _fingerprints_of(printed, store)
        try:
            editions = editions_of(job.game.name)
            on_paper = _of_edition(job, editions[-1], engines, store) if editions else _of_first(job, now, first_builds)
        except UserError as error:
            since[job.game] = f"The pages were not compared with the latest edition. {error.problems[0].cause}"
            continue
        if on_paper:
            before, since[job.game] = on_paper
            sentences.append((job.game, _worded(f"{job.file_name}.pdf", before, now, job.document.reprinted_by)))
    return [*sentences, *since.items()]


def _of_edition(job: Job, path: Path, engines: Sequence[Engine], store: Store) -> tuple[list[str], str]:
    """Return the fingerprints of the latest edition's pages, which are typeset only once, and a sentence on them."""
    facts = path.stat()
    name = Keys({})(_version(job), str(path.resolve()), facts.st_size, facts.st_mtime_ns)
    if not (stored := store.get(name)):
        earlier = replace(job, game=as_it_was(job.game, open_edition(job.game.name)))
        stored = store.put(name, _fingerprints_of(Builder(engines, store=store).build(earlier), store))
    return stored[0], f'That is since the edition "{path.stem}".'


def _of_first(job: Job, now: list[str], first_builds: Store) -> tuple[list[str], str] | None:
    """Return the fingerprints of the first build's pages and a sentence on them, or None if this is that build."""
    # This key leaves out the typesetter, because an upgrade does not change what is on paper.
    name = hashlib.sha256(repr((_version(job), str(job.game.folder.path.resolve()))).encode()).hexdigest()
    if not (stored := first_builds.get(name)):
        first_builds.put(name, [now, date.today().isoformat()])
        return None
    before, day = stored[0]
    afresh = as_typed_here("When you have printed it, count afresh from there: saddlestitch edition NAME")
    return before, f"That is since the first build, on {day}. {afresh}"


def _version(job: Job) -> str:
    return repr((job.name, job.printing, job.game.variants))


def _fingerprints_of(printed: Printed, store: Store) -> list[str]:
    name = Keys({})(hashlib.sha256(printed.pdf).hexdigest())
    return list((store.get(name) or store.put(name, printed.fingerprints))[0])


def _worded(name: str, before: Sequence[str], now: Sequence[str], unit: str) -> str:
    """Return a sentence on what differs. The `unit` is "page", or "sheet" for what is printed on both sides."""
    pages = pages_that_differ(before, now)
    length = "" if len(now) == len(before) else f" It has {len(now)} pages, and had {len(before)}."
    if not pages:
        return f"No {unit} of {name} changed.{length}"
    if unit == "sheet":
        sheets = sorted({(page + 1) // 2 for page in pages})
        pages = [page for sheet in sheets for page in (2 * sheet - 1, 2 * sheet)]
        which = f"{_listed('sheet', sheets)} ({_listed('page', pages)} of the file)"
    else:
        which = _listed("page", pages)
    if len(pages) == len(now):
        return f"Every {unit} of {name} changed.{length}"
    return f"Changed in {name}: {which}.{length}"


def _listed(noun: str, numbers: Sequence[int]) -> str:
    return f"{noun}s {ranges(numbers)}" if len(numbers) > 1 else f"{noun} {ranges(numbers)}"
