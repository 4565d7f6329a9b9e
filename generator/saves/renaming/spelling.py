"""Finding a name however it is typed, and typing the new one in the same way."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from generator.common.names import key, plurals, slug

_GAP = r"[\s_-]+"
_LINE_BREAK = re.compile(r"\s*[\r\n]\s*")


class Splice(NamedTuple):
    start: int
    end: int
    text: str

    def moved(self, by: int) -> "Splice":
        return Splice(self.start + by, self.end + by, self.text)


def edited(text: str, edits: Iterable[Splice]) -> str:
    """Return the text with the edits made. Of two that overlap, the one given first is made."""
    pieces, done = [], 0
    for start, end, new in sorted(edits, key=lambda edit: edit.start):
        if start >= done:
            pieces += [text[done:start], new]
            done = end
    return "".join([*pieces, text[done:]])


def pattern_for(*names: str) -> re.Pattern[str]:
    """Return a pattern for any of the names, as whole words."""
    return re.compile(rf"(?<![^\W_])(?:{_any_of(*names)})(?![^\W_])", re.IGNORECASE)


def _any_of(*names: str) -> str:
    """Return a regular expression for these names, with any spacing, apostrophes and form of accents."""
    forms = {unicodedata.normalize(form, name) for name in names if name for form in ("NFC", "NFD")}
    spelled = (
        _GAP.join(re.sub("['’]", "['’]", re.escape(word)) for word in re.split(r"[\s_]+|(?<=\S)-(?=\S)", name))
        for name in sorted(forms, key=len, reverse=True)
    )
    return "|".join(spelled)


def with_capital(name: str) -> str:
    return name[:1].upper() + name[1:]


def _with_capitals(name: str) -> str:
    return " ".join(map(with_capital, name.split(" ")))


_CASES: tuple[Callable[[str], str], ...] = (str, str.lower, with_capital, str.capitalize, _with_capitals, str.upper)


class Spelling:
    """The old name as it is declared, and the new one."""

    def __init__(self, old: str, new: str) -> None:
        self.old, self.new = old, new
        self.pattern, self.singular_or_plural = pattern_for(old), pattern_for(old, *plurals(old))
        either = _any_of(key(old), key(new), slug(old), slug(new))
        self._either = re.compile(f"""['"]*(?:{either})['"]*""")  # A formula may need quotation marks for one.

    def is_old(self, text: str) -> bool:
        return key(text) == key(self.old)

    def like(self, typed: str) -> str:
        """Return the new name with the capitals, the signs between words and the line break that `typed` has."""
        words = re.split(_GAP, typed.replace("’", "'"))
        cases = (case for case in _CASES if re.split(_GAP, case(self.old).replace("’", "'")) == words)
        new = next(cases, str)(self.new)
        if "’" in typed and "’" not in self.old:
            new = new.replace("'", "’")
        if wrap := _LINE_BREAK.search(typed):
            return new.replace(" ", wrap[0], 1)
        gaps = re.findall(_GAP, typed)
        return re.sub(_GAP, gaps[0], new) if gaps and gaps != re.findall(_GAP, self.old) else new

    def edit(self, found: re.Match[str]) -> Splice:
        return Splice(*found.span(), self.like(found[0]))

    def edits(self, text: str) -> Iterator[Splice]:
        return map(self.edit, self.pattern.finditer(text))

    def counted(self, text: str) -> Iterator[Splice]:
        """Yield the edit to the first mention of the name. A plural, as in "2 wolves", gets the new name as it is."""
        if found := self.singular_or_plural.search(text):
            yield self.edit(found)

    def file_name(self, typed: str) -> str:
        """Return what takes the place of the old name in a file's name."""
        is_slug = typed == slug(self.old) or not self.is_old(typed)
        return slug(self.new) if is_slug else re.sub(r'[<>:"/\\|?*]', "", self.like(typed))

    def nameless(self, text: object) -> str:
        """Return the text in a form that is the same under either name."""
        return self._either.sub("§", key(str(text)))
