"""Poker-size cards, eight to a landscape page, with backs that fall behind their fronts."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

from generator.content.card_pictures import card_pictures
from generator.content.game import Game
from generator.content.model.entries import Entry
from generator.content.names import key, slug
from generator.content.problems import refuse, shorten
from generator.pages.edition import Edition, Printing
from generator.pages.pieces import Pieces
from generator.pages.slots.fitting import Fitter
from generator.pages.slots.galley import MAIN, Fitted, Leaf, Node, Slotted, Spare
from generator.pages.wording import check_roll
from generator.rules.character import Character

# Three rows of upright cards would reach into the printer's margin on Letter.
ACROSS, DOWN = 4, 2
PLACES = [f"card-{number}" for number in range(ACROSS * DOWN)]
_LONGEST_LABEL = 22
_PICTURE_HEIGHTS = ((70, 34), (175, 27), (250, 20), (math.inf, 14))  # by the most characters of text, in mm


def entries_of(game: Game, party: Iterable[Character]) -> list[Entry]:
    """A card for each character that has the entry, so that nobody need share."""
    order = {name: index for index, name in enumerate(game.tables)}
    held = (dict.fromkeys(part.entry for holding in c.holdings for part in holding.with_parts()) for c in party)
    return sorted((entry for entries in held for entry in entries), key=lambda e: order.get(key(e.table), 0))


def cards(game: Game, printing: Printing, entries: Sequence[Entry], backs: bool) -> Slotted:
    """A card is the size it is, so large print does not apply."""
    if not entries:
        raise refuse("This game has nothing to put on cards.", "Add a creation step that picks from a table.")
    pieces = Pieces(Edition(game, replace(printing, large_print=False)), "card-pieces.html")
    front, continuation = (pieces.frame("card.html", ("kind", "name", MAIN), continued=more) for more in (False, True))
    pictures = card_pictures(game.folder)

    def pages(fitter: Fitter) -> list[tuple[Fitted, str]]:
        leaves = fitter.fit(
            [_card(pieces, entry, pictures.get(slug(entry.name), ""), front, continuation) for entry in entries]
        )
        faces = [(face, _label(game, entry)) for entry, leaf in zip(entries, leaves, strict=True) for face in leaf]
        page = fitter.frame(pieces.frame("cards.html", PLACES, backs=backs, across=ACROSS, down=DOWN))
        reverse = _backs(pieces, fitter, list(dict.fromkeys(label for _, label in faces))) if backs else {}
        sides = []
        for start in range(0, len(faces), len(PLACES)):
            batch = faces[start : start + len(PLACES)]
            sides.append({PLACES[n]: face for n, (face, _) in enumerate(batch)})
            if backs:
                sides.append({PLACES[_behind(n)]: reverse[label] for n, (_, label) in enumerate(batch)})
        return [(page.filled(side), "") for side in sides]

    return pieces.document("cards", game.labels("cards"), pieces.edition.paper.sheet.landscape, pages)


def _backs(pieces: Pieces, fitter: Fitter, labels: Sequence[str]) -> dict[str, Fitted]:
    frame = pieces.frame("card-back.html", (MAIN,))
    leaves = [Leaf(frame, frame, {MAIN: pieces.filling([pieces("back_label", label)], 10, 8)}) for label in labels]
    return {label: leaf[0] for label, leaf in zip(labels, fitter.fit(leaves), strict=True)}


def _behind(place: int) -> int:
    """Flipping a landscape page on its short edge swaps left and right."""
    row, column = divmod(place, ACROSS)
    return row * ACROSS + ACROSS - 1 - column


def _label(game: Game, entry: Entry) -> str:
    return shorten(game.tables[key(entry.table)].heading, _LONGEST_LABEL)


def _rolled_with(game: Game, entry: Entry) -> str:
    """For a feature whose stat is its table's, and so is not among its own facts."""
    if not (entry.kind and entry.stat and game.settings.checks) or "stat" in (entry.lines or ()):
        return ""
    return check_roll(game, game.settings.checks[0], stat=game.stats[key(entry.stat)].name)


def _card(pieces: Pieces, entry: Entry, picture: str, front: str, continuation: str) -> Leaf:
    game = pieces.edition.game
    kind = game.kinds.get(key(entry.kind))
    words = len(entry.text) + sum(map(len, sum(entry.details.values(), ()))) + len(kind.text if kind else "")
    height = next(height for most, height in _PICTURE_HEIGHTS if words + 50 * len(entry.then) <= most)
    nodes: list[Node | Spare] = [Spare(pieces("card_icon", picture or game.tables[key(entry.table)].icon, height), 1)]
    nodes.append(pieces("card_text", entry, _rolled_with(game, entry)))
    nodes += (pieces("card_detail", label, lines) for label, lines in entry.details.items())
    nodes += [pieces("card_rule", kind.text)] if kind and kind.text else []
    nodes += [pieces("card_boxes", tuple(entry.boxes.items()))] if entry.boxes else []
    asked = [entry.improves.label] if entry.improves else []
    asked += (step.note_label for step in entry.then if step.note_label)
    nodes += (Spare(pieces("card_blank", label), 1) for label in asked)
    return Leaf(
        front,
        continuation,
        {
            "kind": pieces.filling([pieces("card_kind", _label(game, entry))], 8),
            "name": pieces.filling([pieces("card_name", entry.name)], 14, 11, 8),
            MAIN: pieces.filling(nodes, *(10, 9, 8)[bool(entry.details) :]),
        },
    )
