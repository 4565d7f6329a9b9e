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

IdleKeys = tuple[Part, tuple[str, ...], str]  # a part, the keys that could do nothing in it, and why
_MOST_COMPARED = 200  # comparing more would be slow, and they could hardly be a pattern


def validate(validator: Validator) -> None:
    if validator.is_for_players:
        _settings(validator, validator.game.settings)
        _sheet(validator, validator.game.settings)
        _misnamed_files(validator)
        _weapons_without_a_roll(validator)
    for scene in validator.every(Scene):
        _foes(validator, scene)
    for table in validator.every(Table):
        _no_repeated_rows(validator, table)
    for entry in validator.every(Entry):
        _what_it_names(validator, entry)
        _its_numbers(validator, entry)
        _its_other_keys(validator, entry)
        _bonus_lost_by_options(validator, entry)
    for table in validator.every(Table):
        _misspelt_details(validator, table)
        _row_without_a_kind(validator, table)
        _columns_and_cards(validator, table)
    _misspelt_names(validator)
    _keys_without_effect(validator)


def _foes(validator: Validator, scene: Scene) -> None:
    game = validator.game
    for name in scene.foes:
        if "[[" not in name and not any(isinstance(part, Entry) for part in game.lookup.named(name)):
            entries = (part.name for part in game.parts if isinstance(part, Entry))
            if not validator.is_secret(name, scene.where("foes")):
                validator.known("foe", name, entries, scene.where("foes"))


def _no_repeated_rows(validator: Validator, table: Table) -> None:
    # A table from a book may give one result for two ranges.
    if table.grid and (table.entries[0].range or table.prints_as_typed):
        return
    rows = (entry for entry in table.everything() if entry.kept and not (entry.range and entry.is_bare))
    validator.no_repeats(rows, f'the table "{table.name}"')


def _columns_and_cards(validator: Validator, table: Table) -> None:
    if not table.grid:
        with validator.reporting(table.where("columns")):
            table.require_columns(table.columns)
    if table.cards and not validator.is_for_players:
        cause = "Cards are for the players, so the GM's tables get none."
        validator.report(cause, "Move it to a file beside game.yaml.", table.where("cards"), warning=True)


def _settings(validator: Validator, settings: Settings) -> None:
    game = validator.game
    stats = validator.table(settings.stats, settings.where("stats")) if game.has_characters else None
    if validator.whole(stats) and not game.stats:
        validator.report("This game has no stats.", "Add some to that table.", settings.where("stats"))
    for name, declared in settings.tables.items():
        if key(name) not in game.tables and key(name) not in game.gm.tables and not validator.too_many_problems:
            # The table's name stands on the line of its settings, or on the one above.
            place = declared.where()
            validator.table(name, place.at(max(1, place.line - 1)).find(name) if place else None)
        if declared.kind:
            validator.kind(declared.kind, declared.where("kind"))
        if declared.stat:
            validator.stat(declared.stat, declared.where("stat"))
    for name, value in settings.values.items():
        if key(name) in (*game.stats, "level"):
            validator.report(
                f'"{name}" is already a stat, or the level.', "Give this value another key.", value.where()
            )


def _sheet(validator: Validator, settings: Settings) -> None:
    if settings.sheet.ranked:
        validator.table(settings.sheet.ranked, settings.sheet.where("ranked"))
    for name in settings.sheet.current:
        if not validator.game.has_number(key(name)) and key(name) != EACH_STAT and not validator.unread(name):
            known = (*(stat.name for stat in validator.game.stats.values()), *settings.values, EACH_STAT)
            cause = f'There is no stat or value "{name}" to give a Now box.'
            validator.report(cause, suggest(name, known), settings.sheet.where("current"), warning=True, missing=name)
    for column in USUAL_SECTIONS:
        if "ranked" in getattr(settings.sheet, column) and not settings.sheet.ranked:
            cause = 'The section "ranked" is empty: no table is named for it.'
            fix = 'Add a line like "ranked: skills".'
            validator.report(cause, fix, settings.sheet.where(column), warning=True)


