"""Checks that every system can install the program without a compiler: python tools/wheels.py [3.13…]

It follows both routes: the pins in constraints.txt, and the newest versions that pyproject.toml allows.

pip picks wheels for another system if asked, but still reads conditions such as `sys_platform == "win32"` for this
one. So it is asked for named packages only, and their dependencies are followed here.
"""

import json
import subprocess
import sys
import tempfile
import tomllib
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path
from typing import NamedTuple

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

PYTHONS = ("3.11", "3.15")  # These are the oldest and the newest that the manual names.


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


class Wheel(NamedTuple):
    version: str
    needs: list[str]


class Unmet(Exception):
    """A package that has no pin, or no wheel."""


def applying(lines: list[str], extras: set[str], system: System, python: str) -> list[Requirement]:
    """Return the requirements among these lines that hold on this system."""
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


def wheels_for(wanted: list[str], system: System, python: str, pinned: bool) -> dict[str, Wheel]:
    """Return the wheel that pip would pick for each package on that system, by the package's name."""
    with tempfile.TemporaryDirectory() as unused:
        command = [sys.executable, "-m", "pip", "install", "--dry-run", "--quiet", "--report=-", f"--target={unused}"]
        command += ["--no-deps", f"--python-version={python}"]
        command += [f"--platform={tag}" for tag in system.tags]
        # Without pins, this option would hide the fault: a user's pip takes a newer source over an older wheel.
        if pinned:
            command.append("--only-binary=:all:")
        done = subprocess.run([*command, *wanted], capture_output=True, encoding="utf-8")
    if done.returncode:
        raise Unmet(done.stderr.strip().rpartition("ERROR: ")[2])
    wheels = {}
    for picked in json.loads(done.stdout)["install"]:
        about = picked["metadata"]
        if not picked["download_info"]["url"].endswith(".whl"):
            raise Unmet(f"{about['name']} {about['version']} has no wheel, so bound it in pyproject.toml")
        wheels[canonicalize_name(about["name"])] = Wheel(about["version"], about.get("requires_dist", []))
    return wheels


def pins_of(project: Path) -> dict[str, str]:
    lines = (project / "constraints.txt").read_text("utf-8").splitlines()
    pairs = (line.split("==") for line in lines if line and not line.startswith("#"))
    return {canonicalize_name(name): version for name, version in pairs}


def at_its_pin(name: str, allowed: SpecifierSet, pins: dict[str, str]) -> str:
    if name not in pins or pins[name] not in allowed:
        raise Unmet(f"constraints.txt has no pin that meets {name}{allowed}")
    return f"{name}=={pins[name]}"


def versions_allowed(own: list[str], wheels: dict[str, Wheel], system: System, python: str) -> dict[str, SpecifierSet]:
    """Return the versions of each package that the project, and the wheels picked so far, all accept."""
    allowed: dict[str, SpecifierSet] = {}
    followed: set[Requirement] = set()
    waiting = applying(own, set(), system, python)
    while waiting:
        needed = waiting.pop()
        if needed in followed:
            continue
        followed.add(needed)
        name = canonicalize_name(needed.name)
        allowed[name] = allowed.get(name, SpecifierSet()) & needed.specifier
        if name in wheels:
            waiting += applying(wheels[name].needs, needed.extras, system, python)
    return allowed


def resolve(project: Path, system: System, python: str, pinned: bool = True) -> list[str]:
    """Return the names of all the packages that this system would install, or raise Unmet."""
    own = tomllib.loads((project / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    pins = pins_of(project)
    wheels: dict[str, Wheel] = {}
    while True:
        allowed = versions_allowed(own, wheels, system, python)
        unmet = [name for name in sorted(allowed) if name not in wheels or wheels[name].version not in allowed[name]]
        if not unmet:
            return sorted(allowed)
        if pinned:
            wanted = [at_its_pin(name, allowed[name], pins) for name in unmet]
        else:
            wanted = [f"{name}{allowed[name]}" for name in unmet]
        wheels |= wheels_for(wanted, system, python, pinned)


def check(system: System, python: str, pinned: bool) -> bool:
    """Print the outcome for one system and route, and say whether it passed."""
    route = "with the pins" if pinned else "without the pins"
    heading = f"{system.name}, Python {python}, {route}"
    try:
        names = resolve(Path(__file__).parents[1], system, python, pinned)
    except Unmet as error:
        print(f"{heading}: FAILED: {error}", flush=True)
        return False
    print(f"{heading}: {len(names)} wheels", flush=True)
    return True


def main() -> int:
    routes = product(SYSTEMS, sys.argv[1:] or PYTHONS, (True, False))
    with ThreadPoolExecutor(3) as pool:
        checks = [pool.submit(check, *route) for route in routes]
    return 0 if all(one.result() for one in checks) else 1


if __name__ == "__main__":
    sys.exit(main())
