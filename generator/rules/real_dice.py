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
    """Return only the dice that are thrown. The rest is added for the player."""
    return replace(dice, bonus=0, times=1, after=0)


def total_thrown(dice: Dice, answer: str) -> int:
    thrown = without_sums(dice)
    if any(die.is_fate for die in dice.thrown):  # Its faces are +, - and 0.
        answer = plain_signs(answer)
        signs = re.fullmatch(r"[-+0 ,]+", answer)
        typed = re.findall(r"[-+0]" if signs else r"[-+]?[0-9]{1,9}|[^\s,]", answer)
        typed = [f"{word}1" if word in "+-" else word for word in typed]
        if not typed or not all(map(is_numbers, typed)):
            raise Mistake("This one is up to the dice.", "Type the total, or each die, such as + - 0 +.")
    else:
        typed = _numbers(answer)
    return dice.with_sums(_sum(thrown, typed))


def _sum(dice: Dice, typed: Sequence[str]) -> int:
    """Return the dice's total, given either that total or each throw."""
    count = len(dice.thrown)
    left = list(typed)

    def throw(die: Die) -> Iterator[int]:
        while left:
            word = left.pop(0)
            if _is_added_up(int(word), die):
                tops, last = divmod(int(word), die.sides)
                yield from [die.sides] * tops
                word = str(last)
            face = _face(word, die.faces)
            yield face
            if not die.explodes or face < die.sides:
                return
        raise _impossible(dice)

    if len(typed) == 1 and count > 1:
        if int(typed[0]) not in dice.totals():
            raise _impossible(dice)
        return int(typed[0])
    if len(typed) != count and not dice.explodes:
        raise _impossible(dice)
    total = dice.total(throw)
    if left:
        raise _impossible(dice)
    return total


def _is_added_up(number: int, die: Die) -> bool:
    """Say whether the number can only be the sum of an exploding die's throws."""
    return die.explodes and die.sides < number < die.sides * limits.EXPLODED and number % die.sides != 0


def _impossible(dice: Dice) -> Mistake:
    """Return the mistake for an answer that these dice cannot give, with what to type instead."""
    totals = dice.totals()
    fix = "Type the total" if dice.explodes else f"Type one number from {totals[0]} to {totals[-1]}"
    if len(dice.thrown) > 1:
        fix += f", or each of the {len(dice.thrown)} dice"
    fix += "."
    if dice.explodes:
        fix += " After a die's top number, type its next throw too."
    return Mistake("The dice cannot show that.", fix)


def _face(typed: str, faces: range) -> int:
    """Return the face that was typed. A ten-sided die shows its 10 as 0, and two of them show 100 as 00."""
    face = int(typed)
    if face == 0 and faces[-1] in (10, 100):
        face = faces[-1]
    if face not in faces:
        raise Mistake(f"That die cannot show {typed}.", f"Type a number from {faces[0]} to {faces[-1]}.")
    return face


def _digits(die: TableDie) -> int:
    """Return how many dice are read as the digits of one number, such as 2 for a d66, or else 0."""
    return len(die.name) - 1 if re.fullmatch(r"d([468])\1+", die.name) else 0


def _result(die: TableDie, typed: Sequence[str]) -> int:
    """Return the number that the typed dice make on a table. One number is the result as the table prints it."""
    if die.name in ("d10", "d100") and len(typed) == 1:
        return _face(typed[0], Die(len(die.faces)).faces) % (die.faces[-1] + 1)  # A table may count from 0.
    if len(typed) > 1 and not _digits(die):
        return total_thrown(parse_dice(spelled(die.name, "keep highest", "keep lowest", "d")), " ".join(typed))
    if (face := int("".join(typed[:9]))) not in die.faces:
        how = "Read them as digits," if _digits(die) else "Type a number"
        raise Mistake("The dice cannot show that.", f"{how} from {die.faces[0]} to {die.faces[-1]}.")
    return face


def row_thrown(table: Table, answer: str, allowed: Sequence[Entry]) -> Entry:
    """Return the row whose printed range holds the throw. Raise Mistake if it is not allowed."""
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
    """Return a row of each table, from one number for each or from every die in turn."""
    if len(tables) == 1:
        return [row_thrown(tables[0], answer, tables[0].entries)]
    typed = _numbers(answer)
    widths = [len(table.two_dice) or _digits(table.ranges.die) or 1 for table in tables]
    if len(typed) != sum(widths):
        widths = [1] * len(tables)
    if len(typed) != sum(widths):
        raise Mistake(f"This takes {len(tables)} throws.", "Type a number for each, with spaces between.")
    numbers = iter(typed)
    answers = (" ".join(next(numbers) for _ in range(width)) for width in widths)
    return [row_thrown(table, own, table.entries) for table, own in zip(tables, answers, strict=True)]
