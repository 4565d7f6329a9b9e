"""An entry as every output shows it: the book's tables, cards, sheets, the site and the terminal."""

from collections.abc import Iterator
from functools import cached_property

from generator.common.names import by_key, key
from generator.content.dice.rolls import signed, with_minus
from generator.content.dice.stat_dice import StatDie
from generator.content.game import Game
from generator.content.model.entries import COLUMN_KEYS, Entry, field_of
from generator.content.model.labels import default_labels
from generator.content.model.steps import Step
from generator.views.rolled_details import RolledLines, with_rolls
from generator.views.rules import check_roll, stat_text


class EntryView:
    def __init__(self, game: Game, entry: Entry) -> None:
        self._game, self.entry = game, entry
        self.key = f"{key(entry.table)}/{key(entry.name)}"  # whatever else about it changes
        self.text = entry.text or entry.brief
        self.brief = entry.brief or entry.text
        self.details = tuple((label, with_rolls(game, entry, label, lines)) for label, lines in entry.details.items())
        if entry.then:
            self.details += tuple((s.name or s.note_label or "→", (s.text,)) for s in entry.then if s.text)

    @cached_property
    def bonuses(self) -> str:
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
        """For a feature whose stat is its table's, and so is not among its own facts."""
        game, entry = self._game, self.entry
        if not (entry.kind and entry.stat and game.settings.checks) or "stat" in (entry.lines or ()):
            return ""
        return check_roll(game, game.settings.checks[0], stat=game.stats[key(entry.stat)].name)

    @property
    def attack_roll(self) -> str:
        """For a weapon, whose stat is not among its facts."""
        game, entry = self._game, self.entry
        if (
            not (entry.damage and entry.stat and game.settings.checks)
            or entry.hp is not None
            or entry.kind
            or entry.skill
        ):
            return ""
        return check_roll(game, game.settings.checks[0], stat=game.stats[key(entry.stat)].name)

    @property
    def rule(self) -> str:
        """What all features of its kind share."""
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

    def detail(self, label: str) -> tuple[str, ...]:
        return with_rolls(self._game, self.entry, label, self.entry.detail(label))

    def cell(self, column: str) -> str:
        """What it has under a heading, as Markdown."""
        game, entry, field = self._game, self.entry, field_of(column)
        # A cell that was not clear as its key is a detail, under whichever heading it had.
        table = game.tables.get(key(entry.table))
        is_from_cells = bool(table and table.grid)
        is_unread = is_from_cells and field not in entry.lines
        unclear = (lines for label, lines in entry.details.items() if is_unread and field_of(label) == field)
        if isinstance(lines := self.detail(column) or next(unclear, ()), RolledLines):
            return " ".join([f"*{lines.die}*", *(f"**{result.label}**\xa0{result.text}" for result in lines.results)])
        if lines:
            return " · ".join(lines)
        if field == "slots" and is_unread:
            return ""
        if field in COLUMN_KEYS and entry.typed(field):
            return entry.typed(field)
        bonuses = [(name, signed(bonus)) for name, bonus in entry.bonus.items()]
        if score := by_key((*self.scores, *bonuses)).get(key(column)) or by_key(bonuses).get(field):
            return score
        own = {
            "text": self.text,
            "brief": self.brief,
            "damage": self.damage,
            "price": "" if entry.price is None else game.amount(entry.price),
            "slots": self.bulk or str(entry.slots),
            "bonus": self.bonuses,
            "boxes": ", ".join(f"{label} {count}" for label, count in entry.boxes.items()),
        }
        value = own.get(field, getattr(entry, field) if field in COLUMN_KEYS else None)
        return "" if value is None else str(value)

    def facts(self, boxes: bool = True, scores: bool = True) -> str:
        """Its numbers, in one line."""
        facts = self._facts(boxes, scores)
        return " · ".join(fact.replace(" ", "\xa0") if len(fact) < 16 else fact for fact in facts)

    def _facts(self, boxes: bool, scores: bool) -> Iterator[str]:
        game, entry, t = self._game, self.entry, self._game.labels
        if entry.hp is not None:
            yield f"{entry.hp} {t('hp')} {entry.typed('hp').lstrip('0123456789 ')}".strip()
        if entry.armor:
            yield f"{t('armor')} {entry.typed('armor') or entry.armor}"
        yield from (f"{label} {score}" for label, score in self.scores if scores)
        if entry.damage:
            yield self.damage
        if entry.skill and (skill := game.lookup.entry(entry.skill)):
            yield skill.name
        elif "stat" in (entry.lines or ()) and (not entry.damage or entry.hp is not None):
            yield game.stats[key(entry.stat)].name
        if self.bonuses:
            yield self.bonuses
        # A label like "Once a day" says its own count.
        for label, count in entry.boxes.items() if boxes else ():
            yield label if count == 1 and " " in label else f"{label} {count}"
        if entry.slots != 1:
            yield self.bulk or f"{t('slots')} {entry.slots}"
        if entry.price is not None:
            amount = entry.typed("price") or game.amount(entry.price)
            yield f"{t('price')} {amount}" if amount[0].isdigit() and amount[-1].isdigit() else amount
        if things := ", ".join(thing for step in entry.then for thing in self._gained_by(step)):
            yield t("comes_with", entries=things)

    def _gained_by(self, step: Step) -> Iterator[str]:
        game = self._game
        if step.condition or step.into:
            return
        for thing in filter(None, map(game.lookup.given, step.give)):
            yield thing.title if step.times == 1 else f"{thing.title} ×{step.times}"
        if table := game.tables.get(key(step.table)):
            label = "chosen_from" if step.choose else "rolled_on"
            yield game.labels(label, count=step.times, table=table.heading)
