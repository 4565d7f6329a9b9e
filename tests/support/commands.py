"""Running the command line."""

import re
import subprocess
import sys
from contextlib import nullcontext
from functools import cache
from unittest.mock import patch

from typer.testing import CliRunner

from generator.cli.app import make_app
from generator.content.loader import load_game
from tests.support.games import ROOT
from tests.support.sharing import SharedEngine
from tests.support.store import SharingBuilder

_loaded_once = cache(load_game)


def _load_game(folder, **options):
    """No test edits the project's own games, so each of those is read once."""
    return (_loaded_once if folder.path.is_relative_to(ROOT / "content") else load_game)(folder, **options)


def run(*arguments, answers=None):
    """In this process and without workers, which is quick. The result has exit_code, stdout, stderr and output."""
    words = [str(argument) for argument in arguments]
    with (
        patch("generator.press.workers.started_engines", lambda *_: nullcontext([SharedEngine()])),
        patch("generator.documents.builder.WeasyEngine", SharedEngine),
        patch("generator.documents.builder.Builder", SharingBuilder),
        patch("generator.documents.checking.load_game", _load_game),
    ):
        return CliRunner().invoke(make_app(*words[:1]), words, input=answers, catch_exceptions=False)


def complaints(stderr):
    """All but the notes that a bundled game was used, and that its players' map has no key."""
    return re.sub(r"note: (Using the bundled|The players' copy of) .*\n", "", stderr)


def run_cold(*arguments, **options):
    """In a new process, with its workers, as a user would."""
    command = [sys.executable, "-m", "generator", *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.run(command, encoding="utf-8", timeout=300, **pipes | options)
