"""Tables and their entries: what they name exists, and no name stands twice."""

import re
from collections import Counter
from collections.abc import Iterator

from generator.common.names import by_key, closest, key, suggest
from generator.content.files.folder import SPECIAL_FILES
from generator.content.model.adventures import Adventure, Scene
from generator.content.model.base import LEFT_EMPTY, Part
from generator.content.model.entries import Entry, Table
from generator.content.model.prose import Chapter
from generator.content.model.settings import USUAL_SECTIONS, Settings, Value, Variant
from generator.content.model.steps import EACH_STAT
from generator.content.validation.validator import Validator, own_file

_MOST_COMPARED = 200  # comparing more would be slow, and they could hardly be a pattern


def validate(validator: Validator) -> None:
    game = validator.game
    if validator.is_for_players:
        _settings(validator, game.settings)
        _misnamed_files(validator)
        _weapons_without_a_roll(validator)
    for scene in validator.every(Scene):
        for name in scene.foes:
            if "[[" not in name and not any(isinstance(part, Entry) for part in game.lookup.named(name)):
                validator.known(
                    "foe", name, (part.name for part in game.parts if isinstance(part, Entry)), scene.where("foes")
                )
    for table in validator.every(Table):
        # A table from a book may give one result for two ranges.
        rows = (entry for entry in table.everything() if entry.kept and not (entry.range and entry.is_bare))
        if table.grid and (table.entries[0].range or table.prints_as_typed):
            continue
        validator.no_repeats(rows, f'the table "{table.name}"')
    stat_rows = stats.entries if (stats := game.tables.get(key(game.settings.stats))) else ()
    for entry in validator.every(Entry):
        _entry(validator, entry)
        if entry.wild and entry not in stat_rows:
            validator.report('"wild" has no effect outside the table of stats.', "Delete it.", entry.where("wild"))
    for table in validator.every(Table):
        _unlike_its_neighbours(validator, table)
        with validator.reporting(table.where("columns")):
            table.require_columns(() if table.grid else table.columns)
        if table.cards and not validator.is_for_players:
            cause, fix = (
                "Cards are for the players, so the GM's tables get none.",
                "Move it to a file beside game.yaml.",
            )
            validator.report(cause, fix, table.where("cards"), warning=True)
    _misspelt_names(validator)
    for part, field, reason in _without_effect(validator):
        # What an entry has from the one that it copies was typed elsewhere, to some effect.
        is_copy = isinstance(part, Entry) and (part.like or part.stands_for) and not part.table
        if field in (part.lines or ()) and not is_copy:
            validator.report(
                f'"{field}" has no effect {reason}.',
                "Delete it, or move it to where it has.",
                part.where(field),
                warning=True,
            )


def _settings(validator: Validator, settings: Settings) -> None:
    game = validator.game
    stats = validator.table(settings.stats, settings.where("stats")) if game.has_characters else None
    if validator.whole(stats) and not game.stats:
        validator.report("This game has no stats.", "Add some to that table.", settings.where("stats"))
    for name, declared in settings.tables.items():
        if key(name) not in game.tables and key(name) not in game.gm.tables and not validator.too_many_problems:
            validator.table(name, place.at(max(1, place.line - 1)).find(name) if (place := declared.where()) else None)
        if declared.kind:
            validator.kind(declared.kind, declared.where("kind"))
        if declared.stat:
            validator.stat(declared.stat, declared.where("stat"))
    for name, value in settings.values.items():
        if key(name) in (*game.stats, "level"):
            validator.report(
                f'"{name}" is already a stat, or the level.', "Give this value another key.", value.where()
            )
    if settings.sheet.ranked:
        validator.table(settings.sheet.ranked, settings.sheet.where("ranked"))
    for name in settings.sheet.current:
        if not validator.game.has_number(key(name)) and key(name) != EACH_STAT and not validator.unread(name):
            known = (*(stat.name for stat in validator.game.stats.values()), *settings.values, EACH_STAT)
            cause = f'There is no stat or value "{name}" to give a Now box.'
            validator.report(cause, suggest(name, known), settings.sheet.where("current"), warning=True)
    for column in USUAL_SECTIONS:
        if "ranked" in getattr(settings.sheet, column) and not settings.sheet.ranked:
            cause, fix = 'The section "ranked" is empty: no table is named for it.', 'Add a line like "ranked: skills".'
            validator.report(cause, fix, settings.sheet.where(column), warning=True)


