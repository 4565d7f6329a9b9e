"""Printing a document in parts. Each is typeset by itself, unless the store has it, and then they are bound together.

A part depends on the others in one way only: it may start on the last page of the one before. The result never
depends on what the store held, or on which engine did what.
"""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from importlib import import_module
from itertools import accumulate
from typing import NamedTuple

from generator.common import limits
from generator.common.errors import Problem, refuse
from generator.common.stopping import LONGEST_WAIT
from generator.layout.documents import PART_START, DocumentPart, Overlay, PageRoom, PartedDocument
from generator.layout.lettering import PIXELS_PER_MM
from generator.press.engine import Engine, Printed, Progress
from generator.press.part_facts import NUMBER_SIGN, STYLE_ELEMENT, PartLayer, Typeset, as_problems
from generator.press.shared import all_glyphs, embedded, named_in
from generator.press.store import Keys, Store, Stored
from generator.press.weasy import Anchors

_FEW_LINES = 0.15  # of a page
_TARGET = r"target-counter\(\s*attr\(href\)\s*,\s*page\s*\)"
_FOLIO = r"(?<![\w-])counter\(page\)"
_NUMBERED = re.compile(rf"(?=content\s*:[^;{{}}]*{NUMBER_SIGN})")
_CLEAR = "<style>html, body { background: none } @page { background: none }</style>"
_RENUMBERING = re.compile(r"counter-(?:reset|set|increment)\s*:[^;}]*\bpage\b")


class _PartJob(NamedTuple):
    part: int
    start: float = 0  # pixels below the top of its first page's text
    style: str = ""  # of the space above it


def print_parts(engines: Sequence[Engine], source: PartedDocument, store: Store, progress: Progress) -> Printed:
    setter = PartSetter(engines, source, store, progress)
    pages = _with_fillers(setter, source, _in_fewest_pages(setter, source.parts))
    overlays = _typeset_overlays(setter, source.overlays([_room(page) for page in pages]))
    parts = [layer.part for page in pages for layer in page] + [part for _, part in overlays]
    parts = list(dict.fromkeys(parts))
    anchors = _anchors(pages)
    shared = setter.shared(parts)
    warnings = _warnings(parts, shared.values()) + _lost_links(parts, anchors)
    key = _key_of_whole(pages, overlays)
    if not (bound := store.get(key)):
        from generator.press.binding import bind  # It is slow to import, so this waits until the engines have had work.

        pdf = bind(pages, overlays, anchors, {name: pdf for name, (_, pdf) in shared.items()}, source.tagged)
        bound = store.put(key, None, pdf, lasting=not any(part.facts["has_system_fonts"] for part in parts))
    return Printed(source.html, source.assets, bound[1], len(pages), anchors=anchors, warnings=warnings)


def _key_of_whole(pages: Sequence[Sequence[PartLayer]], overlays: Sequence[tuple[Overlay, Typeset]]) -> str:
    """Return the key of the bound PDF. The parts' keys cover the fonts and drawings that they share."""
    layers = [[(layer.part.key, layer.page) for layer in page] for page in pages]
    return Keys({})("bound", layers, [(overlay, part.key) for overlay, part in overlays])


def _in_fewest_pages(setter: "PartSetter", parts: Sequence[DocumentPart]) -> list[Typeset]:
    """Typeset the parts, taking the tighter form of any for which that saves a page."""
    typeset = setter.set(parts)
    for at, part in enumerate(parts):
        if part.tighter and _spills(typeset[at]):
            tighter = setter.set([*parts[:at], part._replace(html=part.tighter), *parts[at + 1 :]])
            if len(_pages(tighter)) < len(_pages(typeset)):
                typeset = tighter
    return typeset


