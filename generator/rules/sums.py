"""Everything that follows from a character by arithmetic, worked out afresh from the game."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

from generator.content.dice import Dice
from generator.content.formula import Formula
from generator.content.game import Game
from generator.content.model.checks import Check, Edge, SheetRoll
from generator.content.model.entries import Entry
from generator.content.names import key
from generator.rules.character import Character, Holding


@dataclass(frozen=True, slots=True)
class Attack:
    name: str
    damage: Dice
    stat: Entry | None
    bonus: int  # added to the check's dice, or the number to roll under
    holding: Holding

    @property
    def rolled_with(self) -> str:
        """The name of its skill or stat, if it has one."""
        return self.holding.entry.skill or (self.stat.name if self.stat else "")


@dataclass(frozen=True, slots=True)
class Sums:
    game: Game
    character: Character
    within: Holding | None = None  # detail() looks among this holding's parts first

    def number(self, name: str) -> int:
        """A stat or a value, with every bonus."""
        name = key(name)
        total = self.character.numbers.get(name, 0)
        if (value := self.game.values.get(name)) and value.formula:
            total += self.work_out(value.formula)
        for holding in self.character.holdings:
            if holding.entry.bonus:
                total += sum(bonus for to, bonus in holding.entry.bonus.items() if key(to) == name)
        return total

    def stat_bonus(self, name: str, check: Check | None = None) -> int:
        """What the stat brings to a check: its modifier, or its whole score if that is to be rolled under."""
        score, modifier = self.number(name), self.game.settings.modifier
        if not modifier or (check and check.under):
            return score
        return modifier.number(lambda word: score if key(word) == "score" else self.look_up(word))

    def work_out(self, formula: Formula | None) -> int:
        if formula is None:
            return 0
        return formula.number(self.look_up) if formula.constant is None else formula.constant

    def holds(self, formula: Formula | None) -> bool:
        return formula is None or bool(formula.evaluate(self.look_up))

    def look_up(self, name: str) -> object:
        """What a name in a formula stands for."""
        match name:
            case "has":
                return lambda word: self._count(word) > 0
            case "count":
                return self._count
            case "detail":
                return self._detail
            case "min" | "max" | "abs":
                return {"min": min, "max": max, "abs": abs}[name]
        return self.character.level if key(name) == "level" else self.number(name)

    def _count(self, word: object) -> int:
        return sum(holding.answers_to(str(word)) for holding in self.character.holdings)

    def _detail(self, word: object, label: object) -> str:
        near = self.within.with_parts() if self.within else ()
        for holding in (*near, *self.character.holdings):
            if holding.answers_to(str(word)):
                return holding.name if label == "name" else " ".join(holding.entry.detail(str(label)))
        return ""

    def rank(self, entry: Entry) -> str:
        """The kind of feature as which the character has this entry; the last gained counts."""
        return next((held.kind for held in reversed(self.character.holdings) if held.entry is entry), "")

    def check_bonus(self, check: Check, entry: Entry) -> int:
        """The entry's stat, plus what its rank is worth in this check."""
        stat, edge = self._stat_of(entry), edge_for(check, self.rank(entry))
        return (self.stat_bonus(stat.name, check) if stat else 0) + (edge.bonus if edge else 0)

    def _stat_of(self, entry: Entry) -> Entry | None:
        return entry if entry in self.game.stats.values() else self.game.stats.get(key(entry.stat))

    def sheet_roll(self, roll: SheetRoll) -> Dice:
        return (roll.dice or Dice()).plus(self.work_out(roll.plus))

    def _improvers(self, item: Holding) -> list[Holding]:
        return [held for held in self.character.holdings if held.target and item.answers_to(held.target)]

    def boxes(self, item: Holding) -> dict[str, int]:
        """Its rows of tick boxes by label, with what other holdings add."""
        rows: Counter[str] = Counter()
        labels: dict[str, str] = {}
        added = [
            held.entry.improves.boxes
            for held in self._improvers(item)
            if self._first_for(held) is item and held.entry.improves
        ]
        for boxes in (item.entry.boxes, *added):
            for label, count in boxes.items():
                rows[labels.setdefault(key(label), label)] += count
        return dict(rows)

    def _first_for(self, improver: Holding) -> Holding | None:
        # Boxes are a supply, so two like items do not both get them.
        return next((item for item in self.character.holdings if item.answers_to(improver.target)), None)

    def attacks(self) -> list[Attack]:
        """Items first, then features, then what everyone has. Creatures attack for themselves."""
        held = (*self.character.items, *self.character.features)
        armed = (part for holding in held for part in holding.with_parts())
        return [
            self._attack(holding, holding.entry.damage)
            for holding in (*armed, *_innate(self.game))
            if holding.entry.damage and holding.entry.hp is None
        ]

    def _attack(self, holding: Holding, damage: Dice) -> Attack:
        entry, checks = holding.entry, self.game.settings.checks
        extra = sum(held.entry.improves.damage for held in self._improvers(holding) if held.entry.improves)
        used = self.game.stats.get(key(entry.skill)) or self.game.entry(entry.skill) or entry
        bonus = self.check_bonus(checks[0], used) if checks else 0
        return Attack(entry.attack or holding.name, damage.plus(extra), self._stat_of(used), bonus, holding)

    def slots_used(self) -> int:
        return sum(item.entry.slots for item in self.character.items if item.entry.hp is None)


def edge_for(check: Check, kind: str) -> Edge | None:
    return next((edge for edge in check.edges if kind and key(edge.kind) == kind), None)


@lru_cache(maxsize=4)
def _innate(game: Game) -> tuple[Holding, ...]:
    return tuple(Holding(entry, entry.name) for entry in game.settings.sheet.attacks)
