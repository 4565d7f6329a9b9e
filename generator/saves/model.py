"""What a character file can say. This is format 1: keys may be added, but none may change its meaning."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar

from pydantic import AfterValidator, BeforeValidator, model_validator

from generator.common import limits
from generator.common.errors import Mistake, shorten
from generator.common.names import closest, key
from generator.content.model.base import REQUIRED, Part, about
from generator.content.model.entries import Entry, EntryFacts, Improvement
from generator.content.model.field_types import Many, Name, Named, Picture, Text, whole
from generator.content.model.gm_labels import is_gm_label
from generator.content.yaml.nodes import Fields, Items, Raw, Scalar, fields, scalar

_OTHER_WORDS = {
    "count": ("qty", "quantity", "amount", "number", "x", "times"),
    "used": ("ticked", "ticks", "marked", "checked", "spent", "used boxes", "boxes used"),
    "left": ("remaining",),
    "portrait": ("picture", "image", "photo", "art", "avatar"),
    "conditions": ("wounds", "injuries", "injury", "status"),
    "items": ("gear", "equipment", "inventory"),
}
# Ticks are typed as "2" or "2 arrows", or as one of those for each row of boxes, by its label.
Ticks = Annotated[dict[Text, Text], BeforeValidator(lambda value: value if isinstance(value, dict) else {"": value})]


def _other_word(model: type[Part], typed: str) -> str:
    """Return a fix if the typed key is another word for one of the model's, or else ""."""
    meant = (name for name, words in _OTHER_WORDS.items() if key(typed) in words and name in model.model_fields)
    return next((f'Did you mean "{name}"?' for name in meant), "")


def _labelled(value: object) -> object:
    """Return notes as one line for each label. They may be typed as lists, and may have no label."""
    if not isinstance(value, Fields | Items | Scalar):
        return value
    notes: dict[str, list[object]] = {}
    for item in _listed(value):
        labelled = item.items() if isinstance(item, Fields) else [("", item)]
        for label, note in labelled:
            notes.setdefault(label, []).extend(_listed(note))
    return {label: _on_one_line(lines) for label, lines in notes.items()}


def _listed(node: Raw) -> list[Raw]:
    return node if isinstance(node, Items) else [node]


def _on_one_line(lines: list[object]) -> object:
    return "; ".join(map(str, lines)) if all(isinstance(line, str) for line in lines) else lines


Notes = Annotated[dict[Text, Text], BeforeValidator(_labelled)]


def with_facts(entry: Entry, facts: Mapping[str, Any]) -> Entry:
    """Return a copy of the game's entry, with a file's own facts in place of the game's."""
    return Entry.model_construct(**{name: getattr(entry, name) for name in Entry.model_fields} | dict(facts))


def _refuse_shares_of_boxes(given: Fields) -> None:
    """Raise Mistake for boxes written like "2/3", which can be read in two ways."""
    boxes = next((rows for name, rows in given.items() if key(name) == "boxes"), None)
    if not isinstance(boxes, Fields):
        return
    for label, typed in boxes.items():
        if isinstance(typed, Scalar) and (share := re.fullmatch(r"([0-9]+) ?(?:/|of) ?([0-9]+)", typed)):
            fix = f'Write "boxes: {{{label}: {share[2]}}}", and then "left: {share[1]}" or "used: {share[1]}".'
            raise Mistake(f'"{typed}" may be how many are left, or how many are used.', fix, typed)


class SavedEntry(EntryFacts):
    """A feature or an item. What it does not say comes from the game's entry, if there is one."""

    name: Name = about(REQUIRED, "What the sheet calls it.")
    entry: Name = about("", "The game's name for it, if that is another.", "is")
    kind: Name = about("", "The kind of feature that it is.")
    improves: Name = about("", "The item that it improves.")
    notes: Named[Text] = about(dict, "The choices that were made for it.")
    gm: Notes = about(dict, "Notes on it that only the GM's roster prints.")
    inside: Named["SavedEntry"] = about(dict, "Entries that are part of it.", "parts")
    count: Annotated[int | None, whole(0)] = about(None, "How many of it.")
    used: Ticks = about(dict, "How many of its boxes are ticked.")
    left: Ticks = about(dict, "Or else, how many are not.")
    current: Annotated[int | None, whole()] = about(None, "The hit points that an animal has left.")

    @model_validator(mode="before")
    @classmethod
    def _as_players_write_it(cls, value: Any) -> Any:
        return cls._rewritten(value) if isinstance(value, Fields) else value

    @classmethod
    def _rewritten(cls, given: Fields) -> Raw:
        """Return what the player meant by a line that YAML read as keys, as it does "Rope: 2"."""
        _refuse_shares_of_boxes(given)
        if len(given) != 1:
            return given
        [(name, rest)] = given.items()
        if cls._has_key(name):
            return given
        if isinstance(rest, Fields) and all(map(cls._has_key, rest)) and "name" not in map(key, rest):
            return fields(given.place, name=name, **{key(label): fact for label, fact in rest.items()})
        line = f"{name}: {rest}"
        is_mistyped_key = closest(name, cls.model_fields, 0.75) or is_gm_label(name)
        if isinstance(rest, Scalar) and rest and not is_mistyped_key:
            return scalar(line, given.place)
        return given

    @classmethod
    def _has_key(cls, typed: str) -> bool:
        return key(typed) in {key(field.alias or name) for name, field in cls.model_fields.items() if field.description}

    @classmethod
    def _fix_for(cls, typed: str, value: object) -> str:
        fix = _other_word(cls, typed)
        if not fix and str(value).isdecimal():
            fix = f'For boxes that it has, write "left: {value}" or "used: {value}". '
            fix += f'To give it boxes, write "boxes: {{{typed.capitalize()}: {value}}}".'
        return fix or super()._fix_for(typed, value)


