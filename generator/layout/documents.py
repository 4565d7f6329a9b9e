"""The three kinds of document that the press prints, and how a template marks a place to be filled in."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from generator.layout.nodes import Fitted, Typesetter
from generator.layout.page_filling import Filling, TypeChoice

PART_START = "<!--part-->"


class FlowingPart(NamedTuple):
    """Pages that start afresh, and whose type is chosen by itself.

    If a frame fills its page, the ids `name` and `name-end` mark the words that are to be fitted.
    """

    name: str
    html: Callable[[TypeChoice], str]
    filling: Filling = Filling()


@dataclass(frozen=True)
class FlowingDocument:
    shell: Callable[[str], str]  # puts a body into the HTML page
    assets: Mapping[str, bytes]
    parts: Sequence[FlowingPart]
    tagged: bool = False
    notes: Callable[[], Sequence[str]] = lambda: ()  # for the user, once its HTML has been made


class DocumentPart(NamedTuple):
    html: str
    # With this many millimetres free on the page before, it starts there, after a space put at PART_START.
    opening: float | None = None
    continues: bool = False  # it starts just where the one before ends, and under the same running head
    tighter: str = ""  # the same in less room, in case that saves a page with only a few lines on it


class PageRoom(NamedTuple):
    """Of a finished page, inside its margins, in millimetres."""

    width: float
    height: float
    free: float  # at its foot
    ids: tuple[str, ...]


class Overlay(NamedTuple):
    """Decoration, typeset once at the top left of a page's text, and then scaled and moved by these millimetres."""

    page: int  # from 0
    html: str
    left: float = 0
    top: float = 0
    scale: float = 1


@dataclass(frozen=True)
class PartedDocument:
    """A document whose parts are typeset apart, and whose page numbers are written in afterwards."""

    html: str  # all of it as one page, for a browser
    assets: Mapping[str, bytes]
    shell: str  # the HTML page, with a NUL for its body
    parts: Sequence[DocumentPart]
    digits: int = 2  # for which each page number has room
    multiple: int = 1  # of pages
    fillers: Callable[[int], str] = lambda count: ""  # a body of that many pages, to go before the back cover
    overlays: Callable[[Sequence[PageRoom]], Sequence[Overlay]] = lambda pages: ()
    has_back_cover: bool = True  # which is its last part; or, if it has only one, its last page
    is_whole: bool = False  # it has one part, which numbers its own pages
    notes: Sequence[str] = ()  # for the user
    tagged: bool = True


@dataclass(frozen=True)
class SlottedDocument:
    """A document of frames with slots."""

    shell: Callable[[str], str]  # puts a body into the HTML page
    assets: Mapping[str, bytes]
    title: str
    language: str
    # Given a way to typeset, this fits everything, and returns each page with its bookmark, if it has one.
    pages: Callable[[Typesetter], Sequence[tuple[Fitted, str]]]
    fillable: bool = False
    two_sided: bool = False  # every second page is the back of the one before
    notes: Callable[[], Sequence[str]] = lambda: ()  # for the user, once its pages have been made


AnyDocument = FlowingDocument | PartedDocument | SlottedDocument


class Field(NamedTuple):
    kind: str  # tick, text or number
    label: str
    value: str


def field_anchor(kind: str, label: str, value: object) -> str:
    return "|".join((kind, label.replace("|", "¦"), str(value)))


def read_field(anchor: str) -> Field | None:
    """Return the field that the anchor marks, or None if it marks something else."""
    return Field(*anchor.split("|", 2)) if anchor.count("|") >= 2 else None
