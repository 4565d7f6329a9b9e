"""Printing a document that flows from page to page. Each of its parts is fitted, typeset and stored by itself."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial

from generator.layout.documents import DocumentPart, FlowingDocument, FlowingPart, PartedDocument
from generator.layout.lettering import PIXELS_PER_MM
from generator.layout.page_filling import Length, TypeChoice, search
from generator.press.engine import Engine, Printed, Progress
from generator.press.part_facts import PageFacts, Typeset
from generator.press.parts import PartSetter, print_parts
from generator.press.store import Keys, Store

_OTHER_PART = '<section style="display:none"></section>'


def print_flowing(
    engines: Sequence[Engine], source: FlowingDocument, store: Store, progress: Progress, is_whole: bool = False
) -> Printed:
    """Typeset the parts in rounds, until the type of each is settled. Then bind them, or typeset them as a whole."""
    fittings = [_Fitting(part, number, len(source.parts)) for number, part in enumerate(source.parts)]
    for fitting in fittings:
        # Making a part's HTML asks for its fonts, and the shell has only those that were asked for.
        fitting.html(fitting.part.filling.first)
    shell = source.shell("\0")
    document = PartedDocument("", source.assets, shell, (), tagged=source.tagged)
    setter = PartSetter(engines, document, store, progress)
    key = partial(Keys({}), shell, "tries", TypeChoice._fields)
    memories = {fitting: key(fitting.part.name, fitting.part.filling.sizes) for fitting in fittings}
    last_tries = {fitting: _remembered(store, memories[fitting]) for fitting in fittings}
    while waiting := [fitting for fitting in fittings if not fitting.follow(setter)]:
        tries = [fitting.typeset_as(fitting.choice) for fitting in waiting]
        # An engine that would be idle typesets what the search went on to last time, as it likely will again.
        likely = [
            fitting.typeset_as(choice) for fitting in waiting for choice in fitting.still_to_try(last_tries[fitting])
        ]
        typeset = setter.set(list(dict.fromkeys(tries + likely))[: max(len(tries), len(engines))])
        for fitting, found in zip(waiting, typeset, strict=False):
            fitting.take(found)
    for fitting in fittings:
        if fitting.tries != last_tries[fitting]:
            store.put(memories[fitting], fitting.tries)
    if is_whole:
        body = _as_one(fittings)
        parts = [DocumentPart(body)]
    else:
        body = "".join(fitting.html(fitting.choice) for fitting in fittings)
        parts = [fitting.typeset_as(fitting.choice) for fitting in fittings]
    fitted = replace(document, html=source.shell(body), parts=parts, is_whole=is_whole)
    return print_parts(engines, fitted, store, progress)


def _as_one(fittings: Sequence["_Fitting"]) -> str:
    """Return the HTML of all the parts, in which each finds its last page by counting from the document's first."""
    body, pages = "", 0
    for fitting in fittings:
        pages += fitting.pages
        body += fitting.html(fitting.choice._replace(last_page=pages))
    return body


def _remembered(store: Store, key: str) -> list[TypeChoice]:
    stored = store.get(key)
    return [TypeChoice(*choice) for choice in stored[0]] if stored else []


class _Fitting:
    """One part's search for its type."""

    def __init__(self, part: FlowingPart, number: int, count: int) -> None:
        self.part, self.html = part, cache(part.html)
        # These stand for the other parts, so that a game's CSS can pick this one by its place.
        self._before, self._after = _OTHER_PART * number, _OTHER_PART * (number + 1 < count)
        self._search = search(part.filling)
        # The search may choose a type that it did not try last, so it is done only when that one is typeset too.
        self._is_chosen = self._is_done = False
        self.choice = next(self._search)  # to be typeset next, or the one that stands
        self.tries: list[TypeChoice] = []
        self.pages = 0  # of the latest try

    def typeset_as(self, choice: TypeChoice) -> DocumentPart:
        return DocumentPart("".join((self._before, self.html(choice), self._after)))

    def follow(self, setter: PartSetter) -> bool:
        """Go on with the search as far as the store has its tries, and say whether it is done."""
        while not self._is_done and (found := setter.stored(self.typeset_as(self.choice))):
            self.take(found)
        return self._is_done

    def take(self, found: Typeset) -> None:
        """Go on with the search, given the present choice as it was typeset."""
        self.tries.append(self.choice)
        self.pages = len(found.facts["pages"])
        self._is_done = self._is_chosen
        if not self._is_chosen:
            try:
                self.choice = self._search.send(_length(self.part, found.facts["pages"]))
            except StopIteration as end:
                self.choice, self._is_chosen = end.value, True

    def still_to_try(self, choices: Sequence[TypeChoice]) -> list[TypeChoice]:
        """Return those of an earlier search's choices that came after the present one."""
        return list(choices[choices.index(self.choice) + 1 :]) if self.choice in choices else []


def _length(part: FlowingPart, pages: Sequence[PageFacts]) -> Length:
    _, top, _, foot = pages[-1]["area"]
    height = max(foot - top - part.filling.reserved * PIXELS_PER_MM, 1)
    start, end = top, pages[-1]["level_end"]
    if marked := pages[-1]["anchors"].get(f"{part.name}-end"):
        start, end = pages[0]["anchors"].get(part.name, (0, top))[1], marked[1]
    return Length(len(pages) - 1 + min(max((end - start) / height, 0.01), 1), height / PIXELS_PER_MM)
