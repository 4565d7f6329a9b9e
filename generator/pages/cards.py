"""Poker-size cards, eight to a landscape page, with backs that fall behind their fronts."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

from generator.common.errors import refuse
from generator.common.names import key, slug
from generator.content.game import Game
from generator.content.model.entries import Entry
from generator.content.pictures import card_pictures
from generator.layout.documents import SlottedDocument
from generator.layout.fitting import Fitter
from generator.layout.nodes import MAIN, Filler, Fitted, FramedContent, Node
from generator.pages.paper import PrintOptions
from generator.pages.pieces import Pieces
from generator.pages.renderer import Renderer
from generator.rules.character import Character
from generator.views.entries import EntryView

# Three rows of upright cards would reach into the printer's margin on Letter.
ACROSS, DOWN = 4, 2
PLACES = [f"card-{number}" for number in range(ACROSS * DOWN)]
_PICTURE_HEIGHTS = ((70, 34), (175, 27), (250, 20), (math.inf, 14))  # by the most characters of text, in mm


def entries_of(game: Game, party: Iterable[Character]) -> list[Entry]:
    """A card for each character that has the entry, so that nobody need share."""
    order = {name: index for index, name in enumerate(game.tables)}
    owned = (dict.fromkeys(part.entry for held in c.held_entries for part in held.with_parts()) for c in party)
    return sorted((entry for entries in owned for entry in entries), key=lambda e: order.get(key(e.table), 0))


def cards(game: Game, printing: PrintOptions, entries: Sequence[Entry], backs: bool) -> SlottedDocument:
    """A card is the size it is, so large print does not apply."""
    if not entries:
        raise refuse("This game has nothing to put on cards.", "Add a creation step that picks from a table.")
    pieces = Pieces(Renderer(game, replace(printing, large_print=False)), "card-pieces.html")
    pictures = card_pictures(game.folder)

    def pages(fitter: Fitter) -> list[tuple[Fitted, str]]:
        fitted = fitter.fit([_card(pieces, entry, pictures.get(slug(entry.name), "")) for entry in entries])
        faces = [(face, _label(game, entry)) for entry, card in zip(entries, fitted, strict=True) for face in card]
        page = fitter.frame(pieces.frame("cards.html", PLACES, backs=backs, across=ACROSS, down=DOWN))
        reverse = _backs(pieces, fitter, list(dict.fromkeys(label for _, label in faces))) if backs else {}
        sides = []
        for start in range(0, len(faces), len(PLACES)):
            batch = faces[start : start + len(PLACES)]
            sides.append({PLACES[n]: face for n, (face, _) in enumerate(batch)})
            if backs:
                sides.append({PLACES[_behind(n)]: reverse[label] for n, (_, label) in enumerate(batch)})
        return [(page.filled(side), "") for side in sides]

    return pieces.document("cards", game.labels("cards"), pieces.renderer.paper.sheet.landscape, pages)


def _backs(pieces: Pieces, fitter: Fitter, labels: Sequence[str]) -> dict[str, Fitted]:
    frame = pieces.frame("card-back.html", (MAIN,))
    backs = [FramedContent(frame, frame, {MAIN: pieces.slot([pieces("back_label", label)], 10, 8)}) for label in labels]
    return {label: faces[0] for label, faces in zip(labels, fitter.fit(backs), strict=True)}


def _behind(place: int) -> int:
    """Flipping a landscape page on its short edge swaps left and right."""
    row, column = divmod(place, ACROSS)
    return row * ACROSS + ACROSS - 1 - column


def _label(game: Game, entry: Entry) -> str:
    return game.tables[key(entry.table)].heading


def _card(pieces: Pieces, entry: Entry, picture: str) -> FramedContent:
    game = pieces.renderer.game
    view = EntryView(game, entry)
    words = len(view.text) + sum(len(line) for _, lines in view.details for line in lines) + len(view.rule)
    height = next(height for most, height in _PICTURE_HEIGHTS if words + 50 * len(entry.then) <= most)
    nodes: list[Node | Filler] = [Filler(pieces("card_icon", picture or game.tables[key(entry.table)].icon, height), 1)]
    nodes.append(pieces("card_text", entry, view.roll))
    nodes += (pieces("card_detail", label, lines) for label, lines in view.details)
    nodes += [pieces("card_rule", view.rule)] if view.rule else []
    nodes += [pieces("card_boxes", tuple(entry.boxes.items()))] if entry.boxes else []
    nodes += (pieces("card_blank", label) for label in view.questions)
    front, continuation = (
        pieces.frame("card.html", ("kind", "name", MAIN), continued=more, kind=_label(game, entry), name=entry.name)
        for more in (False, True)
    )
    return FramedContent(
        front,
        continuation,
        {
            "kind": pieces.slot([pieces("card_kind", _label(game, entry))], 8),
            "name": pieces.slot([pieces("card_name", entry.name)], 14, 11, 8),
            MAIN: pieces.slot(nodes, *(10, 9, 8)[bool(entry.details) :], runs_on=True),
        },
    )
