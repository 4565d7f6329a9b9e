"""Finishing a table: its settings, what its entries inherit, and its die ranges."""

from collections.abc import Iterator, Sequence

from generator.common.errors import Mistake, Problem
from generator.content.die_ranges import DieRanges, Span, TableDie, fairest_die, ranges_as_typed, ranges_by_weight
from generator.content.model.base import Part
from generator.content.model.entries import Entry, Table, TableSettings


def finish_table(
    table: Table, settings: TableSettings | None, owned_dice: Sequence[int], problems: list[Problem]
) -> Table:
    if settings:
        given = {name: getattr(settings, name) for name in settings.model_fields_set}
        table = table.model_copy(update=given | {"lines": settings.lines | table.lines})
    ranges = None
    try:
        if table.rolled and table.entries:
            ranges = _die_ranges(table, owned_dice, problems)
    except Mistake as mistake:
        problems.append(mistake.at(table.where("die")))
    entries = tuple(_inherit(entry, table.name, table) for entry in table.entries)
    return table.model_copy(update={"entries": entries, "ranges": ranges})


def _inherit(entry: Entry, table: str, parent: Entry | Table) -> Entry:
    shared = {"table": table, "kind": entry.kind or parent.kind, "stat": entry.stat or parent.stat}
    entry = entry.model_copy(update={name: value for name, value in shared.items() if value})
    if entry.options:
        return entry.model_copy(update={"options": tuple(_inherit(o, table, entry) for o in entry.options)})
    return entry


def _die_ranges(table: Table, owned_dice: Sequence[int], problems: list[Problem]) -> DieRanges:
    weights = [entry.weight for entry in table.entries]
    if not any(entry.range for entry in table.entries):
        return ranges_by_weight(table.die or fairest_die(sum(weights), owned_dice), weights)
    if not table.die:
        raise Mistake(
            f'The entries of "{table.name}" have ranges, but the table has no die.',
            f'In game.yaml, under tables:, add a line like "{table.name}: {{die: d20}}".',
        )
    problems.extend(_range_problems(table, table.die))
    return ranges_as_typed(table.die, [entry.range or Span(1, 0) for entry in table.entries])


def _range_problems(table: Table, die: TableDie) -> Iterator[Problem]:
    ranged, faces = [], set(die.faces)
    for entry in table.entries:
        if not entry.range or entry.weight != 1:
            cause = f'"{entry.title}" needs a range and no weight, like the rest of its table.'
            yield Problem(cause, "Give every entry a range, or none of them.", entry.where())
        elif any(end is not None and end not in faces for end in (entry.range.low, entry.range.high)):
            fix = f"Keep to what it can show, from {die.faces[0]} to {die.faces[-1]}."
            yield Problem(f"A {die.name} cannot roll all of {entry.range}.", fix, entry.where("range"))
        if entry.range:
            ranged.append((entry.range, entry))
    yield from gaps_and_overlaps(die.faces, ranged)


def gaps_and_overlaps(totals: Sequence[int], ranged: Sequence[tuple[Span, Part]]) -> Iterator[Problem]:
    """Every total must fall in exactly one range. Each run of faulty totals is reported once."""
    starting: dict[int, list[tuple[int, Part]]] = {}
    for span, part in ranged:
        covered = span.among(totals)
        starting.setdefault(covered.start, []).append((covered.stop, part))
    before: list[Part] | None = None
    last, running = ranged[0][1], list[tuple[int, Part]]()
    for index, total in enumerate(totals):
        running = [run for run in (*running, *starting.get(index, ())) if run[0] > index]
        if len(running) > 2:  # two are enough to show an overlap
            running = sorted(running, key=lambda run: -run[0])[:2]
        owners = [part for _, part in running]
        if not owners and owners != before:
            fix = "Widen a range to close the gap."
            yield Problem(f"There is a gap: no range covers a roll of {total}.", fix, last.where("range"))
        elif len(owners) > 1 and owners != before:
            cause = f"Two ranges overlap at {total}: this one, and the one at {owners[0].where('range')}."
            yield Problem(cause, "Narrow one of them.", owners[1].where("range"))
        before, last = owners, owners[-1] if owners else last
