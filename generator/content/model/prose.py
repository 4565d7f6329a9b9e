"""The written parts of a game: book.yaml, screen.yaml, pack.yaml and adventure.yaml."""

from typing import ClassVar

from generator.content.model.base import REQUIRED, Marked, Part, about
from generator.content.model.entries import Entry
from generator.content.model.field_types import Amount, Many, Name, Picture, Prose, Text


class Section(Marked):
    """A heading and the prose under it."""

    name: Name = about(REQUIRED, "The heading.")
    text: Prose = about("", "The prose.")
    index: Many[Name] = about((), "More words under which the index lists it.")


class Chapter(Section):
    """One entry of book.yaml. It starts a new page unless most of the last one is free."""

    picture: Picture = about("", "Shown above the title; three times as wide as high.")
    picture_alt: Text = about("", "What the picture shows, for readers who cannot see it.")
    sections: Many[Section] = about((), "Its sections.")


class Panel(Part):
    """One entry of screen.yaml: a landscape page of three columns."""

    name: Name = about(REQUIRED, "The panel's title.")
    text: Prose = about("", "Mostly [[table: …]] and [[check: …]] lines. `## Heading` starts a topic.")


class Pack(Part):
    """pack.yaml: the pages that open the kit for a first session."""

    bare: ClassVar[str | None] = None

    bring: Many[Prose] = about((), "What to bring to the table.")
    advice: Prose = about("", "Half a page for the GM, on running for a newcomer.")
    primer: Prose = about("", "One page for someone who has never played.")


class Handout(Part):
    """A poster to hand to the players."""

    title: Name = about(REQUIRED, "The big word at the top.")
    subtitle: Text = about("", "A line under it.")
    picture: Picture = about("", "About as wide as high.")
    name: Text = about("", "Who or what the picture shows.")
    text: Prose = about("", "The small print.")
    reward: Amount | None = about(None, "A sum of money, printed large.")
    signed: Text = about("", "The last line.")


class Adventure(Marked):
    """adventure.yaml: one session on two pages."""

    name: Name = about(REQUIRED, "Its title.")
    pitch: Prose = about("", "One line: for how many players, and how long.")
    opening: Prose = about("", "To read aloud.")
    text: Prose = about("", "What is really going on, for the GM.")
    map: Picture = about("", "About twice as wide as high, with the places numbered.")
    places: Many[Entry] = about((), "Numbered in this order.")
    people: Many[Entry] = about((), "Give each a `Wants` under `details`.")
    foes: Many[Entry] = about((), "With `hp`, `armor` and `damage`; a bare name is looked up in the game's tables.")
    countdown: Prose = about("", "When the GM ticks the next box.")
    ticks: Many[Prose] = about((), "What happens at each box of the countdown.")
    endings: Many[Entry] = about((), "Ways it can end.")
    notes: Many[Section] = about((), "Further short sections, such as pacing.")
    handout: Handout | None = about(None, "A poster for the players.")
