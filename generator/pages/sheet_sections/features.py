"""The sections of words: notes, features, a playbook's options, and the steps."""

from collections.abc import Iterable
from math import ceil

from generator.common.names import key
from generator.content.game import Game
from generator.content.model.entries import Entry
from generator.layout.nodes import FULL, NATURAL, Box, Filler, Node
from generator.pages.sheet_sections.column import WHOLE, Column, Nodes, in_rows, more_about, under, with_class
from generator.views.characters import HeldView, heading_of, kind_label
from generator.views.rules import printed_steps

_MANY_NOTES, _MANY_OPTIONS = 3, 24


def notes_section(column: Column) -> Nodes:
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
        cells = [with_class(pieces("note", *note, width=WHOLE / across), style) for note in notes if note[0] in short]
        yield from map(Box, in_rows(cells, across))
    yield from (pieces("note", label, text) for label, text in notes if len(short) < 2 or label not in short)


def features_section(column: Column) -> Nodes:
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
        yield from under(pieces("heading", heading), nodes + [pieces("line")] * (heading in to_come))
        yield from [Filler(pieces("line"), 100 if heading in roomiest else 2)] if heading in to_come else ()


def _headings(game: Game, entries: Iterable[Entry]) -> set[str]:
    """Not for kinds that are only ranks in the ranked table."""
    ranked = key(game.settings.sheet.ranked)
    return {heading_of(game, kind) for e in entries if key(e.table) != ranked and (kind := game.lookup.kind(e))}


def options_section(column: Column) -> Nodes:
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
                for some in in_rows(options, 60)
            ]
        title = pieces("heading", heading or view.game.labels("your_choice"), ((how, 36 if narrow else 18),))
        yield from under(title, nodes)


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
    return Box((*nodes, *more_about(column, feature)))


def creation_section(column: Column) -> Nodes:
    pieces, view, _ = column
    steps = tuple(printed_steps(view.game, view.game.settings.creation)) if view.is_blank else ()
    return column.marked(pieces("creation", steps)) if steps else []
