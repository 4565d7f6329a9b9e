"""Prints Markdown tables, as they stand in docs/performance.md."""

import argparse
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import sweep, targets

JOBS = {
    "pregens": targets.pregens,
    "book": targets.book,
    "kits": targets.kits,
    "quick": targets.quick_commands,
    "preview": targets.live_preview,
}


def _print_row(cells: Iterable[str]) -> None:
    print("|", " | ".join(cells), "|", flush=True)


parser = argparse.ArgumentParser(prog="make bench FLAGS=…")
parser.add_argument("--only", nargs="+", choices=JOBS, default=list(JOBS))
parser.add_argument("--sweep", action="store_true", help="every command on every game, without baselines")
parser.add_argument("--rounds", type=int, default=3)
options = parser.parse_args()

headings = sweep.HEADINGS if options.sweep else targets.HEADINGS
_print_row(headings)
_print_row("---" for _ in headings)
for job in [sweep.sweep] if options.sweep else [JOBS[name] for name in options.only]:
    with TemporaryDirectory() as scratch:
        for row in job(Path(scratch), options.rounds):
            _print_row(row)
