"""The steps that make a character or raise its level."""

from functools import cached_property
from typing import Annotated, ClassVar, Self

from pydantic import field_validator, model_validator

from generator.common import limits
from generator.common.errors import Mistake
from generator.content.dice.notation import parse_dice
from generator.content.model.base import Marked, about
from generator.content.model.field_types import (
    Calculation,
    DiceOrCalculation,
    Flag,
    Many,
    Name,
    Prose,
    Roll,
    Score,
    Text,
    one_of,
    whole,
)

EACH_STAT, ANY_STAT, RANDOM_STAT = "each stat", "any stat", "random stat"
NAME_NOTE = "name"
PLAYERS = "players"  # in a formula: how many play, besides the GM

# What else each verb can be told. Everything in the first tuple is needed; one of them, if several.
_VERBS: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "roll": (("into", "to"), ("plus", "most")),
    "add": (("to", "into"), ("most",)),
    "assign": ((), ()),
    "swap": ((), ()),
    "pick": ((), ("kind", "into", "varied", "by", "take")),
    "choose": ((), ("kind", "into", "varied", "take")),
    "give": ((), ("kind",)),
    "write": (("source", "formula"), ()),
}
_DETAILS = {name for needed, allowed in _VERBS.values() for name in needed + allowed}


class Step(Marked):
    """One thing to do. It has one verb: roll, add, assign, swap, pick, choose, give or write."""

    bare: ClassVar[str | None] = None

    name: Name = about("", "With a name or a text, the step is printed in the book and on the blank sheet.")
    text: Prose = about("", "What the printed step tells the player to do.")
    roll: Roll | None = about(None, "Roll these dice and add the total `into` a stat or value.")
    add: Calculation | None = about(None, "Add this number or formula `to` a stat or value.")
    assign: Many[Score] = about((), "Share these numbers or dice out among the stats, one each.")
    swap: Annotated[str, one_of("two stats")] = about("", "The player may swap the numbers of two stats.")
    pick: Name = about("", "Roll on this table and take the entry.")
    choose: Name = about("", "As `pick`, but a player may choose the entry instead of rolling.")
    give: Many[Name] = about((), "Take these entries, by name or as table/name.")
    write: Name = about("", "Write a note with this label, `from` text or a `formula`. `name` names the character.")
    into: Name = about("", "For `roll`: as `to`. For `pick`: a label; the entry is noted under it, not gained.")
    to: Name = about("", "A stat, a value, `each stat`, `any stat` (the player's choice) or `random stat`.")
    by: Many[DiceOrCalculation] = about((), "For `pick`: find the row by these numbers, in place of rolling for it.")
    take: Many[Name] = about((), "Gain what the row has in these columns, and not the row. `A or B` is a choice.")
    plus: Calculation | None = about(None, "For `roll`: a formula added to the dice.")
    most: Score | None = about(None, "For `roll` and `add`: the number never goes over this.", "max")
    kind: Name = about("", "For `pick`, `choose` and `give`: the kind of feature that the entry becomes.", "as")
    source: Text = about("", "For `write`: text in which each [[table]] is rolled.", "from")
    formula: Calculation | None = about(None, "For `write`: a formula that gives the text.")
    times: Annotated[int, whole(1, limits.TIMES)] = about(1, "Do the step this many times.")
    condition: Calculation | None = about(None, "Do the step only if this formula is true.", "if")
    later: Flag = about(False, "Wait until all other steps, and a pregen's levels, are done.")
    varied: Flag = about(
        False, "A stack of pregens starts with one from each row, and repeats no result until they run out."
    )

    @property
    def table(self) -> str:
        return self.pick or self.choose

    @property
    def choices_to_take(self) -> list[list[str]]:
        """For each thing that `take` gains, the columns that it may come from."""
        return [choice.split(" or ") for choice in self.take]

    @property
    def taken_columns(self) -> list[str]:
        return [column for choice in self.choices_to_take for column in choice]

    @property
    def note_label(self) -> str:
        """What the step leaves a note under, if it leaves one."""
        return self.write or (self.into if self.table else "")

    @property
    def target(self) -> str:
        return self.to or self.into

    @cached_property
    def verb(self) -> str:
        """Empty for a step that is only printed."""
        return next((verb for verb in _VERBS if verb in self.model_fields_set), "")

    @field_validator("roll", mode="before")
    @classmethod
    def _is_no_table(cls, typed: object) -> object:
        """Raise Mistake for a name alone, which is most likely a table's."""
        if isinstance(typed, str) and typed.replace(" ", "").isalpha():
            try:
                parse_dice(typed, with_names=True)
            except Mistake as mistake:
                mistake.fix = f'To roll on a table, write "pick:" in place of "roll:". {mistake.fix}'
                raise
        return typed

    @model_validator(mode="after")
    def _one_verb(self) -> Self:
        given = self.model_fields_set
        verbs = [verb for verb in _VERBS if verb in given]
        if len(verbs) > 1:
            fix = f'Start a new step with a dash before "{verbs[1]}".'
            raise Mistake(f"A step does one thing, but this one has {' and '.join(verbs)}.", fix)
        if not verbs and not (self.name and self.text):
            raise Mistake("This step does nothing.", f"Give it one of: {', '.join(_VERBS)}.")
        needed, allowed = _VERBS.get(self.verb, ((), ()))
        if needed and len(given.intersection(needed)) != 1:
            choices = " or ".join(f'"{self._typed(name)}:"' for name in needed)
            raise Mistake(f'A "{self.verb}" step needs either {choices}.', "Give it exactly one of them.")
        if stray := sorted(given & _DETAILS - {*needed, *allowed}):
            raise Mistake(f'"{self._typed(stray[0])}" has no effect on this kind of step.', "Delete that line.")
        return self

    @classmethod
    def _typed(cls, name: str) -> str:
        return cls.model_fields[name].alias or name
