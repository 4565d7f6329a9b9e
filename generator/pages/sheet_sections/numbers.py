"""The sections of numbers: stats, values, rolls and the ranked table."""

from collections.abc import Iterator, Sequence
from itertools import chain
from math import ceil

from generator.common.names import ascii_slug, key
from generator.content.model.entries import Entry
from generator.content.model.settings import HP, TOP
from generator.layout.nodes import FULL, Box, Node
from generator.pages.sheet_sections.column import (
    WHOLE,
    Column,
    Nodes,
    Together,
    in_rows,
    more_about,
    under,
    with_class,
)
from generator.views.characters import NumberView
from generator.views.formulas import in_words

MANY_STATS = 5
_MOST_IN_A_COLUMN = 8
_DOTS_IN_A_ROW = 5
_BETWEEN_RATINGS = 6  # millimetres
_GAP = 3  # This percentage of the column parts groups of stats.


def stats_section(column: Column) -> Nodes:
    """Yield all the stats as one block, and then the conditions that may change them."""
    pieces, view, _ = column
    game = view.game
    if not view.stats:
        return
    yield Together(tuple(_stat_groups(column)))
    if view.is_blank and (modifier := in_words(game, game.settings.modifier)):
        yield pieces("formula", game.labels("modifier"), modifier)
    conditions = [
        Box((pieces("item", held.title, held.entry, held.box_rows, "", key=held.key), *more_about(column, held)))
        for held in view.conditions
    ]
    if conditions:
        yield from under(pieces("heading", game.labels("conditions")), conditions)


