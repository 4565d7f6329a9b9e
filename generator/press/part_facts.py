"""What is known of a part or a piece once it is typeset, besides its PDF. It is plain data, which JSON can store."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, TypedDict, final

from generator.common.errors import Problem

# Stands before the zeros that keep room for a page number. It has no width, and nobody types it.
NUMBER_SIGN = "\u2060"
# Comments in a page's content, each a line: where a number goes, and where either side's margin boxes start.
NUMBER, MARGINS = b"%number ", b"%margins\n"
DRAWING = "SharedDrawing"  # the start of the name by which a page uses one
INSET = 40  # pixels around each typeset piece, for ink that overhangs its box
STYLE_ELEMENT = re.compile(r"<style>(.*?)</style>", re.DOTALL)
Warnings = list[tuple[str, str]]  # each cause and fix


class NumberRun(TypedDict):
    """A run of text with a page number in it, as PDF operators."""

    target: str  # an id; or nothing, for the page that it is on
    before: str
    after: str
    digits: list[tuple[str, float]]  # from 0 to 9: each glyph, and its width in pixels
    room: float
    alignment: float  # from 0, at the left of that room, to 1


class PageFacts(TypedDict):
    anchors: dict[str, tuple[float, float, float, float]]
    bookmarks: list[tuple[int, str, float, float, bool]]  # level, words, left, top, and whether it is closed
    height: float  # pixels, like the rest
    area: tuple[float, float, float, float]  # inside the margins: left, top, right, bottom
    end: float  # where its text ends
    level_end: float  # and where it would, if columns that are filled in turn were level


@final
class FontUse(TypedDict):
    """One of the game's fonts, which is embedded once for all parts."""

    face: tuple[str, int, int, str]  # family, weight, slant and variations, as Pango has them
    size: float
    upright: bool  # we slant it ourselves
    glyphs: dict[str, tuple[int, str]]  # by number: the width, and the text


@final
class SharedDrawing(TypedDict):
    """An SVG picture at one size, in pixels. It too is embedded once."""

    address: str
    width: float
    height: float


class PartFacts(TypedDict):
    pages: list[PageFacts]
    runs_on: bool  # its first page is the last of the part before
    continues: bool  # and that page keeps the margin boxes that it had
    ending: tuple[float, str]  # the height and style of an empty block that could stand for it on its last page
    numbers: list[NumberRun]
    fonts: dict[str, FontUse]  # by the name that its pages use
    drawings: dict[str, SharedDrawing]
    links: list[str]  # the ids that it leads to
    has_system_fonts: bool
    warnings: Warnings


class DrawnPiece(TypedDict):
    fonts: dict[str, FontUse]  # those that it leaves out, by the name that it uses
    has_system_fonts: bool


class PieceFacts(DrawnPiece):
    width: float  # pixels
    height: float
    anchors: list[tuple[str, float, float, float, float]]  # as a SlotBlock has them
    warnings: Warnings


class Batch(NamedTuple):
    """Pieces that were typeset together."""

    pages: list[dict[str, tuple[float, float, float, float]]]  # each page's anchors
    drawn: list[tuple[DrawnPiece, bytes]]  # each piece, with its PDF objects
    style_warnings: Warnings  # These are the same for any pieces.
    other_warnings: Warnings


@dataclass(frozen=True, eq=False)
class Typeset:
    facts: PartFacts
    pdf: bytes
    key: str  # in the store


class PartLayer(NamedTuple):
    """A page of a part. A page of the document has several where parts meet."""

    part: Typeset
    page: int

    @property
    def facts(self) -> PageFacts:
        return self.part.facts["pages"][self.page]


def as_data(warnings: Iterable[Problem]) -> Warnings:
    return [(warning.cause, warning.fix) for warning in warnings]


def as_problems(warnings: Warnings) -> list[Problem]:
    return [Problem(cause, fix, warning=True) for cause, fix in warnings]
