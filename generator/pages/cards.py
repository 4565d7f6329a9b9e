"""Poker-size cards, eight to a landscape page, with backs that fall behind their fronts.

In large print they are twice as wide.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from generator.common.errors import refuse
from generator.content.game import Game
from generator.content.pictures.cards import CardPictures
from generator.layout.documents import SlottedDocument
from generator.layout.fitting import Fitter
from generator.layout.lettering import PIXELS_PER_MM
from generator.layout.measuring import slot_mark
from generator.layout.nodes import MAIN, Filler, Fitted, FramedContent, Node
from generator.pages.paper import PrintOptions
from generator.pages.rendering.pieces import Pieces
from generator.pages.rendering.renderer import Renderer
from generator.views.cards import CardView


class Cut(NamedTuple):
    """How a page is cut into cards. Three rows of them would reach into the printer's margin on Letter."""

    across: int
    width: float  # This is one card's, in millimetres.
    down: int = 2

    @property
    def places(self) -> list[str]:
        return [f"card-{number}" for number in range(self.across * self.down)]

    def behind(self, place: int) -> int:
        """Return the place that is behind this one.

        Flipping a landscape page on its short edge swaps left and right.
        """
        row, column = divmod(place, self.across)
        return row * self.across + self.across - 1 - column


_POKER, _DOUBLE = Cut(4, 63.5), Cut(2, 127)
_LEAST_PICTURE, _LARGEST_ICON, _LARGEST_PICTURE = 11, 28, 47  # millimetres
_AROUND = 3  # These millimetres go above the picture, and under the words to clear the corners.
# These type sizes are tried in turn, each only if it leaves so many millimetres for the picture.
_TYPE_AND_PICTURE = ((12, 30), (11, 20), (10, 17), (9, _LEAST_PICTURE))


def cards(game: Game, printing: PrintOptions, deck: Sequence[CardView], backs: bool) -> SlottedDocument:
    if not deck:
        fix = 'Add a creation step that picks from a table, or give a table "cards: yes" in game.yaml.'
        raise refuse("This game has nothing to put on cards.", fix)
    pieces = Pieces(Renderer(game, printing), "card-pieces.html")
    cut = _DOUBLE if printing.large_print else _POKER
    places = cut.places

    def pages(fitter: Fitter) -> list[tuple[Fitted, str]]:
        fitted = fitter.fit(_faces(pieces, fitter, deck, cut))
        faces = [(face, card.label) for card, own in zip(deck, fitted, strict=True) for face in own]
        page = fitter.frame(
            pieces.frame("cards.html", places, backs=backs, across=cut.across, width=cut.width, down=cut.down)
        )
        reverse = _backs(pieces, fitter, list(dict.fromkeys(label for _, label in faces))) if backs else {}
        sides = []
        for start in range(0, len(faces), len(places)):
            batch = faces[start : start + len(places)]
            sides.append({places[n]: face for n, (face, _) in enumerate(batch)})
            if backs:
                sides.append({places[cut.behind(n)]: reverse[label] for n, (_, label) in enumerate(batch)})
        return [(page.filled(side), "") for side in sides]

    return pieces.document("cards", game.labels("cards"), pieces.renderer.paper.sheet.landscape, pages)


def _backs(pieces: Pieces, fitter: Fitter, labels: Sequence[str]) -> dict[str, Fitted]:
    """Return the back of a card for each of the labels."""
    frame = pieces.frame("card-back.html", (MAIN,))
    if slot_mark(MAIN) not in frame:  # A game's own back need have no label, nor anything else.
        return dict.fromkeys(labels, fitter.frame(frame).filled({}) if frame.strip() else Fitted(0, 0, None, ()))
    backs = [FramedContent(frame, frame, {MAIN: pieces.slot([pieces("back_label", label)], 10, 8)}) for label in labels]
    return {label: faces[0] for label, faces in zip(labels, fitter.fit(backs), strict=True)}


def _faces(pieces: Pieces, fitter: Fitter, deck: Sequence[CardView], cut: Cut) -> list[FramedContent]:
    """Return each card's face. The words are measured first, and the picture then takes the room that they leave."""
    pictures = CardPictures(pieces.renderer.game.folder)

    def icon(card: CardView, room: int) -> Node:
        own = pictures.of(card.about.entry.name)
        return pieces("card_icon", own or card.icon, min(room, _LARGEST_PICTURE if own else _LARGEST_ICON))

    faces, waiting = dict[int, FramedContent](), dict(enumerate(deck))
    for size, least in _TYPE_AND_PICTURE:
        trials = {n: _face(pieces, card, cut, None, size) for n, card in waiting.items()}
        for (n, trial), fitted in zip(trials.items(), fitter.fit(trials.values()), strict=True):
            if (room := _room_left(fitter, trial, fitted)) >= least:
                faces[n] = _face(pieces, deck[n], cut, icon(waiting.pop(n), room), size)
    for n, card in waiting.items():
        sizes = (9, 8) if card.about.entry.details else (10, 9, 8)
        faces[n] = _face(pieces, card, cut, icon(card, _LEAST_PICTURE), *sizes)
    return [faces[n] for n in range(len(deck))]


def _room_left(fitter: Fitter, face: FramedContent, fitted: Sequence[Fitted]) -> int:
    """Return the millimetres of height that a card's words leave for a picture."""
    if len(fitted) > 1:
        return 0
    slot = fitter.frame(face.frame).slots[MAIN]
    used = max((words.height for x, y, words in fitted[0].inside if (x, y) == (slot.x, slot.y)), default=0)
    return int((slot.height - used) / PIXELS_PER_MM - _AROUND)


def _face(pieces: Pieces, card: CardView, cut: Cut, icon: Node | None, *sizes: float) -> FramedContent:
    def frame(continued: bool) -> str:
        slots = ("kind", "name", MAIN)
        return pieces.frame("card.html", slots, continued=continued, kind=card.label, name=card.name, width=cut.width)

    contents = {
        "kind": pieces.slot([pieces("card_kind", card.label)], 8),
        "name": pieces.slot([pieces("card_name", card.name)], 14, 11, 8),
        MAIN: pieces.slot(list(_body(pieces, card, icon)), *sizes, runs_on=True),
    }
    return FramedContent(frame(continued=False), frame(continued=True), contents)


def _body(pieces: Pieces, card: CardView, icon: Node | None) -> Iterator[Node | Filler]:
    """Yield what is under a card's name. With no icon, there are no lines to write on either."""
    about = card.about
    if card.owner:
        yield pieces("card_owner", card.owner)
    if icon:
        yield Filler(icon, 1)
    if about.scores:
        yield pieces("card_scores", tuple(about.scores))
    yield pieces("card_text", about.entry, card.roll or card.attack)
    yield from (pieces("card_detail", detail) for detail in about.details)
    if about.rule:
        yield pieces("card_rule", about.rule)
    yield from (pieces("card_choice", label, words) for label, words in card.choices)
    if card.boxes:
        yield pieces("card_boxes", card.boxes)
    yield from (pieces("card_blank", label) for label in card.questions)
    if icon:
        yield Filler(pieces("card_line"))
