"""Commands in processes of their own, forked from one that has already imported everything.

That saves most of a second each. A test of starting up, or of what a command imports, needs `run_cold`.
"""

import atexit
import gc
import json
import os
import subprocess
import sys
import tempfile
from functools import cache
from importlib import import_module
from pathlib import Path

from generator.press.weasy import import_weasyprint
from tests.support.games import ROOT, game

_SLOW_TO_IMPORT = ("cli.app", "documents.builder", "documents.checking", "press.binding", "press.slotted")


def run_forked(*arguments, before=""):
    """Return the finished process. `before` is Python that runs first, in the command's process."""
    script = f"import os, signal, sys\n{before}\nfrom generator.cli import main\nmain()"
    words = [str(argument) for argument in arguments]
    if sys.platform != "linux":  # Elsewhere forking is unsafe or impossible.
        return subprocess.run([sys.executable, "-c", script, *words], capture_output=True, encoding="utf-8")
    with tempfile.TemporaryDirectory() as folder:
        outputs = [Path(folder, name) for name in ("stdout", "stderr")]
        print(json.dumps([script, words, Path.cwd(), outputs], default=str), file=_parent().stdin, flush=True)
        status = int(_parent().stdout.readline())
        return subprocess.CompletedProcess(words, status, *(path.read_text("utf-8") for path in outputs))


@cache
def _parent():
    command = [sys.executable, "-m", __name__]
    parent = subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    atexit.register(parent.communicate)
    return parent


def _serve():
    """Fork for each line of the input, and answer it with the child's exit status."""
    import_weasyprint()
    for name in _SLOW_TO_IMPORT:
        import_module(f"generator.{name}")
    game("starter")  # Reading a game makes pydantic build its models.
    gc.freeze()
    for line in sys.stdin.buffer:  # The command cannot set up a sys.stdin that has been read from.
        if child := os.fork():
            print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
        else:
            _become_the_command(*json.loads(line))


def _become_the_command(script, words, folder, outputs):
    os.chdir(folder)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    for number, path in enumerate(outputs, 1):
        os.dup2(os.open(path, os.O_WRONLY | os.O_CREAT), number)
    sys.argv[1:] = words
    exec(script, {})  # This ends the process.


if __name__ == "__main__":
    _serve()
