"""The preview's worker, whose memory goes back to the system when it is replaced."""

import psutil
import pytest

from generator.preview.renewed_engine import RenewedEngine
from tests.support.engines import lay_out

pytestmark = pytest.mark.slow


def workers():
    children = [child for child in psutil.Process().children() if child.status() != psutil.STATUS_ZOMBIE]
    return {child.pid for child in children if "--multiprocessing-fork" in child.cmdline()}


@pytest.fixture
def renewed():
    engine = RenewedEngine(jobs_of_a_worker=2)
    yield engine
    engine.stop()


def test_a_worker_does_only_so_many_jobs_and_then_ends(renewed):
    others, seen = workers(), []
    for _ in range(3):
        with renewed.lent() as engine:
            assert len(lay_out(engine, "<p>Words</p>")["pages"]) == 1
            [worker] = workers() - others
            seen.append(worker)
    renewed.stop()
    assert seen[0] == seen[1] != seen[2]
    assert not workers() - others


def test_a_job_that_fails_leaves_no_worker_and_no_warning_behind(renewed):
    others = workers()
    with pytest.raises(ZeroDivisionError), renewed.lent() as engine:
        lay_out(engine, '<p style="colour: red">Words</p>')
        raise ZeroDivisionError
    assert not workers() - others
    with renewed.lent() as engine:
        assert lay_out(engine, "<p>Words</p>")["warnings"] == []


def test_a_worker_imports_nothing_from_the_current_folder(renewed, tmp_path):
    (tmp_path / "multiprocessing.py").write_text("raise SystemExit(1)")
    with renewed.lent() as engine:
        assert len(lay_out(engine, "<p>Words</p>")["pages"]) == 1
