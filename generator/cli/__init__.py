"""The command line. Commands import what they need as they run, so that --help is quick."""

import gc
import sys


def main() -> None:
    # Laying out pages makes millions of objects and little garbage; looking for it costs a quarter of the time.
    gc.set_threshold(500_000, 50, 50)
    for stream in (sys.stdout, sys.stderr):
        # Redirected on Windows, it would be in a code page that has no minus sign.
        stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")  # type: ignore[union-attr]

    from generator.cli.app import make_app

    try:
        make_app(only=next(iter(sys.argv[1:]), ""))(prog_name="saddlestitch")
    finally:
        gc.freeze()  # the system frees memory at exit faster than Python does
