"""All that the players' book and sheets say of the rules, as plain words that two editions can be compared by."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from generator.common.names import key
from generator.content.figures import printed
from generator.content.game import Game
from generator.content.model.base import Marked, Part
from generator.content.model.checks import Check
from generator.content.model.entries import Entry, Table
from generator.content.model.formula import Formula
from generator.content.model.prose import Chapter
from generator.content.references import Embed, references_in, without_references
from generator.views.entries import EntryView
from generator.views.formulas import in_words
from generator.views.plain_text import plain_text
from generator.views.rules import band_range, check_roll, printed_steps, rule_notes
from generator.views.variants import optional_rules

BETWEEN = " · "


class Passage(NamedTuple):
    title: str
    within: str  # This is the name of its chapter, table or check.
    text: str
    parts: tuple[Part, ...]  # It is printed with the first of these that the book has.
    is_row: bool = False
    page: int = 0  # It is 0 until the book is laid out, or if the book does not have it.


def passages(game: Game, chapters: Sequence[Chapter], withheld: Collection[str] = ()) -> list[Passage]:
    """Return the passages of the game with these chapters, less any thing whose name has a `withheld` key."""
    texts = (part.text for chapter in chapters for part in chapter.written)
    embeds = (found for text in texts for found in references_in(game, text) if isinstance(found, Embed))
    shown = {embed.target for embed in embeds if isinstance(embed.target, Table) and not embed.column}
    found = list(_sections(game, chapters))
    # A table that is typed in the book's Markdown is among the words of its section.
    for table in game.tables.values():
        if table in shown and not table.typed_in and key(table.name) not in withheld:
            found += _table(game, table, withheld)
    for check in game.settings.checks:
        found += _check(game, check)
    found += (*_steps(game), *_sheet(game))
    for rule in optional_rules(game):
        found.append(_passage(game, rule.name, game.labels("variants"), [rule.text], rule.variant))
    return [passage for passage in found if key(passage.title) not in withheld]


def _passage(game: Game, title: str, within: str, texts: Sequence[str], *parts: Part) -> Passage:
    """Return the passage that says these texts, and then any ruling that the book's appendix has on it."""
    rulings = parts[0].ruling if parts and isinstance(parts[0], Marked) and not game.settings.my_game else ()
    words = BETWEEN.join(filter(None, map(partial(plain_text, game), (*texts, *rulings))))
    return Passage(without_references(game, title), within, words, parts)


def _sections(game: Game, chapters: Sequence[Chapter]) -> Iterator[Passage]:
    for chapter in chapters:
        for part in chapter.written:
            yield _passage(game, part.name, "" if part is chapter else chapter.name, [part.text], part, chapter)


def _table(game: Game, table: Table, withheld: Collection[str]) -> Iterator[Passage]:
    """Yield the table with its rolls and its bare names, and then each entry that says more than its name."""
    if table.prints_as_typed:
        rows = (" | ".join(row.cells) for row in (table.grid.head, *table.grid.rows))
        yield _passage(game, table.heading, "", [table.text, *rows], table)
        return
    entries = {entry: _entry(game, entry, table) for entry in table.everything() if key(entry.name) not in withheld}
    if table.ranges:
        rolls = zip(table.ranges.spans, table.entries, strict=True)
        listed = [game.spell_out(table.ranges.die)]
        listed += (f"{span}: {entry.title}" for span, entry in rolls if entries.keys() >= {*entry.with_options()})
    else:
        listed = sorted(passage.title for passage in entries.values() if not passage.text)
    about = _passage(game, table.heading, "", [table.text], table)
    yield about._replace(text=BETWEEN.join(filter(None, [about.text, *map(partial(without_references, game), listed)])))
    yield from (passage for passage in entries.values() if passage.text)


def _entry(game: Game, entry: Entry, table: Table | None = None) -> Passage:
    view, t = EntryView(game, entry), game.labels
    texts = [*view.each_fact(), view.attack_roll, view.text]
    for detail in view.details:
        results = (f"{result.label} {result.text}" for result in detail.results)
        texts.append(f"{detail.label}: {detail.die} {'; '.join(results)}")
    if goto := game.tables.get(key(entry.goto)):
        texts.append(f"{t('roll_on')} {goto.heading}.")
    if not table:
        return _passage(game, entry.name, t("attacks"), texts, entry)
    return _passage(game, entry.name, table.heading, texts, entry, table)._replace(is_row=True)


def _check(game: Game, check: Check) -> Iterator[Passage]:
    yield _passage(game, check.name, "", [check_roll(game, check), check.text], check)
    for band in check.bands:
        yield _passage(game, band.name, check.name, [band_range(game, check, band), band.text or band.brief], band)
    for rule, text in rule_notes(game, check):
        yield _passage(game, rule.name, check.name, [text], rule, check)


def _steps(game: Game) -> Iterator[Passage]:
    for label, steps in (("making_a_character", game.settings.creation), ("gaining_a_level", game.settings.level_up)):
        for step, text in printed_steps(game, steps):
            yield _passage(game, step.name or game.labels(label), game.labels(label), [text], step)


def _sheet(game: Game) -> Iterator[Passage]:
    """Yield the rules that sheets print or follow, which the book need not have."""
    settings, t = game.settings, game.labels
    within = t("sheet")
    for value in game.values_and_slots.values():
        if not value.hidden:
            most = t("at_most", number=_sum(game, value.most)) if value.most else ""
            boxes = t("changes_boxes", count=value.boxes) if value.boxes else ""
            yield _passage(game, value.name, within, [_sum(game, value.formula), most, boxes, value.text], value)
    for roll in settings.sheet.rolls:
        total = " + ".join(filter(None, [game.spell_out(roll.dice) if roll.dice else "", _sum(game, roll.plus)]))
        yield _passage(game, roll.name, within, [total, roll.text], roll)
    yield from (_entry(game, attack) for attack in settings.sheet.attacks)
    yield from (_passage(game, kind.name, within, [kind.text]) for kind in game.kinds.values() if kind.text)
    if settings.modifier:
        yield _passage(game, t("modifier"), within, [_sum(game, settings.modifier)])
    if settings.sheet.text:
        yield _passage(game, t("site_every_sheet"), within, [settings.sheet.text])


def _sum(game: Game, formula: Formula | None) -> str:
    return (in_words(game, formula) or printed(game, "", formula)) if formula else ""
