"""Carrying out a game's steps on a character."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple, TypeVar

from generator.content.model.entries import Entry, Improvement
from generator.content.model.steps import NAME_NOTE, Step
from generator.content.names import key
from generator.rules import numbers
from generator.rules.character import Holding
from generator.rules.choosers import Option, decide
from generator.rules.picking import Pick
from generator.rules.workbench import Workbench
from generator.rules.writing import assemble


class _Within(NamedTuple):
    """The entry whose `then` steps are running."""

    holding: Holding | None = None  # takes the notes
    gained: Holding | None = None  # what the character itself holds: `holding`, or what that is a part of
    depth: int = 0


_TOP = _Within()
T = TypeVar("T")


def run(bench: Workbench, steps: Iterable[Step], within: _Within = _TOP) -> None:
    for step in steps:
        # The level moves on while a step waits, so its formulas must see the level that it belongs to.
        if step.later:
            bench.later.append(partial(_do_at, bench.character.level, bench, step, within))
        else:
            _do(bench, step, within)


def finish(bench: Workbench) -> None:
    """Attach improvements, then do the steps that waited."""
    _attach_improvements(bench)
    while bench.later:
        bench.later.pop(0)()
    _attach_improvements(bench)


def _do_at(level: int, bench: Workbench, step: Step, within: _Within) -> None:
    reached, bench.character.level = bench.character.level, level
    _do(bench, step, within)
    bench.character.level = reached


def _do(bench: Workbench, step: Step, within: _Within) -> None:
    if step.condition and not bench.sums(within.gained).holds(step.condition):
        return
    drawn: set[Entry] = set()  # a step done several times does not note one entry twice
    for _ in range(step.times):
        bench.spend(step, within.depth)
        match step.verb:
            case "roll" | "add":
                numbers.add(bench, step)
            case "assign":
                numbers.assign(bench, step)
            case "swap":
                numbers.swap(bench, step)
            case "pick" | "choose":
                pick = Pick(bench, step, drawn)
                entry = pick.from_table(bench.game.tables[key(step.table)])
                _gain(pick, entry, within)
                if entry and not entry.repeat:
                    drawn.add(entry)
            case "give":
                for name in step.give:
                    pick, entry = Pick(bench, step), bench.game.entry(name, anywhere=True)
                    _gain(pick, pick.settle(entry) if entry else None, within)
            case "write":
                _write(bench, step, within)


def _gain(pick: Pick, entry: Entry | None, within: _Within) -> None:
    if entry is None:
        return
    bench, step, depth = pick.bench, pick.step, within.depth + 1
    holding = Holding(entry, assemble(bench, entry.name))
    if bench.chooser:
        bench.tell(step.into or bench.game.tables[key(entry.table)].heading, holding.name)
    if not step.into:
        holding.kind = key(step.kind or entry.kind)
        bench.character.holdings.append(holding)
        inner = _Within(holding, holding, depth)
    elif within.holding:
        _note(within.holding.parts, step.into, holding)
        inner = _Within(holding, within.gained, depth)
    else:
        _note(bench.character.notes, step.into, holding.name)
        inner = _Within(depth=depth)
    for row in (*pick.passed, entry):
        run(bench, row.then, inner)


def _write(bench: Workbench, step: Step, within: _Within) -> None:
    character = bench.character
    is_name = key(step.write) == NAME_NOTE and not within.holding
    if is_name and character.name:
        return
    label = f"{within.holding.name}: {step.write}" if within.holding else step.write
    text = bench.chooser.write(bench.game.labels("name") if is_name else label) if bench.chooser else None
    if not text:
        formula = step.formula
        text = str(formula.evaluate(bench.sums(within.gained).look_up)) if formula else assemble(bench, step.source)
        bench.tell(label, text)
    if is_name:
        character.name = text
    else:
        _note(within.holding.notes if within.holding else character.notes, step.write, text)


def _note(notes: dict[str, T], label: str, value: T) -> None:
    """A label used again gets a number, so that nothing is written over."""
    free, number = label, 1
    while free in notes:
        number += 1
        free = f"{label} {number}"
    notes[free] = value


def _attach_improvements(bench: Workbench) -> None:
    for holding in bench.character.holdings:
        if holding.entry.improves and not holding.target:
            holding.target = _improved_item(bench, holding.name, holding.entry.improves)


def _improved_item(bench: Workbench, owner: str, improves: Improvement) -> str:
    """One that the character carries, unless the player asks for another."""

    def named(entry: Entry, name: str) -> str:
        return (entry.counts_as if improves.damage else "") or name

    carried = [named(i.entry, i.name) for i in bench.character.items if i.answers_to(improves.what)]

    def offered() -> list[str]:
        # A kind of weapon can be favored before one is found; a supply needs something to supply.
        others = bench.game.gainable if improves.damage or not carried else ()
        return list(dict.fromkeys([*carried, *(named(e, e.name) for e in others if key(improves.what) in e.marks)]))

    chosen = decide(bench.chooser, lambda: f"{owner}: {improves.label}", offered, Option)
    return chosen or next(iter(carried), "")
