"""How many of a thing a line of a character's file means, and how much is used: "2 ropes", "Lamp (1 used)"."""

import re
from typing import NamedTuple

from generator.common.names import key
from generator.content.dice.notation import NUMBER_WORDS

_ARTICLE = re.compile(r"^(?:an?|the|one|1) +", re.IGNORECASE)
_COUNTED = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?P<count>[0-9]{{1,3}}|{'|'.join(NUMBER_WORDS)})(?: ?[x×*])? +(?P<name>.+)",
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
        return Thing(found["name"], NUMBER_WORDS.index(count) + 1 if count in NUMBER_WORDS else int(count), **ticked)
    return Thing(line, 1, **ticked)


def without_article(name: str) -> str:
    return _ARTICLE.sub("", name)