def _what_it_names(validator: Validator, entry: Entry) -> None:
    """Check the kind, stats, table and entries that an entry names. What it has from its table is checked there."""
    if "kind" in entry.lines:
        validator.kind(entry.kind, entry.where("kind"))
    for field in ("stat", "favors"):
        if field in entry.lines:
            validator.stat(getattr(entry, field), entry.where(field))
    if entry.goto:
        validator.rolled_table(entry.goto, entry.where("goto"))
    if entry.goto and entry.options:
        fix = "Make the goto one of the options."
        validator.report("An entry cannot have both goto and options.", fix, entry.where())
    for field in ("skill", "counts_as"):
        if name := getattr(entry, field):
            validator.entry(name, entry.where(field))
    for tag in entry.tags:
        if "," in tag:
            validator.report(f'"{tag}" would be one tag.', f"A list goes in brackets: [{tag}]", entry.where("tags"))


def _its_numbers(validator: Validator, entry: Entry) -> None:
    """Check that an entry's bonuses are to numbers that the game has, and that no stat of its own is misspelt."""
    game = validator.game
    for name in entry.bonus:
        start = entry.where("bonus")
        place = start.find(name, within=len(entry.bonus) + 1) if start else None
        slots = game.values_and_slots.keys() - game.values.keys()
        validator.number(name, place, *slots)
    if "stats" not in entry.lines:
        return
    lacking = [stat.name for name, stat in game.stats.items() if name not in map(key, entry.stats)]
    for label in entry.stats:
        if key(label) not in game.stats and (meant := closest(label, lacking, 0.75)):
            start = entry.where("stats")
            place = start.find(label) if start else None
            validator.report(f'"{label}" is not one of the stats.', f'Did you mean "{meant}"?', place, warning=True)


def _its_other_keys(validator: Validator, entry: Entry) -> None:
    """Check that an entry's `improves`, `armor` and `wild` have something to apply to."""
    if entry.improves:
        validator.findable(entry.improves.what, entry.improves.where("what"))
    if entry.armor is not None and entry.hp is None and validator.whole(entry):
        fix = f'For armor that a character wears, write "bonus: {{armor: {entry.armor}}}".'
        validator.report('"armor" is for creatures, and this has no hp.', fix, entry.where("armor"))
    if entry.wild:
        stats = validator.game.tables.get(key(validator.game.settings.stats))
        if not stats or entry not in stats.entries:
            validator.report('"wild" has no effect outside the table of stats.', "Delete it.", entry.where("wild"))


def _bonus_lost_by_options(validator: Validator, row: Entry) -> None:
    """Warn of an option whose own bonus leaves out a part of its row's."""
    for option in row.options:
        own = {key(name) for name in option.bonus}
        if own and (lost := [name for name in row.bonus if key(name) not in own]):
            cause = f'The bonus of "{option.title}" replaces its row\'s, so it adds nothing to {" or ".join(lost)}.'
            fix = (
                "Repeat the row's bonus here, with 0 for any that it should lose. For a character to have both the row"
                ' and an option, move the options to a table, and give the row "then: [{choose: that table}]".'
            )
            validator.report(cause, fix, option.where("bonus"), warning=True)


def _misspelt_details(validator: Validator, table: Table) -> None:
    """Warn of a rolled detail that no entry has, and of a label that nearly matches one which is more usual."""
    entries = [entry for entry in table.everything() if not entry.options]
    labels = Counter(label for entry in entries for label in entry.details)
    for label in table.rolled_details:
        if not any(entry.detail(label) for entry in entries):
            cause = f'No entry of "{table.name}" has the detail "{label}".'
            validator.report(cause, suggest(label, labels), table.where("rolled_details"), warning=True)
    if len(labels) > _MOST_COMPARED:
        return
    for entry in entries:
        for label in entry.details:
            usual = (other for other, uses in labels.items() if uses >= 2 * labels[label])
            meant = closest(label, (other for other in usual if other not in entry.details), cutoff=0.8)
            if meant and key(meant) != key(label) and not re.search(r"\d", label):
                start = entry.where("details")
                place = start.find(label) if start else None
                cause = f'The other entries of "{table.name}" have no "{label}".'
                validator.report(cause, f'Did you mean "{meant}"?', place, warning=True)


