"""A book's Markdown files as the chapters and sections that templates print."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from generator.common.errors import Mistake, Problem, shorten
from generator.content.book.chapters import numbered, outline_of
from generator.content.book.order import Order, lines_in
from generator.content.book.terms import Terms
from generator.content.files.folder import GameFolder
from generator.content.files.gm_folders import PlayersFolder
from generator.content.markdown.addresses import INSIDE_THE_FILE, file_name, is_outside
from generator.content.markdown.linking import Linker
from generator.content.markdown.nodes import HEADINGS, Node, parsed_text, rewritten, text_node, walk, words_of
from generator.content.markdown.outline import Division, MarkdownFile, doubts_in
from generator.content.markdown.targets import Targets, address_of
from generator.content.model.labels import Labels
from generator.content.model.prose import BoldTerm, Heading, MarkdownChapter
from generator.content.pictures import read_picture


def markdown_chapters(
    files: Sequence[MarkdownFile], folder: GameFolder, title: str, labels: Labels, first: int, problems: list[Problem]
) -> tuple[MarkdownChapter, ...]:
    """Return the chapters of these files, numbered from `first`."""
    problems += doubts_in(files)
    return tuple(_Book(files, folder, title, labels, problems).chapters(first))


class _Book:
    def __init__(
        self, files: Sequence[MarkdownFile], folder: GameFolder, title: str, labels: Labels, problems: list[Problem]
    ) -> None:
        self._labels, self._problems, self._folder = labels, problems, PlayersFolder.of(folder)
        self._files = {file.place.file: file for file in files}
        self._picture_faults: dict[str, Mistake | None] = {}
        targets = Targets(files)
        order = Order(files, targets)
        self._outline = outline = outline_of(order.outermost, title)
        divisions = [division for chapter in outline.chapters for division in chapter.everything()]
        self._anchors = {division: f"#h{number}" for number, division in enumerate(divisions)}
        starts = {start: self._anchors[one] for start, one in outline.merged.items() if one in self._anchors}
        self._linker = Linker(folder, targets, problems, self._anchors | starts)
        blocks = [block for division in divisions for block in division.blocks]
        self._terms = Terms(blocks, (division.name for division in divisions), labels.listed("articles"))
        for summary in order.summaries:
            problems += _not_printed(summary, targets, outline.parts.values())

    def chapters(self, first: int) -> Iterator[MarkdownChapter]:
        numbers = numbered(self._outline, self._labels("chapter"), first)
        for division, (name, number) in zip(self._outline.chapters, numbers, strict=True):
            inside = division.children
            start = next((at for at, child in enumerate(inside) if child.level == 2), len(inside))
            own = self._fields(division, inside[:start])
            own |= {"name": _plain_name(name), "number": number, "part": self._outline.parts.get(division, "")}
            yield MarkdownChapter.model_construct(**own, sections=tuple(map(self._heading, inside[start:])))

    def _heading(self, division: Division) -> Heading:
        return Heading.model_construct(**self._fields(division, division.children))

    def _fields(self, division: Division, lower: Sequence[Division]) -> dict[str, Any]:
        file, anchor = self._files[division.place.file], self._anchors[division]
        blocks = rewritten(self._linker.linked(file, division.blocks), partial(self._if_printable, file))
        terms: list[BoldTerm] = []
        blocks = self._terms.marked(blocks, anchor, terms)
        blocks += (Node("embed", text=f"section: {self._anchors[child]}") for child in lower)
        return {
            "lines": {"": division.place},
            "name": _plain_name(division.name),
            "text": parsed_text(blocks, division.place),
            "level": division.level,
            "anchor": anchor,
            "terms": tuple(terms),
            "lower": tuple(map(self._heading, lower)),
        }

    def _if_printable(self, file: MarkdownFile, node: Node) -> list[Node]:
        """Return the node; or, for a picture that cannot be printed, its description."""
        if node.kind != "img" or not (fault := self._picture_fault(node.attrs["src"])):
            return [node]
        self._problems.append(Problem(fault.cause, fault.fix, file.place.at(node.line), warning=True))
        said = f"{node.text} {node.attrs.get('title', '')}".strip()
        return [Node("em", (text_node(f"[{said}]"),), line=node.line)] if said else []

    def _picture_fault(self, address: str) -> Mistake | None:
        if is_outside(address) and not address.startswith(INSIDE_THE_FILE):
            cause = f'The picture "{shorten(address)}" is not a file, and is never fetched.'
            return Mistake(cause, "Save it in the game's folder, and name that file here.")
        if address not in self._picture_faults:
            try:
                self._problems += read_picture(self._folder, file_name(address)).warnings
                self._picture_faults[address] = None
            except Mistake as fault:
                self._picture_faults[address] = Mistake(f"{fault.cause} The picture is left out.", fault.fix)
        return self._picture_faults[address]


def _plain_name(name: str) -> str:
    """Return the name with only the words of any [[link]] in it, since a name is not Markdown."""
    before, *links = name.split("[[")
    return before + "".join(link.partition("]]")[0].rpartition("|")[2] + link.partition("]]")[2] for link in links)


def _not_printed(summary: MarkdownFile, targets: Targets, parts: Iterable[str]) -> Iterator[Problem]:
    """Name the words of a summary that are neither a link to a file nor the title of a part."""
    known = {"summary", *(part.lower() for part in parts)}
    for block in summary.outermost:
        for _, line in lines_in(block):
            links = [node for node in walk(line) if address_of(node)]
            if links and targets.file(summary, address_of(links[0])):
                line = line[line.index(links[0]) + 1 :] if links[0] in line else ()
            words = words_of(line)
            if any(map(str.isalnum, words)) and not (block.kind in HEADINGS and words.lower() in known):
                cause = f'A summary only gives the order of files, so "{shorten(words)}" is not printed.'
                fix = "Link it to a file of the book, or move it into one."
                yield Problem(cause, fix, summary.place.at(line[0].line), warning=True)
