"""A table whose entries each get a picture and room of their own, in the book and on the site."""

import re
from collections import Counter
from typing import NamedTuple

from generator.common.names import key, slug
from generator.content.die_ranges import DieRanges, Span, fairest_die, ranges_by_weight
from generator.content.game import Game
from generator.content.model.entries import Entry, Table
from generator.content.pictures import card_pictures
from generator.views.entries import EntryView


class Result(NamedTuple):
    label: str  # the rolls that give it, if any do
    pips: tuple[int, ...]  # the same as faces of a d6, where that is short
    text: str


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
    pictures = card_pictures(game.folder)
    illustrated = sum(bool(entry.details) and slug(entry.name) in pictures for entry in entries)
    if not table.rolled_details and 2 * illustrated <= len(entries):
        return None
    labels = Counter(label for entry in entries for label in entry.details)
    usual = [label for label, count in labels.items() if 2 * count > len(entries)]

    def featured(entry: Entry, span: Span | None) -> FeaturedEntry:
        about = EntryView(game, entry)
        details = [_detail(game, table, label, lines) for label, lines in about.details]
        details += (Detail(label, "", ()) for label in usual if not entry.detail(label))
        picture = pictures.get(slug(entry.name), "")
        return FeaturedEntry(about, str(span or ""), picture, _initial(game, entry.name), tuple(details))

    spans = ranges.spans if ranges else [entry.range for entry in entries]
    spare = game.labels("your_choice" if game.lookup.may_be_chosen_from(table) else "roll_again")
    return FeaturedTable(
        table,
        game.spell_out(die) if (die := ranges.die if ranges else table.die) else "",
        tuple(map(featured, entries, spans)),
        Result(str(ranges.again), (), spare) if ranges and ranges.again else None,
    )


def _detail(game: Game, table: Table, label: str, lines: tuple[str, ...]) -> Detail:
    rolled = {key(name).removesuffix("s") for name in table.rolled_details}
    if len(lines) < 2 or key(label).removesuffix("s") not in rolled:
        return Detail(label, "", tuple(Result("", (), line) for line in lines))
    ranges = ranges_by_weight(fairest_die(len(lines), game.settings.dice), [1] * len(lines))
    rows = list(zip(ranges.spans, lines, strict=True))
    rows += [(ranges.again, game.labels("roll_again"))] if ranges.again else []
    results = (Result(str(span), _pips(ranges, span), line) for span, line in rows)
    return Detail(label, game.spell_out(ranges.die), tuple(results))


def _pips(ranges: DieRanges, span: Span) -> tuple[int, ...]:
    is_short = ranges.die.name == "d6" and len(ranges.spans) > 2
    return tuple(face for face in ranges.die.faces if face in span) if is_short else ()


def _initial(game: Game, name: str) -> str:
    words: list[str] = re.findall(r"\w+'?", name.replace("’", "'")) or [name]
    return next((word for word in words if word.lower() not in game.labels.listed("articles")), words[0])[0].title()
