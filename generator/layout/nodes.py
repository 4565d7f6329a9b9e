"""What goes into slots. Lengths are CSS pixels; widths of nodes are percentages; type sizes are points."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

FULL, NATURAL = 100.0, 0.0


class Piece(NamedTuple):
    """Some HTML, typeset once however many pages show it."""

    html: str
    style: str = ""  # its CSS classes; it must look the same in any slot
    width: float = FULL
    # Fragments that side by side make up the HTML, so that "Ada Quill" needs only "Ada " and "Quill".
    fragments: tuple[str, ...] = ()
    key: str = ""  # what it shows, if a player may change that


class Box(NamedTuple):
    """Nodes that stay together. Like words, they sit side by side until the line is full."""

    children: tuple["Node", ...]
    width: float = FULL


class Layers(NamedTuple):
    """Pictures of one shape, each on top of the last. Each is typeset at one width, and scaled to any other."""

    pictures: tuple[Piece, ...]
    drawn_at: float
    width: float = FULL


Node = Piece | Box | Layers


class Filler(NamedTuple):
    """Printed only in room that is left over: lines for a pencil, or a picture."""

    node: Node
    most: int = 100
    heading: Node | None = None

    @property
    def nodes(self) -> tuple[Node, ...]:
        return (self.heading, self.node) if self.heading else (self.node,)


class SlotContent(NamedTuple):
    nodes: tuple[Node | Filler, ...]  # each as wide as the slot
    sizes: tuple[float, ...]  # to try, largest first
    runs_on: bool = False  # a tall node is cut to fill the slot, even if it would fit the next one whole


MAIN = "main"  # takes whatever the other slots cannot hold, and alone runs on to a continuation
TOP = "top"  # the slots that it overlaps begin where its content ends


class FramedContent(NamedTuple):
    """One sheet or card. A slot that both frames have, other than MAIN, is repeated on continuations."""

    frame: str
    continuation: str  # with none, what does not fit its frame gives no page at all
    slots: Mapping[str, SlotContent]


class TypesetRequest(NamedTuple):
    """A piece as the typesetter gets it."""

    html: str
    style: str
    width: float  # the most that it may take, if `natural`
    natural: bool
    size: float


@dataclass(frozen=True, slots=True, eq=False)
class SlotBlock:
    """A typeset piece."""

    number: int
    width: float
    height: float
    # Elements in it that have a data-anchor: the anchor, then left, top, width and height.
    anchors: tuple[tuple[str, float, float, float, float], ...] = ()
    scale: float = 1  # at which it is placed


class Typesetter(Protocol):
    def known(self, request: TypesetRequest) -> SlotBlock | None:
        """Return the block if it has been typeset before."""

    def typeset(self, requests: Sequence[TypesetRequest]) -> Iterable[SlotBlock]:
        """Return a block for each request. The work may go on until the blocks are read."""


@dataclass(frozen=True, slots=True, eq=False)
class Fitted:
    """Something with its size known: its blocks at their offsets, and its HTML."""

    width: float
    height: float
    block: SlotBlock | None
    inside: Sequence[tuple[float, float, "Fitted"]]
    markup: Sequence[str] = ()  # in pieces, which a thousand pages can share

    @property
    def html(self) -> str:
        return "".join(self.markup)


def markup_of(opening: str, children: Iterable[Fitted]) -> tuple[str, ...]:
    """Return the children's HTML inside a div that starts with the tag `opening`."""
    markup = [opening]
    for child in children:
        markup += child.markup
    return *markup, "</div>"
