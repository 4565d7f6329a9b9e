"""What the cursor is in, in a YAML file: which parts of the model, and so which keys may go there."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import PurePosixPath
from typing import Any, ForwardRef, get_args, get_origin

import yaml
from pydantic.fields import FieldInfo
from yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

from generator.common import limits
from generator.common.names import by_key, key
from generator.content.adventures.files import is_adventure
from generator.content.files.folder import YAML_SUFFIXES
from generator.content.files.project import CHARACTERS
from generator.content.judges import MODELS
from generator.content.model.adventures import Adventure
from generator.content.model.base import Marked, Part
from generator.content.model.entries import Entry, Table
from generator.content.model.labels import default_labels
from generator.content.yaml.reader import read_yaml
from generator.saves.model import SavedCharacter

_LABELS = "labels"
_INDENT = re.compile(r" *(?:- +)*")
Shape = tuple[type[Part], bool]  # the model of what a node holds, and whether each stands under a name of its own


@dataclass(frozen=True)
class Cursor:
    """A place in a file's text. Lines and columns count from 0."""

    name: str
    text: str
    line: int
    column: int

    @property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @property
    def typed(self) -> str:
        """The line that it is on."""
        return "".join(self.lines[self.line : self.line + 1])

    @property
    def indent(self) -> int:
        """The column at which a key on its line starts."""
        return len(self.typed) - len(_INDENT.sub("", self.typed, 1))

    @property
    def stem(self) -> str:
        return PurePosixPath(self.name.partition("/")[2].lower()).with_suffix("").as_posix()

    @property
    def is_in_yaml(self) -> bool:
        return self.name.lower().endswith(YAML_SUFFIXES)


@dataclass(frozen=True)
class TypedPart:
    model: type[Part]
    node: Node
    among: SequenceNode | None  # the list that it is a row of

    @property
    def name(self) -> str:
        """What it is called, or "" if it has no name."""
        named = values_of(self.node).get("name") if isinstance(self.node, MappingNode) else self.node
        return named.value if isinstance(named, ScalarNode) and self.model.bare == "name" else ""


def values_of(node: Node) -> dict[str, Node]:
    pairs = node.value if isinstance(node, MappingNode) else ()
    return by_key((name.value, value) for name, value in pairs if isinstance(name, ScalarNode))


def parts_around(cursor: Cursor) -> list[TypedPart]:
    """Return the parts that the cursor is in or has just left, the outermost first."""
    if not cursor.is_in_yaml or cursor.stem == _LABELS or not (root := _composed(cursor)):
        return []
    at = cursor.line, max(cursor.column, cursor.indent)
    return list(islice(_down(root, _shape_of_file(cursor, root), at, None), limits.DEPTH))  # An alias may loop.


def keys_at(cursor: Cursor) -> dict[str, str]:
    """Return the keys that may go where the cursor is, with their meanings."""
    if cursor.is_in_yaml and cursor.stem == _LABELS:
        return dict(default_labels())
    if not (parts := parts_around(cursor)):
        return {}
    model = next((part for part in reversed(parts) if _is_open_at(part.node, cursor)), parts[0]).model
    return {typed: field.description or "" for typed, field in keys_of(model).items()}


def keys_of(model: type[Part]) -> dict[str, FieldInfo]:
    """Return the fields that a user may type, by their spellings in YAML."""
    fields = sorted(model.model_fields.items(), key=lambda pair: pair[0] in Marked.model_fields)  # The rare go last.
    return {field.alias or name: field for name, field in fields if field.description}


def _is_open_at(node: Node, cursor: Cursor) -> bool:
    if isinstance(node, MappingNode) and not node.flow_style:
        return node.start_mark.column <= cursor.indent
    return node.end_mark.line >= cursor.line


def _composed(cursor: Cursor) -> Node | None:
    """Return the file's nodes, with where each starts and ends. A line that is half typed is left out."""
    lines = re.sub("[\x85\u2028\u2029]", " ", cursor.text).split("\n")  # Only YAML takes these for line ends.
    for text in map("\n".join, (lines, [*lines[: cursor.line], "", *lines[cursor.line + 1 :]])):
        if read_yaml(text.encode(errors="replace"), "").root is not None:  # It holds the file to the limits.
            with suppress(yaml.YAMLError):
                return yaml.compose(text, yaml.CBaseLoader)
    return None


def _shape_of_file(cursor: Cursor, root: Node) -> Shape:
    if cursor.name.startswith(f"{CHARACTERS}/"):
        return SavedCharacter, False
    if is_adventure(cursor.stem):
        return Adventure, False
    if cursor.stem in MODELS:
        return MODELS[cursor.stem], False
    return Table, "entries" not in values_of(root)


def _down(node: Node, shape: Shape, at: tuple[int, int], among: SequenceNode | None) -> Iterator[TypedPart]:
    model, is_named = shape

    def start(other: Node) -> tuple[int, int]:
        return other.start_mark.line, other.start_mark.column

    if isinstance(node, SequenceNode):
        rows = [row for row in node.value if start(row) <= at] or node.value[:1]
        if rows and not among:
            yield from _down(rows[-1], (Entry if model is Table else model, False), at, node)
        return
    if not is_named:
        yield TypedPart(model, node, among)
    pairs = [pair for pair in node.value if start(pair[0]) <= at] if isinstance(node, MappingNode) else []
    if is_named and isinstance(node, MappingNode):
        pairs = pairs or node.value[:1]
    if pairs and (inner := (model, False) if is_named else _shape_of_key(model, str(pairs[-1][0].value))):
        yield from _down(pairs[-1][1], inner, at, None)


def _shape_of_key(model: type[Part], typed: str) -> Shape | None:
    if not (field := by_key(keys_of(model).items()).get(key(typed))):
        return None
    annotation = field.annotation
    inner = next(_models_in(annotation, model), None)
    return (inner, get_origin(annotation) is dict or inner is Table) if inner else None


def _models_in(annotation: Any, owner: type[Part]) -> Iterator[type[Part]]:
    if isinstance(annotation, ForwardRef):  # Only a model that holds more of its own kind has one.
        yield owner
    elif isinstance(annotation, type) and issubclass(annotation, Part):
        yield annotation
    for argument in get_args(annotation):
        yield from _models_in(argument, owner)
