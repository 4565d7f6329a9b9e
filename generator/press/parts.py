"""Printing a document in parts. Each is typeset by itself, unless the store has it, and then they are bound together.

A part depends on the others in one way only: it may start on the last page of the one before. The result never
depends on what the store held, or on which engine did what.
"""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from functools import partial
from importlib import import_module
from itertools import accumulate
from typing import NamedTuple

from generator.common import limits
from generator.common.errors import Problem, refuse
from generator.common.stopping import LONGEST_WAIT
from generator.layout.documents import PART_START, DocumentPart, PageRoom, PartedDocument
from generator.layout.lettering import PIXELS_PER_MM
from generator.press.engine import Engine, Printed, Progress, with_free_engines
from generator.press.part_facts import NUMBER_SIGN, FontUse, PartLayer, SharedDrawing, Typeset, as_problems
from generator.press.store import Keys, Store, Stored

_FEW_LINES = 0.15  # of a page
_TARGET = r"target-counter\(\s*attr\(href\)\s*,\s*page\s*\)"
_FOLIO = r"(?<![\w-])counter\(page\)"
_NUMBERED = re.compile(rf"(?=content\s*:[^;{{}}]*{NUMBER_SIGN})")
_STYLE = re.compile(r"<style>.*?</style>", re.DOTALL)
_CLEAR = "<style>html, body { background: none } @page { background: none }</style>"
_RENUMBERING = re.compile(r"counter-(?:reset|set|increment)\s*:[^;}]*\bpage\b")


class _Job(NamedTuple):
    part: int
    start: float = 0  # pixels below the top of its first page's text
    style: str = ""  # of the space above it


def print_parts(engines: Sequence[Engine], source: PartedDocument, store: Store, progress: Progress) -> Printed:
    setter = _PartSetter(engines, source, store, progress)
    typeset = setter.set(source.parts)
    for at, part in enumerate(source.parts):
        if part.tighter and _spills(typeset[at]):
            tighter = setter.set([*source.parts[:at], part._replace(html=part.tighter), *source.parts[at + 1 :]])
            typeset = min(typeset, tighter, key=lambda parts: len(_pages(parts)))
    pages = _pages(typeset)
    if count := -len(pages) % source.multiple:
        back = len(typeset[-1].facts["pages"]) if len(typeset) > 1 else 1
        end = len(pages) - back * source.has_back_cover
        pages[end:end] = _pages(setter.set([DocumentPart(source.fillers(count))]))
    overlays = source.overlays([_room(page) for page in pages])
    bodies = list(dict.fromkeys(overlay.html for overlay in overlays))
    drawn = dict(zip(bodies, setter.set([DocumentPart(_CLEAR + html) for html in bodies], tagged=False), strict=True))

    parts = [*dict.fromkeys(layer.part for page in pages for layer in page), *drawn.values()]
    anchors = _anchors(pages)
    shared = setter.shared(parts)
    heard = [*(part.facts["warnings"] for part in parts), *(warnings for warnings, _ in shared.values())]
    warnings = as_problems([warning for some in heard for warning in some])
    lost = {link for part in parts for link in part.facts["links"]}.difference(*anchors)
    warnings += (Problem(f"A link leads to #{to}, which no page has.", "Mend it.", warning=True) for to in sorted(lost))
    from generator.press.binding import bind

    pdf = bind(
        pages,
        [(overlay, drawn[overlay.html]) for overlay in overlays],
        anchors,
        {name: pdf for name, (_, pdf) in shared.items()},
    )
    return Printed(source.html, source.assets, pdf, len(pages), anchors=anchors, warnings=warnings)


def _spills(part: Typeset) -> bool:
    *before, last = part.facts["pages"]
    _, top, _, bottom = last["area"]
    return bool(before) and last["end"] - top < _FEW_LINES * (bottom - top)


def _pages(parts: Sequence[Typeset]) -> list[list[PartLayer]]:
    pages: list[list[PartLayer]] = []
    for part in parts:
        for number in range(len(part.facts["pages"])):
            if number or not part.facts["runs_on"]:
                pages.append([])
            pages[-1].append(PartLayer(part, number))
    return pages


def _anchors(pages: Sequence[Sequence[PartLayer]]) -> list[dict[str, tuple[float, float, float, float]]]:
    return [
        {name: (a, b, c, d) for layer in page for name, (a, b, c, d) in layer.facts["anchors"].items()}
        for page in pages
    ]


def _room(page: Sequence[PartLayer]) -> PageRoom:
    facts = page[-1].facts
    left, top, right, bottom = (edge / PIXELS_PER_MM for edge in facts["area"])
    ids = tuple(name for layer in page for name in layer.facts["anchors"])
    return PageRoom(right - left, bottom - top, bottom - facts["end"] / PIXELS_PER_MM, ids)


def _job(index: int, part: DocumentPart, before: Typeset | None) -> _Job:
    if before and part.continues:
        return _Job(index, *before.facts["ending"])
    if before and part.opening is not None:
        page = before.facts["pages"][-1]
        if page["area"][3] - page["end"] >= part.opening * PIXELS_PER_MM:
            return _Job(index, math.ceil(page["end"] - page["area"][1]))
    return _Job(index)


def _with_room_for_numbers(source: PartedDocument) -> str:
    """Its shell, with zeros for its page numbers. They must stay on one line, and keep a glyph each."""
    if _RENUMBERING.search(source.shell):
        return source.shell
    numbers = re.compile(_TARGET if source.is_whole else f"{_TARGET}|{_FOLIO}")

    def with_zeros(style: re.Match[str]) -> str:
        css = numbers.sub(f'"{NUMBER_SIGN}{"0" * source.digits}"', style[0])
        return _NUMBERED.sub("overflow-wrap: normal; font-variant-ligatures: none; ", css)

    return _STYLE.sub(with_zeros, source.shell)


