"""The main column of the blank sheet: room for a pencil, and the creation steps."""

from generator.content.game import Game
from generator.content.model.entries import Entry
from generator.content.model.steps import NAME_NOTE, Step
from generator.content.names import key
from generator.pages.pieces import Pieces
from generator.pages.sheets.gear import empty_slots
from generator.pages.sheets.holdings import ATTACK_WIDTHS, attacks_heading, heading_of
from generator.pages.sheets.numbers import ranked_table
from generator.pages.slots.galley import Box, Node, Spare
from generator.pages.wording import printed_steps

_USUAL_SLOTS = 10  # where their number depends on the character


def blank_column(pieces: Pieces) -> list[Node | Spare]:
    game = pieces.edition.game
    settings, line = game.settings, pieces("line")
    labels = (step.note_label for step in game.creation)
    nodes: list[Node | Spare] = [
        pieces("note", text, "") for text in dict.fromkeys(labels) if key(text) not in ("", NAME_NOTE)
    ]
    nodes += ranked_table(pieces, None)
    if any(entry.damage and entry.hp is None for entry in (*game.gainable, *settings.sheet.attacks)):
        row = Box(tuple(pieces("blank_cell", width=width) for width in ATTACK_WIDTHS))
        nodes += [Box((attacks_heading(pieces), row)), Spare(row, 2)]
    for number, heading in enumerate(_feature_headings(game)):
        nodes += [Box((pieces("heading", heading), line)), Spare(line, 1 if number else 100)]
    if slots := settings.slots:
        limit = () if slots.constant else ((f"{game.labels('slots')}: {slots}", 60),)
        nodes += [
            pieces("heading", game.labels("gear"), limit),
            *empty_slots(pieces, 1, slots.constant or _USUAL_SLOTS),
        ]
    else:
        nodes.append(Box((pieces("heading", game.labels("gear")), line, line)))
    nodes.append(Spare(line))
    if settings.creation:
        nodes.append(pieces("creation", tuple(printed_steps(game, settings.creation))))
    return nodes


def _feature_headings(game: Game) -> list[str]:
    """Not for kinds that are only ranks in the ranked table."""
    ranked = key(game.settings.sheet.ranked)
    kinds = {
        key(part.kind)
        for part in game.parts
        if isinstance(part, Step | Entry) and part.kind and (not ranked or key(part.table) != ranked)
    }
    return list(dict.fromkeys(heading_of(game, kind) for kind in game.kinds if kind in kinds))
