"""How two proofs differ: which pages say something new, and which have only moved or been numbered again."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple, TypedDict

from generator.press.engine import Printed
from generator.preview.drawing import PrintedLine, lines_of

_MOST_READ = 150  # pages; when more have changed, they are not told apart
Pages = Mapping[int, list[PrintedLine]]


class Reworded(NamedTuple):
    page: int
    top: float  # how many points down the page its new words start


class PageChanges(TypedDict):
    changed: list[Reworded]  # Those with the most new words come first.
    renumbered: list[int]  # These have new numbers, beside the new words elsewhere.
    moved: list[int]


def changes_between(earlier: Printed, later: Printed) -> PageChanges:
    old, new = _unlike(earlier, later), _unlike(later, earlier)
    if len(old) + len(new) <= 2 * _MOST_READ:
        before, after = lines_of(earlier.pdf, old), lines_of(later.pdf, new)
        # Page numbers and ranges follow from other changes, so numbers lead only if no word differs.
        in_any_way = _reworded(before, after, str.strip)
        if changed := _reworded(before, after, _without_numbers) or in_any_way:
            others = set(new) - {page for page, _ in changed}
            numbers = others & {page for page, _ in in_any_way}
            return PageChanges(changed=changed, renumbered=sorted(numbers), moved=sorted(others - numbers))
    return PageChanges(changed=[Reworded(page, 0) for page in new], renumbered=[], moved=[])


def _unlike(printed: Printed, other: Printed) -> list[int]:
    known = set(other.fingerprints)
    return [index for index, fingerprint in enumerate(printed.fingerprints) if fingerprint not in known]


def _without_numbers(line: str) -> str:
    return " ".join(re.findall(r"[^\W\d]{2,}", line))


def _reworded(before: Pages, after: Pages, wording: Callable[[str], str]) -> list[Reworded]:
    """Return the pages that have gained lines, or else those that have lost some."""
    for these, others in ((after, before), (before, after)):
        # Lines may break in other places than they did, so each is looked for in all the words.
        known = " ".join(wording(line.words) for lines in others.values() for line in lines)
        own = {page: [line for line in these[page] if wording(line.words) not in known] for page in these}
        pages = [page for page in own if own[page] and page in after]
        if pages:
            pages.sort(key=lambda page: -sum(len(wording(line.words)) for line in own[page]))
            return [Reworded(page, own[page][0].top) for page in pages]
    return []
