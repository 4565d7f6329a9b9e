"""Stopping a document that takes too long."""

from collections.abc import Callable
from typing import TypeVar

from generator.common import limits
from generator.common.errors import refuse
from generator.common.stopping import stoppable

T = TypeVar("T")


def within_time_limit(task: Callable[[], T], what: str) -> T:
    seconds = limits.TYPESETTING_SECONDS
    error = refuse(
        f"Typesetting {what} went past the limit of {seconds:,} seconds, and was stopped.",
        "Shorten its longest text or table, print fewer characters, or look at the game's CSS and pictures.",
    )
    return stoppable(task, seconds, lambda: True, error)
