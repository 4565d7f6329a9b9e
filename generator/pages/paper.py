"""Paper sizes, in millimetres, and the other choices that are made at the printer."""

from dataclasses import dataclass
from typing import NamedTuple

from generator.content.game import Game

MARGIN = 10.5  # Home printers cannot reach the outer 10 mm.
# A shop wants half an inch clear at every edge, and more where the pages are glued. So its book is typeset on a smaller
# page, to which these millimetres are added: at the top and at the bottom, and beside the spine.
SHOP_EDGE, GUTTER = 12.7 - MARGIN, 5.08


class Size(NamedTuple):
    width: float
    height: float

    @property
    def landscape(self) -> "Size":
        return Size(self.height, self.width)


class Paper(NamedTuple):
    name: str
    sheet: Size
    folded: Size  # This is a page of the book.


PAPERS = {
    "letter": Paper("Letter", Size(215.9, 279.4), Size(139.7, 215.9)),
    "a4": Paper("A4", Size(210, 297), Size(148, 210)),
}


@dataclass(frozen=True)
class PrintOptions:
    paper: str | None = None  # None stands for the game's own.
    low_ink: bool = False
    large_print: bool = False
    fillable: bool = False
    for_print_shop: bool = False  # The book's cover is then printed apart.
    spine: float = 0  # These are the millimetres of a glued book's spine.
    half_page: bool = False  # Character sheets are then two to a page.

    def paper_for(self, game: Game) -> Paper:
        paper = PAPERS[self.paper or game.settings.paper]
        if not self.for_print_shop:
            return paper
        width, height = paper.folded
        return paper._replace(folded=Size(round(width - self.gutter, 2), round(height - 2 * SHOP_EDGE, 2)))

    @property
    def gutter(self) -> float:
        return GUTTER if self.spine else 0
