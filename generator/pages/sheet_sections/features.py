"""The sections of words: notes, features, a playbook's options, and the steps."""

from collections.abc import Iterable
from math import ceil

from generator.common.names import key
from generator.content.game import Game
from generator.content.model.entries import Entry
from generator.layout.nodes import FULL, NATURAL, Box, Filler, Node
from generator.pages.sheet_sections.column import WHOLE, Column, Nodes, in_rows, more_about, under, with_class
from generator.views.characters import CharacterView, HeldView, heading_of, kind_label
from generator.views.rules import printed_steps

_MANY_NOTES, _MANY_OPTIONS = 3, 24
_HANDWRITING = 1.3  # It is this much wider than type.


def notes_section(column: Column) -> Nodes:
    """Yield the character's notes. Of many notes, the short ones share lines."""
    pieces, view, _ = column
    notes = view.notes
    short = _short_notes(column) if len(notes) > _MANY_NOTES else {}
    if column.narrow and notes:
        yield pieces("gap")
    if len(short) > 1:
        style = "brief narrow" if column.narrow else "brief"
        across = min(2 if column.narrow else 4, int(column.letters // max(short.values())))
        across = ceil(len(short) / ceil(len(short) / across))
        cells = [with_class(pieces("note", *note, width=WHOLE / across), style) for note in notes if note[0] in short]
        yield from map(Box, in_rows(cells, across))
        notes = [(label, text) for label, text in notes if label not in short]
    yield from (pieces("note", label, text) for label, text in notes)


def _short_notes(column: Column) -> dict[str, float]:
    """Return the letters that each short note needs, by its label. A blank is short if its note usually is."""
    short = {}
    for label, text in column.view.notes:
        longest: float = len(text)
        if not text:
            usual = (sample.character.notes.get(label, "") for sample in column.view.samples)
            longest = max(map(len, usual), default=0) * _HANDWRITING
        # In the narrow column, the text goes under its label and not beside it.
        length = 2 + (max(len(label), longest) if column.narrow else len(label) + longest)
        if longest and length <= column.letters / 2:
            short[label] = length
    return short


def features_section(column: Column) -> Nodes:
    """Yield the features under their headings. A blank sheet has lines for those that are still to come."""
    pieces, view, _ = column
    game, groups = view.game, _by_heading(view)
    to_come = _headings(game, view.playbook.to_write_in) if view.playbook else set()
    by_level = _headings(game, game.lookup.gained_from(*game.settings.level_up)) & to_come if to_come else set()
    roomiest = [heading for heading in groups if heading in by_level][:1] or to_come
    for heading, features in groups.items():
        told: set[str] = set()
        nodes = [_feature(column, *alike, told) for alike in _alike(features)]
        if heading in to_come:
            yield from under(pieces("heading", heading), [*nodes, pieces("line")])
            yield Filler(pieces("line"), 100 if heading in roomiest else 2)
        else:
            yield from under(pieces("heading", heading), nodes)


def _by_heading(view: CharacterView) -> dict[str, list[HeldView]]:
    """Return the features under each heading, less those that the ranked table says all there is to say of."""
    game, ranked = view.game, key(view.game.settings.sheet.ranked)
    groups: dict[str, list[HeldView]] = {heading_of(game, kind): [] for kind in game.kinds}
    for feature in view.features:
        if not ranked or key(feature.entry.table) != ranked or feature.has_more or feature.boxes:
            groups.setdefault(heading_of(game, feature.kind), []).append(feature)
    return groups


def _headings(game: Game, entries: Iterable[Entry]) -> set[str]:
    """Return the headings that these entries go under. Those of the ranked table go under none."""
    ranked = key(game.settings.sheet.ranked)
    kinds = (game.lookup.kind(entry) for entry in entries if key(entry.table) != ranked)
    return {heading_of(game, kind) for kind in kinds if kind}


def options_section(column: Column) -> Nodes:
    """Yield a playbook's instructions, and its options to be ticked."""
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
    """Return each feature with how many times it is held, so that one taken twice in the same way is printed once."""
    groups: dict[object, list[HeldView]] = {}
    for held in features:
        likeness = held.key if held.parts or held.boxes else (held.entry, held.name, held.choices)
        groups.setdefault(likeness, []).append(held)
    return [(group[0], sum(held.times for held in group)) for group in groups.values()]


def _feature(column: Column, feature: HeldView, times: int, told: set[str]) -> Node:
    """Return one feature. Its kind's rule is printed too unless the kind is in `told`, to which it is then added."""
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
    if not view.playbook:
        return []
    printed = printed_steps(view.game, view.game.settings.creation)
    steps = tuple((step, text, view.playbook.answers.get(step, "")) for step, text in printed)
    return column.marked(pieces("creation", steps)) if steps else []