def _row_without_a_kind(validator: Validator, table: Table) -> None:
    """Warn of the one row that would print as gear, in a table whose other rows are features."""
    lookup = validator.game.lookup
    entries = [entry for entry in table.everything() if not entry.options]
    if not any(entry.kind for entry in entries):
        return
    gained = [row for row in lookup.rows(table) if not row.leads_on and lookup.is_gainable(row)]
    plain = [row for row in gained if not lookup.kind(row)]
    if len(plain) != 1 or len(gained) <= 2:
        return
    (row,) = plain
    if row.facts().keys() <= {"text", "brief", "details"} and row in entries:
        kinds = ", ".join(validator.game.settings.kinds)
        cause = f'"{row.name}" has no kind, so it prints as gear, unlike the rest of "{table.name}".'
        fix = f'Give it a "kind": {kinds}. If it is gear, give it "slots: 1".'
        validator.report(cause, fix, row.where(), warning=True)


def _misspelt_names(validator: Validator) -> None:
    """Warn of a bare name that nearly names a described entry, where its neighbours do name such entries."""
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
    """Warn of a weapon that names no stat where others do. One whose `stat` is left empty needs no roll."""
    lookup = validator.game.lookup
    weapons = [entry for entry in lookup.gainable if entry.damage and entry.hp is None and not lookup.kind(entry)]
    aimed = [weapon for weapon in weapons if weapon.stat or weapon.skill][:_MOST_COMPARED]
    if not aimed:
        return
    for weapon in weapons:
        if not (weapon.stat or weapon.skill or LEFT_EMPTY + "stat" in weapon.lines) and validator.whole(weapon):
            # For each way of attacking, the weapon that is most like this one is offered.
            ranked = sorted(aimed, key=lambda e: (e.text != weapon.text, e.damage != weapon.damage, bool(e.text)))
            models = by_key((model.skill or model.stat, model) for model in ranked).values()
            likes = ", or ".join(f'"like: {model.name}" for {model.skill or model.stat}' for model in models)
            cause = f'"{weapon.name}" does not say what it is rolled with, so its attack has no roll.'
            fix = f'Add a line: {likes}. Or add "stat:" and the stat\'s name, or nothing if it needs no roll.'
            validator.report(cause, fix, weapon.where(), warning=True)


def _keys_without_effect(validator: Validator) -> None:
    """Warn of each key that is typed where it can do nothing."""
    idle = [found for table in validator.every(Table) for found in _idle_in_rows(table)]
    idle += (found for part in validator.parts for found in _idle_in(part))
    for part, fields, reason in idle:
        # What an entry has from the one that it copies was typed elsewhere, to some effect.
        if isinstance(part, Entry) and (part.like or part.stands_for) and not part.table:
            continue
        for field in fields:
            if field in (part.lines or ()):
                fix = "Delete it, or move it to where it has."
                validator.report(f'"{field}" has no effect {reason}.', fix, part.where(field), warning=True)


def _idle_in_rows(table: Table) -> Iterator[IdleKeys]:
    for row in table.entries:
        yield row, ("suits",), "on a row that is rolled, only on one of a row's options"
        if not table.rolled:
            yield row, ("weight",), "in a table that is not rolled"
        yield from ((option, ("range",), "on an option") for option in row.with_options() if option is not row)


def _idle_in(part: Part) -> Iterator[IdleKeys]:
    if isinstance(part, Entry):
        if not part.damage and not part.options:
            yield part, ("attack", "damage_type"), 'without "damage"'
        if not part.table:
            yield part, ("weight", "then", "repeat", "suits", "kept", "favors", "improves"), "outside a table"
    elif isinstance(part, Adventure):
        entries = (entry for entry in part.named_parts if isinstance(entry, Entry))
        yield from ((entry, ("kind", "tags", "counts_as"), "in an adventure") for entry in entries)
        yield from ((note, ("index",), "in an adventure") for note in part.notes)
    elif isinstance(part, Chapter) and not part.picture:
        yield part, ("picture_alt",), 'without "picture"'
    elif isinstance(part, Value) and part.hidden:
        yield part, ("text", "prefix", "suffix", "boxes"), "on a hidden value"
    elif isinstance(part, Variant):
        for step in part.creation:
            yield step, ("text",), "in a variant's step: only the variant's own is printed"


def _misnamed_files(validator: Validator) -> None:
    """Warn of an unused table whose file's name nearly matches that of a used table or a special file."""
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
