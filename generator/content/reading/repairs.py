"""Guesses at what a line that YAML rejects was meant to be."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

_LINE = re.compile(r"(?P<head>\s*(?:- +)*(?:[^\s:\"'\[{#-][^:]{0,60}: +)?)(?P<value>\S.*?)\s*$")
_INDENT = re.compile(r"[ \t\xa0]*")
_SPECIAL_START = {
    "*": "a * at the start of text means something else in YAML",
    '"': "text that starts with a quotation mark must end at the matching one",
    "'": "text that starts with a quotation mark must end at the matching one",
}


@dataclass(frozen=True, slots=True)
class Repair:
    cause: str
    line: str


def quoted(text: str) -> str:
    if '"' in text or "\\" in text:
        return "'" + text.replace("'", "''") + "'"
    return f'"{text}"'


def with_quotes(line: str) -> str:
    """The line with its value in quotation marks."""
    match = _LINE.match(line)
    return match["head"] + quoted(match["value"]) if match else line


def write_it(line: str) -> str:
    return f"Write the line like this:\n        {line}"


def repairs(lines: Sequence[str], index: int) -> Iterator[Repair]:
    """Rewritings of one line, the likeliest first. The caller keeps the one that parses best."""
    line = lines[index]
    body = line.lstrip(" \t\xa0")
    if not body or body.startswith("#"):
        return
    indent = line[: len(line) - len(body)]
    if indent.strip(" "):
        what = "a tab" if "\t" in indent else "a no-break space"
        cause = f"This line is indented with {what}; YAML allows only ordinary spaces."
        yield from (Repair(cause, " " * width + body) for width in _indents(lines, index))
        return
    if re.match(r"-[^\s-]", body):
        yield Repair("The dash that starts an entry needs a space after it.", f"{indent}- {body[1:]}")
    if re.match(r"[–—•*][ \t]", body):
        yield Repair(f'An entry starts with a plain hyphen, not "{body[0]}".', f"{indent}- {body[2:]}")
    if match := re.match(r"(\s*(?:- +)?\w+):(\S.*)", line):
        yield Repair("The colon needs a space after it.", f"{match[1]}: {match[2]}")
    if match := _LINE.match(line):
        yield from _value_repairs(match["head"], match["value"])
    for width in _indents(lines, index):
        if width != len(indent):
            yield Repair("This line does not line up with the ones above it.", " " * width + body)
    if match := re.match(r"(\s*(?:- +)?[a-z_]+)(?: *[=;] *| +|$)([^:]*)$", line):
        yield Repair("This line needs a colon after its first word.", f"{match[1]}: {match[2]}".rstrip())


def _value_repairs(head: str, value: str) -> Iterator[Repair]:
    start = value[0]
    if start in "\"'" and value.count(start) == 1:
        yield Repair("This quotation mark is never closed.", head + value + start)
    for opening, closing in ("[]", "{}"):
        if start == opening and value.count(opening) > value.count(closing):
            yield Repair(f"This {opening} is never closed.", head + value + closing)
    if start in "*\"'[{&!%@`|>?,-" and head.strip():
        reason = _SPECIAL_START.get(start, f"a {start} at the start of text means something else in YAML")
        yield Repair(f"This text needs quotation marks around it: {reason}.", head + quoted(value))
    elif ":" in head and (": " in value or value.endswith(":")):
        cause = "This text needs quotation marks around it: YAML reads its colon as the start of a new key."
        yield Repair(cause, head + quoted(value))


def _indents(lines: Sequence[str], index: int) -> list[int]:
    """The columns at which the lines above, and their keys, start: nearest first."""
    is_entry = lines[index].lstrip(" \t\xa0").startswith("- ")
    alike, others = [], []
    for line in reversed(lines[max(0, index - 40) : index]):
        body = line.lstrip(" ")
        if body and not body.startswith("#") and not _INDENT.match(body)[0]:  # type: ignore[index]
            width = len(line) - len(body)
            if body.endswith((":", "|", ">")):
                others.append(width + 2)
            if body.startswith("- "):
                alike.append(width if is_entry else width + 2)
            elif not is_entry:
                alike.append(width)
            others.append(width)
    return list(dict.fromkeys([*alike, *others, 0]))[:6]
