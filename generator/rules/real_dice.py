"""What a player's own dice come to. They type each die, or the total. What cannot have come up is a Mistake."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from operator import contains

from generator.common import limits
from generator.common.errors import Mistake
from generator.content.dice import Die
from generator.content.dice.die_ranges import TableDie
from generator.content.dice.notation import parse_dice, plain_signs
from generator.content.dice.rolls import Dice, spelled
from generator.content.model.entries import Entry, Table

_NUMBERS = re.compile(r"[+-]?[0-9]{1,9}(?:(?: ?[,+&-] ?| | and )[0-9]{1,9})*")
_HOW = "Type what the dice show, such as 4, or 3 5."


def is_numbers(answer: str) -> bool:
    return bool(_NUMBERS.fullmatch(plain_signs(answer)))


def _numbers(answer: str) -> list[str]:
    if not is_numbers(answer):
        raise Mistake("This one is up to the dice.", _HOW)
    return re.findall(r"^-?[0-9]+|[0-9]+", plain_signs(answer))


def without_sums(dice: Dice) -> Dice:
    """What is thrown. The rest is added for the player."""
    return replace(dice, bonus=0, times=1, after=0)


def total_thrown(dice: Dice, answer: str) -> int:
    thrown = without_sums(dice)
    if any(die.is_fate for die in dice.thrown):  # its faces are +, - and 0
        signs = re.fullmatch(r"[-+0 ,]+", answer := plain_signs(answer))
        typed = re.findall(r"[-+0]" if signs else r"[-+]?[0-9]{1,9}|[^\s,]", answer)
        typed = [f"{word}1" if word in "+-" else word for word in typed]
        if not typed or not all(map(is_numbers, typed)):
            raise Mistake("This one is up to the dice.", "Type the total, or each die, such as + - 0 +.")
    else:
        typed = _numbers(answer)
    return dice.with_sums(_sum(thrown, typed))


def _sum(dice: Dice, typed: Sequence[str]) -> int:
    count, left, totals = len(dice.thrown), list(typed), dice.totals()
    again = " After a die's top number, type its next throw too." * dice.explodes
    each = f", or each of the {count} dice" * (count > 1)
    one = "the total" if dice.explodes else f"one number from {totals[0]} to {totals[-1]}"
    impossible = Mistake("The dice cannot show that.", f"Type {one}{each}.{again}")

    def throw(die: Die) -> Iterator[int]:
        while left:
            word = left.pop(0)
            if (
                die.explodes
                and int(word) > die.sides
                and int(word) % die.sides
                and int(word) < die.sides * limits.EXPLODED
            ):
                yield from [die.sides] * (int(word) // die.sides)  # the player has added up its throws
                word = str(int(word) % die.sides)
            yield (face := _face(word, die.faces))
            if not die.explodes or face < die.sides:
                return
        raise impossible

    if len(typed) == 1 < count:
        if int(typed[0]) not in totals:
            raise impossible
        return int(typed[0])
    if len(typed) != count and not dice.explodes:
        raise impossible
    total = dice.total(throw)
    if left:
        raise impossible
    return total


def _face(typed: str, faces: range) -> int:
    """A ten-sided die shows its 10 as 0, and two of them show 100 as 00."""
    face = int(typed) or (faces[-1] if faces[-1] in (10, 100) else 0)
    if face not in faces:
        raise Mistake(f"That die cannot show {typed}.", f"Type a number from {faces[0]} to {faces[-1]}.")
    return face


def _digits(die: TableDie) -> int:
    """How many dice are read as the digits of one number: 2 for a d66. Otherwise 0."""
    return len(die.name) - 1 if re.fullmatch(r"d([468])\1+", die.name) else 0


def _result(die: TableDie, typed: Sequence[str]) -> int:
    """One number is the result as the table prints it."""
    if die.name in ("d10", "d100") and len(typed) == 1:
        return _face(typed[0], Die(len(die.faces)).faces) % (die.faces[-1] + 1)  # a table may count from 0
    if typed[1:] and not _digits(die):
        return total_thrown(parse_dice(spelled(die.name, "keep highest", "keep lowest", "d")), " ".join(typed))
    if (face := int("".join(typed[:9]))) not in die.faces:
        how = "Read them as digits," if _digits(die) else "Type a number"
        raise Mistake("The dice cannot show that.", f"{how} from {die.faces[0]} to {die.faces[-1]}.")
    return face


def row_thrown(table: Table, answer: str, allowed: Sequence[Entry]) -> Entry:
    """By the printed ranges."""
    typed = _numbers(answer)
    if table.two_dice:
        if len(typed) != 2:
            raise Mistake("This takes two throws.", "Type a number for each, with a space between.")
        faces = [_result(die, [number]) for die, number in zip(table.two_dice, typed, strict=True)]
        rows = (row for row in table.entries if all(map(contains, row.keys, faces)))
    else:
        faces = [_result(table.ranges.die, typed)]
        rows = (row for row, span in zip(table.entries, table.ranges.spans, strict=True) if faces[0] in span)
    if (row := next(rows, None)) not in allowed:
        face = " ".join(map(str, faces))
        raise Mistake(f"{face} is {row.title}, which you cannot take now." if row else "", "Throw again.")
    assert row
    return row


def rows_thrown(tables: Sequence[Table], answer: str) -> list[Entry]:
    """A row of each table: from one number for each, or from every die in turn."""
    if len(tables) == 1:
        return [row_thrown(tables[0], answer, tables[0].entries)]
    typed, widths = _numbers(answer), [len(table.two_dice) or _digits(table.ranges.die) or 1 for table in tables]
    widths = widths if len(typed) == sum(widths) else [1] * len(tables)
    if len(typed) != sum(widths):
        raise Mistake(f"This takes {len(tables)} throws.", "Type a number for each, with spaces between.")
    numbers = iter(typed)
    answers = (" ".join(next(numbers) for _ in range(width)) for width in widths)
    return [row_thrown(table, own, table.entries) for table, own in zip(tables, answers, strict=True)]
