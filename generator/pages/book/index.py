"""The index, from what the book has printed."""

import unicodedata
from collections.abc import Iterator, Mapping
from itertools import groupby

from generator.content.game import Game
from generator.content.model.base import Part
from generator.content.model.checks import Check, Natural
from generator.content.model.entries import Entry, Table
from generator.content.model.prose import Chapter, Section
from generator.content.names import key

_PHRASE = 3  # words; nobody looks up a heading like "What you need"
_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "ł": "l"})
Term = tuple[str, str]  # the words, and the id that they lead to


def index(game: Game, placed: Mapping[Part, str]) -> list[tuple[str, list[Term]]]:
    """Terms under their initials. One that stands in several places leads to the last, which is the fullest."""
    notable = {*game.gainable, *game.stats.values()}
    terms = {key(term): (term, anchor) for part, anchor in placed.items() for term in _terms(part, notable)}
    ordered = sorted(terms.values(), key=lambda term: _filed_as(term[0]))
    return [(initial, list(group)) for initial, group in groupby(ordered, lambda term: _initial(term[0]))]


def _terms(part: Part, notable: set[Entry]) -> Iterator[str]:
    if isinstance(part, Section):
        yield from part.index
    if isinstance(part, Table):
        yield part.heading
    elif isinstance(part, Entry):
        # Names and other plain words to roll would swamp it.
        if part.name and "[[" not in part.name and (part in notable or part.hp is not None):
            yield part.name
    elif isinstance(part, Check | Natural) or (
        isinstance(part, Section) and not isinstance(part, Chapter) and len(part.name.split()) < _PHRASE
    ):
        yield part.name


def _filed_as(term: str) -> str:
    bare = "".join(
        c for c in unicodedata.normalize("NFD", key(term).translate(_LIGATURES)) if c.isalnum() or c == " "
    ).strip()
    return bare if bare[:1].isalpha() else " " + bare


def _initial(term: str) -> str:
    return _filed_as(term)[0].upper().replace(" ", "#")
