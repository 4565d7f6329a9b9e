"""A table whose entries each get a picture and room of their own, in the book and on the site."""

import re
from collections import Counter
from typing import NamedTuple

from generator.content.dice.die_ranges import Span
from generator.content.game import Game
from generator.content.model.entries import Entry, Table
from generator.content.pictures.cards import CardPictures
from generator.views.entries import EntryView
from generator.views.rolled_details import Result, RolledLines


class Detail(NamedTuple):
    label: str
    die: str  # for a list that is rolled
    results: tuple[Result, ...]  # none, if the entry lacks a detail that most of its neighbours have


class FeaturedEntry(NamedTuple):
    about: EntryView
    rolls: str
    picture: str
    initial: str  # stands in for the picture
    details: tuple[Detail, ...]


class FeaturedTable(NamedTuple):
    table: Table
    die: str
    entries: tuple[FeaturedEntry, ...]
    spare: Result | None  # the faces that no entry has


def featured_table(game: Game, table: Table) -> FeaturedTable | None:
    """For a table with details to roll, or most of whose entries have both details and a picture."""
    entries, ranges = table.entries, table.ranges
    if not any(entry.details for entry in entries) or any(entry.leads_on for entry in entries):
        return None
    pictures = CardPictures(game.folder)
    illustrated = sum(bool(entry.details and pictures.of(entry.name)) for entry in entries)
    if not table.rolled_details and 2 * illustrated <= len(entries):
        return None
    labels = Counter(label for entry in entries for label in entry.details)
    usual = [label for label, count in labels.items() if 2 * count > len(entries)]

    def featured(entry: Entry, span: Span | None) -> FeaturedEntry:
        about = EntryView(game, entry)
        details = [_detail(label, lines) for label, lines in about.details]
        for at, label in enumerate(usual):
            if not entry.detail(label):  # its blank stands where its neighbours have it
                later = (n for n, detail in enumerate(details) if detail.label in usual[at:])
                details.insert(next(later, len(details)), Detail(label, "", ()))
        picture = pictures.of(entry.name)
        return FeaturedEntry(about, str(span or ""), picture, _initial(game, entry.name), tuple(details))

    spans = ranges.spans if ranges else [entry.range for entry in entries]
    spare = game.labels("your_choice" if game.lookup.may_be_chosen_from(table) else "roll_again")
    return FeaturedTable(
        table,
        game.spell_out(die) if (die := ranges.die if ranges else table.die) else "",
        tuple(map(featured, entries, spans)),
        Result(str(ranges.again), (), spare) if ranges and ranges.again else None,
    )


def _detail(label: str, lines: tuple[str, ...]) -> Detail:
    if isinstance(lines, RolledLines):
        return Detail(label, lines.die, lines.results)
    return Detail(label, "", tuple(Result("", (), line) for line in lines))


def _initial(game: Game, name: str) -> str:
    words: list[str] = re.findall(r"\w+'?", name.replace("’", "'")) or [name]
    return next((word for word in words if word.lower() not in game.labels.listed("articles")), words[0])[0].title()
