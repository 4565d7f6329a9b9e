import gc
import threading
import time

import pytest

from generator.common import limits
from generator.common.errors import UserError
from generator.pages.paper import PrintOptions
from generator.press.engine import in_threads
from generator.press.time_limit import within_time_limit
from generator.preview.previewer import Previewer
from generator.rules.making import CharacterOrder
from tests.support.games import game
from tests.support.printing import printed


@pytest.fixture(autouse=True)
def short_limit(monkeypatch):
    monkeypatch.setattr(limits, "TYPESETTING_SECONDS", 0.1)


def stubborn():
    for _ in range(1000):
        try:
            time.sleep(0.01)
        except Exception:
            continue


def test_a_task_is_stopped_in_any_thread_though_it_catches_errors():
    def limited():
        return within_time_limit(stubborn, "the book")

    for tasks in ([limited], [limited, limited]):
        with pytest.raises(UserError, match=r"the book went past the limit of 0\.1 seconds"):
            in_threads(tasks)


def test_a_task_is_stopped_while_it_waits_for_others():
    released, start = threading.Event(), time.monotonic()
    with pytest.raises(UserError):
        within_time_limit(lambda: in_threads([lambda: released.wait(20)] * 2), "the book")
    released.set()
    assert time.monotonic() - start < 10


def test_a_task_that_ends_in_time_is_not_stopped_later():
    assert within_time_limit(lambda: 7, "the book") == 7
    time.sleep(0.3)


@pytest.mark.slow
def test_the_preview_gives_up_and_then_carries_on(monkeypatch):
    previewer, order = Previewer(lambda _: game("starter"), PrintOptions()), CharacterOrder("7", 1, 1)
    folder = game("starter").folder
    gc.collect()  # or the stop may land in a finalizer, which pytest would report
    monkeypatch.setattr(limits, "TYPESETTING_SECONDS", 0.1)
    with pytest.raises(UserError, match="the book of starter went past the limit"):
        previewer.download(folder, "book", order)
    monkeypatch.setattr(limits, "TYPESETTING_SECONDS", 600)
    assert previewer.download(folder, "book", order) == ("starter-book.pdf", printed("starter", "book").pdf)
    previewer.close()
