"""Bytes to nodes. A line that does not parse is mended in memory, so later mistakes are found too.

All that relies on PyYAML's undocumented Reader, or on the wording of its messages, is in this file.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import yaml

from generator.common import limits
from generator.common.errors import SOURCE_LENGTH, Edit, Place, Problem, UserError, refuse
from generator.content.yaml.nodes import Raw
from generator.content.yaml.repairs import Repair, indent_of, indent_repairs, typing_repairs
from generator.content.yaml.tree import TreeBuilder, too_deep

_LINE_BREAK = re.compile("\r\n|[\r\n]")
_SOFT_BREAK = re.compile("[\x85\u2028\u2029]")  # pasted from word processors; editors show no new line there
_OPEN_QUOTE = re.compile(r"""[:-] +(?:"[^"]*|'[^']*)$""")
_REPARSE_BUDGET = 8 * limits.FILE_BYTES  # characters, so a huge broken file still fails quickly
_MOST_REPAIRS = 50
_FAR_ENOUGH = 2  # lines past the trouble; what stops the parser after that is another mistake


@dataclass(frozen=True, slots=True)
class YamlFile:
    place: Place
    root: Raw | None  # None when the file is empty or past mending
    problems: tuple[Problem, ...]
    nodes: int = 0
    characters: int = 0


def read_yaml(data: bytes, name: str) -> YamlFile:
    """Return the file's nodes and problems. A mistake in the file is never raised."""
    place, problems = Place(name), list[Problem]()
    try:
        place = Place(name, 1, _LINE_BREAK.split(_SOFT_BREAK.sub(" ", decode(data, name))))
        root, tree = _parse(place, problems)
    except UserError as error:
        return YamlFile(error.problems[0].place or place, None, (*problems, *error.problems))
    if root is None:
        problems.append(Problem("This file is empty.", "Put something in it, or delete it.", place))
    return YamlFile(place, root, tuple(problems), tree.nodes, tree.characters)


def decode(data: bytes, name: str, limit: int = limits.FILE_BYTES) -> str:
    """Return a file's text. Raise UserError if it is too large, in an unknown encoding, or has a control character."""
    if len(data) > limit:
        cause = f"This file is over the limit of {limit // 2**20} MB."
        raise refuse(cause, "Make it smaller.", Place(name))
    try:
        return str(yaml.reader.Reader(data).buffer).removeprefix("\ufeff").removesuffix("\0")
    except yaml.reader.ReaderError as error:
        fix = 'Save the file as UTF-8: in Notepad, "Save as", then "Encoding".'
        shown = data.decode("utf-8", "replace")
        # The position counts characters once the file is decoded, and bytes until then.
        before = shown[: error.position].encode() if error.encoding == "unicode" else data[: error.position]
        place = Place(name, before.count(b"\n") + 1, _LINE_BREAK.split(shown))
        if error.encoding == "unicode":
            cause = f"This file holds an invisible control character (code {error.character})."
            raise refuse(cause, f"Retype the line. {fix}", place) from error
        raise refuse("This file is not saved as UTF-8, so its accents cannot be read.", fix, place) from error


def encoding_of(data: bytes) -> str:
    """Return the encoding of a file that `decode` accepts. With it, a byte order mark is read as part of the text."""
    return yaml.reader.Reader(data).encoding or "utf-8"


def _parse(file: Place, problems: list[Problem]) -> tuple[Raw | None, TreeBuilder]:
    """Parse the file, mending each line that stops the parser and adding a problem for it."""
    lines = list(file.lines)
    budget = iter(range(_REPARSE_BUDGET // (sum(map(len, lines)) + len(lines))))
    while True:
        builder = TreeBuilder(lines, file)
        try:
            root = builder.build()
        except yaml.MarkedYAMLError as error:
            if "nesting depth" in (error.problem or ""):  # the parser looks ahead, and meets its own limit first
                raise too_deep(file.at(_line(error, len(lines)) + 1)) from error
            found = _best_repair(lines, error, budget) if len(problems) < _MOST_REPAIRS else None
            if not found:
                raise _past_mending(error, file) from error
            index, repair = found
            edit = Edit(index + 1, (file.lines[index],), repair.lines) if "space after it" in repair.cause else None
            problems.append(Problem(repair.cause, "" if edit else repair.fix, file.at(index + 1), edit=edit))
            lines[index : index + len(repair.lines)] = repair.lines
        else:
            problems.extend(builder.problems)
            return root, builder


def _best_repair(lines: list[str], error: yaml.MarkedYAMLError, budget: Iterator[int]) -> tuple[int, Repair] | None:
    """Return the index of a suspect line and its best repair, or None if no repair gets the parser further.

    The first that gets well past the trouble and makes no new one is taken at once. Each trial spends one of `budget`.
    """
    culprit = _culprit(error, len(lines))
    suspects = _suspects(lines, culprit, _line(error, len(lines)))
    best, best_score = None, (0, False)
    for guesses in (typing_repairs, indent_repairs):
        for index in suspects:
            for repair in guesses(lines, index):
                if next(budget, None) is None:
                    return best
                reached, troubled = _trial([*lines[:index], *repair.lines, *lines[index + len(repair.lines) :]])
                score = min(reached - max(culprit, index), _FAR_ENOUGH), troubled.isdisjoint(range(index, index + 3))
                if score == (_FAR_ENOUGH, True):
                    return index, repair
                if score[0] > 0 and score > best_score:
                    best, best_score = (index, repair), score
        if best:
            break
    return best


def _suspects(lines: list[str], culprit: int, stopped: int) -> list[int]:
    """Return the indexes of the lines that may hold the mistake, the likeliest first."""
    just_before = range(max(0, culprit - 20), culprit)
    above = next((i for i in reversed(range(culprit)) if lines[i].strip()[:1] not in ("", "#")), culprit)
    unclosed = [i for i in just_before if _OPEN_QUOTE.search(lines[i][:SOURCE_LENGTH])]
    askew = [i for i in just_before if indent_of(lines[i]) % 2]
    return list(dict.fromkeys((*askew[:1], culprit, stopped, above, *unclosed)))


def _trial(lines: list[str]) -> tuple[int, set[int]]:
    """Return how far these lines parse, and the indexes of those that would be misread."""
    builder, reached = TreeBuilder(lines, Place("")), len(lines) + 2
    try:
        builder.build()
    except yaml.MarkedYAMLError as error:
        reached = _culprit(error, len(lines))
    return reached, {problem.place.line - 1 for problem in builder.problems if problem.place}


def _culprit(error: yaml.MarkedYAMLError, count: int) -> int:
    """Return the index of the line to blame: where the quotes, brackets or key open, or else where parsing stops."""
    if error.context_mark and any(word in (error.context or "") for word in ("flow", "quoted", "key")):
        return min(error.context_mark.line, count - 1)
    return _line(error, count)


def _line(error: yaml.MarkedYAMLError, count: int) -> int:
    return min(error.problem_mark.line if error.problem_mark else 0, count - 1)


def _past_mending(error: yaml.MarkedYAMLError, file: Place) -> UserError:
    return refuse(
        f"YAML cannot read this line ({error.problem}).",
        "Check that it lines up with its neighbours, and that each row of a list starts with a dash. "
        "Put quotation marks around text that holds a colon or starts with a symbol.",
        file.at(_culprit(error, len(file.lines)) + 1),
    )
