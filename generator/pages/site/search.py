"""What the search page looks through: plain text, cut into passages wherever a link can land."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from generator.pages.site.tree import classes

_UNSAID = {"sign", "odds-group", "legend", "chapter-number", "die", "range", "step-number", "contents-number", "or"}
_IN_A_WORD = ("a", "b", "code", "em", "i", "span", "strong")
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")


@dataclass
class Passage:
    address: str
    title: str
    where: str
    is_section: bool
    words: list[str] = field(default_factory=list)


def passages(page: Element, file: str, where: str) -> list[Passage]:
    found = [Passage(file, "", where, True)]  # takes whatever comes before the first heading

    def read(element: Element, passage: Passage) -> Passage:
        """Gives the passage that goes on after the element."""
        if element.tag in ("nav", "style") or classes(element) & _UNSAID:
            return passage
        if anchor := element.get("id"):
            found.append(Passage(f"{file}#{anchor}", _tidy(_said(element)), where, element.tag in _HEADINGS))
            return found[-1]
        before = passage
        passage.words.append(element.text or element.get("alt", "") * ("face" in classes(element)))
        for child in element:
            passage = read(child, passage)
            passage.words += [" " * (child.tag not in _IN_A_WORD), child.tail or ""]
        # After a table, the text is its section's again.
        return before if element.tag in ("table", "div") and not passage.is_section else passage

    read(page, found[0])
    return found[1:]


def search_script(found: Iterable[Passage], terms: Iterable[tuple[str, str]]) -> bytes:
    """A script, since a page opened from a file may not fetch data. `terms` are the index's, with addresses."""
    indexed: dict[str, list[str]] = {}
    for words, address in terms:
        indexed.setdefault(address, []).append(words)
    rows = [
        {"address": p.address, "title": p.title, "where": p.where, "text": _tidy(p.words)}
        | {"terms": indexed.get(p.address, [])}
        for p in found
    ]
    return f"const PASSAGES = {json.dumps(rows, separators=(',', ':'))};\n".encode()


def _said(element: Element) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        if not classes(child) & _UNSAID:
            yield from _said(child)
        yield child.tail or ""


def _tidy(words: Iterable[str]) -> str:
    return " ".join("".join(words).split())
