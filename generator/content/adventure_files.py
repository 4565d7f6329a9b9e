"""Adventures and the GM's notes, from YAML or from Markdown."""

import os
import posixpath
import re
from collections.abc import Iterable, Mapping
from typing import Any, cast
from urllib.parse import unquote

from generator.common.errors import Problem
from generator.common.names import key, slug
from generator.content.adventure_markdown import adventure_from_markdown
from generator.content.content_files import MARKDOWN_SUFFIXES, ContentFile
from generator.content.folder import GameFolder
from generator.content.gm_folders import ADVENTURES, GM
from generator.content.labels import Labels
from generator.content.model.adventures import Adventure
from generator.content.table_files import table_nodes
from generator.content.yaml.nodes import Fields, Items, Raw, Scalar, scalar
from generator.content.yaml.to_model import Findings, to_model

_PICTURE_KEYS = ("map", "picture")
_IMAGE = re.compile(r"(!\[[^\]\n]*\]\(\s*<?)([^()<>\"\n]+?)(?=\s*[\">)])")


def read_adventures(
    folder: GameFolder, files: Mapping[str, ContentFile], roots: Mapping[str, Raw], labels: Labels, findings: Findings
) -> dict[str, Adventure]:
    """By their keys in `files`."""
    adventures = {}
    for stem, file in files.items():
        root: Raw | None = None
        if file.name.lower().endswith(MARKDOWN_SUFFIXES):
            root = adventure_from_markdown(file, labels, findings)
        elif stem == "adventure" or stem.startswith(f"{ADVENTURES}/"):
            root = roots.get(stem)
        if isinstance(root, Fields):
            _find_pictures(folder, posixpath.dirname(file.name), root)
            for name in (name for name in root if key(name) == "tables" and isinstance(root[name], Fields)):
                tables = Items(table_nodes(root[name], name, findings))
                tables.place, root[name] = name.place, tables
        if root is not None and (adventure := to_model(Adventure, root, findings)):
            adventures[stem] = adventure
    return adventures


def by_pdf_name(written: Mapping[str, Adventure], findings: Findings) -> dict[str, Adventure]:
    """The pack's adventure goes by its title, and any other by its file."""
    adventures: dict[str, Adventure] = {}
    for stem, adventure in sorted(written.items(), key=lambda pair: pair[0] == "adventure"):
        if not stem.startswith(f"{GM}/"):
            typed = adventure.name if stem == "adventure" else re.sub(r"\.(md|markdown)$", "", stem.partition("/")[2])
            name = slug(typed)[:60] or "adventure"
            if name in adventures and stem == "adventure":
                name += "-pack"
            if (first := adventures.setdefault(name, adventure)) is not adventure:
                cause = f"This would be printed under the same name as {first.where()}."
                findings.problems.append(Problem(cause, "Rename one of the files.", adventure.where()))
    return adventures


def _find_pictures(folder: GameFolder, beside: str, node: Items | Fields) -> None:
    """A picture may be named from the adventure's own folder or, as in Obsidian, by a file name that only it has."""

    def found(name: str) -> str:
        near = posixpath.normpath(posixpath.join(beside, unquote(name)))
        if not near.startswith(("..", "/")) and os.path.isfile(folder.path / near):  # noqa: PTH113
            return near
        if "/" in name or os.path.isfile(folder.path / unquote(name)):  # noqa: PTH113
            return name
        anywhere = [path for path in folder.every_file()[0] if path.name == unquote(name)]
        return anywhere[0].as_posix() if len(anywhere) == 1 else name

    places: Iterable[tuple[Any, Raw]] = list(node.items() if isinstance(node, Fields) else enumerate(node))
    for at, child in places if beside else ():
        if not isinstance(child, Scalar):
            _find_pictures(folder, beside, child)
        elif isinstance(at, str) and key(at) in _PICTURE_KEYS:
            cast(Any, node)[at] = scalar(found(child), child.place)
        elif "![" in child:
            cast(Any, node)[at] = scalar(
                _IMAGE.sub(lambda m: m[1] + found(m[2]).replace(" ", "%20"), child), child.place
            )