def _entry(validator: Validator, entry: Entry) -> None:
    def typed(field: str) -> bool:  # as opposed to inherited from the table
        return field in entry.lines

    if typed("kind"):
        validator.kind(entry.kind, entry.where("kind"))
    for field in filter(typed, ("stat", "favors")):
        validator.stat(getattr(entry, field), entry.where(field))
    if entry.goto:
        validator.rolled_table(entry.goto, entry.where("goto"))
    if entry.goto and entry.options:
        validator.report(
            "An entry cannot have both goto and options.", "Make the goto one of the options.", entry.where()
        )
    for field in ("skill", "counts_as"):
        if name := getattr(entry, field):
            validator.entry(name, entry.where(field))
    for tag in (tag for tag in entry.tags if "," in tag):
        validator.report(f'"{tag}" would be one tag.', f"A list goes in brackets: [{tag}]", entry.where("tags"))
    for name in entry.bonus:
        place = (start := entry.where("bonus")) and start.find(name, within=len(entry.bonus) + 1)
        validator.number(name, place, *validator.game.values_and_slots.keys() - validator.game.values.keys())
    stats = validator.game.stats
    for label in (label for label in entry.stats if key(label) not in stats and typed("stats")):
        if meant := closest(label, (s.name for name, s in stats.items() if name not in map(key, entry.stats)), 0.75):
            place = (start := entry.where("stats")) and start.find(label)
            validator.report(f'"{label}" is not one of the stats.', f'Did you mean "{meant}"?', place, warning=True)
    if entry.improves:
        validator.findable(entry.improves.what, entry.improves.where("what"))
    if entry.armor is not None and entry.hp is None and validator.whole(entry):
        fix = f'For armor that a character wears, write "bonus: {{armor: {entry.armor}}}".'
        validator.report('"armor" is for creatures, and this has no hp.', fix, entry.where("armor"))


def _unlike_its_neighbours(validator: Validator, table: Table) -> None:
    """A new row that lacks what the rest of its table has would print, but not as its writer meant."""
    game, lookup = validator.game, validator.game.lookup
    entries = [entry for entry in table.everything() if not entry.options]
    labels = Counter(label for entry in entries for label in entry.details)
    for label in table.rolled_details:
        if not any(entry.detail(label) for entry in entries):
            cause = f'No entry of "{table.name}" has the detail "{label}".'
            validator.report(cause, suggest(label, labels), table.where("rolled_details"), warning=True)
    for entry in entries if len(labels) <= _MOST_COMPARED else ():
        for label in entry.details:
            usual = (
                other for other, uses in labels.items() if uses >= 2 * labels[label] and other not in entry.details
            )
            if (
                (meant := closest(label, usual, cutoff=0.8))
                and key(meant) != key(label)
                and not re.search(r"\d", label)
            ):
                place = (details := entry.where("details")) and details.find(label)
                cause = f'The other entries of "{table.name}" have no "{label}".'
                validator.report(cause, f'Did you mean "{meant}"?', place, warning=True)
    gained = (
        [row for row in lookup.rows(table) if not row.leads_on and lookup.is_gainable(row)]
        if any(e.kind for e in entries)
        else []
    )
    plain = [row for row in gained if not lookup.kind(row)]
    if (
        len(plain) == 1
        and len(gained) > 2
        and plain[0].facts().keys() <= {"text", "brief", "details"}
        and plain[0] in entries
    ):
        kinds = ", ".join(game.settings.kinds)
        cause = f'"{plain[0].name}" has no kind, so it prints as gear, unlike the rest of "{table.name}".'
        validator.report(
            cause, f'Give it a "kind": {kinds}. If it is gear, give it "slots: 1".', plain[0].where(), warning=True
        )


