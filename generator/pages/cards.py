"""Cards on landscape pages, with backs that fall behind their fronts.

They are poker size, eight to a page, unless their table gives another size. In large print all are twice as wide.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from generator.common.errors import refuse
from generator.content.game import Game
from generator.content.model.entries import Entry
from generator.content.model.field_types import CardSize
from generator.content.pictures.cards import CardPictures
from generator.layout.documents import SlottedDocument
from generator.layout.fitting import Fitter
from generator.layout.lettering import PIXELS_PER_MM
from generator.layout.measuring import slot_mark
from generator.layout.nodes import MAIN, Filler, Fitted, FramedContent, Node
from generator.pages.paper import MARGIN, PrintOptions
from generator.pages.rendering.pieces import Pieces
from generator.pages.rendering.renderer import Renderer
from generator.pages.sheet_sections.column import of_entry
from generator.rules.character import Character
from generator.views.cards import CardView, deck_beside_sheets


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


class Face(NamedTuple):
    fitted: Fitted
    card: CardView


class Wordings(NamedTuple):
    """What a small card may say, in the order in which they are tried."""

    whole: Sequence[Node]
    brief: Sequence[Node]
    nothing: Sequence[Node] = ()


class CardPlace(NamedTuple):
    """Where a card of another size is on its page, in millimetres."""

    left: float
    top: float
    size: CardSize


_POKER, _DOUBLE = Cut(4, 63.5), Cut(2, 127)
_HEIGHT = 88.9
_LEAST_WITH_BORDER = CardSize(50, 60)  # A smaller card has no room for a border, or for its table's title.
_FOOT = 5  # These millimetres of a page are for the line on how to print it.
_LEAST_PICTURE, _LARGEST_ICON, _LARGEST_PICTURE = 11, 28, 47  # millimetres
_LEAST_SMALL_PICTURE = 6
_BESIDE_PICTURE, _BESIDE_SMALL_PICTURE, _BESIDE_KIND = 13, 4, 20  # These millimetres of a card's width stay free.
_AROUND_SMALL = 2  # A small card has no corners to clear.
_TALL_SMALL_CARD = 40  # A small card that is taller, in millimetres, has larger type and lines to write on.
_AROUND = 3  # These millimetres go above the picture, and under the words to clear the corners.
# These type sizes are tried in turn, each only if it leaves so many millimetres for the picture.
_TYPE_AND_PICTURE = ((12, 30), (11, 20), (10, 17), (9, _LEAST_PICTURE))
_TYPE_ALONE = (13, 12, 11, 10, 9, 8)  # These are for a card with no picture.


def _cut(printing: PrintOptions) -> Cut:
    return _DOUBLE if printing.large_print else _POKER


def deck_in_pack(game: Game, printing: PrintOptions, party: Iterable[Character]) -> list[CardView]:
    deck = deck_beside_sheets(game, party, len(_cut(printing).places))
    return [card for card in deck if not (card.size and printing.large_print)]


def cards(game: Game, printing: PrintOptions, deck: Sequence[CardView], backs: bool) -> SlottedDocument:
    if not deck:
        fix = 'Add a creation step that picks from a table, or give a table "cards: yes" in game.yaml.'
        raise refuse("This game has nothing to put on cards.", fix)
    pieces = Pieces(Renderer(game, printing), "card-pieces.html")
    usual = [card._replace(size=None) for card in deck if printing.large_print or not card.size]
    others = [] if printing.large_print else [card for card in deck if card.size]
    notes: list[str] = []

    def pages(fitter: Fitter) -> list[tuple[Fitted, str]]:
        sides = list(_usual_pages(pieces, fitter, _faces(pieces, fitter, usual, notes), backs)) if usual else []
        sides += _other_pages(pieces, fitter, _faces(pieces, fitter, others, notes), backs)
        return [(side, "") for side in sides]

    document = pieces.document("cards", game.labels("cards"), pieces.renderer.paper.sheet.landscape, pages)
    return replace(document, notes=lambda: notes)


def _usual_pages(pieces: Pieces, fitter: Fitter, faces: Sequence[Face], backs: bool) -> Iterator[Fitted]:
    cut = _cut(pieces.renderer.printing)
    places = cut.places
    page = fitter.frame(
        pieces.frame("cards.html", places, backs=backs, across=cut.across, width=cut.width, down=cut.down)
    )
    reverse = _backs(pieces, fitter, list(dict.fromkeys(face.card.label for face in faces))) if backs else {}
    for start in range(0, len(faces), len(places)):
        batch = faces[start : start + len(places)]
        yield page.filled({places[n]: face.fitted for n, face in enumerate(batch)})
        if backs:
            yield page.filled({places[cut.behind(n)]: reverse[face.card.label] for n, face in enumerate(batch)})


def _other_pages(pieces: Pieces, fitter: Fitter, faces: Sequence[Face], backs: bool) -> Iterator[Fitted]:
    """Yield the pages of the cards that have sizes of their own. Each is outlined, and its back has the emblem."""
    paper = pieces.renderer.paper.sheet.landscape
    for page in _in_rows(faces, paper.width - MARGIN, paper.height - MARGIN - _FOOT, pieces):
        names, places = [f"card-{number}" for number in range(len(page))], [place for place, _ in page]
        front = fitter.frame(pieces.frame("other-cards.html", names, places=places, backs=backs))
        yield front.filled({name: face.fitted for name, (_, face) in zip(names, page, strict=True)})
        if backs:
            behind = [place._replace(left=paper.width - place.left - place.size.width) for place in places]
            yield fitter.frame(pieces.frame("other-cards.html", (), places=behind, backs=backs)).filled({})


def _in_rows(faces: Sequence[Face], right: float, bottom: float, pieces: Pieces) -> list[list[tuple[CardPlace, Face]]]:
    """Return the cards on each page. A row is as tall as its first card, so straight cuts part the rows."""
    pages: list[list[tuple[CardPlace, Face]]] = []
    left, top, height = right, bottom, 0.0
    for face in sorted(faces, key=lambda face: -_size(pieces, face.card).height):
        size = _size(pieces, face.card)
        if left + size.width > right:
            left, top, height = MARGIN, top + height, size.height
        if top + height > bottom:
            pages.append([])
            top = MARGIN
        pages[-1].append((CardPlace(left, top, size), face))
        left += size.width
    return pages


def _size(pieces: Pieces, card: CardView) -> CardSize:
    return card.size or CardSize(_cut(pieces.renderer.printing).width, _HEIGHT)


def _is_small(card: CardView) -> bool:
    return bool(card.size and any(side < least for side, least in zip(card.size, _LEAST_WITH_BORDER, strict=True)))


def _backs(pieces: Pieces, fitter: Fitter, labels: Sequence[str]) -> dict[str, Fitted]:
    """Return the back of a card for each of the labels."""
    frame = pieces.frame("card-back.html", (MAIN,))
    if slot_mark(MAIN) not in frame:  # A game's own back need have no label, nor anything else.
        return dict.fromkeys(labels, fitter.frame(frame).filled({}) if frame.strip() else Fitted(0, 0, None, ()))
    backs = [FramedContent(frame, frame, {MAIN: pieces.slot([pieces("back_label", label)], 10, 8)}) for label in labels]
    return {label: faces[0] for label, faces in zip(labels, fitter.fit(backs), strict=True)}


def _faces(pieces: Pieces, fitter: Fitter, deck: Sequence[CardView], notes: list[str]) -> list[Face]:
    """Return each card's face, and then any that its words run on to. Words that are left off go in `notes`."""
    pictures = CardPictures(pieces.renderer.game.folder)
    small = {n: card for n, card in enumerate(deck) if _is_small(card)}
    large = {n: card for n, card in enumerate(deck) if n not in small}
    framed = _large_faces(pieces, fitter, large, pictures) | _small_faces(pieces, fitter, small, pictures, notes)
    fitted = fitter.fit(framed[n] for n in range(len(deck)))
    return [Face(face, card) for card, own in zip(deck, fitted, strict=True) for face in own]


