"""The message that a player's phone gives for the GM, which templates/site/changes.js writes.

    Ada Quill: marks for the GM [id kqzvbnrt]
    Hit Points: 8 → 3
    Torch, Hours: 0 → 2
    [end xkcdq]

Each time that the player copies, what is new gets a code. Later messages repeat those marks with that code, until the
site shows that the file has taken them. So a file need only remember codes, to take each mark once.
"""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from generator.common import limits
from generator.common.errors import refuse

_START = re.compile(r"\[id ([a-z0-9-]+)\]")
_END = re.compile(r"\[end((?: [a-z]{5})*)\]")
_AROUND = " >`\ufeff\u200e\u200f"  # Mail and chat put these beside a line.
_COPY_AGAIN = 'Have the player press "Copy my marks" on their page, and paste all that it gives.'


class Batch(NamedTuple):
    lines: list[str]
    codes: list[str]  # The last is its own. Any others are of earlier copies, whose marks were all made again.


@dataclass
class Message:
    id: str
    heading: str
    batches: list[Batch] = field(default_factory=list)
    left_over: list[str] = field(default_factory=list)  # These lines follow its last code.


def messages_in(text: str) -> list[Message]:
    """Return each player's message in the text. Raise UserError if there is none, or one has lost its end."""
    if len(text) > limits.FILE_BYTES or len(text.splitlines()) > limits.PASTED_LINES:
        raise refuse("This is too long to be a player's marks.", "Paste one message at a time.")
    messages: list[Message] = []
    for typed in text.splitlines():
        line = " ".join(typed.split()).strip(_AROUND)
        if start := _START.search(line):
            messages.append(Message(start[1], line[: start.end()]))
        elif messages and (end := _END.fullmatch(line)):
            messages[-1].batches.append(Batch(messages[-1].left_over, end[1].split()))
            messages[-1].left_over = []
        elif messages and line:
            messages[-1].left_over.append(line)
    if not messages:
        fix = f'{_COPY_AGAIN} If that has no "[id …]" in its first line, publish the site again first.'
        raise refuse("There are no player's marks in this text.", fix)
    for message in messages:
        if not message.batches:
            cause = f'The marks under "{message.heading}" are cut short, or have lost their line breaks.'
            raise refuse(cause, f'They must end with "[end …]" on a line of its own. {_COPY_AGAIN}')
    return messages