class SavedCondition(SavedEntry):
    """A condition. Whatever has no key of its own is read as words, so that "Turned ankle: -1 Might" will do."""

    @classmethod
    def _rewritten(cls, given: Fields) -> Raw:
        kept: dict[str, Raw] = {key(name): value for name, value in given.items() if cls._has_key(name)}
        if not (others := [name for name in given if not cls._has_key(name)]):
            return given
        words = [_as_words(kept["name"])] if "name" in kept else []
        for name in others:
            inside = given[name]
            if "name" in kept and is_gm_label(name):  # As a note, it is then kept off the sheet.
                notes = kept.setdefault("notes", fields(name.place))
                if isinstance(notes, Fields):
                    notes[name] = scalar(_as_words(inside), name.place)
                continue
            if isinstance(inside, Fields):
                inside = cls._rewritten(inside)
            if isinstance(inside, Fields):
                kept |= {label: value for label, value in inside.items() if label != "name"}
                inside = inside.get(scalar("name", given.place), scalar("", given.place))
            words.append(f"{name}: {_as_words(inside)}".rstrip(": "))
        return fields(given.place, **kept | {"name": scalar(", ".join(words), given.place)})


def _as_words(node: Raw) -> str:
    if isinstance(node, Fields):
        return ", ".join(f"{name}: {_as_words(value)}" for name, value in node.items())
    return ", ".join(map(_as_words, node)) if isinstance(node, Items) else node


def _one_to_a_line(value: object) -> object:
    """Return conditions as a list, if they were typed without dashes as stats are."""
    if isinstance(value, Fields) and "name" not in map(key, value):
        return [fields(name.place, **{name: rest}) for name, rest in value.items()]
    return value


class Remembered(EntryFacts):
    """An entry as it was, for the day when it has left the game."""

    bare: ClassVar[str | None] = None

    table: Name = about("", "The table that it was in.")
    kind: Name = about("", "The kind of feature that it was.")
    improves: Improvement | None = about(None, "What it did for an item.")


class SavedNumber(Part):
    """A stat or value. It is kept as typed, since only the game knows how it writes each one."""

    bare: ClassVar[str | None] = "number"

    number: Text = about("", "A number, `auto`, or `2 + bonuses`.")


# A stored stack has integers where a file has text.
Numbers = Named[Annotated[SavedNumber, BeforeValidator(lambda value: str(value) if isinstance(value, int) else value)]]


def _fit_for_an_address(typed: str) -> str:
    if not re.fullmatch("(?:[a-z][a-z0-9-]{0,39})?", typed.lower()):
        fix = "Put back the one that it had, or delete this line. An id is a letter and then letters, digits or dashes."
        raise Mistake(f'"{shorten(typed)}" cannot be an id.', fix)
    return typed.lower()


class SavedCharacter(Part):
    """A character file."""

    bare: ClassVar[str | None] = None

    format: Annotated[int, whole(1)] = about(REQUIRED, "The version of this layout.")
    game: Name = about(REQUIRED, "The name of its game's folder.")
    variants: Many[Name] = about((), "The optional rules that it was made with.")
    seed: Text = about("", "The seed of its stack.")
    number: Annotated[int, whole(0, limits.COUNT)] = about(0, "Its place in that stack.")
    id: Annotated[Text, AfterValidator(_fit_for_an_address)] = about("", "What its page and its marks know it by.")
    pasted: Text = about("", "The codes of the marks that have been pasted in.")
    name: Text = about("", "What it is called.")
    portrait: Picture = about("", "A picture beside this file, or in the game's folder.")
    face: Named[Text] = about(dict, "The game's drawings that make its portrait, if it has no picture.")
    level: Annotated[int, whole(1, limits.LEVEL)] = about(1, "Its level.")
    stats: Numbers = about(dict, "Its stats.")
    values: Numbers = about(dict, "Its other numbers.")
    current: Numbers = about(dict, "What is left of a stat or value that is a maximum.")
    notes: Notes = about(dict, "Lines at the top of the sheet.")
    gm: Notes = about(dict, "Notes that only the GM's roster prints.")
    features: Many[SavedEntry] = about((), "What it can do.")
    items: Many[SavedEntry] = about((), "What it carries.")
    conditions: Annotated[Many[SavedCondition], BeforeValidator(_one_to_a_line)] = about((), "What has befallen it.")
    remembered: Named[Remembered] = about(dict, "Its entries as they were when it was saved.")

    @classmethod
    def _fix_for(cls, typed: str, value: object) -> str:
        is_number = isinstance(value, str) and re.fullmatch(r"\W?[0-9.,]+", value)
        return _other_word(cls, typed) or ('Move it under "values:" or "stats:", and indent it.' if is_number else "")
