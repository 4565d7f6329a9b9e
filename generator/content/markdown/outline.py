"""A Markdown file, and its blocks cut at their headings."""

import posixpath
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

import yaml

from generator.common.errors import Place, Problem
from generator.common.names import key
from generator.content.markdown.nodes import HEADINGS, PARAGRAPHS, Node, walk, words_of
from generator.content.markdown.parser import read_file
from generator.content.markdown.rules import Doubt
from generator.content.markdown.tree import FrontMatter

# A page that is pasted from the web has no-break spaces throughout. French punctuation needs its own.
_PASTED_SPACE = re.compile(r"(?<!«)\xa0(?![:;!?»])")
_AS_READ = str.maketrans({"\ufeff": None, "\u200b": None, "\u23af": "—", "\u23e4": "—"})
_SETTING = re.compile(r"^([\w-]+) *[:=] *[\"']?(.*?)[\"']? *$", re.MULTILINE)
_INDEXES = ("index", "_index", "readme")


@dataclass(eq=False)
class Division:
    """A heading and the blocks as far as the next one, or with level 0 what comes before any heading."""

    level: int
    name: str
    place: Place
    blocks: list[Node] = field(default_factory=list)
    heading: Node | None = None
    children: list["Division"] = field(default_factory=list)

    def everything(self) -> Iterator["Division"]:
        yield self
        for child in self.children:
            yield from child.everything()

    def with_children(self, children: Sequence["Division"]) -> list[Node]:
        """Return its blocks, and then the headings and blocks of these."""
        blocks = list(self.blocks)
        for child in children:
            blocks += [*filter(None, [child.heading]), *child.with_children(child.children)]
        return blocks

    @property
    def says_something(self) -> bool:
        return not all(map(_is_only_an_anchor, self.blocks))

    @property
    def is_empty(self) -> bool:
        return not self.children and not self.says_something


@dataclass(eq=False)
class MarkdownFile:
    path: str  # from the game's folder
    place: Place
    blocks: Sequence[Node]
    front: FrontMatter = field(default_factory=FrontMatter)
    doubts: Sequence[Doubt] = ()

    @cached_property
    def outermost(self) -> list[Node]:
        """Its blocks, without the <div>s and the like that are only there to arrange them."""
        return list(_unwrapped(self.blocks))

    @cached_property
    def divisions(self) -> list[Division]:
        """Its divisions in order, of which the first is what comes before any heading."""
        return cut_at_headings(self.outermost, self.place)

    @cached_property
    def settings(self) -> Mapping[str, str]:
        """The plain values of its front matter, which need not be sound YAML."""
        with suppress(yaml.YAMLError, RecursionError):
            if isinstance(typed := yaml.load(self.front.text, yaml.BaseLoader), dict):
                return {str(name).lower(): value for name, value in typed.items() if isinstance(value, str)}
        return {name.lower(): value for name, value in _SETTING.findall(self.front.text)}

    @property
    def folder(self) -> str:
        return posixpath.dirname(self.path)

    @property
    def stem(self) -> str:
        return posixpath.splitext(posixpath.basename(self.path))[0]

    @property
    def is_index(self) -> bool:
        """Whether it stands for its folder."""
        return self.stem.lower() in _INDEXES or key(self.stem) == key(posixpath.basename(self.folder))


def markdown_file(path: str, label: str, typed: str, quotes: str) -> MarkdownFile:
    """Parse a file's text. `label` is its path as messages show it."""
    text = _PASTED_SPACE.sub(" ", unicodedata.normalize("NFC", typed).translate(_AS_READ))
    document = read_file(text, quotes)
    place = Place(label, 1, text.replace("\r\n", "\n").replace("\r", "\n").split("\n"))
    return MarkdownFile(path, place, document.blocks, document.front, document.doubts)


def doubts_in(files: Iterable[MarkdownFile]) -> list[Problem]:
    """Return a warning for each doubt. Those that are of one kind share a warning, at the first."""
    problems: list[Problem] = []
    kinds: dict[Doubt, list[Place]] = {}
    for file in files:
        for doubt in file.doubts:
            if doubt.is_of_a_kind:
                kinds.setdefault(doubt._replace(line=0), []).append(file.place.at(doubt.line))
            else:
                problems.append(Problem(doubt.cause, doubt.fix, file.place.at(doubt.line), warning=True))
    for doubt, places in kinds.items():
        count = f" This is the first of {len(places):,}." if places[1:] else ""
        problems.append(Problem(doubt.cause + count, doubt.fix, places[0], warning=True))
    return problems


def cut_at_headings(blocks: Iterable[Node], file: Place) -> list[Division]:
    """Return every division in order. Each is also among the children of the one above it."""
    divisions = [Division(0, "", file)]
    open_ones = divisions[:]
    for block in blocks:
        if block.kind not in HEADINGS:
            divisions[-1].blocks.append(block)
            continue
        division = Division(int(block.kind[1]), words_of(block.children), file.at(block.line), heading=block)
        above = divisions[-1].blocks
        while above and _is_only_an_anchor(above[-1]) and not above[-1].children[0].attrs.get("id", "").startswith("^"):
            division.blocks.append(above.pop())
        while open_ones[-1].level >= division.level:
            open_ones.pop()
        open_ones[-1].children.append(division)
        open_ones.append(division)
        divisions.append(division)
    for division in divisions:
        _drop_outer_dividers(division.blocks)
    return divisions


def _drop_outer_dividers(blocks: list[Node]) -> None:
    """Delete dividers at either end, since a heading parts the text well enough."""
    for end in (0, -1):
        while blocks and blocks[end].kind == "hr":
            del blocks[end]


def _is_only_an_anchor(block: Node) -> bool:
    return block.kind in PARAGRAPHS and all(node.kind == "anchor" or node.is_blank for node in block.children)


def _unwrapped(blocks: Iterable[Node]) -> Iterator[Node]:
    for block in blocks:
        if block.kind == "div":
            yield from _unwrapped(block.children)
        else:
            yield block


def anchors_in(nodes: Iterable[Node]) -> list[str]:
    return [node.attrs["id"] for node in walk(nodes) if node.kind == "anchor"]


def name_from_file(stem: str) -> str:
    words = " ".join(re.sub(r"^\d+[\W_]+(?=[^\W\d])|^#+|[_-]", " ", stem).split()) or stem
    return words[:1].upper() + words[1:]
