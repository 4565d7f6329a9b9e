"""The named sections of a character sheet, each as pieces to be stacked in any of its places."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import ceil
from typing import NamedTuple, TypeVar

from generator.common import limits
from generator.common.names import ascii_slug, key
from generator.content.game import Game
from generator.content.model.entries import Entry
from generator.content.model.settings import HP, MAIN, MONEY, SIDE, TOP
from generator.layout.nodes import FULL, NATURAL, Box, Filler, Layers, Node, Piece
from generator.pages.inventory_grid import MOST_CELLS, Shape, Stowed, grid
from generator.pages.pieces import Pieces
from generator.views.characters import CharacterView, HeldView, Number, heading_of, kind_label
from generator.views.formulas import in_words
from generator.views.rules import printed_steps

T = TypeVar("T")
Nodes = Iterable[Node | Filler]
WHOLE = 99.9  # the width that cells share, so that rounding never wraps the last
HALF = "half"  # the class of every piece on a half sheet
ALONE = "alone"  # the main column, on a sheet with no other
_MANY_STATS, _MANY_NOTES, _MANY_OPTIONS = 5, 3, 24
_SHORT_SIDE = 6  # rows
_PORTRAIT = 120.945  # pixels wide (32 mm), as its layers are drawn
# In millimetres, by whether the print is large: the places, and a letter.
_WIDTHS = {False: {TOP: 146, SIDE: 58, MAIN: 119, ALONE: 183}, True: {TOP: 146, SIDE: 72, MAIN: 105, ALONE: 183}}
_LETTER = {False: 1.6, True: 2.3}
# Of an attack's name, roll, damage and tick boxes, by whether the column is narrow.
_ATTACK_WIDTHS = {False: (33, 27, 13, 26.9), True: (FULL, 65, 34.9, FULL)}


class Column(NamedTuple):
    pieces: Pieces
    view: CharacterView
    place: str

    @property
    def narrow(self) -> bool:
        return self.place == SIDE

    @property
    def is_half(self) -> bool:
        return self.pieces.style == HALF

    @property
    def is_large(self) -> bool:
        return self.pieces.renderer.printing.large_print

    @property
    def width(self) -> int:
        return _WIDTHS[self.is_large][self.place]

    @property
    def letters(self) -> float:
        """In a line."""
        return self.width / _LETTER[self.is_large]

    def marked(self, *pieces: Piece) -> tuple[Piece, ...]:
        """For pieces that look different in the narrow column."""
        return tuple(_with_class(piece, "narrow") for piece in pieces) if self.narrow else pieces


def arranged(pieces: Pieces, view: CharacterView, has_top: bool, without: str = "") -> dict[str, list[Node | Filler]]:
    """What each place holds. No place is left empty, or nearly so, while a section could move into it."""
    sheet = view.game.settings.sheet
    names = sheet.sections if has_top else without_top(sheet.sections)
    placed = {without}

    def nodes(place: str, sections: Iterable[str]) -> list[Node | Filler]:
        own = [name for name in sections if name not in placed]
        placed.update(own)
        return [node for name in own for node in SECTIONS[name](Column(pieces, view, place))]

    top = nodes(TOP, names[TOP])
    for name in ("values", "stats", "notes") if has_top else ():
        top = top or nodes(TOP, [name])
    side = nodes(SIDE, names[SIDE])
    if side and len(side) <= _SHORT_SIDE and len(view.stats) <= _MANY_STATS:
        side += nodes(SIDE, (name for name in ("notes", "creation") if name not in sheet.main))
    return {TOP: top, SIDE: side, MAIN: nodes(MAIN if side else ALONE, names[MAIN])}


def without_top(names: dict[str, tuple[str, ...]]) -> dict[str, tuple[str, ...]]:
    """Numbers join the side, where the stats come first, and anything else starts the main column."""
    numbers = tuple(name for name in names[TOP] if name in ("stats", "values", "rolls"))
    side = sorted((*numbers, *names[SIDE]), key=lambda name: bool(numbers) and name != "stats")
    return {TOP: (), SIDE: tuple(side), MAIN: (*(name for name in names[TOP] if name not in numbers), *names[MAIN])}


def portrait(pieces: Pieces, view: CharacterView, width: float = FULL) -> Layers:
    """In its frame. Each drawing is a piece, which every character who has it shares."""
    assets = pieces.renderer.assets
    addresses = [assets.add(*view.portrait.printable())] if view.portrait else map(assets.picture, view.face)
    pictures = [pieces.plain("likeness", address, "") for address in addresses]
    stand_in = pieces.plain("to_draw" if view.is_blank else "stand_in")
    return Layers((*(pictures or [stand_in]), pieces.plain("portrait_frame")), _PORTRAIT, width)


def lines_for_notes(pieces: Pieces) -> Filler:
    return Filler(pieces("line"), heading=pieces("heading", pieces.renderer.game.labels("notes")))


def _stats(column: Column) -> Nodes:
    pieces, view, place = column
    game, count = view.game, len(view.stats)
    if not count:
        return
    is_spent = any(map(view.is_spent, view.stats))
    if place == TOP:
        most = 3 if column.is_large else 4 if is_spent else 6
    else:
        most = max(1, column.width // sum(_stat_widths(column, is_spent)))
    across = ceil(count / ceil(count / most))
    if place != TOP and not column.is_half:
        yield pieces("heading", game.tables[key(game.settings.stats)].heading)
    boxes = [Box(_stat(column, stat, across), FULL if across == 1 else WHOLE / across) for stat in view.stats]
    yield from boxes if across == 1 else map(Box, _in_rows(boxes, across))
    if view.is_blank and (modifier := in_words(game, game.settings.modifier)):
        yield pieces("formula", game.labels("modifier"), modifier)
    conditions = [
        Box((pieces("item", held.title, held.entry, held.box_rows, "", key=held.key), *_more(column, held)))
        for held in view.conditions
    ]
    yield from _under(pieces("heading", game.labels("conditions")), conditions) if conditions else ()


def _stat(column: Column, stat: Number, across: int) -> tuple[Node, ...]:
    """Its score beside its words; or above them, where there is no room."""
    pieces, view, _ = column
    game, compact, is_spent = view.game, len(view.stats) > _MANY_STATS, view.is_spent(stat)
    room, (score_takes, name_needs) = column.width / across, _stat_widths(column, is_spent)
    name_needs = name_needs * 2 // 3  # at a pinch
    share, upright = round(100 * score_takes / room), score_takes + name_needs > room
    modifier = stat.modifier or ("(\u2003)" if game.settings.modifier else "")
    field = stat.name if pieces.renderer.printing.fillable else ""  # otherwise like scores share a piece
    if is_spent:
        score = pieces("spent_score", stat.text, field, width=FULL if upright else share, key=stat.key * bool(field))
    else:
        score = pieces("score", stat.text, compact, field, width=FULL if upright else share)
    name = pieces("stat", game.stats[stat.key], modifier, compact, width=FULL if upright else WHOLE - share)
    score, name = (_with_class(piece, "upright" * upright) for piece in (score, name))
    if not stat.usual:
        return score, name
    usual = _with_class(pieces("usually", game.labels("usually", number=stat.usual)), "upright" * upright)
    return score, Box((name._replace(width=FULL), usual), name.width)


def _stat_widths(column: Column, is_spent: bool) -> tuple[int, int]:
    """In millimetres: its score, and its words. On a half sheet those are only its name."""
    medal, boxes, words = (10, 24, 18) if column.is_half else (20, 36, 48) if column.is_large else (17, 29, 36)
    return boxes if is_spent else medal, words


def _values(column: Column) -> Nodes:
    pieces, view, _ = column
    declared, room = view.game.values, max(2, column.width // (32 if column.is_large else 23))
    rows: list[list[tuple[Number, int]]] = []
    for value in (value for value in view.values if not declared[value.key].boxes):
        share = 2 if value.key == HP or view.is_spent(value) else 1  # these change most, and need room for a pencil
        if not rows or sum(taken for _, taken in rows[-1]) + share > room:
            rows.append([])
        rows[-1].append((value, share))
    for row in rows:
        each, cells = WHOLE / sum(share for _, share in row), []
        for place, (value, share) in enumerate(row):
            macro = "spent_value" if view.is_spent(value) else "value"
            cell = pieces(macro, declared[value.key], value.text, min(place, 1), width=each * share, key=value.key)
            cells.append(_with_class(cell, f"{'value ' * view.is_spent(value)}of-{ascii_slug(value.key)}"))
        yield Box(tuple(cells))
    for value in (value for value in view.values if declared[value.key].boxes):
        yield _with_class(
            pieces("track", declared[value.key], value.number, key=value.key), f"of-{ascii_slug(value.key)}"
        )


def _rolls(column: Column) -> Nodes:
    pieces, view, _ = column
    rolls = [pieces("roll", *roll) for roll in (*view.rolls, *view.check_rolls)]
    return [pieces("gap"), *rolls] if rolls else []


def _notes(column: Column) -> Nodes:
    """Of many notes, the short ones share lines. On a blank sheet, those that are usually short do."""
    pieces, view, _ = column
    notes, short = view.notes, dict[str, float]()
    if len(notes) > _MANY_NOTES:
        for label, text in notes:
            written = [text] if text else [one.character.notes.get(label, "") for one in view.samples]
            longest = max(map(len, written), default=0) * (1 if text else 1.3)  # handwriting is larger
            length = 2 + (max(len(label), longest) if column.narrow else len(label) + longest)  # under it, or beside
            if longest and length <= column.letters / 2:
                short[label] = length
    yield from [pieces("gap")] * (column.narrow and bool(notes))
    if len(short) > 1:
        style = "brief narrow" if column.narrow else "brief"
        across = min(2 if column.narrow else 4, int(column.letters // max(short.values())))
        across = ceil(len(short) / ceil(len(short) / across))
        cells = [_with_class(pieces("note", *note, width=WHOLE / across), style) for note in notes if note[0] in short]
        yield from map(Box, _in_rows(cells, across))
    yield from (pieces("note", label, text) for label, text in notes if len(short) < 2 or label not in short)


def _ranked(column: Column) -> Nodes:
    pieces, view, narrow = column.pieces, column.view, column.narrow
    game, checks = view.game, view.ranked_checks
    if not (ranks := view.ranks):
        return []
    rank_width, usual = (40, 30) if narrow else (24, 22 if column.is_large else 14)
    each = min(usual, (WHOLE - rank_width if narrow else 44) / max(1, len(checks)))
    name_width = FULL if narrow else WHOLE - rank_width - each * len(checks)
    titles = ((game.labels("rank"), rank_width), *((check.short or check.name, each) for check in checks))
    rows = [
        Box(
            (
                pieces("ranked", row.name, row.stat, width=name_width),
                *column.marked(pieces("rank", row.rank, row.is_held, width=rank_width)),
                *column.marked(*(pieces("total", total, row.is_held, width=each) for total in row.totals)),
            )
        )
        for row in ranks
    ]
    return _under(pieces("heading", game.tables[key(game.settings.sheet.ranked)].heading, titles[narrow:]), rows)


def _attacks(column: Column) -> Nodes:
    pieces, view, narrow = column.pieces, column.view, column.narrow
    game, t = view.game, view.game.labels
    to_come = [entry for entry in _may_get(view) if entry.damage and entry.hp is None]
    is_rolled = any(attack.rolled_with for attack in view.attacks) or any(e.stat or e.skill for e in to_come)
    name, roll, damage, boxes = _ATTACK_WIDTHS[narrow]
    if not is_rolled:  # as where attacks always hit
        name, roll = roll if narrow else name + roll, 0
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
        rows.append(Box((title, *cells, *(_more(column, held) if everyones else ()))))
    heading = pieces("heading", t("attacks"), titles)
    if not to_come:
        return _under(heading, rows)
    widths = (roll or name, damage) if narrow else (name, roll, damage, boxes)
    blank = Box(tuple(pieces("blank_cell", width=width) for width in widths if width))
    return [*_under(heading, [*rows, blank]), Filler(blank, 2)]


def _may_get(view: CharacterView) -> list[Entry]:
    """What a blank sheet leaves room for: all that the steps can give, and all that is for sale."""
    for_sale = (entry for entry in view.game.lookup.entries if entry.price is not None)
    return [*view.playbook.may_gain, *for_sale] if view.playbook else []


def _is_only_a_weapon(game: Game, held: HeldView) -> bool:
    """Its attack line then carries its text, and it needs no line among the gear."""
    return not (held.kind or held.entry.attack or game.settings.slots)


def _features(column: Column) -> Nodes:
    pieces, view, _ = column
    game, ranked = view.game, key(view.game.settings.sheet.ranked)
    groups: dict[str, list[HeldView]] = {heading_of(game, kind): [] for kind in game.kinds}
    for feature in view.features:
        if not ranked or key(feature.entry.table) != ranked or feature.has_more or feature.boxes:
            groups.setdefault(heading_of(game, feature.kind), []).append(feature)
    to_come = _headings(game, view.playbook.to_write_in) if view.playbook else set()
    by_level = _headings(game, game.lookup.gained_from(*game.settings.level_up)) & to_come if to_come else set()
    roomiest = [heading for heading in groups if heading in by_level][:1] or to_come
    for heading, features in groups.items():
        told: set[str] = set()
        nodes = [_feature(column, *alike, told) for alike in _alike(features)]
        yield from _under(pieces("heading", heading), nodes + [pieces("line")] * (heading in to_come))
        yield from [Filler(pieces("line"), 100 if heading in roomiest else 2)] if heading in to_come else ()


def _headings(game: Game, entries: Iterable[Entry]) -> set[str]:
    """Not for kinds that are only ranks in the ranked table."""
    ranked = key(game.settings.sheet.ranked)
    return {heading_of(game, kind) for e in entries if key(e.table) != ranked and (kind := game.lookup.kind(e))}


def _options(column: Column) -> Nodes:
    """A playbook's, to be ticked."""
    pieces, view, narrow = column.pieces, column.view, column.narrow
    if not view.playbook:
        return
    yield from (pieces("instruction", text) for text in view.playbook.instructions)
    for heading, how, options in view.playbook.choices:
        if not options:
            yield pieces("note", heading, "")
            continue
        if len(options) <= _MANY_OPTIONS and any(option.text or option.brief for option in options):
            nodes: list[Node] = [pieces("option", option) for option in options]
        else:
            nodes = [
                Box(tuple(pieces("option_name", option, width=NATURAL) for option in some))
                for some in _in_rows(options, 60)
            ]
        title = pieces("heading", heading or view.game.labels("your_choice"), ((how, 36 if narrow else 18),))
        yield from _under(title, nodes)


