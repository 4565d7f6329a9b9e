"""Tables, formulas and sections that wait on each other forever, or multiply past all reason."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter

from generator.common import limits
from generator.common.errors import Mistake
from generator.common.names import key
from generator.content.figures import Extreme, figure
from generator.content.game import Game
from generator.content.markdown.reference_syntax import REFERENCE
from generator.content.model.entries import Entry, Table
from generator.content.model.formula import Formula
from generator.content.validation.rules import formulas_of
from generator.content.validation.validator import Validator

Needs = Mapping[str, Sequence[str]]
_ROW_LENGTH = 40  # what a row costs to print, in characters, beside its text


def validate(validator: Validator) -> None:
    if validator.every(Table):
        _endless_tables(validator)
    if validator.is_for_players:
        _values(validator)
    _sections(validator)


def _values(validator: Validator) -> None:
    values = validator.game.values_and_slots
    formulas = {name: [f for f in (v.formula, v.most, v.least) if f and f.names] for name, v in values.items()}
    needs = {name: [key(n) for formula in own for n in formula.names] for name, own in formulas.items() if own}
    for formula in (formula for part in validator.parts for formula in formulas_of(part)):
        for path in (name for name in formula.names if "." in name):
            formulas[key(path)] = [formula]
            needs[key(path)] = list(map(key, _names_behind(validator.game, path)))
    if loop := _cycle(needs):
        cause = f"These values are worked out from each other in a loop: {' → '.join(loop)}."
        validator.report(cause, "Take one out of another's formula.", formulas[loop[0]][0].place)
    elif name := _too_much(needs, dict.fromkeys(needs, 1), limits.VALUE_STEPS):
        cause = f"Working this out goes past the limit of {limits.VALUE_STEPS} formulas, or {limits.CHAIN} deep."
        validator.report(cause, "Use fewer values in between.", formulas[name][0].place)


def _names_behind(game: Game, path: str) -> list[str]:
    """Return the names that a formula must look up in order to read this figure."""
    with suppress(Mistake):  # It is reported with its formula.
        match figure(game, path):
            case Formula(names=names):
                return list(names)
            case Extreme(dice):
                return [name for name, _ in dice.uses()]
    return []


def _sections(validator: Validator) -> None:
    game = validator.game
    needs = {name: list(_shown(section.text, "section")) for name, section in game.sections.items()}
    if loop := _cycle(needs):
        cause = f"These sections show each other in a loop: {' → '.join(loop)}."
        validator.report(cause, "Delete one of the [[section: …]] lines.", game.sections[loop[0]].where("text"))
        return
    rows = {name: sum(_ROW_LENGTH + len(e.text) for e in table.everything()) for name, table in game.tables.items()}

    def length(text: str) -> int:
        return len(text) + sum(rows.get(n) or rows.get(n.rpartition(".")[0], 0) for n in _shown(text, "table"))

    # The empty name stands for the whole game.
    texts = [passage.text for passage in validator.passages if "[[" in passage.text]
    lengths = {name: length(section.text) for name, section in game.sections.items()} | {"": sum(map(length, texts))}
    needs[""] = [name for text in texts for name in _shown(text, "section") if name]
    if (name := _too_much(needs, lengths, limits.SHOWN_LENGTH)) is not None:
        cause = f"What is shown goes past the limit of {limits.SHOWN_LENGTH:,} characters, or {limits.CHAIN} deep."
        part = game.sections.get(name) or next(iter(game.book), game.settings)
        validator.report(cause, "Use fewer [[table: …]] and [[section: …]] lines.", part.where("text"))


def _cycle(needs: Needs) -> list[str]:
    """Return the names along one loop, with the first repeated at the end, or an empty list if there is none."""
    try:
        TopologicalSorter(needs).prepare()
    except CycleError as error:
        return list(reversed(error.args[1]))
    return []


def _too_much(needs: Needs, own: Mapping[str, int], most: int) -> str | None:
    """Return the first name that is too large or too deep once all that it needs is counted in, or None."""
    sizes: dict[str, int] = {}
    depths: dict[str, int] = {}
    for name in TopologicalSorter(needs).static_order():
        sizes[name] = own.get(name, 0) + sum(sizes[other] for other in needs.get(name, ()))
        depths[name] = max((depths[other] + 1 for other in needs.get(name, ())), default=0)
        if sizes[name] > most or depths[name] > limits.CHAIN:
            return name
    return None


def _shown(text: str, verb: str) -> Iterator[str]:
    """Yield the key of each thing that the text shows with [[VERB: name]]."""
    parts = (inside.partition(":") for inside in REFERENCE.findall(text))
    return (key(name) for word, _, name in parts if key(word) == verb and key(name))


def _endless_tables(validator: Validator) -> None:
    """Report tables that roll on each other forever. One may lead back to itself if some entry is a way out."""
    game = validator.game
    ways_out = {
        name: [_tables_needed(game, entry) for entry in table.everything() if not entry.options]
        for name, table in game.tables.items()
    }
    endless = {name for name, ways in ways_out.items() if ways}
    waiting_on: dict[str, list[tuple[str, set[str]]]] = {}
    for name, ways in ways_out.items():
        for way in ways:
            way &= endless
            for other in way:
                waiting_on.setdefault(other, []).append((name, way))
    ending = [name for name in endless if not all(ways_out[name])]
    while ending:
        ended = ending.pop()
        endless.discard(ended)
        for name, way in waiting_on.pop(ended, ()):
            way.discard(ended)
            if not way:
                ending.append(name)
    loop = _cycle({name: sorted(ways_out[name][0]) for name in sorted(endless)})
    if loop and validator.whole(*(game.tables[name] for name in loop)):
        cause = f"These tables roll on each other forever, in a loop: {' → '.join(loop)}."
        first = game.tables[loop[0]].entries[0]
        validator.report(cause, "Give one of them an entry that ends the rolling.", first.where("goto"))


def _tables_needed(game: Game, entry: Entry) -> set[str]:
    """Return the keys of the tables that gaining this entry always rolls on."""
    if not (entry.goto or entry.then or "[[" in entry.name):  # This is so of most rows.
        return set()
    steps = [step for step in entry.then if not step.condition]
    written = REFERENCE.findall(" ".join([entry.name, *(step.source for step in steps)]))
    return set(map(key, [entry.goto, *written, *(step.table for step in steps)])) & game.tables.keys()
