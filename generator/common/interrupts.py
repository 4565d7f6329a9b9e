"""Ctrl-C and SIGTERM both raise KeyboardInterrupt, though never while files are being moved into place."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

received = 0  # The signal's number is kept here, since a library may swallow the exception or turn it into another.
_is_held = False


def listen() -> None:
    def stop(number: int, frame: object) -> None:
        global received
        received = number
        if not _is_held:
            raise KeyboardInterrupt

    _handle(stop)
    # Python prints and drops an exception that is raised in a finalizer.
    sys.unraisablehook = lambda dropped: None if received else sys.__unraisablehook__(dropped)


def stop_listening() -> None:
    _handle(signal.SIG_DFL)


def _handle(handler: "signal._HANDLER") -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        if signal.getsignal(number) != signal.SIG_IGN:  # A job in the background ignores Ctrl-C.
            signal.signal(number, handler)


@contextmanager
def held() -> Iterator[None]:
    """Put off signals until the block ends, so that it is done wholly or not begun."""
    global _is_held
    _is_held = True
    try:
        if not received:
            yield
    finally:
        _is_held = False
    if received:
        raise KeyboardInterrupt
