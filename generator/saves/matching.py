"""The features and items of a file, matched with the game as it is today."""

from typing import Any

from generator.common.errors import Place, Problem
from generator.common.names import by_key, closest, key, suggest
from generator.content.game import Game
from generator.content.model.entries import Entry, EntryFacts
from generator.rules.character import HeldEntry
from generator.saves.model import Remembered, SavedCharacter, SavedEntry
from generator.saves.yaml_text import inline

_NO_KIND = "(none)"  # a feature that has no kind is still no item
_NEAR = 0.8


class EntryMatcher:
    def __init__(self, game: Game, saved: SavedCharacter, problems: list[Problem]) -> None:
        self._game, self._lookup, self._problems = game, game.lookup, problems
        self._remembered = by_key(saved.remembered.items())
        self.origins: dict[HeldEntry, Entry] = {}  # the game's own entry, before the file's changes to it

    def feature(self, typed: SavedEntry) -> HeldEntry:
        held = self._held_entry(typed, True)
        known = self._lookup.kind(self.origins.get(held, held.entry))
        held.kind = key(typed.kind) or known or _NO_KIND
        if typed.kind and held.kind not in self._game.kinds:
            fix = suggest(typed.kind, self._game.settings.kinds)
            self._warn(f'This game has no kind of feature "{typed.kind}".', fix, typed.where("kind"))
        return held

    def item(self, typed: SavedEntry) -> HeldEntry:
        if typed.kind:
            self._warn('An item has no "kind".', "Delete it, or move this under features.", typed.where("kind"))
        return self._held_entry(typed, False)

    def _held_entry(self, typed: SavedEntry, as_feature: bool | None) -> HeldEntry:
        """`as_feature` is None for a part of another entry, which may be anything."""
        reference = typed.entry or typed.name
        remembered = self._remembered.get(key(reference))
        origin = self._find(reference, as_feature, remembered)
        entry = origin or self._stand_in(typed, as_feature, remembered)
        changes, notes = self._usable(typed), dict(typed.notes)
        if changes and origin and self._is_ranked(origin):
            notes |= {self._game.labels("notes"): changes.pop("text")} if "text" in changes else {}
            for name in changes:
                self._warn(f'"{name}" is set by the game for "{origin.name}".', "Delete it.", typed.where(name))
        elif changes:
            entry = Entry.model_construct(**{name: getattr(entry, name) for name in Entry.model_fields} | changes)
        name = entry.name if origin and key(typed.name) == key(entry.name) else typed.name
        parts = {label: self._held_entry(part, None) for label, part in typed.inside.items()}
        held = HeldEntry(entry, name, target=typed.improves, notes=notes, parts=parts)
        if origin:
            self.origins[held] = origin
        return held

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
        if typed.entry:
            self._warn(f'The game has no "{name}", so this prints as typed.', meant or suggest(name, names), place)
        elif misplaced and not typed.facts():
            fix = f"To use the game's, move it under {'features' if is_item else 'items'}. {own}"
            self._warn(f'In the game "{name}" is {"a feature" if is_item else "an item"}.', fix, place)
        elif (near or within or not is_item) and not typed.facts():
            meant = meant or f"If it is the game's {within}, write {inline({'name': name, 'is': within})}. " * bool(
                within
            )
            self._warn(f'The game has no "{name}", so it prints as typed.', meant + own, place)
        return Entry.model_construct(name=name, lines={})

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
            if key(name) not in game.stats and key(name) not in game.values:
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


def _bare(reference: str, remembered: Remembered | None) -> str:
    return reference.removeprefix(f"{remembered.table}/") if remembered else reference
