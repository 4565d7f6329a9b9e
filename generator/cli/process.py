"""A command as a process: however it ends, it says truly what became of the user's files."""

import atexit
import gc
import os
import sys

from generator.common import interrupts

_STOPPED_EARLY = "Stopped. No file was changed."
_STOPPED_LATE = "Stopped, but the files had already been written."


def run() -> None:
    statuses: list[int] = []
    atexit.register(_end_at_once, statuses)  # Being the first, it runs after all the others.
    gc.set_threshold(2_000_000, 50, 50)  # A command makes many objects and little garbage.
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "1"  # Looking for them opens every installed package.
    try:
        try:
            interrupts.listen()
            status = _run_command()
        finally:
            interrupts.stop_listening()
    except BaseException:
        if not interrupts.received:
            raise
        status = 1
    if status and interrupts.received:
        from generator.common import safe_writing

        print("\n" + (_STOPPED_LATE if safe_writing.has_written else _STOPPED_EARLY), file=sys.stderr)
        status = 128 + interrupts.received
    if not isinstance(status, str):
        statuses.append(status or 0)
    sys.exit(status)


def _end_at_once(statuses: list[int]) -> None:
    """End with the command's status, if it has one. The system frees memory far faster than Python does."""
    if statuses:
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(statuses[0])


def _run_command() -> int | str | None:
    from generator.cli.streams import open_streams

    output = open_streams()

    from generator.cli.app import make_app
    from generator.cli.messages import report, report_lost_output
    from generator.common import invocation, safe_writing
    from generator.common.errors import Problem

    status = None
    try:
        name = invocation.program() if invocation.make_seed() else invocation.PROGRAM
        make_app(only=next(iter(sys.argv[1:]), ""))(prog_name=name)
    except SystemExit as ending:
        status = ending.code
    except OSError as error:
        if interrupts.received:
            raise
        about = f'"{error.filename}" could not be used' if error.filename else "The system refused"
        fix = "Check that the disk is not full, and that this folder and its files are there and open to you."
        report([Problem(f"{about}: {error.strerror or error}.", fix)])
        status = 1
    output.flush()
    if output.failure and not status:
        # With its files written, the command has succeeded: to run it again might, say, add a second level.
        report_lost_output(output.failure, "".join(output.said) if safe_writing.has_written else None)
        return 0 if safe_writing.has_written else 1
    return status
