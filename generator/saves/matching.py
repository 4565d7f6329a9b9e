"""The features and items of a file, matched with the game as it is today."""

import re
from functools import cached_property
from typing import Any

from generator.common.errors import Place, Problem
from generator.common.names import by_key, closest, key, suggest
from generator.content.game import Game
from generator.content.model.entries import Entry, EntryFacts
from generator.content.secrets import secret_named
from generator.rules.character import HeldEntry
from generator.saves.conditions import how_to_write_one, with_its_changes, words_for_conditions
from generator.saves.model import Remembered, SavedCharacter, SavedEntry
from generator.saves.phrases import Thing, plurals, thing_in, without_article
from generator.saves.yaml_text import inline

_NO_KIND = "(none)"  # a feature that has no kind is still no item
_NEAR = 0.8
_MOST_OFFERED = 8


class EntryMatcher:
    def __init__(self, game: Game, saved: SavedCharacter, problems: list[Problem]) -> None:
        self._game, self._lookup, self._problems = game, game.lookup, problems
        self._remembered = by_key(saved.remembered.items())
        self.origins: dict[HeldEntry, Entry] = {}  # the game's own entry, before the file's changes to it
        self.ticks: dict[HeldEntry, tuple[SavedEntry, Thing]] = {}  # the lines that say which boxes are used

    def condition(self, typed: SavedEntry) -> HeldEntry:
        return with_its_changes(self._game, typed, self._held_entry(typed, None, is_condition=True), self._problems)

    def _is_condition(self, typed: SavedEntry) -> bool:
        return key(typed.kind) in words_for_conditions(self._game) - self._game.kinds.keys()

    def feature(self, typed: SavedEntry) -> HeldEntry:
        if self._is_condition(typed):
            return self.condition(typed)
        held = self._held_entry(typed, True)
        known = self._lookup.kind(self.origins.get(held, held.entry))
        held.kind = key(typed.kind) or known or _NO_KIND
        if typed.kind and held.kind not in self._game.kinds:
            fix = suggest(typed.kind, self._game.settings.kinds)
            self._warn(f'This game has no kind of feature "{typed.kind}".', fix, typed.where("kind"))
        return held

    def item(self, typed: SavedEntry) -> HeldEntry:
        if self._is_condition(typed):
            return self.condition(typed)
        if typed.kind:
            self._warn('An item has no "kind".', "Delete it, or move this under features.", typed.where("kind"))
        return self._held_entry(typed, False)

    def _held_entry(self, typed: SavedEntry, as_feature: bool | None, is_condition: bool = False) -> HeldEntry:
        """`as_feature` is None for a condition or a part of another entry, which may be anything."""
        reference = typed.entry or typed.name
        remembered = self._remembered.get(key(reference))
        origin, thing = self._find(reference, as_feature, remembered), Thing(typed.name)
        if not origin and as_feature is not None and (typed.entry or not typed.text):
            origin, thing = self._as_players_say_it(typed, as_feature)
        is_own = is_condition and not (remembered or typed.entry or self._is_secret(reference))  # as most are
        entry = origin or (_own(reference) if is_own else self._stand_in(typed, as_feature, remembered))
        changes, notes = self._usable(typed), dict(typed.notes)
        if changes and origin and self._is_ranked(origin):
            notes |= {self._game.labels("notes"): changes.pop("text")} if "text" in changes else {}
            for name in changes:
                self._warn(f'"{name}" is set by the game for "{origin.name}".', "Delete it.", typed.where(name))
        elif changes:
            entry = Entry.model_construct(**{name: getattr(entry, name) for name in Entry.model_fields} | changes)
        times = thing.times if typed.count is None else typed.count
        name = _shown(thing.name, times, origin) if origin else typed.name
        parts = {label: self._held_entry(part, None) for label, part in typed.inside.items()}
        held = HeldEntry(entry, name, target=typed.improves, notes=notes, parts=parts, count=times)
        if typed.used or typed.left or thing.used or thing.left:
            self.ticks[held] = typed, thing
        if origin:
            self.origins[held] = origin
        return held

    def _as_players_say_it(self, typed: SavedEntry, as_feature: bool) -> tuple[Entry | None, Thing]:
        """A line with facts of its own has no count in its name: "10 arrows" with "slots: 1" is one bundle."""
        reference = typed.entry or typed.name
        for thing in (Thing(reference), *([] if typed.entry or typed.facts() else [thing_in(reference)])):
            names = self._spoken.get(key(without_article(thing.name)), ())
            if found := next(filter(None, (self._holdable(name, as_feature) for name in names)), None):
                return found, Thing(typed.name) if typed.entry else thing
        return None, Thing(typed.name)

    @cached_property
    def _spoken(self) -> dict[str, list[str]]:
        """The game's names, by the ways of saying them: without an article, and then in the plural."""
        spoken: dict[str, list[str]] = {}
        names = dict.fromkeys([*self._names(False), *self._names(True)])
        for forms in (lambda name: [key(name)], plurals):
            for name in names:
                for form in forms(without_article(name)):
                    spoken.setdefault(form, []).append(name)
        return spoken

    def _sorts_of(self, line: str) -> list[str]:
        """The items that a general word may mean: those tagged with it, or else those whose names end in it."""
        word = key(without_article(thing_in(line).name))
        items = [entry for entry in self._lookup.entries if self._lookup.can_be_held(entry, False)]
        tagged = [e.name for e in items if any(word in (key(tag), *plurals(tag)) for tag in e.tags)]
        ends = ((e.name, key(e.name).rpartition(" ")[2]) for e in items if e.facts() or e.improves)
        return list(dict.fromkeys(tagged or (name for name, end in ends if word in (end, *plurals(end)))))

    def _is_ranked(self, entry: Entry) -> bool:
        """Ranks are looked up by these very entries, so a character's changed copy of one would lose its rank."""
        game = self._game
        skills = (self._lookup.entry(part.skill) for part in game.parts if isinstance(part, Entry) and part.skill)
        return key(entry.table) == key(game.settings.sheet.ranked) or entry in skills

    def _holdable(self, name: str, as_feature: bool) -> Entry | None:
        return next((e for e in self._lookup.entries_named(name) if self._lookup.can_be_held(e, as_feature)), None)

    def _names(self, as_feature: bool) -> list[str]:
        return [entry.name for entry in self._lookup.entries if self._lookup.can_be_held(entry, as_feature)]

    def _find(self, reference: str, as_feature: bool | None, remembered: Remembered | None) -> Entry | None:
        exact = [reference] * ("/" in reference) + ([f"{remembered.table}/{reference}"] if remembered else [])
        name = _bare(reference, remembered)
        if found := next(filter(None, map(self._lookup.entry, exact)), None):
            return found
        if as_feature is not None:
            return self._holdable(name, as_feature)
        return (
            self._holdable(name, False)
            or self._holdable(name, True)
            or (None if remembered else self._lookup.entry(name))
        )

    def _stand_in(self, typed: SavedEntry, as_feature: bool | None, remembered: Remembered | None) -> Entry:
        """An entry for something that the game does not have."""
        name = _bare(typed.entry or typed.name, remembered)
        place, names = typed.where("entry"), [] if as_feature is None else self._names(as_feature)
        near = closest(name, names, _NEAR)
        within = next((known for known in names if f" {key(known)} " in f" {key(name)} "), None)
        meant = f'Did you mean "{near}"? ' if near else ""
        if remembered:
            fix = f'{meant}If it has a new name, say so with "is:". If it is gone for good, you may leave it be.'
            self._warn(f'"{name}" is no longer in the game, so it prints as it was when saved.', fix, place)
            # Its table becomes a tag: formulas still find it, but no page looks for it among that table's rows.
            kept: dict[str, Any] = {"tags": (*remembered.tags, remembered.table), "improves": remembered.improves}
            return Entry.model_construct(name=name, kind=remembered.kind, lines={}, **self._usable(remembered) | kept)
        is_item = as_feature is False
        misplaced = self._holdable(name, is_item)
        own = 'If it is your own, give it a "text:".'
        sorts = self._sorts_of(name) if is_item else []
        if not typed.text and self._is_secret(name):
            fix = f"Write what its owner may know of it: {inline({'name': typed.name, 'text': '…'})}"
            fix += "\n      Or, if the players may know it all, move its entry to a file beside game.yaml."
            self._warn(f'"{name}" is for the GM alone, so only its name is printed.', fix, place)
        elif sorts and (typed.entry or not typed.facts()):
            times = {"count": count} if (count := thing_in(name).times) != 1 else {}
            lines = [inline({"name": sort, **times} if times else sort) for sort in sorts[:_MOST_OFFERED]]
            fix = f"{'Which is meant: ' if sorts[1:] else 'Did you mean '}{' or '.join(lines)}? Write that. {own}"
            self._warn(f'"{name}" is not quite one of the game\'s things, so it prints without rules.', fix, place)
        elif typed.entry:
            self._warn(f'The game has no "{name}", so this prints as typed.', meant or suggest(name, names), place)
        elif misplaced and not typed.facts():
            fix = f"To use the game's, move it under {'features' if is_item else 'items'}. {own}"
            self._warn(f'In the game "{name}" is {"a feature" if is_item else "an item"}.', fix, place)
        elif (near or within or not is_item) and not typed.facts():
            if within and not meant:
                meant = f"If it is the game's {within}, write {inline({'name': name, 'is': within})}. "
                if (known := self._holdable(within, False)) and known.boxes and re.search(r"\d|used", name):
                    meant += f"To tick its boxes, write {inline({'name': within, 'used': 1})}. "
            if not is_item and re.search(r"[-−–] ?\d", name):
                own = f'{how_to_write_one(self._game)}\n      If it is a feature of your own, give it a "text:".'
            self._warn(f'The game has no "{name}", so it prints as typed.', meant + own, place)
        return _own(name)

    def _is_secret(self, line: str) -> bool:
        name = without_article(thing_in(line).name)
        forms = dict.fromkeys((line, name, f"the {name}", name.removesuffix("s")))
        return any(secret_named(self._game, form, None) for form in forms)

    def _usable(self, part: EntryFacts) -> dict[str, Any]:
        """Its facts, less those that name what the game does not have."""
        game, facts = self._game, part.facts()
        stats = [stat.name for stat in game.stats.values()]

        def lacks(what: str, name: str, known: list[str], field: str) -> None:
            self._warn(f'This game has no {what} "{name}", so it is left out.', suggest(name, known), part.where(field))

        if part.stat and key(part.stat) not in game.stats:
            lacks("stat", facts.pop("stat"), stats, "stat")
        if part.skill and not game.lookup.entry(part.skill):
            lacks("skill", facts.pop("skill"), self._names(True), "skill")
        for name in part.bonus:
            if key(name) not in game.stats and key(name) not in game.values_and_slots:
                lacks("stat or value", name, [*stats, *game.settings.values], "bonus")
                facts["bonus"] = {to: bonus for to, bonus in facts["bonus"].items() if to != name}
        # A weapon given a stat of its own no longer goes by its entry's skill.
        return {"skill": ""} | facts if "stat" in facts else facts

    def check_target(self, typed: SavedEntry, carried: list[HeldEntry]) -> None:
        """A kind of weapon can be favored without being carried."""
        target = typed.improves
        if target and not self._holdable(target, False) and not any(held.answers_to(target) for held in carried):
            fix = suggest(target, [*(held.name for held in carried), *self._names(False)])
            self._warn(f'There is no "{target}" to improve.', fix, typed.where("improves"))

    def _warn(self, cause: str, fix: str, place: Place | None) -> None:
        self._problems.append(Problem(cause, fix.strip(), place, warning=True))


def _own(name: str) -> Entry:
    return Entry.model_construct(name=name, lines={})


def _shown(typed: str, times: int, origin: Entry) -> str:
    """The game's spelling, unless the player has given it another name."""
    said, plain = key(without_article(typed)), without_article(origin.name)
    if said != key(plain) and (times == 1 or said not in plurals(plain)):
        return typed
    return origin.name if times == 1 or plain == origin.name else plain[:1].upper() + plain[1:]


def _bare(reference: str, remembered: Remembered | None) -> str:
    return reference.removeprefix(f"{remembered.table}/") if remembered else reference
