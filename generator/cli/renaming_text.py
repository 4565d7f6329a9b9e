"""What `rename` says that it did, and what it left."""

import os

from generator.common.errors import excerpt, printable
from generator.saves.renaming import Renaming


def print_renaming(renaming: Renaming) -> None:
    old, new = renaming.spelling.old, renaming.spelling.new
    lines = [f'Renamed "{old}" to "{new}" in:']
    for source in renaming.sources:
        numbers = source.changed_lines()
        where = f", line{'s' if len(numbers) > 1 else ''} {', '.join(map(str, numbers))}"
        lines.append(f"  {source.label}{'' if source.path.suffix == '.json' else where}")
    lines += (f"  {os.path.relpath(path)}, which is now {to.name}" for path, to in renaming.moves.items())
    mentions = dict(renaming.mentions)  # A line is shown once.
    if mentions:
        lines.append(f'\n"{old}" is left on these lines, as plain words or as the name of something else:')
    lines += (f"  {place}: {excerpt(place, old, column)}" for place, column in mentions.items())
    print(printable("\n".join(lines)))
