"""The limit on the time that exact odds may take, which the number and size of the dice do not foretell."""

from collections.abc import Callable
from time import process_time
from typing import TypeVar

from generator.common import limits
from generator.common.errors import Mistake
from generator.common.stopping import stoppable
from generator.content.dice.rolls import Dice

T = TypeVar("T")


def counted_in_time(dice: Dice, count: Callable[[], T]) -> T:
    """Return what `count` gives, or raise Mistake if it goes past the limit.

    Only the processor's time counts, so that a busy computer refuses no more than an idle one.
    """
    seconds, start = limits.ODDS_SECONDS, process_time()
    cause = f'Counting the odds of "{dice}" went past the limit of {seconds} seconds.'
    too_slow = Mistake(cause, "Use fewer dice, or fewer sizes of dice. Those that explode and are kept take longest.")
    return stoppable(count, seconds, lambda: process_time() - start >= seconds, too_slow)
