"""What is new, gone or changed between the passages of two editions."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from generator.common.names import key
from generator.views.passages import BETWEEN, Passage

_SHORT = 70  # characters
_LONGEST = 250  # This many words of a text are printed, and the book has the rest.
_LEAST_ALIKE = 0.4  # With a smaller share of its words in common, a text has been written afresh.
_CLAUSE_END = re.compile(rf"({BETWEEN}| • |(?<=[.!?]) )")
# Two passages are the same one if they agree in one of these ways, which are tried in turn.
_SAME: tuple[Callable[[Passage], Hashable], ...] = (
    lambda passage: (passage.title, passage.text),  # It is unchanged.
    lambda passage: (key(passage.title), key(passage.within), passage.is_row),  # It is reworded.
    lambda passage: (key(passage.title), passage.is_row),  # It is reworded and moved.
    lambda passage: (passage.within, passage.text) if passage.text else id(passage),  # It is renamed.
)


class Words(NamedTuple):
    text: str
    differs: bool = False


class Excerpt(NamedTuple):
    """Some sentences or facts, as they were and as they are."""

    was: list[Words]
    now: list[Words]


class Change(NamedTuple):
    passage: Passage
    old_title: str  # It is empty unless the passage has been renamed.
    excerpts: list[Excerpt]


class Comparison(NamedTuple):
    changed: list[Change]
    new: list[Passage]
    gone: list[Passage]


def compare(before: Sequence[Passage], now: Sequence[Passage]) -> Comparison:
    """Compare the passages. One that has only moved is no change, and the rows of a table that is gone are left out."""
    earlier = _pair(before, now)
    changed = []
    for at, passage in enumerate(now):
        old = before[earlier[at]] if at in earlier else passage
        if (old.title, old.text) != (passage.title, passage.text):
            old_title = "" if old.title == passage.title else old.title
            changed.append(Change(passage, old_title, list(_excerpts(old.text, passage.text))))
    new = [passage._replace(text=_shortened(passage.text)) for at, passage in enumerate(now) if at not in earlier]
    kept = set(earlier.values())
    gone = [passage for at, passage in enumerate(before) if at not in kept]
    titles = {passage.title for passage in gone if not passage.within}
    return Comparison(changed, new, [one for one in gone if not (one.is_row and one.within in titles)])


def _pair(before: Sequence[Passage], now: Sequence[Passage]) -> dict[int, int]:
    """Return where each passage was before, by where it is now."""
    pairs: dict[int, int] = {}
    for mark_of in _SAME:
        taken = set(pairs.values())
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for at, passage in enumerate(before):
            if at not in taken:
                waiting[mark_of(passage)].append(at)
        for at, passage in enumerate(now):
            if at not in pairs and waiting[mark_of(passage)]:
                pairs[at] = waiting[mark_of(passage)].popleft()
    return pairs


def _excerpts(was: str, now: str) -> Iterator[Excerpt]:
    """Yield the sentences or facts that differ. A short text is given whole."""
    if was == now:
        return
    if max(len(was), len(now)) <= _SHORT:
        yield _marked(was, now)
        return
    old, new = _CLAUSE_END.split(was), _CLAUSE_END.split(now)  # Clauses and what joins them come in turn.
    for how, start, end, new_start, new_end in SequenceMatcher(None, old[::2], new[::2]).get_opcodes():
        if how != "equal":
            yield _marked(_run(old, start, end), _run(new, new_start, new_end))


def _run(clauses: Sequence[str], start: int, end: int) -> str:
    return "".join(clauses[2 * start : 2 * end - 1]) if end else ""


def _marked(was: str, now: str) -> Excerpt:
    """Return both texts with the words that differ marked. Nothing is marked in a text that was written afresh."""
    old, new = _shortened(was).split(" "), _shortened(now).split(" ")
    matcher = SequenceMatcher(None, old, new, autojunk=False)
    if was and now and len(now) > _SHORT and matcher.ratio() < _LEAST_ALIKE:
        return Excerpt([Words(" ".join(old))], [Words(" ".join(new))])
    runs = matcher.get_opcodes()
    before = (Words(" ".join(old[start:end]), how != "equal") for how, start, end, _, _ in runs)
    after = (Words(" ".join(new[start:end]), how != "equal") for how, _, _, start, end in runs)
    return Excerpt([run for run in before if run.text], [run for run in after if run.text])


def _shortened(text: str) -> str:
    words = text.split(" ")
    return text if len(words) <= _LONGEST else " ".join([*words[:_LONGEST], "…"])
