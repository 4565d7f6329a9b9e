"""What comes off the press."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Printed:
    html: str
    assets: Mapping[str, bytes]
    pdf: bytes = b""  # empty when only the HTML was asked for
    pages: int = 0
    parts: Mapping[str, "Printed"] = field(default_factory=dict)  # of a pack, by label
