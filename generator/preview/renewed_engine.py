"""The preview's engine. WeasyPrint leaks a little with every line of text, so its process is replaced now and then."""

from collections.abc import Iterator
from contextlib import contextmanager

from generator.common.errors import UserError
from generator.press.engine import Engine
from generator.press.workers import LoneWorker


class RenewedEngine:
    def __init__(self, jobs_of_a_worker: int = 30) -> None:
        self._jobs_of_a_worker = jobs_of_a_worker
        self._worker: LoneWorker | None = None
        self._jobs = 0

    @contextmanager
    def lent(self) -> Iterator[Engine]:
        """Lend the engine for one job. After one that fails or is dropped, the worker may be busy, so it goes."""
        worker = self._worker or self._start()
        try:
            yield worker.engine
        except UserError:
            self._renew()
            raise
        except BaseException:
            self.stop()
            raise
        self._jobs += 1
        if self._jobs >= self._jobs_of_a_worker:
            self._renew()

    def _renew(self) -> None:
        self.stop()
        self._start()  # It imports WeasyPrint while the user writes.

    def stop(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            worker.stop()

    def _start(self) -> LoneWorker:
        self._worker, self._jobs = LoneWorker(), 0
        return self._worker
