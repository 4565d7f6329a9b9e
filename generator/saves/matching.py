"""The features and items of a file, matched with the game as it is today."""

import re
from functools import cached_property
from typing import Any

from generator.common.errors import Mistake, Place, Problem
from generator.common.names import by_key, closest, key, plurals, suggest
from generator.content.dice.notation import plain_signs
from generator.content.game import Game
from generator.content.model.entries import Entry, EntryFacts
from generator.content.references import without_references
from generator.rules.character import GmNote, HeldEntry
from generator.saves.conditions import how_to_write_one, with_its_changes, words_for_conditions
from generator.saves.handing_over import gm_entries, handed_over
from generator.saves.model import Remembered, SavedCharacter, SavedEntry, with_facts
from generator.saves.phrases import Thing, thing_in, without_article
from generator.saves.typed_numbers import NUMBERS, grammar_of
from generator.saves.yaml_text import inline

_NO_KIND = "(none)"  # A feature that has no kind is still no item.
_NEAR = 0.8
_MOST_OFFERED = 8
_IF_OWN = 'If it is your own, give it a "text:".'
_IN_BRACKETS = "Put its whole damage or its other numbers in brackets by themselves, like (d6+1), (3 HP) or (1 used)."


class EntryMatcher:
    def __init__(self, game: Game, saved: SavedCharacter, problems: list[Problem]) -> None:
        self._game, self._lookup, self._problems = game, game.lookup, problems
        self.remarks: list[str] = []
        self.references: dict[HeldEntry, str] = {}  # Each line with an origin is remembered under this name.
        self._remembered = by_key(saved.remembered.items())
        self._saved_names = [name for name, remembered in saved.remembered.items() if remembered.table]
        self.loot: set[HeldEntry] = set()  # Their bonuses are none of the game's, so no typed number has them in it.
        self.true_names: list[GmNote] = []  # These say what each thing that was handed over really is.
        self.origins: dict[HeldEntry, Entry] = {}  # These are the game's own entries, before the file's changes.
        self.ticks: dict[HeldEntry, tuple[SavedEntry, Thing]] = {}  # These lines say which boxes are used.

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
        """Return what a line of the file stands for.

        `as_feature` is None for a condition or a part of another entry, which may be anything.
        """
        typed, numbers = (typed, {}) if is_condition else self._without_numbers(typed)
        origin, thing = self._origin(typed, as_feature)
        if not origin and not is_condition and (gone := self._counted_and_gone(typed)):
            thing, typed = gone, typed.model_copy(update={"name": gone.name})
        entry = origin or self._stand_in(typed, as_feature, is_own=is_condition or bool(numbers))
        if not is_condition and not numbers and (typed.entry or not origin):
            self._tell_of_unread_numbers(typed, origin)
        if "bonus" in numbers:
            numbers["bonus"] = by_key(entry.bonus.items()) | numbers["bonus"]
        changes, notes = numbers | self._usable(typed), dict(typed.notes)
        if changes and origin and self._is_ranked(origin):
            notes |= self._as_notes(changes, typed, origin)
        elif changes:
            entry = with_facts(entry, changes)
        times = thing.times if typed.count is None else typed.count
        name = _shown(thing.name, times, entry) if origin or thing.times != 1 else typed.name
        parts = {label: self._held_entry(part, None) for label, part in typed.inside.items()}
        held = HeldEntry(entry, name, target=typed.improves, notes=notes, parts=parts, count=times)
        if typed.used or typed.left or thing.used or thing.left:
            self.ticks[held] = typed, thing
        if "bonus" not in typed.facts() and (not origin.table if origin else "bonus" in numbers):
            self.loot.add(held)
        if origin:
            self.origins[held], self.references[held] = origin, typed.entry or typed.name
        return held

    def _without_numbers(self, typed: SavedEntry) -> tuple[SavedEntry, dict[str, Any]]:
        """Return the line without the numbers in its name's brackets, and those numbers.

        The name stays whole if the game has it so, or if one of the line's keys gives the same fact.
        """
        name, numbers = grammar_of(self._game).in_brackets(typed.name)
        if numbers.keys() & typed.facts().keys() or self._is_the_games(typed.name):
            return typed, {}
        return typed.model_copy(update={"name": name}), numbers

    def _is_the_games(self, name: str) -> bool:
        """Say whether a character can hold something of just this name, or could when it was saved."""
        return bool(key(name) in self._remembered or self._holdable(name, False) or self._holdable(name, True))

    def _origin(self, typed: SavedEntry, as_feature: bool | None) -> tuple[Entry | None, Thing]:
        """Return the game's entry for the line, if it has one, and what the line's name says."""
        reference = typed.entry or typed.name
        origin, thing = self._find(reference, as_feature, self._remembered.get(key(reference))), Thing(typed.name)
        if not origin and as_feature is not None and (typed.entry or not typed.text):
            origin, thing = self._as_players_say_it(typed, as_feature)
        return origin or self._from_the_gm(typed), thing

    def _from_the_gm(self, typed: SavedEntry) -> Entry | None:
        """Return what the players may have of the GM's entry that the line names with "is". A name alone never does."""
        if not typed.entry or not (secrets := gm_entries(self._game, typed.entry)):
            return None
        words = (without_references(self._game, secret.text or secret.brief) for secret in secrets)
        self.true_names.append(GmNote(typed.name, ": ".join(filter(None, (secrets[0].name, *words)))))
        try:
            return handed_over(self._game, secrets, typed.name)
        except Mistake as mistake:
            self._problems.append(mistake.at(typed.where("entry")))
            return Entry.model_construct(name=typed.name, lines={})

    def _tell_of_unread_numbers(self, typed: SavedEntry, origin: Entry | None) -> None:
        """Speak up if the name has numbers that are only words, and that may have been meant to count."""
        if typed.facts():
            return
        if origin and (unread := [n for n in NUMBERS.findall(plain_signs(typed.name)) if n not in origin.name]):
            cause = f'"{unread[0]}" is only part of the name, so this has the usual numbers of "{typed.entry}".'
            self._warn(cause, f'{_IN_BRACKETS} If it is only words, give it a "text:".', typed.where())
        elif not origin and grammar_of(self._game).has_stray_numbers(typed.name):
            self.remarks.append(
                f'{typed.where()}: "{typed.name}" prints as typed. To have its numbers count, put them in brackets '
                'by themselves, and any other words in a "text:".'
            )

    def _counted_and_gone(self, typed: SavedEntry) -> Thing | None:
        """Return what a line such as "2 ropes" says, under the name of an entry that is only remembered."""
        if key(typed.name) in self._remembered or typed.entry or typed.facts():
            return None
        thing = thing_in(typed.name)
        said = key(without_article(thing.name))
        for name in self._saved_names:
            if said in (key(without_article(name)), *plurals(without_article(name))):
                return thing._replace(name=name)
        return None

    def _as_notes(self, changes: dict[str, Any], typed: SavedEntry, origin: Entry) -> dict[str, str]:
        """Return the line's text as a note, and warn of its other changes, for an entry that may not be changed."""
        for name in changes:
            if name != "text":
                self._warn(f'"{name}" is set by the game for "{origin.name}".', "Delete it.", typed.where(name))
        return {self._game.labels("notes"): changes["text"]} if "text" in changes else {}

    def _as_players_say_it(self, typed: SavedEntry, as_feature: bool) -> tuple[Entry | None, Thing]:
        """Return the entry that a line such as "2 ropes" means, if any, and what the line says of it."""
        for thing in _readings(typed):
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
        """Return the items that a general word may mean: those tagged with it, or else those whose names end in it."""
        word = key(without_article(thing_in(line).name))
        items = [entry for entry in self._lookup.entries if self._lookup.can_be_held(entry, False)]
        tagged = [e.name for e in items if any(word in (key(tag), *plurals(tag)) for tag in e.tags)]
        ends = ((e.name, key(e.name).rpartition(" ")[2]) for e in items if e.facts() or e.improves)
        return list(dict.fromkeys(tagged or (name for name, end in ends if word in (end, *plurals(end)))))

    def _is_ranked(self, entry: Entry) -> bool:
        """Say whether ranks are looked up by this very entry, so that a changed copy of it would lose its rank."""
        game = self._game
        skills = (self._lookup.entry(part.skill) for part in game.parts if isinstance(part, Entry) and part.skill)
        return bool(entry.table and key(entry.table) == key(game.settings.sheet.ranked)) or entry in skills

    def _holdable(self, name: str, as_feature: bool) -> Entry | None:
        return next((e for e in self._lookup.entries_named(name) if self._lookup.can_be_held(e, as_feature)), None)

    def _names(self, as_feature: bool | None) -> list[str]:
        """Return the names of the game's features or of its items. For None, which may be anything, return none."""
        if as_feature is None:
            return []
        return [entry.name for entry in self._lookup.entries if self._lookup.can_be_held(entry, as_feature)]

    def _find(self, reference: str, as_feature: bool | None, remembered: Remembered | None) -> Entry | None:
        """Return the game's entry of exactly this name, from the table that it was saved from if it is still there."""
        exact = [reference] if "/" in reference else []
        if remembered:
            exact.append(f"{remembered.table}/{reference}")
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

    def _stand_in(self, typed: SavedEntry, as_feature: bool | None, is_own: bool) -> Entry:
        """Return an entry for something that the game does not have, and warn if the line may be a mistake."""
        reference = typed.entry or typed.name
        remembered = self._remembered.get(key(reference))
        if remembered and (remembered.table or typed.entry):  # What had no table was the GM's, and needs "is".
            return self._as_remembered(typed, as_feature, remembered)
        if not typed.text and (secrets := gm_entries(self._game, thing_in(reference).name)):
            fix = f"To hand over its numbers, write {inline({'name': typed.name, 'is': secrets[0].name})}. "
            fix += 'Its words never go with them: give it a "text:" that its owner may read.'
            self._warn(f'"{reference}" is for the GM alone, so only its name is printed.', fix, typed.where())
        elif (typed.entry or not (is_own or typed.facts())) and (doubt := self._doubt_about(typed, as_feature)):
            self._warn(*doubt, typed.where("entry"))
        return Entry.model_construct(name=reference, lines={})

    def _as_remembered(self, typed: SavedEntry, as_feature: bool | None, remembered: Remembered) -> Entry:
        """Return an entry that has left the game as it was when saved, with a warning."""
        name = _bare(typed.entry or typed.name, remembered)
        fix = _did_you_mean(name, self._names(as_feature))
        fix += 'If it has a new name, say so with "is:". If it is gone for good, you may leave it be.'
        self._warn(f'"{name}" is no longer in the game, so it prints as it was when saved.', fix, typed.where("entry"))
        # Its table becomes a tag: formulas still find it, but no page looks for it among that table's rows.
        kept: dict[str, Any] = {"tags": (*remembered.tags, remembered.table), "improves": remembered.improves}
        name = name if remembered.table else typed.name  # What had no table was the GM's, and so was its name.
        return Entry.model_construct(name=name, kind=remembered.kind, lines={}, **self._usable(remembered) | kept)

    def _doubt_about(self, typed: SavedEntry, as_feature: bool | None) -> tuple[str, str] | None:
        """Return the cause and fix of a warning on an unknown name, or None if it is plainly the player's own."""
        name = typed.entry or typed.name
        is_item = as_feature is False
        if is_item and (sorts := self._sorts_of(name)):
            return f'"{name}" is not quite one of the game\'s things, so it prints without rules.', _which_of(
                sorts, name
            )
        if typed.entry:
            names = self._names(as_feature)
            return f'The game has no "{name}", so this prints as typed.', _did_you_mean(name, names) or suggest(
                name, names
            )
        # An item is looked for among the features, and anything else among the items.
        if self._holdable(name, as_feature=is_item):
            what, section = ("a feature", "features") if is_item else ("an item", "items")
            return f'In the game "{name}" is {what}.', f"To use the game's, move it under {section}. {_IF_OWN}"
        return self._near_miss(name, as_feature)

    def _near_miss(self, name: str, as_feature: bool | None) -> tuple[str, str] | None:
        """Return the cause and fix for a bare, unknown name, or None for an item that is like none of the game's."""
        names = self._names(as_feature)
        is_item = as_feature is False
        meant = _did_you_mean(name, names) or self._if_it_holds_a_name(name, names)
        if is_item and not meant:
            return None
        own = _IF_OWN
        if not is_item and re.search(r"[-−–] ?\d", name):
            own = f'{how_to_write_one(self._game)}\n      If it is a feature of your own, give it a "text:".'
        return f'The game has no "{name}", so it prints as typed.', meant + own

    def _if_it_holds_a_name(self, line: str, names: list[str]) -> str:
        """Return advice for a line that has one of these names among its words, or else ""."""
        words = key(line.partition("(")[0])
        within = next((name for name in names if f" {key(name)} " in f" {words} "), None)
        if not within:
            return ""
        if NUMBERS.search(plain_signs(line)) or re.search(r"\(.*[0-9]", line):  # "is" alone would not give it these.
            return f'For the game\'s {within} with other numbers, add "is: {within}". {_IN_BRACKETS} '
        return f"If it is the game's {within}, write {inline({'name': line, 'is': within})}. "

    def _usable(self, part: EntryFacts) -> dict[str, Any]:
        """Return the part's facts.

        Any that name a stat, skill or value that the game lacks are left out, with a warning.
        """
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
        """Warn if the line improves something unknown. A kind of weapon can be favored without being carried."""
        target = typed.improves
        if target and not self._holdable(target, False) and not any(held.answers_to(target) for held in carried):
            fix = suggest(target, [*(held.name for held in carried), *self._names(False)])
            self._warn(f'There is no "{target}" to improve.', fix, typed.where("improves"))

    def _warn(self, cause: str, fix: str, place: Place | None) -> None:
        self._problems.append(Problem(cause, fix.strip(), place, warning=True))


