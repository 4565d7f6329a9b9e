"""Entries, and the tables that hold them."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import Annotated, Any, ClassVar, Self

from pydantic import field_validator, model_validator
from pydantic.json_schema import SkipJsonSchema

from generator.common import limits
from generator.common.errors import Mistake
from generator.common.names import by_key, closest, key, suggest
from generator.content.dice.die_ranges import Span
from generator.content.dice.notation import parse_damage
from generator.content.model.base import REQUIRED, Marked, Part, about
from generator.content.model.field_types import (
    Amount,
    BoxCount,
    Calculation,
    Cards,
    Damage,
    Die,
    Flag,
    Many,
    Name,
    Named,
    Picture,
    Prose,
    Range,
    Score,
    Text,
    Whole,
    whole,
)
from generator.content.model.steps import Step
from generator.content.yaml.nodes import Fields, Scalar, fields, place_of, scalar

PUT_UNDER_DETAILS = 'If it is a note of your own, put it under "details:", which an entry has once.'
_OTHER_WORDS = {
    "description": "text",
    "desc": "text",
    "effect": "text",
    "title": "name",
    "cost": "price",
    "dmg": "damage",
}
COLUMN_KEYS = (
    "name",
    "text",
    "brief",
    "price",
    "damage",
    "attack",
    "hp",
    "armor",
    "slots",
    "stat",
    "skill",
    "bonus",
    "boxes",
)
# More headings that a column may have.
_HEADINGS = {"notes": "text", "note": "text", "armour": "armor", "hit points": "hp", "slot": "slots"}
_FIGURE = re.compile(r"[-+−]?[0-9]{1,4}\S{0,6}|[0-9]?[dD][0-9]+\S{0,3}")
# This matches "d6 blast". Words that dice may go on with are left to be reported.
_DICE_AND_WORDS = re.compile(
    r"(.*?[0-9%!)]),? +\(?((?!(?:keep|drop|count|plus|minus|times|x|or|and)\b)[^\W\d_][^\d()]*)\)?"
)


def field_of(heading: str) -> str:
    """Return the key of an entry that a column's heading stands for, or else the heading's own key."""
    word = key(heading)
    return _OTHER_WORDS.get(word) or _HEADINGS.get(word) or word


def is_figure(text: str) -> bool:
    """Say whether the text could be a stat, such as 14, +2, 40% or d8."""
    return bool(_FIGURE.fullmatch(text))


class Improvement(Part):
    """What an entry does for one of the character's items."""

    bare: ClassVar[str | None] = None

    what: Name = about(REQUIRED, "The table, tag or name of the items that it can improve.")
    label: Name = about(REQUIRED, "Printed before the chosen item, such as Sharpened.")
    damage: Whole = about(0, "Added to the item's damage.")
    boxes: Named[BoxCount] = about(dict, "Added to the item's tick boxes.")


