"""Writing YAML that is pleasant to edit, and making small changes that leave the rest of it alone."""

import re
import sys
import textwrap
from collections.abc import Sequence
from typing import Any

import yaml

from generator.common.names import key
from generator.saves.recording import Record

_HEADER = """\
# A character. Change anything, save, and print it with: saddlestitch sheet THIS-FILE
# A number prints as you type it; "auto" lets the game work it out.
# After "portrait:", name a picture that is in this file's folder, such as: portrait: me.jpg
# Notes under "gm:" print only on the GM's roster.
"""
_REMEMBERED = "\n# Nothing below needs editing. It is printed only for an entry that has left the game.\n"
_LINE_BREAK = re.compile("\r\n|[\r\n\x85\u2028\u2029]")  # These are the breaks by which YAML counts lines.


class Flow(Record):
    """A mapping that is written on one line."""


class _Dumper(yaml.SafeDumper):
    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_str(self, data: str) -> yaml.ScalarNode:
        # Double quotes keep a line break on one line, as \n.
        return self.represent_scalar("tag:yaml.org,2002:str", data, None if data.isprintable() else '"')


_Dumper.add_representer(str, _Dumper.represent_str)
_Dumper.add_representer(Flow, lambda dumper, data: dumper.represent_mapping("tag:yaml.org,2002:map", data, True))


def block(data: object, flow: bool = False) -> str:
    """Return the data as YAML, with no aliases and no line folded."""
    return yaml.dump(
        data, Dumper=_Dumper, default_flow_style=flow, sort_keys=False, allow_unicode=True, width=sys.maxsize
    )


def inline(data: object) -> str:
    """Return the data as YAML on one line, in a form that is safe inside brackets."""
    return block([data], flow=True).strip()[1:-1]


def _header(record: Record, conditions: str) -> str:
    """Return the comments at the top of a file.

    Their examples are this character's own things, so that they work as they stand.
    """
    items = [item if isinstance(item, str) else item["name"] for item in record["items"]]
    with_boxes = (name for name in items if record["remembered"].get(name, {}).get("boxes"))
    first, stat = next(iter(items), "Rope"), next(iter(record["stats"]), "STAT")
    boxed = next(with_boxes, "")
    ticked = {"name": boxed} if boxed else {"name": "Torch", "boxes": {"Uses": 3}}
    called = f" ({conditions})" if key(conditions) not in ("", "conditions") else ""
    examples = {
        '"items:"': (
            ("Rope", "with the game's rules for it, if it has any"),
            ("2 ropes", "several"),
            (inline(ticked | {"used": 1}), "with one of its boxes ticked"),
            (inline({"name": "Old Faithful", "is": first}), "with a new name"),
            ("{name: Pan, damage: d6, text: Cast iron.}", "something of your own"),
        ),
        f'"conditions:"{called}': (
            (inline(f"Turned ankle -1 {stat}"), "lowers that number until you delete the line"),
        ),
    }
    lines = []
    for under, pairs in examples.items():
        lines.append(f"# Under {under}, write lines like")
        lines += (f"#   - {line:46} # {about}" for line, about in pairs)
    return _HEADER + "".join(" ".join(_LINE_BREAK.split(line)) + "\n" for line in lines)


def file_text(record: Record, conditions: str = "") -> str:
    """Return the whole text of a character's file. `conditions` is the game's word for them."""
    text = _header(record, conditions) + "\n"
    for name, value in record.items():
        # Two keys are left empty, for the player to fill in.
        if name == "level":
            text += "portrait:\n"
        elif name == "features":
            text += "\nconditions:\n"
        if value in ([], {}):
            continue
        if name == "remembered":
            text += _REMEMBERED
            value = {reference: Flow(facts) for reference, facts in value.items()}
        elif name == "face":
            value = Flow(value)
        elif name in ("name", "features", "items"):
            text += "\n"
        text += block({name: value})
    return text


