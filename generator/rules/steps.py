"""Carrying out a game's steps on a character."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from generator.common.names import key
from generator.content.model.entries import Entry, Improvement, Table
from generator.content.model.steps import NAME_NOTE, Step
from generator.content.tables.grid import plain
from generator.content.tables.taking import cells_under, steps_to_take
from generator.rules import number_steps
from generator.rules.character import HeldEntry
from generator.rules.draft import Draft, Option, decide
from generator.rules.picking import Pick, rolled_text, tables_in


class _Within(NamedTuple):
    """The entry whose `then` steps are running."""

    held: HeldEntry | None = None  # takes the notes
    gained: HeldEntry | None = None  # what the character itself holds: `held`, or what that is a part of
    depth: int = 0


_TOP = _Within()
T = TypeVar("T")


def run(draft: Draft, steps: Iterable[Step], within: _Within = _TOP) -> None:
    for step in steps:
        # The level moves on while a step waits, so its formulas must see the level that it belongs to.
        if step.later:
            draft.later.append(partial(_do_at, draft.character.level, draft, step, within))
        else:
            _do(draft, step, within)


def finish(draft: Draft) -> None:
    """Attach improvements, then do the steps that waited."""
    _attach_improvements(draft)
    while draft.later:
        draft.later.pop(0)()
    _reconsider(draft)
    _attach_improvements(draft)


def _reconsider(draft: Draft) -> None:
    """Make again any free choice that is no longer sensible, now that all the numbers are in."""
    entries = draft.character.held_entries
    choices, draft.free_choices = draft.free_choices, {}
    for held, options in choices.items():
        at = entries.index(held)
        del entries[at]  # so that it is judged as it was chosen: by the rest of the character
        taken = {other.entry.identity for other in entries}
        options = [option for option in options if option is held.entry or option.identity not in taken]
        sensible = draft.sensible(draft.carriable(options, held))
        entries.insert(at, held)
        better = [
            option for option in sensible if option.kept and not option.leads_on and option.kind == held.entry.kind
        ]
        if better and held.entry not in sensible:
            for improver in entries:
                improver.target = "" if improver.target and held.answers_to(improver.target) else improver.target
            entry = draft.choose_freely(better)
            entries[at] = HeldEntry(entry, rolled_text(draft, entry.name), held.kind)
            draft.tell(held.name, f"→ {entries[at].name}")
            run(draft, entry.then, _Within(entries[at], entries[at]))
    if draft.later:
        finish(draft)


def _do_at(level: int, draft: Draft, step: Step, within: _Within) -> None:
    reached, draft.character.level = draft.character.level, level
    _do(draft, step, within)
    draft.character.level = reached


def _do(draft: Draft, step: Step, within: _Within) -> None:
    if step.condition and not draft.derived(within.gained).holds(step.condition):
        return
    drawn: set[object] = set()  # a step done several times does not note one entry twice
    for _ in range(step.times):
        draft.spend(step, within.depth)
        match step.verb:
            case "roll" | "add":
                number_steps.add(draft, step)
            case "assign":
                number_steps.assign(draft, step)
            case "swap":
                number_steps.swap(draft, step)
            case "pick" | "choose":
                _pick(draft, step, drawn, within)
            case "give":
                for name in step.give:
                    pick, entry = Pick(draft, step), draft.game.lookup.given(name)
                    _gain(pick, pick.settle(entry) if entry else None, within)
            case "write":
                _write(draft, step, within)


def _pick(draft: Draft, step: Step, drawn: set[object], within: _Within) -> None:
    table = draft.game.tables[key(step.table)]
    pick = Pick(draft, step, drawn | _chosen_before(draft, step, table, within))
    entry = pick.by_numbers(table) if step.by or (step.pick and table.found_by) else pick.from_table(table)
    _gain(pick, entry, within)
    if entry and not entry.repeat:
        drawn.add(entry.identity)


def _chosen_before(draft: Draft, step: Step, table: Table, within: _Within) -> set[object]:
    """Return the rows already noted, so that a pregen does not choose one person as both friend and rival."""
    if not (step.choose and step.into) or draft.chooser:
        return set()
    noted = {part.name for part in within.held.parts.values()} if within.held else {*draft.character.notes.values()}
    chosen = {
        row.identity for row in table.entries if _whole_row(draft, step, row, row.name) in noted or row.name in noted
    }
    return chosen if len(chosen) < len(table.entries) else set()


def _gain(pick: Pick, entry: Entry | None, within: _Within) -> None:
    if entry is None:
        return
    draft, step, depth = pick.draft, pick.step, within.depth + 1
    held = HeldEntry(entry, rolled_text(draft, entry.name))
    if draft.chooser:
        draft.tell(step.into or draft.game.tables[key(entry.table)].heading, held.name)
    if not step.into and (step.take or not entry.kept):
        inner = within._replace(depth=depth)
    elif not step.into:
        held.kind = key(step.kind or entry.kind)
        draft.character.held_entries.append(held)
        if pick.chosen_from and not any(row.then for row in (*pick.passed, entry)):
            draft.free_choices[held] = pick.chosen_from
        inner = _Within(held, held, depth)
    elif within.held:
        _note(within.held.parts, step.into, held)
        inner = _Within(held, within.gained, depth)
    else:
        _note(draft.character.notes, step.into, _whole_row(draft, step, entry, held.name))
        inner = _Within(depth=depth)
    for row in (*pick.passed, entry):
        run(draft, row.then, inner)
    for columns in step.choices_to_take:
        _take(pick, entry, columns, within._replace(depth=depth))


def _whole_row(draft: Draft, step: Step, row: Entry, name: str) -> str:
    """Return the note for a row. One from a book or a spreadsheet has its other columns too, unless taken."""
    table = draft.game.tables[key(row.table)]
    if not table.grid:
        return name
    elsewhere = {*map(key, step.taken_columns), *(key(heading) for heading in table.grid.headings[: len(row.keys)])}
    cells = (
        (label, " ".join(map(plain, lines))) for label, lines in row.details.items() if key(label) not in elsewhere
    )
    numbers = ((draft.game.labels(field), getattr(row, field)) for field in ("hp", "armor", "damage", "price"))
    said = [f"{label}: {words}" for label, words in (*cells, *numbers) if words is not None]
    more = "; ".join(filter(None, [plain(row.text), *said]))
    return f"{name} ({more})" if more else name


def _take(pick: Pick, row: Entry, columns: Sequence[str], within: _Within) -> None:
    draft, game = pick.draft, pick.draft.game
    table = game.tables[key(pick.step.table)]
    cells = {column: ", ".join(things) for column in columns if (things := cells_under(table, row, column))}
    if cells:
        chosen = decide(draft.chooser, lambda: row.title, lambda: list(cells), lambda own: Option(cells[own], own))
        column = chosen or draft.choices.choice(list(cells))
        run(draft, steps_to_take(game.tables, game.settings, pick.step, row, column), within)


def _write(draft: Draft, step: Step, within: _Within) -> None:
    character = draft.character
    is_name = key(step.write) == NAME_NOTE and not within.held
    if is_name and character.name:
        return
    label = f"{within.held.name}: {step.write}" if within.held else step.write
    question = draft.game.labels("name") if is_name and draft.chooser else label
    answer = draft.chooser.write(question, tables_in(draft, step.source)) if draft.chooser else None
    if isinstance(answer, str):
        text = answer
    else:
        if step.formula:
            text = str(step.formula.evaluate(draft.derived(within.gained).look_up))
        else:
            text = rolled_text(draft, step.source, thrown=answer or ())
        draft.tell(label, text)
    if is_name:
        character.name = text
    else:
        _note(within.held.notes if within.held else character.notes, step.write, text)


def _note(notes: dict[str, T], label: str, value: T) -> None:
    """Add a note. A label that is used again gets a number, so that nothing is written over."""
    free, number = label, 1
    while free in notes:
        number += 1
        free = f"{label} {number}"
    notes[free] = value


def _attach_improvements(draft: Draft) -> None:
    for held in draft.character.held_entries:
        if held.entry.improves and not held.target:
            held.target = _improved_item(draft, held.name, held.entry.improves)


def _improved_item(draft: Draft, owner: str, improves: Improvement) -> str:
    """Return an item to improve: one that the character carries, unless the player asks for another."""

    def named(entry: Entry, name: str) -> str:
        return (entry.counts_as if improves.damage else "") or name

    carried = [named(i.entry, i.name) for i in draft.character.items if i.answers_to(improves.what)]

    def offered() -> list[str]:
        # A kind of weapon can be favored before one is found; a supply needs something to supply.
        others = draft.game.lookup.gainable if improves.damage or not carried else ()
        # A weapon that is in no table, such as loot, has no marks to go by.
        loot = (i for i in draft.character.items if i.entry.damage and i.entry.hp is None and not i.entry.table)
        own = [item.name for item in loot if improves.damage]
        of_the_game = (named(e, e.name) for e in others if key(improves.what) in e.marks)
        return list(dict.fromkeys([*carried, *own, *of_the_game]))

    chosen = decide(draft.chooser, lambda: f"{owner}: {improves.label}", offered, Option)
    return chosen or next(iter(carried), "")
