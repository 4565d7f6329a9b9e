"""Writing YAML that is pleasant to edit, and making small changes that leave the rest of it alone."""

import re
import sys
import textwrap
from collections.abc import Sequence
from typing import Any, cast

import yaml

from generator.common.names import key
from generator.saves.recording import Record

_HEADER = """\
# A character. Change anything, save, and print it: make sheet PARTY=THIS-FILE, or saddlestitch sheet THIS-FILE
# A number prints as you type it; "auto" lets the game work it out.
# After "portrait:", name a picture that is in this file's folder, such as: portrait: me.jpg
# Notes under "gm:" print only on the GM's roster.
"""
_REMEMBERED = "\n# Nothing below needs editing. It is printed only for an entry that has left the game.\n"
_ABOUT_ID = " # Its page on the site and its player's marks go by this. Delete it in a copy of the file.\n"
_LINE_BREAK = re.compile("\r\n|[\r\n\x85\u2028\u2029]")  # These are the breaks by which YAML counts lines.
Steps = Sequence[str | int]  # A path is keys, and places in lists.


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
            ("Pan (d6+1)", "something of your own; (3 HP) makes it an animal"),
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
        if name == "id":
            text = text.removesuffix("\n") + _ABOUT_ID
    return text


class Editor:
    """An editor of YAML text whose root is a mapping. Keys are found whatever their letter case."""

    def __init__(self, text: str) -> None:
        self.text = text
        found = re.search("\r\n|[\r\n]", text)
        self._newline = found[0] if found else "\n"

    def node(self, path: Steps) -> yaml.Node | None:
        """Return what is at this path, if anything is."""
        node: yaml.Node = self._root()
        for step in path:
            if not (pair := _pair(node, step)):
                return None
            node = pair[1]
        return node

    def set(self, path: Steps, value: object) -> None:
        """Replace the value at this path, or add it and any keys that lead to it."""
        parent = self._root()
        for depth, step in enumerate(path):
            later = path[depth + 1 :]
            if not (pair := _pair(parent, step)):
                return self._extend(parent, {step: _nested(later, value)})
            if not later or not (isinstance(pair[1], yaml.MappingNode) or _pair(pair[1], later[0])):
                return self._replace(parent, *pair, _nested(later, value))
            parent = cast(yaml.CollectionNode, pair[1])

    def append(self, path: str | Steps, item: object) -> None:
        """Add to the list at this path, or under this top-level key."""
        path = [path] if isinstance(path, str) else path
        node = self.node(path)
        if not node or node.value == "":
            self.set(path, [item])
        elif isinstance(node, yaml.SequenceNode):
            self._extend(node, [item])
        else:  # It is a list of one, typed without its dash or brackets.
            self._make_list(node)
            self.append(path, item)

    def add_under(self, neighbour: str, data: Record) -> None:
        """Add top-level keys on the lines after another's."""
        root, pair = self._root(), _pair(self._root(), neighbour)
        if pair and not root.flow_style:
            self._add_lines(pair[1], pair[0].start_mark.column, data)
        else:
            self._extend(root, data)

    def remove(self, path: Steps) -> None:
        """Delete the key at this path with its value, if it is there. A comment on its last line stays."""
        parent = self.node(path[:-1])
        if not isinstance(parent, yaml.MappingNode) or not (pair := _pair(parent, path[-1])):
            return
        start, end = self._at(pair[0].start_mark), self._at(_innermost(pair[1]).end_mark)
        before, after = self.text[:start], self.text[end:]
        if parent.flow_style:
            if pair is parent.value[0]:
                self.text = before + re.sub(r"^ *, *", "", after)
            else:
                self.text = re.sub(r", *\Z", "", before) + after
        elif rest := re.match(r" *(?:\r\n|[\r\n]|\Z)", after):
            self.text = before.rstrip(" ") + after[rest.end() :]
        else:
            self.text = before + after.lstrip(" ")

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
        if isinstance(node, yaml.CollectionNode) and not node.flow_style:
            end = self._at(_innermost(node).end_mark)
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
        node = _innermost(node)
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


def _pair(parent: yaml.Node, step: str | int) -> tuple[yaml.Node, yaml.Node] | None:
    """Return a mapping's key and its value. A list's item stands for both."""
    if isinstance(step, int):
        is_there = isinstance(parent, yaml.SequenceNode) and step < len(parent.value)
        return (parent.value[step], parent.value[step]) if is_there else None
    pairs = parent.value if isinstance(parent, yaml.MappingNode) else ()
    return next((pair for pair in pairs if key(str(pair[0].value)) == key(step)), None)


def _innermost(node: yaml.Node) -> yaml.Node:
    """Return the last thing in a block, however deep."""
    while isinstance(node, yaml.CollectionNode) and not node.flow_style:
        node = _last(node)
    return node


def _last(node: yaml.CollectionNode) -> yaml.Node:
    last: yaml.Node = node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1]
    return last


def _nested(path: Steps, value: object) -> object:
    return {path[0]: _nested(path[1:], value)} if path else value
