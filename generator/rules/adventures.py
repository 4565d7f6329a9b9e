"""An adventure with its dice rolled: each [[roll: …]] becomes a result, and each name for one becomes that result."""

import re
from collections.abc import Sequence
from random import Random
from typing import Any, TypeVar, cast

from generator.common import limits
from generator.common.errors import refuse
from generator.common.names import by_key, key
from generator.content.dice.rolls import with_minus
from generator.content.game import Game
from generator.content.model.adventures import Adventure
from generator.content.model.base import REFERENCE, ROLL, Part
from generator.content.model.entries import Entry, Table
from generator.content.references import Rolled, figures_of, resolve, without_references
from generator.rules.rolling import roll, roll_on

P = TypeVar("P", bound=Part)
_LIST_ITEM = re.compile(r"\s*(?:[-*+]|[0-9]+[.)]) ")


def has_rolls(adventure: Adventure) -> bool:
    texts = (text for part in adventure.parts() for _, text in part.texts())
    return any(ROLL.fullmatch(inside.strip()) for text in texts for inside in REFERENCE.findall(text))


def rolled_adventure(game: Game, adventure: Adventure, seed: str) -> Adventure:
    """The same seed gives the same one. No row of a table comes up twice until all have."""
    if not has_rolls(adventure):
        return adventure
    roller = _Roller(game.for_gm(adventure), seed)
    rolled = roller.part(adventure)
    return rolled.model_copy(update={"tables": tuple(map(roller.with_names, adventure.tables))})


