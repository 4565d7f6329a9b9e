"""Printing a document that flows from page to page."""

from collections.abc import Sequence
from contextlib import suppress

from generator.common.errors import Problem
from generator.layout.documents import FlowingDocument
from generator.layout.page_filling import choices
from generator.press.engine import Engine, Printed
from generator.press.part_facts import as_data, as_problems
from generator.press.store import Keys, Store
from generator.press.weasy import Anchors


def print_flowing(engine: Engine, source: FlowingDocument, store: Store | None = None) -> Printed:
    """Lay the document out until the type of each of its parts is settled, and print it.

    A part that spills from its one page gets smaller type. If that is not enough, it gets its type back and more pages.
    """
    setter = _FlowSetter(engine, source, store or Store())
    steps = dict.fromkeys(source.one_page_parts, 0)
    hopeless: set[str] = set()
    searches = {part: choices(filling) for part, filling in source.filling_parts.items()}
    for part, search in searches.items():
        steps[part], steps[f"{part}-spare"] = next(search)
    while True:
        html, tried = source.html(steps), dict(steps)
        pages = setter.lay_out(html)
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
            pdf = setter.write(html)
            return Printed(html, source.assets, pdf, len(pages), anchors=pages, warnings=setter.warnings)


class _FlowSetter:
    """A way to the engine that asks it only for what the store does not have."""

    def __init__(self, engine: Engine, source: FlowingDocument, store: Store) -> None:
        self._engine, self._source, self._store, self._key = engine, source, store, Keys(source.assets)
        self._in_engine = ""
        self._new: dict[str, tuple[object, bytes]] = {}
        self.warnings: list[Problem] = []

    def lay_out(self, html: str) -> list[Anchors]:
        key = self._key(html)
        if stored := self._store.get(key):
            pages, warnings = stored[0]
        else:
            pages = self._engine.lay_out(html, self._source.assets)
            self._in_engine = html
            warnings = as_data(self._engine.take_warnings())
            self._new[key] = (pages, warnings), b""
        self.warnings += as_problems(warnings)
        return [{name: (a, b, c, d) for name, (a, b, c, d) in page.items()} for page in pages]

    def write(self, html: str) -> bytes:
        """Return the PDF, and store it with the layouts that led to it."""
        lasting = True
        key = self._key(html, self._source.tagged)
        stored = self._store.get(key)
        if not stored:
            if self._in_engine != html:
                self._engine.lay_out(html, self._source.assets)
            pdf = self._engine.write(self._source.tagged)
            stored = self._new[key] = as_data(self._engine.take_warnings()), pdf
            lasting = not self._engine.used_system_fonts()
        for key, entry in self._new.items():
            self._store.put(key, *entry, lasting)
        warnings, pdf = stored
        self.warnings += as_problems(warnings)
        return pdf


def _pages_of(part: str, pages: Sequence[Anchors]) -> int:
    found = [number for number, anchors in enumerate(pages) if part in anchors or f"{part}-end" in anchors]
    return found[-1] - found[0] + 1 if found else 0


def _length(part: str, pages: Sequence[Anchors], page_height: float) -> float:
    """Return the part's length in pages. One that the HTML does not mark counts as a full page."""
    start, end = (next((page[name][1] for page in pages if name in page), None) for name in (part, f"{part}-end"))
    if start is None or end is None:
        return 1
    last = next(page for page in pages if f"{part}-end" in page)
    if columns := last.get(f"{part}-columns"):  # Two columns that are filled in turn count as if they were balanced.
        left, top = columns[:2]
        first_column = start + page_height - top if last[f"{part}-end"][0] > left + 1 else 0
        end = top + (first_column + end - top) / 2
    return _pages_of(part, pages) - 1 + min(max((end - start) / page_height, 0.01), 1)
