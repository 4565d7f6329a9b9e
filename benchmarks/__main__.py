"""Prints Markdown tables, as they stand in docs/performance.md."""

import argparse
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import preview_actions, sweep, targets

JOBS = {
    "pregens": targets.pregens,
    "book": targets.book,
    "edit": targets.after_an_edit,
    "kits": targets.kits,
    "quick": targets.quick_commands,
    "preview": targets.live_preview,
}


def _print_row(cells: Iterable[str]) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def _print_table(headings: Sequence[str], jobs: Iterable[Callable[[Path], Iterable[Sequence[str]]]]) -> None:
    _print_row(headings)
    _print_row("---" for _ in headings)
    for job in jobs:
        with TemporaryDirectory() as scratch:
            for row in job(Path(scratch)):
                _print_row(row)
    print()


parser = argparse.ArgumentParser(prog="make bench FLAGS=…")
parser.add_argument("--only", nargs="+", choices=JOBS, default=list(JOBS))
parser.add_argument("--sweep", action="store_true", help="every command and preview action once, without baselines")
parser.add_argument("--rounds", type=int, default=3)
options = parser.parse_args()

if options.sweep:
    _print_table(sweep.HEADINGS, [sweep.sweep])
    _print_table(preview_actions.HEADINGS, [preview_actions.actions])
else:
    _print_table(targets.HEADINGS, [partial(JOBS[name], rounds=options.rounds) for name in options.only])