class _Roller:
    def __init__(self, game: Game, seed: str) -> None:
        self._game, self._seed = game, seed
        self._streams: dict[object, Random] = {}
        self._drawn: dict[Table, set[Entry]] = {}
        self._results: dict[str, Entry | int] = {}  # by name
        self._words: dict[tuple[str, str], list[str]] = {}  # by name and part, so that rolls inside them are made once
        self._effort = 0

    def part(self, part: P) -> P:
        if isinstance(part, Entry) and part.is_bare and (foe := self._rolled_foe(part)):
            return cast(P, foe)
        changes = {
            name: self._value(getattr(part, name), name, part)
            for name in sorted(part.model_fields_set - {"lines", "tables"})  # a set's order changes from run to run
        }
        return type(part).model_construct(**{name: getattr(part, name) for name in part.model_fields_set} | changes)

    def with_names(self, table: Table) -> Table:
        """It is printed whole, for the GM to roll on, so only the results that have names are filled in."""

        def filled(match: re.Match[str]) -> str:
            name = key(match[1].partition("|")[0].partition(".")[0])
            return self._line(match[0], True, 0) if name in self._results else match[0]

        def row(entry: Entry) -> Entry:
            texts = {field: REFERENCE.sub(filled, getattr(entry, field)) for field in ("name", "text")}
            details = {label: tuple(REFERENCE.sub(filled, x) for x in lines) for label, lines in entry.details.items()}
            return entry.model_copy(update={**texts, "details": details})

        return table.model_copy(update={"entries": tuple(map(row, table.entries))})

    def _rolled_foe(self, foe: Entry) -> Entry | None:
        """A foe that is only a roll is the whole of the entry that comes up."""
        name = foe.name
        only = REFERENCE.fullmatch(name) or REFERENCE.fullmatch(f"[[{name}]]" * (key(name) in self._game.rolled_names))
        if only and isinstance(rolled := resolve(self._game, only[1]), Rolled) and not rolled.part:
            entry = self._result(rolled)
            if isinstance(entry, Entry):
                return self.part(entry.model_copy(update={"lines": {**entry.lines, "": foe.where(), "text": None}}))
        return None

    def _value(self, value: Any, field: str, owner: Part) -> Any:
        if isinstance(value, Part):
            return self.part(value)
        if isinstance(value, dict):
            return {name: self._value(inside, field, owner) for name, inside in value.items()}
        if isinstance(value, tuple):  # an item that stands for a list becomes that list
            items = (
                self._versions(v, True, 0) if isinstance(v, str) else [self._value(v, field, owner)] for v in value
            )
            return tuple(item for versions in items for item in versions)
        if not isinstance(value, str) or "[[" not in value:
            return value
        is_prose = field in ("text", "brief", "opening", "read_aloud", "pitch", "countdown")
        text = self._text(value, is_prose, 0, rolls_tables=field == "name" and isinstance(owner, Entry))
        return text if is_prose else " ".join(without_references(self._game, text).split())

    def _text(self, text: str, is_prose: bool, depth: int, rolls_tables: bool = False) -> str:
        if rolls_tables:  # as in any entry's name
            text = REFERENCE.sub(lambda m: f"[[roll: {m[1]}]]" if self._is_table(m[1]) else m[0], text)
        lines = (
            self._versions(line, is_prose, depth) if _LIST_ITEM.match(line) else [self._line(line, is_prose, depth)]
            for line in text.split("\n")
        )
        return "\n".join(line for versions in lines for line in versions)

    def _is_table(self, name: str) -> bool:
        return key(name) in self._game.tables and key(name) not in self._game.rolled_names

    def _versions(self, line: str, is_prose: bool, depth: int) -> list[str]:
        """A list's item is repeated for each line of a detail that is itself a list."""
        for match in REFERENCE.finditer(line):
            rolled = resolve(self._game, match[1])
            if isinstance(rolled, Rolled) and rolled.part and len(lines := self._said(rolled, is_prose, depth)) != 1:
                return [self._line(line.replace(match[0], one, 1), is_prose, depth) for one in lines]
        return [self._line(line, is_prose, depth)]

    def _line(self, line: str, is_prose: bool, depth: int) -> str:
        def filled(match: re.Match[str]) -> str:
            rolled = resolve(self._game, match[1])
            if not isinstance(rolled, Rolled):
                return match[0]
            words = " ".join(self._said(rolled, is_prose, depth))
            # As a name is typed, so is it printed: [[Foe]] starts a sentence.
            typed = match[1].strip()
            return words[:1].upper() + words[1:] if typed[:1].isupper() and not ROLL.fullmatch(typed) else words

        return REFERENCE.sub(filled, line)

    def _said(self, rolled: Rolled, is_prose: bool, depth: int) -> list[str]:
        self._effort += 1
        if depth > limits.CHAIN or self._effort > limits.STEPS_PER_CHARACTER:
            cause = f"Rolling this adventure goes past {limits.STEPS_PER_CHARACTER:,} rolls, or {limits.CHAIN} deep."
            where = rolled.on.where() if isinstance(rolled.on, Table) else None
            raise refuse(cause, "Look for an entry that rolls on its own table, or uses its own name.", where)
        result = self._result(rolled)
        if isinstance(result, int):
            return [with_minus(result)]
        asked = rolled.name, key(rolled.part) or "name"
        if not rolled.name or asked not in self._words:
            lines = [self._text(line, True, depth + 1, asked[1] == "name") for line in self._lines(result, asked[1])]
            self._words[asked] = lines
        lines = self._words[asked]
        if rolled.part or not is_prose:
            return lines
        if result.hp is not None and "[[" not in result.name:  # so that its numbers are printed beside it
            return [f"[[{result.table}/{result.name}]]"]
        # With no name to ask for its text by, the whole entry is printed.
        text = "" if rolled.name else self._text(result.text or result.brief, True, depth + 1)
        return [f"**{lines[0]}** {' '.join(text.split())}" if text else lines[0]]

    def _lines(self, entry: Entry, part: str) -> Sequence[str]:
        own = {"name": entry.name, "text": entry.text or entry.brief, "brief": entry.brief or entry.text}
        figure = own.get(part) or by_key(figures_of(self._game, entry)).get(part)
        return entry.detail(part) or ([figure] if figure else [])

    def _result(self, rolled: Rolled) -> Entry | int:
        if rolled.name not in self._results or not rolled.name:
            on = rolled.on
            # Each table has dice of its own, so that an edit to one leaves the others' results alone.
            label = on.name if isinstance(on, Table) else str(on)
            dice = self._streams.setdefault(on, Random(f"{self._seed}/{label}"))
            self._results[rolled.name] = self._entry(on, dice) if isinstance(on, Table) else roll(on, dice)
        return self._results[rolled.name]

    def _entry(self, table: Table, dice: Random) -> Entry:
        drawn = self._drawn.setdefault(table, set())
        if not (row := roll_on(table, dice, lambda row: row not in drawn)):
            drawn.clear()
            return self._entry(table, dice)
        drawn.add(row)
        while row.options:
            row = dice.choice(row.options)
        return self._entry(self._game.tables[key(row.goto)], dice) if row.goto else row
