"""Tables and their entries: what they name exists, and no name stands twice."""

from generator.common.names import closest, key
from generator.content.folder import SPECIAL_FILES
from generator.content.model.entries import Entry
from generator.content.model.settings import Settings
from generator.content.validation.validator import Validator, own_file


def validate(validator: Validator) -> None:
    game = validator.game
    _settings(validator, game.settings)
    for table in game.tables.values():
        validator.no_repeats(table.everything(), f'the table "{table.name}"')
    stat_rows = stats.entries if (stats := game.tables.get(key(game.settings.stats))) else ()
    for entry in validator.every(Entry):
        _entry(validator, entry)
        if entry.wild and entry not in stat_rows:
            validator.report('"wild" has no effect outside the table of stats.', "Delete it.", entry.where("wild"))
    _misnamed_files(validator)


def _settings(validator: Validator, settings: Settings) -> None:
    game = validator.game
    if validator.whole(validator.table(settings.stats, settings.where("stats"))) and not game.stats:
        validator.report("This game has no stats.", "Add some to that table.", settings.where("stats"))
    for name, declared in settings.tables.items():
        if key(name) not in game.tables and not validator.too_many_problems:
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
        validator.number(
            name, place.find(name, within=len(entry.bonus) + 1) if (place := entry.where("bonus")) else None
        )
    if entry.improves:
        validator.findable(entry.improves.what, entry.improves.where("what"))
    if entry.armor is not None and entry.hp is None and validator.whole(entry):
        fix = f'For armor that a character wears, write "bonus: {{armor: {entry.armor}}}".'
        validator.report('"armor" is for creatures, and this has no hp.', fix, entry.where("armor"))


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