def _with_fillers(setter: "PartSetter", source: PartedDocument, typeset: Sequence[Typeset]) -> list[list[PartLayer]]:
    """Return the pages, with enough fillers before the back cover to bring their count to its multiple."""
    pages = _pages(typeset)
    if count := -len(pages) % source.multiple:
        end = len(pages)
        if source.has_back_cover:
            end -= 1 if source.is_whole else len(typeset[-1].facts["pages"])
        pages[end:end] = _pages(setter.set([DocumentPart(source.fillers(count))]))
    return pages


def _typeset_overlays(setter: "PartSetter", overlays: Sequence[Overlay]) -> list[tuple[Overlay, Typeset]]:
    bodies = list(dict.fromkeys(overlay.html for overlay in overlays))
    typeset = setter.set([DocumentPart(_CLEAR + html) for html in bodies], tagged=False)
    by_body = dict(zip(bodies, typeset, strict=True))
    return [(overlay, by_body[overlay.html]) for overlay in overlays]


def _warnings(parts: Sequence[Typeset], shared: Iterable[Stored]) -> list[Problem]:
    lists = [part.facts["warnings"] for part in parts] + [warnings for warnings, _ in shared]
    return [problem for warnings in lists for problem in as_problems(warnings)]


def _lost_links(parts: Sequence[Typeset], anchors: Sequence[Anchors]) -> list[Problem]:
    lost = {link for part in parts for link in part.facts["links"]}.difference(*anchors)
    return [Problem(f"A link leads to #{to}, which no page has.", "Mend it.", warning=True) for to in sorted(lost)]


def _spills(part: Typeset) -> bool:
    """Say whether the part ends with only a few lines on a page of their own."""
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


def _pages_added(part: Typeset) -> int:
    count = len(part.facts["pages"])
    return count - 1 if part.facts["runs_on"] else count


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


def _job(index: int, part: DocumentPart, before: Typeset | None) -> _PartJob:
    """Return the job of typesetting a part after the one before. While that one is unknown, this starts a page."""
    if before and part.continues:
        return _PartJob(index, *before.facts["ending"])
    if before and part.opening is not None:
        page = before.facts["pages"][-1]
        if page["area"][3] - page["end"] >= part.opening * PIXELS_PER_MM:
            return _PartJob(index, math.ceil(page["end"] - page["area"][1]))
    return _PartJob(index)


def _with_room_for_numbers(source: PartedDocument) -> str:
    """Return the shell with zeros for its page numbers. They must stay on one line, and keep a glyph each."""
    if _RENUMBERING.search(source.shell):
        return source.shell
    numbers = re.compile(_TARGET if source.is_whole else f"{_TARGET}|{_FOLIO}")

    def with_zeros(style: re.Match[str]) -> str:
        css = numbers.sub(f'"{NUMBER_SIGN}{"0" * source.digits}"', style[0])
        return _NUMBERED.sub("overflow-wrap: normal; font-variant-ligatures: none; ", css)

    return STYLE_ELEMENT.sub(with_zeros, source.shell)


