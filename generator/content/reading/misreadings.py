"""Text that YAML accepts, but reads as something else than was meant."""

import re
from collections.abc import Iterator, Sequence

import yaml

from generator.content.problems import Place, Problem
from generator.content.reading.rewriting import with_quotes, write_it

_LOST_TO_COMMENT = re.compile(r"[ \t]++#(?:[^\s#]|#+ ?\w)")
_LOST_AFTER_QUOTES = re.compile(r"[ \t]++#\d")
_NEW_ITEM = re.compile(r"\s*+(- |[A-Za-z]+:(?!//)\S)")
_NEW_KEY = re.compile(r" *+(?:- +)?[a-z_]+: ")
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]")
_THOUSANDS = re.compile(r"(?<=\d,)\d{3}(?!\d)")


def position(mark: object) -> tuple[int, int]:
    return getattr(mark, "line", 0), getattr(mark, "column", 0)


def splits_a_number(event: yaml.Event, lines: Sequence[str]) -> bool:
    """Whether this starts at the 000 of 1,000."""
    line, column = position(event.start_mark)
    return line < len(lines) and bool(_THOUSANDS.match(lines[line], column))


def misreadings(event: yaml.ScalarEvent, lines: Sequence[str], place: Place) -> Iterator[Problem]:
    if event.style in ("|", ">"):
        return
    last, column = position(event.end_mark)
    if last < len(lines) and (_LOST_AFTER_QUOTES if event.style else _LOST_TO_COMMENT).match(lines[last], column):
        end = place.at(last + 1)
        fix = f"If it is a comment, put a space after the #. If not, quote it:\n        {with_quotes(end.source)}"
        if end.line > place.line:
            fix = "If it is a comment, put a space after the #. If not, start the text with > and indent it below."
        yield Problem("YAML would drop everything from the # on, as a comment.", fix, end)
    later = range(place.line, min(last + 1, len(lines)))
    if not event.style:
        fix = "Line a new entry up with the other dashes, put a space after a key's colon, or start long text with |."
        joined = (index for index in later if _NEW_ITEM.match(lines[index]))
        yield from (Problem("YAML would join this line to the text above it.", fix, place.at(i + 1)) for i in joined)
    elif any(_NEW_KEY.match(lines[index]) for index in later):
        cause = f"This quotation mark is not closed until line {last + 1}, so YAML would take all between for text."
        yield Problem(cause, "Close it on this line, or start long text with | and indent it below.", place)
    elif event.style == '"' and "\\" in place.source and _CONTROL.search(event.value):
        cause = "Between double quotation marks, YAML reads \\ as the start of a code."
        yield Problem(cause, write_it(place.source.replace("'", "''").replace('"', "'")), place)
