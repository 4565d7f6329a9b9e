"""Running one job at a time, since there is one engine. Jobs run on the main thread, where Ctrl-C can stop them."""

import asyncio
import gc
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from functools import partial
from queue import Empty, SimpleQueue
from threading import Event
from typing import Any, TypeVar

from generator.common.errors import refuse
from generator.common.stopping import stoppable

T = TypeVar("T")
_LULL = 1.0  # seconds
_PATIENCE = 1.0  # seconds; a shorter job is quicker to finish than to recover from
_MOST_JOBS_UNCOLLECTED = 8
_STOPPED = "The preview has stopped.", "Start it again."


class JobQueue:
    def __init__(self) -> None:
        self._waiting: SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = SimpleQueue()

    async def do(self, job: Callable[[], T]) -> T:
        result: Future[T] = Future()
        self._waiting.put((job, result))
        return await asyncio.wrap_future(result)

    async def do_unless(self, unwanted: Awaitable[object], job: Callable[[], T]) -> T:
        """Do the job, but drop it if `unwanted` comes first. It must write nothing, as it can be stopped anywhere."""
        dropped, error = Event(), refuse("Nobody is waiting for this.")
        doing = asyncio.ensure_future(self.do(partial(stoppable, job, _PATIENCE, dropped.is_set, error)))
        leaving = asyncio.ensure_future(unwanted)
        try:
            await asyncio.wait([doing, leaving], return_when=asyncio.FIRST_COMPLETED)
            if not doing.done():
                raise error
            return doing.result()
        finally:
            dropped.set()
            doing.cancel()
            leaving.cancel()

    def work_while(self, is_open: Callable[[], bool]) -> None:
        # The command line all but turns the collector off, so garbage is collected here, when nobody is waiting.
        gc.freeze()
        uncollected = 0
        while is_open():
            try:
                _finish(*self._waiting.get(timeout=_LULL))
                uncollected += 1
                due = uncollected >= _MOST_JOBS_UNCOLLECTED
            except Empty:
                due = uncollected > 0
            if due:
                gc.collect()
                uncollected = 0

    def turn_away(self) -> None:
        """Fail each job that is waiting."""
        while not self._waiting.empty():
            if (result := self._waiting.get()[1]).set_running_or_notify_cancel():
                result.set_exception(refuse(*_STOPPED))


def _finish(job: Callable[[], T], result: Future[T]) -> None:
    if not result.set_running_or_notify_cancel():
        return
    try:
        result.set_result(job())
    except Exception as error:
        result.set_exception(error)
    finally:
        if not result.done():
            result.set_exception(refuse(*_STOPPED))
