"""A text file as it is on the disk, and as it will be."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from pathlib import Path

from generator.common.errors import Place
from generator.content.yaml.reader import encoding_of
from generator.saves.renaming.pieces import LINE, Piece
from generator.saves.renaming.spelling import Splice, edited

_BYTE_ORDER_MARK = "\ufeff"


@dataclass
class Source:
    path: Path
    label: str  # This is how messages show its path.
    data: bytes
    edits: list[Splice] = field(default_factory=list)

    @cached_property
    def _decoded(self) -> str:
        return self.data.decode(encoding_of(self.data))

    @cached_property
    def text(self) -> str:
        return self._decoded.removeprefix(_BYTE_ORDER_MARK)

    @property
    def new_text(self) -> str:
        return edited(self.text, self.edits)

    @property
    def new_data(self) -> bytes:
        mark = self._decoded[: len(self._decoded) - len(self.text)]
        return (mark + self.new_text).encode(encoding_of(self.data))

    def rewrite(self, pieces: Iterable[Piece], edits_to: Callable[[Piece], Iterable[Splice]]) -> None:
        for piece in pieces:
            if (new := edited(piece.text, edits_to(piece))) != piece.text:
                self.edits.append(Splice(piece.start, piece.end, piece.written(new)))

    def changed_lines(self) -> list[int]:
        """Return the numbers that the changed lines will have."""
        old = set(LINE.findall(self.text))
        return [number for number, line in enumerate(LINE.findall(self.new_text), 1) if line not in old]

    def mentions(self, pattern: re.Pattern[str], besides: Sequence[re.Pattern[str]]) -> Iterator[tuple[Place, int]]:
        """Yield the line and column of each match in the new text that lies within no match of `besides`."""
        text = self.new_text
        if not pattern.search(text):
            return
        lines = LINE.findall(text)
        starts = list(accumulate(map(len, lines), initial=0))
        passed_over = [found.span() for other in besides for found in other.finditer(text)]
        for found in pattern.finditer(text):
            if not any(start <= found.start() and found.end() <= end for start, end in passed_over):
                line = bisect_right(starts, found.start())
                yield Place(self.label, line, lines), found.start() - starts[line - 1]
