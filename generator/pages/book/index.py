"""The lists at the back of the book: rulings and additions, and the index."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from generator.common.names import key
from generator.content.game import Game
from generator.content.model.base import Marked, Part
from generator.content.model.checks import Check, Natural
from generator.content.model.entries import Entry, Table, TableSettings
from generator.content.model.prose import BoldTerm, Chapter, Heading, Section
from generator.content.model.settings import Settings
from generator.content.references import without_references
from generator.pages.book.alphabet import Alphabet, letters_of

_PHRASE = 3  # This many words make a phrase, and nobody looks up a heading like "What you need".
_REPEATED = 4  # A heading that Markdown has more often is part of a form, like a stat block's "Actions".
_QUESTION = re.compile(r"(?i)^[\d. ]*what (?:is|are) (?:an? )?(?=.+\?$)")
_FIRST_WORD = re.compile(r"[^\W\d_]+(?:['’]| )(?=\W?\w)")
_LETTERS = re.compile(r"[^\W\d_]{2}|[^\0-\u2e7f]")
_DICE = r"\d*[^\W\d_](?:\d+|%)(?: ?[-+−×x*] ?\d+)*"
_NUMBERING = re.compile(r"^(?:\d+(?:\.\d+)+\.?|\d+[.):]|[^\W\d]+ \d+:|\d*[dD]\d+) +(?=[^\W\d])")
# This matches 3, 3x, +1, $5, 2d6, "50 ft of" and "3 days of".
_AMOUNT = re.compile(
    rf"^(?:(?=\d|[dD]\d){_DICE}|[-+−$£€]?[\d½¼¾][\d.,/–-]*)(?: ?[x×'’\"″$€]| ?(?:ft|feet|m|lbs?|kg|[cgs]p)\.?(?= ))?"
    r"(?:(?: [a-z]+)? of| in)?(?: +|$)"
)
Term = tuple[str, str]  # These are the words, and the id that they lead to.


@dataclass(frozen=True)
class AppendixNote:
    part: Marked
    name: str
    text: str = ""


@dataclass(frozen=True)
class Appendix:
    rulings: list[AppendixNote]
    additions: list[AppendixNote]
    wholly_ours: list[AppendixNote]

    def __bool__(self) -> bool:
        return bool(self.rulings or self.additions or self.wholly_ours)


def appendix(game: Game, placed: Iterable[Part] = ()) -> Appendix:
    """Return the game's rulings and additions, in the order in which the book has `placed` them."""
    if game.settings.my_game:
        return Appendix([], [], [])
    # A table's settings are part of the table by now.
    parts = [p for p in game.parts if isinstance(p, Marked) and type(p) is not TableSettings]
    order = {part: number for number, part in enumerate(placed)}
    parts.sort(key=lambda part: order.get(part, len(order)))
    variants: dict[Marked, str] = {variant: name for name, variant in game.settings.variants.items()}

    def name_of(part: Marked) -> str:
        if isinstance(part, Table):
            return part.heading
        if isinstance(part, Entry | Settings):
            return part.title
        return variants.get(part) or getattr(part, "name", "") or game.labels("making_a_character")

    def notes(field: str) -> list[AppendixNote]:
        return [
            AppendixNote(part, name_of(part), " ".join(getattr(part, field)).strip())
            for part in parts
            if getattr(part, field)
        ]

    additions = notes("addition")
    whole = {note.name: note for note in additions if not note.text}  # A section and its table may share a name.
    return Appendix(notes("ruling"), [n for n in additions if n.text], list(whole.values()))


def index(game: Game, placed: Mapping[Part, str]) -> list[tuple[str, list[Term]]]:
    """Return the index's terms under their initials. `placed` has the id of each part that the book prints."""
    notable, articles = {*game.lookup.gainable, *game.stats.values()}, game.labels.listed("articles")
    above = {part: one.name for one in game.headings for part in (*one.lower, *getattr(one, "sections", ()))}
    places: dict[str, list[tuple[Part, Term]]] = {}
    for part, anchor in placed.items():
        for typed in _terms(part, notable, articles):
            words = without_references(game, typed)
            places.setdefault(key(words), []).append((part, (words, anchor)))
    terms = [term for found in places.values() for term in _worth_listing(found, above)]
    alphabet = Alphabet(letters_of(game.labels, game.settings.language))
    terms.sort(key=lambda term: alphabet.sort_key(_filed_as(term[0], articles)))
    groups = groupby(terms, lambda term: alphabet.initial(_filed_as(term[0], articles)))
    return [(initial, list(group)) for initial, group in groups]


def _worth_listing(found: Sequence[tuple[Part, Term]], above: Mapping[Part, str]) -> list[Term]:
    """Choose among the places that have the same words. `above` has the name of the heading over each section.

    Words that several sections have lead to each of them. Any others lead to their last place.
    """
    sections = {part: term for part, term in found if isinstance(part, Section)}
    if len(sections) > _REPEATED and all(part in above for part in sections):
        return []
    if len(sections) > 1:
        return [(_among(words, above.get(part, "")), anchor) for part, (words, anchor) in sections.items()]
    uncounted = [term for part, term in found if not (isinstance(part, Entry) and _AMOUNT.match(part.name))]
    return [uncounted[-1] if uncounted else found[-1][1]]


def _among(words: str, above: str) -> str:
    """Return the words, followed by the heading above them if that is short and says something new."""
    return f"{words} ({above})" if 0 < len(above.split()) <= _PHRASE and key(above) != key(words) else words


def _filed_as(words: str, articles: Sequence[str]) -> str:
    """Return the words without any article that they start with."""
    first = _FIRST_WORD.match(words)
    return words[first.end() :] if first and key(first[0]) in articles else words


def _without(start: re.Pattern[str], words: str) -> str:
    """Return the words without the start that the pattern matches. What is then left begins with a capital."""
    rest = start.sub("", words, count=1)
    return words if rest == words else rest[:1].upper() + rest[1:]


def _terms(part: Part, notable: set[Entry], articles: Sequence[str]) -> Iterator[str]:
    """Yield the words under which a reader might look this part up."""
    if isinstance(part, Section):
        yield from part.index
    if isinstance(part, Table):
        yield _without(_NUMBERING, part.heading)
    elif isinstance(part, Entry):
        yield from _entry_terms(part, notable)
    elif isinstance(part, Heading):
        yield from _heading_terms(part, articles)
    elif isinstance(part, Section):
        if not isinstance(part, Chapter) and len(part.name.split()) < _PHRASE:
            yield _without(_NUMBERING, part.name)
    elif isinstance(part, Check | Natural | BoldTerm):
        yield part.name


def _entry_terms(entry: Entry, notable: set[Entry]) -> list[str]:
    """Return the name of a notable entry or a creature. Names and other plain words to roll would swamp the index."""
    if "[[" in entry.name or (entry not in notable and entry.hp is None):
        return []
    words = _without(_AMOUNT, entry.name)
    return [words] if _LETTERS.search(words) else []


def _heading_terms(heading: Heading, articles: Sequence[str]) -> list[str]:
    """Return the subject of a Markdown heading, if it has a short one. Nobody chose its words with an index in mind."""
    words = _without(_QUESTION, _without(_NUMBERING, re.sub(r" \(.*\)$|:$", "", heading.name)))
    if _QUESTION.search(heading.name):
        words = words.removesuffix("?")
    most = _PHRASE + 1 if heading.level > 2 else _PHRASE
    if len(_filed_as(words, articles).split()) > most or not _LETTERS.search(words):
        return []
    is_sentence = words[-1] in "?!.…" or ":" in words
    return [] if is_sentence else [words]
