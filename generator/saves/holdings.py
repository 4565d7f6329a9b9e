"""The features and items of a file, matched with the game as it is today."""

from collections.abc import Mapping
from typing import Any

from generator.content.game import Game, by_key
from generator.content.model.entries import Entry
from generator.content.names import closest, key, suggest
from generator.content.problems import Place, Problem
from generator.rules.character import Holding
from generator.saves.catalog import catalog
from generator.saves.dumping import inline
from generator.saves.model import Facts, Held, Remembered, Saved

_NO_KIND = "(none)"  # a feature that has no kind is still no item
_NEAR = 0.8


class Matcher:
    def __init__(self, game: Game, saved: Saved, problems: list[Problem]) -> None:
        self._game, self._catalog, self._problems = game, catalog(game), problems
        self._remembered = by_key(saved.remembered.items())
        self.origins: dict[Holding, Entry] = {}  # the game's own entry, before the file's changes to it

    def feature(self, held: Held) -> Holding:
        holding = self._holding(held, self._catalog.features)
        known = self._catalog.kind(self.origins.get(holding, holding.entry))
        holding.kind = key(held.kind) or known or _NO_KIND
        if held.kind and holding.kind not in self._game.kinds:
            fix = suggest(held.kind, self._game.settings.kinds)
            self._warn(f'This game has no kind of feature "{held.kind}".', fix, held.where("kind"))
        return holding

    def item(self, held: Held) -> Holding:
        if held.kind:
            self._warn('An item has no "kind".', "Delete it, or move this under features.", held.where("kind"))
        return self._holding(held, self._catalog.items)

    def _holding(self, held: Held, shelf: Mapping[str, Entry] | None) -> Holding:
        reference = held.entry or held.name
        remembered = self._remembered.get(key(reference))
        origin = self._find(reference, shelf, remembered)
        entry = origin or self._stand_in(held, shelf, remembered)
        changes, notes = self._usable(held), dict(held.notes)
        if changes and origin and origin in self._catalog.fixed:
            notes |= {self._game.labels("notes"): changes.pop("text")} if "text" in changes else {}
            for name in changes:
                self._warn(f'"{name}" is set by the game for "{origin.name}".', "Delete it.", held.where(name))
        elif changes:
            entry = Entry.model_construct(**{name: getattr(entry, name) for name in Entry.model_fields} | changes)
        name = entry.name if origin and key(held.name) == key(entry.name) else held.name
        parts = {label: self._holding(part, None) for label, part in held.inside.items()}
        holding = Holding(entry, name, target=held.improves, notes=notes, parts=parts)
        if origin:
            self.origins[holding] = origin
        return holding

    def _find(self, reference: str, shelf: Mapping[str, Entry] | None, remembered: Remembered | None) -> Entry | None:
        game = self._game
        exact = [reference] * ("/" in reference) + ([f"{remembered.table}/{reference}"] if remembered else [])
        name = _bare(reference, remembered)
        shelved = (self._catalog.features | self._catalog.items if shelf is None else shelf).get(key(name))
        found = next(filter(None, map(game.entry, exact)), None) or shelved
        return found or (game.entry(name) if shelf is None and not remembered else None)

    def _stand_in(self, held: Held, shelf: Mapping[str, Entry] | None, remembered: Remembered | None) -> Entry:
        """An entry for something that the game does not have."""
        name = _bare(held.entry or held.name, remembered)
        place, names = held.where("entry"), [entry.name for entry in (shelf or {}).values()]
        near = closest(name, names, _NEAR)
        within = next((known for known in names if f" {key(known)} " in f" {key(name)} "), None)
        meant = f'Did you mean "{near}"? ' if near else ""
        if remembered:
            fix = f'{meant}If it has a new name, say so with "is:". If it is gone for good, you may leave it be.'
            self._warn(f'"{name}" is no longer in the game, so it prints as it was when saved.', fix, place)
            # Its table becomes a tag: formulas still find it, but no page looks for it among that table's rows.
            kept: dict[str, Any] = {"tags": (*remembered.tags, remembered.table), "improves": remembered.improves}
            return Entry.model_construct(name=name, kind=remembered.kind, lines={}, **self._usable(remembered) | kept)
        is_item = shelf is self._catalog.items
        misplaced = key(name) in (self._catalog.features if is_item else self._catalog.items)
        own = 'If it is your own, give it a "text:".'
        if held.entry:
            self._warn(f'The game has no "{name}", so this prints as typed.', meant or suggest(name, names), place)
        elif misplaced and not held.facts():
            fix = f"To use the game's, move it under {'features' if is_item else 'items'}. {own}"
            self._warn(f'In the game "{name}" is {"a feature" if is_item else "an item"}.', fix, place)
        elif (near or within or not is_item) and not held.facts():
            meant = meant or f"If it is the game's {within}, write {inline({'name': name, 'is': within})}. " * bool(
                within
            )
            self._warn(f'The game has no "{name}", so it prints as typed.', meant + own, place)
        return Entry.model_construct(name=name, lines={})

    def _usable(self, part: Facts) -> dict[str, Any]:
        """Its facts, less those that name what the game does not have."""
        game, facts = self._game, part.facts()
        stats = [stat.name for stat in game.stats.values()]

        def lacks(what: str, name: str, known: list[str], field: str) -> None:
            self._warn(f'This game has no {what} "{name}", so it is left out.', suggest(name, known), part.where(field))

        if part.stat and key(part.stat) not in game.stats:
            lacks("stat", facts.pop("stat"), stats, "stat")
        if part.skill and not game.entry(part.skill):
            lacks("skill", facts.pop("skill"), [entry.name for entry in self._catalog.features.values()], "skill")
        for name in part.bonus:
            if key(name) not in game.stats and key(name) not in game.values:
                lacks("stat or value", name, [*stats, *game.settings.values], "bonus")
                facts["bonus"] = {to: bonus for to, bonus in facts["bonus"].items() if to != name}
        # A weapon given a stat of its own no longer goes by its entry's skill.
        return {"skill": ""} | facts if "stat" in facts else facts

    def check_target(self, held: Held, carried: list[Holding]) -> None:
        """A kind of weapon can be favored without being carried."""
        target, items = held.improves, self._catalog.items
        if target and key(target) not in items and not any(holding.answers_to(target) for holding in carried):
            fix = suggest(target, [*(holding.name for holding in carried), *(entry.name for entry in items.values())])
            self._warn(f'There is no "{target}" to improve.', fix, held.where("improves"))

    def _warn(self, cause: str, fix: str, place: Place | None) -> None:
        self._problems.append(Problem(cause, fix.strip(), place, warning=True))


def _bare(reference: str, remembered: Remembered | None) -> str:
    return reference.removeprefix(f"{remembered.table}/") if remembered else reference
