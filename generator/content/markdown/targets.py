"""The files, headings and blocks that a link can mean."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple
from urllib.parse import unquote

from generator.common.names import closest
from generator.content.files.gm_folders import BOOK
from generator.content.markdown.addresses import file_name, is_outside
from generator.content.markdown.nodes import HEADINGS, LISTS, Node, walk, words_of
from generator.content.markdown.outline import Division, MarkdownFile, anchors_in

_ENDING = re.compile(r"(?:(?:^|/)(?:_?index|readme))?(?:\.(?:md|markdown|html?))?/?$", re.IGNORECASE)
_NOT_A_LETTER = re.compile(r"[^\w/^]|_")


class Target(NamedTuple):
    file: MarkdownFile
    division: Division
    block: Node | None = None  # if the link names one, as in [[Moves#^dodge]]

    @property
    def shown(self) -> Sequence[Node]:
        """The blocks that ![[an embed]] of it shows."""
        blocks, heading = self.file.outermost, self.division.heading
        if self.block or not heading:
            return [self.block] if self.block else blocks
        as_high = HEADINGS[: HEADINGS.index(heading.kind) + 1]
        return [heading, *takewhile(lambda block: block.kind not in as_high, blocks[blocks.index(heading) + 1 :])]


class Targets:
    def __init__(self, files: Sequence[MarkdownFile]) -> None:
        self._files = files
        self._by_path: dict[str, MarkdownFile] = {}
        self._by_tail: dict[str, MarkdownFile] = {}
        self._places: dict[MarkdownFile | None, dict[str, Target]] = {None: {}}
        for file in files:
            inside = _inside_book(file.path)
            for name in (inside, file.settings.get("permalink", inside).strip("/"), file.settings.get("slug", inside)):
                self._by_path.setdefault(_path(name), file)
            folders = _path(inside).split("/")
            for name in (*("/".join(folders[at:]) for at in range(len(folders))), file.settings.get("title", "")):
                self._by_tail.setdefault(_loosely(name), file)
            self._places[file] = {}
            for name, target in _places_in(file):
                self._places[file].setdefault(name, target)
                self._places[None].setdefault(name, target)

    def file(self, origin: MarkdownFile, address: str) -> MarkdownFile | None:
        """Look from the linking file, then from the top of the book or its website, and then by the end of a path."""
        path = file_name(address)
        if not path:
            return origin
        near = posixpath.normpath(posixpath.join(origin.folder, path))
        if near.partition("/")[0] == origin.path.partition("/")[0] and (
            found := self._by_path.get(_path(_inside_book(near)))
        ):
            return found
        from_top = (file for prefix, file in self._prefixed(path) if prefix in ("", BOOK, self._site_prefix))
        return next(from_top, None) or self._by_tail.get(_path(path) or "/")

    def target(self, origin: MarkdownFile, address: str) -> Target | None:
        if not address or not (file := self.file(origin, address)):
            return None
        name = _loosely(unquote(address.rpartition("#")[2])) if "#" in address else ""
        if found := self._places.get(file, {}).get(name):
            return found
        if name in ("", "top"):
            return Target(file, file.divisions[0])
        return self._places[None].get(name) if address.startswith("#") else None  # the files may once have been one

    def named(self, origin: MarkdownFile, name: str) -> Target | None:
        """Find what [[a wiki link]] means: a file, or else a heading."""
        return self.target(origin, name) or (None if "#" in name else self.target(origin, f"#{name}"))

    def nearest(self, address: str) -> str | None:
        """Suggest a heading or a file for a link that leads nowhere."""
        headings = (division.name for file in self._files for division in file.divisions[1:])
        names = headings if "#" in address else (_inside_book(file.path) for file in self._files)
        return closest(address.rpartition("#")[2], names, 0.8)

    def _prefixed(self, path: str) -> Iterator[tuple[str, MarkdownFile]]:
        folders = [folder for folder in path.split("/") if folder.strip(".")]
        for at in range(len(folders) or 1):
            if file := self._by_path.get(_path("/".join(folders[at:]))):
                yield "/".join(folders[:at]), file

    @cached_property
    def _site_prefix(self) -> str:
        """Where the book stood on its website or in its vault, going by what most links put before a file's path."""
        addresses = (address_of(node) for file in self._files for node in walk(file.blocks))
        firsts = (next(self._prefixed(file_name(address)), ("",))[0] for address in addresses if address)
        return next(iter(Counter(filter(None, firsts)).most_common(1)), ("",))[0]


def address_of(node: Node) -> str:
    """Return where a link of any kind leads, if that may be another place in the same book."""
    if node.kind == "a":
        return "" if is_outside(node.attrs["href"]) else node.attrs["href"]
    return node.text.partition("|")[0].strip() if node.kind in ("reference", "include") else ""


def _inside_book(path: str) -> str:
    first, slash, rest = path.partition("/")
    return rest if first.lower() == BOOK and (slash or "." not in path) else path


def _loosely(name: str) -> str:
    """Return only the letters and figures, which every program keeps when it makes a heading's address."""
    return _NOT_A_LETTER.sub("", name.casefold())


def _path(name: str) -> str:
    return _loosely(_ENDING.sub("", name, count=1))


def _places_in(file: MarkdownFile) -> Iterator[tuple[str, Target]]:
    for division in file.divisions:
        for name in anchors_in([*filter(None, [division.heading]), *division.blocks]):
            if not name.startswith("^"):
                yield _loosely(name), Target(file, division)
        for name, block in _named_blocks(division.blocks):
            yield _loosely(name), Target(file, division, block)
    headings = [(_loosely(one.name.replace("/", "")), Target(file, one)) for one in file.divisions[1:]]
    yield from headings
    seen = Counter[str]()
    for name, target in headings:
        yield f"{name}{seen[name] or ''}", target  # the second "Spells" is #spells-1
        yield name.lstrip("0123456789"), target
        seen[name] += 1


def _named_blocks(blocks: Sequence[Node]) -> Iterator[tuple[str, Node]]:
    """Yield each id with the block or item that it ends. On a line by itself, it names the block above."""
    for at, block in enumerate(blocks):
        pieces = [block.holding([item]) for item in block.children] if block.kind in LISTS else [block]
        for piece in pieces:
            for name in anchors_in([piece]):
                if name.startswith("^"):
                    yield name, blocks[at - 1] if at and not words_of([piece]) else piece
