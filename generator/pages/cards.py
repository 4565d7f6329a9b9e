"""Poker-size cards, eight to a landscape page, with backs that fall behind their fronts."""

import math
from collections.abc import Sequence
from dataclasses import replace

from generator.common.errors import refuse
from generator.common.names import slug
from generator.content.game import Game
from generator.content.pictures import card_pictures
from generator.layout.documents import SlottedDocument
from generator.layout.fitting import Fitter
from generator.layout.nodes import MAIN, Filler, Fitted, FramedContent, Node
from generator.pages.paper import PrintOptions
from generator.pages.pieces import Pieces
from generator.pages.renderer import Renderer
from generator.views.cards import CardView

# Three rows of upright cards would reach into the printer's margin on Letter.
ACROSS, DOWN = 4, 2
PLACES = [f"card-{number}" for number in range(ACROSS * DOWN)]
_PICTURE_HEIGHTS = ((70, 34), (175, 27), (250, 20), (math.inf, 14))  # by the most characters of text, in mm


def cards(game: Game, printing: PrintOptions, deck: Sequence[CardView], backs: bool) -> SlottedDocument:
    """A card is the size it is, so large print does not apply."""
    if not deck:
        raise refuse("This game has nothing to put on cards.", "Add a creation step that picks from a table.")
    pieces = Pieces(Renderer(game, replace(printing, large_print=False)), "card-pieces.html")
    pictures = card_pictures(game.folder)

    def pages(fitter: Fitter) -> list[tuple[Fitted, str]]:
        fitted = fitter.fit([_face(pieces, card, pictures.get(slug(card.about.entry.name), "")) for card in deck])
        faces = [(face, card.label) for card, own in zip(deck, fitted, strict=True) for face in own]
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


def _face(pieces: Pieces, card: CardView, picture: str) -> FramedContent:
    entry, view = card.about.entry, card.about
    words = len(view.text) + sum(len(line) for _, lines in view.details for line in lines) + len(view.rule)
    words += 50 * len(entry.then) + 30 * bool(card.owner)
    height = next(height for most, height in _PICTURE_HEIGHTS if words <= most)
    nodes: list[Node | Filler] = [pieces("card_owner", card.owner)] if card.owner else []
    nodes.append(Filler(pieces("card_icon", picture or card.icon, height), 1))
    nodes.append(pieces("card_text", entry, card.roll))
    nodes += (pieces("card_detail", label, lines) for label, lines in view.details)
    nodes += [pieces("card_rule", view.rule)] if view.rule else []
    nodes += (pieces("card_choice", label, words) for label, words in card.choices)
    nodes += [pieces("card_boxes", card.boxes)] if card.boxes else []
    nodes += (pieces("card_blank", label) for label in card.questions)
    front, continuation = (
        pieces.frame("card.html", ("kind", "name", MAIN), continued=more, kind=card.label, name=card.name)
        for more in (False, True)
    )
    return FramedContent(
        front,
        continuation,
        {
            "kind": pieces.slot([pieces("card_kind", card.label)], 8),
            "name": pieces.slot([pieces("card_name", card.name)], 14, 11, 8),
            MAIN: pieces.slot(nodes, *(10, 9, 8)[bool(entry.details) :], runs_on=True),
        },
    )