class Editor:
    """An editor of YAML text whose root is a mapping. Keys are found whatever their letter case."""

    def __init__(self, text: str) -> None:
        self.text = text
        found = re.search("\r\n|[\r\n]", text)
        self._newline = found[0] if found else "\n"

    def set(self, path: Sequence[str], value: object) -> None:
        """Replace the plain value at this path, or add it and any keys that lead to it."""
        parent = self._root()
        for depth, name in enumerate(path):
            rest = _nested(path[depth + 1 :], value)
            if not (pair := _pair(parent, name)):
                return self._extend(parent, {name: rest})
            if not isinstance(pair[1], yaml.MappingNode):
                return self._replace(parent, *pair, rest)
            parent = pair[1]

    def append(self, name: str, item: object) -> None:
        """Add to the list under a top-level key."""
        pair = _pair(self._root(), name)
        if not pair or pair[1].value == "":
            self.set([name], [item])
        elif isinstance(pair[1], yaml.SequenceNode):
            self._extend(pair[1], [item])
        else:  # It is a list of one, typed without its dash or brackets.
            self._make_list(pair[1])
            self.append(name, item)

    def remember(self, reference: str, facts: Record) -> None:
        """Add an entry's facts under "remembered". If that key is new, it gets the comment that a saved file has."""
        root, known = self._root(), _pair(self._root(), "remembered")
        self.set(["remembered", reference], Flow(facts))
        if not known and not root.flow_style:
            name = self._root().value[-1][0].start_mark
            at = self._at(name) - name.column
            self._splice(at, at, _REMEMBERED.replace("\n", self._newline))

    def _root(self) -> yaml.CollectionNode:
        documents = yaml.compose_all(self.text, Loader=yaml.CSafeLoader)
        return next(node for node in documents if isinstance(node, yaml.MappingNode))

    def _replace(self, parent: yaml.CollectionNode, name: yaml.Node, node: yaml.Node, value: object) -> None:
        start, end = self._at(node.start_mark), self._at(node.end_mark)
        if start == end and isinstance(value, list | dict) and not parent.flow_style:
            self._add_lines(name, name.start_mark.column + 2, value)
        else:
            end = start + len(self.text[start:end].rstrip())
            written = inline(value)
            if self.text.startswith("+", start) and isinstance(value, int) and value >= 0:
                written = f"+{written}"
            if start == end:
                written = f" {written}"
            self._splice(start, end, written)

    def _extend(self, node: yaml.CollectionNode, more: object) -> None:
        if not node.flow_style:
            line = self.text[self._at(node.start_mark) - node.start_mark.column :]
            self._add_lines(node, len(line) - len(line.lstrip(" ")), more)
        elif node.value:
            end = self._at(_last(node).end_mark)
            self._splice(end, end, ", " + inline(more)[1:-1])
        else:
            end = self._at(node.end_mark) - 1
            self._splice(end, end, inline(more)[1:-1])

    def _make_list(self, node: yaml.Node) -> None:
        start = self._at(node.start_mark)
        if isinstance(node, yaml.CollectionNode) and not node.flow_style:
            end = self._after(node)
            self._splice(start, end, "- " + textwrap.indent(self.text[start:end], "  ")[2:])
        else:
            end = self._at(node.end_mark)
            self._splice(start, end, f"[{inline(node.value) if isinstance(node.value, str) else self.text[start:end]}]")

    def _add_lines(self, below: yaml.Node, column: int, data: object) -> None:
        at = self._after(below)
        lines = textwrap.indent(block(data), " " * column).replace("\n", self._newline)
        if not _LINE_BREAK.match(self.text[at - 1]):  # The file has no final line break.
            lines = self._newline + lines.removesuffix(self._newline)
        self._splice(at, at, lines)

    def _after(self, node: yaml.Node) -> int:
        """Return where the line after the node starts. A block's own end mark lies past the comments that follow it."""
        while isinstance(node, yaml.CollectionNode) and not node.flow_style:
            node = _last(node)
        at = self._at(node.end_mark)
        if node.end_mark.column == 0:
            return at
        found = _LINE_BREAK.search(self.text, at)
        return found.end() if found else len(self.text)

    def _at(self, mark: yaml.Mark) -> int:
        """Return the mark's index in the text."""
        starts = [0, *(found.end() for found in _LINE_BREAK.finditer(self.text)), len(self.text)]
        return int(starts[mark.line] + mark.column)

    def _splice(self, start: int, end: int, text: str) -> None:
        self.text = self.text[:start] + text + self.text[end:]


def _pair(mapping: yaml.Node, name: str) -> tuple[yaml.Node, yaml.Node] | None:
    return next((pair for pair in mapping.value if key(pair[0].value) == key(name)), None)


def _last(node: yaml.CollectionNode) -> yaml.Node:
    last: yaml.Node = node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1]
    return last


def _nested(path: Sequence[str], value: object) -> object:
    return {path[0]: _nested(path[1:], value)} if path else value
