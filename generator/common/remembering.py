"""Slow work on a file's bytes is done once, however many documents or preview pages ask for it."""

import hashlib
import threading
from collections import OrderedDict
from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")
_MOST = 1_000
_ONE_AT_A_TIME = threading.RLock()  # Documents are built side by side, and want the same pictures.


def once_per_content(work: Callable[Concatenate[bytes, P], T]) -> Callable[Concatenate[bytes, P], T]:
    """Cache a function's results as `lru_cache` does, but keep a digest in place of the bytes, which may be large."""
    results: OrderedDict[object, T] = OrderedDict()

    @wraps(work)
    def remembered(data: bytes, /, *arguments: P.args, **named: P.kwargs) -> T:
        asked = (hashlib.sha256(data).digest(), arguments, *named.items())
        with _ONE_AT_A_TIME:
            if asked not in results:
                results[asked] = work(data, *arguments, **named)
            results.move_to_end(asked)
            if len(results) > _MOST:
                results.popitem(last=False)
            return results[asked]

    return remembered
