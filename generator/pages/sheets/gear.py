"""A sheet's items, inventory slots and creatures."""

from generator.pages.pieces import Pieces
from generator.pages.sheets.entries import extras, has_more, under
from generator.pages.slots.galley import Box, Node, Spare
from generator.rules.character import Holding
from generator.rules.sums import Sums


def gear_section(pieces: Pieces, sums: Sums, armed: set[Holding]) -> list[Node | Spare]:
    game, t = sums.game, sums.game.labels
    gear: list[Node] = []
    creatures: list[Node] = []
    last = 0
    for item in sums.character.items:
        boxes = () if item in armed else tuple(sums.boxes(item).items())
        if item.entry.hp is not None:
            creatures.append(Box((pieces("creature", item.name, item.entry, boxes), *extras(pieces, item))))
        elif item not in armed or item.entry.attack or game.settings.slots or has_more(item):
            first, last = last + 1, last + item.entry.slots
            number = _slot_numbers(first, last) if game.settings.slots else ""
            gear.append(Box((pieces("item", item.name, item.entry, boxes, number), *extras(pieces, item))))
    titles: tuple[tuple[str, float], ...] = ()
    if game.settings.slots:
        used, limit = sums.slots_used(), sums.work_out(game.settings.slots)
        titles = ((t("slots_used", used=used, limit=limit) + f": {t('overloaded')}" * (used > limit), 50),)
        gear += empty_slots(pieces, used + 1, limit)
    nodes: list[Node | Spare] = [*under(pieces("heading", t("gear"), titles), gear)]
    if gear and not game.settings.slots:
        nodes.append(Spare(pieces("line"), 2))
    return [*nodes, *under(pieces("heading", t("creatures")), creatures)]


def empty_slots(pieces: Pieces, first: int, last: int) -> list[Node]:
    cells = [pieces("empty_slot", number, width=49.9) for number in range(first, min(last, 100) + 1)]
    return [Box(tuple(cells[start : start + 2])) for start in range(0, len(cells), 2)]


def _slot_numbers(first: int, last: int) -> str:
    return "·" if last < first else str(first) if last == first else f"{first}–{last}"
