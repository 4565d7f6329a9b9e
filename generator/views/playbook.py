"""What a blank sheet can already say, once the player has settled on a class or any other entry."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from generator.common import limits
from generator.common.names import key
from generator.content.game import Game
from generator.content.markdown.reference_syntax import REFERENCE
from generator.content.model.entries import Entry
from generator.content.model.formula import FUNCTIONS
from generator.content.model.steps import Step
from generator.rules.character import Character, HeldEntry
from generator.rules.derived_stats import DerivedStats
from generator.rules.making import entries_wished
from generator.views.rules import printed_steps

_NUMBER_VERBS = ("roll", "add", "assign", "swap")


class Choice(NamedTuple):
    """Options to tick, or a line to write on if there are none."""

    heading: str
    how: str
    options: tuple[Entry, ...]


class Playbook:
    """What a sheet says once the named entries are chosen. With no names, it is the game's own blank sheet."""

    def __init__(self, game: Game, names: Sequence[str] = ()) -> None:
        self._game = game
        self.character = Character()
        self.instructions: list[str] = []  # These are its steps that change numbers, in words.
        self.answers: dict[Step, str] = {}  # The named entries have settled these steps.
        self._choices: dict[object, Choice] = {}
        self._open: list[Step] = []  # The player must write in the results of these.
        self._followed: set[Entry] = set()
        chosen = [entries_wished(game, name)[0] for name in names]
        self.title = ", ".join(entry.name for entry in chosen)
        for entry in chosen:
            self._gain(entry, game.lookup.kind(entry))
        for step in game.creation:
            self._game_step(step, chosen, [1])
        for step in game.settings.level_up:
            self._game_step(step, (), range(2, limits.LEVEL + 1))
        offered = [option for choice in self.choices for option in choice.options]
        unknown = game.lookup.gained_from(*self._open, *(step for option in offered for step in option.then))
        self.to_write_in = [entry for entry in game.lookup.gainable if entry in unknown]
        self.may_gain = [*self.to_write_in, *offered]

    @property
    def choices(self) -> list[Choice]:
        return list(self._choices.values())

    @cached_property
    def settles_stats(self) -> bool:
        """Whether it gives the stats their numbers, and nothing in the making of a character can change them."""
        game = self._game

        def adds_to_stats(entries: Iterable[Entry]) -> bool:
            return any(key(name) in game.stats for entry in entries for name in entry.bonus)

        steps = (*game.creation, *(step for entry in (*self._followed, *self.may_gain) for step in entry.then))
        changes = any(step.verb in _NUMBER_VERBS and key(step.target) not in game.values for step in steps)
        return adds_to_stats(self._followed) and not changes and not adds_to_stats(self.may_gain)

    def _game_step(self, step: Step, chosen: Sequence[Entry], levels: Iterable[int]) -> None:
        """Follow one of the game's steps. It is the playbook's own if only what the playbook holds brings it about."""
        if not self.title or not _is_settled(step, "level"):
            if step.times == 1 and (rows := [row.name for row in self._game.lookup.rows(step) if row in chosen]):
                self.answers[step] = ", ".join(rows)
            else:
                self._open.append(step)
        elif level := next((n for n in levels if self._holds(step, self.character.held_entries, n)), 0):
            if self._holds(step, [], level):
                self._open.append(step)
            elif level == 1:
                self._do(step)
            else:
                self._offer(step, is_later=True)

    def _holds(self, step: Step, held: list[HeldEntry], level: int = 1) -> bool:
        return DerivedStats(self._game, Character(level=level, held_entries=held)).holds(step.condition)

    def _gain(self, entry: Entry, kind: str) -> None:
        if entry.kept:
            self.character.held_entries.append(HeldEntry(entry, entry.name, kind))
        if entry in self._followed:
            return
        self._followed.add(entry)
        for step in entry.then:
            if step.condition and not _is_settled(step):  # It hangs on the dice.
                self._offer(step, is_later=True)
            elif self._holds(step, self.character.held_entries):
                self._do(step)

    def _do(self, step: Step) -> None:
        """Gain what a step gives, and turn the rest of it into an instruction or a choice."""
        for entry in filter(None, map(self._game.lookup.given, step.give * step.times)):
            if entry.leads_on:
                self._add(entry, step.name or entry.name, self._game.labels("choose", number=1), [entry])
            else:
                self._gain(entry, key(step.kind or entry.kind))
        if step.verb in _NUMBER_VERBS and not step.text:  # A text is printed with its entry.
            self.instructions += (text for _, text in printed_steps(self._game, [step]))
        elif not step.give:
            self._offer(step)

    def _offer(self, step: Step, is_later: bool = False) -> None:
        """Add a step as a choice. One that `is_later` does not say how many to take."""
        game, only = self._game, REFERENCE.fullmatch(step.source)
        table = game.tables.get(key(only[1] if only else step.table))
        how = "" if is_later else game.labels("roll_for" if step.pick else "choose", number=step.times)
        if step.write and not table:
            self._choices[step] = Choice(step.write, "", ())
        elif table:
            self._add((table, step.note_label), step.note_label or step.name or table.heading, how, table.entries)
        elif step.give:
            self._add(step, step.name, how, filter(None, map(game.lookup.given, step.give)))

    def _add(self, source: object, heading: str, how: str, rows: Iterable[Entry]) -> None:
        """Add a choice among the rows that the character does not yet hold, unless `source` has one already."""
        held = {one.entry.identity for one in self.character.held_entries}
        options = {e.identity: e for e in self._ends(rows, set()) if e.repeat or e.identity not in held}
        if options:
            self._choices.setdefault(source, Choice(heading, how, tuple(options.values())))

    def _ends(self, rows: Iterable[Entry], seen: set[Entry]) -> Iterator[Entry]:
        """Yield the entries that the rows can lead to in the end, in the order of the book."""
        for row in rows:
            if row in seen:
                continue
            seen.add(row)
            if row.leads_on:
                yield from self._ends(self._game.tables[key(row.goto)].entries if row.goto else row.options, seen)
            else:
                yield row


def _is_settled(step: Step, *besides: str) -> bool:
    """Say whether a step's condition asks only what the character has, or for the names that are `besides`."""
    return bool(step.condition and {*map(key, step.condition.names)} <= {*FUNCTIONS, *besides})
