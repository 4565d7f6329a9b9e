"""Running the command line."""

import re
import subprocess
import sys
from contextlib import nullcontext
from unittest.mock import patch

from typer.testing import CliRunner

from generator.cli.app import make_app
from generator.press.weasy import WeasyEngine


def run(*arguments, answers=None):
    """In this process and without workers, which is quick. The result has exit_code, stdout, stderr and output."""
    with patch("generator.press.workers.started_engines", lambda *_: nullcontext([WeasyEngine()])):
        return CliRunner().invoke(make_app(), [str(a) for a in arguments], input=answers, catch_exceptions=False)


def complaints(stderr):
    """All but the notes that a bundled game was used, and that its players' map has no key."""
    return re.sub(r"note: (Using the bundled|The players' copy of) .*\n", "", stderr)


def run_cold(*arguments, **options):
    """In a new process, with its workers, as a user would."""
    command = [sys.executable, "-m", "generator", *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.run(command, encoding="utf-8", timeout=300, **pipes | options)