class PartSetter:
    def __init__(self, engines: Sequence[Engine], source: PartedDocument, store: Store, progress: Progress) -> None:
        self._engines, self._source, self._store, self._progress = engines, source, store, progress
        self._key = Keys(source.assets)
        self._shell = _with_room_for_numbers(source)
        self._shell_key = self._key(self._shell, source.is_whole)

    def stored(self, part: DocumentPart) -> Typeset | None:
        """Return the part as it is typeset from the top of a page, if the store has that."""
        return self._stored(self._key(part.html, self._shell_key, self._source.tagged), _PartJob(0))

    def _stored(self, key: str, job: _PartJob) -> Typeset | None:
        placed = self._key(key, job.start, job.style)
        stored = self._store.get(placed)
        return Typeset(*stored, placed) if stored else None

    def set(self, parts: Sequence[DocumentPart], tagged: bool = True) -> list[Typeset]:
        """Return each part as it is typeset in its place, from the store where that has it."""
        tagged = tagged and self._source.tagged
        keys = [self._key(part.html, self._shell_key, tagged) for part in parts]
        done: dict[_PartJob, Typeset | None] = {}

        def follow() -> Iterator[tuple[_PartJob, Typeset | None]]:
            """Yield each part's job and its result, if any. After one with none, guess that a chapter starts a page."""
            found, pages = None, 0
            for index, part in enumerate(parts):
                if part.continues and not found:
                    continue
                job = _job(index, part, found)
                if job not in done:
                    done[job] = self._stored(keys[index], job)
                found = done[job]
                if found:
                    pages += _pages_added(found)
                if pages > limits.PAGES:
                    raise refuse(f"This document goes past the limit of {limits.PAGES:,} pages.", "Shorten it.")
                yield job, found

        def wanted() -> list[_PartJob]:
            """Return the jobs to do next. A part that has been set before seldom moves, so its start is not guessed."""
            followed = list(follow())
            missing = [job for job, found in followed if not found]
            self._progress("Typesetting", len(followed) - len(missing), len(parts))
            return missing[:1] + [job for job in missing[1:] if job.start or not self._store.get(keys[job.part])]

        def typeset(job: _PartJob, engine: Engine) -> None:
            space = f'<div style="height:{job.start}px; {job.style}"></div>' if job.start else ""
            html = self._shell.replace("\0", parts[job.part].html.replace(PART_START, space, 1))
            is_whole = self._source.is_whole and tagged  # An overlay never has a running head.
            facts, pdf = engine.set_part(html, named_in(html, self._source.assets), job.start, is_whole, tagged)
            facts["continues"] = parts[job.part].continues
            lasting = not facts["has_system_fonts"]  # No key says which fonts this computer has.
            placed = self._key(keys[job.part], job.start, job.style)
            done[job] = Typeset(*self._store.put(placed, facts, pdf, lasting), placed)
            self._store.put(keys[job.part], "set before", lasting=lasting)

        _share(self._engines, [len(part.html) for part in parts], wanted, typeset)
        return [found for _, found in follow() if found]

    def shared(self, parts: Sequence[Typeset]) -> dict[str, Stored]:
        """Return the warnings and the PDF of each drawing and font that the parts left out."""
        fonts = all_glyphs(part.facts["fonts"] for part in parts)
        drawings = {name: drawing for part in parts for name, drawing in part.facts["drawings"].items()}
        return embedded(self._engines, self._store, self._shell, self._source.assets, {**drawings, **fonts})


def _share(
    engines: Sequence[Engine],
    sizes: Sequence[int],
    wanted: Callable[[], list[_PartJob]],
    typeset: Callable[[_PartJob, Engine], None],
) -> None:
    """Typeset jobs until none is wanted.

    Each engine works forward through a stretch of its own, so that it seldom has to guess where a part starts.
    """
    if len(engines) == 1:
        while jobs := wanted():
            typeset(jobs[0], engines[0])
        return
    offsets = [0, *accumulate(sizes)]
    busy: dict[int, tuple[_PartJob, Future[None]]] = {}  # by the engine's number
    pool = ThreadPoolExecutor(len(engines))
    try:
        while (jobs := wanted()) or busy:
            for number, engine in enumerate(engines):
                taken = {job.part for job, _ in busy.values()}
                jobs = [job for job in jobs if job.part not in taken]
                if jobs and number not in busy:
                    stretch = offsets[-1] * number / len(engines)
                    job = next((job for job in jobs if offsets[job.part] >= stretch), jobs[-1])
                    busy[number] = job, pool.submit(typeset, job, engine)
            import_module("generator.press.binding")  # This is slow, so it is done while the engines work.
            _wait_for_one(busy)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _wait_for_one(busy: dict[int, tuple[_PartJob, Future[None]]]) -> None:
    """Wait until some job is done, remove all that are, and raise any error of theirs."""
    while not wait([future for _, future in busy.values()], LONGEST_WAIT, FIRST_COMPLETED).done:
        pass
    for number, (_, future) in list(busy.items()):
        if future.done():
            del busy[number]
            future.result()
