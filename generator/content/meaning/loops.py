"""Things that wait on each other forever: tables, formulas and sections."""

from collections.abc import Iterable, Iterator, Mapping
from graphlib import CycleError, TopologicalSorter

from generator.content.game import Game
from generator.content.meaning.review import Review
from generator.content.model.entries import Entry
from generator.content.names import key
from generator.content.references import REFERENCE


def review(review: Review) -> None:
    game = review.game
    _endless_tables(review)
    formulas = {name: map(key, value.formula.names) for name, value in game.values.items() if value.formula}
    if loop := _cycle(formulas):
        cause = f"These values are worked out from each other in a loop: {' → '.join(loop)}."
        review.report(cause, "Take one out of another's formula.", game.values[loop[0]].where("formula"))
    shown = {name: _sections_shown(section.text) for name, section in game.sections.items()}
    if loop := _cycle(shown):
        cause = f"These sections show each other in a loop: {' → '.join(loop)}."
        review.report(cause, "Delete one of the [[section: …]] lines.", game.sections[loop[0]].where("text"))


def _cycle(needs: Mapping[str, Iterable[str]]) -> list[str]:
    try:
        TopologicalSorter(needs).prepare()
    except CycleError as error:
        return list(reversed(error.args[1]))
    return []


def _sections_shown(text: str) -> Iterator[str]:
    parts = (inside.partition(":") for inside in REFERENCE.findall(text))
    return (key(name) for verb, _, name in parts if key(verb) == "section")


def _endless_tables(review: Review) -> None:
    """A table may lead back to itself, so long as some entry offers a way out."""
    game = review.game
    ways_out = {
        name: [_tables_needed(game, entry) for entry in table.everything() if not entry.options]
        for name, table in game.tables.items()
    }
    endless = {name for name, ways in ways_out.items() if ways}
    while ending := {name for name in endless if any(endless.isdisjoint(way) for way in ways_out[name])}:
        endless -= ending
    if loop := _cycle({name: sorted(endless & ways_out[name][0]) for name in sorted(endless)}):
        cause = f"These tables roll on each other forever, in a loop: {' → '.join(loop)}."
        first = game.tables[loop[0]].entries[0]
        review.report(cause, "Give one of them an entry that ends the rolling.", first.where("goto"))


def _tables_needed(game: Game, entry: Entry) -> set[str]:
    steps = [step for step in entry.then if not step.condition]
    written = REFERENCE.findall(" ".join([entry.name, *(step.source for step in steps)]))
    return set(map(key, [entry.goto, *written, *(step.table for step in steps)])) & game.tables.keys()
