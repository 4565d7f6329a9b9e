"""The preview's engines. WeasyPrint leaks a little with every line of text, so their processes are replaced."""

from collections.abc import Iterator
from contextlib import contextmanager

from generator.common.errors import UserError
from generator.press.engine import Engine
from generator.press.workers import LoneWorker


class RenewedEngines:
    def __init__(self, count: int = 2, jobs_of_a_worker: int = 30) -> None:
        self._count, self._jobs_of_a_worker = count, jobs_of_a_worker
        self._workers: list[LoneWorker] = []
        self._jobs = 0

    @contextmanager
    def lent(self) -> Iterator[list[Engine]]:
        """Lend the engines for one job. After one that fails or is dropped, the workers may be busy, so they go."""
        if not self._workers:
            self._start()
        try:
            yield [worker.engine for worker in self._workers]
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
        self._start()  # They import WeasyPrint while the user writes.

    def stop(self) -> None:
        while self._workers:
            self._workers.pop().stop()

    def _start(self) -> None:
        self._jobs = 0
        self._workers.extend(LoneWorker() for _ in range(self._count))
