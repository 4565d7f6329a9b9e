"""Guesses at what a line that YAML rejects was meant to be. The caller keeps the one that parses best."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from generator.content.reading.rewriting import write_it

KEYED = re.compile(r"( *(?:- +)?)([a-z_]+):(?: |$)")
_OPENS = re.compile(r":(?: +[|>][+-]?)?(?: +# .*)? *$")
NEARBY = 200  # lines


@dataclass(frozen=True, slots=True)
class Repair:
    cause: str
    fix: str
    lines: tuple[str, ...]  # to stand in for the faulty line, and as many after it


def one_line(cause: str, line: str) -> Repair:
    return Repair(cause, write_it(line), (line,))


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def lines_above(lines: Sequence[str], index: int) -> list[str]:
    """Nearest first, without blank lines and comments."""
    return [line for line in reversed(lines[max(0, index - NEARBY) : index]) if line.strip()[:1] not in ("", "#")]


def shifts(lines: Sequence[str], index: int) -> Iterator[Repair]:
    """The line at other indents: the likeliest first."""
    line = lines[index].rstrip()
    body = line.lstrip(" \t\xa0")
    if not body or body.startswith("#"):
        return
    above, width = lines_above(lines, index), indent_of(line)
    # An odd indent is likely one space out; and under a key with no value, only an indented line makes sense.
    likeliest = [width - 1, width + 1] if width % 2 else []
    likeliest += [indent_of(other.replace("- ", "  ", 1)) + 2 for other in above[:1] if _OPENS.search(other)]
    guesses = [" " * column + body for column in likeliest]
    guesses += _like_its_twins(line, body, [*above, *lines[index + 1 : index + NEARBY]])
    for moved in dict.fromkeys([*guesses, *(" " * column + body for column in _columns(above, body))]):
        if moved.lstrip() != body and moved.lstrip().startswith("-") and not body.startswith("-"):
            yield one_line("An entry starts with a dash.", moved)
        elif moved != line:
            yield one_line("This line does not line up with the ones above it.", moved)
    if ":" not in body and not body.startswith("-"):
        yield one_line("An entry starts with a dash.", f"{' ' * indent_of(line)}- {body}")


def _like_its_twins(line: str, body: str, nearby: list[str]) -> list[str]:
    """The line as it would be if it started like others with the same key."""
    if not (own := KEYED.match(body)):
        return []
    twins = (twin[1] for other in nearby if (twin := KEYED.match(other)) and twin[2] == own[2])
    lost_dash = line.removesuffix(body) + "- "
    starts = [start for start in dict.fromkeys(twins) if ("-" in start) == bool(own[1]) or start == lost_dash]
    starts.sort(key=lambda start: abs(indent_of(start) - indent_of(line.expandtabs(2))))
    return [start + body[len(own[1]) :] for start in starts[:3]]


def _columns(above: list[str], body: str) -> list[int]:
    """The columns at which the lines above, and their keys, start: nearest first."""
    is_entry = body.startswith("- ")
    alike: list[int] = []
    others: list[int] = []
    for line in above[:40]:
        width = indent_of(line)
        if line[width] in "\t\xa0":
            continue
        if _OPENS.search(line):
            (others if others else alike).append(width + 2)
        if line.startswith("- ", width):
            alike.append(width if is_entry else width + 2)
        elif not is_entry:
            alike.append(width)
        others.append(width)
    return list(dict.fromkeys([*alike, *others, 0]))[:6]
