"""Building documents: each once, and as many at a time as there are engines."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from generator.common.errors import Problem, UserError, errors_in, in_order
from generator.content.game import Game
from generator.content.style.css import has_counters, placed_in_style
from generator.content.style.fonts import missing_glyphs
from generator.documents.catalog import Job
from generator.layout.documents import AnyDocument, PartedDocument, SlottedDocument
from generator.press.engine import Engine, Printed, Progress, with_free_engines
from generator.press.flowing import print_flowing
from generator.press.parts import print_parts
from generator.press.pieces import PieceTypesetter
from generator.press.store import Store
from generator.press.time_limit import within_time_limit
from generator.press.weasy import WeasyEngine


def _unwatched(stage: str, done: int, total: int | None) -> None:
    pass


class Builder:
    def __init__(
        self,
        engines: Sequence[Engine] = (),
        progress: Progress = _unwatched,
        store: Store | None = None,
    ) -> None:
        """Set up a builder. Builders that share a store do not typeset again what one of them has."""
        self._store = store or Store()
        self._engines = engines or [WeasyEngine()]
        self._progress = progress
        self._built: dict[Job, Printed] = {}
        self._warnings: list[Problem] = []
        self.notes: set[str] = set()  # These are worth knowing, but are no fault.

    @property
    def warnings(self) -> tuple[Problem, ...]:
        return in_order(self._warnings)

    def build(self, job: Job) -> Printed:
        return self.build_all([job])[job]

    def build_all(self, jobs: Iterable[Job]) -> dict[Job, Printed]:
        """Print the jobs, after the documents that they are made of. Raise UserError if any has a mistake."""
        jobs = list(jobs)
        problems = [problem for job in jobs for problem in job.problems]
        if errors_in(problems):
            raise UserError(*problems)
        self._warnings += problems
        parts = {job: job.document.parts(job) if job.document.parts else [] for job in jobs}
        for part in (part for job, own in parts.items() if job.document.parts_are_alike for part in own):
            self._side_by_side({part: []})
        first = (part for job, own in parts.items() for part in (own if job.document.parts else [job]))
        self._side_by_side({part: [] for part in first})
        self._side_by_side(parts)
        return {job: self._built[job] for job in parts}

    def _side_by_side(self, parts: Mapping[Job, Sequence[Job]]) -> None:
        """Print each job that is not yet built, slow ones first. `parts` gives each job's finished parts."""
        jobs = sorted((job for job in parts if job not in self._built), key=lambda job: not job.document.is_slow)

        def build(job: Job, engines: Sequence[Engine], progress: Progress) -> None:
            self._warnings += missing_glyphs(job.game, "".join(character.name for character in job.party))
            known = job.as_its_readers_know_it()
            press = partial(self.press, known.game, engines=engines, progress=progress)
            task = partial(job.document.build, known, press, *(self._built[part] for part in parts[job]))
            self._built[job] = within_time_limit(task, f"the {job.name} of {job.game.name}")
            self._warnings += self._built[job].warnings

        def build_among_others(job: Job, engine: Engine) -> None:
            self._progress("Printing", sum(other in self._built for other in jobs), len(jobs))
            build(job, [engine], _unwatched)

        if len(jobs) == 1:
            build(jobs[0], self._engines, self._progress)
        elif jobs:
            with_free_engines(self._engines, [partial(build_among_others, job) for job in jobs])

    def press(
        self,
        game: Game,
        source: AnyDocument,
        engines: Sequence[Engine],
        progress: Progress,
    ) -> Printed:
        """Typeset one document's HTML, and note its warnings."""
        progress("Typesetting", 0, None)
        if isinstance(source, SlottedDocument):
            typesetter = PieceTypesetter(engines, source, self._store)
            from generator.press.slotted import print_slotted  # It is slow to import, so the engines start first.

            printed = print_slotted(typesetter, source, progress)
            self.notes.update(source.notes())
        elif isinstance(source, PartedDocument):
            printed = print_parts(engines, source, self._store, progress)
            self.notes.update(source.notes)
        else:
            # A counter would start afresh in each part.
            printed = print_flowing(engines, source, self._store, progress, is_whole=has_counters(game.folder))
            self.notes.update(source.notes())
        if not game.folder.edition:  # An edition cannot be mended.
            self._warnings += [placed_in_style(game.folder, warning) for warning in printed.warnings]
        return replace(printed, warnings=())
