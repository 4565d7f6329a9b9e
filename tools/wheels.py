"""Checks that all that the program needs is pinned, and has a wheel for every system: python tools/wheels.py [3.13…]

pip picks wheels for another system if asked, but still reads conditions such as `sys_platform == "win32"` for this
one. So it is asked for named packages only, and their dependencies are followed here.
"""

import json
import subprocess
import sys
import tempfile
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

PYTHONS = ("3.11", "3.15")  # the oldest and the newest that the manual names


class System(NamedTuple):
    name: str
    sys_platform: str
    platform_system: str
    machine: str
    tags: list[str]


def linux(machine: str) -> System:
    # pip widens a macOS tag to the older ones, but not a glibc version.
    tags = [f"manylinux_2_{minor}_{machine}" for minor in range(28, 4, -1)] + [f"manylinux2014_{machine}"]
    return System(f"Linux {machine}", "linux", "Linux", machine, tags)


SYSTEMS = (
    System("macOS 14 arm64", "darwin", "Darwin", "arm64", ["macosx_14_0_arm64"]),
    System("macOS 15 x86_64", "darwin", "Darwin", "x86_64", ["macosx_15_0_x86_64"]),
    System("Windows x64", "win32", "Windows", "AMD64", ["win_amd64"]),
    linux("x86_64"),
    linux("aarch64"),
)


class Unmet(Exception):
    pass


def applying(lines: list[str], extras: set[str], system: System, python: str) -> list[Requirement]:
    facts = {
        "os_name": "nt" if system.sys_platform == "win32" else "posix",
        "sys_platform": system.sys_platform,
        "platform_system": system.platform_system,
        "platform_machine": system.machine,
        "python_version": python,
        "python_full_version": f"{python}.0",
    }
    return [
        needed
        for needed in map(Requirement, lines)
        if not needed.marker or any(needed.marker.evaluate(facts | {"extra": extra}) for extra in {"", *extras})
    ]


def dependencies_of(pinned: list[str], system: System, python: str) -> dict[str, list[str]]:
    """As each package's wheel for that system states them."""
    with tempfile.TemporaryDirectory() as unused:
        command = [sys.executable, "-m", "pip", "install", "--dry-run", "--quiet", "--report=-", f"--target={unused}"]
        command += ["--no-deps", "--only-binary=:all:", f"--python-version={python}"]
        command += [f"--platform={tag}" for tag in system.tags]
        done = subprocess.run([*command, *pinned], capture_output=True, encoding="utf-8")
    if done.returncode:
        raise Unmet(done.stderr.strip().rpartition("ERROR: ")[2])
    wheels = (wheel["metadata"] for wheel in json.loads(done.stdout)["install"])
    return {canonicalize_name(wheel["name"]): wheel.get("requires_dist", []) for wheel in wheels}


def resolve(project: Path, system: System, python: str) -> list[str]:
    """The names of all the packages that this system would install."""
    lines = (project / "constraints.txt").read_text("utf-8").splitlines()
    pairs = (line.split("==") for line in lines if line and not line.startswith("#"))
    pins = {canonicalize_name(name): version for name, version in pairs}
    own = tomllib.loads((project / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    known: dict[str, list[str]] = {}
    followed: set[Requirement] = set()
    waiting = set(applying(own, set(), system, python))
    while waiting:
        names = {needed: canonicalize_name(needed.name) for needed in waiting}
        if unpinned := sorted(str(r) for r, name in names.items() if name not in pins or pins[name] not in r.specifier):
            raise Unmet(f"constraints.txt has no pin that meets {', '.join(unpinned)}")
        if new := sorted(set(names.values()) - known.keys()):
            known |= dependencies_of([f"{name}=={pins[name]}" for name in new], system, python)
        followed |= waiting
        waiting = {more for r, name in names.items() for more in applying(known[name], r.extras, system, python)}
        waiting -= followed
    return sorted(known)


def main() -> int:
    def check(system: System, python: str) -> bool:
        try:
            outcome, passed = f"{len(resolve(Path(__file__).parents[1], system, python))} wheels", True
        except Unmet as error:
            outcome, passed = f"FAILED: {error}", False
        print(f"{system.name}, Python {python}: {outcome}", flush=True)
        return passed

    with ThreadPoolExecutor(3) as pool:
        checks = [pool.submit(check, system, python) for python in sys.argv[1:] or PYTHONS for system in SYSTEMS]
    return not all(check.result() for check in checks)


if __name__ == "__main__":
    sys.exit(main())
