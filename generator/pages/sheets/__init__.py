"""Character sheets, blank or filled in, and the GM's roster."""

from collections.abc import Sequence

from generator.content.game import Game
from generator.pages.edition import Edition, Printing
from generator.pages.pieces import Pieces
from generator.pages.sheets.layout import SheetLayout
from generator.pages.sheets.roster import roster_leaf
from generator.pages.slots.fitting import Fitter
from generator.pages.slots.galley import Fitted, Slotted
from generator.rules.character import Character


def sheets(
    game: Game, printing: Printing, title: str, characters: Sequence[Character | None], roster: bool = False
) -> Slotted:
    """None stands for a blank sheet."""
    pieces = Pieces(Edition(game, printing), "pieces.html")
    party = [character for character in characters if character]

    def pages(fitter: Fitter) -> list[tuple[Fitted, str]]:
        layout = SheetLayout(pieces, fitter)
        leaves = [layout.leaf(character) for character in characters]
        bookmarks = [character.name if character else "" for character in characters]
        if roster:
            leaves.append(roster_leaf(pieces, party))
            bookmarks.append(game.labels("roster"))
        fitted = zip(fitter.fit(leaves), bookmarks, strict=True)
        return [(page, "" if n else bookmark) for leaf, bookmark in fitted for n, page in enumerate(leaf)]

    return pieces.document("sheet", title, pieces.edition.paper.sheet, pages)
