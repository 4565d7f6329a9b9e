"""The named sections of a character sheet, each as pieces to be stacked in either column."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from generator.common import limits
from generator.common.names import key
from generator.content.game import Game
from generator.content.model.entries import Entry
from generator.content.model.steps import Step
from generator.layout.nodes import FULL, Box, Filler, Node, Piece
from generator.pages.pieces import Pieces
from generator.views.characters import CharacterView, HeldView, heading_of, kind_label
from generator.views.formulas import in_words
from generator.views.rules import printed_steps

T = TypeVar("T")
Nodes = Iterable[Node | Filler]
_MANY_STATS = 5
_USUAL_SLOTS = 10  # on a blank sheet, where their number depends on the character
_WHOLE = 99.9  # the width that cells share, so that rounding never wraps the last
# Of an attack's name, roll, damage and tick boxes, by whether the column is narrow.
_ATTACK_WIDTHS = {False: (35, 26, 14, 24.9), True: (FULL, 65, 34.9, FULL)}


class Column(NamedTuple):
    pieces: Pieces
    view: CharacterView
    narrow: bool

    def marked(self, *pieces: Piece) -> tuple[Piece, ...]:
        """For pieces that look different in the narrow column."""
        return tuple(piece._replace(style=f"{piece.style} narrow") for piece in pieces) if self.narrow else pieces


def columns(pieces: Pieces, view: CharacterView, without: str = "") -> tuple[list[Node | Filler], list[Node | Filler]]:
    """The side column and the main one, as the game arranges them."""
    side, main = (
        [node for name in names if name != without for node in SECTIONS[name](Column(pieces, view, narrow))]
        for names, narrow in zip(view.game.settings.sheet.columns, (True, False), strict=True)
    )
    return side, main


def _stats(column: Column) -> Nodes:
    pieces, view, narrow = column
    game, compact = view.game, len(view.stats) > _MANY_STATS
    yield pieces("heading", game.tables[key(game.settings.stats)].heading)
    boxes = []
    for stat in view.stats:
        modifier = stat.modifier or ("(\u2003)" if game.settings.modifier else "")
        field = stat.name if pieces.renderer.printing.fillable else ""  # otherwise like scores share a piece
        score = pieces("score", stat.text, compact, field, width=29)
        words: Node = pieces("stat", game.stats[stat.key], modifier, compact, width=70.9 if narrow else 66)
        if stat.usual:
            usual = pieces("usually", game.labels("usually", number=stat.usual))
            words = Box((words._replace(width=FULL), usual), words.width)
        boxes.append(Box((score, words), FULL if narrow else _WHOLE / 2))
    yield from boxes if narrow else map(Box, _in_rows(boxes, 2))
    if view.is_blank and (modifier := in_words(game, game.settings.modifier)):
        yield pieces("formula", game.labels("modifier"), modifier)
    conditions = [
        Box((pieces("item", held.title, held.entry, held.box_rows, "", key=held.key), *_more(pieces, held)))
        for held in view.conditions
    ]
    yield from _under(pieces("heading", game.labels("conditions")), conditions) if conditions else ()


def _values(column: Column) -> Nodes:
    pieces, view, narrow = column
    declared = view.game.values
    for row in _in_rows([value for value in view.values if not declared[value.key].boxes], 2 if narrow else 4):
        cells = (
            pieces("value", declared[value.key], value.text, min(place, 1), width=_WHOLE / len(row), key=value.key)
            for place, value in enumerate(row)
        )
        yield Box(tuple(cells))
    yield from (pieces("track", declared[v.key], v.number, key=v.key) for v in view.values if declared[v.key].boxes)


def _rolls(column: Column) -> Nodes:
    pieces, view, _ = column
    rolls = [pieces("roll", *roll) for roll in (*view.rolls, *view.check_rolls)]
    return [pieces("gap"), *rolls] if rolls else []


def _notes(column: Column) -> Nodes:
    return (column.pieces("note", label, text) for label, text in column.view.notes)


def _ranked(column: Column) -> Nodes:
    pieces, view, narrow = column
    game, checks = view.game, view.ranked_checks
    if not (ranks := view.ranks):
        return []
    rank_width, usual = (40, 30) if narrow else (24, 22 if pieces.renderer.printing.large_print else 14)
    each = min(usual, (_WHOLE - rank_width if narrow else 44) / max(1, len(checks)))
    name_width = FULL if narrow else _WHOLE - rank_width - each * len(checks)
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
    pieces, view, narrow = column
    game, t = view.game, view.game.labels
    name, roll, damage, boxes = widths = _ATTACK_WIDTHS[narrow]
    titles = ((t("damage"), damage),) if narrow else ((t("attack_roll"), roll), (t("damage"), damage + boxes))
    heading = pieces("heading", t("attacks"), titles)
    if view.is_blank:
        armed = any(
            entry.damage and entry.hp is None for entry in (*game.lookup.gainable, *game.settings.sheet.attacks)
        )
        blank = Box(tuple(pieces("blank_cell", width=width) for width in (widths[1:3] if narrow else widths)))
        return [Box((heading, blank)), Filler(blank, 2)] if armed else []
    rows = []
    for attack in view.attacks:
        held = attack.held
        everyones = held.entry in game.settings.sheet.attacks  # this line is all that the sheet says of it
        text = held.about.text if everyones or _is_only_a_weapon(game, held) else ""
        title = pieces("attack", attack.name, text, width=name)
        cells = column.marked(
            pieces("attack_roll", attack.roll, attack.rolled_with, width=roll),
            pieces("attack_damage", attack.damage, width=damage if narrow or held.boxes else damage + boxes),
            pieces("attack_boxes", held.box_rows, width=boxes, key=held.key),
        )
        more = _more(pieces, held) if everyones else ()
        rows.append(Box((title, *(cells if held.boxes else cells[:2]), *more)))
    return _under(heading, rows)


def _is_only_a_weapon(game: Game, held: HeldView) -> bool:
    """Its attack line then carries its text, and it needs no line among the gear."""
    return not (held.kind or held.entry.attack or game.settings.slots)


def _features(column: Column) -> Nodes:
    pieces, view, _ = column
    game, ranked = view.game, key(view.game.settings.sheet.ranked)
    if view.is_blank:
        # Not for kinds that are only ranks in the ranked table.
        parts = (part for part in game.parts if isinstance(part, Step | Entry))
        kinds = {key(part.kind) for part in parts if not ranked or key(part.table) != ranked}
        line = pieces("line")
        for number, heading in enumerate(dict.fromkeys(heading_of(game, kind) for kind in game.kinds if kind in kinds)):
            yield from (Box((pieces("heading", heading), line)), Filler(line, 1 if number else 100))
        return
    groups: dict[str, list[HeldView]] = {heading_of(game, kind): [] for kind in game.kinds}
    for feature in view.features:
        if not ranked or key(feature.entry.table) != ranked or feature.has_more or feature.boxes:
            groups.setdefault(heading_of(game, feature.kind), []).append(feature)
    for heading, features in groups.items():
        told: set[str] = set()
        yield from _under(pieces("heading", heading), [_feature(column, *alike, told) for alike in _alike(features)])


def _alike(features: Iterable[HeldView]) -> list[tuple[HeldView, int]]:
    """A feature taken twice in the same way is printed once."""
    groups: dict[object, list[HeldView]] = {}
    for held in features:
        likeness = held.key if held.parts or held.boxes else (held.entry, held.name, held.choices)
        groups.setdefault(likeness, []).append(held)
    return [(group[0], sum(held.times for held in group)) for group in groups.values()]


def _feature(column: Column, feature: HeldView, times: int, told: set[str]) -> Node:
    pieces, view, narrow = column
    roll, stat = view.roll_of(feature)
    nodes = [pieces("feature", feature.name, times, kind_label(view.game, feature.kind), width=FULL if narrow else 66)]
    if roll or not narrow:
        nodes += column.marked(pieces("feature_roll", roll, stat, width=FULL if narrow else 33.9))
    nodes.append(pieces("entry_text", feature.entry, () if feature.entry.damage else feature.box_rows, key=feature.key))
    if (kind := view.game.kinds.get(feature.kind)) and kind.text and feature.kind not in told:
        told.add(feature.kind)
        nodes.append(pieces("kind_rule", kind.text))
    return Box((*nodes, *_more(pieces, feature)))


def _gear(column: Column) -> Nodes:
    pieces, view, _ = column
    game, t, slots = view.game, view.game.labels, view.game.settings.slots
    if view.is_blank:
        return _blank_gear(pieces, game)
    gear: list[Node] = []
    last = 0
    for item in view.items:
        is_weapon = item.entry.damage is not None
        if item.entry.hp is None and not (is_weapon and _is_only_a_weapon(game, item) and not item.has_more):
            first, last = last + 1, last + item.entry.slots * item.times
            number = _slot_numbers(first, last) if slots else ""
            line = pieces("item", item.title, item.entry, () if is_weapon else item.box_rows, number, key=item.key)
            gear.append(Box((line, *_more(pieces, item))))
    if not slots:
        return [*_under(pieces("heading", t("gear")), gear), Filler(pieces("line"), 2)] if gear else []
    used, limit = view.slots
    title = t("slots_used", used=used, limit=limit) + f": {t('overloaded')}" * (used > limit)
    return _under(pieces("heading", t("gear"), ((title, 50),)), [*gear, *_empty_slots(pieces, used + 1, limit)])


def _blank_gear(pieces: Pieces, game: Game) -> Nodes:
    t, line = game.labels, pieces("line")
    if not (slots := game.settings.slots):
        return [Box((pieces("heading", t("gear")), line, line)), Filler(line)]
    limit = ((f"{t('slots')}: {words}", 60),) if slots.names and (words := in_words(game, slots)) else ()
    return [pieces("heading", t("gear"), limit), *_empty_slots(pieces, 1, slots.constant or _USUAL_SLOTS), Filler(line)]


def _empty_slots(pieces: Pieces, first: int, last: int) -> list[Node]:
    numbers = range(first, min(last, limits.BOXES) + 1)
    return list(map(Box, _in_rows([pieces("empty_slot", n, width=49.9, key=f"slot/{n}") for n in numbers], 2)))


def _slot_numbers(first: int, last: int) -> str:
    return "·" if last < first else str(first) if last == first else f"{first}–{last}"


def _creatures(column: Column) -> Nodes:
    pieces, view, _ = column
    creatures = [
        Box((pieces("creature", item.title, item.entry, item.box_rows, key=item.key), *_more(pieces, item)))
        for item in view.items
        if item.entry.hp is not None
    ]
    return _under(pieces("heading", view.game.labels("creatures")), creatures)


def _creation(column: Column) -> Nodes:
    pieces, view, _ = column
    steps = tuple(printed_steps(view.game, view.game.settings.creation)) if view.is_blank else ()
    return column.marked(pieces("creation", steps)) if steps else []


SECTIONS: dict[str, Callable[[Column], Nodes]] = {
    "stats": _stats,
    "values": _values,
    "rolls": _rolls,
    "notes": _notes,
    "ranked": _ranked,
    "attacks": _attacks,
    "features": _features,
    "gear": _gear,
    "creatures": _creatures,
    "creation": _creation,
}


def _more(pieces: Pieces, held: HeldView) -> Iterator[Piece]:
    yield from (pieces("detail", label, lines) for label, lines in held.about.details)
    yield from _chosen(pieces, held)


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
