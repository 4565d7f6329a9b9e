"""Paper sizes, in millimetres."""

from typing import NamedTuple

MARGIN = 10.5  # home printers cannot reach the outer 10 mm


class Size(NamedTuple):
    width: float
    height: float

    @property
    def landscape(self) -> "Size":
        return Size(self.height, self.width)


class Paper(NamedTuple):
    name: str
    sheet: Size
    folded: Size  # a page of the book


PAPERS = {
    "letter": Paper("Letter", Size(215.9, 279.4), Size(139.7, 215.9)),
    "a4": Paper("A4", Size(210, 297), Size(148, 210)),
}