def _readings(typed: SavedEntry) -> list[Thing]:
    """Return what a line may name. One with facts of its own has no count: "10 arrows" with "slots: 1" is a bundle."""
    if typed.entry or typed.facts():
        return [Thing(typed.entry or typed.name)]
    return [Thing(typed.name), thing_in(typed.name)]


def _did_you_mean(name: str, known: list[str]) -> str:
    """Return a question that offers the nearest known name, with a space after it, or "" if none is near."""
    near = closest(name, known, _NEAR)
    return f'Did you mean "{near}"? ' if near else ""


def _which_of(sorts: list[str], line: str) -> str:
    """Return a fix that offers a line for each of these items, with the count that was typed."""
    times = thing_in(line).times
    offered = [inline(sort if times == 1 else {"name": sort, "count": times}) for sort in sorts[:_MOST_OFFERED]]
    question = "Which is meant:" if len(sorts) > 1 else "Did you mean"
    return f"{question} {' or '.join(offered)}? Write that. {_IF_OWN}"


def _shown(typed: str, times: int, origin: Entry) -> str:
    """Return the name to print: the game's spelling, unless the player has given it another name."""
    said, plain = key(without_article(typed)), without_article(origin.name)
    if said != key(plain) and (times == 1 or said not in plurals(plain)):
        return typed
    return origin.name if times == 1 or plain == origin.name else plain[:1].upper() + plain[1:]


def _bare(reference: str, remembered: Remembered | None) -> str:
    """Return the name without its remembered table in front."""
    return reference.removeprefix(f"{remembered.table}/") if remembered else reference
