"""How a template marks a place to be filled in, for the fillable PDF and for the site."""

from typing import NamedTuple


class Field(NamedTuple):
    kind: str  # tick, text or number
    label: str
    value: str


def field_anchor(kind: str, label: str, value: object) -> str:
    return "|".join((kind, label.replace("|", "¦"), str(value)))


def read_field(anchor: str) -> Field | None:
    """None for an anchor that marks something else."""
    return Field(*anchor.split("|", 2)) if anchor.count("|") >= 2 else None
