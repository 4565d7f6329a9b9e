"""What the rest of the press asks of WeasyPrint: plain data each way, so that it can run in another process."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from functools import cached_property, partial
from queue import SimpleQueue
from typing import Protocol, TypeVar

from generator.common.errors import Problem
from generator.common.stopping import LONGEST_WAIT
from generator.press.part_facts import Batch, FontUse, PartFacts, SharedDrawing, Warnings
from generator.press.weasy import Anchors

T = TypeVar("T")
Progress = Callable[[str, int, int | None], None]  # what is being done, how much of it so far, and of how much


class Engine(Protocol):
    def set_part(
        self, html: str, assets: Mapping[str, bytes], start: float, is_whole: bool, tagged: bool
    ) -> tuple[PartFacts, bytes]:
        """Typeset one part of a document, and return its facts, which include its warnings, and its PDF.

        The PDF lacks page numbers, drawings and the game's fonts. `start` is the height of the empty space with which
        the HTML begins.
        """

    def set_pieces(self, html: str, assets: Mapping[str, bytes]) -> Batch:
        """Typeset the pieces of a sheet or card, which are the children of the body's children, and draw each apart."""

    def expect_pieces(self, html: str, assets: Mapping[str, bytes]) -> None:
        """Get ready for pieces like these, if that can be done while the caller works on."""

    def embed(self, html: str, assets: Mapping[str, bytes], shared: FontUse | SharedDrawing) -> tuple[Warnings, bytes]:
        """Return a font or drawing that parts have left out, as a PDF for `binding`. The HTML declares the fonts."""


def in_threads(tasks: Sequence[Callable[[], T]], threads: int | None = None) -> list[T]:
    """Run tasks that mostly wait on engines in other processes, and return their results in order."""
    return list(started_in_threads(tasks, threads))


def started_in_threads(tasks: Sequence[Callable[[], T]], threads: int | None = None) -> Iterator[T]:
    """Start the tasks, by default all at once. The caller can do other work until it reads the results."""
    if (threads or len(tasks)) <= 1:
        return iter([task() for task in tasks])
    pool = ThreadPoolExecutor(threads or len(tasks))
    futures = [pool.submit(task) for task in tasks]

    def results() -> Iterator[T]:
        try:
            for future in futures:
                while not future.done():
                    wait([future], LONGEST_WAIT)
                yield future.result()
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    return results()


def with_free_engines(engines: Sequence[Engine], tasks: Sequence[Callable[[Engine], T]]) -> list[T]:
    """Give each task in turn the next engine that is free, and return their results in order."""
    free: SimpleQueue[Engine] = SimpleQueue()
    for engine in engines:
        free.put(engine)

    def run(task: Callable[[Engine], T]) -> T:
        engine = free.get()
        try:
            return task(engine)
        finally:
            free.put(engine)

    return in_threads([partial(run, task) for task in tasks], len(engines))


@dataclass(frozen=True)
class Printed:
    html: str
    assets: Mapping[str, bytes]
    pdf: bytes = b""
    pages: int = 0
    parts: Mapping[str, "Printed"] = field(default_factory=dict)  # of a pack, by label
    anchors: Sequence[Anchors] = ()  # each page's, in CSS pixels; for the book and for flowing documents
    warnings: Sequence[Problem] = ()  # the typesetter's, even of pages that were reused
    bookmarks: Sequence[tuple[str, int]] = ()  # each with its page, from 0; for sheets
    advice: str = ""  # for the terminal

    @cached_property
    def fingerprints(self) -> list[str]:
        """A digest of each page, which changes when what the page shows does."""
        from generator.press.fingerprints import fingerprints

        return fingerprints(self.pdf)
