"""Stopping a task that takes too long, on any system and in any thread."""

import ctypes
import threading
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")
# A thread can be stopped only between two steps of Python, so whatever waits for another does so in spells this long.
LONGEST_WAIT = 0.2  # seconds


def stoppable(task: Callable[[], T], seconds: float, should_stop: Callable[[], bool], error: Exception) -> T:
    """After that many seconds, the task ends with `error` as soon as it should stop."""
    thread, over, turn = ctypes.c_ulong(threading.get_ident()), threading.Event(), threading.Lock()

    class Stop(BaseException):
        """Not an Exception, which WeasyPrint would log before it carried on. One for each call, since calls nest."""

    def watch() -> None:
        patience = seconds
        while not over.wait(patience):
            with turn:
                if not over.is_set() and should_stop():
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(Stop))
            patience = LONGEST_WAIT  # it is lost if it lands in a finalizer

    try:
        try:
            threading.Thread(target=watch, daemon=True).start()
            return task()
        finally:
            with turn:
                over.set()
    except Stop:
        raise error from None
    finally:
        over.set()