def _alike(features: Iterable[HeldView]) -> list[tuple[HeldView, int]]:
    """A feature taken twice in the same way is printed once."""
    groups: dict[object, list[HeldView]] = {}
    for held in features:
        likeness = held.key if held.parts or held.boxes else (held.entry, held.name, held.choices)
        groups.setdefault(likeness, []).append(held)
    return [(group[0], sum(held.times for held in group)) for group in groups.values()]


def _feature(column: Column, feature: HeldView, times: int, told: set[str]) -> Node:
    pieces, view, narrow = column.pieces, column.view, column.narrow
    roll, stat = view.roll_of(feature)
    nodes = [pieces("feature", feature.name, times, kind_label(view.game, feature.kind), width=FULL if narrow else 66)]
    if stat or not narrow:
        nodes += column.marked(pieces("feature_roll", roll, stat, width=FULL if narrow else 33.9))
    nodes.append(pieces("entry_text", feature.entry, () if feature.entry.damage else feature.box_rows, key=feature.key))
    if (kind := view.game.kinds.get(feature.kind)) and kind.text and feature.kind not in told:
        told.add(feature.kind)
        nodes.append(pieces("kind_rule", kind.text))
    return Box((*nodes, *_more(column, feature)))


def _gear(column: Column) -> Nodes:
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
        title = f"{t('slots')}: {words}" if slots.names and (words := in_words(game, slots)) else ""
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
        return [*_under(heading, rows), *spare * (wanted > limit), *(_listed(column, thing) for thing in untold)]
    gear, last = [], 0
    for thing in things:
        first, last = last + 1, last + thing.cells
        gear.append(_listed(column, thing, _slot_numbers(first, last) if slots else ""))
    if slots:
        return _under(heading, [*gear, *_empty_slots(pieces, used + 1, limit)])
    line = pieces("line")
    if view.is_blank and (MONEY in game.values or any(not game.lookup.kind(entry) for entry in _may_get(view))):
        return [*_under(heading, [*gear, line]), line, Filler(line)]
    return [*_under(heading, gear), Filler(line, 2)] if gear else []


