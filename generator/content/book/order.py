"""The order of a book's files, and which of them are parts of others. The files state it, or else their names do."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

from generator.common.names import key
from generator.content.markdown.nodes import HEADINGS, LISTS, PARAGRAPHS, Node, lines_of, walk, words_of
from generator.content.markdown.outline import Division, MarkdownFile
from generator.content.markdown.targets import Targets, address_of

_ORDER_KEYS = ("nav_order", "order", "weight", "sidebar_position")
_SUMMARIES = ("summary", "sidebar")
_FIGURES = re.compile(r"([0-9]+)")
_LONGEST_LEAD = 14  # characters before a link, such as "Chapter 12: "


@dataclass(eq=False)
class PlacedFile:
    file: MarkdownFile
    listed_as: str = ""  # the words of the link that placed it
    is_listed: bool = False
    part: str = ""  # the title of the part of the book that starts with it
    embedded_under: Division | None = None
    children: list["PlacedFile"] = field(default_factory=list)

    def everything(self) -> Iterator["PlacedFile"]:
        yield self
        for child in self.children:
            yield from child.everything()


class Listed(NamedTuple):
    depth: int
    file: MarkdownFile
    words: str
    under: str  # the heading above it


class Order:
    """`outermost` has the files that are chapters. `summaries` are those that only give the order."""

    def __init__(self, files: Sequence[MarkdownFile], targets: Targets) -> None:
        self._targets = targets
        self.summaries = [file for file in files if is_summary(file, targets)]
        printed = sorted((file for file in files if file not in self.summaries), key=_by_name)
        self._placed: dict[MarkdownFile, PlacedFile] = {}
        self._embedded: dict[MarkdownFile, list[PlacedFile]] = {file: [] for file in printed}
        for file in printed:
            for division in file.divisions:
                self._take_embedded(file, division)
        # book.md comes before the folder.
        first = [self._place(file) for file in printed if not file.folder and file not in self._placed]
        self.outermost = _under_their_parents(first + self._folder([file for file in printed if file.folder], 1, True))

    def _place(self, file: MarkdownFile) -> PlacedFile:
        return self._placed.setdefault(file, PlacedFile(file, children=self._embedded[file]))

    def _take_embedded(self, file: MarkdownFile, division: Division) -> None:
        """Make subsections of whole files that are embedded in a row to end a section, so that they print once."""
        blocks = list(takewhile(_is_only_whole_embeds, reversed(division.blocks)))[::-1]
        found = [self._targets.file(file, address_of(node)) for node in walk(blocks) if node.kind == "include"]
        free = [
            other for other in dict.fromkeys(found) if other and other in self._embedded and other not in self._placed
        ]
        holds_it = (
            one.file is file for other in free for one in PlacedFile(other, children=self._embedded[other]).everything()
        )
        if len(found) > 1 and len(free) == len(found) and not any(holds_it):
            del division.blocks[-len(blocks) :]
            for placed in map(self._place, free):
                placed.is_listed, placed.embedded_under = True, division
                self._embedded[file].append(placed)

    def _folder(self, files: Sequence[MarkdownFile], depth: int, is_top: bool) -> list[PlacedFile]:
        """Put a folder's files in order, at any depth. Below the top, its index has the others as its sections."""
        own = [file for file in files if file.path.count("/") == depth]
        folder = "/".join(files[0].path.split("/")[:depth]) if files else ""
        index = min((file for file in own if file.is_index), key=lambda f: key(f.stem) == "readme", default=None)
        summaries = [file for file in self.summaries if file.folder == folder]
        is_listed = any(line.file is index for summary in summaries for line in listed_in(summary, self._targets))
        first = [self._place(index)] if index and index not in self._placed and not is_listed else []
        listed = [one for listing in (*summaries, index) if listing for one in self._as_listed(listing)]
        rest = self._unlisted(files, depth, is_top)
        head = self._placed.get(index) if index and not is_top and not is_listed else None
        if head:
            head.children += listed + rest
            return first
        return first + listed + rest

    def _unlisted(self, files: Sequence[MarkdownFile], depth: int, is_top: bool) -> list[PlacedFile]:
        own = [file for file in files if file.path.count("/") == depth]
        inside: dict[str, list[MarkdownFile]] = {}
        for file in files:
            inside.setdefault(file.path.split("/")[depth], []).append(file)
        # A folder such as docs may hold the whole book.
        is_wrapper = is_top and len(inside) == len(own) + 1 and not any(map(is_a_chapter, own))
        groups = [
            [self._place(file) for file in group if file not in self._placed]
            if group[0].path.count("/") == depth
            else self._folder(group, depth + 1, is_wrapper)
            for group in inside.values()
        ]
        return [one for group in sorted(filter(None, groups), key=lambda group: _rank(group[0].file)) for one in group]

    def _as_listed(self, listing: MarkdownFile) -> list[PlacedFile]:
        outermost: list[PlacedFile] = []
        open_ones: list[tuple[int, PlacedFile]] = []
        part = ""
        for depth, file, words, under in listed_in(listing, self._targets):
            while open_ones and open_ones[-1][0] >= depth:
                open_ones.pop()
            if (
                file not in self._placed
                and file not in self.summaries
                and f"{file.folder}/".startswith(f"{listing.folder}/")
            ):
                placed = self._place(file)
                placed.listed_as, placed.is_listed = words, True
                if listing in self.summaries and under != part:
                    placed.part = part = under
                (open_ones[-1][1].children if open_ones else outermost).append(placed)
                open_ones.append((depth, placed))
        return outermost


