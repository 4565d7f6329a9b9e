"""Bytes to nodes. All that relies on PyYAML's undocumented Reader is in this file."""

import re
from dataclasses import dataclass

import yaml

from generator.common import limits
from generator.common.errors import Place, Problem, UserError, refuse
from generator.content.yaml.mending import Judge, Mender, stop_in
from generator.content.yaml.nodes import Raw
from generator.content.yaml.tree import TreeBuilder

_LINE_BREAK = re.compile("\r\n|[\r\n]")
_SOFT_BREAK = re.compile("[\x85\u2028\u2029]")  # pasted from word processors; editors show no new line there


@dataclass(frozen=True, slots=True)
class YamlFile:
    place: Place
    root: Raw | None  # None when the file is empty or past mending
    problems: tuple[Problem, ...]
    nodes: int = 0
    characters: int = 0


def read_yaml(data: bytes, name: str, judge: Judge | None = None) -> YamlFile:
    """Return the file's nodes and problems. A mistake in the file is never raised.

    With a judge, faulty lines are mended in memory, and a problem has an edit where that is sure.
    """
    place, problems = Place(name), list[Problem]()
    try:
        lines = _LINE_BREAK.split(_SOFT_BREAK.sub(" ", decode(data, name)))
        place = Place(name, 1, lines)
        if judge:
            mender = Mender(place, judge)
            lines, problems = mender.lines, mender.problems
            mender.mend()
        tree = TreeBuilder(lines, place)
        try:
            root = tree.build()
        except yaml.MarkedYAMLError as error:
            raise UserError(stop_in(lines, error, place).problem(place)) from error
    except UserError as error:
        return YamlFile(error.problems[0].place or place, None, (*problems, *error.problems))
    problems += tree.problems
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
