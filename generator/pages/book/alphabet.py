"""The order of an index: the Unicode collation, with the letters of the game's own alphabet in their places."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache, cmp_to_key, lru_cache
from string import ascii_lowercase
from typing import Any

from generator.content.model.labels import Labels, default_labels

_BY_LANGUAGE = {
    **dict.fromkeys(("sv", "fi"), "z å ä ö"),
    **dict.fromkeys(("da", "no", "nb", "nn"), "z æ ø å"),
    "es": "n ñ",
    "cs": "c č h ch r ř s š z ž",
    "pl": "a ą c ć e ę l ł n ń o ó s ś z ź ż",
    "tr": "c ç g ğ h ı o ö s ş u ü",
}
_LONGEST_LETTER = 3  # characters, as in Hungarian's dzs
_DOTLESS = str.maketrans("Iİ", "ıi")
_DOTTED = str.maketrans("ıi", "Iİ")
_LAST = 0xE000  # Private-use characters are collated after every letter, in their own order.


def letters_of(labels: Labels, language: str) -> list[str]:
    """Return the letters of the label `alphabet`, however they are parted; or, without one, the language's."""
    typed = labels("alphabet")
    if typed == default_labels()["alphabet"]:
        typed = _BY_LANGUAGE.get(language.lower().partition("-")[0], typed)
    words = re.findall(r"\w+", unicodedata.normalize("NFC", typed).lower())
    letters = [letter for word in words for letter in (word if len(word) > _LONGEST_LETTER else [word])]
    if any(map(str.isascii, letters)):
        return letters
    # Accented letters that are listed by themselves each follow their plain letter.
    pairs = ((unicodedata.normalize("NFD", letter)[0], letter) for letter in letters)
    return list(dict.fromkeys(one for plain, letter in pairs for one in (plain if plain.isascii() else letter, letter)))


class Alphabet:
    """An order of words, given the letters that the label `alphabet` lists.

    Any other letter is where Unicode has it.
    """

    def __init__(self, letters: Sequence[str]) -> None:
        self._has_dotless_i = "ı" in letters
        self._sorted_as = _stand_ins(letters)
        own = map(re.escape, sorted(self._sorted_as, key=len, reverse=True))
        self._letter = re.compile("|".join([*own, r"\d+", "."]))

    def sort_key(self, words: str) -> tuple[Any, str]:
        """Return a key to sort the words by. Numbers go by their value, and punctuation counts for nothing."""
        letters = (
            letter.zfill(30) if letter.isdecimal() else self._sorted_as.get(letter, letter)
            for letter in self._letter.findall(self._plain(words))
        )
        return cmp_to_key(_compare)("".join(letters)), words

    def initial(self, words: str) -> str:
        """Return the letter that the words are filed under, or # if they do not start with one."""
        first = next(iter(self._letter.findall(self._plain(words))), "")
        if not first.isalpha():
            return "#"
        if first in self._sorted_as or first.isascii():
            letter = first
        else:
            # Unicode files é under e, and ø under o, but not й under и.
            plainer = (*ascii_lowercase, unicodedata.normalize("NFD", first)[0], first)
            letter = next(other for other in plainer if _weight(other) == _weight(first))
        return (letter.translate(_DOTTED) if self._has_dotless_i else letter).title()

    def _plain(self, words: str) -> str:
        """Return the words in lower case and without punctuation."""
        words = unicodedata.normalize("NFC", words)
        words = (words.translate(_DOTLESS) if self._has_dotless_i else words).lower()
        words = re.sub(r"(?<=\d)[,.\xa0](?=\d{3}(?!\d))", "", words)  # 1,000 is one number.
        spaced = re.sub(r"[-–—_/]|(?<=\d)\W(?=\d)", " ", words)
        return " ".join("".join(c for c in spaced if unicodedata.category(c)[0] in "LMNZ").split())


def _stand_ins(letters: Sequence[str]) -> dict[str, str]:
    """Return what to sort each letter as, so that it follows the one before it in the list.

    The first letter stays where it is, and so do a to z for as long as they are in their usual order.
    """
    stand_ins: dict[str, str] = {}
    anchor = ""
    for place, letter in enumerate(letters):
        if not anchor or (len(letter) == 1 and anchor < letter <= "z"):
            anchor = letter
        else:
            stand_ins[letter] = anchor + chr(_LAST + place)
    return stand_ins


def _compare(one: str, other: str) -> int:
    """Return -1, 0 or 1, as `one` comes before `other`, with it or after it."""
    # Spaces, digits and a to z are in order already, and the collation's table takes a tenth of a second to load.
    first, second = (one, other) if (one + other).isascii() else (_collated(one), _collated(other))
    if first == second:
        return 0
    return -1 if first < second else 1


@lru_cache(20_000)
def _collated(words: str) -> Any:
    return _collator().sort_key(words)


@cache
def _weight(letter: str) -> tuple[int, ...]:
    """Return the collation's weight for the plain letter that this one begins with. An ideograph's has two parts."""
    weights = _collator().sort_key(letter)
    return tuple(weights[: 2 if weights[0] >= 0xFB00 else 1])


@cache
def _collator() -> Any:
    from pyuca import Collator

    return Collator()
