"""A document that WeasyPrint lays out as a whole."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Flowing:
    # Takes, for each part that should keep to one page, how many steps its type has been made smaller.
    html: Callable[[Mapping[str, int]], str]
    assets: Mapping[str, bytes]
    # Such a part has the id `name`, and ends with the id `name-end`. Each allows this many steps.
    one_page_parts: Mapping[str, int] = field(default_factory=dict)
    tagged: bool = False
