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
from generator.pages.book.alphabet import Alphabet

_PHRASE = 3  # words; nobody looks up a heading like "What you need"
_REPEATED = 4  # a heading that Markdown has more often is part of a form, like a stat block's "Actions"
_QUESTION = re.compile(r"(?i)^[\d. ]*what (?:is|are) (?:an? )?(?=.+\?$)")
_FIRST_WORD = re.compile(r"[^\W\d_]+(?:['’]| )(?=\W?\w)")
_LETTERS = re.compile(r"[^\W\d_]{2}|[^\0-\u2e7f]")
_DICE = r"\d*[^\W\d_](?:\d+|%)(?: ?[-+−×x*] ?\d+)*"
_NUMBERING = re.compile(r"^(?:\d+(?:\.\d+)+\.?|\d+[.):]|[^\W\d]+ \d+:|\d*[dD]\d+) +(?=[^\W\d])")
# 3, 3x, +1, $5, 2d6, 50 ft of, 3 days of
_AMOUNT = re.compile(
    rf"^(?:(?=\d|[dD]\d){_DICE}|[-+−$£€]?[\d½¼¾][\d.,/–-]*)(?: ?[x×'’\"″$€]| ?(?:ft|feet|m|lbs?|kg|[cgs]p)\.?(?= ))?"
    r"(?:(?: [a-z]+)? of| in)?(?: +|$)"
)
Term = tuple[str, str]  # the words, and the id that they lead to


@dataclass(frozen=True)
class Note:
    part: Marked
    name: str
    text: str = ""


@dataclass(frozen=True)
class Appendix:
    rulings: list[Note]
    additions: list[Note]
    wholly_ours: list[Note]

    def __bool__(self) -> bool:
        return bool(self.rulings or self.additions or self.wholly_ours)


def appendix(game: Game, placed: Iterable[Part] = ()) -> Appendix:
    """In the order in which the book has `placed` things."""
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

    def notes(field: str) -> list[Note]:
        return [
            Note(part, name_of(part), " ".join(getattr(part, field)).strip()) for part in parts if getattr(part, field)
        ]

    additions = notes("addition")
    whole = {note.name: note for note in additions if not note.text}  # a section and its table may share a name
    return Appendix(notes("ruling"), [n for n in additions if n.text], list(whole.values()))


def index(game: Game, placed: Mapping[Part, str]) -> list[tuple[str, list[Term]]]:
    """Terms under their initials. One that several sections have leads to each; any other, to its last place."""
    notable, articles = {*game.lookup.gainable, *game.stats.values()}, game.labels.listed("articles")
    above = {part: one.name for one in game.headings for part in (*one.lower, *getattr(one, "sections", ()))}
    places: dict[str, list[tuple[Part, Term]]] = {}
    for part, anchor in placed.items():
        for words in _terms(part, notable, articles):
            places.setdefault(key(words), []).append((part, (words, anchor)))
    terms: list[Term] = []
    for found in places.values():
        sections = {part: term for part, term in found if isinstance(part, Section)}
        if len(sections) > _REPEATED and all(part in above for part in sections):
            continue
        if len(sections) > 1:
            terms += ((_among(words, above.get(part, "")), anchor) for part, (words, anchor) in sections.items())
        else:
            uncounted = [term for part, term in found if not (isinstance(part, Entry) and _AMOUNT.match(part.name))]
            terms.append(uncounted[-1] if uncounted else found[-1][1])
    alphabet = Alphabet(game.labels.listed("alphabet"))
    filed = sorted(
        ((_filed_as(term[0], articles), term) for term in terms), key=lambda pair: alphabet.sort_key(pair[0])
    )
    groups = groupby(filed, lambda pair: alphabet.initial(pair[0]))
    return [(initial, [term for _, term in group]) for initial, group in groups]


def _among(words: str, above: str) -> str:
    return f"{words} ({above})" if 0 < len(above.split()) <= _PHRASE and key(above) != key(words) else words


def _filed_as(words: str, articles: Sequence[str]) -> str:
    first = _FIRST_WORD.match(words)
    return words[first.end() :] if first and key(first[0]) in articles else words


def _without(start: re.Pattern[str], words: str) -> str:
    rest = start.sub("", words, count=1)
    return words if rest == words else rest[:1].upper() + rest[1:]


def _terms(part: Part, notable: set[Entry], articles: Sequence[str]) -> Iterator[str]:
    if isinstance(part, Section):
        yield from part.index
    if isinstance(part, Table):
        yield _without(_NUMBERING, part.heading)
    elif isinstance(part, Entry):
        # Names and other plain words to roll would swamp it.
        if "[[" not in part.name and (part in notable or part.hp is not None):
            yield from filter(_LETTERS.search, [_without(_AMOUNT, part.name)])
    elif isinstance(part, Heading):
        # Nobody chose these words with an index in mind, so more of them are tried.
        words = _without(_QUESTION, _without(_NUMBERING, re.sub(r" \(.*\)$|:$", "", part.name)))
        words = words.removesuffix("?") if _QUESTION.search(part.name) else words
        is_short = len(_filed_as(words, articles).split()) <= _PHRASE + (part.level > 2)
        yield from [words] * bool(is_short and _LETTERS.search(words) and words[-1] not in "?!.…" and ":" not in words)
    elif isinstance(part, Section):
        yield from [_without(_NUMBERING, part.name)] * (
            not isinstance(part, Chapter) and len(part.name.split()) < _PHRASE
        )
    elif isinstance(part, Check | Natural | BoldTerm):
        yield part.name
