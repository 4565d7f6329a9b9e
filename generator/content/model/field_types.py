"""The kinds of value that a field can hold, each read from the text as typed."""

import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

from pydantic import BeforeValidator, GetPydanticSchema
from pydantic_core import core_schema

from generator.common import limits
from generator.common.errors import Mistake, shorten
from generator.common.names import key, suggest
from generator.content.dice import Faces
from generator.content.dice.die_ranges import Span, TableDie, is_span, parse_span, parse_table_die
from generator.content.dice.faces import parse_faces
from generator.content.dice.notation import parse_damage, parse_dice, plain_signs, require_few
from generator.content.dice.rolls import Dice
from generator.content.dice.stat_dice import parse_stat_die
from generator.content.markdown.nodes import ParsedText
from generator.content.model.formula import Formula, parse_formula
from generator.content.yaml.nodes import place_of

T = TypeVar("T")
_ANY_SCALAR = {"type": ["string", "number", "boolean"]}
_COMMENT = re.compile(r"<!--(?:(?!<!--).)*?-->|(?<!\w)%%.*?%%", re.DOTALL)
_COMMENT_MARKS = ("<!--", "%%", "{%")
_YES, _NO = ("yes", "true", "on", "y"), ("no", "false", "off", "n")
_AMOUNT = re.compile(r"[+-]?(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)(?:\.[0-9]{1,2})?")

_DECIMAL_COMMA = re.compile(r"[+-]?(?:[0-9]{1,3}(?:\.[0-9]{3})+|[0-9]+),[0-9]{2}")  # 1.200,50


def _text(value: object) -> str:
    if isinstance(value, str | int | float):
        return unicodedata.normalize("NFC", str(value)).strip()
    fix = "Put quotation marks around the text. Start text of several lines with | and indent it below."
    what = "keys and values, because of a colon" if isinstance(value, dict) else "a list"
    raise Mistake(f"Text belongs here, but YAML reads this as {what}.", fix, value)


def _words(value: object) -> str:
    """Read text that is not Markdown. It has no other marks, but a comment prints nowhere."""
    return _COMMENT.sub("", _text(value)).strip()


def _prose(value: object) -> str:
    if isinstance(value, ParsedText):
        return value
    text = _text(value)
    if any(mark in text for mark in _COMMENT_MARKS):
        from generator.content.markdown.parser import without_comments  # few games need the parser so early

        return without_comments(text)
    return text


def _reads(kind: str, parse: Callable[[Any], object], **schema: object) -> GetPydanticSchema:
    """Make a field type. `parse` reads it, and `kind` names it in the editor and the reference."""
    return GetPydanticSchema(
        lambda *_: core_schema.no_info_plain_validator_function(parse),
        lambda *_: {**_ANY_SCALAR, "x-kind": kind, **schema},
    )


def _name(value: object) -> str:
    if name := " ".join(_words(value).split()):
        return name
    raise Mistake("This name is empty.", "Type a name, or delete the line.")


def _amount(value: object) -> int | float:
    text = _text(value)
    bare = "".join(c for c in plain_signs(text) if unicodedata.category(c) != "Sc").strip()
    bare = re.sub(r"^([+-])\s+", r"\1", bare)
    if _DECIMAL_COMMA.fullmatch(bare):
        bare = bare.replace(".", "").replace(",", ".")
    if not _AMOUNT.fullmatch(bare) or "¢" in text:
        raise Mistake(f'"{shorten(text)}" is not a clear number.', _how_to_write_number(text))
    number = float(bare.replace(",", ""))
    if abs(number) > limits.NUMBER:
        raise Mistake(f"This number is over the limit of {limits.NUMBER:,}.", "Use a smaller one.")
    return int(number) if number.is_integer() else number


def _how_to_write_number(typed: str) -> str:
    if cents := re.fullmatch(r"([0-9]{1,2}) ?(?:¢|c|cents?)", typed):
        return f"Write 0.{int(cents[1]):02}."
    if with_unit := re.fullmatch(r"([0-9][0-9,.]*) ?[^\W\d]+\.?", typed):
        return f"Write only the number: {with_unit[1]}"
    return f"A list goes in brackets: [{typed}]" if ", " in typed else "Write it like 5, +1, 2.50 or $1,000."


def _whole(value: object, least: int, most: int) -> int:
    number = _amount(value)
    if not isinstance(number, int):
        raise Mistake(f"{value} is not a whole number.", f"Write {round(number)}.")
    if not least <= number <= most:
        fix = f"Use a number from {least:,} to {most:,}."
        raise Mistake(f"{value} is too small." if number < least else f"{value} is over the limit of {most:,}.", fix)
    return number


