"""A game several times the size of a bundled one, for measuring how cost grows with content."""

import shutil
from pathlib import Path
from typing import Any

import yaml

from generator.common import bundled
from generator.content.files.folder import SPECIAL_FILES

_FIXED_TABLES = ("traits", "stats", "scarcity")  # Two are a game's stats, and the other must fit one die.


def write_large_game(name: str, target: Path, factor: int) -> None:
    """Write a game folder whose tables and book are `factor` times as long as a bundled game's."""
    shutil.copytree(bundled.GAMES / name, target, dirs_exist_ok=True)
    for path in target.glob("*.yaml"):
        if path.stem in SPECIAL_FILES and path.stem != "book":
            continue
        content = yaml.load(path.read_bytes(), yaml.CBaseLoader)
        if path.stem == "book":
            content += [_without_tables(_renamed(chapter, copy)) for copy in range(1, factor) for chapter in content]
        else:
            tables = content if isinstance(content, dict) else {path.stem: content}
            for table, entries in tables.items():
                if table not in _FIXED_TABLES:
                    entries += [_renamed(entry, copy) for copy in range(1, factor) for entry in entries]
        path.write_text(yaml.dump(content, Dumper=_Plain, allow_unicode=True, sort_keys=False, width=10**6), "utf-8")


class _Plain(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True


def _renamed(part: Any, copy: int) -> Any:
    if isinstance(part, str):
        return f"{part} {copy + 1}"
    changed = {"name": _renamed(part["name"], copy)} if "name" in part else {}
    changed |= {key: [_renamed(inner, copy) for inner in part[key]] for key in ("options", "sections") if key in part}
    return part | changed


def _without_tables(part: dict[str, Any]) -> dict[str, Any]:
    """Return the part without its tables.

    They have grown already, and printing them in every copy would square their cost.
    """
    lines = (line for line in part.get("text", "").splitlines() if not line.startswith("[[table:"))
    sections = {"sections": [_without_tables(section) for section in part["sections"]]} if "sections" in part else {}
    return part | {"text": "\n".join(lines)} | sections
