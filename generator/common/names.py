"""Names match whatever their letter case or spacing, and near misses get a suggestion."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TypeVar

T = TypeVar("T")
_MOST_LISTED = 40
_HYPHEN = re.compile(r"-(?:(?<=\S-)|(?!\d))")  # This leaves out a minus sign.
_BETWEEN_WORDS = re.compile(r"\W+")
CHECK_SPELLING = "Check its spelling. If you have renamed or deleted it, change this line too."


@lru_cache(maxsize=65_536)
def key(name: str) -> str:
    """Return the form in which two names are compared."""
    folded = unicodedata.normalize("NFC", name).casefold().replace("’", "'")
    return " ".join(_HYPHEN.sub(" ", folded).replace("_", " ").split()) or folded.strip()


def closest(name: str, known: Iterable[str], cutoff: float = 0.7) -> str | None:
    """Return the known name that is most like this one, or None if none is near."""
    by_key = {key(candidate): candidate for candidate in known}
    if not by_key:
        return None
    matches = difflib.get_close_matches(key(name)[:100], by_key, n=1, cutoff=cutoff)
    return by_key[matches[0]] if matches else None


def suggest(name: str, known: Iterable[str]) -> str:
    """Return the fix for an unknown name: the nearest known one, or else some to choose from."""
    names = list(dict.fromkeys(known))
    if match := closest(name, names):
        return f'Did you mean "{match}"?'
    listed = [piece.strip() for piece in name.split("," if "," in name else None)]
    if len(listed) > 1 and set(map(key, listed)) <= set(map(key, names)):
        return f"A list goes in brackets: [{', '.join(listed)}]"
    if not names:
        return "There are none yet: add one."
    if len(names) > _MOST_LISTED:
        return CHECK_SPELLING
    return f"Use one of: {', '.join(names)}."


@lru_cache(maxsize=4096)
def slug(name: str) -> str:
    """Return the name as it can stand in an HTML id or a file name."""
    return _BETWEEN_WORDS.sub("-", key(name)).strip("-")


def ascii_slug(name: str) -> str:
    """Return the name's slug without letters outside ASCII, so that an address needs no escaping."""
    return slug(name).encode("ascii", "ignore").decode()


def reserved_on_windows(name: str) -> bool:
    return bool(re.fullmatch(r"con|prn|aux|nul|(com|lpt)[1-9]", name, re.IGNORECASE))


def by_key(pairs: Iterable[tuple[str, T]]) -> dict[str, T]:
    """Return the first thing of each name, by the name's key."""
    found: dict[str, T] = {}
    for name, thing in pairs:
        found.setdefault(key(name), thing)
    return found


def plurals(name: str) -> Iterator[str]:
    """Yield the name's possible plurals. Any one word may change, as in "flasks of oil"."""
    words = key(name).split()
    for at, word in enumerate(words):
        changed = (re.sub(end, new, word) for end, new in (("y$", "ies"), ("(?:fe?|ff)$", "ves"), ("man$", "men")))
        for plural in {word + "s", word + "es", *changed} - {word}:
            yield " ".join([*words[:at], plural, *words[at + 1 :]])