def whole(least: int = -limits.NUMBER, most: int = limits.NUMBER, or_die: bool = False) -> GetPydanticSchema:
    def parse(value: object) -> int:
        if or_die and (die := parse_stat_die(_text(value))) is not None:
            return die
        return _whole(value, least, most)

    return _reads("whole number or die" if or_die else "whole number", parse)


def one_of(*words: str, hint: str = "") -> GetPydanticSchema:
    def parse(value: object) -> str:
        if (word := key(_text(value))) in words:
            return word
        raise Mistake(f'"{shorten(str(value))}" is not a choice here.', f"{suggest(word, words)} {hint}".strip())

    return _reads(" or ".join(words), parse, examples=list(words))


def _flag(value: object) -> bool:
    if (word := key(_text(value))) in _YES + _NO:
        return word in _YES
    raise Mistake(f'"{shorten(str(value))}" is neither yes nor no.', "Write yes or no.")


def _notes(value: object) -> tuple[str, ...]:
    """Read sentences for the appendix. A bare yes is one empty note, which marks the whole thing."""
    notes = (_text(note) for note in _as_list(value))
    return tuple("" if key(note) in _YES else note for note in notes if key(note) not in _NO)


def _language(value: object) -> str:
    if re.fullmatch(r"[A-Za-z]{2,3}(?:[-_][A-Za-z0-9]{2,8})*", text := _text(value)):
        return text.replace("_", "-")
    raise Mistake(f'"{shorten(text)}" is not a language code.', "Write it like en or pt-BR.")


def _die_size(value: object) -> int:
    text = _text(value)
    if not (die := re.fullmatch(r"(?:1?[^\W\d_])?([0-9]+|%)", text.lower())):
        raise Mistake(f'"{shorten(text)}" is not a single die.', "List each kind of die once, like this: [d6, d20]")
    return parse_dice(f"d{die[1]}").pools[0].sizes[0]


def _roll(value: object, is_check: bool = False) -> Dice:
    return _added_up(parse_dice(_text(value), with_names=True, is_check=is_check))


def _added_up(dice: Dice) -> Dice:
    if any(die.sides in (66, 666) for one in (dice, *dice.others) for die in one.thrown):
        raise Mistake(f'"{dice}" reads dice as digits, which only a table\'s die can do.', "Use dice that are added.")
    return dice


def _check_roll(value: object) -> Dice:
    dice = require_few(_roll(value, is_check=True))
    if not dice.pools:
        raise Mistake(f'"{dice}" has no dice in it.', "Write dice like d20, 2d6, stat d6 count 6s or d100 < stat.")
    if any(pool.sign < 0 and die.explodes for pool in dice.pools for die in pool.dice):
        raise Mistake("A check cannot take away exploding dice, and still have exact odds.", "Take out that !.")
    return dice


def _under(value: object) -> bool:
    if key(_text(value)) in _YES + _NO:
        return _flag(value)
    fix = 'Write yes for "the stat or less". Say anything else in the dice instead: "d20 < stat", or "d100 <= Luck".'
    raise Mistake(f'"{shorten(str(value))}" is neither yes nor no.', fix)


def _totals(value: object) -> Span:
    """Read a range of totals. Books also write 4-5 as 4/5."""
    pair = re.fullmatch(r"([0-9]{1,9}) ?(?:/|,| or ) ?([0-9]{1,9})", text := _text(value))
    return parse_span(f"{pair[1]}-{pair[2]}" if pair and int(pair[2]) == int(pair[1]) + 1 else text)


def _natural(value: object) -> Span | Faces:
    text = ", ".join(map(_text, _as_list(value)))
    if is_span(text):
        return parse_span(text)
    if faces := parse_faces(text):
        return faces
    fix = "Write a total like 20 or 90-99; or doubles, two 6s, any 1, all 1s or exact match."
    raise Mistake(f'"{shorten(text)}" is not a range, nor something that dice can show.', fix)


def _sum(value: object) -> Formula:
    text = _text(value)
    with suppress(Mistake):
        text = str(_amount(text))  # so that $1,000 is a number here too
    text = {"yes": "true", "no": "false"}.get(key(text), text)
    return parse_formula(text, place_of(value))


def _dice_or_sum(value: object) -> Dice | Formula:
    with suppress(Mistake):
        if (dice := parse_dice(_text(value), with_names=True)).pools:
            return dice
    return _sum(value)


def _dice_or_number(value: object) -> Dice | int | float:
    with suppress(Mistake):
        return _amount(value)
    return parse_dice(_text(value))


class CardSize(NamedTuple):
    """A card's width and height, in millimetres."""

    width: float
    height: float


