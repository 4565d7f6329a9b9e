"""Timing commands side by side, each in a new process."""

import statistics
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from generator.content.files.project import BUILD, CACHE
from generator.press import store

Command = Sequence[object]


@dataclass(frozen=True)
class Timing:
    seconds: list[float]
    megabytes: float

    @property
    def median(self) -> float:
        return statistics.median(self.seconds)

    def times_as_fast_as(self, other: "Timing") -> float:
        """Return the median of the rounds' ratios, so that a busy moment slows both sides."""
        return statistics.median(theirs / ours for ours, theirs in zip(self.seconds, other.seconds, strict=True))


def from_nothing(folder: Path) -> None:
    store.discard(folder / BUILD / CACHE)


def as_it_is(folder: Path) -> None:
    """Leave the project with all that it has printed."""


def race(
    commands: Mapping[str, Command], folder: Path, rounds: int, before_each: Callable[[Path], None] = from_nothing
) -> dict[str, Timing]:
    """Time the commands in the order given, so the first may write what the others read. Memory has its own round."""
    megabytes = {}
    for name, command in commands.items():
        before_each(folder)
        megabytes[name] = _peak_megabytes(command, folder)
    seconds: dict[str, list[float]] = {name: [] for name in commands}
    for _ in range(rounds):
        for name, command in commands.items():
            before_each(folder)
            seconds[name].append(seconds_of(command, folder))
    return {name: Timing(seconds[name], megabytes[name]) for name in commands}


def seconds_of(command: Command, folder: Path) -> float:
    start = time.perf_counter()
    _finish(_start(command, folder))
    return time.perf_counter() - start


def _start(command: Command, folder: Path) -> psutil.Popen:
    return psutil.Popen(list(map(str, command)), cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def _finish(process: psutil.Popen) -> None:
    process.communicate()
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)


def _peak_megabytes(command: Command, folder: Path) -> float:
    """Return the peak memory of the process and all its children together, with shared pages counted once."""
    process, peak = _start(command, folder), 0
    while process.poll() is None:
        with suppress(psutil.Error):
            family = (one.memory_full_info() for one in (process, *process.children(recursive=True)))
            peak = max(peak, sum(getattr(memory, "pss", memory.rss) for memory in family))
        time.sleep(0.02)
    _finish(process)
    return peak / 1e6
