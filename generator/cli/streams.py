"""Standard streams that are always there and never raise, so that a full or closed one cuts no work short."""

import io
import os
import sys
from typing import TextIO


class Output(io.TextIOWrapper):
    def __init__(self, stream: TextIO) -> None:
        # Redirected on Windows, it would be in a code page that has no minus sign.
        encoding = stream.encoding if stream.isatty() else "utf-8"
        at_once = bool(stream.line_buffering or getattr(stream, "write_through", False))
        super().__init__(stream.buffer, encoding, "replace", line_buffering=at_once)
        self._stream = stream  # It would close the buffer if it were let go.
        self.said: list[str] = []
        self.failure: OSError | None = None

    def write(self, text: str) -> int:
        try:
            super().write(text)
        except OSError as error:
            self._give_up(error)
        self.said.append(text)
        return len(text)

    def flush(self) -> None:
        try:
            super().flush()
        except OSError as error:
            self._give_up(error)

    def _give_up(self, error: OSError) -> None:
        self.failure = error
        os.dup2(os.open(os.devnull, os.O_WRONLY), self.fileno())  # Otherwise Python would try again as it exits.


def open_streams() -> Output:
    """Put safe streams in place of the standard ones, and return the standard output."""
    stdin, stdout, stderr = (
        # In place of a closed one goes one that has nothing to read and cannot be written.
        stream or os.fdopen(os.open(os.devnull, os.O_RDONLY), mode)
        for stream, mode in ((sys.stdin, "r"), (sys.stdout, "w"), (sys.stderr, "w"))
    )
    stdin.reconfigure(errors="replace")  # type: ignore[union-attr]
    output = Output(stdout)  # type: ignore[arg-type]
    sys.stdin, sys.stdout, sys.stderr = stdin, output, Output(stderr)  # type: ignore[arg-type]
    return output
