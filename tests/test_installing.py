"""A wheel carries all that the program needs."""

import os
import subprocess
import sys
import zipfile

import pytest

from tests.support.games import ROOT
from tests.support.pdfs import text_of


@pytest.mark.slow
def test_a_wheel_prints_from_an_empty_folder_with_an_awkward_name(tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    installed, empty = tmp_path / "où ça va", tmp_path / "Mes jeux de rôle"
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(installed)
    empty.mkdir()

    def python(*arguments):
        environment = os.environ | {"PYTHONPATH": str(installed), "PYTHONUTF8": "1"}
        done = subprocess.run(
            [sys.executable, *arguments], cwd=empty, env=environment, capture_output=True, encoding="utf-8"
        )
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    assert str(installed) in python("-c", "from generator.common import bundled; print(bundled.TEMPLATES)")
    python("-m", "generator", "book")
    assert "Beyond the Road" in text_of(empty / "build" / "frontier" / "book.pdf")
    python("-m", "generator", "new", "Château")
    python("-m", "generator", "site")
    assert (empty / "build" / "Château" / "site" / "index.html").is_file()
    assert (empty / "content" / "Château" / ".schemas" / "game.json").is_file()
