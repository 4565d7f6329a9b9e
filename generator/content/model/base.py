"""What all models share: forgiving keys, bare names, and knowing their own lines."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import Any, ClassVar, get_args

from pydantic import BaseModel, ConfigDict, Field, ValidationInfo, model_validator
from pydantic.json_schema import SkipJsonSchema

from generator.common.errors import Mistake, Place, Problem, shorten
from generator.common.names import closest, key, suggest
from generator.content.model.field_types import Notes, Prose
from generator.content.yaml.nodes import Fields, Scalar, YamlNode, place_of
from generator.content.yaml.to_model import Stray

REQUIRED: Any = ...
LEFT_EMPTY = "-"  # in a part's `lines`, before the name of a key that was typed with no value
_NOT_TYPED = {"lines", "table", "stands_for", "pasted_name", "typed_as", "rows_of"}


def about(default: Any, description: str, alias: str | None = None) -> Any:
    """Return a field with its help text. A default that can be called is called for each part."""
    if callable(default):
        return Field(default_factory=default, description=description, alias=alias)
    return Field(default, description=description, alias=alias)


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True, extra="forbid")
    bare: ClassVar[str | None] = "name"  # the field that plain text stands for

    lines: SkipJsonSchema[Any] = Field(default=None, repr=False, exclude=True)

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        # Two parts that read alike are still two parts, and may be dictionary keys.
        cls.__hash__, cls.__eq__ = object.__hash__, object.__eq__  # type: ignore[method-assign]

    def where(self, field: str = "") -> Place | None:
        """Return the line of one field, or else of the part as a whole."""
        lines: dict[str, Place | None] = self.lines or {}
        return lines.get(field) or lines.get("")

    def parts(self) -> Iterator["Part"]:
        """Yield this part and every part inside it."""
        yield self
        for name in fields_for(type(self), Part):
            if not (value := getattr(self, name)):
                continue
            if isinstance(value, dict):
                value = value.values()
            elif not isinstance(value, tuple):
                value = (value,)
            for child in value:
                if not isinstance(child, Part):
                    break
                yield from child.parts()

    def texts(self) -> Iterator[tuple[str, str]]:
        """Yield the field's name and the text, for each piece of text that was typed in this part."""
        for name in sorted(self.model_fields_set - _NOT_TYPED):
            for text in _strings(getattr(self, name)):
                yield name, text

    @model_validator(mode="before")
    @classmethod
    def _read(cls, value: Any, info: ValidationInfo) -> Any:
        """Return the typed keys under the model's own spellings, with the line of each under "lines"."""
        if isinstance(value, Part):
            return value
        known = _keys(cls)
        given = cls._from_bare(value) if isinstance(value, str) and cls.bare else value
        if not isinstance(given, dict):
            example = next(iter(known.values()))[0]
            raise Mistake("Keys and values belong here.", f'Write them one to a line, like "{example}: …".', value)
        read: dict[str, Any] = {"lines": {"": place_of(value)}}
        for typed, item in given.items():
            match = key(typed) if key(typed) in known else cls._unknown(typed, given, info)
            if not match:
                continue
            alias, name = known[match]
            if info.context and type(item) is Scalar and "\n" in item:
                info.context.problems += _swallowed_keys(cls, item)
            if info.context and info.context.is_trial and _holds_a_key(cls, name, item):
                info.context.problems.append(Problem("This holds a key.", "", place_of(item), warning=True))
            if isinstance(item, Scalar) and not item and match != "name":
                read["lines"][LEFT_EMPTY + name] = place_of(typed)
            else:
                read[alias] = item
                read["lines"][name] = place_of(typed) or place_of(item)
        for alias in _required(cls):
            if alias not in read:
                raise Mistake(f'This has no "{alias}".', f'Add a line that starts "{alias}: ".', value)
        return read

    @classmethod
    def _from_bare(cls, text: str) -> dict[str, str]:
        squashed = re.match(r"(\w+):(?=\S)", text)
        if squashed and key(squashed[1]) in _keys(cls) and isinstance(text, YamlNode):
            raise Mistake("The colon needs a space after it.", "Put a space after the colon.", text)
        return {cls.bare or "": text}

    @classmethod
    def _fix_for(cls, typed: str, value: object) -> str:
        """Return advice on an unknown key that is no misspelling, or "" if a list of the keys is the best there is."""
        return ""

    @classmethod
    def _home_for(cls, typed: str, value: object) -> str:
        """Return the key that an unknown one, which is no misspelling, stands for or belongs under, or else ""."""
        return ""

    @classmethod
    def _unknown(cls, typed: str, given: dict[str, Any], info: ValidationInfo) -> str | None:
        """Report a key that this part does not have. Return the key that was likely meant, if it is still free."""
        aliases = [alias for alias, _ in _keys(cls).values()]
        if info.context and info.context.too_many_problems:
            return None
        value = given[typed]
        # A capital hints at a label of the user's own, so such a key must be closer to count as a misspelling.
        meant = closest(typed, aliases, 0.8 if typed[:1].isupper() else 0.7)
        if meant and isinstance(value, dict) and cls.model_fields[_keys(cls)[key(meant)][1]].annotation is str:
            meant = None
        fix = ""
        if not meant:
            cls._refuse_a_name_with_a_colon(typed, given)
            fix = _under_an_empty_key(typed, given) or cls._fix_for(typed, value)
        cause = f'"{shorten(typed)}" is not a key that goes here.'
        fix = fix or suggest(typed, aliases)
        if info.context is None:
            raise Mistake(cause, fix, given)
        info.context.problems.append(Problem(cause, fix, place_of(typed)))
        if isinstance(typed, Scalar) and isinstance(given, Fields):
            near = [alias for alias in aliases if closest(typed, [alias], 0.75)] if meant else []
            home = "" if meant or _under_an_empty_key(typed, given) else cls._home_for(typed, value)
            info.context.strays.append(Stray(typed, given, [home] if home else near))
        if meant and key(meant) not in map(key, given):
            return key(meant)
        info.context.unread.append(typed)
        if not isinstance(value, str):
            info.context.unread.append(str(value))
        info.context.incomplete.add(place_of(given))
        return None

    @classmethod
    def _refuse_a_name_with_a_colon(cls, typed: str, given: dict[str, Any]) -> None:
        """Raise Mistake if the unknown key is really the start of a row's plain text, as in "- Rope: 50 feet"."""
        if not cls.bare or not isinstance(given, Fields) or typed is not next(iter(given)):
            return
        if not re.match(r" *- +(?![ {])", given.place.source) or cls.bare in map(key, given):
            return
        fix = f'If all of it is the {cls.bare}, write "{cls.bare}:" and then the text in quotation marks.'
        if "text" in _keys(cls):
            fix += f' If not, give each part its key, as in "- {{{cls.bare}: Rope, text: Fifty feet}}".'
        raise Mistake(f'YAML reads "{shorten(typed)}" as a key, because of the colon.', fix, given)


