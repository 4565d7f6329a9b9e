"""A page of Markdown cut at its headings. Every line keeps its number."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from generator.common.errors import Place
from generator.content.pictures.formats import PICTURE_SUFFIXES
from generator.content.yaml.nodes import Scalar, scalar

HEADING = re.compile(r" {0,3}(#{1,6})[ \t]+(.*?)(?:[ \t]+#+)?[ \t]*")
_UNDERLINE = re.compile(r" {0,3}(?:(={3,})|-{3,})[ \t]*")
_RULE = re.compile(r"[ \t]*(?:[-*_][ \t]*){3,}|\s*")
_FENCE = re.compile(r" {0,3}(```|~~~)")
_COMMENT = re.compile(r"%%.*?%%|<!--(?:(?!<!--).)*?-->", re.DOTALL)
_EMBEDDED = re.compile(r"!\[\[([^\[\]|\n]+)(?:\|[^\[\]\n]*)?\]\]")
_CALLOUT = re.compile(r" {0,3}> ?\[!([\w -]+)\][-+]? *(.*)")
_FOR_THE_GM = re.compile(
    r"\W*(?:(?:notes? )?(?:to |for )?(?:the )?(?:[GD]M|referee|game master)(?:['’]s)?(?: notes?| only| eyes only)?"
    r"|note to self|secrets?(?=\.\*\*)|spoilers?|solution)[*_]*(?:[:.)\]]| [-–—])",
    re.IGNORECASE,
)
_SPOKEN = re.compile(r"quote|cite|read.?aloud|boxed.?text", re.IGNORECASE)


class Aside(str):
    """A line of a callout that is not to be read aloud."""

    __slots__ = ()


@dataclass
class Section:
    level: int  # 0 for what comes before any heading
    heading: str
    place: Place
    lines: list[str] = field(default_factory=list)  # as far as the next heading of any level
    children: list["Section"] = field(default_factory=list)

    @property
    def body(self) -> Place:
        return self.place.at(self.place.line + bool(self.level))

    @property
    def own_lines(self) -> list[str]:
        """Less a rule that only parts it from the next section."""
        end = len(self.lines)
        while end and _RULE.fullmatch(self.lines[end - 1]):
            end -= 1
        return self.lines[:end]

    def with_children(self, children: Sequence["Section"]) -> list[str]:
        inner = ([f"{'#' * c.level} {c.heading}", *c.with_children(c.children), ""] for c in children)
        return [*self.own_lines, *[""] * bool(children), *(line for lines in inner for line in lines)]

    def text(self, lines: Sequence[str]) -> Scalar:
        return scalar("\n".join(lines).strip("\n"), self.body)

    def everything(self) -> Iterator["Section"]:
        yield self
        for child in self.children:
            yield from child.everything()


def flat_sections(lines: Sequence[str], place: Place) -> list[Section]:
    """What comes before any heading, and then each heading's own."""
    lines = _in_plain_markdown(lines)
    sections, prose, is_underline = [Section(0, "", place)], dict(outside_code(lines)), False
    for number, (line, below) in enumerate(zip(lines, [*lines[1:], ""], strict=True)):
        level, heading = (len(found[1]), found[2]) if (found := HEADING.fullmatch(line)) else (0, "")
        starts_block = line.strip()[:1].isalnum() and not (number and lines[number - 1].strip())
        if underline := starts_block and _UNDERLINE.fullmatch(below):
            level, heading = 1 if underline[1] else 2, line.strip()
        if heading and number in prose:
            sections.append(Section(level, without_emphasis(heading), place.at(place.line + number)))
            is_underline = bool(underline)
        else:
            sections[-1].lines.append("" if is_underline else line)
            is_underline = False
    return sections


def nested(sections: Sequence[Section]) -> list[Section]:
    """The outermost, each with those under it as its children."""
    open_ones = [root := Section(0, "", Place(""))]
    for section in sections:
        while open_ones[-1].level >= section.level:
            open_ones.pop()
        open_ones[-1].children.append(section)
        open_ones.append(section)
    return root.children


def split_off_the_gms(lines: Sequence[str]) -> tuple[list[str], list[str]]:
    """The players' lines, and the GM's: callouts, and paragraphs or sections that start like "GM note:"."""
    has_other_words = any(line.strip() and not isinstance(line, Aside) for line in lines)
    theirs, own, in_section, in_paragraph = list[str](), list[str](), False, False
    for line in lines:
        if heading := HEADING.fullmatch(line):
            in_section = bool(_FOR_THE_GM.match(f"{heading[2]}:"))
        in_paragraph = bool(line.strip()) and (in_paragraph or bool(_FOR_THE_GM.match(line)))
        is_own = in_section or in_paragraph or (isinstance(line, Aside) and has_other_words)
        theirs.append("" if is_own else line)
        own.append(line if is_own else "")
    return theirs, own


def outside_code(lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Each line that is not in a fenced block, with its index."""
    fence = ""
    for number, line in enumerate(lines):
        if opened := _FENCE.match(line):
            fence = "" if fence == opened[1] else fence or opened[1]
        elif not fence:
            yield number, line


def without_emphasis(text: str) -> str:
    return re.sub(r"(\*{1,3}|\b_{1,3})(\S(?:.{0,300}?\S)??)\1", r"\2", text)


def unquoted(line: str) -> str:
    return re.sub(r"^ *> ?", "", line)


def _in_plain_markdown(typed: Sequence[str]) -> list[str]:
    """Obsidian's comments, pictures, highlights and callouts, as the Markdown that is nearest to each."""

    def embedded(found: re.Match[str]) -> str:
        is_picture = found[1].strip().lower().endswith(PICTURE_SUFFIXES)
        return f"![](<{found[1].strip()}>)" if is_picture else found[0][1:]

    lines = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), "\n".join(typed)).split("\n")
    in_aside = False
    for number, line in list(outside_code(lines)):
        line = _EMBEDDED.sub(embedded, re.sub(r"(?<!=)==([^=\s][^=]*)==(?!=)", r"**\1**", line)).replace("[[#", "[[")
        in_aside = in_aside and line.lstrip().startswith(">")
        if callout := _CALLOUT.fullmatch(line):
            # Only a quotation is to be read aloud, and other callouts often hold secrets.
            in_aside = not (_SPOKEN.fullmatch(callout[1]) or _SPOKEN.fullmatch(callout[2].strip()))
            title = without_emphasis(callout[2]).strip() or callout[1].capitalize() * in_aside
            line = f"> **{title}{'.' * title[-1:].isalnum()}**" * bool(title)
        lines[number] = Aside(unquoted(line)) if in_aside else line
    return lines
