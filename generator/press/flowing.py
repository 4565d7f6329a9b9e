"""Printing a document that flows from page to page."""

from collections.abc import Sequence

from generator.layout.documents import FlowingDocument
from generator.press.engine import Engine, Printed
from generator.press.weasy import Anchors


def print_flowing(engine: Engine, source: FlowingDocument) -> Printed:
    """Parts that spill get smaller type; if that is not enough, they get their type back and more pages."""
    steps = dict.fromkeys(source.one_page_parts, 0)
    hopeless: set[str] = set()
    while True:
        html, tried = source.html(steps), dict(steps)
        pages = engine.lay_out(html, source.assets)
        for part in steps.keys() - hopeless:
            length = _pages_of(part, pages)
            # No step brings three pages down to one.
            if length > 2 or (length == 2 and steps[part] == source.one_page_parts[part]):
                steps[part] = 0
                hopeless.add(part)
            elif length == 2:
                steps[part] += 1
        if steps == tried:
            return Printed(html, source.assets, engine.write(source.tagged), len(pages))


def _pages_of(part: str, pages: Sequence[Anchors]) -> int:
    found = [number for number, anchors in enumerate(pages) if part in anchors or f"{part}-end" in anchors]
    return found[-1] - found[0] + 1 if found else 0