def _under_an_empty_key(typed: str, given: dict[Any, Any]) -> str:
    """Return advice on a key that follows one with no value, or else ""."""
    above = next((first for first, second in pairwise(given) if second is typed), None)
    return f'If it belongs under "{above}:", indent it further.' if above and given[above] == "" else ""


def _swallowed_keys(model: type[Part], text: Scalar) -> Iterator[Problem]:
    """Yield a warning for the first line of the text that looks like one of the model's keys."""
    for match in re.finditer(r"^ *+(?:- +)?([a-z_]+): ", text, re.MULTILINE):
        if key(match[1]) in _keys(model):
            fix = "If it is meant as a key, move it left, in line with the other keys. If not, give it a capital."
            cause = f'"{match[1]}:" is indented so far that it is part of the text above it.'
            yield Problem(cause, fix, text.place.at(text.place.line + 1).find(match[0].strip()), warning=True)
            return


def _holds_a_key(model: type[Part], field: str, value: object) -> bool:
    """Say whether a text seems to have run on into one of the model's keys, with or without its colon.

    Within a sentence, as in "Deal extra damage: d6", a key is only a word.
    """
    if isinstance(value, list):
        return any(_holds_a_key(model, field, item) for item in value)
    return isinstance(value, str) and bool(_key_in_text(model, field).search(value))


@cache
def _key_in_text(model: type[Part], field: str) -> re.Pattern[str]:
    keys = "(?:" + "|".join(alias for alias, _ in _keys(model).values()) + ")"
    info = model.model_fields[field]
    if any(map(_may_be_prose, (info.annotation, *info.metadata))):
        return re.compile(rf"(?<![\w ]) *{keys}:|[.!?]\n{keys}\b|\n *[a-z_]+:\n")
    return re.compile(rf"\b{keys}:|(?:\n|, ){keys}\b|, \w+: " + (rf"|^{keys} " if field == model.bare else ""))


def _may_be_prose(kind: object) -> bool:
    is_part = isinstance(kind, type) and issubclass(kind, Part)
    return is_part or kind in (get_args(Prose)[1], get_args(Notes)[1]) or any(map(_may_be_prose, get_args(kind)))


@cache
def _names(model: type[Part]) -> tuple[str, ...]:
    return tuple(name for name in model.model_fields if name != "lines")


@cache
def fields_for(model: type[Part], kind: type) -> tuple[str, ...]:
    """Return the names of the fields whose type mentions this kind. A part has many, so a search skips the rest."""

    def mentions(annotation: object) -> bool:
        is_one = isinstance(annotation, type) and issubclass(annotation, kind)
        return is_one or any(map(mentions, get_args(annotation)))

    return tuple(name for name in _names(model) if mentions(model.model_fields[name].annotation))


@cache
def _keys(model: type[Part]) -> dict[str, tuple[str, str]]:
    """Return the spelling in YAML and the field's name, for each key that a user may type."""
    typed = ((model.model_fields[name], name) for name in sorted(_names(model), key=Marked.model_fields.__contains__))
    return {key(f.alias or name): (f.alias or name, name) for f, name in typed if f.description}


@cache
def _required(model: type[Part]) -> tuple[str, ...]:
    return tuple(f.alias or name for name, f in model.model_fields.items() if f.is_required())


class Marked(Part):
    """Something that may be a ruling or an addition, and not a rule of the original game."""

    ruling: Notes = about((), "A ruling where the original game is unclear. Listed in the book's appendix.")
    addition: Notes = about(
        (), "`yes` if all of this is an addition, or a sentence on which part is. Marked † and listed."
    )


def _strings(value: object) -> list[str]:
    if isinstance(value, str):
        return [value]
    if isinstance(value, dict):
        return _strings((*value.keys(), *value.values()))
    return [text for inside in value for text in _strings(inside)] if isinstance(value, tuple) else []
