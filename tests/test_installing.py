"""A wheel carries all that the program needs, and every system can install the rest."""

import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.support.commands import complaints
from tests.support.games import ROOT
from tests.support.pdfs import text_of
from tools import wheels


@pytest.mark.slow
def test_a_wheel_prints_from_an_empty_folder_with_an_awkward_name(tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    installed, empty = tmp_path / "où ça va", tmp_path / "Mes jeux de rôle"
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(installed)
    empty.mkdir()
    [about] = installed.glob("*.dist-info")
    assert "License-Expression: MIT" in (about / "METADATA").read_text("utf-8")
    assert "remain their authors'" in (about / "licenses" / "LICENSE").read_text("utf-8")

    def python(*arguments):
        environment = os.environ | {"PYTHONPATH": str(installed), "PYTHONUTF8": "1"}
        done = subprocess.run(
            [sys.executable, *arguments], cwd=empty, env=environment, capture_output=True, encoding="utf-8"
        )
        assert (done.returncode, complaints(done.stderr)) == (0, "")
        return done.stdout

    assert str(installed) in python("-c", "from generator.common import bundled; print(bundled.TEMPLATES)")
    python("-m", "generator", "sheet")
    assert "BEYOND THE ROAD" in text_of(empty / "build" / "frontier" / "sheet.pdf")
    python("-m", "generator", "new", "Château")
    python("-m", "generator", "site", "--count", "1")
    assert (empty / "build" / "Château" / "site" / "index.html").is_file()
    assert (empty / "content" / "Château" / ".schemas" / "game.json").is_file()


@pytest.fixture
def resolve(tmp_path, monkeypatch):
    """Runs the check of the wheels on an invented project, with a folder in place of the package index."""
    invented = {
        "press-1.0-py3-none-any": ['ink; sys_platform == "win32"', 'type>=2; extra == "fonts"'],
        "ink-1.0-py3-none-any": [],
        "type-1.0-py3-none-any": [],
        "type-2.0-cp311-cp311-macosx_15_0_arm64": [],
        "type-2.0-cp311-cp311-manylinux_2_17_x86_64": [],
    }
    for stem, needs in invented.items():
        name, version, _ = stem.split("-", 2)
        with zipfile.ZipFile(tmp_path / f"{stem}.whl", "w") as wheel:
            about = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
            wheel.writestr(
                f"{name}-{version}.dist-info/METADATA", about + "".join(f"Requires-Dist: {n}\n" for n in needs)
            )
            wheel.writestr(f"{name}-{version}.dist-info/WHEEL", "Wheel-Version: 1.0\n")
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", tmp_path.as_uri())

    def resolved(needed, pins, system, pinned=True):
        (tmp_path / "pyproject.toml").write_text(f'[project]\ndependencies = ["{needed}"]\n')
        (tmp_path / "constraints.txt").write_text("\n".join(pins.split()))
        return wheels.resolve(tmp_path, next(s for s in wheels.SYSTEMS if s.name == system), "3.11", pinned)

    return resolved


@pytest.mark.slow
def test_the_check_of_the_wheels_follows_each_systems_own_dependencies(resolve):
    assert resolve("press", "press==1.0 ink==1.0", "Windows x64") == ["ink", "press"]
    assert resolve("press[fonts]", "press==1.0 type==2.0", "Linux x86_64") == ["press", "type"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("needed", "pins", "system", "words"),
    [
        ("press", "press==1.0", "Windows x64", "no pin that meets ink"),
        ("press[fonts]", "press==1.0 type==1.0", "Linux x86_64", "no pin that meets type>=2"),
        ("type", "type==2.0", "macOS 14 arm64", "No matching distribution found for type==2.0"),
    ],
)
def test_the_check_of_the_wheels_fails_on_a_missing_pin_or_wheel(resolve, needed, pins, system, words):
    with pytest.raises(wheels.Unmet, match=words):
        resolve(needed, pins, system)


@pytest.mark.slow
def test_without_pins_the_check_fails_on_a_newer_release_that_is_only_source(resolve, tmp_path):
    source = tmp_path / "source" / "ink-2.0"
    source.mkdir(parents=True)
    backend = '[build-system]\nrequires = []\nbuild-backend = "own"\nbackend-path = ["."]'
    (source / "pyproject.toml").write_text(backend)
    (source / "own.py").write_text(
        "from pathlib import Path\n"
        "def prepare_metadata_for_build_wheel(folder, config_settings=None):\n"
        "    Path(folder, 'ink-2.0.dist-info').mkdir()\n"
        "    about = Path(folder, 'ink-2.0.dist-info', 'METADATA')\n"
        "    about.write_text('Metadata-Version: 2.1\\nName: ink\\nVersion: 2.0')\n"
        "    return 'ink-2.0.dist-info'\n"
    )
    shutil.make_archive(str(tmp_path / "ink-2.0"), "gztar", source.parent, source.name)
    with pytest.raises(wheels.Unmet, match=r"ink 2\.0 has no wheel"):
        resolve("ink", "ink==1.0", "macOS 14 arm64", pinned=False)
    assert resolve("ink<2", "", "macOS 14 arm64", pinned=False) == ["ink"]