class EntryFacts(Part):
    """What a sheet prints or adds up for an entry. A character's file can hold, and change, each of these."""

    name: Name = about("", "What it is called. A row that has `options` needs none.")
    text: Prose = about("", "What it is or does. Printed in the book, on sheets and on cards.")
    brief: Prose = about("", "A few words to stand for the text where room is short.")
    details: Named[Many[Prose]] = about(dict, "Labelled notes of your own, each a sentence or a list.")
    tags: Many[Name] = about(
        (), "Unprinted words for `has()` and `improves` to find it by, and for a stack to vary its names by."
    )
    stat: Name = about("", "The stat that it is rolled with. Sheets show the sum.")
    skill: Name = about("", "What its attack is rolled with, if not its own `stat`: a skill, or another stat.")
    damage: Damage | None = about(None, "Gives it an attack line, or a creature its attack. `d6/d8` offers either.")
    damage_type: Name = about("", "Words to follow its damage. `damage: d6 blast` sets both.")
    attack: Name = about("", "What the attack is called, if not by the entry's name.")
    counts_as: Name = about("", "Improvements to this other item apply to it too.")
    hp: Whole | None = about(None, "Makes it a creature with hit points of its own.")
    armor: Whole | None = about(None, "A creature's armor. For armor that a character wears, use `bonus`.")
    stats: Named[Text] = about(dict, "A creature's stats, such as `Might: 14`. With `hp`, they may stand as keys.")
    bonus: Named[Score] = about(dict, "Added to its owner's stats or values, such as `armor: 1`.")
    boxes: Named[BoxCount] = about(dict, "Rows of tick boxes, such as `Uses: 2`. A stat's are its dots.")
    slots: BoxCount = about(1, "Inventory slots that it fills: 2 if bulky, 0 if tiny.")

    @model_validator(mode="before")
    @classmethod
    def _as_a_stat_block(cls, given: Any) -> Any:
        """Rewrite the node in place, where words follow its damage or a creature's stats stand among its keys."""
        if not isinstance(given, dict):
            return given
        typed = by_key((name, name) for name in given)
        if "damage" in typed and "damage type" not in typed:
            _split_damage(given, typed["damage"])
        if "hp" in typed and isinstance(given, Fields):
            known = (*(field.alias or name for name, field in cls.model_fields.items()), *_OTHER_WORDS)
            _gather_stats(given, known, typed.get("stats"))
        return given

    @classmethod
    def _fix_for(cls, typed: str, value: object) -> str:
        if meant := _OTHER_WORDS.get(key(typed)):
            return f'Did you mean "{meant}"?'
        if isinstance(value, dict):
            return 'To print them, put them under "details:". To add them to its owner\'s, put them under "bonus:".'
        if str(value).isdecimal():
            return f'For tick boxes, write "boxes: {{{typed.capitalize()}: {value}}}". {PUT_UNDER_DETAILS}'
        return PUT_UNDER_DETAILS

    @classmethod
    def _home_for(cls, typed: str, value: object) -> str:
        could_be_a_bonus = isinstance(value, dict) or is_figure(str(value))
        return _OTHER_WORDS.get(key(typed)) or ("" if could_be_a_bonus else "details")

    def facts(self) -> dict[str, Any]:
        """Return the facts that were given, by their fields' names, without the entry's name."""
        return {name: getattr(self, name) for name in _FACTS if name in self.model_fields_set}


def _split_damage(given: dict[Any, Any], damage_key: str) -> None:
    """Turn "damage: d6 blast" into a damage and a damage_type, both on the line that it was typed on."""
    damage = given[damage_key]
    if not isinstance(damage, str):
        return
    found = _DICE_AND_WORDS.fullmatch(damage[:200])
    if not found or not _is_dice(found[1]) or _is_dice(found[0]):
        return
    place = place_of(damage)

    def on_its_line(text: str) -> str:
        return scalar(text, place) if place else text

    given[damage_key] = on_its_line(found[1])
    if words := found[2].removesuffix("damage").strip():
        given[on_its_line("damage_type")] = on_its_line(words)


@lru_cache(maxsize=256)
def _is_like_one_of(name: str, known: tuple[str, ...]) -> bool:
    return bool(closest(name, known, 0.8))


def _gather_stats(given: Fields, known: tuple[str, ...], stats_key: Scalar | None) -> None:
    """Move each key that holds a figure, and is like none of the `known` keys, under "stats"."""
    figures = [name for name, value in given.items() if isinstance(value, str) and is_figure(value)]
    for name in figures:
        if not _is_like_one_of(str(name), known):
            stats = given.setdefault(stats_key or scalar("stats", name.place), fields(name.place))
            if isinstance(stats, Fields):
                stats[name] = given.pop(name)


def _is_dice(text: str) -> bool:
    try:
        return bool(parse_damage(text))
    except Mistake:
        return False


_FACTS = tuple(name for name in EntryFacts.model_fields if name not in ("lines", "name"))


