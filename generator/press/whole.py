"""Printing a document that flows from page to page."""

from typing import Any

from generator.pages.flowing import Flowing
from generator.press.engine import Engine
from generator.press.printed import Printed


def print_flowing(engine: Engine, source: Flowing) -> Printed:
    """Parts that spill get smaller type; if that is not enough, they get their type back and another page."""
    steps = dict.fromkeys(source.one_page_parts, 0)
    hopeless: set[str] = set()
    while True:
        html = source.html(steps)
        document = engine.lay_out(html, source.assets)
        spilt = [part for part in steps if part not in hopeless and _spills(document, part)]
        if not spilt:
            return Printed(html, source.assets, engine.write(document, pdf_tags=source.tagged), len(document.pages))
        for part in spilt:
            steps[part] += 1
            if steps[part] > source.one_page_parts[part]:
                steps[part] = 0
                hopeless.add(part)


def _spills(document: Any, part: str) -> bool:
    return sum(part in page.anchors or f"{part}-end" in page.anchors for page in document.pages) > 1
