"""A character with its sums done, as sheets, the roster, the site, the terminal and JSON all show it.

A `key` names a thing whatever it is labelled and wherever it is printed, so that a player's marks can follow it.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache, partial
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from generator.common.errors import UserError
from generator.common.names import key
from generator.content.dice.rolls import Dice, signed, with_minus
from generator.content.game import Game
from generator.content.model.checks import Check, SheetRoll
from generator.content.model.entries import Entry
from generator.content.model.steps import NAME_NOTE
from generator.rules.character import Character, HeldEntry
from generator.rules.derived_stats import DerivedStats, SettledStats, may_hold, takes_any_stat
from generator.rules.faces import files_of
from generator.rules.making import CharacterOrder, roll_characters
from generator.views.details import DetailView
from generator.views.entries import BoxRow, EntryView
from generator.views.playbook import Playbook
from generator.views.rules import check_roll, number_text, own_rolls, stat_text

if TYPE_CHECKING:
    from generator.content.pictures import Picture

Boxes = tuple[tuple[str, int], ...]  # Each row of tick boxes has a label and a count.


class NumberView(NamedTuple):
    """A stat or a value. On a blank sheet it is 0, and has no text."""

    key: str
    name: str
    number: int
    text: str
    modifier: str = ""
    usual: str = ""  # This is its text without the character's conditions, if they change it.
    dots: int = 0  # A stat is printed as a row of this many, with its number filled in.


class RollView(NamedTuple):
    name: str
    text: str
    total: str
    unfinished: bool = False  # On a blank sheet, the player may have something to add.


class RankView(NamedTuple):
    name: str
    stat: str
    rank: str
    is_held: bool
    totals: tuple[str, ...]  # There is one for each of the ranked checks.


class HeldView(NamedTuple):
    """A feature, an item, a condition, or a part of one."""

    key: str
    name: str
    about: EntryView
    kind: str
    boxes: Boxes
    choices: tuple[tuple[str, str], ...]  # Each has its label first.
    parts: tuple[tuple[str, "HeldView"], ...]
    times: int = 1  # The character has this many, and the boxes are those of them all.
    used: tuple[int, ...] = ()  # This many are ticked in each row of its boxes.
    current: int | None = None  # A wounded creature has this many hit points left.

    @property
    def title(self) -> str:
        """Its name, with its count unless that is 1."""
        return f"{self.name} ×{self.times}" if self.times != 1 else self.name

    @property
    def box_rows(self) -> tuple[BoxRow, ...]:
        return tuple(BoxRow(*row, used) for row, used in zip(self.boxes, self.used, strict=True))

    @property
    def entry(self) -> Entry:
        return self.about.entry

    @property
    def has_more(self) -> bool:
        return bool(self.choices or self.parts or self.about.details)


class AttackView(NamedTuple):
    name: str
    held: HeldView
    roll: str
    rolled_with: str
    damage: str
    stat: str | None
    bonus: int
    dice: Dice  # These are rolled for its damage.


class CharacterView:
    """A character as every output shows it.

    With no character, it is the game's blank sheet, or a playbook for the `chosen` entries. Each part is worked out
    when it is first asked for.
    """

    def __init__(self, game: Game, character: Character | None, chosen: Sequence[str] = ()) -> None:
        self.game, self.is_blank = game, character is None
        self.playbook = None if character else Playbook(game, chosen)
        self.character = self.playbook.character if self.playbook else character or Character()
        self._derived = SettledStats(game, self.character)
        self._held: dict[HeldEntry, HeldView] = {}
        self._keys: dict[str, int] = {}
        self.features = [self._view_of(held) for held in self.character.features]
        self.items = [self._view_of(held) for held in self.character.items]
        self.conditions = [self._view_of(held) for held in self.character.conditions]

    @property
    def is_saved(self) -> bool:
        """Whether it is somebody's own character, and not one of a stack to choose from."""
        return bool(self.character.file)

    @property
    def portrait(self) -> "Picture | None":
        """The character's own picture, if it has one."""
        return self.character.portrait

    @cached_property
    def face(self) -> tuple[str, ...]:
        """The game's pictures that make a face when laid on one another, if the character has no portrait."""
        return () if self.portrait else files_of(self.game, self.character.face)

    @property
    def notes(self) -> list[tuple[str, str]]:
        if not self.is_blank:
            return list(self.character.notes.items())
        labels = dict.fromkeys(step.note_label for step in self.game.creation if may_hold(self.game, step.condition))
        return [(label, "") for label in labels if key(label) not in ("", NAME_NOTE)]

    @cached_property
    def samples(self) -> list["CharacterView"]:
        """Some of the game's characters, from which a blank sheet learns how much room to leave."""
        with suppress(UserError):
            return [CharacterView(self.game, one) for one in roll_characters(self.game, CharacterOrder("blank", 12))]
        return []

    def is_spent(self, number: NumberView) -> bool:
        """Say whether a stat or a value is a maximum, with a current number beside it."""
        return self._derived.is_spent(number.key)

    def left_of(self, number: NumberView) -> str:
        """Return what is left of a maximum, or nothing if the character has all of it."""
        if (left := self.character.current.get(number.key)) is None:
            return ""
        return stat_text(self.game, left) if number.key in self.game.stats else self.game.amount(left, number.key)

    def own_details(self, held: HeldView) -> list[DetailView]:
        """Return a thing's details, less any that another entry's step copies. Those print with that entry."""
        marks = {held.kind, *held.entry.marks}
        copied = {label.removesuffix("s") for subject, label in self.game.copied_details if subject in marks}
        return [detail for detail in held.about.details if key(detail.label).removesuffix("s") not in copied]

    def number(self, name: str) -> int:
        return 0 if self.is_blank else self._derived.number(name)

    @cached_property
    def stats(self) -> list[NumberView]:
        return [self._stat(name, stat) for name, stat in self.game.stats.items()]

    def _stat(self, name: str, stat: Entry) -> NumberView:
        number = self._derived.number(name)
        is_rating = self.game.largest_die is None and not self._derived.is_spent(name)
        dots = sum(stat.boxes.values()) if is_rating else 0
        if self.playbook and not self.playbook.settles_stats:  # More dots can be filled in later, unlike a number.
            return NumberView(name, stat.name, number if dots else 0, "", dots=dots)
        modifier = signed(self._derived.stat_bonus(name)) if self.game.settings.modifier else ""
        usual = DerivedStats(self.game, self.character.without_conditions()).number(name) if self.conditions else number
        in_words = with_minus if dots else partial(stat_text, self.game)
        before = "" if usual == number else in_words(usual)
        return NumberView(name, stat.name, number, in_words(number), modifier, before, dots)

    @property
    def stat_groups(self) -> list[tuple[Entry | None, list[NumberView]]]:
        """The stats in their order, in runs. A run that is the options of a named row comes with that row."""
        table = self.game.tables.get(key(self.game.settings.stats))
        groups = (row for row in table.entries if row.name and row.options) if table else ()
        group_of = {key(one.name): row for row in groups for one in row.with_options()}
        return [(row, list(run)) for row, run in groupby(self.stats, lambda stat: group_of.get(stat.key))]

    @cached_property
    def values(self) -> list[NumberView]:
        game = self.game
        shown = ((name, value, self.number(name)) for name, value in game.values.items() if not value.hidden)
        return [NumberView(k, value.name, n, "" if self.is_blank else game.amount(n, k)) for k, value, n in shown]

    @property
    def rolls(self) -> list[RollView]:
        game, rolls = self.game, []
        for roll in game.settings.sheet.rolls:
            dice = (roll.dice or self._before_bonuses(roll)) if self.is_blank else self._derived.sheet_roll(roll)
            total = game.spell_out(dice) if dice else ""
            rolls.append(RollView(roll.name, roll.text, total, self.is_blank and bool(roll.plus)))
        return rolls

    def _before_bonuses(self, roll: SheetRoll) -> Dice | None:
        """Return what a blank sheet can already say of a roll, such as the 12 of "12 + bonus"."""
        with suppress(UserError):
            if number := self._derived.work_out(roll.plus):
                return Dice(bonus=number)
        return None

    @property
    def check_rolls(self) -> list[RollView]:
        """The rolls of the checks that only some stats are rolled with."""
        return [] if self.is_blank else [RollView(*roll) for roll in own_rolls(self.game, self._derived)]

    @property
    def all_rolls(self) -> list[tuple[str, str]]:
        """Each roll's name and total, for outputs with no table of checks.

        Checks whose dice name a number are among them.
        """
        named = {check.name for check in self.game.settings.checks if check.names}
        checks = ((f"{r.name} ({r.text})" if r.text else r.name, r.total) for r in self.check_rolls if r.name in named)
        return [*((roll.name, roll.total) for roll in self.rolls), *checks]

    @cached_property
    def ranked_checks(self) -> list[Check]:
        return [check for check in self.game.settings.checks if not check.stats and takes_any_stat(self.game, check)]

    @property
    def ranks(self) -> list[RankView]:
        """Every entry of the sheet's ranked table, with its total in each check."""
        table = self.game.tables.get(key(self.game.settings.sheet.ranked))
        if not table:
            return []
        return [self._rank(entry) for entry in table.everything() if entry.name]

    def _rank(self, entry: Entry) -> RankView:
        game, checks = self.game, self.ranked_checks
        stat = game.stats[key(entry.stat)].name if entry.stat else ""
        rank = game.kinds.get(self._derived.rank(entry))
        if self.is_blank:
            return RankView(entry.name, stat, rank.name if rank else "", bool(rank), ("",) * len(checks))
        totals = tuple(number_text(game, check, self._derived.check_bonus(check, entry)) for check in checks)
        return RankView(entry.name, stat, rank.name if rank else game.labels("no_rank"), bool(rank), totals)

    @cached_property
    def attacks(self) -> list[AttackView]:
        return [
            AttackView(
                attack.held.entry.attack or self._view_of(attack.held).title,
                self._view_of(attack.held),
                self._roll(attack.bonus) if attack.rolled_with and not self.is_blank else "",
                attack.rolled_with,
                f"{self.game.spell_out(attack.damage)} {attack.held.entry.damage_type}".strip(),
                attack.stat.name if attack.stat else None,
                attack.bonus,
                attack.damage,
            )
            for attack in self._derived.attacks()
        ]

    def roll_of(self, feature: HeldView) -> tuple[str, str]:
        """Return what a feature is rolled with: the dice with the sum done, and the stat's name."""
        stat, checks = self.game.stats.get(key(feature.entry.stat)), self.game.settings.checks
        if not (stat and checks):
            return "", ""
        if self.is_blank:
            return "", stat.name
        return self._roll(self._derived.check_bonus(checks[0], feature.entry)), stat.name

    def _roll(self, bonus: int) -> str:
        checks = self.game.settings.checks
        return check_roll(self.game, checks[0], bonus) if checks else ""

    @property
    def slots(self) -> tuple[int, int]:
        """The number of slots that are used, and the number that the character has."""
        return self._derived.slots_used(), self._derived.slots()

    @property
    def feature_counts(self) -> Counter[str]:
        return Counter(feature.title for feature in self.features)

    def _view_of(self, held: HeldEntry) -> HeldView:
        if held not in self._held:
            about, improves = _entry_views(self.game)(held.entry), held.entry.improves
            number = self._keys[about.key] = self._keys.get(about.key, 0) + 1
            target = ((improves.label if improves else "→", held.target),) if held.target else ()
            boxes = self._derived.boxes(held)
            self._held[held] = HeldView(
                f"{about.key}/{number}",
                held.name,
                about,
                held.kind,
                tuple(boxes.items()),
                (*target, *held.notes.items()),
                tuple((label, self._view_of(part)) for label, part in held.parts.items()),
                held.count,
                tuple(held.used.get(key(label), 0) for label in boxes),
                held.current,
            )
        return self._held[held]


@lru_cache(maxsize=4)  # Each holds on to its game.
def _entry_views(game: Game) -> Callable[[Entry], EntryView]:
    """Return a maker of views that remembers them, since the characters of a stack hold the same entries."""
    return lru_cache(maxsize=4096)(partial(EntryView, game))


def heading_of(game: Game, kind: str) -> str:
    """Return the heading that features of this kind are listed under."""
    known = game.kinds.get(kind)
    return (known.heading or known.name) if known else game.labels("features")


def kind_label(game: Game, kind: str) -> str:
    """Return the kind's name to print beside a feature, or nothing if its heading already says it."""
    known = game.kinds.get(kind)
    return known.name if known and known.name != heading_of(game, kind) else ""
