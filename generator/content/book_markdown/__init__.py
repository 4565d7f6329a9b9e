"""book.md, or the folder `book`, as chapters. Whatever cannot be printed as it was meant gets a warning."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from generator.common.errors import Problem
from generator.content.book_markdown.chapters import Outline, numbered, outline_of
from generator.content.book_markdown.links import Linker, Targets
from generator.content.book_markdown.navigation import remove_navigation, take_running_head
from generator.content.book_markdown.order import in_order
from generator.content.book_markdown.outline import Node, Page, read_page
from generator.content.book_markdown.source import Source, with_code_shown
from generator.content.book_markdown.terms import Terms
from generator.content.folder import GameFolder
from generator.content.labels import Labels
from generator.content.markdown.styles import spot
from generator.content.model.prose import BoldTerm, Heading, MarkdownChapter


@dataclass
class MarkdownBook:
    """Its files, in order and cut at their headings."""

    pages: list[Page]
    targets: Targets
    outline: Outline

    @classmethod
    def read(
        cls, files: Sequence[tuple[str, str, str]], title: str, labels: Labels, problems: list[Problem]
    ) -> "MarkdownBook":
        """`files` has each one's path, its name in messages, and its text."""
        pages = [read_page(path, Source.of(text, shown), problems) for path, shown, text in files]
        pages = [page for page in pages if page.front.get("draft") != "true" and page.front.get("published") != "false"]
        targets = Targets(pages)
        ordered = in_order(pages, targets)
        running_head = take_running_head(pages)
        for page in pages:
            remove_navigation(page, targets, labels("contents"), problems)
        outline = outline_of(ordered, title)
        outline.title = running_head or outline.title
        return cls(pages, targets, outline)

    @property
    def nodes(self) -> list[Node]:
        return [node for chapter in self.outline.chapters for node in chapter.everything()]

    def chapters(
        self, folder: GameFolder, labels: Labels, first: int, problems: list[Problem]
    ) -> Iterator[MarkdownChapter]:
        """`first` is the number of the first."""
        nodes = self.nodes
        anchors = {node: f"#h{number}" for number, node in enumerate(nodes)}
        aliases = {start: anchors[node] for start, node in self.outline.merged.items() if node in anchors}
        linker = Linker(folder, self.targets, anchors | aliases, problems)
        page_of = {page.start.place.file: page for page in self.pages}
        terms = Terms([node.body.text for node in nodes], (node.name for node in nodes), labels.listed("articles"))

        def fields(node: Node, inside: Sequence[Node]) -> dict[str, Any]:
            page, anchor = page_of[node.place.file], anchors[node]
            text = linker.linked(page, _with_notes(node.body, page)).text
            found = [
                (at, BoldTerm.model_construct(name=name, anchor=f"{anchor}.{at}"))
                for at, name in terms.explained_in(text)
            ]
            for at, term in reversed(found):
                text = text[:at] + spot(term.anchor) + text[at:]
            shown = (f"[[section: {anchors[child]}]]" for child in inside)
            return {
                "lines": {"": node.place, "text": node.place.at(node.body.numbers[0])},
                "name": node.name,
                "text": "\n\n".join([_trimmed(with_code_shown(text)), *shown]).strip("\n"),
                "level": node.level,
                "anchor": anchor,
                "terms": tuple(term for _, term in found),
                "lower": tuple(map(heading, inside)),
            }

        def heading(node: Node) -> Heading:
            return Heading.model_construct(**fields(node, node.children))

        for node, (name, number) in zip(
            self.outline.chapters, numbered(self.outline, labels("chapter"), first), strict=True
        ):
            start = next((at for at, child in enumerate(node.children) if child.level == 2), len(node.children))
            own: dict[str, Any] = fields(node, node.children[:start]) | {"name": name, "number": number}
            yield MarkdownChapter.model_construct(**own, sections=tuple(map(heading, node.children[start:])))


def _with_notes(body: Source, page: Page) -> Source:
    """Each section is printed by itself, so it takes its own footnotes."""
    marks = dict.fromkeys(re.findall(r"\[(\^[^\]\s]+)\]", body.text))
    notes = "".join(f"\n\n{page.notes[mark]}" for mark in marks if mark in page.notes)
    return body.sub(re.compile(r"\Z"), lambda _: notes) if notes else body


def _trimmed(text: str) -> str:
    """Less a divider that only parts it from a heading."""
    lines = text.split("\n")
    for end in (0, -1):
        while lines and re.fullmatch(r"\s*|(?: *-){3,} *|(?: *\*){3,} *|___ *", lines[end]):
            del lines[end]
    # One line alone is never read as a list, unless it has a bullet.
    return re.sub(r"\A[-*] (?=[^\W\d].*\Z|\*.*\Z)", "• ", "\n".join(lines))
