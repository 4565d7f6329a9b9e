"""Telling the lines of a paragraph that are rows from prose that was only wrapped."""

import re
from typing import NamedTuple

_RANGE = (
    r"\d{1,3}(?: ?[-–—] ?\d{1,3}|\+|[-–−](?=[\s:*])| or (?:less|more|lower|higher|under|over))"
    r"|(?:[<>]=?|[≤≥]) ?\d{1,3}"
)
RESULTS = re.compile(rf"\*{{0,2}}(?:{_RANGE})[.:)]?\*{{0,2}}:?\s")
_MARK = r"\(\d{1,2}\)|\(?[a-zA-Z]\)|[a-z]\.|[-+−–*]|\[[ xX]\]"
_LABEL = re.compile(rf"((\*\*|)(?:(?:{_RANGE}|[-+−]?\d{{1,3}})[.:)]?|{_MARK})\2:?)\s+(?=\S)")
_MAY_RUN_ON = re.compile(r"(?:[-+−–*] |[-+−]?\d+(?:[-–]\d+)? [a-z]).*[.,]$")  # the end of a sentence, such as "2 gold."
_BULLET = re.compile(r"[•◦▪▫‣●○■∙\uf0b7\uf0a7]\s*|·\s+")  # the last two are what Word's bullets paste as
# "Speed: 30 ft", "1st level (4 slots): sleep" or "3/day: fly"
_FIELD = re.compile(r"\*{0,2}(?:# |\d/?)?[^\W\d_][\w'’/ -]{0,20}(?:\([^()]{1,20}\))?(?::\*{0,2}|\*\*:)\s")
_COLUMNS = re.compile(r"\S {3,}\S|[^\s.!?:] {2}\S")
_BREAK = re.compile(r"(?: {2}|(?<!\\)\\|<br ?/?>)$", re.IGNORECASE)
_SHORT = 45  # characters; wrapped lines are longer


class Row(NamedTuple):
    label: str
    words: str


def split_rows(paragraph: str, in_item: bool) -> tuple[str, list[Row]]:
    """The prose before the first row, and the rows."""
    typed = paragraph.split("\n")
    if not _BULLET.search(paragraph) and all(_BREAK.search(line) for line in typed[:-1]):
        return paragraph, []
    lines = [_BREAK.sub("", line).strip() for line in typed]
    starts = _row_starts(lines)
    if len(starts) < 2 and not any(_BULLET.match(line) for line in lines):
        return paragraph, []
    rows: list[list[str]] = []
    first = min(starts - {0} if in_item else starts, default=len(lines))
    for index in range(first, len(lines)):
        above, line = lines[index - 1], lines[index]
        runs_on = line[:1].islower() or above.endswith(",") or len(above) >= _SHORT
        if index in starts or _BREAK.search(typed[index - 1]) or not runs_on:
            rows.append([])
        rows[-1].append(line)
    lead = "\n".join([*typed[: first - 1], lines[first - 1]]) if first else ""
    return lead, [_row("\n".join(row)) for row in rows]


def _row_starts(lines: list[str]) -> set[int]:
    # From here to the end, every line looks like a row.
    all_rows = len(lines)
    while all_rows and _looks_like_a_row(lines[all_rows - 1]):
        all_rows -= 1
    # However long they are. One wrapped line may start like a field by chance, but hardly with a figure.
    are_fields = all(map(_FIELD.match, lines[1:])) and (len(lines) > 2 or lines[-1][:1].isdigit())
    starts: set[int] = set()
    for index, line in enumerate(lines):
        above = lines[index - 1] if index else ""
        after_an_end = not above or above.rstrip("*_\"”')").endswith((":", ".", "!", "?", ";"))
        after_short = len(above) < _SHORT and (index >= all_rows or index - 1 in starts)
        if label := _LABEL.match(line):
            # "1-2 Wolves" and "3: rain" can only be rows; "2 damage" may be the rest of a sentence.
            certain = line[label.end()].isupper() and len(label[1]) > 1 and not label[1].rstrip(".").isdigit()
            in_a_run = bool(starts) and (not label[1].isdigit() or not line[label.end()].islower())
            is_row = certain or in_a_run or label[1].endswith(":") or after_an_end or after_short
        elif (_FIELD.match(line) and not line[0].islower()) or _COLUMNS.search(line):
            is_row = after_an_end or after_short or are_fields
        else:
            heads_rows = not index and _LABEL.match("".join(lines[1:2]))
            is_row = bool(_BULLET.match(line)) or (
                index >= all_rows and (after_an_end or after_short) and not heads_rows
            )
        if is_row or (_is_title(line) and after_an_end) or (index - 1 in starts and _is_title(above)):
            starts.add(index)
    return starts


def _is_title(line: str) -> bool:
    """Such as "THE OLD MILL", typed for want of a heading."""
    return line.isupper() and len(line) < _SHORT and line[-1].isalnum() and line[0].isalpha()


def _looks_like_a_row(line: str) -> bool:
    if _LABEL.match(line) or _FIELD.match(line):
        return not _MAY_RUN_ON.match(line)
    # Such as "Wolves" or "Rope, 5 gp": short, with a capital, and no sentence.
    return len(line) < _SHORT and line.lstrip("*[")[:1].isupper() and line.rstrip("*_\"”'")[-1] not in ".,;:!?"


def _row(text: str) -> Row:
    if bullet := _BULLET.match(text):
        return Row("•", text[bullet.end() :])
    if label := _LABEL.match(text):
        return Row(label[1], text[label.end() :])
    return Row("", text)
