"""Everything that follows from a character by arithmetic, worked out afresh from the game."""

from dataclasses import dataclass, field
from functools import lru_cache

from generator.common import limits
from generator.common.names import key
from generator.content.dice.rolls import Dice
from generator.content.dice.stat_dice import StatDie
from generator.content.figures import Extreme, figure
from generator.content.game import Game
from generator.content.model.checks import Check, Edge, SheetRoll
from generator.content.model.entries import Entry
from generator.content.model.formula import ARITHMETIC, Formula
from generator.content.model.settings import SLOTS, SLOTS_USED
from generator.content.model.steps import EACH_STAT, PLAYERS
from generator.rules.character import Character, HeldEntry


@dataclass(frozen=True, slots=True)
class Attack:
    name: str
    damage: Dice
    stat: Entry | None
    bonus: int  # It is added to the check's dice, or is the number to roll under.
    held: HeldEntry

    @property
    def rolled_with(self) -> str:
        """The name of its skill or stat, if it has one."""
        return self.held.entry.skill or (self.stat.name if self.stat else "")


@dataclass(slots=True)
class DerivedStats:
    game: Game
    character: Character
    within: HeldEntry | None = None  # A formula's detail() looks among this entry's parts first.

    def number(self, name: str) -> int:
        """Return a stat or a value, with every bonus, within its limits."""
        name = key(name)
        return self.within_limits(name, self.total(name))

    def total(self, name: str) -> int:
        """Return the stat or value with this key, with every bonus, before its limits apply."""
        total = self.character.numbers.get(name, 0)
        if (value := self.game.values_and_slots.get(name)) and value.formula:
            total += self.work_out(value.formula)
        for held in self.giving_bonuses():
            total += held.bonus_to(name)
        return total

    def within_limits(self, name: str, number: int) -> int:
        if (largest := self.game.largest_die) is not None and name in self.game.stats:
            return largest.nearest(number)
        if value := self.game.values.get(name):
            number = min(number, self.work_out(value.most)) if value.most else number
            number = max(number, self.work_out(value.least)) if value.least else number
        return number

    def is_spent(self, name: str) -> bool:
        """Say whether the sheet has a box for what is left of this stat or value, beside its maximum."""
        named = {*map(key, self.game.settings.sheet.current), *self.character.current}
        return name in named or (EACH_STAT in named and name in self.game.stats)

    def is_maximum(self, name: str) -> bool:
        """Say whether a player's number for this stat or value is what is left of it, and must not replace it."""
        if value := self.game.values.get(name):
            return not value.boxes and (bool(value.formula) or self.is_spent(name))
        return self.is_spent(name)

    def giving_bonuses(self) -> list[HeldEntry]:
        """Return the held entries whose bonuses count. Of each sort in `only_best`, only the best does."""
        giving = [held for held in self.character.held_entries if held.entry.bonus]
        for word in self.game.settings.only_best:
            best = max((held for held in giving if held.answers_to(word)), key=_strength, default=None)
            giving = [held for held in giving if held is best or not held.answers_to(word)]
        return giving

    def stat_bonus(self, name: str, check: Check | None = None) -> int:
        """Return what the stat brings to a check: its modifier, or its whole score if that is a die or a target."""
        score, modifier = self.number(name), self.game.settings.modifier
        if not modifier or isinstance(score, StatDie) or (check and check.use in ("against", "counting")):
            return score
        return modifier.number(lambda word: score if key(word) == "score" else self.look_up(word))

    def work_out(self, formula: Formula | None) -> int:
        if formula is None:
            return 0
        return formula.number(self.look_up) if formula.constant is None else formula.constant

    def holds(self, formula: Formula | None) -> bool:
        return formula is None or bool(formula.evaluate(self.look_up))

    def look_up(self, name: str) -> object:
        """Return what a name in a formula stands for."""
        match name:
            case "has":
                return lambda word: self._count(word) > 0
            case "count":
                return self._count
            case "detail":
                return self._detail
            case "min" | "max" | "abs":
                return ARITHMETIC[name]
        if "." in name:
            return self._figure(name)
        if key(name) in (PLAYERS, SLOTS_USED) and not self.game.has_number(key(name)):
            return self.game.players if key(name) == PLAYERS else self.slots_used()
        number = self.character.level if key(name) == "level" else self.number(name)
        return number.sides if isinstance(number, StatDie) else number

    def _figure(self, path: str) -> object:
        match value := figure(self.game, path):
            case Extreme(dice):
                return value.of(self.own_dice(dice))
            case Formula():
                return value.evaluate(self.look_up)
        return value

    def _count(self, word: object) -> int:
        return sum(held.count for held in self.character.held_entries if held.answers_to(str(word)))

    def _detail(self, word: object, label: object) -> str:
        near = self.within.with_parts() if self.within else ()
        for held in (*near, *self.character.held_entries):
            if held.answers_to(str(word)):
                return held.name if label == "name" else " ".join(held.entry.detail(str(label)))
        return ""

    def rank(self, entry: Entry) -> str:
        """Return the kind of feature as which the character has this entry, or "". The last one gained counts."""
        identity = entry.identity
        for held in reversed(self.character.held_entries):
            if held.entry.identity == identity:
                return held.kind
        return ""

    def check_bonus(self, check: Check, entry: Entry) -> int:
        """Return what the entry's stat brings to this check, plus what its rank is worth."""
        number, edge = self._number_and_edge(check, entry)
        bonus = edge.bonus if edge else 0
        return number.plus(bonus) if isinstance(number, StatDie) else number + bonus

    def _number_and_edge(self, check: Check, entry: Entry) -> tuple[int, Edge | None]:
        stat = self._stat_of(entry)
        return self.check_number(check, stat.name if stat else ""), edge_for(check, self.rank(entry))

    def attack_roll(self, attack: Attack) -> tuple[int, Edge | None]:
        """Return what the attack's stat brings to the first check, and the edge that its rank gives."""
        return self._number_and_edge(self.game.settings.checks[0], self._attacks_with(attack.held.entry))

    def check_number(self, check: Check, stat: str = "") -> int:
        """Return what the names in the check's dice come to, when it is rolled with this stat."""
        names = [name for name in check.names if _is_number(self.game, name)]
        if stat and (not names or takes_any_stat(self.game, check)):
            names.append(stat)
        if not names:
            return StatDie(0) if check.use == "die" else 0
        first, *others = [self._in_dice(name, check) for name in names]
        # A lone StatDie would become a plain number if anything were added to it.
        return first + sum(others) if others else first

    def _in_dice(self, name: str, check: Check | None = None) -> int:
        if key(name) in self.game.stats:
            return self.stat_bonus(name, check)
        return self.number(name) if key(name) in self.game.values else self.character.level

    def own_dice(self, dice: Dice) -> Dice:
        """Return the dice with the character's numbers for their names, or unchanged if the game has lost a name."""
        names = [name for name, _ in dice.uses()]
        if not names or not all(_is_number(self.game, name) for name in names):
            return dice
        return dice.given(lambda name, _: self._in_dice(name))

    def _stat_of(self, entry: Entry) -> Entry | None:
        return entry if entry in self.game.stats.values() else self.game.stats.get(key(entry.stat))

    def sheet_roll(self, roll: SheetRoll) -> Dice:
        return self.own_dice(roll.dice or Dice()).plus(self.work_out(roll.plus))

    def _improvers(self, item: HeldEntry) -> list[HeldEntry]:
        return [held for held in self.character.held_entries if held.target and item.answers_to(held.target)]

    def boxes(self, item: HeldEntry) -> dict[str, int]:
        """Return the item's rows of tick boxes by label, with what other entries add."""
        rows = {label: count * item.count for label, count in item.entry.boxes.items()}
        labels = {key(label): label for label in rows}
        for other in self._improvers(item):
            if other.entry.improves and other.entry.improves.boxes and self._first_for(other) is item:
                for typed, count in other.entry.improves.boxes.items():
                    label = labels.setdefault(key(typed), typed)
                    rows[label] = rows.get(label, 0) + count * other.count
        return {label: min(count, limits.BOXES) for label, count in rows.items()}

    def _first_for(self, improver: HeldEntry) -> HeldEntry | None:
        # Boxes are a supply, so two like items do not both get them.
        return next((item for item in self.character.held_entries if item.answers_to(improver.target)), None)

    def attacks(self) -> list[Attack]:
        """Return the attacks of items, then of features, then those that everyone has.

        Creatures attack for themselves.
        """
        owned = (*self.character.items, *self.character.features)
        armed = (part for held in owned for part in held.with_parts())
        return [
            self._attack(held, held.entry.damage)
            for held in (*armed, *_innate(self.game))
            if held.entry.damage and held.entry.hp is None
        ]

    def _attack_bonus(self, entry: Entry) -> int:
        checks = self.game.settings.checks
        return self.check_bonus(checks[0], self._attacks_with(entry)) if checks else 0

    def aptitude(self, weapon: Entry) -> tuple[bool, int]:
        """Return a key for comparing weapons. Training may be worth more than its bonus, so it counts first."""
        return bool(self.rank(self._attacks_with(weapon))), self._attack_bonus(weapon)

    def _attacks_with(self, entry: Entry) -> Entry:
        return self.game.stats.get(key(entry.skill)) or self.game.lookup.entry(entry.skill) or entry

    def _attack(self, held: HeldEntry, damage: Dice) -> Attack:
        entry = held.entry
        extra = sum(other.entry.improves.damage for other in self._improvers(held) if other.entry.improves)
        stat = self._stat_of(self._attacks_with(entry))
        return Attack(
            entry.attack or held.name, self.own_dice(damage).plus(extra), stat, self._attack_bonus(entry), held
        )

    def slots_used(self) -> int:
        return sum(item.slots for item in self.character.items)

    def slots(self) -> int:
        return self.work_out(self.game.settings.slots) if self.game.has_number(SLOTS) else self.number(SLOTS)

    def is_overloaded(self) -> bool:
        return bool(self.game.settings.slots) and self.slots_used() > max(self.slots(), 0)


