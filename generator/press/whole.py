"""Printing a document that flows from page to page."""

from collections.abc import Sequence

from generator.pages.flowing import Flowing
from generator.press.engine import Anchors, Engine
from generator.press.printed import Printed


def print_flowing(engine: Engine, source: Flowing) -> Printed:
    """Parts that spill get smaller type; if that is not enough, they get their type back and another page."""
    steps = dict.fromkeys(source.one_page_parts, 0)
    hopeless: set[str] = set()
    while True:
        html = source.html(steps)
        pages = engine.lay_out(html, source.assets)
        spilt = [part for part in steps if part not in hopeless and _spills(pages, part)]
        if not spilt:
            return Printed(html, source.assets, engine.write(source.tagged), len(pages))
        for part in spilt:
            steps[part] += 1
            if steps[part] > source.one_page_parts[part]:
                steps[part] = 0
                hopeless.add(part)


def _spills(pages: Sequence[Anchors], part: str) -> bool:
    return sum(part in anchors or f"{part}-end" in anchors for anchors in pages) > 1
