"""Engines in other processes. They import WeasyPrint while this one reads the game, and can work side by side."""

import multiprocessing
import signal
import sys
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

from generator.content.problems import Problem, UserError, refuse
from generator.press.engine import Anchors, Engine, local_engine


@contextmanager
def started_engines(count: int) -> Iterator[list[Engine]]:
    # With WeasyPrint loaded there is no import to hide, and Pango's threads make forking unsafe.
    if "weasyprint" in sys.modules:
        yield [local_engine()]
        return
    workers = [_Worker() for _ in range(count)]
    try:
        yield list(workers)
    finally:
        for worker in workers:
            worker.stop()


class _Worker:
    def __init__(self) -> None:
        self._line, theirs = multiprocessing.Pipe()
        self._process = multiprocessing.Process(target=_serve, args=(theirs, self._line), daemon=True)
        self._process.start()
        theirs.close()
        self._sent: set[str] = set()
        self._busy = self._asked = False

    def lay_out(self, html: str, assets: Mapping[str, bytes], galley: int | None = None) -> list[Anchors]:
        new = {address: data for address, data in assets.items() if address not in self._sent}
        self._sent.update(new)
        return list(self._ask("lay_out", html, new, galley))

    def write(self, tagged: bool = False) -> bytes:
        return bytes(self._ask("write", tagged))

    def take_warnings(self) -> list[Problem]:
        return list(self._ask("take_warnings")) if self._asked else []

    def _ask(self, *request: object) -> Any:
        self._busy = self._asked = True
        try:
            self._line.send(request)
            answer = self._line.recv()
        except (EOFError, OSError) as error:
            cause = "Typesetting stopped before it was done, perhaps for lack of memory."
            raise refuse(cause, "Try fewer characters, or look at the game's CSS and pictures.") from error
        self._busy = False
        if isinstance(answer, Exception):
            raise answer
        return answer

    def stop(self) -> None:
        if self._busy or not self._asked:
            self._process.terminate()
        else:
            with suppress(OSError):
                self._line.send(None)
        self._process.join()


def _serve(line: Any, other_end: Any) -> None:
    other_end.close()  # so that this process ends if the command is killed
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the command answers Ctrl-C, and then stops this
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    engine: Any = None
    with suppress(UserError):  # raised again, and passed on, at the first request
        engine = local_engine()
    assets: dict[str, bytes] = {}
    try:
        while request := line.recv():
            method, *arguments = request
            if method == "lay_out":
                assets.update(arguments[1])
                arguments[1] = assets
            try:
                answer = getattr(engine or local_engine(), method)(*arguments)
            except UserError as error:
                answer = error
            except Exception:
                answer = RuntimeError(traceback.format_exc())
            line.send(answer)
    except (EOFError, OSError):
        pass
    finally:
        if engine:
            engine.close()
