"""The written parts of a game: book.yaml, screen.yaml and pack.yaml."""

from typing import ClassVar

from generator.content.model.base import REQUIRED, Marked, Part, about
from generator.content.model.field_types import Calculation, Many, Name, Picture, Prose, Text


class Section(Marked):
    """A heading and the prose under it."""

    name: Name = about(REQUIRED, "The heading.")
    text: Prose = about("", "The prose.")
    index: Many[Name] = about((), "More words for the index. Each gets its own page, or else the heading's.")


class Chapter(Section):
    """One entry of book.yaml. It starts a new page unless most of the last one is free."""

    picture: Picture = about("", "Shown above the title; three times as wide as high.")
    picture_alt: Text = about("", "What the picture shows, for readers who cannot see it.")
    part: Name = about("", "The title of the part of the book that starts with it.")
    sections: Many[Section] = about((), "Its sections.")

    @property
    def written(self) -> list[Section]:
        """The chapter itself, and its sections at any depth."""
        return [part for part in self.parts() if isinstance(part, Section)]

    def number_at(self, position: int) -> str:
        """Return the number that the chapter is printed with at this position in the book, or "" if it has none."""
        return str(position)


class BoldTerm(Part):
    """A word that the index lists at its own place in a text."""

    name: str
    anchor: str


class Heading(Section):
    """A heading of any level in a Markdown book. Its text ends with a [[section: …]] line for each `lower` one."""

    level: int = 1
    anchor: str = ""  # its name in links, which no other has
    terms: tuple[BoldTerm, ...] = ()
    lower: tuple[Section, ...] = ()


class NumberedChapter(Chapter):
    """A chapter whose number may not be its position."""

    number: str = ""

    def number_at(self, position: int) -> str:
        return self.number


class MarkdownChapter(NumberedChapter, Heading):
    """A heading of a Markdown book that starts a chapter."""


class Panel(Part):
    """One entry of screen.yaml: a landscape page, in columns."""

    name: Name = about(REQUIRED, "The panel's title.")
    text: Prose = about("", "Mostly [[table: …]] and [[check: …]] lines. `## Heading` starts a topic.")


class Wording(Part):
    """Text in pack.yaml. Plain text will do, where it needs no `if`."""

    bare: ClassVar[str | None] = "text"

    text: Prose = about(REQUIRED, "The words.")
    condition: Calculation | None = about(None, "Print it only if this is true, such as `players > 1`.", "if")


class Pack(Part):
    """pack.yaml: the pages that open the kit for a first session."""

    bare: ClassVar[str | None] = None

    bring: Many[Wording] = about((), "What to bring to the table.")
    advice: Many[Wording] = about((), "Half a page for the GM, on running for a newcomer.")
    primer: Many[Wording] = about((), "One page for someone who has never played.")