def _stowed(view: CharacterView, item: HeldView) -> Stowed:
    """A weapon's tick boxes are on its attack line."""
    cells = item.entry.slots * item.times if view.game.settings.slots else 1
    damage = next((attack.damage for attack in view.attacks if attack.held is item), "")
    return Stowed(item, cells, f"{damage} {item.about.bonuses}".strip(), () if damage else item.box_rows)


def _listed(column: Column, thing: Stowed, slots: str = "") -> Node:
    item = thing.item
    return Box((column.pieces("item", item.title, item.entry, thing.boxes, slots, key=item.key), *_more(column, item)))


def _empty_slots(pieces: Pieces, first: int, last: int) -> list[Node]:
    numbers = range(first, min(last, limits.BOXES) + 1)
    return list(map(Box, _in_rows([pieces("empty_slot", n, width=49.9, key=f"slot/{n}") for n in numbers], 2)))


def _slot_numbers(first: int, last: int) -> str:
    return "·" if last < first else str(first) if last == first else f"{first}–{last}"


def _creatures(column: Column) -> Nodes:
    pieces, view, _ = column
    creatures = [
        Box((pieces("creature", item.title, item.entry, item.box_rows, key=item.key), *_more(column, item)))
        for item in view.items
        if item.entry.hp is not None
    ]
    return _under(pieces("heading", view.game.labels("creatures")), creatures)


