"""One Markdown file, as its front matter and its headings, each with the text under it."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

import yaml

from generator.common.errors import Place, Problem
from generator.common.names import key
from generator.content.book_markdown import tidying
from generator.content.book_markdown.addresses import LINK, WIKI_LINK, with_links_inline
from generator.content.book_markdown.html import ANCHOR, without_html
from generator.content.book_markdown.source import Source, with_code_shown
from generator.content.markdown.blocks import NUMBER_SIGN
from generator.content.markdown.plain import bare_words

_FRONT_MATTER = re.compile(
    r"\A\s*(?:---[ \t]*\n(?=[\w\"' -]+:|# |---|\s*\n[\w-]+:)(?P<yaml>(?:.*\n){0,200}?)(?:---|\.\.\.)"
    r"|\+\+\+\n(?P<toml>(?:.*\n){0,200}?)\+\+\+)[ \t]*$",
    re.MULTILINE,
)
_KEY = re.compile(r"^(\w+) *[:=] *[\"']?(.*?)[\"']? *$", re.MULTILINE)
# Dashes under a sentence are far likelier a divider.
_UNDERLINED = re.compile(
    r"(?:\A|(?<=\n\n))(?![-*+>] |\d+\) |#+ )(?P<words>[^|\n]{1,150})\n {0,3}(?:(?P<top>=+)|(?<![.:]\n)--+)[ \t]*$",
    re.MULTILINE,
)
_UNSPACED = re.compile(r"^(#{2,6})(?=[^\W\d])", re.MULTILINE)
_UNSPACED_TOP = re.compile(r"^#(?=[A-Z][^#\n]*$)", re.MULTILINE)  # beside proper headings, it is a tag
_HEADING = re.compile(r" {0,3}((?:\{#[^\s{}]+\} *)*)(#{1,6})(?:[ \t\xa0]+(.*)|$)")
_ANCHOR_ABOVE = re.compile(r"^((?:\{#[^\s{}]+\}\s*+)+)(#{1,6} .*)", re.MULTILINE)
_NOTE = re.compile(r"^\[(\^[^\]\s]+)\]:.*(?:\n\n?(?: {2,}|\t).*|\n[^\s\[#|>*-].*)*+", re.MULTILINE)
_INDEXES = ("index", "_index", "readme")


@dataclass(eq=False)
class Node:
    """A heading, or with level 0 the start of a file."""

    level: int
    name: str
    place: Place
    body: Source
    anchors: list[str] = field(default_factory=list)
    typed: str = ""  # its line
    children: list["Node"] = field(default_factory=list)
    is_spent: bool = False  # it headed a table of contents

    def everything(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.everything()

    @property
    def is_empty(self) -> bool:
        return not self.children and not re.search(r"[^\s*_-]", self.body.text)


@dataclass(eq=False)
class Page:
    path: str  # from the game's folder
    front: dict[str, str]
    start: Node  # its children are the outermost headings
    headings: list[Node]
    notes: dict[str, str]  # footnotes, by their marks
    listed_as: str = ""  # by an index file
    is_listing: bool = False  # such as SUMMARY.md, which is there to give the order
    children: list["Page"] = field(default_factory=list)

    def everything(self) -> Iterator["Page"]:
        yield self
        for child in self.children:
            yield from child.everything()

    @property
    def stem(self) -> str:
        return posixpath.splitext(posixpath.basename(self.path))[0]

    @property
    def is_index(self) -> bool:
        """Whether it stands for its folder."""
        return self.stem.lower() in _INDEXES or key(self.stem) == key(posixpath.basename(self.folder))

    @property
    def folder(self) -> str:
        return posixpath.dirname(self.path)


def read_page(path: str, source: Source, problems: list[Problem]) -> Page:
    found = _FRONT_MATTER.match(source.text)
    front = _front_matter(found) if found else None
    if front is not None:
        source = source.sub(_FRONT_MATTER, "\n")
    source = tidying.without_marks_for_programs(tidying.without_settings(source).with_code_hidden())
    source = tidying.mended(with_links_inline(without_html(source, problems)))
    source = source.sub(_UNDERLINED, lambda match: f"{'#' if match['top'] else '##'} {match['words']}")
    if not re.search(r"^#+ ", source.text, re.MULTILINE):
        source = source.sub(_UNSPACED_TOP, "# ")
    source = source.sub(_UNSPACED, r"\1 ")
    source = source.sub(_ANCHOR_ABOVE, lambda match: f"{match[2]} {''.join(match[1].split())}")
    notes = {note[1]: note[0] for note in _NOTE.finditer(source.text) if source.text.count(f"[{note[1]}]") > 1}
    source = source.sub(_NOTE, lambda note: "" if notes.get(note[1]) == note[0] else note[0])
    start, *headings = _cut(source)
    open_ones = [start]
    for node in headings:
        while open_ones[-1].level >= node.level:
            open_ones.pop()
        open_ones[-1].children.append(node)
        open_ones.append(node)
    return Page(path, front or {}, start, headings, notes)


def _front_matter(found: re.Match[str]) -> dict[str, str] | None:
    """None if it is only text between two dividers."""
    typed = found["yaml"] or found["toml"] or ""
    with suppress(yaml.YAMLError, RecursionError):
        if isinstance(keys := yaml.load(typed, yaml.BaseLoader), dict):
            return {str(name).lower(): value for name, value in keys.items() if isinstance(value, str)}
    is_keys = _KEY.match(typed.lstrip()) and "\n\n" not in typed.strip()
    return {name.lower(): value for name, value in _KEY.findall(typed)} if is_keys or not typed else None


def _cut(source: Source) -> Iterator[Node]:
    lines, cuts = source.text.split("\n"), [(-1, 0, "", "")]
    for at, line in enumerate(lines):
        if (found := _HEADING.fullmatch(line)) and not (found[3] and NUMBER_SIGN.match(line)):
            if name := heading_words(re.sub(r"[ \t]#+\s*$", "", ANCHOR.sub("", found[3] or ""))):
                cuts.append((at, len(found[2]), name, line))
            else:
                lines[at] = found[3] or ""
    for (at, level, name, line), end in zip(cuts, [*(cut[0] for cut in cuts[1:]), len(lines)], strict=True):
        # A heading's line stays, for its anchors and pictures.
        kept = "".join(link[0] for link in LINK.finditer(line) if link["picture"])
        first = max(at, 0)
        numbers = [source.numbers[first], source.numbers[first], *source.numbers[at + 1 : end]]
        body = Source("\n".join([kept, "", *lines[at + 1 : end]]), numbers, source.file)
        anchors = ANCHOR.findall(line) + ANCHOR.findall(body.text)
        yield Node(level, name, source.file.at(numbers[0]), body.sub(ANCHOR, ""), anchors, line)


def heading_words(typed: str) -> str:
    """A name is not Markdown."""
    typed = WIKI_LINK.sub(lambda link: link["words"] or link["name"], typed)
    typed = LINK.sub(lambda link: "" if link["picture"] or link["words"] in "#¶" else link["words"], typed)
    return re.sub(r"\[(?=\[)", "[ ", bare_words(with_code_shown(re.sub(r"\[\^\w+\]", "", typed))))


def name_from_file(stem: str) -> str:
    words = " ".join(re.sub(r"^\d+[\W_]+(?=[^\W\d])|^#+|[_-]", " ", stem).split()) or stem
    return words[:1].upper() + words[1:]