class Entry(Marked, EntryFacts):
    """One row of a table: a spell, an item, a name, a foe. It needs only its name."""

    like: Name = about(
        "", "It starts as a copy of this other entry. Its own keys replace the copy's; an empty one clears it."
    )
    weight: Annotated[int, whole(1, limits.TABLE_WEIGHT)] = about(1, "2 makes it twice as likely as 1.")
    range: Range | None = about(None, "The rolls that give it, if you type them for every row of its table.")
    options: Many["Entry"] = about((), "The player takes one of these. They share whatever else the row says.")
    goto: Name = about("", "Sends you on to this table instead of giving anything.")
    then: Many[Step] = about((), "Steps to do on gaining it.")
    kept: Flag = about(True, "`no` for a row that is not itself a thing: a blank, or a bundle that `then` gives.")
    repeat: Flag = about(False, "It can be gained more than once. Otherwise a second one is re-rolled.")
    suits: Calculation | None = about(None, "For an option: a pregen takes it only if this formula is true.")
    wild: Flag = about(False, "In the table of stats: not a stat, but the player's choice of one.")
    kind: Name = about("", "Makes it a feature of this kind. Without a kind it is an item.")
    favors: Name = about(
        "", "The stat that a pregen with this puts free points in. For a feature, by default its `stat`."
    )
    improves: Improvement | None = about(None, "Attaches it to one of its owner's items.")
    price: Amount | None = about(None, "What it costs.")
    table: SkipJsonSchema[str] = ""  # set by the loader
    pasted_name: SkipJsonSchema[str] = ""  # set by the loader: the name as typed, if its range was taken from that
    as_typed: SkipJsonSchema[Any] = None  # set by the loader: cells like £5 or 14 (3d8), by their keys and values
    keys: SkipJsonSchema[Any] = ()  # set by the loader: the Spans that find its row, if that takes several numbers
    stands_for: SkipJsonSchema[Any] = None  # set by the loader on a bare name: the key of the entry that it means

    @property
    def title(self) -> str:
        return self.name or " / ".join(option.title for option in self.options)

    @cached_property
    def identity(self) -> object:
        """A value that is equal for an entry and for the bare names that stand for it."""
        return self.stands_for or (key(self.table), key(self.name))

    @property
    def is_bare(self) -> bool:
        """Whether nothing but a name was typed, apart from how the row is rolled."""
        return bool(self.name) and (self.lines or {}).keys() <= {"", "name", "weight", "range", "suits", "repeat"}

    @property
    def leads_on(self) -> bool:
        """Whether a roll goes on from here, to another table or to one of its options."""
        return bool(self.goto or self.options)

    @cached_property
    def marks(self) -> frozenset[str]:
        """Every word that `has()` and `improves` can find it by."""
        return frozenset(key(word) for word in (self.name, self.table, self.counts_as, *self.tags) if word)

    def typed(self, field: str) -> str:
        """Return the cell that the field's value was read from, such as "14 (3d8)", or "" if that said no more."""
        return str(self.as_typed.get((field, getattr(self, field, None)), "")) if self.as_typed else ""

    @property
    def says_to_roll(self) -> bool:
        """Whether its name is a cell like "Roll on Trinkets", from which its `goto` was read."""
        return bool(self.typed("goto"))

    def with_options(self) -> Iterator["Entry"]:
        yield self
        for option in self.options:
            yield from option.with_options()

    def detail(self, label: str) -> tuple[str, ...]:
        """Return the lines of the detail with this label. The singular will do for the plural, and the reverse."""
        details = by_key(self.details.items())
        for spelling in (key(label), key(label) + "s", key(label).removesuffix("s")):
            if spelling in details:
                return details[spelling]
        return ()

    @field_validator("weight", mode="before")
    @classmethod
    def _is_not_heaviness(cls, typed: object) -> object:
        if isinstance(typed, str) and any(map(str.isalpha, typed)):
            cause = '"weight" is a number: how likely the row is, and not how heavy.'
            raise Mistake(cause, 'Put how heavy it is in its "text:", or under "details:".')
        return typed

    @model_validator(mode="after")
    def _has_a_name(self) -> Self:
        if not self.name and not self.options:
            fix = (
                'Start it with "- name: " and what it is called. If it is part of the entry above, take its dash away.'
            )
            raise Mistake('This entry has no "name".', fix)
        return self


# Many models hold these two. Each would work them out afresh if they were not built first.
Step.model_rebuild()
Entry.model_rebuild()


class TableSettings(Marked):
    """How one table is titled, rolled and drawn, and what its entries have in common."""

    bare: ClassVar[str | None] = "title"

    title: Name = about("", "Its heading. By default, its name with a capital letter.")
    text: Prose = about("", "A line printed under the heading.")
    die: Die | None = about(None, "Such as d20, d66 or 2d6. By default a fair one is worked out.")
    rolled: Flag = about(True, "`no` for a plain list, such as prices or foes.")
    rolled_details: Many[Name] = about((), "Labels of `details` whose lists are rolled on. Each gets a fair die.")
    printed: Flag = about(True, "`no` leaves it out of the book and the screen, unless a [[table: …]] line shows it.")
    columns: Many[Name] = about((), "Print these keys, stats or details beside the names, each in a column.")
    cards: Cards | None = about(
        None, "Whether its entries get cards, or their size: `44 x 63` or `slot`. By default, those that can be had do."
    )
    kind: Name = about("", "The `kind` of each entry that names none.")
    stat: Name = about("", "The `stat` of each entry that names none.")
    boxes: Named[BoxCount] = about(dict, "The `boxes` of each entry that names none.")
    icon: Picture = about("", "The picture on its entries' cards.")

    @property
    def has_slot_cards(self) -> bool:
        return self.cards == "slot"


