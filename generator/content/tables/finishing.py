"""Finishing a table: its settings, what its entries inherit, and its die ranges."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from generator.common.errors import Mistake, Problem
from generator.content.dice.die_ranges import (
    DieRanges,
    Span,
    TableDie,
    as_numbered,
    die_covered_by,
    fairest_die,
    parse_span,
    ranges_as_typed,
    ranges_by_weight,
)
from generator.content.model.base import Part
from generator.content.model.entries import PUT_UNDER_DETAILS, Entry, Table, TableSettings

# As a table is pasted from a book: "1-3 Wolves", "4. Bandits", "5–6: A dragon".
_PASTED = re.compile(r"([0-9]{1,4}(?: ?(?:[-–—−]|to) ?[0-9]{1,4}|\+)?)(?: ?([.:)=|–—-]))? (\S.*)")
_FIRST_FACES = (0, 1, 2, 3, 11, 111)
_PastedRow = tuple[Entry, re.Match[str]]
_WORDING = ("text", "brief", "details")


def finish_table(
    table: Table, settings: TableSettings | None, owned_dice: Sequence[int], problems: list[Problem]
) -> Table:
    if settings:
        given = {name: getattr(settings, name) for name in settings.model_fields_set}
        table = table.model_copy(update=given | {"lines": settings.lines | table.lines})
    ranges = None
    if not (table.typed_in and table.has_odds):
        table = _with_pasted_ranges(table, owned_dice, problems)
    if [entry.range and entry.range.low for entry in table.entries[:2]] == [100, 1]:  # 00 comes first, so it is 0
        first, *rest = table.entries
        table = table.model_copy(update={"entries": (first.model_copy(update={"range": Span(0, 0)}), *rest)})
    if table.rolled and table.entries:
        try:
            ranges = _die_ranges(table, owned_dice, problems)
        except Mistake as mistake:
            problems.append(
                mistake.at(mistake.about.where() if isinstance(mistake.about, Part) else table.where("die"))
            )
    shared = {"table": table.name, "kind": table.kind, "stat": table.stat, "boxes": table.boxes}
    entries = tuple(
        _inherit(entry, {name: value for name, value in shared.items() if value}) for entry in table.entries
    )
    return table.model_copy(update={"entries": entries, "ranges": ranges})


def _inherit(entry: Entry, shared: dict[str, object]) -> Entry:
    own = entry.model_fields_set
    entry = entry.model_copy(update={name: value for name, value in shared.items() if name not in own})
    if not entry.options:
        return entry
    # A row with a name prints its own words. One without has only its options to print them.
    facts = {name: fact for name, fact in entry.facts().items() if not (entry.name and name in _WORDING)}
    facts |= {
        name: getattr(entry, name) for name in ("kind", "favors", "price", "table") if name in entry.model_fields_set
    }
    options = (_inherit(option, facts) for option in entry.options)
    return entry.model_copy(update={"options": tuple(_with_words_of(entry, option) for option in options)})


def _with_words_of(row: Entry, option: Entry) -> Entry:
    if row.name or not (row.text or row.details):
        return option
    text = "\n\n".join(dict.fromkeys(filter(None, (row.text, option.text))))
    return option.model_copy(update={"text": text, "details": row.details | option.details})


def _with_pasted_ranges(table: Table, owned_dice: Sequence[int], problems: list[Problem]) -> Table:
    """Take the numbers at the start of its names for its ranges, if they cover a die. "10 arrows" is only a name."""
    rows = [(entry, found) for entry in table.entries if (found := _PASTED.fullmatch(entry.name)) and not entry.range]
    try:
        spans = [parse_span(found[1]) for _, found in rows]
    except Mistake:
        return table
    if mixed := _with_the_other_ranges(table, rows, spans, owned_dice):
        return mixed
    if len(rows) < 2 or 2 * len(rows) <= len(table.entries):
        return table
    spans = _as_dice_show_them(spans)
    is_plainly_numbered = any(found[2] or not found[1].isdecimal() for _, found in rows)
    if not is_plainly_numbered and not _are_counted_off(rows, spans):
        return table
    renamed = table.model_copy(update={"entries": _renamed(table, rows, spans)})
    if not table.rolled:
        return renamed if is_plainly_numbered and len(rows) == len(table.entries) and _run_on(spans) else table
    ranged = renamed.model_copy(update={"die": _die_for(table, spans, owned_dice)})
    if not (fault := _fault_in_pasted_ranges(table, ranged, spans)):
        return ranged
    problems += _if_meant_as_rolls(table, spans, fault)
    return table


def _if_meant_as_rolls(table: Table, spans: Sequence[Span], fault: Problem) -> Iterator[Problem]:
    if _are_in_order(spans) and min(span.low or 0 for span in spans) in _FIRST_FACES:
        cause = f'The rows of "{table.name}" start with numbers, which print as part of their names. {fault.cause}'
        fix = "To roll by them, make them cover every face of a die once. Or delete them, and fair ones are worked out."
        yield Problem(cause, fix, fault.place, warning=True)


def _with_the_other_ranges(
    table: Table, rows: Sequence[_PastedRow], spans: Sequence[Span], owned_dice: Sequence[int]
) -> Table | None:
    """Return the table if all its other rows have a `range`, and together they cover a die."""
    others = [entry for entry in table.entries if entry.range]
    if not rows or not others or len(rows) + len(others) < len(table.entries):
        return None
    mixed = table.model_copy(update={"entries": _renamed(table, rows, spans)})
    die = _die_for(table, [entry.range for entry in mixed.entries if entry.range], owned_dice)
    return mixed if die and not any(_range_problems(mixed, die)) else None


def _as_dice_show_them(spans: list[Span]) -> list[Span]:
    """Read a 0 that follows 9 as 10, and a 00 that comes before 1 as 0."""
    if spans[-1] == Span(0, 0) and spans[-2].high == 9:
        spans[-1] = Span(10, 10)
    if [span.low for span in spans[:2]] == [100, 1]:
        spans[0] = Span(0, 0)
    return spans


def _are_in_order(spans: Sequence[Span]) -> bool:
    starts = [span.low or 0 for span in spans]
    return sorted(starts) in (starts, starts[::-1])


def _run_on(spans: Sequence[Span]) -> bool:
    in_order = sorted(spans, key=lambda span: span.low or 0)
    return all((first.high or 0) + 1 == second.low for first, second in pairwise(in_order))


def _are_counted_off(rows: Sequence[_PastedRow], spans: Sequence[Span]) -> bool:
    """Say whether bare numbers only number the rows. In "1 rope, 2 torches" they are counts."""
    if len(rows) < 4 or not _are_in_order(spans) or abs((spans[1].low or 0) - (spans[0].low or 0)) != 1:
        return False
    return not all(_is_a_count(int(found[1]), found[3]) for _, found in rows)


def _fault_in_pasted_ranges(table: Table, ranged: Table, spans: Sequence[Span]) -> Problem | None:
    if len(spans) < len(table.entries):
        odd_one = next(entry for entry in table.entries if not _PASTED.fullmatch(entry.name) or entry.range)
        return Problem(f'"{odd_one.title}" has none.', place=odd_one.where())
    if not ranged.die:
        lowest, highest = min(span.low or 0 for span in spans), max(span.high or 0 for span in spans)
        return Problem(f"No die runs from {lowest} to {highest}.", place=ranged.entries[-1].where())
    return next(_range_problems(ranged, ranged.die), None)


def _renamed(table: Table, rows: Sequence[tuple[Entry, re.Match[str]]], spans: Sequence[Span]) -> tuple[Entry, ...]:
    changed = {
        entry: entry.model_copy(update={"name": found[3], "range": span, "pasted_name": entry.name})
        for (entry, found), span in zip(rows, spans, strict=True)
    }
    return tuple(changed.get(entry, entry) for entry in table.entries)


def _is_a_count(number: int, words: str) -> bool:
    return words[0].islower() and (number != 1) == bool(re.search(r"[^s\W]s\b", words))


def _die_for(table: Table, spans: Sequence[Span], owned_dice: Sequence[int]) -> TableDie | None:
    return as_numbered(table.die, spans) if table.die else die_covered_by(spans, owned_dice)


def _die_ranges(table: Table, owned_dice: Sequence[int], problems: list[Problem]) -> DieRanges:
    weights, ranged = [entry.weight for entry in table.entries], [entry for entry in table.entries if entry.range]
    if not ranged:
        return ranges_by_weight(
            _with_room(table, table.die) if table.die else fairest_die(sum(weights), owned_dice), weights
        )
    if 2 * len(ranged) < len(table.entries) and not table.die:
        cause = f'"range" means the rolls that give a row, and the other rows of "{table.name}" have none.'
        problems.append(Problem(cause, PUT_UNDER_DETAILS, ranged[0].where("range")))
        return ranges_by_weight(fairest_die(sum(weights), owned_dice), weights)
    if not (die := _die_for(table, [entry.range for entry in ranged if entry.range], owned_dice)):
        raise Mistake(
            f'The entries of "{table.name}" have ranges, but the table has no die.',
            f'In game.yaml, under tables:, add a line like "{table.name}: {{die: d20}}". '
            'If it is only looked up, write "rolled: no" in place of the die.',
        )
    problems.extend(_range_problems(table, die))
    return ranges_as_typed(die, [entry.range or Span(1, 0) for entry in table.entries])


def _with_room(table: Table, die: TableDie) -> TableDie:
    """Return the die, or raise Mistake at the first entry that it has no face for."""
    needed = list(accumulate(entry.weight for entry in table.entries))
    if needed[-1] > len(die.faces):
        extra = table.entries[bisect_right(needed, len(die.faces))]
        raise Mistake(
            f'"{extra.title}" is in the table "{table.name}", and its {die.name} has too few faces for it.',
            "If it belongs in another table, move it there. To keep it here you must change this table's odds: "
            f"delete an entry, lower a weight, or change the die at {table.where('die')}.",
            extra,
        )
    if len(set(die.ways)) > 1 and len(table.entries) != len(die.faces):
        raise Mistake(
            f"{die.name} has {len(die.faces)} totals, some likelier than others, for {len(table.entries)} entries.",
            "Give the table one entry for each total, or give every entry its range of totals, such as 2-6.",
        )
    return die


def _range_problems(table: Table, die: TableDie) -> Iterator[Problem]:
    ranged, faces = [], set(die.faces)
    for entry in table.entries:
        if not entry.range or entry.weight != 1:
            cause = f'"{entry.title}" needs a range and no weight, like the rest of the table "{table.name}".'
            yield Problem(
                cause, "If it belongs in another table, move it there. If not, make room for its range.", entry.where()
            )
        elif any(end is not None and end not in faces for end in (entry.range.low, entry.range.high)):
            fix = f"Keep to what it can show, from {die.faces[0]} to {die.faces[-1]}."
            yield Problem(f"A {die.name} cannot roll all of {entry.range}.", fix, entry.where("range"))
        if entry.range:
            ranged.append((entry.range, entry))
    yield from gaps_and_overlaps(die.faces, ranged)


def gaps_and_overlaps(totals: Sequence[int], ranged: Sequence[tuple[Span, Part]]) -> Iterator[Problem]:
    """Report each run of totals that does not fall in exactly one range."""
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
