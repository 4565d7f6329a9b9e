"""Printing a document that flows from page to page."""

from collections.abc import Sequence
from contextlib import suppress

from generator.layout.documents import FlowingDocument
from generator.layout.page_filling import choices
from generator.press.engine import Engine, Printed
from generator.press.weasy import Anchors


def print_flowing(engine: Engine, source: FlowingDocument) -> Printed:
    """Parts that spill get smaller type; if that is not enough, they get their type back and more pages."""
    steps = dict.fromkeys(source.one_page_parts, 0)
    hopeless: set[str] = set()
    searches = {part: choices(filling) for part, filling in source.filling_parts.items()}
    for part, search in searches.items():
        steps[part], steps[f"{part}-spare"] = next(search)
    while True:
        html, tried = source.html(steps), dict(steps)
        pages = engine.lay_out(html, source.assets)
        for part in source.one_page_parts.keys() - hopeless:
            length = _pages_of(part, pages)
            # No step brings three pages down to one.
            if length > 2 or (length == 2 and steps[part] == source.one_page_parts[part]):
                steps[part] = 0
                hopeless.add(part)
            elif length == 2:
                steps[part] += 1
        for part, search in searches.items():
            with suppress(StopIteration):
                choice = search.send(_length(part, pages, source.filling_parts[part].page_height))
                steps[part], steps[f"{part}-spare"] = choice
        if steps == tried:
            return Printed(html, source.assets, engine.write(source.tagged), len(pages), anchors=pages)


def _pages_of(part: str, pages: Sequence[Anchors]) -> int:
    found = [number for number, anchors in enumerate(pages) if part in anchors or f"{part}-end" in anchors]
    return found[-1] - found[0] + 1 if found else 0


def _length(part: str, pages: Sequence[Anchors], page_height: float) -> float:
    """In pages. One that a game's own template does not mark counts as a full page."""
    start, end = (next((page[name][1] for page in pages if name in page), None) for name in (part, f"{part}-end"))
    if start is None or end is None:
        return 1
    return _pages_of(part, pages) - 1 + min(max((end - start) / page_height, 0.01), 1)
