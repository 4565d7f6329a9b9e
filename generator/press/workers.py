"""Engines in other processes. They import WeasyPrint while this one reads the game, and can work side by side."""

import gc
import multiprocessing
import signal
import sys
import traceback
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from generator.common.errors import Problem, UserError, refuse
from generator.press.engine import Engine
from generator.press.weasy import Anchors, WeasyEngine, import_weasyprint

PipeEnd = Any  # one end of a pipe, whose class differs between systems


@contextmanager
def started_engines(count: int) -> Iterator[list[Engine]]:
    """Call it before WeasyPrint is imported here: Pango's threads make forking unsafe."""
    ours, theirs = zip(*(multiprocessing.Pipe() for _ in range(count)), strict=True)
    # A worker that is forked from another has no import to do. Without fork, each does its own.
    groups = [theirs] if multiprocessing.get_start_method() == "fork" else [(pipe,) for pipe in theirs]
    workers = [multiprocessing.Process(target=_work, args=(pipes, ours, gc.get_threshold())) for pipes in groups]
    for worker in workers:
        worker.start()
    try:
        for pipe in theirs:
            pipe.close()
        yield [_Remote(pipe) for pipe in ours]
    except BaseException:
        for worker in workers:
            worker.terminate()
        raise
    finally:
        for pipe in ours:  # which tells each worker to finish
            pipe.close()
        for worker in workers:
            worker.join()


class _Remote:
    def __init__(self, pipe: PipeEnd) -> None:
        self._pipe = pipe
        self._sent: set[str] = set()

    def lay_out(self, html: str, assets: Mapping[str, bytes], batch: int | None = None) -> list[Anchors]:
        new = {address: data for address, data in assets.items() if address not in self._sent}
        self._sent.update(new)
        return list(self._ask("lay_out", html, new, batch))

    def write(self, tagged: bool = False) -> bytes:
        return bytes(self._ask("write", tagged))

    def take_warnings(self) -> list[Problem]:
        return list(self._ask("take_warnings"))

    def _ask(self, *request: object) -> Any:
        try:
            self._pipe.send(request)
            answer = self._pipe.recv()
        except (EOFError, OSError) as error:
            cause = "Typesetting stopped before it was done, perhaps for lack of memory."
            raise refuse(cause, "Try fewer characters, or look at the game's CSS and pictures.") from error
        if isinstance(answer, Exception):
            raise answer
        return answer


def _work(pipes: Sequence[PipeEnd], not_ours: Sequence[PipeEnd], collect_at: tuple[int, int, int]) -> None:
    """Serves the first pipe, and starts another worker for the rest."""
    gc.set_threshold(*collect_at)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the command answers Ctrl-C, and then stops this
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    for pipe in not_ours:  # or a pipe would stay open after its owner had died
        pipe.close()
    with suppress(UserError):  # raised again, and passed on, at the first request
        import_weasyprint()
    following = multiprocessing.Process(target=_work, args=(pipes[1:], pipes[:1], collect_at)) if pipes[1:] else None
    try:
        if following:
            following.start()
        for pipe in pipes[1:]:
            pipe.close()
        _serve(pipes[0])
    except SystemExit:
        if following and following.pid:
            following.terminate()
        raise


def _serve(pipe: PipeEnd) -> None:
    engine: Any = None
    assets: dict[str, bytes] = {}
    try:
        with suppress(EOFError, OSError):
            while True:
                method, *arguments = pipe.recv()
                if method == "lay_out":
                    assets.update(arguments[1])
                    arguments[1] = assets
                try:
                    engine = engine or WeasyEngine()
                    answer = getattr(engine, method)(*arguments)
                except UserError as error:
                    answer = error
                except Exception:
                    answer = RuntimeError(traceback.format_exc())
                pipe.send(answer)
    finally:
        if engine:
            engine.close()
