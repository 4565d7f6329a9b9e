"""Rewrites the key tables at the end of docs/reference.md from the model's descriptions."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from generator.common.names import slug
from generator.content.model.schema import schemas

PAGE = Path(__file__).resolve().parents[1] / "docs" / "reference.md"
MARKER = "<!-- tools/reference.py writes the rest of this page from the model. Run: make generated -->\n"
# Nearly every part has these, so they are listed once.
MARKS = ("ruling", "addition")
# These have all the keys of another part, and list only their own.
EXTENDS = {"Scene": "Entry", "Table": "TableSettings"}
# More choices than this would crowd the column, so the page's own text lists them.
LISTED_CHOICES = 5

Schema = dict[str, Any]


def page() -> str:
    written = PAGE.read_text("utf-8").partition(MARKER)[0]
    parts = _parts()
    marks = {name: parts["Entry"]["properties"][name] for name in MARKS}
    sections = [_section(name, part, parts) for name, part in parts.items()]
    sections.append(f"### Marks\n\nFor telling the original game from the changes to it.\n\n{_table(marks, [])}")
    return written + MARKER + "\n" + "\n".join(sections)


def _parts() -> dict[str, Schema]:
    """Return each file's own part, followed by the parts that it leads to."""
    parts: dict[str, Schema] = {}

    def visit(schema: Schema, known: dict[str, Schema]) -> None:
        if "title" in schema and "properties" in schema:
            if schema["title"] in parts:
                return
            parts[schema["title"]] = schema
        for inside in _inside(schema, known):
            visit(inside, known)

    files = schemas()
    for name in ("tables", *files):
        visit(files[name], files[name].get("$defs", {}))
    return parts


def _inside(schema: Schema, known: dict[str, Schema]) -> Iterator[Schema]:
    if "$ref" in schema:
        yield known[schema["$ref"].rpartition("/")[2]]
    yield from (*schema.get("anyOf", ()), *schema.get("properties", {}).values())
    for name in ("items", "additionalProperties"):
        if isinstance(schema.get(name), dict):
            yield schema[name]


def _heading(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).capitalize()


def _section(name: str, part: Schema, parts: dict[str, Schema]) -> str:
    listed = parts[EXTENDS[name]]["properties"] if name in EXTENDS else MARKS
    keys = {key: field for key, field in part["properties"].items() if key not in listed}
    marked = " It also takes [marks](#marks)." if name not in EXTENDS and len(keys) < len(part["properties"]) else ""
    return f"### {_heading(name)}\n\n{part['description']}{marked}\n\n{_table(keys, part.get('required', []))}"


def _table(keys: dict[str, Schema], required: list[str]) -> str:
    rows = ["| Key | Holds | Meaning |", "|---|---|---|"]
    for key, field in keys.items():
        meaning = field["description"] + (" **Required.**" if key in required else _default(field.get("default")))
        rows.append(f"| `{key}` | {_holds(field)} | {meaning} |")
    return "\n".join(rows) + "\n"


def _default(value: object) -> str:
    if not value:
        return ""
    return f" Default: `{'yes' if value is True else value}`."


def _holds(field: Schema) -> str:
    if "$ref" in field:
        heading = _heading(field["$ref"].rpartition("/")[2])
        return f"[{heading.lower()}](#{slug(heading)})"
    if len(field.get("examples", ())) > LISTED_CHOICES:
        return "name"
    if "x-kind" in field:
        return str(field["x-kind"])
    if "anyOf" in field:
        return _holds(field["anyOf"][0])
    if "items" in field:
        return f"list: {_holds(field['items'])}"
    return f"names, each with: {_holds(field['additionalProperties'])}"


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8", newline="\n")
