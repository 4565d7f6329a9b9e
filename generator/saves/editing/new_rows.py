"""Starting a new row beside the one that the cursor is in, with the keys or columns of its neighbours."""

import csv
import re
from collections import Counter
from itertools import count
from typing import NamedTuple

from yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

from generator.common.names import key
from generator.content.files.content_files import MARKDOWN_SUFFIXES
from generator.content.model.base import Marked
from generator.content.tables.spreadsheets import is_spreadsheet
from generator.saves.editing.outline import Cursor, TypedPart, parts_around, values_of

_HEADING = re.compile(r"(#{1,6}) ")
_BETWEEN_CELLS = re.compile(r"(?<!\\)\|(?![^\[]*\]\])")  # A bar may also be escaped, or stand in a [[reference]].
_ITEM = re.compile(r" *(?:[-*+]|\d+[.)]) ")


class NewRow(NamedTuple):
    """A file's text with the row in it, cut around the words that are to be typed over."""

    before: str
    name: str
    after: str


def row_at(cursor: Cursor) -> TypedPart | None:
    """Return the row of a YAML list that the cursor is in. One with a name comes before a step inside it."""
    rows = [part for part in parts_around(cursor) if part.among]
    return max(reversed(rows), key=lambda row: row.model.bare == "name", default=None)


def row_like(cursor: Cursor) -> NewRow | None:
    """Return the text with a new row after the cursor's, or None if the cursor is in no row."""
    names = (f"New entry {number}" if number > 1 else "New entry" for number in count(1))
    name = next(name for name in names if name not in cursor.text)
    if row := row_at(cursor):
        return _in_yaml(cursor.lines, row, name)
    if is_spreadsheet(cursor.name.partition("/")[2]):
        separator = max("\t;,", key=cursor.lines[0].count)
        return _after(
            cursor.lines,
            cursor.line,
            _cells(next(csv.reader([cursor.typed], delimiter=separator)) or [""], name, separator),
            name,
        )
    return _in_markdown(cursor, name) if cursor.name.lower().endswith(MARKDOWN_SUFFIXES) else None


def _after(lines: list[str], index: int, row: str, name: str) -> NewRow:
    start, found, rest = row.partition(name)
    return NewRow("\n".join([*lines[: index + 1], start]), found, "\n".join([rest, *lines[index + 1 :]]))


def _in_yaml(lines: list[str], row: TypedPart, name: str) -> NewRow:
    assert row.among
    node, end = row.node, row.node.end_mark
    keys, values = _keys_to_fill(node, row.among), values_of(node)
    given = {row.model.bare or "name": name}
    if isinstance(like := values.get("like"), ScalarNode):  # It is what the row is like.
        given["like"] = f"{like.style or ''}{like.value}{like.style or ''}"
    pairs = [f"{typed}: {given.get(key(typed), '')}" for typed in keys]
    in_braces = f"{{{', '.join(pairs)}}}" if keys else name
    if row.among.flow_style:
        start, found, rest = in_braces.partition(name)
        before = "\n".join([*lines[: end.line], lines[end.line][: end.column]])
        return NewRow(f"{before}, {start}", found, rest + "\n".join(lines)[len(before) :])
    dash = row.among.start_mark.column
    if isinstance(node, MappingNode) and not node.flow_style:
        rows = (_in_lines(pair, keys[typed], values.get(key(typed))) for pair, typed in zip(pairs, keys, strict=True))
        typed = f"\n{' ' * dash}  ".join(line for own in rows for line in own)
    else:
        typed = in_braces
    starts = [other.start_mark.line for other in row.among.value[1:]]
    gap = "\n" if starts and not any(lines[start - 1].strip() for start in starts) else ""  # as between its neighbours
    return _after(lines, _last_line(lines, node, dash), f"{gap}{' ' * dash}- {typed}", name)


def _in_lines(pair: str, labels: list[str], like: Node | None) -> list[str]:
    """Return an empty key's lines: with the labels of its details, or with room for prose if its neighbour has that."""
    if isinstance(like, ScalarNode) and like.style in ("|", ">"):
        return [f"{pair}{like.style}", "  "]
    return [pair.rstrip(), *(f"  {label}: " for label in labels)] if labels else [pair]


def _keys_to_fill(node: Node, among: SequenceNode) -> dict[str, list[str]]:
    """Return the row's keys and those of most other rows, each with the labels of its details."""
    if not isinstance(node, MappingNode):
        return {}
    usual = Counter(typed for other in among.value for typed in _typed_keys(other))
    keys = [*_typed_keys(node), *(typed for typed, rows in usual.items() if 2 * rows > len(among.value))]
    labels = _typed_keys(values_of(node).get("details"))
    return {typed: labels if key(typed) == "details" else [] for typed in keys if key(typed) not in Marked.model_fields}


def _typed_keys(node: Node | None) -> list[str]:
    names = (name for name, _ in node.value) if isinstance(node, MappingNode) else ()
    return [f"{name.style or ''}{name.value}{name.style or ''}" for name in names if isinstance(name, ScalarNode)]


def _last_line(lines: list[str], node: Node, dash: int) -> int:
    """Return the index of a row's last line that is not blank. Its lines are those to the right of its dash."""
    last: int = node.end_mark.line if getattr(node, "flow_style", False) else node.start_mark.line
    for index in range(last + 1, len(lines)):
        if lines[index][: dash + 1].strip()[:1] not in ("", "#"):
            break
        if lines[index].strip() and not lines[index][: dash + 1].strip():
            last = index
    return last


def _in_markdown(cursor: Cursor, name: str) -> NewRow | None:
    """Return a new row of a table, item of a list, or else section, whichever the cursor is in."""
    lines, typed = cursor.lines, cursor.typed
    if typed.lstrip().startswith("|"):
        is_head = re.fullmatch(r"[|: -]*-[|: -]*", "".join(lines[cursor.line + 1 : cursor.line + 2]))
        cells = _cells(_BETWEEN_CELLS.split(typed.strip().strip("|")), name, " | ")
        return _after(lines, cursor.line + bool(is_head), f"| {cells} |", name)
    if item := _ITEM.match(typed):
        after = (index for index in count(cursor.line + 1) if not "".join(lines[index : index + 1]).startswith(" "))
        return _after(lines, cursor.line if typed[0] == " " else next(after) - 1, item[0] + name, name)
    headings = [(index, found[1]) for index, line in enumerate(lines) if (found := _HEADING.match(line))]
    if not (above := [marks for index, marks in headings if index <= cursor.line]):
        return None
    end = next((index for index, marks in headings if index > cursor.line and marks <= above[-1]), len(lines))
    last = max(index for index in range(end) if lines[index].strip())
    return _after(lines, last, f"\n{above[-1]} {name}", name)


def _cells(cells: list[str], name: str, separator: str) -> str:
    """Return empty cells, with the name in the first that holds a word."""
    first = next((index for index, cell in enumerate(cells) if re.search(r"[^\W\d]{2}", cell)), 0)
    return separator.join(name if index == first else "" for index in range(len(cells)))