def _misspelt_names(validator: Validator) -> None:
    """Among bare names that stand for described entries, one that is a letter away from doing so."""
    lookup = validator.game.lookup
    for table in validator.every(Table):
        for rows in (table.entries, *(entry.options for entry in table.entries)):
            models = {entry.stands_for[0] for entry in rows if entry.stands_for}
            strays = [entry for entry in rows if entry.is_bare and not entry.stands_for and lookup.is_gainable(entry)]
            if models and len(strays) <= len(rows) / 2:
                names = [e.name for e in lookup.entries if key(e.table) in models and lookup.is_described(e)]
                for entry in strays[:_MOST_COMPARED]:
                    if meant := closest(entry.name, names[:_MOST_COMPARED], cutoff=0.8):
                        cause = f'Nothing describes "{entry.name}", so a character would get only its name.'
                        validator.report(cause, f'Did you mean "{meant}"?', entry.where(), warning=True)


def _weapons_without_a_roll(validator: Validator) -> None:
    """Unless the game has no attack rolls, or the weapon says so with an empty `stat`."""
    lookup = validator.game.lookup
    weapons = [entry for entry in lookup.gainable if entry.damage and entry.hp is None and not lookup.kind(entry)]
    aimed = [weapon for weapon in weapons if weapon.stat or weapon.skill][:_MOST_COMPARED]
    for weapon in weapons if aimed else ():
        if not (weapon.stat or weapon.skill or LEFT_EMPTY + "stat" in weapon.lines) and validator.whole(weapon):
            # The likeliest model for each way of attacking.
            ranked = sorted(aimed, key=lambda e: (e.text != weapon.text, e.damage != weapon.damage, bool(e.text)))
            models = by_key((model.skill or model.stat, model) for model in ranked).values()
            likes = ", or ".join(f'"like: {model.name}" for {model.skill or model.stat}' for model in models)
            cause = f'"{weapon.name}" does not say what it is rolled with, so its attack has no roll.'
            fix = f'Add a line: {likes}. Or add "stat:" and the stat\'s name, or nothing if it needs no roll.'
            validator.report(cause, fix, weapon.where(), warning=True)


def _without_effect(validator: Validator) -> Iterator[tuple[Part, str, str]]:
    """Keys that may be typed in places where they could do nothing."""
    for table in validator.every(Table):
        for row in table.entries:
            yield row, "suits", "on a row that is rolled, only on one of a row's options"
            yield from [(row, "weight", "in a table that is not rolled")] * (not table.rolled)
            yield from ((option, "range", "on an option") for option in row.with_options() if option is not row)
    for part in validator.parts:
        if isinstance(part, Entry):
            for field in () if part.damage or part.options else ("attack", "damage_type"):
                yield part, field, 'without "damage"'
            for field in () if part.table else ("weight", "then", "repeat", "suits", "kept", "favors", "improves"):
                yield part, field, "outside a table"
        elif isinstance(part, Adventure):
            entries = (entry for entry in part.named_parts if isinstance(entry, Entry))
            yield from ((e, field, "in an adventure") for e in entries for field in ("kind", "tags", "counts_as"))
            yield from ((note, "index", "in an adventure") for note in part.notes)
        elif isinstance(part, Chapter) and not part.picture:
            yield part, "picture_alt", 'without "picture"'
        elif isinstance(part, Value) and part.hidden:
            yield from ((part, field, "on a hidden value") for field in ("text", "prefix", "suffix", "boxes"))
        elif isinstance(part, Variant):
            yield from (
                (step, "text", "in a variant's step: only the variant's own is printed") for step in part.creation
            )


def _misnamed_files(validator: Validator) -> None:
    """A table that nothing uses is printed at the back of the book; beside a near twin it is likely a mistake."""
    game = validator.game
    used = validator.tables_used
    present = {name.lower().partition(".")[0] for name in game.folder.names()}
    files = {name for name in used if own_file(game.tables[name])}
    for name, table in game.tables.items():
        if name in used or not own_file(table):
            continue
        if near := closest(name, files, cutoff=0.8):
            fix = f'Did you mean "{near}"? Move these entries to {own_file(game.tables[near])}.'
        elif near := closest(name, set(SPECIAL_FILES) - present, cutoff=0.74):
            fix = f'Did you mean "{near}.yaml"? If so, rename the file. If not, list it under tables: in game.yaml.'
        else:
            continue
        validator.report(f'No step uses the table "{table.name}".', fix, table.where(), warning=True)
