"""The files of a game that starts as someone's Markdown."""

import json
import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from generator.common import limits
from generator.common.errors import Mistake, Problem, UserError, refuse
from generator.content.book.chapters import outline_of
from generator.content.book.files import read_texts, unpublished_by
from generator.content.book.order import Order
from generator.content.files.content_files import MARKDOWN_SUFFIXES, OTHER_DOCUMENTS
from generator.content.files.folder import GameFolder
from generator.content.files.gm_folders import BOOK, is_for_gm
from generator.content.markdown import QUOTES
from generator.content.markdown.addresses import file_name, is_outside
from generator.content.markdown.nodes import walk
from generator.content.markdown.outline import MarkdownFile, markdown_file, name_from_file
from generator.content.markdown.targets import Targets
from generator.content.pictures.formats import PICTURE_SUFFIXES
from generator.documents.new.tidying import tidy

# What a repository or a website keeps beside its book.
_NOT_THE_BOOK = re.compile(
    r"(?:^|/)(?:~|(?:node_modules|_site|_book|_includes|_layouts|vendor)/"
    r"|(?:changelog|contributing|code_of_conduct|(?-i:SECURITY)|404)\.\w+$)",
    re.IGNORECASE,
)
_FRONT_PAGES = ("index.md", "src/summary.md", "src/index.md", "docs/summary.md", "docs/index.md")
_PLAIN_TITLE = re.compile(r"\w[\w ,.!?'’&()-]*")
_SETTINGS = """\
# yaml-language-server: $schema=../../schemas/game.json
title: {title}
# Take the # off any of these that you want.
# subtitle: Printed under the title
# blurb: Printed on the back cover.
# credits: Who wrote it, and under what licence.
"""


class NewFiles(NamedTuple):
    files: Mapping[str, bytes]  # by their paths in the game's folder
    notes: Sequence[str] = ()  # on whatever was left out or changed


def book_game(source: Path, name: str) -> NewFiles:
    """Copy its Markdown, tidied, and the pictures that it names."""
    folder = GameFolder(source if source.is_dir() else source.parent)
    paths, left_out = _markdown_in(source, folder)
    problems: list[Problem] = []
    texts = {paths[file]: text for file, text in read_texts(folder, paths, problems).items()}
    if problems:
        raise UserError(*problems)
    files = [markdown_file(path, path, text, QUOTES) for path, text in texts.items()]
    published = [file for file in files if not is_for_gm(file.path) and not unpublished_by(file)]
    tidied = tidy(published, texts)
    copied = {path: text.encode() for path, text in (texts | tidied.texts).items()}
    inside = f"{BOOK}/" if source.is_dir() else ""
    for picture in _pictures(folder, files, bool(inside)):
        with suppress(Mistake):  # `check` names it, with its line
            copied[inside + picture] = folder.read(picture, limits.PICTURE_BYTES)
    title = tidied.title or _title(published, tidied.texts) or name_from_file(name)
    settings = _SETTINGS.format(title=title if _PLAIN_TITLE.fullmatch(title) else json.dumps(title, ensure_ascii=False))
    notes = [f"{folder.label(file)} is about the repository or the website, so it was not copied." for file in left_out]
    if source.is_dir():
        others = (path.as_posix() for path in folder.every_file()[0] if path.suffix.lower() in OTHER_DOCUMENTS)
        notes += (f"{folder.label(file)} is not Markdown, so it was not copied." for file in others)
    return NewFiles({"game.yaml": settings.encode(), **copied}, [*notes, *tidied.notes])


def _markdown_in(source: Path, folder: GameFolder) -> tuple[dict[str, str], list[str]]:
    """Return each file's path in the game, and the files that are not the book's."""
    if not source.is_dir():
        paths = {source.name: f"{BOOK}.md"} if source.suffix.lower() in (*MARKDOWN_SUFFIXES, ".txt") else {}
        found = list(paths)
    else:
        found = [path.as_posix() for path in folder.every_file()[0] if path.suffix.lower() in MARKDOWN_SUFFIXES]
        # A README beside the book's own front page is about the repository.
        readme = "readme.md" if any(file.lower() in _FRONT_PAGES for file in found) else ""
        paths = {file: f"{BOOK}/{file}" for file in found if not _NOT_THE_BOOK.search(file) and file.lower() != readme}
    if not paths:
        fix = "Name a .md file, a folder of them, or a game. Most word processors can save or download as Markdown."
        raise refuse(f'"{source}" has no Markdown to make a book from.', fix)
    return paths, [file for file in found if file not in paths and "node_modules/" not in file]


def _title(files: Sequence[MarkdownFile], tidied: Mapping[str, str]) -> str:
    kept = {file.path: file for file in files}
    kept |= {path: markdown_file(path, path, text, QUOTES) for path, text in tidied.items()}
    return outline_of(Order(list(kept.values()), Targets(list(kept.values()))).outermost, "").title


def _pictures(folder: GameFolder, files: Iterable[MarkdownFile], may_search: bool) -> Iterator[str]:
    """Return the pictures to copy. Only a folder is searched by name, since one file may lie among anything."""
    addresses = (node.attrs["src"] for file in files for node in walk(file.blocks) if node.kind == "img")
    named = {file_name(address) for address in addresses if not is_outside(address)}
    named = {name for name in named if name.lower().endswith(PICTURE_SUFFIXES)}
    if may_search:
        names = {posixpath.basename(name).lower() for name in named}
        return (path.as_posix() for path in folder.every_file()[0] if path.name.lower() in names)
    return (posixpath.normpath(name.lstrip("/")) for name in named)
