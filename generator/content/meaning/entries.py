"""Tables and their entries: what they name exists, and no name stands twice."""

from generator.content.meaning.review import Review
from generator.content.model.entries import Entry
from generator.content.model.settings import Settings
from generator.content.model.steps import Step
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
    if review.table(settings.stats, settings.where("stats")) and not game.stats:
        review.report("This game has no stats.", "Add some to that table.", settings.where("stats"))
    for name, declared in settings.tables.items():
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
    for name in entry.bonus:
        review.number(name, place.find(name) if (place := entry.where("bonus")) else None)
    if entry.improves:
        review.findable(entry.improves.what, entry.improves.where("what"))
    if entry.armor is not None and entry.hp is None:
        fix = f'For armor that a character wears, write "bonus: {{armor: {entry.armor}}}".'
        review.report('"armor" is for creatures, and this has no hp.', fix, entry.where("armor"))


def _misnamed_files(review: Review) -> None:
    """A table that nothing uses is printed at the back of the book; beside a near twin it is likely a slip."""
    game = review.game
    used = {key(step.table) for step in review.every(Step)} | {key(e.goto) for e in review.every(Entry)}
    used = (used | set(map(key, game.settings.tables))) & set(game.tables)
    for name, table in game.tables.items():
        if name not in used and (near := closest(name, used, cutoff=0.8)) and not review.swamped:
            place = game.tables[near].where()
            fix = f'Did you mean "{near}"? Move these entries to {place.file if place else near}.'
            review.report(f'No step uses the table "{table.name}".', fix, table.where(), warning=True)
