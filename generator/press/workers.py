"""Engines in other processes. They import WeasyPrint while this one reads the game, and can work side by side."""

import gc
import multiprocessing
import multiprocessing.connection
import os
import signal
import sys
import threading
import traceback
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from multiprocessing.process import BaseProcess
from typing import Any

from generator.common.errors import Problem, UserError, refuse
from generator.common.stopping import LONGEST_WAIT
from generator.press.engine import Engine
from generator.press.part_facts import FontUse, PartFacts, SharedDrawing, Warnings
from generator.press.weasy import Anchors, WeasyEngine, import_weasyprint

PipeEnd = Any  # one end of a pipe, whose class differs between systems
# Not Python's default, which from 3.14 is a server with a socket in the temporary folder.
_START_METHOD = "fork" if sys.platform == "linux" else "spawn"
_STOP_SIGNALS = {signal.SIGINT, signal.SIGTERM}


@contextmanager
def started_engines(count: int, eager: bool = True, once: bool = False) -> Iterator[list[Engine]]:
    """Call it before WeasyPrint is imported here: Pango's threads make forking unsafe.

    Unless they are eager, they do not import it until they are given work. With `once`, each ends when it has
    written a document, and so leaves its memory to the command, which needs most as it puts the pages together.
    """
    ours, theirs = zip(*(multiprocessing.Pipe() for _ in range(count)), strict=True)
    # A worker that is forked from another has no import to do. Without fork, each does its own.
    groups = [theirs] if _START_METHOD == "fork" else [(pipe,) for pipe in theirs]
    workers: list[BaseProcess] = []
    try:
        with _signals_held():
            workers.extend(_started(pipes, ours, eager) for pipes in groups)
        for pipe in theirs:
            pipe.close()
        remotes = [_Remote(pipe, once) for pipe in ours]
        yield list(remotes)
        if not any(remote.is_used for remote in remotes):
            for worker in workers:
                worker.terminate()
    except BaseException:
        for worker in workers:
            worker.terminate()
        raise
    finally:
        for pipe in ours:  # which tells each worker to finish
            pipe.close()
        for worker in workers:
            worker.join()


def _started(pipes: Sequence[PipeEnd], not_theirs: Sequence[PipeEnd], eager: bool = True) -> BaseProcess:
    context: Any = multiprocessing.get_context(_START_METHOD)
    worker: BaseProcess = context.Process(target=_work, args=(pipes, not_theirs, eager, gc.get_threshold()))
    worker.start()
    return worker


@contextmanager
def _signals_held() -> Iterator[None]:
    """Or a new worker could answer one as the command does, before it has its own handlers."""
    _hold_signals(True)
    try:
        yield
    finally:
        _hold_signals(False)


def _hold_signals(held: bool) -> None:
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK if held else signal.SIG_UNBLOCK, _STOP_SIGNALS)


class _Remote:
    def __init__(self, pipe: PipeEnd, once: bool) -> None:
        self._pipe, self._once = pipe, once
        self._last_warnings: list[Problem] = []
        self._sent: set[str] = set()
        self._unanswered = self.is_used = False

    def lay_out(self, html: str, assets: Mapping[str, bytes], batch: int | None = None) -> list[Anchors]:
        return list(self._ask("lay_out", html, self._unsent(assets), batch))

    def set_part(
        self, html: str, assets: Mapping[str, bytes], start: float, is_whole: bool, tagged: bool
    ) -> tuple[PartFacts, bytes]:
        facts, pdf = self._ask("set_part", html, self._unsent(assets), start, is_whole, tagged)
        return facts, pdf

    def embed(self, html: str, assets: Mapping[str, bytes], shared: FontUse | SharedDrawing) -> tuple[Warnings, bytes]:
        warnings, pdf = self._ask("embed", html, self._unsent(assets), shared)
        return warnings, pdf

    def _unsent(self, assets: Mapping[str, bytes]) -> dict[str, bytes]:
        new = {address: data for address, data in assets.items() if address not in self._sent}
        self._sent.update(new)
        return new

    def write(self, tagged: bool = False) -> bytes:
        pdf = bytes(self._ask("write", tagged))
        if self._once:
            self._last_warnings = self.take_warnings()
            self._pipe.close()
        return pdf

    def used_system_fonts(self) -> bool:
        return bool(self._ask("used_system_fonts"))

    def take_warnings(self) -> list[Problem]:
        return list(self._ask("take_warnings")) if self.is_used and not self._pipe.closed else self._last_warnings

    def _ask(self, *request: object) -> Any:
        if self._unanswered:  # the last request ran out of time, and the worker is still at it
            raise refuse("Typesetting stopped before it was done.")
        self._unanswered = self.is_used = True
        try:
            self._pipe.send(request)
            while not self._pipe.poll(LONGEST_WAIT):
                pass
            answer = self._pipe.recv()
        except (EOFError, OSError) as error:
            cause = "Typesetting stopped before it was done, perhaps for lack of memory."
            raise refuse(cause, "Try fewer characters, or look at the game's CSS and pictures.") from error
        self._unanswered = False
        if isinstance(answer, Exception):
            raise answer
        return answer


def _work(pipes: Sequence[PipeEnd], not_ours: Sequence[PipeEnd], eager: bool, collect_at: tuple[int, int, int]) -> None:
    """Serves the first pipe, and starts another worker for the rest."""
    gc.set_threshold(*collect_at)
    server = _Server()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the command answers Ctrl-C, and then stops this
    signal.signal(signal.SIGTERM, lambda *_: server.stop())
    _hold_signals(False)
    threading.Thread(target=server.stop_with_parent, daemon=True).start()
    for pipe in not_ours:  # or a pipe would stay open after its owner had died
        pipe.close()
    if not eager:
        multiprocessing.connection.wait(pipes)
    with suppress(UserError):  # raised again, and passed on, at the first request
        import_weasyprint()
    gc.freeze()  # or the first collection would go through all of that, and each worker would get its own copy
    if pipes[1:]:
        _started(pipes[1:], pipes[:1])
    for pipe in pipes[1:]:
        pipe.close()
    server.serve(pipes[0])


class _Server:
    def __init__(self) -> None:
        self._engine: WeasyEngine | None = None

    def serve(self, pipe: PipeEnd) -> None:
        assets: dict[str, bytes] = {}
        try:
            with suppress(EOFError, OSError):
                while True:
                    method, *arguments = pipe.recv()
                    if method in ("lay_out", "set_part", "embed"):
                        assets.update(arguments[1])
                        arguments[1] = assets
                    pipe.send(self._answer(method, arguments))
        finally:
            self._tidy()

    def _answer(self, method: str, arguments: Sequence[object]) -> object:
        try:
            self._engine = self._engine or WeasyEngine()
            return getattr(self._engine, method)(*arguments)
        except UserError as error:
            return error
        except Exception:
            return RuntimeError(traceback.format_exc())

    def stop_with_parent(self) -> None:
        """A command that is killed cannot stop its workers, and a worker that is laying out does not read its pipe."""
        if parent := multiprocessing.parent_process():
            parent.join()
            self.stop()

    def stop(self) -> None:
        self._tidy()
        os._exit(0)  # an exception could be swallowed, and would not reach the other thread

    def _tidy(self) -> None:
        if self._engine:
            self._engine.close()
