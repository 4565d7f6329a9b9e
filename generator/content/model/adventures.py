"""An adventure: adventure.yaml, or a file under adventures/. One in Markdown is read into this same shape."""

from typing import Annotated, Any

from pydantic import WithJsonSchema
from pydantic.json_schema import SkipJsonSchema

from generator.content.model.base import REQUIRED, Marked, Part, about
from generator.content.model.entries import Entry, Table
from generator.content.model.field_types import Amount, Many, Name, Picture, Prose, Text, one_of
from generator.content.model.prose import Section

HANDOUT_KINDS = ("poster", "letter", "telegram", "newspaper", "map")


class Handout(Part):
    """A page to hand to the players."""

    kind: Annotated[str, one_of(*HANDOUT_KINDS)] = about("poster", "What it looks like.")
    title: Name = about(REQUIRED, "The big word at the top of a poster, a newspaper's name, or whom a letter is for.")
    subtitle: Text = about("", "A line under it: a headline, or a place and date.")
    picture: Picture = about("", "About as wide as high. For a map, by default the adventure's own, without its key.")
    face: Many[Text] = about((), "In place of a poster's picture: whose portrait to draw, then any tags for it.")
    name: Text = about("", "Who or what the picture shows.")
    text: Prose = about("", "What it says.")
    reward: Amount | None = about(None, "A sum of money, printed large.")
    signed: Text = about("", "The last line.")


class Scene(Entry):
    """One of an adventure's places. It takes an entry's keys too."""

    number: Text = about("", "Its number on the map. By default they count from 1.")
    read_aloud: Prose = about("", "What the GM says when the players get there.")
    foes: Many[Name] = about(
        (), "Their numbers are printed beside it, as are those of any foe that its text refers to."
    )


class Adventure(Marked):
    """One session, for the GM alone."""

    name: Name = about(REQUIRED, "Its title.")
    pitch: Prose = about("", "One line: for how many players, and how long.")
    opening: Prose = about("", "To read aloud.")
    text: Prose = about("", "What is really going on, for the GM.")
    map: Picture = about("", "About twice as wide as high, with the places numbered.")
    places: Many[Scene] = about((), "Numbered in this order.")
    people: Many[Entry] = about((), "Give each a `Wants` under `details`.")
    foes: Many[Entry] = about((), "With `hp`, `armor` and `damage`; a bare name is looked up in the game's tables.")
    countdown: Prose = about("", "When the GM ticks the next box.")
    ticks: Many[Prose] = about((), "What happens at each box of the countdown.")
    endings: Many[Entry] = about((), "Ways it can end.")
    notes: Many[Section] = about((), "Further short sections, such as pacing.")
    tables: Annotated[Many[Table], WithJsonSchema({"type": "object", "x-kind": "tables"})] = about(
        (), "Its own tables, each under its name, as in any file of tables."
    )
    handout: Handout | None = about(None, "A page for the players.")
    handouts: Many[Handout] = about((), "More of them, each on a page of its own.")
    # Set by the loader for a page of Markdown:
    body_line: SkipJsonSchema[int] = 0  # the first that is not front matter
    heading_levels: SkipJsonSchema[Any] = None  # of its sections and places, by their lines

    @property
    def is_markdown(self) -> bool:
        return bool(self.body_line)

    @property
    def every_handout(self) -> tuple[Handout, ...]:
        return (self.handout, *self.handouts) if self.handout else self.handouts

    @property
    def named_parts(self) -> tuple[Entry | Section, ...]:
        """What its own text can refer to, besides its tables."""
        return (*self.foes, *self.people, *self.places, *self.endings, *self.notes)
