"""Messages in the form that works where the user is; one seed for one make; the version and completion."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tomllib

import pytest
from typer.main import get_command

from generator.cli.app import make_app
from generator.common import invocation
from tests.support.commands import run, run_cold
from tests.support.games import ROOT
from tests.test_docs_examples import commands

needs_make = pytest.mark.skipif(not shutil.which("make"), reason="make is not installed")


@pytest.fixture
def under_make(monkeypatch, tmp_path):
    monkeypatch.setenv("SADDLESTITCH_MAKE_SEED", "123456")
    monkeypatch.setattr("sysconfig.get_path", lambda _: tmp_path / ".venv" / "bin")


@pytest.mark.skipif(os.name != "posix", reason="make is not used on Windows")
@pytest.mark.parametrize(
    ("advice", "wanted"),
    [
        ("Or add --port 8766.", 'Or add FLAGS="--port 8766".'),
        ("Add --count 3.", "Add COUNT=3."),
        ("Pick one with --game NAME: a, b.", "Pick one with GAME=NAME: a, b."),
        ("Leave out --count; or drop --ask.", 'Leave out COUNT=…; or drop FLAGS="--ask".'),
        ('Use: --content "my games" --game "a b"', """Use: GAME="a b" FLAGS='--content "my games"'"""),
        ("Run: saddlestitch roll --seed 4 --save FILE", "Run: .venv/bin/saddlestitch roll --seed 4 --save FILE"),
        ("Try saddlestitch new NAME, or --level 2.", "Try .venv/bin/saddlestitch new NAME, or LEVEL=2."),
        ("Run `make PYTHON=$(brew --prefix)/python`.", "Run `make PYTHON=$(brew --prefix)/python`."),
        ('Write text: "use --game here", and a--b', 'Write text: "use --game here", and a--b'),
    ],
)
def test_advice_takes_makes_form(under_make, advice, wanted):
    assert invocation.as_typed_here(advice) == wanted


def test_a_commands_messages_and_seed_follow_make(under_make):
    assert "Add COUNT=2." in run("roll", "--name", "A", "--name", "B").stderr
    assert "COUNT=5001 is past" in run("roll", "--count", 5001).stderr
    assert run("roll").stdout.endswith("Seed 123456\n") and run("roll", "--seed", 7).stdout.endswith("Seed 7\n")


def test_without_make_the_program_is_named_as_it_can_be_run(monkeypatch):
    monkeypatch.setenv("PATH", "")
    program, rest = invocation.as_typed_here("saddlestitch new, --port 1").split(" new")
    assert shutil.which(program.strip('"')) and rest == ", --port 1"
    monkeypatch.setenv("PATH", os.path.dirname(program.strip('"')))  # noqa: PTH120
    assert invocation.as_typed_here("saddlestitch new") == "saddlestitch new"


def planned(*arguments):
    """What make would run, as (seed, command) pairs."""
    environment = {"PATH": os.environ["PATH"]}
    plan = subprocess.run(["make", "-n", *arguments], cwd=ROOT, env=environment, capture_output=True, text=True).stdout
    return re.findall(r"SEED=(\d{6}) \S+ -m generator (.*\S)", plan)


@needs_make
def test_one_make_has_one_seed_and_the_site_comes_after_the_stack():
    seeds, commands = zip(*planned("clean", "site", "pregens", "pack"), strict=True)
    assert len(set(seeds)) == 1 and commands == ("clean", "pregens", "pack", "site")
    assert len({planned("roll")[0][0] for _ in range(3)}) > 1


@needs_make
def test_make_passes_the_party_and_the_players(tmp_path):
    (folder := tmp_path / "our posse").mkdir()
    commands = [command for _, command in planned("sheet", "cards", "pack", "site", f"PARTY={folder}", "PLAYERS=2")]
    assert [shlex.split(command)[1:] for command in commands] == [
        [str(folder), *more] for more in ([], [], ["--players", "2"], [])
    ]
    assert planned("sheet", "PARTY=a.yaml b.yaml")[0][1].split() == ["sheet", "a.yaml", "b.yaml"]


@needs_make
@pytest.mark.parametrize(
    ("typed", "command"),
    [
        ("pack PARTY=characters NAME=snow-hill", "pack characters --adventure snow-hill"),
        ("adventure NAME=snow-hill SEED=7", "adventure snow-hill --seed 7"),
        ("keep SEED=7 NUMBER='1 3'", "keep 7 1 3"),
        ("level-up FLAGS=--ask", "level-up characters --ask"),
        ("level-up PARTY=ada.yaml", "level-up ada.yaml"),
    ],
)
def test_make_passes_each_setting(typed, command):
    [(_, planned_command)] = planned(*shlex.split(typed))
    assert shlex.split(planned_command) == command.split()


@needs_make
@pytest.mark.parametrize(
    ("typed", "named"),
    [("book NAME=x", "NAME="), ("pack PARY=x", "PARY="), ("sheet COUNT=2", "COUNT="), ("keep SEED=7", "NUMBER=1")],
)
def test_a_setting_that_would_do_nothing_stops_make(typed, named):
    done = subprocess.run(
        ["make", "-n", *typed.split()], cwd=ROOT, env={"PATH": os.environ["PATH"]}, capture_output=True
    )
    assert done.returncode and named in done.stderr.decode() and b"-m generator" not in done.stdout


@pytest.mark.slow
@needs_make
def test_every_command_in_the_manual_can_be_pasted_in_a_clone():
    pages = [ROOT / "README.md", *(page for page in (ROOT / "docs").glob("*.md") if page.name != "installing.md")]
    text = "\n".join(page.read_text("utf-8") for page in pages)
    command = r"(?:make|(?:\.venv/bin/)?saddlestitch) [a-z][^`\n]*"
    lines = {*re.findall(rf"`({command})`", text), *re.findall(rf"(?m)^(?:    )?({command})$", text)}
    assert len(lines) > 40 and [line for line in lines if line.startswith("saddlestitch")] == []
    app = get_command(make_app())
    for name, *arguments in commands("\n".join(line for line in lines if "…" not in line)):
        app.commands[name].make_context(name, arguments)  # It raises if the command would refuse them.


def test_the_version():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    assert run("--version").stdout == f"saddlestitch {version}\n"


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="completes for bash")
@pytest.mark.parametrize(
    ("typed", "offered"), [("pre", "pregens"), ("book --lo", "--low-ink"), ("book --game s", "starter")]
)
def test_completion(typed, offered):
    words = {"COMP_WORDS": f"saddlestitch {typed}", "COMP_CWORD": str(len(typed.split()))}
    assert run_cold(env=os.environ | words | {"_SADDLESTITCH_COMPLETE": "complete_bash"}).stdout.split() == [offered]
