"""How `make` gets a missing system library, with stand-ins for the system's programs."""

import os
import subprocess

import pytest

from tests.support.games import ROOT

pytestmark = pytest.mark.skipif(os.name != "posix", reason="make is not used on Windows")


@pytest.mark.parametrize(("user", "sudo_status", "installs"), [(0, 1, True), (1000, 0, True), (1000, 1, False)])
def test_it_installs_if_it_may_and_otherwise_prints_the_command(tmp_path, user, sudo_status, installs):
    programs = {
        "id": f"echo {user}",
        "sudo": f'[ {sudo_status} = 0 ] && shift && exec "$@"',
        "apt-get": 'echo "$@" >> asked',
    }
    for name, body in programs.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{body}\n")
        (tmp_path / name).chmod(0o755)
    result = subprocess.run(
        ["sh", ROOT / "tools" / "need.sh", "Pango", "libpango", "pango", "weasyprint"],
        env={"PATH": f"{tmp_path}:/usr/bin:/bin"},
        capture_output=True,
        text=True,
    )
    asked = (tmp_path / "asked").read_text() if (tmp_path / "asked").exists() else ""
    assert (result.returncode == 0, "install -y libpango" in asked) == (installs, installs)
    assert ("sudo apt-get install -y libpango" in result.stderr) != installs