@dataclass(slots=True)
class SettledStats(DerivedStats):
    """The same for a character that no longer changes, so that each number is worked out only once."""

    _numbers: dict[str, int] = field(default_factory=dict)
    _check_numbers: dict[tuple[Check, str], int] = field(default_factory=dict)

    def number(self, name: str) -> int:
        if name not in self._numbers:
            self._numbers[name] = DerivedStats.number(self, name)
        return self._numbers[name]

    def check_number(self, check: Check, stat: str = "") -> int:
        if (check, stat) not in self._check_numbers:
            self._check_numbers[check, stat] = DerivedStats.check_number(self, check, stat)
        return self._check_numbers[check, stat]


def _strength(held: HeldEntry) -> tuple[int, int]:
    """Return a key that is highest for the greatest gain at the least cost.

    If all its bonuses are losses, lower must be better in this game, so the greatest loss is highest.
    """
    bonuses = held.entry.bonus.values()
    gain = sum(bonus for bonus in bonuses if bonus > 0)
    return gain, sum(bonuses) if gain else -sum(bonuses)


def _is_number(game: Game, name: str) -> bool:
    return key(name) == "level" or game.has_number(key(name))


def takes_any_stat(game: Game, check: Check) -> bool:
    """Say whether the check is rolled with a stat of the player's choice, and not just with what its dice name."""
    if not check.names:
        return bool(check.use)
    return not all(_is_number(game, name) for name in check.names)


def may_hold(game: Game, condition: Formula | None) -> bool:
    """Say whether the condition can hold for some character. It cannot if the number of players alone rules it out."""
    if not condition or {*map(key, condition.names)} - ARITHMETIC.keys() != {PLAYERS} or game.has_number(PLAYERS):
        return True
    return holds_for_the_table(game, condition)


def holds_for_the_table(game: Game, condition: Formula | None) -> bool:
    """Say whether a condition holds that asks only how many play."""
    return not condition or bool(condition.evaluate(lambda name: ARITHMETIC.get(name, game.players)))


def edge_for(check: Check, kind: str) -> Edge | None:
    return next((edge for edge in check.edges if key(edge.kind) == kind), None) if kind else None


@lru_cache(maxsize=4)
def _innate(game: Game) -> tuple[HeldEntry, ...]:
    return tuple(HeldEntry(entry, entry.name) for entry in game.settings.sheet.attacks)
