"""What comes off the press."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Printed:
    html: str
    assets: Mapping[str, bytes]
    pdf: bytes = b""  # empty when only the HTML was asked for
    pages: int = 0
