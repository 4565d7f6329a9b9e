"""Which headings are the chapters, what level each of the others has, and the chapters' numbers."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from generator.common.names import key
from generator.content.book.order import PlacedFile
from generator.content.markdown.outline import Division, MarkdownFile, name_from_file

_LOWEST = 6
_NO_TITLES = ("introduction", "intro", "home", "index", "readme", "welcome", "about", "preface", "overview", "book")


@dataclass
class Outline:
    title: str = ""
    chapters: list[Division] = field(default_factory=list)
    preface: Division | None = None  # one of those: what stands under the title
    merged: dict[Division, Division] = field(default_factory=dict)  # a file's start, and the heading that stands for it
    parts: dict[Division, str] = field(default_factory=dict)  # the title of the part that starts with a chapter


def outline_of(files: Sequence[PlacedFile], game_title: str) -> Outline:
    """Return the book's outline, which is made by rearranging the files' divisions."""
    outline = Outline()
    files = [one for one in files if one.children or one.part or not one.file.divisions[0].is_empty]
    if len(files) == 1 and not files[0].children and not files[0].part:
        _one_file(outline, files[0].file, game_title)
    else:
        _several_files(outline, files, game_title)
    if outline.preface and outline.preface.is_empty and len(outline.chapters) > 1:
        outline.chapters.remove(outline.preface)
        outline.preface = None
    for chapter in outline.chapters:
        _set_levels(chapter)
    return outline


def _several_files(outline: Outline, files: Sequence[PlacedFile], game_title: str) -> None:
    for placed in files:
        outline.chapters += _headings_of(placed, outline)
    if files and _is_front_page(files[0], files):
        outline.preface = first = outline.chapters[0]
        if not files[0].file.divisions[1:] and "title" not in files[0].file.settings:
            first.name = game_title
        outline.title = "" if key(first.name) in _NO_TITLES else first.name
    others = [chapter for chapter in outline.chapters if not chapter.is_empty]
    if len(others) == 1 and others[0].children and not outline.parts:
        outline.title, outline.preface = outline.title or others[0].name, others[0]
        outline.chapters, others[0].children = [others[0], *others[0].children], []


def _is_front_page(first: PlacedFile, files: Sequence[PlacedFile]) -> bool:
    is_at_top = all(f"{other.file.folder}/".startswith(f"{first.file.folder}/") for other in files)
    return first.file.is_index and is_at_top and not first.is_listed and not first.children


def _one_file(outline: Outline, file: MarkdownFile, game_title: str) -> None:
    start, title = file.divisions[0], file.settings.get("title", "")
    tops, start.children = start.children, []
    first = tops[0] if tops else start
    is_named = key(first.name) in (key(title), key(game_title))
    if tops and (is_named or first.is_empty or (len(tops) == 1 and first.children)):
        _merge(outline, start, first)
        # A title that is one of many top headings has only its own sections under it.
        if 2 * len(list(first.everything())) >= len(file.divisions):
            tops, first.children = [first, *first.children, *tops[1:]], []
        outline.title, outline.preface, outline.chapters = first.name, first, tops
    elif start.is_empty and tops:
        _merge(outline, start, first)
        outline.title, outline.chapters = title, tops
    else:
        start.name = title or game_title
        outline.title, outline.preface, outline.chapters = title, start, [start, *tops]
    # Small headings before the first chapter belong with the title.
    level = min((chapter.level for chapter in outline.chapters[1:]), default=0)
    if outline.preface and sum(chapter.level == level for chapter in outline.chapters[1:]) > 1:
        while outline.chapters[1].level > level:
            outline.preface.children.append(outline.chapters.pop(1))


def _headings_of(placed: PlacedFile, outline: Outline) -> list[Division]:
    """Return a file's own top headings; or, if it has only lower ones, one for the whole file."""
    file = placed.file
    start, title = file.divisions[0], file.settings.get("title", "")
    tops = start.children
    name = title or placed.listed_as or name_from_file(posixpath.basename(file.folder) if file.is_index else file.stem)
    is_only_one = len(tops) == 1 and not title and not start.says_something
    if tops and (key(tops[0].name) == key(name) or tops[0].level == 1 or is_only_one):
        _merge(outline, start, tops[0])
        if tops[0].level > 1:
            tops[0].children, tops = [*tops[0].children, *tops[1:]], tops[:1]
    else:
        start.name, tops = name, [start]
    if placed.part:
        outline.parts[tops[0]] = placed.part
    taken: Counter[Division] = Counter()  # how many embedded files each division has so far
    for child in placed.children:
        above = outline.merged.get(child.embedded_under, child.embedded_under) if child.embedded_under else tops[-1]
        for division in _headings_of(child, outline):
            _lower(division, _level_under(above) - division.level)
            above.children.insert(taken[above] if child.embedded_under else len(above.children), division)
            taken[above] += 1
    return tops


def _level_under(division: Division) -> int:
    return min((child.level for child in division.children), default=division.level + 1)


def _lower(division: Division, levels: int) -> None:
    for inside in division.everything():
        inside.level += levels


def _merge(outline: Outline, start: Division, heading: Division) -> None:
    """Move what a file has above its title to just under it."""
    heading.blocks = start.blocks + heading.blocks
    outline.merged[start] = heading


def _set_levels(chapter: Division) -> None:
    """Number them from 1, leaving out those that the chapter never uses."""
    _, *inside = chapter.everything()
    levels = sorted({division.level for division in inside})
    for division in inside:
        division.level = min(levels.index(division.level) + 2, _LOWEST)
    chapter.level = 1


def numbered(outline: Outline, chapter_label: str, first: int) -> Iterator[tuple[str, str]]:
    """Yield each chapter's name and number. If chapters have typed numbers, those are used, and the rest have none.

    Typed numbers that earlier chapters have taken give way to the next ones.
    """
    word = re.escape(chapter_label.replace("{number}", "").strip())
    pattern = re.compile(rf"(?:(?i:chapter|{word}) +(\d+|[IVX]+)(?:[.:]| [-–—])?|(\d{{1,2}})(?:[.:)]| [-–—])) +(.+)")
    typed = [pattern.fullmatch(chapter.name) for chapter in outline.chapters]
    are_typed = 2 * sum(map(bool, typed)) >= len(typed)
    numbers = [found[1] or found[2] for found in typed if found]
    are_taken = any(number.isdecimal() and 0 < int(number[:9]) < first for number in numbers)
    for chapter, found in zip(outline.chapters, typed, strict=True):
        has_no_number = not found if are_typed else chapter is outline.preface
        if are_typed and found and not are_taken:
            yield found[3], found[1] or found[2]
        elif has_no_number:
            yield chapter.name, ""
        else:
            yield found[3] if found and are_typed else chapter.name, str(first)
            first += 1
