"""Running the command line."""

import subprocess
import sys

from typer.testing import CliRunner

from generator.cli.app import make_app


def run(*arguments, answers=None):
    """In this process, which is quick. The result has exit_code, stdout, stderr and output."""
    return CliRunner().invoke(make_app(), [str(a) for a in arguments], input=answers, catch_exceptions=False)


def run_cold(*arguments, **options):
    """In a new process, as a user would."""
    command = [sys.executable, "-m", "generator", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300, **options)
