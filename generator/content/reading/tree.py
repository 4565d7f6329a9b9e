"""One walk over YAML's events, keeping raw text and lines and catching what YAML would misread."""

import re
from collections.abc import Sequence

import yaml

from generator.content import limits
from generator.content.names import key
from generator.content.problems import Place, Problem, refuse
from generator.content.reading.nodes import Fields, Items, Raw, Scalar, scalar
from generator.content.reading.repairs import with_quotes, write_it

_LOST_TO_COMMENT = re.compile(r"\s+#[^\s#]")


class TreeBuilder:
    """Builds the nodes of one file. `lines` is what to parse; `file` shows the lines as typed."""

    def __init__(self, lines: Sequence[str], file: Place) -> None:
        self.problems: list[Problem] = []
        self._lines, self._file = lines, file
        self._events = yaml.parse("\n".join(lines), Loader=yaml.CSafeLoader)
        self._anchors: dict[str, tuple[Raw, int, int]] = {}
        self._unused: dict[str, Place] = {}
        self._count = self._deepest = 0

    def build(self) -> Raw | None:
        root: Raw | None = None
        for event in self._events:
            if isinstance(event, yaml.NodeEvent):
                node = self._node(event, 1)
                if root is None or root == "":
                    root = node
                elif node != "":
                    self._note(node.place, "A line of --- above this starts a second document.", "Delete it.")
        for name, place in self._unused.items():
            self._needs_quotes(place, f'YAML would drop "&{name}", taking it for a label.')
        return None if root == "" else root

    def _node(self, event: yaml.NodeEvent, depth: int) -> Raw:
        place = self._file.at(_mark(event.start_mark)[0] + 1)
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event, place, depth)
        before, deepest, self._deepest = self._count, self._deepest, 0
        self._grow(1, depth, place)
        if tag := getattr(event, "tag", None):
            self._needs_quotes(place, f'YAML would drop "{tag}", taking it for a type.')
        node: Raw
        if isinstance(event, yaml.ScalarEvent):
            node = self._scalar(event, place)
        else:
            node = self._collection(event, place, depth)
        if event.anchor:
            self._anchors[event.anchor] = (node, self._count - before, self._deepest - depth)
            self._unused[event.anchor] = place
        self._deepest = max(deepest, self._deepest)
        return node

    def _alias(self, event: yaml.AliasEvent, place: Place, depth: int) -> Raw:
        if event.anchor not in self._anchors:
            self._needs_quotes(place, "A * at the start of text means something else in YAML.")
            return scalar(f"*{event.anchor}", place)
        self._unused.pop(event.anchor, None)
        node, size, height = self._anchors[event.anchor]
        self._grow(size, depth + height, place)
        return node

    def _grow(self, nodes: int, depth: int, place: Place) -> None:
        self._count += nodes
        self._deepest = max(self._deepest, depth)
        if depth > limits.DEPTH:
            raise refuse(f"This is nested past the limit of {limits.DEPTH} levels.", "Flatten it.", place)
        if self._count > limits.NODES:
            cause = f"This file is over the limit of {limits.NODES:,} nodes, counting what aliases repeat."
            raise refuse(cause, "Split it, or repeat less.", place)

    def _scalar(self, event: yaml.ScalarEvent, place: Place) -> Scalar:
        if not event.style:
            last, column = _mark(event.end_mark)
            line = self._lines[last] if last < len(self._lines) else ""
            if _LOST_TO_COMMENT.match(line, column):
                self._note(
                    place.at(last + 1),
                    "YAML would drop everything from the # on, as a comment.",
                    f"If it is a comment, put a space after the #. If not, quote it:\n        {with_quotes(line)}",
                )
            for index in range(place.line, min(last + 1, len(self._lines))):
                if re.match(r"\s*(- |[a-z]+:\S)", self._lines[index]):
                    self._note(
                        place.at(index + 1),
                        "YAML would join this line to the text above it.",
                        "Line a new entry up with the other dashes, put a space after a key's colon, "
                        "or start long text with |.",
                    )
        return scalar(event.value, place)

    def _collection(self, start: yaml.NodeEvent, place: Place, depth: int) -> Raw:
        children = []
        while isinstance(event := next(self._events), yaml.NodeEvent):
            children.append(self._node(event, depth + 1))
        (line, first), (last_line, last) = _mark(start.start_mark), _mark(event.end_mark)
        flow = getattr(start, "flow_style", False) and line == last_line
        typed = self._lines[line][first:last] if flow else ""
        if typed.startswith(("[[", "{{")):  # a reference or braces in text, not a nested list
            return scalar(typed, place)
        node = Items(children) if isinstance(start, yaml.SequenceStartEvent) else self._fields(children)
        node.place, node.typed = place, typed
        return node

    def _fields(self, children: list[Raw]) -> Fields:
        node, seen, merged = Fields(), dict[str, Scalar](), Fields()
        for name, value in zip(children[::2], children[1::2], strict=True):
            if not isinstance(name, Scalar):
                self._needs_quotes(name.place, "YAML reads these brackets as a list or a mapping.")
            elif name == "<<":
                for source in value if isinstance(value, Items) else [value]:
                    if isinstance(source, Fields):
                        merged = Fields(source | merged)
                    else:
                        self._note(name.place, "<< can only copy a set of keys.", "Point it at an entry.")
            elif first := seen.get(key(name)):
                self._note(
                    name.place,
                    f'"{name}" is given twice, on line {first.place.line} and line {name.place.line}.',
                    f"Delete one of them ({first.place} is the first). A new entry starts with a dash.",
                )
            else:
                seen[key(name)], node[name] = name, value
        node.update({name: value for name, value in merged.items() if key(name) not in seen})
        return node

    def _needs_quotes(self, place: Place, cause: str) -> None:
        self._note(place, cause, write_it(with_quotes(place.source)))

    def _note(self, place: Place, cause: str, fix: str) -> None:
        self.problems.append(Problem(cause, fix, place))


def _mark(mark: object) -> tuple[int, int]:
    return getattr(mark, "line", 0), getattr(mark, "column", 0)
