"""Engines in other processes. They import WeasyPrint while this one reads the game, and can work side by side."""

import gc
import multiprocessing
import signal
import sys
import traceback
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from generator.content.problems import Problem, UserError, refuse
from generator.press.engine import Anchors, Engine, local_engine
from generator.press.loading import import_weasyprint

Line = Any  # one end of a pipe, whose class differs between systems


@contextmanager
def started_engines(count: int) -> Iterator[list[Engine]]:
    # With WeasyPrint loaded there is no import to hide, and Pango's threads make forking unsafe.
    if "weasyprint" in sys.modules:
        yield [local_engine()]
        return
    ours, theirs = zip(*(multiprocessing.Pipe() for _ in range(count)), strict=True)
    # A worker that is forked from another has no import to do. Without fork, each does its own.
    groups = [theirs] if multiprocessing.get_start_method() == "fork" else [(line,) for line in theirs]
    workers = [multiprocessing.Process(target=_work, args=(lines, ours, gc.get_threshold())) for lines in groups]
    for worker in workers:
        worker.start()
    try:
        for line in theirs:
            line.close()
        yield [_Remote(line) for line in ours]
    except BaseException:
        for worker in workers:
            worker.terminate()
        raise
    finally:
        for line in ours:  # which tells each worker to finish
            line.close()
        for worker in workers:
            worker.join()


class _Remote:
    def __init__(self, line: Line) -> None:
        self._line = line
        self._sent: set[str] = set()

    def lay_out(self, html: str, assets: Mapping[str, bytes], galley: int | None = None) -> list[Anchors]:
        new = {address: data for address, data in assets.items() if address not in self._sent}
        self._sent.update(new)
        return list(self._ask("lay_out", html, new, galley))

    def write(self, tagged: bool = False) -> bytes:
        return bytes(self._ask("write", tagged))

    def take_warnings(self) -> list[Problem]:
        return list(self._ask("take_warnings"))

    def _ask(self, *request: object) -> Any:
        try:
            self._line.send(request)
            answer = self._line.recv()
        except (EOFError, OSError) as error:
            cause = "Typesetting stopped before it was done, perhaps for lack of memory."
            raise refuse(cause, "Try fewer characters, or look at the game's CSS and pictures.") from error
        if isinstance(answer, Exception):
            raise answer
        return answer


def _work(lines: Sequence[Line], not_ours: Sequence[Line], collect_at: tuple[int, int, int]) -> None:
    """Serves the first line, and starts another worker for the rest."""
    gc.set_threshold(*collect_at)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the command answers Ctrl-C, and then stops this
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    for line in not_ours:  # or a line would stay open after its owner had died
        line.close()
    with suppress(UserError):  # raised again, and passed on, at the first request
        import_weasyprint()
    following = multiprocessing.Process(target=_work, args=(lines[1:], lines[:1], collect_at)) if lines[1:] else None
    try:
        if following:
            following.start()
        for line in lines[1:]:
            line.close()
        _serve(lines[0])
    except SystemExit:
        if following and following.pid:
            following.terminate()
        raise


def _serve(line: Line) -> None:
    engine: Any = None
    assets: dict[str, bytes] = {}
    try:
        with suppress(EOFError, OSError):
            while True:
                method, *arguments = line.recv()
                if method == "lay_out":
                    assets.update(arguments[1])
                    arguments[1] = assets
                try:
                    engine = engine or local_engine()
                    answer = getattr(engine, method)(*arguments)
                except UserError as error:
                    answer = error
                except Exception:
                    answer = RuntimeError(traceback.format_exc())
                line.send(answer)
    finally:
        if engine:
            engine.close()
