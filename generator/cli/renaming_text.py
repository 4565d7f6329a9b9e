"""What `rename` says that it did, and what it left."""

import os

from generator.common.errors import printable
from generator.saves.renaming import Renaming

_AROUND = 40  # So many characters are shown on each side of a mention.


def print_renaming(renaming: Renaming) -> None:
    old, new = renaming.spelling.old, renaming.spelling.new
    lines = [f'Renamed "{old}" to "{new}" in:']
    for source in renaming.sources:
        numbers = source.changed_lines()
        where = f", line{'s' if len(numbers) > 1 else ''} {', '.join(map(str, numbers))}"
        lines.append(f"  {source.label}{'' if source.path.suffix == '.json' else where}")
    lines += (f"  {os.path.relpath(path)}, which is now {to.name}" for path, to in renaming.moves.items())
    # A line is shown once, around its first mention.
    mentions = dict(reversed(renaming.mentions))
    if mentions:
        lines.append(f'\n"{old}" is left on these lines, as plain words or as the name of something else:')
    lines += (
        f"  {place}: {_around(place.lines[place.line - 1], at, len(old))}" for place, at in reversed(mentions.items())
    )
    print(printable("\n".join(lines)))


def _around(line: str, column: int, length: int) -> str:
    start, end = max(0, column - _AROUND), column + length + _AROUND
    return ("…" if line[:start].strip() else "") + line[start:end].strip() + ("…" if line[end:].strip() else "")
