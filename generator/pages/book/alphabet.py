"""The order of an index: the Unicode collation, with each language's own letters in their places."""

import re
import unicodedata
from functools import cache, cmp_to_key, lru_cache
from string import ascii_lowercase
from typing import Any

# Where an alphabet departs from Unicode's order. Each group is a letter and those that follow it as letters in their
# own right; after = comes one that is filed with the letter before.
_NORWEGIAN = "y=ü z,æ=ä,ø=ö,å"
_BOSNIAN = "c,č,ć d,dž,đ l,lj n,nj s,š z,ž"
_ALPHABETS = {
    "az": "c,ç e,ə g,ğ h,x,ı k,q o,ö s,ş u,ü",
    "be": "е,ё у,ў",
    "bs": _BOSNIAN,
    "cs": "c,č h,ch r,ř s,š z,ž",
    "cy": "c,ch d,dd f,ff g,ng l,ll p,ph r,rh t,th",
    "da": _NORWEGIAN + "=aa",
    "eo": "c,ĉ g,ĝ h,ĥ j,ĵ s,ŝ u,ŭ",
    "es": "n,ñ",
    "et": "s,š,z,ž w,õ,ä,ö,ü",
    "eu": "n,ñ",
    "fi": "y=ü z,å,ä=æ,ö=ø",
    "fil": "n,ñ,ng",
    "fo": _NORWEGIAN,
    "gl": "n,ñ",
    "hr": _BOSNIAN,
    "hu": "c,cs d,dz,dzs g,gy l,ly n,ny o,ö=ő s,sz t,ty u,ü=ű z,zs",
    "is": "a,á d,ð e,é i,í o,ó u,ú y,ý z,þ,æ=ä,ö=ø,å",
    "lt": "c,č i=y s,š z,ž",
    "lv": "c,č g,ģ k,ķ l,ļ n,ņ r,ŗ s,š z,ž",
    "mk": "д,ѓ т,ќ",
    "nb": _NORWEGIAN + "=aa",
    "nn": _NORWEGIAN + "=aa",
    "no": _NORWEGIAN + "=aa",
    "pl": "a,ą c,ć e,ę l,ł n,ń o,ó s,ś z,ź,ż",
    "ro": "a,ă,â i,î s,ș=ş t,ț=ţ",
    "sk": "a,ä c,č h,ch o,ô r,ř s,š z,ž",
    "sl": "c,č,ć d,đ s,š z,ž",
    "sq": "c,ç d,dh e,ë g,gj l,ll n,nj r,rr s,sh t,th x,xh z,zh",
    "sr": _BOSNIAN,
    "sv": "y=ü z,å,ä=æ,ö=ø",
    "tr": "c,ç g,ğ h,ı o,ö s,ş u,ü",
    "uk": "г,ґ і,ї",
}
_DOTLESS = str.maketrans("Iİ", "ıi")
_DOTTED = str.maketrans("ıi", "Iİ")
_LAST = 0xE000  # private-use characters are collated after every letter, in their own order


class Alphabet:
    def __init__(self, language: str) -> None:
        groups = _ALPHABETS.get(language.partition("-")[0].lower(), "")
        self._has_dotless_i = "ı" in groups
        self._letters: dict[str, tuple[str, str]] = {}  # what each is sorted as, and the letter that it is filed under
        for group in groups.split():
            for place, alike in enumerate(group.split(",")):
                spellings = alike.split("=")
                sorted_as = group[0] + chr(_LAST + place) * bool(place)
                self._letters |= dict.fromkeys(spellings, (sorted_as, spellings[0]))
        self._letter = re.compile("|".join([*sorted(self._letters, key=len, reverse=True), r"\d+", "."]))

    def sort_key(self, words: str) -> tuple[Any, str]:
        """Numbers go by their value, and punctuation counts for nothing."""
        letters = (
            letter.zfill(30) if letter.isdecimal() else self._letters.get(letter, (letter,))[0]
            for letter in self._letter.findall(self._plain(words))
        )
        return cmp_to_key(_compare)("".join(letters)), words

    def initial(self, words: str) -> str:
        first = next(iter(self._letter.findall(self._plain(words))), "")
        if not first.isalpha():
            return "#"
        if first in self._letters:
            letter = self._letters[first][1]
        elif first.isascii():
            letter = first
        else:  # é is filed under e, and ø under o, but й is not и
            plainer = (*ascii_lowercase, unicodedata.normalize("NFD", first)[0], first)
            letter = next(other for other in plainer if _weight(other) == _weight(first))
        return (letter.translate(_DOTTED) if self._has_dotless_i else letter).title()

    def _plain(self, words: str) -> str:
        words = unicodedata.normalize("NFC", words)
        words = (words.translate(_DOTLESS) if self._has_dotless_i else words).lower()
        words = re.sub(r"(?<=\d)[,.\xa0](?=\d{3}(?!\d))", "", words)  # 1,000 is one number
        spaced = re.sub(r"[-–—_/]|(?<=\d)\W(?=\d)", " ", words)
        return " ".join("".join(c for c in spaced if unicodedata.category(c)[0] in "LMNZ").split())


def _compare(one: str, other: str) -> int:
    """Spaces, digits and a to z are in order already, and the collation's table takes a tenth of a second to load."""
    first, second = (one, other) if (one + other).isascii() else (_collated(one), _collated(other))
    return (first > second) - (first < second)


@lru_cache(20_000)
def _collated(words: str) -> Any:
    return _collator().sort_key(words)


@cache
def _weight(letter: str) -> tuple[int, ...]:
    """Of the letter that it begins with. An ideograph's has two parts."""
    weights = _collator().sort_key(letter)
    return tuple(weights[: 2 if weights[0] >= 0xFB00 else 1])


@cache
def _collator() -> Any:
    from pyuca import Collator

    return Collator()
