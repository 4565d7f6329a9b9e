"""Engines in other processes. Each test has a new interpreter, whatever earlier tests have imported."""

import os
import subprocess
import sys
from textwrap import dedent, indent

import pytest

from tests.support.commands import run_cold

pytestmark = pytest.mark.slow


def with_workers(script, **options):
    whole = "import os, psutil\nfrom generator.press.workers import *\nwith started_engines(2) as engines:\n"
    result = subprocess.run(
        [sys.executable, "-c", whole + indent(dedent(script), "    ")],
        capture_output=True,
        text=True,
        timeout=60,
        **options,
    )
    return result.stdout.strip(), result.stderr


def test_each_worker_keeps_its_own_document_and_warnings(tmp_path):
    script = """
        import sys
        styles = "break-before: page", "colour: red"
        pages = [len(e.lay_out(f"<p style='{css}'>x</p>" * 3, {})) for e, css in zip(engines, styles)]
        print(pages, [bool(e.take_warnings()) for e in engines], engines[0].write()[:4], "weasyprint" in sys.modules)
    """
    assert with_workers(script) == ("[3, 1] [False, True] b'%PDF' False", "")


def test_a_worker_that_dies_is_a_message():
    script = """
        engines[0].take_warnings()
        for worker in psutil.Process().children(recursive=True):
            worker.kill()
        try:
            engines[0].lay_out("x", {})
        except UserError as error:
            print(error)
    """
    assert "Typesetting stopped before it was done" in with_workers(script)[0]


def test_workers_leave_no_temporary_fonts(tmp_path):
    (temporary := tmp_path / "temporary").mkdir()
    assert run_cold("pack", "--game", "starter", env=os.environ | {"TMPDIR": str(temporary)}).returncode == 0
    assert not list(temporary.glob("weasyprint*"))
