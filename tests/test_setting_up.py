"""How `make` gets Python and the system's libraries, with stand-ins for the system's programs."""

import os
import shutil
import subprocess

import pytest

from tests.support.games import ROOT

pytestmark = pytest.mark.skipif(os.name != "posix", reason="make is not used on Windows")

# It does what setting up asks of a Python. One in .venv is a link to it, as a real one is.
PYTHON = """
case "$*" in
    *"version_info <"*) [ {minor} -ge 11 ];;
    *"-venv"*) echo python3.{minor}-venv;;
    *ensurepip*) [ ! -e no-venv ];;
    *"import pip"*) [ -d .venv/lib/3.{minor} ];;
    "-m venv --clear .venv") rm -rf .venv; mkdir -p .venv/bin .venv/lib/3.{minor}; ln -s "$0" .venv/bin/python;;
    "-m pip install"*) echo "pip 3.{minor}" >> asked;;
    *probe_pango.py) [ ! -e no-pango ] || {{ echo "cannot load Pango" >&2; false; }};;
    *) false;;
esac
"""
APT = """
case "$*" in
    *subset0*) [ -e has-subset ] || exit 100;;
esac
[ "$2" != -y ] || { echo "apt-get $*" >> asked; rm -f no-pango no-venv; }
"""


class Machine:
    """A clone on a system that has only the programs that it is given."""

    def __init__(self, folder):
        self.folder = folder
        shutil.copytree(ROOT / "tools", folder / "tools")
        (folder / "bin").mkdir()
        for name in ("sh", "make", "env", "true", "false", "echo", "dirname", "touch", "rm", "mkdir", "ln", "uname"):
            (folder / "bin" / name).symlink_to(shutil.which(name) or pytest.skip(f"{name} is not installed"))
        self.mark("pyproject.toml", "constraints.txt", "asked").program("id", "echo 0")

    def mark(self, *names):
        for name in names:
            (self.folder / name).touch()
        return self

    def program(self, name, body, folder="bin"):
        path = self.folder / folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.unlink(missing_ok=True)
        path.write_text(f"#!/bin/sh\n{body}\n")
        path.chmod(0o755)
        return self

    def python(self, name, minor, folder="bin"):
        return self.program(name, PYTHON.format(minor=minor), folder)

    def make(self, *arguments):
        environment = {"PATH": str(self.folder / "bin"), "HOMEBREW_PREFIX": str(self.folder / "brew")}
        command = ["make", "-f", "tools/setup.mk", ".venv/pango", *arguments]
        done = subprocess.run(command, env=environment, capture_output=True, text=True)
        self.said, self.asked = done.stderr, (self.folder / "asked").read_text().splitlines()
        assert (self.folder / ".venv" / "pango").exists() == (done.returncode == 0)
        return done.returncode == 0


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path)


@pytest.mark.parametrize(("user", "sudo_status", "installs"), [(0, 1, True), (1000, 0, True), (1000, 1, False)])
@pytest.mark.parametrize("subset", ["", " libharfbuzz-subset0"])
def test_it_installs_what_is_packaged_or_else_prints_the_command(machine, user, sudo_status, installs, subset):
    machine.python("python3", 11).program("apt-get", APT).mark("no-pango", *["has-subset"] * bool(subset))
    machine.program("id", f"echo {user}").program("sudo", f'[ {sudo_status} = 0 ] && shift && exec "$@"')
    command = f"apt-get install -y libpango-1.0-0 libpangoft2-1.0-0{subset}"
    assert machine.make() == (command in machine.asked) == installs
    assert (f"sudo {command}\n" in machine.said) != installs


def test_a_pango_that_is_installed_but_does_not_load_is_not_taken_as_done(machine):
    machine.python("python3", 11).program("brew", 'echo "brew $*" >> asked', "brew/bin").mark("no-pango")
    assert not machine.make()
    assert "brew install weasyprint" in machine.asked
    assert "cannot load Pango" in machine.said and "brew install" not in machine.said


@pytest.mark.parametrize(("name", "folder"), [("python3.12", "bin"), ("python3", "brew/bin")])
def test_it_looks_past_an_old_python(machine, name, folder):
    assert machine.python("python3", 9).python(name, 12, folder).make()
    assert machine.asked == ["pip 3.12"]


def test_a_python_that_is_asked_for_is_used_or_refused(machine):
    machine.python("python3", 11).python("mine", 13).python("old", 9)
    assert not machine.make("PYTHON=old") and "old is not Python 3.11 or newer" in machine.said
    assert machine.make("PYTHON=mine") and machine.asked == ["pip 3.13"]


def test_with_only_an_old_python_it_says_where_to_get_one(machine):
    assert not machine.python("python3", 10).program("apt-get", APT).make()
    assert "Python 3.11 or newer is needed" in machine.said and machine.asked == []


def test_homebrew_is_asked_for_a_python(machine):
    machine.python("python3", 9).python("python3", 14, "cellar")
    assert machine.program("brew", '[ "$2" = python ] && ln -s "$PWD/cellar/python3" bin/python3.14').make()
    assert machine.asked == ["pip 3.14"]


def test_a_mac_without_homebrew_is_told_of_it(machine):
    assert not machine.python("python3", 12).program("uname", "echo Darwin").mark("no-pango").make()
    assert "Install Homebrew" in machine.said


def test_venv_is_installed_for_the_python_that_was_found(machine):
    assert machine.python("python3", 10).python("python3.11", 11).program("apt-get", APT).mark("no-venv").make()
    assert machine.asked == ["apt-get install -y python3.11-venv", "pip 3.11"]


@pytest.mark.parametrize("successor", ["python3", "python3.13"])
def test_venv_is_made_again_only_when_its_python_has_changed_or_gone(machine, successor):
    machine.python("python3", 11)
    assert machine.make() and machine.make() and machine.asked == ["pip 3.11"]
    (machine.folder / "bin" / "python3").unlink()
    machine.python(successor, 13)
    assert machine.make() and machine.make() and machine.asked == ["pip 3.11", "pip 3.13"]