def _creation(column: Column) -> Nodes:
    pieces, view, _ = column
    steps = tuple(printed_steps(view.game, view.game.settings.creation)) if view.is_blank else ()
    return column.marked(pieces("creation", steps)) if steps else []


SECTIONS: dict[str, Callable[[Column], Nodes]] = {
    "values": _values,
    "stats": _stats,
    "rolls": _rolls,
    "notes": _notes,
    "ranked": _ranked,
    "attacks": _attacks,
    "features": _features,
    "options": _options,
    "gear": _gear,
    "creatures": _creatures,
    "creation": _creation,
}


def _more(column: Column, held: HeldView) -> Iterator[Piece]:
    """A detail that a step has copied to somewhere else on the sheet is printed only there."""
    pieces, view, _ = column
    details = ((label, lines) for label, lines in held.about.details if " ".join(lines) not in view.answers)
    yield from (pieces("detail", label, lines) for label, lines in details)
    yield from _chosen(pieces, held)


def _with_class(piece: Piece, name: str) -> Piece:
    return piece._replace(style=f"{piece.style} {name}") if name else piece


def _chosen(pieces: Pieces, held: HeldView) -> Iterator[Piece]:
    yield from (pieces("choice", label, text) for label, text in held.choices)
    for label, part in held.parts:
        yield pieces("part", label, part.name, part.about.text)
        yield from _chosen(pieces, part)


def _under(heading: Node, nodes: Sequence[Node]) -> list[Node]:
    """A heading is never left without its first entry."""
    return [Box((heading, nodes[0])), *nodes[1:]] if nodes else []


def _in_rows(things: Sequence[T], across: int) -> list[tuple[T, ...]]:
    return [tuple(things[start : start + across]) for start in range(0, len(things), across)]
