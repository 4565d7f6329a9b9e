"""What the search page looks through: the words of everything that a link can land on."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from generator.content.game import Game
from generator.content.markdown.plain import plain_text
from generator.content.model.base import Part
from generator.content.model.prose import Section
from generator.pages.book import appendix, index
from generator.views.characters import CharacterView
from generator.views.entries import EntryView
from generator.views.rules import band_range, check_roll, printed_steps, rule_notes


class SearchPassage(NamedTuple):
    anchor: str
    title: str
    text: str
    terms: Sequence[str] = ()  # under which the index lists it


def search_passages(game: Game, placed: Mapping[Part, str], party: Sequence[CharacterView]) -> list[SearchPassage]:
    """`placed` has the id of each part that the book prints."""
    terms: dict[str, list[str]] = {}
    for words, anchor in (term for _, group in index(game, placed) for term in group):
        terms.setdefault(anchor, []).append(words)
    found = [
        SearchPassage(placed[part], title, " ".join(filter(None, texts)), terms.get(placed[part], ()))
        for part, (title, *texts) in _book(game, placed)
        if part in placed
    ]
    notes = appendix(game, placed)
    for label in ("rulings", "additions", "wholly_ours"):
        text = " ".join(f"{note.name} {plain_text(game, note.text)}" for note in getattr(notes, label))
        found.append(SearchPassage(f"back.{label}", game.labels(label), text))
    for number, view in enumerate(party, 1):
        names = ", ".join([*view.feature_counts, *(item.name for item in view.items)])
        found.append(SearchPassage(f"member.{number}", view.character.name or str(number), names))
    return found


def _book(game: Game, placed: Mapping[Part, str]) -> Iterator[tuple[Part, Iterable[str]]]:
    """Each part with its title and its words."""
    settings, plain = game.settings, partial(plain_text, game)
    yield from ((part, (part.name, plain(part.text))) for part in placed if isinstance(part, Section))
    for table in game.tables.values():
        views = [EntryView(game, entry) for entry in table.everything() if entry.name]
        # Bare names and prices have no place of their own to land on.
        rows = (f"{v.entry.name} {v.facts()}".strip() for v in views if v.entry not in placed)
        yield table, (table.heading, plain(table.text), "; ".join(rows))
        for view in (view for view in views if view.entry in placed):
            details = (f"{label}: {' '.join(map(plain, lines))}" for label, lines in view.details)
            yield view.entry, (view.entry.name, view.facts(), plain(view.text), *details)
    for check in settings.checks:
        yield check, (check.name, check_roll(game, check), plain(check.text))
        yield from (
            (band, (band.name, band_range(game, check, band), plain(band.text or band.brief))) for band in check.bands
        )
        yield from ((rule, (rule.name, plain(text))) for rule, text in rule_notes(game, check))
    for steps in (settings.creation, settings.level_up):
        yield from ((step, (step.name or plain(text), plain(text))) for step, text in printed_steps(game, steps))
    yield from ((variant, (name, plain(variant.text))) for name, variant in settings.variants.items())