def _is_only_whole_embeds(block: Node) -> bool:
    nodes = [node for node in block.children if not node.is_blank]
    return block.kind == "p" and all(node.kind == "include" and "#" not in node.text for node in nodes)


def is_summary(file: MarkdownFile, targets: Targets) -> bool:
    return key(file.stem) in _SUMMARIES and any(listed_in(file, targets))


def listed_in(listing: MarkdownFile, targets: Targets) -> Iterator[Listed]:
    """Yield each other file whose link starts a line. A mention in passing gives no order."""
    under = ""
    for block in listing.outermost:
        if block.kind in HEADINGS and key(words_of([block])) not in _SUMMARIES:
            under = words_of([block])
        for depth, line in lines_in(block):
            link = _first_link(line)
            if link and (file := targets.file(listing, address_of(link))) and file is not listing:
                yield Listed(depth, file, words_of(link.children) or link.text.partition("|")[2], under)


def lines_in(block: Node, depth: int = 0) -> Iterator[tuple[int, Sequence[Node]]]:
    """Yield each line or row of a block, with how many lists it is inside, less one."""
    if block.kind in (*PARAGRAPHS, *HEADINGS):
        yield from ((max(0, depth - 1), line) for line in lines_of(block))
    elif block.kind == "tr":
        yield max(0, depth - 1), block.children
    else:
        for child in block.children:
            yield from lines_in(child, depth + 1 if block.kind in LISTS else depth)


def _first_link(line: Sequence[Node]) -> Node | None:
    lead = ""
    for node in walk(line):
        if address_of(node):
            is_first = not lead.strip() or (len(lead) <= _LONGEST_LEAD and not lead.rstrip()[-1].isalpha())
            return node if is_first else None
        lead += node.text
    return None


def _by_name(file: MarkdownFile) -> tuple[object, ...]:
    """Return a key that sorts files by their paths, with 2 before 10."""
    names = [_FIGURES.split(key(name)) for name in (*file.folder.split("/"), file.stem)]
    return tuple([int(bit[:30]) if at % 2 else bit for at, bit in enumerate(name)] for name in names)


def is_a_chapter(file: MarkdownFile) -> bool:
    return not file.is_index and not _is_licence(file)


def _is_licence(file: MarkdownFile) -> bool:
    return key(file.stem).startswith(("license", "licence", "copying"))


def _rank(file: MarkdownFile) -> tuple[bool, float]:
    typed = (file.settings.get(name, "") for name in _ORDER_KEYS)
    numbers = (float(text) for text in typed if text.removeprefix("-").replace(".", "", 1).isdecimal())
    return _is_licence(file), next(numbers, float("inf"))


def _under_their_parents(outermost: Sequence[PlacedFile]) -> list[PlacedFile]:
    """Move each file under the one whose title its front matter gives as `parent`, and return the rest."""
    everything = [one for top in outermost for one in top.everything()]
    titled = {key(one.file.settings.get("title", "")): one for one in reversed(everything)}
    kept: list[PlacedFile] = []
    for placed in outermost:
        name = key(placed.file.settings.get("parent", ""))
        parent = titled.get(name) if name else None
        if parent and parent not in placed.everything():
            parent.children.append(placed)
        else:
            kept.append(placed)
    return kept