def _cards(value: object) -> bool | CardSize | Literal["slot"]:
    text = _text(value)
    if key(text) in _YES + _NO:
        return _flag(value)
    if key(text) == "slot":
        return "slot"
    number = r"([0-9]{1,4}(?:\.[0-9]{1,2})?) ?(?:mm)?"
    if not (found := re.fullmatch(rf"{number} ?[x×] ?{number}", text.lower())):
        fix = "Write yes, no, slot, or a width and a height in millimetres, like 44 x 63."
        raise Mistake(f'"{shorten(text)}" is neither yes, no, nor a size of card.', fix)
    size = CardSize(float(found[1]), float(found[2]))
    if min(size) < 20 or max(size) > 180:
        raise Mistake(f"A card cannot be {text}.", "Give each side in millimetres, from 20 to 180.")
    return size


def _cells(value: object) -> int | dict[str, int]:
    """Read a number of cells, or the number in each of some named groups."""
    if not isinstance(value, dict | list):
        return _whole(value, 0, limits.BOXES)
    groups = {_name(name): _whole(count, 1, limits.BOXES) for name, count in _as_mapping(value).items()}
    if sum(groups.values()) > limits.BOXES:
        raise Mistake(f"These slots are over the limit of {limits.BOXES}.", "Use fewer.")
    return groups


def _as_list(value: object) -> Any:
    return value if isinstance(value, list | tuple) else [value]


def _as_mapping(value: object) -> dict[Any, Any]:
    if isinstance(value, dict):
        return value
    if isinstance(value, list) and all(isinstance(pair, dict) for pair in value):  # each typed after a dash
        merged = {name: item for pair in value for name, item in pair.items()}
        if len(merged) == sum(map(len, value)):
            return merged
    raise Mistake("Names with values belong here.", "Write one on each line, indented, like  Uses: 2", value)


def _colour(value: object) -> str:
    if re.fullmatch(r"#(?:[0-9a-fA-F]{3}){1,2}", text := _text(value)):
        return text
    from PIL.ImageColor import colormap, getrgb

    if (name := key(text).replace(" ", "")) in colormap:
        return "#{:02x}{:02x}{:02x}".format(*getrgb(name))
    raise Mistake(
        f'"{shorten(text)}" is not a colour.', 'Name one, like navy, or write it in quotation marks, like "#8c2f16".'
    )


Text = Annotated[str, _reads("text", _words)]
Prose = Annotated[str, _reads("Markdown", _prose)]
Name = Annotated[str, _reads("name", _name)]
Picture = Annotated[str, _reads("picture file", lambda value: _text(value).replace("\\", "/"))]
Colour = Annotated[str, _reads("colour", _colour)]
Language = Annotated[str, _reads("language code", _language)]
Flag = Annotated[bool, _reads("yes or no", _flag)]
Whole = Annotated[int, whole()]
Score = Annotated[int, whole(or_die=True)]
BoxCount = Annotated[int, whole(0, limits.BOXES)]
Amount = Annotated[int | float, _reads("number", _amount)]
Notes = Annotated[tuple[str, ...], _reads("sentences", _notes, type=["string", "boolean", "array"])]
Roll = Annotated[Dice, _reads("dice", _roll)]
Damage = Annotated[Dice, _reads("dice", lambda value: _added_up(parse_damage(_text(value))))]
Cards = Annotated[bool | CardSize | Literal["slot"], _reads("yes, no or a size", _cards)]
Cells = Annotated[
    int | dict[str, int], _reads("whole number, or names with one each", _cells, type=["string", "number", "object"])
]
CheckRoll = Annotated[Dice, _reads("dice", _check_roll)]
Under = Annotated[bool, _reads("yes or no", _under)]
Totals = Annotated[Span, _reads("range", _totals)]
NaturalRoll = Annotated[Span | Faces, _reads("range or faces", _natural, type=["string", "number", "array"])]
DieSize = Annotated[int, _reads("die", _die_size)]
Die = Annotated[TableDie, _reads("dice", lambda value: parse_table_die(_text(value)))]
Range = Annotated[Span, _reads("range", lambda value: parse_span(_text(value)))]
Calculation = Annotated[Formula, _reads("formula", _sum)]
DiceOrCalculation = Annotated[Dice | Formula, _reads("formula or dice", _dice_or_sum)]
DiceOrNumber = Annotated[Dice | int | float, _reads("number or dice", _dice_or_number)]
AsTyped = Annotated[Any, _reads("value", lambda node: node, type=["string", "number", "boolean", "array", "object"])]

_ONE_OR_MANY = GetPydanticSchema(
    get_pydantic_json_schema=lambda schema, handler: {"anyOf": [(many := handler(schema)), many["items"]]}
)
# A list of one may be typed without its dash or brackets.
Many = Annotated[tuple[T, ...], BeforeValidator(_as_list), _ONE_OR_MANY]
Named = Annotated[dict[Name, T], BeforeValidator(_as_mapping)]
