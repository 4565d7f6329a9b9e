"""A table whose entries each get a picture and room of their own, in the book and on the site."""

import re
from collections import Counter
from typing import NamedTuple

from generator.content.dice.die_ranges import Span
from generator.content.game import Game
from generator.content.model.entries import Entry, Table
from generator.content.pictures.cards import CardPictures
from generator.views.details import DetailView, RollResult
from generator.views.entries import EntryView


class FeaturedEntry(NamedTuple):
    about: EntryView
    rolls: str
    picture: str
    initial: str  # It stands in for a missing picture.
    details: tuple[DetailView, ...]  # One has no lines if the entry lacks a detail that most of its neighbours have.


class FeaturedTable(NamedTuple):
    table: Table
    die: str
    entries: tuple[FeaturedEntry, ...]
    spare: RollResult | None  # It has the faces that no entry has.


def featured_table(game: Game, table: Table) -> FeaturedTable | None:
    """Return the table as a featured one, or None if it is an ordinary table."""
    if not _is_featured(game, table):
        return None
    entries, ranges, pictures = table.entries, table.ranges, CardPictures(game.folder)
    labels = Counter(label for entry in entries for label in entry.details)
    usual = [label for label, count in labels.items() if 2 * count > len(entries)]

    def featured(entry: Entry, span: Span | None) -> FeaturedEntry:
        about, picture = EntryView(game, entry), pictures.of(entry.name)
        return FeaturedEntry(about, str(span or ""), picture, _initial(game, entry.name), _with_blanks(about, usual))

    spans = ranges.spans if ranges else [entry.range for entry in entries]
    die = ranges.die if ranges else table.die
    spare = game.labels("your_choice" if game.lookup.may_be_chosen_from(table) else "roll_again")
    return FeaturedTable(
        table,
        game.spell_out(die) if die else "",
        tuple(map(featured, entries, spans)),
        RollResult(str(ranges.again), (), spare) if ranges and ranges.again else None,
    )


def _is_featured(game: Game, table: Table) -> bool:
    """Say whether the table has details to roll, or most of its entries have both details and a picture."""
    entries = table.entries
    if not any(entry.details for entry in entries) or any(entry.leads_on for entry in entries):
        return False
    pictures = CardPictures(game.folder)
    illustrated = [entry for entry in entries if entry.details and pictures.of(entry.name)]
    return bool(table.rolled_details) or 2 * len(illustrated) > len(entries)


def _with_blanks(about: EntryView, usual: list[str]) -> tuple[DetailView, ...]:
    """Return the entry's details, with a blank for each usual one that it lacks, where its neighbours have that."""
    details = list(about.details)
    for at, label in enumerate(usual):
        if not about.entry.detail(label):
            later = (n for n, detail in enumerate(details) if detail.label in usual[at:])
            details.insert(next(later, len(details)), DetailView(label, ()))
    return tuple(details)


def _initial(game: Game, name: str) -> str:
    """Return the first letter of the name, passing over any article."""
    words: list[str] = re.findall(r"\w+'?", name.replace("’", "'")) or [name]
    return next((word for word in words if word.lower() not in game.labels.listed("articles")), words[0])[0].title()
