"""Bytes to nodes. A line that does not parse is mended in memory, so later mistakes are found too."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import yaml

from generator.content import limits
from generator.content.problems import Place, Problem, UserError, refuse
from generator.content.reading.nodes import Raw
from generator.content.reading.repairs import Repair, repairs, write_it
from generator.content.reading.tree import TreeBuilder

_LINE_BREAK = re.compile("\r\n|[\r\n\x85\u2028\u2029]")
_REPARSE_BUDGET = 8 * limits.FILE_BYTES  # characters, so a huge broken file still fails quickly
_MOST_REPAIRS = 50


@dataclass(frozen=True, slots=True)
class YamlFile:
    place: Place
    root: Raw | None  # None when the file is empty or past mending
    problems: tuple[Problem, ...]


def read_yaml(data: bytes, name: str) -> YamlFile:
    place, problems = Place(name), list[Problem]()
    try:
        place = Place(name, 1, _LINE_BREAK.split(decode(data, name)))
        root = _parse(place, problems)
    except UserError as error:
        return YamlFile(place, None, (*problems, *error.problems))
    if root is None:
        problems.append(Problem("This file is empty.", "Put something in it, or delete it.", place))
    return YamlFile(place, root, tuple(problems))


def decode(data: bytes, name: str) -> str:
    if len(data) > limits.FILE_BYTES:
        cause = f"This file is over the limit of {limits.FILE_BYTES // 2**20} MB."
        raise refuse(cause, "Make it smaller.", Place(name))
    try:
        return str(yaml.reader.Reader(data).buffer).removeprefix("\ufeff").removesuffix("\0")
    except yaml.reader.ReaderError as error:
        place = Place(name, data[: error.position].count(b"\n") + 1)
        fix = 'Save the file as UTF-8: in Notepad, "Save as", then "Encoding".'
        if error.encoding == "unicode":
            cause = f"This file holds an invisible control character (code {error.character})."
            raise refuse(cause, f"Retype the line. {fix}", place) from error
        raise refuse("This file is not saved as UTF-8, so its accents cannot be read.", fix, place) from error


def _parse(file: Place, problems: list[Problem]) -> Raw | None:
    lines = list(file.lines)
    budget = iter(range(_REPARSE_BUDGET // (sum(map(len, lines)) + len(lines))))
    while True:
        builder = TreeBuilder(lines, file)
        try:
            root = builder.build()
        except yaml.MarkedYAMLError as error:
            found = _best_repair(lines, error, budget) if len(problems) < _MOST_REPAIRS else None
            if not found:
                raise _past_mending(error, file) from error
            index, repair = found
            problems.append(Problem(repair.cause, write_it(repair.line), file.at(index + 1)))
            lines[index] = repair.line
        else:
            problems.extend(builder.problems)
            return root


def _best_repair(lines: list[str], error: yaml.MarkedYAMLError, budget: Iterator[int]) -> tuple[int, Repair] | None:
    """The first rewriting of a suspect line after which the parser gets past the trouble."""
    stopped = _line(error, len(lines))
    opened = error.context_mark.line if error.context_mark else stopped
    # Inside quotes or brackets the mistake is where they open; in a block it is where parsing stops.
    inside = "block" not in (error.context or "block") and "plain" not in (error.context or "")
    above = next((i for i in range(stopped - 1, -1, -1) if lines[i].strip()), stopped)
    suspects = dict.fromkeys((min(opened, stopped), stopped) if inside else (stopped, above))
    goal = min(opened, stopped) + 1 if inside else stopped
    for index in suspects:
        for repair in repairs(lines, index):
            if next(budget, None) is None:
                return None
            if _lines_parsed([*lines[:index], repair.line, *lines[index + 1 :]]) > max(goal, index):
                return index, repair
    return None


def _lines_parsed(lines: list[str]) -> int:
    try:
        TreeBuilder(lines, Place("")).build()
    except yaml.MarkedYAMLError as error:
        if error.context_mark and any(word in (error.context or "") for word in ("flow", "quoted", "key")):
            return error.context_mark.line
        return _line(error, len(lines))
    return len(lines) + 2


def _line(error: yaml.MarkedYAMLError, count: int) -> int:
    return min(error.problem_mark.line if error.problem_mark else 0, count - 1)


def _past_mending(error: yaml.MarkedYAMLError, file: Place) -> UserError:
    return refuse(
        f"YAML cannot read this line ({error.problem}).",
        "Check that it lines up with its neighbours, and put quotation marks around text "
        "that holds a colon or starts with a symbol.",
        file.at(_line(error, len(file.lines)) + 1),
    )