class _PartSetter:
    def __init__(self, engines: Sequence[Engine], source: PartedDocument, store: Store, progress: Progress) -> None:
        self._engines, self._source, self._store, self._progress = engines, source, store, progress
        self._key = Keys(source.assets)
        self._shell = _with_room_for_numbers(source)
        self._shell_key = self._key(self._shell, source.is_whole)

    def set(self, parts: Sequence[DocumentPart], tagged: bool = True) -> list[Typeset]:
        keys = [self._key(part.html, self._shell_key, tagged) for part in parts]
        done: dict[_Job, Typeset | None] = {}

        def follow() -> Iterator[tuple[_Job, Typeset | None]]:
            """After a part that is not set yet, it guesses that the next chapter starts a page."""
            found, pages = None, 0
            for index, part in enumerate(parts):
                if part.continues and not found:
                    continue
                job = _job(index, part, found)
                if job not in done:
                    stored = self._store.get(self._key(keys[index], *job[1:]))
                    done[job] = Typeset(*stored) if stored else None
                found = done[job]
                pages += len(found.facts["pages"]) - found.facts["runs_on"] if found else 0
                if pages > limits.PAGES:
                    raise refuse(f"This document goes past the limit of {limits.PAGES:,} pages.", "Shorten it.")
                yield job, found

        def wanted() -> list[_Job]:
            """A part that has been set before is likely to start where it did, so no guess is made about it."""
            followed = list(follow())
            missing = [job for job, found in followed if not found]
            self._progress("Typesetting", len(followed) - len(missing), len(parts))
            return missing[:1] + [job for job in missing[1:] if job.start or not self._store.get(keys[job.part])]

        def typeset(job: _Job, engine: Engine) -> None:
            space = f'<div style="height:{job.start}px; {job.style}"></div>' if job.start else ""
            html = self._shell.replace("\0", parts[job.part].html.replace(PART_START, space, 1))
            is_whole = self._source.is_whole and tagged  # an overlay never has a running head
            facts, pdf = engine.set_part(html, self._named_in(html), job.start, is_whole, tagged)
            facts["continues"] = parts[job.part].continues
            # No key says which fonts this computer has.
            stored = self._store.put(self._key(keys[job.part], *job[1:]), facts, pdf, not facts["has_system_fonts"])
            self._store.put(keys[job.part], "set before", lasting=not facts["has_system_fonts"])
            done[job] = Typeset(*stored)

        _share(self._engines, [len(part.html) for part in parts], wanted, typeset)
        return [found for _, found in follow() if found]

    def shared(self, parts: Sequence[Typeset]) -> dict[str, Stored]:
        """The warnings and the PDF of each drawing, and of each font with the glyphs that any part uses."""
        fonts: dict[str, FontUse] = {}
        for name, use in (item for part in parts for item in part.facts["fonts"].items()):
            glyphs = use["glyphs"] | fonts.setdefault(name, use.copy())["glyphs"]
            fonts[name]["glyphs"] = dict(sorted(glyphs.items()))
        drawings = {name: drawing for part in parts for name, drawing in part.facts["drawings"].items()}
        keys = {name: self._key(drawing["address"], drawing) for name, drawing in drawings.items()}
        keys |= {name: self._key(self._shell_key, use) for name, use in fonts.items()}
        found = {name: self._store.get(key) for name, key in keys.items()}

        def embed(name: str, engine: Engine) -> None:
            wanted: FontUse | SharedDrawing = fonts.get(name) or drawings[name]
            assets = self._named_in(self._shell + str(wanted.get("address")))
            found[name] = self._store.put(keys[name], *engine.embed(self._shell, assets, wanted))

        missing = [partial(embed, name) for name in found if not found[name]]
        with_free_engines(self._engines[: 1 if len(missing) < 4 else None], missing)
        return {name: stored for name, stored in found.items() if stored}

    def _named_in(self, html: str) -> dict[str, bytes]:
        return {address: data for address, data in self._source.assets.items() if address in html}


def _share(
    engines: Sequence[Engine],
    sizes: Sequence[int],
    wanted: Callable[[], list[_Job]],
    typeset: Callable[[_Job, Engine], None],
) -> None:
    """Each engine works forward through a stretch of its own, so that it seldom has to guess where a part starts."""
    if len(engines) == 1:
        while jobs := wanted():
            typeset(jobs[0], engines[0])
        return
    before = [0, *accumulate(sizes)]
    busy: dict[int, tuple[_Job, Future[None]]] = {}
    pool = ThreadPoolExecutor(len(engines))
    try:
        while (jobs := wanted()) or busy:
            for number, engine in enumerate(engines):
                jobs = [job for job in jobs if all(job.part != other.part for other, _ in busy.values())]
                if jobs and number not in busy:
                    stretch = before[-1] * number / len(engines)
                    job = next((job for job in jobs if before[job.part] >= stretch), jobs[-1])
                    busy[number] = job, pool.submit(typeset, job, engine)
            import_module("generator.press.binding")  # which is slow, and so is done while the engines work
            while not wait([future for _, future in busy.values()], LONGEST_WAIT, FIRST_COMPLETED).done:
                pass
            for number in [number for number, (_, future) in busy.items() if future.done()]:
                busy.pop(number)[1].result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
