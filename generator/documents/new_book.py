"""The files of a game that starts as someone's Markdown."""

import json
import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from generator.common import limits
from generator.common.errors import Mistake, Problem, UserError, refuse
from generator.content.book_files import read_files
from generator.content.book_markdown import MarkdownBook
from generator.content.book_markdown.links import pictures_named
from generator.content.book_markdown.outline import name_from_file
from generator.content.content_files import BOOK, MARKDOWN_SUFFIXES
from generator.content.folder import GameFolder
from generator.content.labels import Labels, default_labels
from generator.content.pictures.formats import PICTURE_SUFFIXES

# What a repository or a website keeps beside its book.
_NOT_THE_BOOK = re.compile(
    r"(?:^|/)(?:~|(?:node_modules|_site|_book|_includes|_layouts|vendor)/"
    r"|(?:changelog|contributing|code_of_conduct|(?-i:SECURITY)|404)\.\w+$)",
    re.IGNORECASE,
)
_FRONT_PAGE = re.compile(r"index\.md|(?:src|docs)/(?:summary|index)\.md", re.IGNORECASE)
_SETTINGS = """\
# yaml-language-server: $schema=../../schemas/game.json
title: {title}
# Take the # off any of these that you want.
# subtitle: Printed under the title
# blurb: Printed on the back cover.
# credits: Who wrote it, and under what licence.
"""


def book_game(source: Path, name: str) -> dict[str, bytes]:
    """By their paths in the game's folder. Its Markdown is copied as it is, with the pictures that it names."""
    folder = GameFolder(source if source.is_dir() else source.parent)
    if source.is_dir():
        found = [path.as_posix() for path in folder.every_file()[0] if not _NOT_THE_BOOK.search(path.as_posix())]
        # A README beside the book's own front page is about the repository.
        has_front = any(map(_FRONT_PAGE.fullmatch, found))
        found = [file for file in found if not (has_front and file.lower() == "readme.md")]
        paths = {file: f"{BOOK}/{file}" for file in found if file.lower().endswith(MARKDOWN_SUFFIXES)}
    else:
        paths = {source.name: f"{BOOK}.md"} if source.suffix.lower() in (*MARKDOWN_SUFFIXES, ".txt") else {}
    if not paths:
        fix = "Name a .md file, a folder of them, or a game. Most word processors can save or download as Markdown."
        raise refuse(f'"{source}" has no Markdown to make a book from.', fix)
    problems: list[Problem] = []
    texts = [(paths[file], shown, text) for file, shown, text in read_files(folder, paths, problems)]
    if problems:
        raise UserError(*problems)
    book = MarkdownBook.read(texts, "", Labels(default_labels()), [])
    files = {path: folder.read(file, limits.BOOK_BYTES) for file, path in paths.items()}
    inside = f"{BOOK}/" * source.is_dir()
    for picture in _pictures(folder, book, inside):
        with suppress(Mistake):  # `check` names it, with its line
            files[inside + picture] = folder.read(picture, limits.PICTURE_BYTES)
    title = book.outline.title or name_from_file(name)
    is_plain = re.fullmatch(r"\w[\w ,.!?'’&()-]*", title)
    return {
        "game.yaml": _SETTINGS.format(title=title if is_plain else json.dumps(title, ensure_ascii=False)).encode(),
        **files,
    }


def _pictures(folder: GameFolder, book: MarkdownBook, inside: str) -> Iterator[str]:
    """A single file may lie among all sorts of things, so only a folder is searched for names."""
    named = {name for page in book.pages for name in pictures_named(page) if name.lower().endswith(PICTURE_SUFFIXES)}
    if inside:
        names = {posixpath.basename(name).lower() for name in named}
        return (path.as_posix() for path in folder.every_file()[0] if path.name.lower() in names)
    return (posixpath.normpath(name.lstrip("/")) for name in named)
