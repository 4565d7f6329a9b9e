"""The sections of things: attacks, gear and creatures."""

from collections import Counter
from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from generator.common import limits
from generator.content.game import Game
from generator.content.model.entries import Entry
from generator.content.model.settings import MONEY
from generator.layout.nodes import FULL, Box, Filler, Node
from generator.pages.rendering.pieces import Pieces
from generator.pages.sheet_sections.column import (
    Column,
    Nodes,
    in_rows,
    more_about,
    of_entry,
    together,
    under,
    with_class,
)
from generator.pages.sheet_sections.grid import MOST_CELLS, GridShape, Stowed, grid, grid_in_groups
from generator.views.cards import has_slot_cards
from generator.views.characters import AttackView, CharacterView, HeldView
from generator.views.entries import BoxRow
from generator.views.formulas import in_words


class _AttackWidths(NamedTuple):
    """The widths of an attack's cells, as percentages of the column."""

    name: float
    roll: float  # It is 0 where attacks always hit.
    damage: float
    boxes: float


def attacks_section(column: Column) -> Nodes:
    """Return a table of the character's attacks. A blank sheet has empty rows, if weapons can be had."""
    pieces, view, _ = column
    to_come = [entry for entry in _may_get(view) if entry.damage and entry.hp is None]
    is_rolled = any(attack.rolled_with for attack in view.attacks) or any(e.stat or e.skill for e in to_come)
    widths = _attack_widths(column, is_rolled)
    rows = [_attack_row(column, attack, widths) for attack in view.attacks]
    heading = pieces("heading", view.game.labels("attacks"), _attack_titles(column, widths))
    if not to_come:
        return under(heading, rows)
    blanks = (widths.roll or widths.name, widths.damage) if column.narrow else widths
    cells = [pieces("blank_cell", width=width) for width in blanks if width]
    blank = Box(tuple(cells))
    if boxes := _shared_boxes(to_come):
        ticks = column.marked(pieces("attack_boxes", (boxes,), width=widths.boxes))
        blank = Box((*(cells if column.narrow else cells[:-1]), *(with_class(one, "unruled") for one in ticks)))
    return [*under(heading, [*rows, blank]), Filler(blank, 2)]


def _shared_boxes(weapons: Sequence[Entry]) -> BoxRow | None:
    """Return the tick boxes that the most weapons share, such as those for ammunition."""
    counts = Counter(row for weapon in weapons for row in weapon.boxes.items())
    return next((BoxRow(*row) for row, count in counts.most_common() if count > 1), None)


def _attack_widths(column: Column, is_rolled: bool) -> _AttackWidths:
    if column.narrow:
        return _AttackWidths(FULL, 65, 34.9, FULL) if is_rolled else _AttackWidths(65, 0, 34.9, FULL)
    return _AttackWidths(33, 27, 13, 26.9) if is_rolled else _AttackWidths(46, 0, 13, 40.9)


def _attack_titles(column: Column, widths: _AttackWidths) -> tuple[tuple[str, float], ...]:
    """Return the titles that stand beside the section's heading, each with its width."""
    t = column.view.game.labels
    if column.narrow:
        return ((t("damage"), widths.damage),)
    damage = (t("damage"), widths.damage + widths.boxes)
    return ((t("attack_roll"), widths.roll), damage) if widths.roll else (damage,)


def _attack_row(column: Column, attack: AttackView, widths: _AttackWidths) -> Node:
    pieces, game, held = column.pieces, column.view.game, attack.held
    # This row is all that the sheet says of an attack that everyone has.
    is_everyones = held.entry in game.settings.sheet.attacks
    text = held.about.text if is_everyones or _is_only_a_weapon(game, held) else ""
    title = pieces("attack", attack.name, text, width=widths.name)
    cells = []
    if widths.roll:
        cells.append(pieces("attack_roll", attack.roll, attack.rolled_with, width=widths.roll))
    damage_width = widths.damage if column.narrow or held.boxes else widths.damage + widths.boxes
    cells.append(pieces("attack_damage", attack.damage, width=damage_width))
    if held.boxes:
        cells.append(of_entry(pieces("attack_boxes", held.box_rows, width=widths.boxes, key=held.key), held.entry))
    more = more_about(column, held) if is_everyones else ()
    return Box((title, *column.marked(*cells), *more))


def _may_get(view: CharacterView) -> list[Entry]:
    """Return what a blank sheet leaves room for: all that the steps can give, and all that is for sale."""
    for_sale = (entry for entry in view.game.lookup.entries if entry.price is not None)
    return [*view.playbook.may_gain, *for_sale] if view.playbook else []


def _is_only_a_weapon(game: Game, held: HeldView) -> bool:
    """Say whether a thing's attack row can carry its text, so that it needs no line among the gear."""
    return not (held.kind or held.entry.attack or game.settings.slots)


def gear_section(column: Column) -> Nodes:
    return together(_gear(column))


