"""Stopping a task that takes too long, on any system and in any thread."""

import ctypes
import threading
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")
# A thread can be stopped only between two steps of Python, so whatever waits for another does so in spells this long.
LONGEST_WAIT = 0.2  # It is in seconds.


def stoppable(task: Callable[[], T], seconds: float, should_stop: Callable[[], bool], error: Exception) -> T:
    """Run the task and return its result. After that many seconds, raise `error` as soon as `should_stop` says so."""
    thread = ctypes.c_ulong(threading.get_ident())
    over = threading.Event()
    turn = threading.Lock()

    class Stop(BaseException):
        """WeasyPrint would log an Exception and carry on. Each call has its own class, since calls nest."""

    def watch() -> None:
        patience = seconds
        while not over.wait(patience):
            with turn:
                if not over.is_set() and should_stop():
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(Stop))
            patience = LONGEST_WAIT  # The exception is lost if it lands in a finalizer, so it is sent again.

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
