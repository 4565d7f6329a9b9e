"""The sections of things: attacks, gear and creatures."""

from math import ceil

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
    under,
)
from generator.pages.sheet_sections.grid import MOST_CELLS, Shape, Stowed, grid
from generator.views.characters import CharacterView, HeldView
from generator.views.formulas import in_words

# Of an attack's name, roll, damage and tick boxes, by whether the column is narrow.
_ATTACK_WIDTHS = {False: (33, 27, 13, 26.9), True: (FULL, 65, 34.9, FULL)}


def attacks_section(column: Column) -> Nodes:
    pieces, view, narrow = column.pieces, column.view, column.narrow
    game, t = view.game, view.game.labels
    to_come = [entry for entry in _may_get(view) if entry.damage and entry.hp is None]
    is_rolled = any(attack.rolled_with for attack in view.attacks) or any(e.stat or e.skill for e in to_come)
    name, roll, damage, boxes = _ATTACK_WIDTHS[narrow]
    if not is_rolled:  # as where attacks always hit
        name, roll, boxes = (roll, 0, boxes) if narrow else (name + 13, 0, boxes + roll - 13)
    titles = ((t("attack_roll"), roll),) * (is_rolled and not narrow) + ((t("damage"), damage + boxes * (not narrow)),)
    rows: list[Node] = []
    for attack in view.attacks:
        held = attack.held
        everyones = held.entry in game.settings.sheet.attacks  # this line is all that the sheet says of it
        text = held.about.text if everyones or _is_only_a_weapon(game, held) else ""
        title = pieces("attack", attack.name, text, width=name)
        cells = column.marked(
            *([pieces("attack_roll", attack.roll, attack.rolled_with, width=roll)] if is_rolled else ()),
            pieces("attack_damage", attack.damage, width=damage if narrow or held.boxes else damage + boxes),
            *([pieces("attack_boxes", held.box_rows, width=boxes, key=held.key)] if held.boxes else ()),
        )
        rows.append(Box((title, *cells, *(more_about(column, held) if everyones else ()))))
    heading = pieces("heading", t("attacks"), titles)
    if not to_come:
        return under(heading, rows)
    widths = (roll or name, damage) if narrow else (name, roll, damage, boxes)
    blank = Box(tuple(pieces("blank_cell", width=width) for width in widths if width))
    return [*under(heading, [*rows, blank]), Filler(blank, 2)]


def _may_get(view: CharacterView) -> list[Entry]:
    """What a blank sheet leaves room for: all that the steps can give, and all that is for sale."""
    for_sale = (entry for entry in view.game.lookup.entries if entry.price is not None)
    return [*view.playbook.may_gain, *for_sale] if view.playbook else []


def _is_only_a_weapon(game: Game, held: HeldView) -> bool:
    """Its attack line then carries its text, and it needs no line among the gear."""
    return not (held.kind or held.entry.attack or game.settings.slots)


def gear_section(column: Column) -> Nodes:
    pieces, view, _ = column
    game, t, slots = view.game, view.game.labels, view.game.settings.slots
    things = [
        _stowed(view, item)
        for item in view.items
        if item.entry.hp is None and not (item.entry.damage and _is_only_a_weapon(game, item) and not item.has_more)
    ]
    used, limit, title = sum(thing.cells for thing in things), 0, ""
    if slots and view.is_blank:
        limit = max([used, slots.constant or 1, *(one.slots[1] for one in view.samples)])
        title = f"{t('slots')}: {words}" if limit != slots.constant and (words := in_words(game, slots)) else ""
    elif slots:
        limit = view.slots[1]
        title = t("slots_used", used=used, limit=limit) + f": {t('overloaded')}" * (used > limit)
    heading = pieces("heading", t("gear"), ((title, 60 if view.is_blank else 50),) * bool(title))
    across = max(1, min(int(column.letters // 14), 5 if limit in (5, 9, 10, 15) else 4))
    wanted = 0 if slots else game.settings.sheet.grid
    if wanted or (slots and slots.names and view.is_blank):  # no rule gives the number, so it fills its rows
        limit = ceil(max(limit, used + 1) / across) * across
    if limit and max(used, limit) <= MOST_CELLS:
        lines = 3 if column.is_half or column.is_large else 4
        shape = Shape(across, column.letters / across, lines, is_numbered=bool(slots))
        rows, untold = grid(pieces, things, limit, shape)
        spare = [Filler(grid(pieces, (), across, shape).rows[0], ceil((wanted - limit) / across))]
        return [*under(heading, rows), *spare * (wanted > limit), *(_listed(column, thing) for thing in untold)]
    gear, last = [], 0
    for thing in things:
        first, last = last + 1, last + thing.cells
        gear.append(_listed(column, thing, _slot_numbers(first, last) if slots else ""))
    if slots:
        return under(heading, [*gear, *_empty_slots(pieces, used + 1, limit)])
    line = pieces("line")
    if view.is_blank and (MONEY in game.values or any(not game.lookup.kind(entry) for entry in _may_get(view))):
        return [*under(heading, [*gear, line]), line, Filler(line)]
    return [*under(heading, gear), Filler(line, 2)] if gear else []


def _stowed(view: CharacterView, item: HeldView) -> Stowed:
    """A weapon's tick boxes are on its attack line."""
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
    return "·" if last < first else str(first) if last == first else f"{first}–{last}"


def creatures_section(column: Column) -> Nodes:
    pieces, view, _ = column
    creatures = [
        Box((pieces("creature", item.title, item.entry, item.box_rows, key=item.key), *more_about(column, item)))
        for item in view.items
        if item.entry.hp is not None
    ]
    return under(pieces("heading", view.game.labels("creatures")), creatures)
