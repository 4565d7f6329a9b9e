"""An entry as every output shows it: the book's tables, cards, sheets, the site and the terminal."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from generator.common.names import by_key, key
from generator.content.dice.rolls import signed, with_minus
from generator.content.dice.stat_dice import StatDie
from generator.content.game import Game
from generator.content.model.entries import COLUMN_KEYS, Entry, field_of
from generator.content.model.labels import default_labels
from generator.content.model.steps import Step
from generator.views.details import DetailView, detail_view
from generator.views.rules import check_roll, stat_text


@dataclass(frozen=True, slots=True)
class BoxRow:
    """A labelled row of tick boxes."""

    label: str
    count: int
    used: int = 0


class EntryView:
    def __init__(self, game: Game, entry: Entry) -> None:
        self._game, self.entry = game, entry
        self.key = f"{key(entry.table)}/{key(entry.name)}"  # It stays the same whatever else is edited.
        self.text = entry.text or entry.brief
        self.brief = entry.brief or entry.text
        details = [detail_view(game, entry, label, lines) for label, lines in entry.details.items()]
        details += (DetailView(step.name or step.note_label or "→", (step.text,)) for step in entry.then if step.text)
        self.details = tuple(details)

    @property
    def box_rows(self) -> tuple[BoxRow, ...]:
        return tuple(BoxRow(label, count) for label, count in self.entry.boxes.items())

    @cached_property
    def bonuses(self) -> str:
        """What it adds to stats and values, in one line. Hidden values are left out."""
        game = self._game
        numbers = (
            (game.stats.get(key(to)) or game.values_and_slots[key(to)], bonus) for to, bonus in self.entry.bonus.items()
        )
        return ", ".join(f"{n.name} {self._bonus(n, by)}" for n, by in numbers if not getattr(n, "hidden", False))

    def _bonus(self, to: object, bonus: int) -> str:
        if isinstance(bonus, StatDie):
            return stat_text(self._game, bonus)
        is_die = self._game.largest_die is not None and isinstance(to, Entry)
        return self._game.labels("die_steps", number=signed(bonus)) if is_die else signed(bonus)

    @property
    def roll(self) -> str:
        """The roll of a feature whose stat is its table's, and so is not among its own facts."""
        game, entry = self._game, self.entry
        if not (entry.kind and entry.stat and game.settings.checks) or "stat" in (entry.lines or ()):
            return ""
        return check_roll(game, game.settings.checks[0], stat=game.stats[key(entry.stat)].name)

    @property
    def attack_roll(self) -> str:
        """The roll of a weapon, whose stat is not among its facts."""
        game, entry = self._game, self.entry
        is_weapon = entry.damage and entry.hp is None and not entry.kind
        if not (is_weapon and entry.stat and game.settings.checks) or entry.skill:
            return ""
        return check_roll(game, game.settings.checks[0], stat=game.stats[key(entry.stat)].name)

    @property
    def rule(self) -> str:
        """The text that all features of its kind share."""
        kind = self._game.kinds.get(key(self.entry.kind))
        return kind.text if kind else ""

    @property
    def questions(self) -> list[str]:
        """The labels of the choices that its owner makes for it."""
        improves = [self.entry.improves.label] if self.entry.improves else []
        return improves + [step.note_label for step in self.entry.then if step.note_label]

    @property
    def scores(self) -> list[tuple[str, str]]:
        """A creature's stats: the game's own first, in their order and spelling."""
        known = {name: stat.name for name, stat in self._game.stats.items()}
        order = {name: number for number, name in enumerate(known)}
        typed = sorted(self.entry.stats.items(), key=lambda pair: order.get(key(pair[0]), len(order)))
        return [(known.get(key(label), label), with_minus(score)) for label, score in typed]

    @property
    def damage(self) -> str:
        entry = self.entry
        words = (self._game.spell_out(entry.damage), entry.damage_type, entry.attack.lower()) if entry.damage else ()
        return " ".join(filter(None, words))

    @property
    def bulk(self) -> str:
        """The game's word for how many slots it fills, if it has one."""
        label = f"slots_{self.entry.slots}"
        words = self._game.labels.words.get(label)
        return words if words and words != default_labels()[label] else ""

    def detail(self, label: str) -> DetailView:
        """Return the detail with this label, which has no lines if the entry lacks it."""
        return detail_view(self._game, self.entry, label, self.entry.detail(label))

    def cell(self, column: str) -> str:
        """Return what the entry has under a column's heading, as Markdown."""
        entry, field = self.entry, field_of(column)
        detail = self.detail(column)
        if detail.die:
            return " ".join([f"*{detail.die}*", *(f"**{result.label}**\xa0{result.text}" for result in detail.results)])
        if detail.lines:
            return " · ".join(detail.lines)
        if self._is_unread(field):
            # A cell that was not clear as its key became a detail, under whichever heading it had.
            unclear = next((lines for label, lines in entry.details.items() if field_of(label) == field), ())
            if unclear or field == "slots":
                return " · ".join(unclear)
        if field in COLUMN_KEYS and entry.typed(field):
            return entry.typed(field)
        return self._score_under(column) or self._field_text(field)

    def _is_unread(self, field: str) -> bool:
        """Say whether the entry was typed as a row of cells, none of which could be read as this field."""
        table = self._game.tables.get(key(self.entry.table))
        return bool(table and table.grid) and field not in self.entry.lines

    def _score_under(self, column: str) -> str | None:
        """Return the creature's stat or the bonus that a column's heading names, if it names one."""
        bonuses = [(name, signed(bonus)) for name, bonus in self.entry.bonus.items()]
        return by_key((*self.scores, *bonuses)).get(key(column)) or by_key(bonuses).get(field_of(column))

    def _field_text(self, field: str) -> str:
        entry = self.entry
        worded = {
            "text": self.text,
            "brief": self.brief,
            "damage": self.damage,
            "price": "" if entry.price is None else self._game.amount(entry.price),
            "slots": self.bulk or str(entry.slots),
            "bonus": self.bonuses,
            "boxes": ", ".join(f"{label} {count}" for label, count in entry.boxes.items()),
        }
        value = worded.get(field, getattr(entry, field) if field in COLUMN_KEYS else None)
        return "" if value is None else str(value)

    def facts(self, boxes: bool = True, scores: bool = True) -> str:
        """Return all of the entry's facts in one line."""
        return " · ".join(self.each_fact(boxes, scores))

    def each_fact(self, boxes: bool = True, scores: bool = True, carrying: bool = True) -> Iterator[str]:
        """Yield the entry's numbers in words, such as "4 HP". Its boxes, stats, bulk and price can be left out."""
        yield from self._fighting_facts(scores)
        if rolled_with := self._rolled_with():
            yield rolled_with
        if self.bonuses:
            yield self.bonuses
        if boxes and key(self.entry.table) != key(self._game.settings.stats):  # A stat's boxes are its dots.
            for label, count in self.entry.boxes.items():
                # A label like "Once a day" says its own count.
                yield label if count == 1 and " " in label else f"{label} {count}"
        if carrying:
            yield from self._carrying_facts()

    def _fighting_facts(self, scores: bool) -> Iterator[str]:
        entry, t = self.entry, self._game.labels
        if entry.hp is not None:
            yield f"{entry.hp} {t('hp')} {entry.typed('hp').lstrip('0123456789 ')}".strip()
        if entry.armor:
            yield f"{t('armor')} {entry.typed('armor') or entry.armor}"
        if scores:
            yield from (f"{label} {score}" for label, score in self.scores)
        if entry.damage:
            yield self.damage

    def _rolled_with(self) -> str:
        """Return the name of the entry's skill, or else of its own stat. A weapon's stat is left out."""
        game, entry = self._game, self.entry
        if entry.skill and (skill := game.lookup.entry(entry.skill)):
            return skill.name
        if "stat" in (entry.lines or ()) and (not entry.damage or entry.hp is not None):
            return game.stats[key(entry.stat)].name
        return ""

    def _carrying_facts(self) -> Iterator[str]:
        """Yield how bulky it is, what it costs, and what comes with it."""
        entry, t = self.entry, self._game.labels
        if entry.slots != 1:
            yield self.bulk or f"{t('slots')} {entry.slots}"
        if entry.price is not None:
            amount = entry.typed("price") or self._game.amount(entry.price)
            yield f"{t('price')} {amount}" if amount[0].isdigit() and amount[-1].isdigit() else amount
        if things := ", ".join(thing for step in entry.then for thing in self._gained_by(step)):
            yield t("comes_with", entries=things)

    def _gained_by(self, step: Step) -> Iterator[str]:
        """Yield in words what one of the entry's steps always gives."""
        game = self._game
        if step.condition or step.into:
            return
        for thing in filter(None, map(game.lookup.given, step.give)):
            yield thing.title if step.times == 1 else f"{thing.title} ×{step.times}"
        if table := game.tables.get(key(step.table)):
            label = "chosen_from" if step.choose else "rolled_on"
            yield game.labels(label, count=step.times, table=table.heading)
