"""The tables in a file. A list is one, named after its file; a mapping holds one under each key."""

from collections.abc import Iterator, Mapping
from pathlib import PurePath

from generator.common.errors import Place, Problem
from generator.common.names import by_key, key
from generator.content.dice.die_ranges import is_span
from generator.content.model.entries import Table
from generator.content.yaml.nodes import Fields, Items, Raw, Scalar, fields, scalar
from generator.content.yaml.to_model import Findings, to_model


def table_nodes(root: Raw, stem: str, findings: Findings) -> Iterator[Fields]:
    """Yield the keys of each Table. In place of its list, a table may have its settings and its `entries`."""
    root = _as_rows(root)
    is_one = not isinstance(root, Fields) or ("entries" in map(key, root) and not _all_lists(root))
    for name, typed in root.items() if isinstance(root, Fields) and not is_one else [(scalar(stem, root.place), root)]:
        settings = by_key(typed.items()) if isinstance(typed, Fields) else {}
        entries = _as_rows(settings.get("entries", typed))
        if not isinstance(entries, Items) or not entries:
            what = "is empty" if not entries else "is not a list"
            fix = 'Start each of its entries on a new line with a dash, like "- name: Rope".'
            findings.problems.append(Problem(f'The table "{name}" {what}.', fix, name.place))
            findings.unread += [name, str(entries)]
            continue
        table = fields(name.place, name=name, entries=entries)
        if isinstance(typed, Fields) and "entries" in settings:
            table.update({own: value for own, value in typed.items() if key(own) != "entries"})
        yield table


def tables_in(roots: Mapping[str, Raw], findings: Findings, taken: dict[str, Place]) -> Iterator[Table]:
    """Read the tables in `roots`, which are files by their stems. `taken` gains the place of each."""
    for stem, root in roots.items():
        for node in table_nodes(root, PurePath(stem).name, findings):
            name = str(by_key(node.items())["name"])
            if (first := taken.setdefault(key(name), node.place)) is not node.place:
                cause = f'There are two tables called "{name}": here, and at {first}.'
                findings.problems.append(Problem(cause, "Rename one, or join them.", node.place))
            elif table := to_model(Table, node, findings):
                yield table


def suits_no_table(root: Raw) -> bool:
    if isinstance(root, Fields):
        has_rows = (
            isinstance(value, Items) or (isinstance(value, Fields) and "entries" in value) for value in root.values()
        )
        return "bring" in root or not ("entries" in root or all(has_rows))
    rows = [row for row in root if isinstance(row, Fields)]
    return any("sections" in map(key, row) or "[[table:" in str(row) for row in rows)


def _all_lists(root: Fields) -> bool:
    return all(isinstance(value, Items) for value in root.values())


def _as_rows(table: Raw) -> Raw:
    """Read rows that are typed under their ranges, with or without dashes, as in "1-3: Wolves"."""
    rows = [Fields({name: row}) for name, row in table.items()] if isinstance(table, Fields) else table
    pairs = [pair for row in rows if isinstance(row, Fields) and len(row) == 1 for pair in row.items()]
    if not pairs or len(pairs) < len(rows) or not all(is_span(span) and isinstance(row, Scalar) for span, row in pairs):
        return table
    ranged = Items(fields(span.place, range=span, name=row) for span, row in pairs)
    ranged.place = table.place
    return ranged