def _large_faces(
    pieces: Pieces, fitter: Fitter, deck: dict[int, CardView], pictures: CardPictures
) -> dict[int, FramedContent]:
    """Return the faces by their numbers. The words are measured first, and a picture takes the room that they leave."""

    def icon(card: CardView, room: int) -> Node:
        own = pictures.of(card.about.entry.name)
        most = min(_LARGEST_PICTURE if own else _LARGEST_ICON, int(_size(pieces, card).width) - _BESIDE_PICTURE)
        return pieces("card_icon", own or card.icon, min(room, most))

    waiting = {n: card for n, card in deck.items() if card.icon or pictures.of(card.about.entry.name)}
    faces = {n: _face(pieces, card, None, *_TYPE_ALONE) for n, card in deck.items() if n not in waiting}
    for size, least in _TYPE_AND_PICTURE:
        trials = {n: _face(pieces, card, None, size, has_lines=False) for n, card in waiting.items()}
        for (n, trial), fitted in zip(trials.items(), fitter.fit(trials.values()), strict=True):
            if (room := _room_left(fitter, trial, fitted) - _AROUND) >= least:
                faces[n] = _face(pieces, deck[n], icon(waiting.pop(n), room), size)
    for n, card in waiting.items():
        sizes = (9, 8) if card.about.entry.details else (10, 9, 8)
        faces[n] = _face(pieces, card, icon(card, _LEAST_PICTURE), *sizes)
    return faces


