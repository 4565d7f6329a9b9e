"""Stopping a document that takes too long, on any system and in any thread."""

import ctypes
import threading
from collections.abc import Callable
from typing import TypeVar

from generator.common import limits
from generator.common.errors import refuse

T = TypeVar("T")
# A thread can be stopped only between two steps of Python, so whatever waits for another does so in spells this long.
LONGEST_WAIT = 0.2  # seconds


class _OutOfTime(BaseException):
    """Not an Exception, which WeasyPrint would log before it carried on."""


def within_time_limit(task: Callable[[], T], what: str) -> T:
    thread, seconds = ctypes.c_ulong(threading.get_ident()), limits.TYPESETTING_SECONDS
    over, turn = threading.Event(), threading.Lock()

    def watch() -> None:
        patience: float = seconds
        while not over.wait(patience):
            with turn:
                if not over.is_set():
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(_OutOfTime))
            patience = LONGEST_WAIT  # it is lost if it lands in a finalizer

    try:
        try:
            threading.Thread(target=watch, daemon=True).start()
            return task()
        finally:
            with turn:
                over.set()
    except _OutOfTime:
        over.set()
        raise refuse(
            f"Typesetting {what} went past the limit of {seconds:,} seconds, and was stopped.",
            "Shorten its longest text or table, print fewer characters, or look at the game's CSS and pictures.",
        ) from None
