"""What a character file can say. This is format 1: keys may be added, but none may change its meaning."""

from typing import Annotated, ClassVar

from pydantic import BeforeValidator

from generator.common import limits
from generator.content.model.base import REQUIRED, Part, about
from generator.content.model.entries import EntryFacts, Improvement
from generator.content.model.field_types import Many, Name, Named, Text, whole


class SavedEntry(EntryFacts):
    """A feature or an item. What it does not say comes from the game's entry, if there is one."""

    name: Name = about(REQUIRED, "What the sheet calls it.")
    entry: Name = about("", "The game's name for it, if that is another.", "is")
    kind: Name = about("", "The kind of feature that it is.")
    improves: Name = about("", "The item that it improves.")
    notes: Named[Text] = about(dict, "The choices that were made for it.")
    inside: Named["SavedEntry"] = about(dict, "Entries that are part of it.", "parts")


class Remembered(EntryFacts):
    """An entry as it was, for the day when it has left the game."""

    bare: ClassVar[str | None] = None

    table: Name = about("", "The table that it was in.")
    kind: Name = about("", "The kind of feature that it was.")
    improves: Improvement | None = about(None, "What it did for an item.")


class Number(Part):
    """Kept as typed, since only the game knows how it writes each value."""

    bare: ClassVar[str | None] = "number"

    number: Text = about("", "A number, `auto`, or `2 + bonuses`.")


# A stored stack has integers where a file has text.
Numbers = Named[Annotated[Number, BeforeValidator(lambda value: str(value) if isinstance(value, int) else value)]]


class SavedCharacter(Part):
    """A character file."""

    bare: ClassVar[str | None] = None

    format: Annotated[int, whole(1)] = about(REQUIRED, "The version of this layout.")
    game: Name = about(REQUIRED, "The name of its game's folder.")
    variants: Many[Name] = about((), "The optional rules that it was made with.")
    seed: Text = about("", "The seed of its stack.")
    number: Annotated[int, whole(0, limits.COUNT)] = about(0, "Its place in that stack.")
    name: Text = about("", "What it is called.")
    level: Annotated[int, whole(1, limits.LEVEL)] = about(1, "Its level.")
    stats: Numbers = about(dict, "Its stats.")
    values: Numbers = about(dict, "Its other numbers.")
    notes: Named[Text] = about(dict, "Labelled lines at the top of the sheet.")
    features: Many[SavedEntry] = about((), "What it can do.")
    items: Many[SavedEntry] = about((), "What it carries.")
    remembered: Named[Remembered] = about(dict, "Its entries as they were when it was saved.")
