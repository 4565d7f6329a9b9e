"""Engines in other processes. They import WeasyPrint while this one reads the game, and can work side by side."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from multiprocessing.process import BaseProcess
from typing import Any

from generator.common.errors import UserError, refuse
from generator.common.stopping import LONGEST_WAIT
from generator.press.engine import Engine
from generator.press.part_facts import Batch, FontUse, PartFacts, SharedDrawing, Warnings
from generator.press.weasy import WeasyEngine, import_weasyprint

PipeEnd = Any  # one end of a pipe, whose class differs between systems
# This is not Python's default, which from 3.14 is a server with a socket in the temporary folder.
_START_METHOD = "fork" if sys.platform == "linux" else "spawn"
_STOP_SIGNALS = {signal.SIGINT, signal.SIGTERM}
_LULL = 1.0  # seconds


@contextmanager
def started_engines(count: int, start_method: str = _START_METHOD) -> Iterator[list[Engine]]:
    """Start that many engines for one command, and stop them when it is done.

    Call this before WeasyPrint is imported here, since Pango's threads make forking unsafe.
    """
    ours, theirs = zip(*(multiprocessing.Pipe() for _ in range(count)), strict=True)
    # A worker that is forked from another has no import to do. Without fork, each does its own.
    groups = [theirs] if start_method == "fork" else [(pipe,) for pipe in theirs]
    workers: list[BaseProcess] = []
    may_finish = False
    try:
        with _starting_workers(start_method):
            workers.extend(_started(start_method, pipes, ours) for pipes in groups)
        _close(theirs)
        remotes = [_Remote(pipe) for pipe in ours]
        yield list(remotes)
        may_finish = any(remote.is_used for remote in remotes)
    finally:
        if not may_finish:
            for worker in workers:
                worker.terminate()
        _close(ours)  # This tells each worker to finish.
        for worker in workers:
            worker.join()


class LoneWorker:
    """An engine in a process of its own, which can be started at any time. Stopping it frees all that it has leaked."""

    def __init__(self) -> None:
        self._pipe, theirs = multiprocessing.Pipe()
        # The caller may have threads, so the worker is never forked. As a daemon, it is stopped when Python exits.
        self._process = multiprocessing.get_context("spawn").Process(
            target=_work, args=([theirs], [], True), daemon=True
        )
        with _starting_workers("spawn"):
            self._process.start()
        theirs.close()
        self.engine: Engine = _Remote(self._pipe)

    def stop(self) -> None:
        self._process.terminate()
        self._pipe.close()
        self._process.join()


def _close(pipes: Sequence[PipeEnd]) -> None:
    for pipe in pipes:
        pipe.close()


def _started(start_method: str, pipes: Sequence[PipeEnd], not_theirs: Sequence[PipeEnd]) -> BaseProcess:
    context: Any = multiprocessing.get_context(start_method)
    worker: BaseProcess = context.Process(target=_work, args=(pipes, not_theirs))
    worker.start()
    return worker


@contextmanager
def _starting_workers(start_method: str) -> Iterator[None]:
    """Hold signals, or a new worker could answer one as the command does, before it has its own handlers."""
    with _safe_path():
        if start_method == "spawn" and sys.platform != "win32":
            from multiprocessing import resource_tracker

            resource_tracker.ensure_running()  # Starting it releases signals, so that is done first.
        _hold_signals(True)
        try:
            yield
        finally:
            _hold_signals(False)


@contextmanager
def _safe_path() -> Iterator[None]:
    """Keep a new Python from importing modules from the current folder, which may be a downloaded game."""
    if os.environ.get("PYTHONSAFEPATH"):
        yield
        return
    os.environ["PYTHONSAFEPATH"] = "1"
    try:
        yield
    finally:
        del os.environ["PYTHONSAFEPATH"]


def _hold_signals(held: bool) -> None:
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK if held else signal.SIG_UNBLOCK, _STOP_SIGNALS)


class _Remote:
    """An engine whose work is done at the other end of a pipe."""

    def __init__(self, pipe: PipeEnd) -> None:
        self._pipe = pipe
        self._sent: set[str] = set()
        self._is_answer_due = self._was_cut_off = self.is_used = False

    def set_pieces(self, html: str, assets: Mapping[str, bytes]) -> Batch:
        return Batch(*self._ask("set_pieces", html, self._unsent(assets)))

    def expect_pieces(self, html: str, assets: Mapping[str, bytes]) -> None:
        """Have the pieces set, for the styles and fonts that this loads. Nobody waits for the answer."""
        if not self._is_answer_due:
            with self._talking():
                self._send("set_pieces", html, self._unsent(assets))

    def set_part(
        self, html: str, assets: Mapping[str, bytes], start: float, is_whole: bool, tagged: bool
    ) -> tuple[PartFacts, bytes]:
        facts, pdf = self._ask("set_part", html, self._unsent(assets), start, is_whole, tagged)
        return facts, pdf

    def embed(self, html: str, assets: Mapping[str, bytes], shared: FontUse | SharedDrawing) -> tuple[Warnings, bytes]:
        warnings, pdf = self._ask("embed", html, self._unsent(assets), shared)
        return warnings, pdf

    def _unsent(self, assets: Mapping[str, bytes]) -> dict[str, bytes]:
        """Return the assets that the worker does not have yet. An address always names the same bytes."""
        new = {address: data for address, data in assets.items() if address not in self._sent}
        self._sent.update(new)
        return new

    def _ask(self, *request: object) -> Any:
        self.is_used = True
        with self._talking():
            self._last_answer()  # A worker reads no request while an answer of its own is still in the pipe.
            self._send(*request)
            answer = self._last_answer()
        if isinstance(answer, Exception):
            raise answer
        return answer

    def _send(self, *request: object) -> None:
        self._pipe.send(request)
        self._is_answer_due = True

    def _last_answer(self) -> Any:
        if not self._is_answer_due:
            return None
        while not self._pipe.poll(LONGEST_WAIT):
            pass
        self._is_answer_due = False
        return self._pipe.recv()

    @contextmanager
    def _talking(self) -> Iterator[None]:
        if self._was_cut_off:  # The last request ran out of time, and the worker is still at it.
            raise refuse("Typesetting stopped before it was done.")
        self._was_cut_off = True
        try:
            yield
        except (EOFError, OSError) as error:
            cause = "Typesetting stopped before it was done, perhaps for lack of memory."
            raise refuse(cause, "Try fewer characters, or look at the game's CSS and pictures.") from error
        self._was_cut_off = False


def _work(pipes: Sequence[PipeEnd], not_ours: Sequence[PipeEnd], collects_in_lulls: bool = False) -> None:
    """Serve the first pipe, and fork another worker for the rest."""
    # Laying out pages makes millions of objects; looking for garbage as often as usual costs a quarter of the time.
    gc.set_threshold(500_000, 50, 50)
    server = _EngineServer(collects_in_lulls)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The command answers Ctrl-C, and then stops this.
    signal.signal(signal.SIGTERM, lambda *_: server.stop())
    threading.Thread(target=server.stop_with_parent, daemon=True).start()
    _hold_signals(False)
    _close(not_ours)  # Otherwise a pipe would stay open after its owner had died.
    with suppress(UserError):  # It is raised again, and passed on, at the first request.
        import_weasyprint()
    gc.freeze()  # Otherwise the first collection would go through all of that, and each worker would get its own copy.
    if pipes[1:]:
        with _starting_workers("fork"):
            _started("fork", pipes[1:], pipes[:1])
        _close(pipes[1:])
    server.serve(pipes[0])


class _EngineServer:
    """The worker's end of a pipe."""

    def __init__(self, collects_in_lulls: bool) -> None:
        self._collects_in_lulls = collects_in_lulls
        self._engine: WeasyEngine | None = None

    def serve(self, pipe: PipeEnd) -> None:
        assets: dict[str, bytes] = {}
        try:
            with suppress(EOFError, OSError):
                while True:
                    if self._collects_in_lulls and not pipe.poll(_LULL):
                        gc.collect()
                    method, html, new_assets, *more = pipe.recv()
                    assets.update(new_assets)
                    pipe.send(self._answer(method, [html, assets, *more]))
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
        """Stop when the parent ends. A killed command cannot stop its workers, and a busy worker reads no pipe."""
        if parent := multiprocessing.parent_process():
            parent.join()
            self.stop()

    def stop(self) -> None:
        self._tidy()
        for worker in multiprocessing.active_children():
            worker.terminate()
            worker.join()
        os._exit(0)  # An exception could be swallowed, and would not reach the other thread.

    def _tidy(self) -> None:
        if self._engine:
            self._engine.close()
