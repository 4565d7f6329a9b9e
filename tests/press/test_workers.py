"""Engines in other processes. Each test has a new interpreter, whatever earlier tests have imported."""

import os
import signal
import subprocess
import sys
import time
from textwrap import dedent, indent

import psutil
import pytest

from tests.support.forking import run_forked
from tests.support.games import ROOT

pytestmark = pytest.mark.slow


def with_workers(script, arguments="2", afterwards=""):
    imports = "import os, psutil\nfrom generator.press.workers import *\nfrom tests.support.engines import lay_out\n"
    whole = imports + f"with started_engines({arguments}) as engines:\n" + indent(dedent(script), "    ")
    command = [sys.executable, "-c", whole + dedent(afterwards)]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=60)
    return result.stdout.strip(), result.stderr


@pytest.mark.parametrize("arguments", ["2", "2, start_method='spawn'"])
def test_each_worker_keeps_its_own_warnings(arguments):
    script = """
        import sys
        styles = "break-before: page", "colour: red"
        parts = [lay_out(e, f"<p style='{css}'>x</p>" * 3) for e, css in zip(engines, styles)]
        pages, warned = [len(p["pages"]) for p in parts], [bool(p["warnings"]) for p in parts]
        print(pages, warned, engines[0].set_part("x", {}, 0, True, False)[1][:4], "weasyprint" in sys.modules)
    """
    assert with_workers(script, arguments) == ("[3, 1] [False, True] b'%PDF' False", "")


def test_a_worker_that_dies_is_a_message():
    script = """
        for worker in psutil.Process().children(recursive=True):
            worker.kill()
        try:
            lay_out(engines[0], "x")
        except UserError as error:
            print(error)
    """
    assert "Typesetting stopped before it was done" in with_workers(script)[0]


def test_workers_that_were_not_needed_are_gone_when_the_command_goes_on():
    script = """
        import time
        while len(workers := psutil.Process().children(recursive=True)) < 2:
            time.sleep(0.01)
    """
    assert with_workers(script, afterwards="print(any(worker.is_running() for worker in workers))") == ("False", "")


def running(processes):
    def runs(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return list(filter(runs, processes))


def until(condition, seconds):
    end = time.monotonic() + seconds
    while not condition() and time.monotonic() < end:
        time.sleep(0.05)
    return condition()


BUSY = """
import signal, sys
from functools import partial
from generator.content.style.fonts import font_files
from generator.press import workers
from generator.press.engine import in_threads
from tests.support.engines import lay_out
from tests.support.games import game

signal.signal(signal.SIGTERM, signal.default_int_handler)
html = "<style>@font-face { font-family: A; src: url(a.ttf) }</style>" + "<p>Some words.</p>" * 200_000
assets = {"a.ttf": font_files(game("starter").folder, "Russo One")["Regular"].data}
try:
    with workers.started_engines(2, start_method=sys.argv[1]) as engines:
        for engine in engines:
            lay_out(engine, html[:100], assets)
        print("busy", flush=True)
        in_threads([partial(lay_out, engine, html, assets) for engine in engines])
except KeyboardInterrupt:
    pass
"""


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such signals")
@pytest.mark.parametrize(("name", "start"), [("SIGTERM", "fork"), ("SIGKILL", "fork"), ("SIGKILL", "spawn")])
def test_no_worker_outlives_a_command_that_is_stopped_in_the_middle_of_a_layout(tmp_path, name, start):
    environment = os.environ | {"TMPDIR": str(tmp_path), "PYTHONPATH": str(ROOT)}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    command = psutil.Popen([sys.executable, "-c", BUSY, start], env=environment, **pipes)
    assert command.stdout.readline() == b"busy\n"
    workers = command.children(recursive=True)
    try:
        time.sleep(0.4)
        assert len(running(workers)) >= len(list(tmp_path.glob("weasyprint*"))) == 2
        command.send_signal(getattr(signal, name))
        assert until(lambda: not running([command, *workers]), 5)
    finally:
        for process in running([command, *workers]):
            process.kill()
    assert command.communicate()[1] == b""
    assert not list(tmp_path.glob("weasyprint*"))


@pytest.mark.parametrize("command", ["book", "all"])
def test_a_command_gives_up_at_the_time_limit(copy, tmp_path, command):
    copy("starter").append("book.yaml", f"- name: Long\n  text: {'Words go on. ' * 40_000}\n")
    done = run_forked(command, before="from generator.common import limits; limits.TYPESETTING_SECONDS = 1")
    assert done.returncode == 1 and "the book of starter went past the limit of 1 seconds" in done.stderr
    assert "Traceback" not in done.stderr and not list(tmp_path.rglob("*.pdf"))


@pytest.mark.skipif(os.name != "posix", reason="a limit on file size stands in for a full disk")
@pytest.mark.parametrize(
    ("change", "words"),
    [
        ("resource.setrlimit(resource.RLIMIT_FSIZE, (999, 999))", "cannot write to the temporary folder"),
        ("resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))", "cannot write to any temporary folder"),
        pytest.param(
            "tempfile.tempdir = 'gone'",
            "cannot write to the temporary folder gone",
            marks=pytest.mark.skipif(sys.platform != "linux", reason="only a forked worker inherits this"),
        ),
    ],
)
def test_a_full_or_missing_temporary_folder_is_a_message(change, words):
    script = f"import resource, tempfile; {change}\nfrom generator.cli import main\nmain()"
    # Without -B, the limit would leave compiled modules cut short, and later runs could not import them.
    command = [sys.executable, "-B", "-c", script, "sheet", "--game", "starter"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert done.returncode == 1 and words in done.stderr and "Traceback" not in done.stderr


def test_pieces_that_were_only_expected_leave_no_answer_or_warning_behind():
    script = """
        engine = engines[0]
        for _ in range(2):
            engine.expect_pieces("<style>p { colour: red }</style><body><div><p>a</p></div>", {})
        facts = lay_out(engine, "<p style='break-before: page'>x</p>" * 3)
        print(len(facts["pages"]), facts["warnings"])
    """
    assert with_workers(script) == ("3 []", "")
