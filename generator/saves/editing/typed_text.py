"""A file's bytes as the text of a text box, and back again with the encoding and line ends that it had."""

import codecs
import re
from collections import Counter
from difflib import SequenceMatcher

from generator.common import limits
from generator.content.yaml.reader import decode

_LINE_END = re.compile(r"(\r\n|[\r\n])")
_MARKS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be", b"": "utf-8"}


def as_typed(data: bytes, name: str) -> str:
    """Return the text, with every line end as a text box has it. Raise UserError if its encoding is unknown."""
    mark = _mark_of(data)
    try:
        text = data.removeprefix(mark).decode(_MARKS[mark])
    except UnicodeDecodeError:
        text = decode(data, name, limits.BOOK_BYTES)  # It says what is wrong.
    return _LINE_END.sub("\n", text)


def as_saved(text: str, old: bytes) -> bytes:
    """Return the bytes for a text that replaces `old`. Each line keeps its end, and a new one gets the commonest."""
    mark = _mark_of(old)
    pieces = _LINE_END.split(old.removeprefix(mark).decode(_MARKS[mark], "replace"))
    old_lines, old_ends = pieces[:-1:2], pieces[1::2]
    *lines, last = _LINE_END.split(text)[::2]
    kinds = Counter(old_ends)
    ends = [max(kinds, key=kinds.__getitem__, default="\n")] * len(lines)
    if len(kinds) > 1:
        for _, start, stop, new_start, new_stop in SequenceMatcher(None, old_lines, lines).get_opcodes():
            kept = min(stop - start, new_stop - new_start)
            ends[new_start : new_start + kept] = old_ends[start : start + kept]
    whole = "".join(line + end for line, end in zip(lines, ends, strict=True)) + last
    return mark + whole.encode(_MARKS[mark], "replace")


def _mark_of(data: bytes) -> bytes:
    return next(mark for mark in _MARKS if data.startswith(mark))
