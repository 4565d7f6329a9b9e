"""The lists at the back of the book: rulings and additions, and the index."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby

from generator.common.names import key
from generator.content.game import Game
from generator.content.model.base import Marked, Part
from generator.content.model.checks import Check, Natural
from generator.content.model.entries import Entry, Table, TableSettings
from generator.content.model.prose import Chapter, Section
from generator.content.model.settings import Settings
from generator.pages.alphabet import Alphabet

_PHRASE = 3  # words; nobody looks up a heading like "What you need"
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
    notable = {*game.lookup.gainable, *game.stats.values()}
    places: dict[str, list[tuple[Part, Term]]] = {}
    for part, anchor in placed.items():
        for words in _terms(part, notable):
            places.setdefault(key(words), []).append((part, (words, anchor)))
    terms: list[Term] = []
    for found in places.values():
        sections = {part: term for part, term in found if isinstance(part, Section)}
        terms += sections.values() if len(sections) > 1 else [found[-1][1]]
    alphabet = Alphabet(game.settings.language)
    terms.sort(key=lambda term: alphabet.sort_key(term[0]))
    return [(initial, list(group)) for initial, group in groupby(terms, lambda term: alphabet.initial(term[0]))]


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
