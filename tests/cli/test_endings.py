"""Signals, and streams that are full or closed: no traceback, and the truth about the files."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.saves.helpers import RIDER, written
from tests.support.commands import complaints, run
from tests.support.forking import run_forked

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="uses signals and /dev/full")]


def shell(line, before=""):
    """`before` is Python that runs first, in the command's process."""
    script = f"import os, signal, sys\n{before}\nfrom generator.cli import main\nmain()"
    command = ["sh", "-c", f'exec "$0" -c "$1" {line}', sys.executable, script]
    return without_a_traceback(subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300))


def forked(line, before):
    return without_a_traceback(run_forked(*line.split(), before=before))


def without_a_traceback(result):
    assert "Traceback" not in result.stderr and "Exception" not in result.stderr
    return result


def at(event, words, action):
    """Acts at the first audit event of a kind that mentions the words."""
    return (
        "waiting = [os.getpid()]\n"
        "def hook(event, details):\n"
        f"    if event == {event!r} and waiting == [os.getpid()] and {words!r} in str(details[:2]):\n"
        f"        waiting.clear(); {action}\n"
        "sys.addaudithook(hook)"
    )


@pytest.mark.parametrize("line", ["roll --game starter >/dev/full", "--help >/dev/full", "check --game starter >&-"])
def test_output_that_is_lost_is_a_failure(line):
    result = shell(line)
    assert result.returncode == 1 and "could not be shown" in result.stderr


@pytest.mark.parametrize("output", [">/dev/full", ">&-"])
def test_a_level_that_was_saved_is_told_somehow(output):
    path = written(RIDER)
    result = shell(f"level-up ada.yaml {output}")
    assert result.returncode == 0 and "is now level 2" in result.stderr and "level: 2" in path.read_text()


def test_other_closed_streams():
    assert "answers ran out" in shell("roll --game starter --ask <&-").stderr
    assert shell("roll --game starter --seed 3 2>&-").stdout.endswith("Seed 3\n")
    assert complaints(shell("roll --count 200 | head -1").stderr) == ""


def test_a_name_with_a_byte_that_is_no_letter():
    result = run("roll", "--name", os.fsdecode(b"Zo\xeb"), "--save", "zoe.yaml")
    assert result.exit_code == 1 and '"Zo?"' in result.stderr and not list(Path().iterdir())


def test_any_other_refusal_by_the_system():
    result = forked("check", at("os.scandir", "content", "raise OSError(5, 'Input/output error', 'content')"))
    assert result.returncode == 1 and 'error: "content" could not be used: Input/output error' in result.stderr


@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGTERM", 143)])
@pytest.mark.parametrize(
    ("event", "words", "message", "level"),
    [
        ("import", "typer", "No file was changed", 1),
        ("open", ".part", "No file was changed", 1),
        ("os.rename", "ada.yaml", "already been written", 2),
    ],
)
def test_a_signal_at_any_moment(name, status, event, words, message, level):
    path = written(RIDER)
    start = shell if event == "import" else forked
    result = start("level-up ada.yaml", at(event, words, f"signal.raise_signal(signal.{name})"))
    assert result.returncode == status and message in result.stderr
    assert f"level: {level}" in path.read_text() and list(Path().iterdir()) == [path]


def test_ctrl_c_during_the_first_import():
    assert shell("check", at("import", "cli.process", "signal.raise_signal(signal.SIGINT)")).returncode == 130


@pytest.mark.parametrize(("event", "documents"), [("open", 0), ("os.rename", 7)])
def test_all_is_written_wholly_or_not_at_all(event, documents):
    Path("content/bare").mkdir(parents=True)
    Path("content/bare/game.yaml").write_text("title: Bare\ncreation: [{pick: kit}]")
    Path("content/bare/lists.yaml").write_text("stats: [Hot, Cold]\nkit: [{name: Rope, text: Fifty feet.}]")
    result = forked("all --count 1", at(event, ".cards.pdf.", "signal.raise_signal(signal.SIGINT)"))
    assert len(list(Path().rglob("*.pdf"))) == documents and not list(Path().rglob("*.part"))
    assert ("No file was changed" in result.stderr) == (not documents) == (not list(Path().rglob("latest.txt")))