class Table(TableSettings):
    """A table with its settings beside its rows. It takes the keys of table settings too."""

    bare: ClassVar[str | None] = None

    name: Name = about("", "What steps and references call it. By default, its key or its file's name.")
    entries: Many[Entry] = about((), "Its rows.")
    ranges: SkipJsonSchema[Any] = None  # a DieRanges, set by the loader if the table is rolled
    # Set by the loader for a spreadsheet, or a table in the book's text:
    grid: SkipJsonSchema[Any] = None  # the Grid that it was read from
    own_headings: SkipJsonSchema[Any] = ("", "")  # over its names, and over its text
    has_odds: SkipJsonSchema[bool] = False  # whether one of its columns holds odds or rolls
    found_by: SkipJsonSchema[Any] = ()  # the stats and values that head its first columns
    two_dice: SkipJsonSchema[Any] = ()  # the TableDie of each of its first two columns
    prints_as_typed: SkipJsonSchema[bool] = False  # since no one column has its rolls
    rows_of: SkipJsonSchema[str] = ""  # equal for the columns of one table
    typed_in: SkipJsonSchema[str] = ""  # the name of the section that prints it
    typed_as: SkipJsonSchema[str] = ""  # all its words there

    @property
    def heading(self) -> str:
        words = self.name.replace("_", " ")
        return self.title or words[:1].upper() + words[1:]

    @cached_property
    def weights(self) -> tuple[int, ...]:
        """How many ways each row comes up: by its printed range, if the table has ranges."""
        return tuple(self.ranges.weights if self.ranges else (entry.weight for entry in self.entries))

    @cached_property
    def running_weights(self) -> tuple[int, ...]:
        return tuple(accumulate(self.weights))

    @cached_property
    def rows_by_tags(self) -> dict[tuple[str, ...], set[Entry]]:
        rows: dict[tuple[str, ...], set[Entry]] = {}
        for entry in self.entries:
            rows.setdefault(entry.tags, set()).add(entry)
        return rows

    def dice(self, spell_out: Callable[[Any], str]) -> str:
        """Return what is thrown to roll on it."""
        return " and ".join(map(spell_out, self.two_dice or [self.ranges.die]))

    def spans_of(self, row: Entry) -> tuple[Span, ...]:
        """Return the range that each of a step's numbers must be in to find this row."""
        if row.keys:
            return tuple(row.keys)
        if row.range:
            return (row.range,)
        if not self.ranges:
            return ()
        return (self.ranges.spans[self.entries.index(row)],)

    def require_columns(self, columns: Iterable[str]) -> None:
        """Raise Mistake for a column that no entry has. A table with no details yet may name any."""
        own = [label for entry in self.everything() for label in (*entry.details, *entry.stats, *entry.bonus)]
        if not own:
            return
        known = {key(label).removesuffix("s") for label in own}
        for column in columns:
            if field_of(column) not in COLUMN_KEYS and key(column).removesuffix("s") not in known:
                cause = f'The entries of "{self.name}" have no "{column}".'
                raise Mistake(cause, suggest(column, (*own, *COLUMN_KEYS)))

    def columns_in(self, typed: str) -> tuple[str, ...]:
        """Return the columns that follow the dot in [[table: gear.price, damage]]. One label may hold a comma."""
        is_one = any(entry.detail(typed) for entry in self.everything())
        return (typed,) if is_one else tuple(filter(None, map(str.strip, typed.split(","))))

    @cached_property
    def bundles(self) -> tuple[Entry, ...]:
        """Rows that only give other entries, and so are held when those are."""
        rows = (row for row in self.everything() if row.then and not row.kept and not row.repeat)
        return tuple(row for row in rows if all(step.give for step in row.then))

    def everything(self) -> Iterator[Entry]:
        """Yield the table's rows and their options."""
        for entry in self.entries:
            yield from entry.with_options() if entry.options else (entry,)