def _stat_groups(column: Column) -> Iterator[Node]:
    """Yield the stats under the headings of their groups. Groups of ratings stand side by side where there is room."""
    pieces, view, _ = column
    groups, most, beside = view.stat_groups, _most_stats_across(column), 1
    if any(stat.dots for stat in view.stats):
        most = _most_ratings_across(column)
    if all(stat.dots for stat in view.stats):
        beside = _evenly(len(groups), most)
    blocks = [
        [*_group_heading(column, group), *_stat_rows(column, stats, most // beside, beside)] for group, stats in groups
    ]
    if beside == 1:
        yield from chain(*blocks)
        return
    for row in in_rows(blocks, beside):
        gap, width = pieces("gap", width=_GAP), (WHOLE - _GAP * (beside - 1)) / beside
        yield Box(tuple(node for block in row for node in (gap, Box(tuple(block), width)))[1:])


def _group_heading(column: Column, group: Entry | None) -> Iterator[Node]:
    pieces, view, place = column
    if group or len(view.stat_groups) > 1 or not (place == TOP or column.is_half):
        yield pieces("heading", group.name if group else view.game.tables[key(view.game.settings.stats)].heading)
    if group and (group.brief or group.text) and not column.is_half:
        yield pieces("stat_group", group)


def _stat_rows(column: Column, stats: Sequence[NumberView], most: int, beside: int) -> Sequence[Node]:
    """Return one group's stats, with up to `most` in a row. `beside` counts the groups that share the column."""
    across = _evenly(len(stats), most)
    cells = [
        Box(_rating(column, stat, across * beside) if stat.dots else _stat(column, stat, across), _share(across))
        for stat in stats
    ]
    return cells if across == 1 else list(map(Box, in_rows(cells, across)))


def _evenly(count: int, most: int) -> int:
    """Return how many go in a row, so that there are as few rows as can be and those are alike."""
    return ceil(count / ceil(count / most))


def _share(across: int) -> float:
    return FULL if across == 1 else WHOLE / across


def _dots_width(column: Column, dots: int) -> int:
    """Return the millimetres that a row of dots takes. Many go on in further rows."""
    return ceil(min(dots, _DOTS_IN_A_ROW) * (5.6 if column.is_large else 4.4)) + 2


def _most_ratings_across(column: Column) -> int:
    _, words = _stat_widths(column, is_spent=False)
    dots = _dots_width(column, max(stat.dots for stat in column.view.stats))
    return max(1, column.width // (dots + (words if column.is_half else words // 2) + _BETWEEN_RATINGS))


def _rating(column: Column, stat: NumberView, across: int) -> tuple[Node, ...]:
    """Return a stat's dots, and its words beside them."""
    pieces, game = column.pieces, column.view.game
    share = round(100 * _dots_width(column, stat.dots) * across / column.width)
    words = [with_class(pieces("stat", game.stats[stat.key], stat.modifier, True), "rated")]
    if stat.usual:
        words.append(pieces("usually", game.labels("usually", number=stat.usual)))
    return pieces("dots", stat.name, stat.dots, stat.number, width=share), Box(tuple(words), WHOLE - share)


def _most_stats_across(column: Column) -> int:
    view = column.view
    is_spent = any(map(view.is_spent, view.stats))
    if column.place == TOP:
        if column.is_large:
            return 3
        return 4 if is_spent else 6
    score, words = _stat_widths(column, is_spent)
    most = max(1, column.width // (score + words))
    if len(view.stats) > _MOST_IN_A_COLUMN:  # So many stand upright, side by side.
        return max(most, min(ceil(len(view.stats) / 6), column.width // score))
    return most


def _stat(column: Column, stat: NumberView, across: int) -> tuple[Node, ...]:
    """Return a stat's score and its words. The score is beside them, or above them where there is no room."""
    pieces, view, _ = column
    game, compact, is_spent = view.game, len(view.stats) > MANY_STATS, view.is_spent(stat)
    room = column.width / across
    score_takes, name_needs = _stat_widths(column, is_spent)
    if not column.is_half:
        name_needs = name_needs * 2 // 3  # A text can wrap.
    if score_takes + name_needs > room:
        style, score_width, name_width = "upright", FULL, FULL
    else:
        share = round(100 * score_takes / room)
        style, score_width, name_width = "", share, WHOLE - share
    modifier = stat.modifier or ("(\u2003)" if game.settings.modifier else "")
    field = stat.name if pieces.renderer.printing.fillable else ""  # With no field, like scores share a piece.
    if is_spent:
        left = view.left_of(stat)
        score = pieces("spent_score", stat.text, field, left, width=score_width, key=stat.key if field else "")
    else:
        score = pieces("score", stat.text, compact, field, width=score_width)
    name = pieces("stat", game.stats[stat.key], modifier, compact, width=name_width)
    score, name = with_class(score, style), with_class(name, style)
    if not stat.usual:
        return score, name
    usual = with_class(pieces("usually", game.labels("usually", number=stat.usual)), style)
    return score, Box((name._replace(width=FULL), usual), name.width)


def _stat_widths(column: Column, is_spent: bool) -> tuple[int, int]:
    """Return the millimetres that a stat's score takes, and that its words do. A half sheet has only its name."""
    if column.is_half:
        medal, boxes, words = 10, 24, 18
    elif column.is_large:
        medal, boxes, words = 20, 36, 48
    else:
        medal, boxes, words = 17, 29, 36
    return boxes if is_spent else medal, words


def values_section(column: Column) -> Nodes:
    """Yield the values in rows of boxes, and then those that are tracks to tick."""
    pieces, view, _ = column
    declared = view.game.values
    for row in _value_rows(column):
        each, cells = WHOLE / sum(share for _, share in row), []
        for place, (value, share) in enumerate(row):
            facts, style = (declared[value.key], value.text, min(place, 1)), f"of-{ascii_slug(value.key)}"
            if view.is_spent(value):
                cell = pieces("spent_value", *facts, view.left_of(value), width=each * share, key=value.key)
                style = f"value {style}"
            else:
                cell = pieces("value", *facts, width=each * share, key=value.key)
            cells.append(with_class(cell, f"{style} in-a-row" if len(row) > 1 else style))
        yield Box(tuple(cells))
    for value in view.values:
        if declared[value.key].boxes:
            track = pieces("track", declared[value.key], value.number, key=value.key)
            yield with_class(track, f"of-{ascii_slug(value.key)}")


def _value_rows(column: Column) -> list[list[tuple[NumberView, int]]]:
    """Return the values that are not tracks in rows, each with its share of the row's width."""
    view, room = column.view, max(2, column.width // (32 if column.is_large else 23))
    rows: list[list[tuple[NumberView, int]]] = []
    for value in view.values:
        if view.game.values[value.key].boxes:
            continue
        share = 2 if value.key == HP or view.is_spent(value) else 1  # These change most, and need room for a pencil.
        if not rows or sum(taken for _, taken in rows[-1]) + share > room:
            rows.append([])
        rows[-1].append((value, share))
    return rows


def rolls_section(column: Column) -> Nodes:
    pieces, view, _ = column
    rolls = [pieces("roll", *roll) for roll in (*view.rolls, *view.check_rolls)]
    return [Together((pieces("gap"), *rolls))] if rolls else []


def ranked_section(column: Column) -> Nodes:
    pieces, view, narrow = column.pieces, column.view, column.narrow
    game, checks = view.game, view.ranked_checks
    if not (ranks := view.ranks):
        return []
    if narrow:  # The name has a line to itself.
        name_width, rank_width = FULL, 40
        each = min(30, (WHOLE - rank_width) / max(1, len(checks)))
    else:
        rank_width = 24
        each = min(22 if column.is_large else 14, 44 / max(1, len(checks)))
        name_width = WHOLE - rank_width - each * len(checks)
    titles = tuple((check.short or check.name, each) for check in checks)
    if not narrow:
        titles = ((game.labels("rank"), rank_width), *titles)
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
    return under(pieces("heading", game.tables[key(game.settings.sheet.ranked)].heading, titles), rows)
