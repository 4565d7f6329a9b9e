"""Lines of a character's file as a player writes them: "2 ropes", "Lamp (1 used)", "Turned ankle, -1 Might"."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from generator.common.names import closest, key
from generator.content.dice.notation import plain_signs

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_ARTICLE = re.compile(r"^(?:an?|the|one|1) +", re.IGNORECASE)
_COUNTED = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?P<count>[0-9]{{1,3}}|{'|'.join(_NUMBERS)})(?: ?[x×*])? +(?P<name>.+)",
        r"[x×] ?(?P<count>[0-9]{1,3}) +(?P<name>.+)",
        r"(?P<name>.+?),?(?: x| ?[×*,:]) ?(?P<count>[0-9]{1,3})",
        r"(?P<name>.+?) ?\([x×]? ?(?P<count>[0-9]{1,3}) ?[x×]?\)",
    )
)
_TICKED = re.compile(
    r"(?P<name>.+?) ?(?:[(,:]| -) ?"
    r"(?:(?P<before>[0-9]{1,3}(?: [^(),:]+)?) (?P<verb>used|left)|"
    r"(?P<first>used|left):? (?P<after>all|[0-9]{1,3}[^()]*))\)?",
    re.IGNORECASE,
)
_WORD, _CHANGE = r"[^\W\d_][\w'’.]*", r"[+-] ?[0-9]{1,4}\b"
# This is what may follow a change that holds all the time.
_LASTS = re.compile(
    r"\W*(?:$|(?:until|till|for (?:a|an|one|the|[0-9]+))\b)"
    r"|\s*[,;.()](?! ?(?:when|while|if|against)\b)|\s+and\b",
    re.IGNORECASE,
)
_WORDS_BEFORE = re.compile(rf"(?:({_WORD}) )?({_WORD}):? ?$")
_WORDS_AFTER = re.compile(rf" ?(?:to |on |in )?({_WORD})(?: ({_WORD}))?")
_ANOTHER_CHANGE = re.compile(rf" (?:{_WORD} ?)?{_CHANGE}")
_EDGES = " ,;:.()-"


class Thing(NamedTuple):
    name: str
    times: int = 1
    used: str = ""  # This reads like "2" or "2 arrows".
    left: str = ""


def thing_in(line: str) -> Thing:
    """Return the name, count and ticks that a line may mean, if it is not a name as it stands."""
    ticked = {}
    line = re.sub(r"(?i)(?: ?\(used(?: up)?\)|, used(?: up)?)$", " (used all)", line)
    if found := _TICKED.fullmatch(line):
        line = found["name"]
        ticked = {key(found["verb"] or found["first"]): found["before"] or found["after"]}
    if found := next(filter(None, (pattern.fullmatch(line) for pattern in _COUNTED)), None):
        count = key(found["count"])
        return Thing(found["name"], _NUMBERS.index(count) + 1 if count in _NUMBERS else int(count), **ticked)
    return Thing(line, 1, **ticked)


def without_article(name: str) -> str:
    return _ARTICLE.sub("", name)


def plurals(name: str) -> Iterator[str]:
    """Yield the name's possible plurals. Any one word may change, as in "flasks of oil"."""
    words = key(name).split()
    for at, word in enumerate(words):
        changed = (re.sub(end, new, word) for end, new in (("y$", "ies"), ("(?:fe?|ff)$", "ves"), ("man$", "men")))
        for plural in {word + "s", word + "es", *changed} - {word}:
            yield " ".join([*words[:at], plural, *words[at + 1 :]])


class NumberChanges(NamedTuple):
    amounts: dict[str, int]  # The keys are those of stats and values.
    before: str  # These two are the words around the changes.
    after: str


class _Reading(NamedTuple):
    """Words beside a signed number that may name a stat, and where the two start and end together."""

    words: str
    start: int
    end: int


def changes_in(line: str, numbers: Mapping[str, str]) -> NumberChanges:
    """Return the lasting changes that the line states. "-1 Might when climbing" is no change to Might.

    `numbers` gives the key for each name of a stat or value.
    """
    plain = plain_signs(line)
    amounts: dict[str, int] = {}
    spans: list[tuple[int, int]] = []
    for change in re.finditer(rf"(?<![0-9]){_CHANGE}", plain):
        for reading in _readings(plain, change, read_to=spans[-1][1] if spans else 0):
            if name := number_named(reading.words, numbers):
                if _LASTS.match(plain, reading.end) or _ANOTHER_CHANGE.match(plain, reading.end):
                    amounts[name] = amounts.get(name, 0) + int(change[0].replace(" ", ""))
                    spans.append((reading.start, reading.end))
                break
    if not spans:
        return NumberChanges({}, line, "")
    between = (line[end:start].strip(_EDGES) for (_, end), (start, _) in pairwise(spans))
    after = [*(words for words in between if words != "and"), line[spans[-1][1] :].lstrip(_EDGES).rstrip(") ")]
    return NumberChanges(amounts, line[: spans[0][0]].strip(_EDGES), ", ".join(filter(None, after)))


def _readings(line: str, change: re.Match[str], read_to: int) -> Iterator[_Reading]:
    """Yield the two words before the change, then the one, and then likewise the words after it.

    A word that starts before `read_to` belongs to an earlier change.
    """
    leading = _WORDS_BEFORE.search(line[: change.start()])
    if leading and leading.start(2) >= read_to:
        for word in (1, 2):
            if leading[word]:
                yield _Reading(line[leading.start(word) : leading.end(2)], leading.start(word), change.end())
    if following := _WORDS_AFTER.match(line, change.end()):
        for word in (2, 1):
            if following[word]:
                yield _Reading(line[following.start(1) : following.end(word)], change.start(), following.end(word))


def number_named(typed: str, numbers: Mapping[str, str]) -> str | None:
    """Return the key of the stat or value that is meant.

    Its name will do, or its first three or more letters, or a near miss.
    """
    wanted = key(typed).rstrip(".")
    if wanted in numbers:
        return numbers[wanted]
    starting = {number for name, number in numbers.items() if len(wanted) > 2 and name.startswith(wanted)}
    if len(starting) == 1:
        return starting.pop()
    return None if " " in wanted else numbers.get(closest(wanted, numbers, 0.85) or "")
