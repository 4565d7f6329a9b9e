"""Which headings are the chapters, what level each of the others has, and the chapters' numbers."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from generator.common.names import key
from generator.content.book_markdown.outline import Node, Page, heading_words, name_from_file

_LOWEST = 6
_NO_TITLES = ("introduction", "intro", "home", "index", "readme", "welcome", "about", "preface", "overview")


@dataclass
class Outline:
    title: str = ""
    chapters: list[Node] = field(default_factory=list)
    preface: Node | None = None  # one of those: what stands under the title
    merged: dict[Node, Node] = field(default_factory=dict)  # the start of a file, and the heading that stands for it


def outline_of(pages: Sequence[Page], game_title: str) -> Outline:
    outline = Outline()
    pages = [page for page in pages if page.children or not page.start.is_empty]
    if len(pages) == 1 and not pages[0].children:
        _one_file(outline, pages[0], game_title)
    else:
        for page in pages:
            outline.chapters += _headings_of(page, outline)
        if pages and pages[0].is_index and not pages[0].listed_as and not pages[0].children and _is_top(pages):
            outline.preface = first = outline.chapters[0]
            first.name = first.name if pages[0].headings or "title" in pages[0].front else game_title
            outline.title = "" if key(first.name) in _NO_TITLES else first.name
        if len(others := [node for node in outline.chapters if not node.is_empty]) == 1 and others[0].children:
            outline.title, outline.preface = outline.title or others[0].name, others[0]
            outline.chapters, others[0].children = [others[0], *others[0].children], []
    if outline.preface and outline.preface.is_empty and len(outline.chapters) > 1:
        outline.chapters.remove(outline.preface)
        outline.preface = None
    for chapter in outline.chapters:
        _set_levels(chapter)
    return outline


def _is_top(pages: Sequence[Page]) -> bool:
    return all(f"{page.folder}/".startswith(f"{pages[0].folder}/") for page in pages)


def _one_file(outline: Outline, page: Page, game_title: str) -> None:
    start, title = page.start, heading_words(page.front.get("title", ""))
    tops, start.children = start.children, []
    first = tops[0] if tops else start
    is_named = key(first.name) in (key(title), key(game_title))
    if tops and (is_named or first.is_empty or (len(tops) == 1 and first.children)):
        _merge(outline, start, first)
        # A title that is one of many top headings has only its own sections under it.
        if 2 * len(list(first.everything())) > len(page.headings):
            tops, first.children = [first, *first.children, *tops[1:]], []
        outline.title, outline.preface, outline.chapters = first.name, first, tops
    elif start.is_empty and tops:
        _merge(outline, start, first)
        outline.title, outline.chapters = title, tops
    else:
        start.name = title or game_title
        outline.title, outline.preface, outline.chapters = title, start, [start, *tops]
    # Small headings before the first chapter belong with the title.
    level = min((node.level for node in outline.chapters[1:]), default=0)
    if outline.preface and sum(node.level == level for node in outline.chapters[1:]) > 1:
        while outline.chapters[1].level > level:
            outline.preface.children.append(outline.chapters.pop(1))


def _headings_of(page: Page, outline: Outline) -> list[Node]:
    """A file's own top headings; or, if it has only lower ones, one for the whole file."""
    start, tops = page.start, page.start.children
    title = heading_words(page.front.get("title", ""))
    name = title or page.listed_as or name_from_file(posixpath.basename(page.folder) if page.is_index else page.stem)
    if tops and (
        key(tops[0].name) == key(name) or tops[0].level == 1 or (len(tops) == 1 and not title and not _says(start))
    ):
        _merge(outline, start, tops[0])
        if tops[0].level > 1:
            tops[0].children, tops = [*tops[0].children, *tops[1:]], tops[:1]
    else:
        start.name, tops = name, [start]
    for child in page.children:
        for node in _headings_of(child, outline):
            _lower(node, _level_under(tops[-1]) - node.level)
            tops[-1].children.append(node)
    return tops


def _says(node: Node) -> bool:
    return not replace(node, children=[]).is_empty


def _level_under(node: Node) -> int:
    return min((child.level for child in node.children), default=node.level + 1)


def _lower(node: Node, levels: int) -> None:
    for inside in node.everything():
        inside.level += levels


def _merge(outline: Outline, start: Node, heading: Node) -> None:
    """What a file has above its title goes under it."""
    above, below = start.body, heading.body
    heading.body = replace(below, text=f"{above.text}\n{below.text}", numbers=[*above.numbers, *below.numbers])
    outline.merged[start] = heading


def _set_levels(chapter: Node) -> None:
    """From 1, leaving out those that the chapter never uses."""
    _, *inside = chapter.everything()
    levels = sorted({node.level for node in inside})
    for node in inside:
        node.level = min(levels.index(node.level) + 2, _LOWEST)
    chapter.level = 1


def numbered(outline: Outline, chapter_label: str, first: int) -> Iterator[tuple[str, str]]:
    """Each chapter's name and number. If chapters have typed numbers, those are used, and the rest have none.

    Typed numbers that earlier chapters have taken give way to the next ones.
    """
    word = re.escape(chapter_label.replace("{number}", "").strip())
    pattern = re.compile(rf"(?:(?i:chapter|{word}) +(\d+|[IVX]+)(?:[.:]| [-–—])?|(\d{{1,2}})(?:[.:)]| [-–—])) +(.+)")
    typed = [pattern.fullmatch(node.name) for node in outline.chapters]
    are_typed = 2 * sum(map(bool, typed)) >= len(typed)
    numbers = [found[1] or found[2] for found in typed if found]
    are_taken = any(number.isdecimal() and 0 < int(number[:9]) < first for number in numbers)
    for node, found in zip(outline.chapters, typed, strict=True):
        if are_typed and found and not are_taken:
            yield found[3], found[1] or found[2]
        elif not found if are_typed else node is outline.preface:
            yield node.name, ""
        else:
            yield found[3] if found and are_typed else node.name, str(first)
            first += 1
