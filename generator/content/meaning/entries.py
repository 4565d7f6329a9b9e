"""Tables and their entries: what they name exists, and no name stands twice."""

from generator.content.folder import SPECIAL_FILES
from generator.content.meaning.review import Review, own_file
from generator.content.model.entries import Entry
from generator.content.model.settings import Settings
from generator.content.names import closest, key


def review(review: Review) -> None:
    game = review.game
    _settings(review, game.settings)
    for table in game.tables.values():
        review.no_repeats(table.everything(), f'the table "{table.name}"')
    stat_rows = stats.entries if (stats := game.tables.get(key(game.settings.stats))) else ()
    for entry in review.every(Entry):
        _entry(review, entry)
        if entry.wild and entry not in stat_rows:
            review.report('"wild" has no effect outside the table of stats.', "Delete it.", entry.where("wild"))
    _misnamed_files(review)


def _settings(review: Review, settings: Settings) -> None:
    game = review.game
    if review.whole(review.table(settings.stats, settings.where("stats"))) and not game.stats:
        review.report("This game has no stats.", "Add some to that table.", settings.where("stats"))
    for name, declared in settings.tables.items():
        if key(name) not in game.tables and not review.swamped:
            review.table(name, place.at(max(1, place.line - 1)).find(name) if (place := declared.where()) else None)
        if declared.kind:
            review.kind(declared.kind, declared.where("kind"))
        if declared.stat:
            review.stat(declared.stat, declared.where("stat"))
    for name, value in settings.values.items():
        if key(name) in (*game.stats, "level"):
            review.report(f'"{name}" is already a stat, or the level.', "Give this value another key.", value.where())
    if settings.sheet.ranked:
        review.table(settings.sheet.ranked, settings.sheet.where("ranked"))


def _entry(review: Review, entry: Entry) -> None:
    def typed(field: str) -> bool:  # as opposed to inherited from the table
        return field in entry.lines

    if typed("kind"):
        review.kind(entry.kind, entry.where("kind"))
    for field in filter(typed, ("stat", "favors")):
        review.stat(getattr(entry, field), entry.where(field))
    if entry.goto:
        review.rolled_table(entry.goto, entry.where("goto"))
    if entry.goto and entry.options:
        review.report("An entry cannot have both goto and options.", "Make the goto one of the options.", entry.where())
    for field in ("skill", "counts_as"):
        if name := getattr(entry, field):
            review.entry(name, entry.where(field))
    for tag in (tag for tag in entry.tags if "," in tag):
        review.report(f'"{tag}" would be one tag.', f"A list goes in brackets: [{tag}]", entry.where("tags"))
    for name in entry.bonus:
        review.number(name, place.find(name, within=len(entry.bonus) + 1) if (place := entry.where("bonus")) else None)
    if entry.improves:
        review.findable(entry.improves.what, entry.improves.where("what"))
    if entry.armor is not None and entry.hp is None and review.whole(entry):
        fix = f'For armor that a character wears, write "bonus: {{armor: {entry.armor}}}".'
        review.report('"armor" is for creatures, and this has no hp.', fix, entry.where("armor"))


def _misnamed_files(review: Review) -> None:
    """A table that nothing uses is printed at the back of the book; beside a near twin it is likely a slip."""
    game = review.game
    used = review.tables_used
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
        review.report(f'No step uses the table "{table.name}".', fix, table.where(), warning=True)
