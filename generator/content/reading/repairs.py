"""Guesses at what a line that YAML rejects was meant to be. The caller keeps the one that parses best."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from generator.content.problems import SOURCE_LENGTH
from generator.content.reading.rewriting import LINE, quoted, with_quotes, write_it

_KEYED = re.compile(r"( *(?:- +)?)([a-z_]+):(?: |$)")
_BLOCK_START = re.compile(r"( *(?:- +)?)[^:#]+: +[|>][+-]? *$")
_NEARBY = 200  # lines


@dataclass(frozen=True, slots=True)
class Repair:
    cause: str
    fix: str
    lines: tuple[str, ...]  # to stand in for the faulty line, and as many after it


def _one(cause: str, line: str) -> Repair:
    return Repair(cause, write_it(line), (line,))


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _above(lines: Sequence[str], index: int) -> list[str]:
    """Nearest first, without blank lines and comments."""
    return [line for line in reversed(lines[max(0, index - _NEARBY) : index]) if line.strip()[:1] not in ("", "#")]


def slips(lines: Sequence[str], index: int) -> Iterator[Repair]:
    """Mistakes that show in the line itself."""
    line = lines[index].rstrip()
    body = line.lstrip(" \t\xa0")
    if not body or body.startswith("#"):
        return
    indent, above = line[: len(line) - len(body)], _above(lines, index)
    if indent.strip(" "):
        what = "a tab" if "\t" in indent else "a no-break space"
        cause = f"This line is indented with {what}; YAML allows only ordinary spaces."
        yield from (_one(cause, moved.lines[0]) for moved in shifts(lines, index))
        return
    if re.match(r"-(?:[^\s-]|[\t\xa0])", body):
        yield _one("The dash that starts an entry needs a space after it.", f"{indent}- {body[1:].lstrip()}")
    if re.match(r"[–—•*][ \t]", body):
        yield _one(f'An entry starts with a plain hyphen, not "{body[0]}".', f"{indent}- {body[2:]}")
    if match := re.match(r"( *(?:- +)?\w+):(?!//)\xa0?(\S.*)", line):
        yield _one("The colon needs a space after it.", f"{match[1]}: {match[2]}")
    match = re.match(r"( *(?:- +)?)([a-z_]+)(?: *[=;：] *| +|$)([^:]*)$", line)
    if match and any(other.startswith(f"{match[1]}{match[2]}:") for other in lines):
        yield _one("This line needs a colon after its first word.", f"{match[1]}{match[2]}: {match[3]}".rstrip())
    below = lines[index + 1] if index + 1 < len(lines) else ""
    if re.match(r"- +[^:]+$", body) and _KEYED.match(below) and _indent(below) == len(indent) + 2:
        yield _one('An entry of several lines starts with "name:".', f"{indent}- name: {body[1:].lstrip()}")
    yield from _loose_text(lines, index, above)
    if len(line) < 10 * SOURCE_LENGTH and (match := LINE.match(line)):
        yield from _value_slips(match["head"], match["value"])
    if ":" not in body and body[0] != "-" and any(a.startswith(f"{indent}- ") for a in above[:1]):
        yield _one("An entry starts with a dash.", f"{indent}- {body}")


def _loose_text(lines: Sequence[str], index: int, above: list[str]) -> Iterator[Repair]:
    """Text of several lines that is not marked, or not indented, as such."""
    line = lines[index]
    if not above or _KEYED.match(line):
        return
    if (start := _BLOCK_START.match(above[0])) and _indent(line) <= len(start[1]):
        outside = (i for i in range(index + 1, len(lines)) if _KEYED.match(lines[i]) or lines[i].startswith("- "))
        end = next(outside, len(lines))
        margin = " " * (len(start[1]) + 2)
        fix = f"Start each of its lines with {len(margin)} spaces."
        yield Repair(
            "This text must be indented further than its key.", fix, tuple(margin + t for t in lines[index:end])
        )
    owner = next((other for other in above if _indent(other) < _indent(line)), "")
    keyed = _KEYED.match(owner)
    runs_on = keyed and owner[keyed.end() :][:1].isalnum() and _indent(line) > len(keyed[1])
    if keyed and runs_on and re.search(r":( |$)", line):
        fix = f'Write "{keyed[2]}: >" above, and move the text that was after it to the next line, indented.'
        yield Repair("YAML reads the colon in this text as the start of a new key.", fix, (line.replace(":", ";"),))


def _value_slips(head: str, value: str) -> Iterator[Repair]:
    start, needs = value[0], "This text needs quotation marks around it"
    if start == '"' and value.count(start) == 1:
        yield _one("This quotation mark is never closed.", head + value + start)
    if start == '"' and value.endswith(start) and value.count(start) == 2 and "\\" in value:
        yield _one("Between double quotation marks, YAML reads \\ as the start of a code.", head + quoted(value[1:-1]))
    for opening, closing in ("[]", "{}"):
        if start == opening and value.count(opening) > value.count(closing):
            yield _one(f"This {opening} is never closed.", head + value + closing)
    if after := re.fullmatch(r"(\[[^\[\]]*,[^\[\]]*)\],? *(\w[^\[\]]*)", value):
        yield _one("This is outside the list's brackets.", f"{head}{after[1]}, {after[2]}]")
    if start == "{" and (mended := with_quotes(head + value)).startswith(head + "{"):
        yield _one("Inside { }, text that holds a comma, a colon or a symbol needs quotation marks.", mended)
    elif start in "\"'" and head.strip():
        yield _one(
            f"{needs}: text that starts with a quotation mark must end at the matching one.", head + quoted(value)
        )
    elif start in "*[{&!%@`|>?,-" and head.strip():
        yield _one(f"{needs}: a {start} at the start of text means something else in YAML.", head + quoted(value))
    elif ":" in head and re.fullmatch(r"\w[\w ]*: +[+-]?\d+", value) and not re.search("text|name|brief", head):
        yield _one("Names with values go inside { }.", f"{head}{{{value}}}")
    elif ":" in head and (": " in value or value.endswith(":")):
        yield _one(f"{needs}: YAML reads its colon as the start of a new key.", head + quoted(value))


def shifts(lines: Sequence[str], index: int) -> Iterator[Repair]:
    """The line at other indents: first those at which the same key stands elsewhere."""
    line = lines[index].rstrip()
    body = line.lstrip(" \t\xa0")
    if not body or body.startswith("#"):
        return
    above, starts = _above(lines, index), []
    if own := _KEYED.match(body):
        twins = (_KEYED.match(other) for other in (*above, *lines[index + 1 : index + _NEARBY]))
        starts = [twin[1] for twin in twins if twin and twin[2] == own[2] and ("-" in twin[1] or not own[1])]
        starts.sort(key=lambda start: abs(_indent(start) - _indent(line.expandtabs(2))))
        starts = [start + body[len(own[1]) :] for start in dict.fromkeys(starts)][:3]
    for moved in dict.fromkeys([*starts, *(" " * width + body for width in _columns(above, body))]):
        if moved.lstrip() != body and moved.lstrip().startswith("-") and not body.startswith("-"):
            yield _one("An entry starts with a dash.", moved)
        elif moved != line:
            yield _one("This line does not line up with the ones above it.", moved)
    if ":" not in body and not body.startswith("-"):
        yield _one("An entry starts with a dash.", f"{' ' * _indent(line)}- {body}")


def _columns(above: list[str], body: str) -> list[int]:
    """The columns at which the lines above, and their keys, start: nearest first."""
    is_entry = body.startswith("- ")
    alike, others = [], []
    for line in above[:40]:
        width = _indent(line)
        if line[width] in "\t\xa0":
            continue
        if line.rstrip().endswith((":", "|", ">")):
            others.append(width + 2)
        if line.startswith("- ", width):
            alike.append(width if is_entry else width + 2)
        elif not is_entry:
            alike.append(width)
        others.append(width)
    return list(dict.fromkeys([*alike, *others, 0]))[:6]
