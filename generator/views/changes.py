"""What is new, gone or changed between the passages of two editions."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from generator.common.names import key
from generator.views.passages import Passage

_CONTEXT = 9  # This many words are kept on each side of a change.
_LONGEST = 120  # Of a new run of words, this many are printed.
_LEAST_ALIKE = 0.4  # With a smaller share of its words in common, a text has been written afresh.
_MOST_COMPARED = 4_000  # Comparing more words takes too long, unless the common ones are passed over.
# Two passages are the same one if they agree in one of these ways, which are tried in turn.
_SAME: tuple[Callable[[Passage], Hashable], ...] = (
    lambda passage: (passage.title, passage.text),
    lambda passage: (key(passage.title), key(passage.within), passage.is_row),
    lambda passage: (key(passage.title), passage.is_row),
    lambda passage: passage.text or id(passage),
)


class Words(NamedTuple):
    text: str
    differs: bool = False


class Excerpt(NamedTuple):
    """The words around one change or several, as they were and as they are."""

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
            changed.append(Change(passage, old_title, list(_excerpts(old.text.split(" "), passage.text.split(" ")))))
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


def _excerpts(was: list[str], now: list[str]) -> Iterator[Excerpt]:
    matcher = SequenceMatcher(None, was, now, autojunk=len(now) > _MOST_COMPARED)
    if matcher.ratio() < _LEAST_ALIKE and min(len(was), len(now)) > _CONTEXT:
        yield Excerpt([Words(_shortened(" ".join(was)), True)], [Words(_shortened(" ".join(now)), True)])
        return
    for group in matcher.get_grouped_opcodes(_CONTEXT):
        yield Excerpt(
            _side(was, [(start, end, how != "equal") for how, start, end, _, _ in group]),
            _side(now, [(start, end, how != "equal") for how, _, _, start, end in group]),
        )


def _side(words: Sequence[str], runs: Sequence[tuple[int, int, bool]]) -> list[Words]:
    """Return the runs of words, with an ellipsis at either end where the text goes on."""
    found = [Words(_shortened(" ".join(words[start:end])), differs) for start, end, differs in runs]
    if runs[0][0] > 0:
        found.insert(0, Words("…"))
    if runs[-1][1] < len(words):
        found.append(Words("…"))
    return [run for run in found if run.text]


def _shortened(text: str) -> str:
    words = text.split(" ")
    return text if len(words) <= _LONGEST else " ".join([*words[:_LONGEST], "…"])
