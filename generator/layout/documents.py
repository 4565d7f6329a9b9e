"""The two kinds of document that the press prints, and how a template marks a place to be filled in."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from generator.layout.nodes import Fitted, Typesetter
from generator.layout.page_filling import Filling


@dataclass(frozen=True)
class FlowingDocument:
    # Takes, for each part that should keep to one page, how many steps its type has been made smaller.
    html: Callable[[Mapping[str, int]], str]
    assets: Mapping[str, bytes]
    # Such a part has the id `name`, and ends with the id `name-end`. Each allows this many steps.
    one_page_parts: Mapping[str, int] = field(default_factory=dict)
    tagged: bool = False
    # These are marked in the same way, and fill however many pages they take. `html` is also given `name-spare`.
    filling_parts: Mapping[str, Filling] = field(default_factory=dict)


@dataclass(frozen=True)
class SlottedDocument:
    """A document of frames with slots."""

    shell: Callable[[str], str]  # puts a body into the HTML page
    assets: Mapping[str, bytes]
    title: str
    language: str
    # Fits everything, given a way to typeset, and gives each page with its bookmark, if it has one.
    pages: Callable[[Typesetter], Sequence[tuple[Fitted, str]]]
    fillable: bool = False
    two_sided: bool = False  # every second page is the back of the one before


AnyDocument = FlowingDocument | SlottedDocument


class Field(NamedTuple):
    kind: str  # tick, text or number
    label: str
    value: str


def field_anchor(kind: str, label: str, value: object) -> str:
    return "|".join((kind, label.replace("|", "¦"), str(value)))


def read_field(anchor: str) -> Field | None:
    """None for an anchor that marks something else."""
    return Field(*anchor.split("|", 2)) if anchor.count("|") >= 2 else None
