"""What the search page looks through: the words of everything that a link can land on."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from generator.common.names import key
from generator.content.game import Game
from generator.content.model.base import Part
from generator.content.model.entries import Entry
from generator.content.model.prose import Section
from generator.content.references import Embed, references_in
from generator.pages.book.index import appendix, index
from generator.pages.site.marks import page_of
from generator.pages.text.facts import facts_line
from generator.views.characters import CharacterView
from generator.views.entries import EntryView
from generator.views.plain_text import plain_text
from generator.views.rules import band_range, check_roll, printed_steps, rule_notes
from generator.views.variants import optional_rules


class SearchPassage(NamedTuple):
    anchor: str
    title: str
    text: str = ""
    figure: str = ""  # A range, a roll or a price is shown beside the title.
    terms: Sequence[str] = ()  # These are other names for it, such as those in the index.
    context: str = ""  # These words, such as its table's name, are not shown but may narrow a search.
    totals: tuple[int | None, int | None] | None = None  # These are the lowest and the highest roll that give it.
    is_rule: bool = True

    def facts(self) -> dict[str, object]:
        """Return the fields that search.js needs: the text, and any other that is not empty, except the anchor."""
        return {name: fact for name, fact in self._asdict().items() if name == "text" or (fact and name != "anchor")}


def search_passages(game: Game, placed: Mapping[Part, str], party: Sequence[CharacterView]) -> list[SearchPassage]:
    """Return all that can be searched. `placed` has the id of each part that the site prints."""
    indexed: dict[str, list[str]] = {}
    for words, anchor in (term for _, group in index(game, placed) for term in group):
        indexed.setdefault(anchor, []).append(words)
    found = [
        passage._replace(terms=list(dict.fromkeys([*passage.terms, *indexed.pop(passage.anchor, ())])))
        for passages in (_sections, _tables, _checks, _rest_of_the_rules)
        for passage in passages(game, placed)
        if passage.anchor
    ]
    notes = appendix(game, placed)
    for label in ("rulings", "additions"):
        text = " ".join(f"{note.name} {plain_text(game, note.text)}" for note in getattr(notes, label))
        found.append(SearchPassage(f"back.{label}", game.labels(label), text, is_rule=False))
    credit = plain_text(game, game.settings.credits)
    found.append(SearchPassage("back.credits", game.labels("credits"), credit, is_rule=False))
    for number, view in enumerate(party, 1):
        names = ", ".join([*view.feature_counts, *(held.title for held in (*view.conditions, *view.items))])
        title = view.character.name or str(number)
        found.append(SearchPassage(f"site.{page_of(view.character)}", title, names, is_rule=False))
    return found


def _sections(game: Game, placed: Mapping[Part, str]) -> Iterator[SearchPassage]:
    """Yield the book's sections. One that prints the steps also answers to their usual name."""
    settings = game.settings
    usual = (("making_a_character", settings.creation), ("gaining_a_level", settings.level_up))
    for part, anchor in placed.items():
        if isinstance(part, Section):
            shown = [embed.target for embed in references_in(game, part.text) if isinstance(embed, Embed)]
            terms = [game.labels(label) for label, steps in usual if any(target is steps for target in shown)]
            terms += (plain_text(game, words) for words in part.index)  # The index may list these at another place.
            yield SearchPassage(anchor, part.name, plain_text(game, part.text), terms=terms)


def _tables(game: Game, placed: Mapping[Part, str]) -> Iterator[SearchPassage]:
    for table in game.tables.values():
        anchor, bare = placed.get(table, ""), []
        for entry in (entry for entry in table.everything() if entry.name):
            # A price list's rows have no ids, so they land on their table.
            if entry in placed or entry.price is not None:
                yield _entry(game, entry, placed.get(entry, anchor), table.heading)
            else:
                bare.append(plain_text(game, entry.name))
        yield SearchPassage(anchor, table.heading, f"{plain_text(game, table.text)} {'; '.join(bare)}".strip())


def _entry(game: Game, entry: Entry, anchor: str, heading: str) -> SearchPassage:
    view, plain, kind = EntryView(game, entry), partial(plain_text, game), game.kinds.get(key(entry.kind))
    details = (f"{detail.label}: {' '.join(map(plain, detail.lines))}" for detail in view.details)
    context = [heading]
    if kind:
        context.append(kind.name)
    if entry.price is not None:
        context.append(game.labels("price"))
    text = " ".join([plain(view.text), *details]).strip()
    return SearchPassage(anchor, entry.name, text, facts_line(view), context=" ".join(filter(None, context)))


def _checks(game: Game, placed: Mapping[Part, str]) -> Iterator[SearchPassage]:
    plain = partial(plain_text, game)
    for check in game.settings.checks:
        roll = check_roll(game, check)
        yield SearchPassage(placed.get(check, ""), check.name, plain(check.text), roll)
        context = f"{check.name} {roll} {game.labels('attack_roll')}"
        for band in check.bands:
            totals = (band.range.low, band.range.high) if band.range else None
            text, figure = plain(band.text or band.brief), band_range(game, check, band)
            yield SearchPassage(placed.get(band, ""), band.name, text, figure, context=context, totals=totals)
        for rule, text in rule_notes(game, check):
            yield SearchPassage(placed.get(rule, ""), rule.name, plain(text), context=context)


def _rest_of_the_rules(game: Game, placed: Mapping[Part, str]) -> Iterator[SearchPassage]:
    settings, plain, t = game.settings, partial(plain_text, game), game.labels
    for steps, label in ((settings.creation, "making_a_character"), (settings.level_up, "gaining_a_level")):
        for step, text in printed_steps(game, steps):
            yield SearchPassage(placed.get(step, ""), step.name or plain(text), plain(text), context=t(label))
    for rule in optional_rules(game):
        yield SearchPassage(placed.get(rule.variant, ""), rule.name, plain(rule.text), context=t("variants"))
    yield from (_entry(game, attack, placed.get(attack, ""), t("attacks")) for attack in settings.sheet.attacks)
    for roll, view in zip(settings.sheet.rolls, CharacterView(game, None).rolls, strict=True):
        total = f"{view.total} + …" if view.unfinished else view.total
        yield SearchPassage(placed.get(roll, ""), roll.name, plain(roll.text), total)
    if settings.sheet.text:
        yield SearchPassage("back.every-sheet", t("site_every_sheet"), plain(settings.sheet.text))