def _small_faces(
    pieces: Pieces, fitter: Fitter, deck: dict[int, CardView], pictures: CardPictures, notes: list[str]
) -> dict[int, FramedContent]:
    """Return the faces by their numbers. Each has all its words if they fit, or else its `brief`, or else neither."""
    faces, kept, waiting = dict[int, FramedContent](), dict[int, Sequence[Node]](), dict(deck)
    wordings = {n: _wordings(pieces, card) for n, card in deck.items()}
    for attempt in range(len(Wordings._fields)):
        kept |= {n: wordings[n][attempt] for n in waiting}
        trials = {n: _small_face(pieces, card, kept[n], 8) for n, card in waiting.items()}
        for (n, trial), fitted in zip(trials.items(), fitter.fit(trials.values()), strict=True):
            card, faces[n] = deck[n], trial
            if len(fitted) > 1:
                continue
            del waiting[n]
            width, height = _size(pieces, card)
            room = min(_room_left(fitter, trial, fitted) - _AROUND_SMALL, int(width) - _BESIDE_SMALL_PICTURE)
            if (picture := pictures.of(card.about.entry.name) or card.icon) and room >= _LEAST_SMALL_PICTURE:
                faces[n] = _small_face(pieces, card, [Filler(pieces("card_icon", picture, room), 1), *kept[n]], 8)
            elif height > _TALL_SMALL_CARD:
                faces[n] = _small_face(pieces, card, kept[n], 13, 11, 9, 8, has_lines=True)
            else:
                faces[n] = _small_face(pieces, card, kept[n], 9, 8)
    if wordless := [card.about.entry for n, card in deck.items() if wordings[n].whole and not kept[n]]:
        notes.append(_left_off(wordless))
    return faces


def _wordings(pieces: Pieces, card: CardView) -> Wordings:
    brief = [pieces("small_card_text", card.about.entry.brief)] if card.about.entry.brief else []
    text = [pieces("small_card_text", card.about.text)] if card.about.text else brief
    return Wordings([*text, *_details(pieces, card)], brief)


def _small_face(
    pieces: Pieces, card: CardView, words: Sequence[Node | Filler], *sizes: float, has_lines: bool = False
) -> FramedContent:
    about = card.about
    numbers = about.each_fact(boxes=False, carrying=False)
    nodes = [pieces("small_card_name", card.name, " · ".join(filter(None, (card.roll, *numbers)))), *words]
    if card.boxes:
        nodes.append(_boxes(pieces, card))
    nodes += (Filler(pieces("card_blank", label), 1) for label in card.questions)
    if card.owner:
        nodes.append(Filler(pieces("card_owner", card.owner), 1))
    if has_lines:
        nodes.append(Filler(pieces("card_line")))
    frame = pieces.frame("small-card.html", (MAIN,), size=card.size)
    return FramedContent(frame, frame, {MAIN: pieces.slot(nodes, *sizes, runs_on=True)})


def _left_off(entries: Sequence[Entry]) -> str:
    """Return the note that says which small cards have none of their words."""
    names = dict.fromkeys(f"{entry.name} ({entry.where()})" if entry.where() else entry.name for entry in entries)
    return f"No room for the words on these cards: {', '.join(names)}. Give each a `brief:` of a few words."


def _room_left(fitter: Fitter, face: FramedContent, fitted: Sequence[Fitted]) -> int:
    """Return the millimetres of height that a card's words leave for a picture."""
    if len(fitted) > 1:
        return 0
    slot = fitter.frame(face.frame).slots[MAIN]
    used = max((words.height for x, y, words in fitted[0].inside if (x, y) == (slot.x, slot.y)), default=0)
    return int((slot.height - used) / PIXELS_PER_MM)


def _face(pieces: Pieces, card: CardView, icon: Node | None, *sizes: float, has_lines: bool = True) -> FramedContent:
    def frame(continued: bool) -> str:
        slots, (width, height) = ("kind", "name", MAIN), _size(pieces, card)
        return pieces.frame(
            "card.html", slots, continued=continued, kind=card.label, name=card.name, width=width, height=height
        )

    lines = [Filler(pieces("card_line"))] if has_lines else []
    contents = {
        "kind": pieces.slot([pieces("card_kind", card.label, _size(pieces, card).width - _BESIDE_KIND)], 8),
        "name": pieces.slot([pieces("card_name", card.name)], 14, 11, 8),
        MAIN: pieces.slot([*_body(pieces, card, icon), *lines], *sizes, runs_on=True),
    }
    return FramedContent(frame(continued=False), frame(continued=True), contents)


def _body(pieces: Pieces, card: CardView, icon: Node | None) -> Iterator[Node | Filler]:
    """Yield what is under a card's name."""
    about = card.about
    if card.owner:
        yield pieces("card_owner", card.owner)
    if icon:
        yield Filler(icon, 1)
    if about.scores:
        yield pieces("card_scores", tuple(about.scores))
    yield pieces("card_text", about.entry, card.roll or card.attack)
    yield from _details(pieces, card)
    if card.boxes:
        yield _boxes(pieces, card)
    yield from (pieces("card_blank", label) for label in card.questions)


def _details(pieces: Pieces, card: CardView) -> Iterator[Node]:
    yield from (pieces("card_detail", detail) for detail in card.about.details)
    if card.about.rule:
        yield pieces("card_rule", card.about.rule)
    yield from (pieces("card_choice", label, words) for label, words in card.choices)


def _boxes(pieces: Pieces, card: CardView) -> Node:
    return of_entry(pieces("small_card_boxes" if _is_small(card) else "card_boxes", card.boxes), card.about.entry)