def _gear(column: Column) -> Nodes:
    """Return the character's gear: in a grid of cells if the game has one of a fair size, and otherwise in a list."""
    view = column.view
    game, slots = view.game, view.game.settings.slots
    things = [_stowed(view, item) for item in view.items if _is_gear(game, item)]
    used = sum(thing.cells for thing in things)
    limit = _slot_count(view, used)
    heading = _gear_heading(column, used, limit)
    across = max(1, min(int(column.letters // 14), 5 if limit in (5, 9, 10, 15) else 4))
    is_open_ended = bool(slots.names and view.is_blank) if slots else bool(game.settings.sheet.cells)
    if game.settings.sheet.named_slots and max(used, limit) <= limits.BOXES:
        return _gear_in_cells(column, heading, things, limit, across)
    if is_open_ended:  # No rule gives the number of cells, so they fill their rows.
        limit = ceil(max(limit, used + 1) / across) * across
    if limit and max(used, limit) <= MOST_CELLS:
        return _gear_in_cells(column, heading, things, limit, across)
    if slots:
        return under(heading, _gear_in_numbered_slots(column, things, limit))
    return _gear_in_a_list(column, heading, things)


def _is_gear(game: Game, item: HeldView) -> bool:
    """Say whether an item is listed as gear. A creature is not, nor is a weapon whose attack row says it all."""
    is_told_as_attack = item.entry.damage and _is_only_a_weapon(game, item) and not item.has_more
    return item.entry.hp is None and not is_told_as_attack


def _slot_count(view: CharacterView, used: int) -> int:
    """Return how many slots the character has. A blank sheet has the most that a character is likely to."""
    slots = view.game.settings.slots
    if not slots:
        return 0
    if view.is_blank:
        return max([used, slots.constant or 1, *(sample.slots[1] for sample in view.samples)])
    return view.slots[1]


def _gear_heading(column: Column, used: int, limit: int) -> Node:
    """Return the heading, which says how many slots are used. A blank sheet's says how many a character has."""
    pieces, view, _ = column
    game, t, slots = view.game, view.game.labels, view.game.settings.slots
    titles: tuple[tuple[str, float], ...] = ()
    if slots and not view.is_blank:
        title = t("slots_used", used=used, limit=limit)
        if used > limit:
            title += f": {t('overloaded')}"
        titles = ((title, 50),)
    elif slots and limit != slots.constant and (formula := in_words(game, slots)):
        titles = ((f"{t('slots')}: {formula}", 60),)
    return pieces("heading", t("gear"), titles)


def _gear_in_cells(column: Column, heading: Node, things: Sequence[Stowed], limit: int, across: int) -> Nodes:
    """Yield the grid, and then a line for each thing whose cell was too small for its text."""
    pieces, settings = column.pieces, column.view.game.settings
    lines = 3 if column.is_half or column.is_large else 4
    takes_cards = has_slot_cards(column.view.game) and not (column.is_half or column.is_large)
    shape = GridShape(across, column.letters / across, lines, bool(settings.slots), takes_cards)
    if groups := settings.sheet.named_slots:
        rows, untold = grid_in_groups(pieces, things, groups, limit, shape)
    else:
        rows, untold = grid(pieces, things, limit, shape)
    yield from under(heading, rows)
    if not settings.slots and settings.sheet.cells > limit:
        empty_row = grid(pieces, (), across, shape).rows[0]
        yield Filler(empty_row, ceil((settings.sheet.cells - limit) / across))
    yield from (_listed(column, thing) for thing in untold)


def _gear_in_numbered_slots(column: Column, things: Sequence[Stowed], limit: int) -> list[Node]:
    gear, used = [], 0
    for thing in things:
        gear.append(_listed(column, thing, _slot_numbers(used + 1, used + thing.cells)))
        used += thing.cells
    return [*gear, *_empty_slots(column.pieces, used + 1, limit)]


def _gear_in_a_list(column: Column, heading: Node, things: Sequence[Stowed]) -> Nodes:
    """Return the things and lines for more, if the game has gear to be had."""
    view, game, line = column.view, column.view.game, column.pieces("line")
    gear = [_listed(column, thing) for thing in things]
    if view.is_blank and (MONEY in game.values or any(not game.lookup.kind(entry) for entry in _may_get(view))):
        return [*under(heading, [*gear, line]), line, Filler(line)]
    if not gear and (view.is_blank or not (view.items or MONEY in game.values)):
        return []
    if not column.pieces.renderer.on_paper:  # What is typed there is pasted as an item.
        line = column.pieces("empty_slot", "", key="slot/more")
    # A half sheet has lines only where there is room to spare.
    things_and_line = gear if column.is_half else [*gear, line]
    return [*under(heading, things_and_line), Filler(line, 3)] if things_and_line else []


def _stowed(view: CharacterView, item: HeldView) -> Stowed:
    """Return an item as gear. A weapon's tick boxes are left to its attack row."""
    cells = item.entry.slots * item.times if view.game.settings.slots else 1
    damage = next((attack.damage for attack in view.attacks if attack.held is item), "")
    return Stowed(item, cells, f"{damage} {item.about.bonuses}".strip(), () if damage else item.box_rows)


def _listed(column: Column, thing: Stowed, slots: str = "") -> Node:
    item = thing.item
    return Box(
        (column.pieces("item", item.title, item.entry, thing.boxes, slots, key=item.key), *more_about(column, item))
    )


def _empty_slots(pieces: Pieces, first: int, last: int) -> list[Node]:
    numbers = range(first, min(last, limits.BOXES) + 1)
    return list(map(Box, in_rows([pieces("empty_slot", n, width=49.9, key=f"slot/{n}") for n in numbers], 2)))


def _slot_numbers(first: int, last: int) -> str:
    if last < first:
        return "·"
    return str(first) if last == first else f"{first}–{last}"


def creatures_section(column: Column) -> Nodes:
    pieces, view, _ = column
    creatures = []
    for item in view.items:
        if item.entry.hp is not None:
            creature = pieces("creature", item.title, item.entry, item.box_rows, item.current, key=item.key)
            creatures.append(Box((creature, *more_about(column, item))))
    return together(under(pieces("heading", view.game.labels("creatures")), creatures))
