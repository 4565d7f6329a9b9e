"""The sections of numbers: stats, values, rolls and the ranked table."""

from math import ceil

from generator.common.names import ascii_slug, key
from generator.content.model.settings import HP, TOP
from generator.layout.nodes import FULL, Box, Node
from generator.pages.sheet_sections.column import (
    WHOLE,
    Column,
    Nodes,
    in_rows,
    more_about,
    under,
    with_class,
)
from generator.views.characters import NumberView
from generator.views.formulas import in_words

MANY_STATS = 5
_MOST_IN_A_COLUMN = 8


def stats_section(column: Column) -> Nodes:
    pieces, view, place = column
    game, count = view.game, len(view.stats)
    if not count:
        return
    is_spent = any(map(view.is_spent, view.stats))
    if place == TOP:
        most = 3 if column.is_large else 4 if is_spent else 6
    else:
        most = max(1, column.width // sum(_stat_widths(column, is_spent)))
        if count > _MOST_IN_A_COLUMN:  # they stand upright, side by side
            most = max(most, min(ceil(count / 6), column.width // _stat_widths(column, is_spent)[0]))
    across = ceil(count / ceil(count / most))
    if place != TOP and not column.is_half:
        yield pieces("heading", game.tables[key(game.settings.stats)].heading)
    boxes = [Box(_stat(column, stat, across), FULL if across == 1 else WHOLE / across) for stat in view.stats]
    yield from boxes if across == 1 else map(Box, in_rows(boxes, across))
    if view.is_blank and (modifier := in_words(game, game.settings.modifier)):
        yield pieces("formula", game.labels("modifier"), modifier)
    conditions = [
        Box((pieces("item", held.title, held.entry, held.box_rows, "", key=held.key), *more_about(column, held)))
        for held in view.conditions
    ]
    yield from under(pieces("heading", game.labels("conditions")), conditions) if conditions else ()


def _stat(column: Column, stat: NumberView, across: int) -> tuple[Node, ...]:
    """Its score beside its words; or above them, where there is no room."""
    pieces, view, _ = column
    game, compact, is_spent = view.game, len(view.stats) > MANY_STATS, view.is_spent(stat)
    room, (score_takes, name_needs) = column.width / across, _stat_widths(column, is_spent)
    name_needs = name_needs if column.is_half else name_needs * 2 // 3  # a text can wrap
    share, upright = round(100 * score_takes / room), score_takes + name_needs > room
    modifier = stat.modifier or ("(\u2003)" if game.settings.modifier else "")
    field = stat.name if pieces.renderer.printing.fillable else ""  # otherwise like scores share a piece
    if is_spent:
        score = pieces("spent_score", stat.text, field, width=FULL if upright else share, key=stat.key * bool(field))
    else:
        score = pieces("score", stat.text, compact, field, width=FULL if upright else share)
    name = pieces("stat", game.stats[stat.key], modifier, compact, width=FULL if upright else WHOLE - share)
    score, name = (with_class(piece, "upright" * upright) for piece in (score, name))
    if not stat.usual:
        return score, name
    usual = with_class(pieces("usually", game.labels("usually", number=stat.usual)), "upright" * upright)
    return score, Box((name._replace(width=FULL), usual), name.width)


def _stat_widths(column: Column, is_spent: bool) -> tuple[int, int]:
    """In millimetres: its score, and its words. On a half sheet those are only its name."""
    medal, boxes, words = (10, 24, 18) if column.is_half else (20, 36, 48) if column.is_large else (17, 29, 36)
    return boxes if is_spent else medal, words


def values_section(column: Column) -> Nodes:
    pieces, view, _ = column
    declared, room = view.game.values, max(2, column.width // (32 if column.is_large else 23))
    rows: list[list[tuple[NumberView, int]]] = []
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
            cells.append(with_class(cell, f"{'value ' * view.is_spent(value)}of-{ascii_slug(value.key)}"))
        yield Box(tuple(cells))
    for value in (value for value in view.values if declared[value.key].boxes):
        yield with_class(
            pieces("track", declared[value.key], value.number, key=value.key), f"of-{ascii_slug(value.key)}"
        )


def rolls_section(column: Column) -> Nodes:
    pieces, view, _ = column
    rolls = [pieces("roll", *roll) for roll in (*view.rolls, *view.check_rolls)]
    return [pieces("gap"), *rolls] if rolls else []


def ranked_section(column: Column) -> Nodes:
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
    return under(pieces("heading", game.tables[key(game.settings.sheet.ranked)].heading, titles[narrow:]), rows)
