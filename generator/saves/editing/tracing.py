"""Finding where a printed word was typed, by the words around it. So no page need carry a file's name or line.

The word is looked up in the game's files. Each place scores for the neighbours that it shares with the page: rare words
count for more, and so do those on the same printed line. A place that gives a thing its name beats one that uses it.
"""

import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from generator.content.files.folder import YAML_SUFFIXES
from generator.content.game import Game
from generator.content.model.base import Part
from generator.content.model.labels import default_labels
from generator.saves.editing.outline import keys_of
from generator.saves.editing.sources import GAME, Sources

OUR_LABELS = ""  # It stands for a file's name, where the words are Saddlestitch's own.
_WORD = re.compile(r"[^\W_]+")
_UNPRINTED = re.compile(r"(?:^|\s)#(?:\s.*|$)|\b([a-z_]+):(?=\s|$)")  # a comment, or what may be a key
_NEVER_PRINTED = re.compile(r"/~|\.css$|/readme\.md$", re.IGNORECASE)
_REMEMBERED = re.compile(r"^remembered:", re.MULTILINE)  # From here, a character's file repeats the game.
_NEIGHBOURS = 12  # on each side
_GAP = 6  # typed words that may stand between two printed ones
_OTHER_LINE, _AFTER_GAP, _FADING = 0.4, 0.6, 0.9  # what a neighbour's score is multiplied by
_NAMING = 4.0  # the score for giving a name; a word that is typed once scores about 9
_MOST_PLACES = 2_000


class PrintedWord(NamedTuple):
    word: str
    line: int  # Words that follow one another closely share this.


class TypedWord(NamedTuple):
    word: str
    file: str
    line: int  # from 0, as is the column
    column: int


def words_in(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFKC", text).casefold())


def names_given(game: Game, sources: Sources) -> dict[tuple[str, int], list[list[str]]]:
    """Return the words of each name or title in the game, by the file and line that give it."""
    own = (part for root in (*game.gm.adventures.values(), *game.gm.notes) for part in root.parts())
    names, name_of = defaultdict(list), cache(sources.name_of)
    declared = (*game.settings.values.items(), *game.settings.variants.items())
    named = [(name, part.where()) for name, part in declared]
    for part in (*game.for_gm().parts, *own):
        if not getattr(part, "stands_for", None):
            named += ((getattr(part, field, ""), part.where(field)) for field in ("name", "title"))
    for name, place in named:
        if name and place:
            names[name_of(place.file), place.line - 1].append(words_in(name))
    return names


def texts_behind(texts: Mapping[str, str], characters: Collection[str]) -> dict[str, str]:
    """Return the texts that a page may come from: those of its `characters`, and the game's but for spare copies."""
    own = {name: _REMEMBERED.split(texts[name])[0] for name in characters if name in texts}
    games = (name for name in texts if name.startswith(f"{GAME}/") and not _NEVER_PRINTED.search(name))
    return own | {name: texts[name] for name in games}


def by_their_keys(page: Sequence[PrintedWord], game: Game) -> list[PrintedWord]:
    """Return the page with "hp" for each word of "Hit Points", and so on, as a character's file has them."""
    keys = {word: "".join(words_in(typed)[:1]) for typed, one in game.values.items() for word in words_in(one.name)}
    return [PrintedWord(keys.get(word, word), line) for word, line in page]


class Tracer:
    def __init__(self, texts: Mapping[str, str], names: Mapping[tuple[str, int], Sequence[list[str]]]) -> None:
        is_of_game = any(name.startswith(GAME) for name in texts)  # A character's file has no labels.
        labels = [" ".join(words.split()) for words in default_labels().values() if is_of_game]
        self._names = {**names, **{(OUR_LABELS, line): [words_in(words)] for line, words in enumerate(labels)}}
        self._typed = [word for name, text in texts.items() for word in _typed_words(name, text)]
        self._typed += _typed_words(OUR_LABELS, "\n".join(labels))
        self._places: dict[str, list[int]] = defaultdict(list)
        for index, typed in enumerate(self._typed):
            self._places[typed.word].append(index)

    def trace(self, page: Sequence[PrintedWord], nearest: Iterable[int]) -> TypedWord | None:
        """Return where a word was typed: the first of `nearest`, which are indexes in `page`, that can be found.

        One of our labels gives way to any of the game's words on its line, as "Armor" does to a foe's name.
        """
        found = ((page[index].line, typed) for index in nearest if (typed := self._best_place(page, index)))
        line, first = next(found, (0, None))
        if first and first.file == OUR_LABELS:
            beside = (typed for other, typed in found if other == line and typed.file != OUR_LABELS)
            return next(beside, first)
        return first

    def _best_place(self, page: Sequence[PrintedWord], index: int) -> TypedWord | None:
        places = self._places.get(page[index].word, [])
        if not 0 < len(places) <= _MOST_PLACES or page[index].word.isdecimal():
            return None
        return self._typed[max(places, key=lambda place: self._score(page, index, place))]

    def is_name(self, typed: TypedWord) -> bool:
        """Say whether the word is in a name or a label, and not in what is said of it."""
        return any(typed.word in name for name in self._names.get((typed.file, typed.line), ()))

    def _score(self, page: Sequence[PrintedWord], index: int, place: int) -> float:
        shared = sum(self._shared(page, index, place, step) for step in (1, -1))
        typed = self._typed[place]
        for name in self._names.get((typed.file, typed.line), ()):
            starts = range(max(0, index - len(name) + 1), index + 1)
            if any([word for word, _ in page[start : start + len(name)]] == name for start in starts):
                return shared + _NAMING
        return shared

    def _shared(self, page: Sequence[PrintedWord], index: int, place: int, step: int) -> float:
        """Return the score of the words that follow both, or with a `step` of -1 of those that come before both."""
        score, file = 0.0, self._typed[place].file
        for distance, other in enumerate(_onward(index, step, _NEIGHBOURS, len(page))):
            word, line = page[other]
            near = _onward(place, step, _GAP, len(self._typed))
            found = next((at for at in near if self._typed[at][:2] == (word, file)), None)
            if found is not None:
                worth = math.log(len(self._typed) / len(self._places[word])) * _FADING**distance
                worth *= 1 if line == page[index].line else _OTHER_LINE
                score += worth if found == near[0] else worth * _AFTER_GAP
                place = found
        return score


def _onward(index: int, step: int, most: int, length: int) -> range:
    return range(index + step, max(-1, min(length, index + step * (most + 1))), step)


def _typed_words(name: str, text: str) -> Iterator[TypedWord]:
    is_yaml, keys = name.lower().endswith(YAML_SUFFIXES), _model_keys() if name.startswith(GAME) else ()

    def blanked(found: re.Match[str]) -> str:
        return found[0] if found[1] and found[1] not in keys else " " * len(found[0])

    for number, line in enumerate(text.split("\n")):
        for found in re.finditer(r"\S+", _UNPRINTED.sub(blanked, line) if is_yaml else line):
            yield from (TypedWord(word, name, number, found.start()) for word in words_in(found[0]))


@cache
def _model_keys() -> Collection[str]:
    models = [Part]
    for model in models:
        models += model.__subclasses__()
    return {typed for model in models for typed in keys_of(model)}
