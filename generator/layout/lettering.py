"""How wide words are in their fonts, so that a title can be given a size, and a long word its hyphens."""

import io
import math
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property, partial
from html import escape
from typing import Any, NamedTuple

SOFT_HYPHEN = "\xad"
POINTS_PER_MM = 72 / 25.4
PIXELS_PER_MM = 96 / 25.4
IDEOGRAPHS = "\u2e80-\u9fff\uac00-\ud7af"  # a line may end after any of these
# A word has seven letters or more, of an alphabet that is written with hyphens.
_TAG_OR_WORD = re.compile(r"</?\w[^<>]*>|([A-Za-zÀ-ÖØ-öø-\u0587\u1e00-\u1fff]{7,})")
_SYLLABLE = re.compile(r"(?:.[\u0300-\u036f]*){1,4}")  # where no dictionary knows better
_UNBREAKABLE = re.compile(rf"[^ \n\-–—{SOFT_HYPHEN}{IDEOGRAPHS}]*.?[ \n]*", re.DOTALL)
# Where it may break words anywhere, WeasyPrint leaves out a hyphen that only just fails to fit. The rest of the style
# undoes any rule for the other spans around it.
_LONG_WORD = '<span style="overflow-wrap:normal;float:none;margin:0;padding:0;color:inherit;font:inherit">{}</span>'
_LARGEST = 200  # points, whatever a template asks for
_WIDEST = 1.3  # ems, of any letter; so short words need no font
_ALLOWANCE = 1.02  # for kerning, and for figures other than the font's usual ones


class Typeface:
    """Fonts in the order in which they are asked for a letter. Variable ones are measured bold."""

    def __init__(self, fonts: Sequence[bytes]) -> None:
        self._advance = cache(partial(_advance, fonts))

    def width(self, text: str) -> float:
        """Return the text's width in ems."""
        return sum(map(self._advance, text.replace(SOFT_HYPHEN, ""))) * _ALLOWANCE


def _advance(fonts: Sequence[bytes], letter: str) -> float:
    """Return the letter's width in ems, from the first font that has it. If none has, it is taken to be square."""
    for font in fonts:
        names, glyphs, em = _tables(font)
        if ord(letter) in names:
            return float(max(glyphs[names[ord(letter)]].width / em, 0.001))
    return 1.0


@cache
def _tables(data: bytes) -> tuple[Any, Any, int]:
    from fontTools.ttLib import TTFont

    font = TTFont(io.BytesIO(data), lazy=True)
    return font.getBestCmap(), font.getGlyphSet(location={"wght": 700}), font["head"].unitsPerEm


class Title(NamedTuple):
    html: str  # with soft hyphens, if a word is too long for the smallest type
    size: float  # points
    scale: float  # of the largest size
    line_count: int
    width: float  # millimetres, were it on one line


class Lettering:
    def __init__(self, language: str) -> None:
        self._language = language

    def title(
        self, text: str, measure: Callable[[str], float], width: float, height: float, largest: float, smallest: float
    ) -> Title:
        """Return the text in the largest type that fits a box of that many millimetres.

        `height` is for lines with no leading. A long word makes the type smaller as far as `smallest`, and is then
        hyphenated. Many words go on shrinking it.
        """
        room = width * POINTS_PER_MM
        longest = max(measure(word.rstrip()) for word in _UNBREAKABLE.findall(text)) or 1
        size = min(_LARGEST, largest, max(smallest, math.floor(2 * room / longest) / 2))
        while True:
            lines = _count_lines(self._with_hyphens(text, measure, room / size, "{}"), measure, room / size)
            if lines * size <= height * POINTS_PER_MM or size <= 1:
                html = self.hyphenated(escape(text), measure, room / size)
                return Title(html, size, round(size / largest, 4), lines, measure(text) * size / POINTS_PER_MM)
            size = math.ceil(2 * size - 1) / 2

    def hyphenated(self, html: str, measure: Callable[[str], float], room: float) -> str:
        """Return the HTML with soft hyphens in the words that are wider than `room` ems. Tags are left alone."""
        return self._with_hyphens(html, measure, room, _LONG_WORD)

    def _with_hyphens(self, html: str, measure: Callable[[str], float], room: float, form: str) -> str:
        def broken(found: re.Match[str]) -> str:
            if not found[1] or len(found[1]) * _WIDEST <= room or measure(found[1]) <= room:
                return found[0]
            return form.format(SOFT_HYPHEN.join(self._syllables(found[1], measure, room)))

        return _TAG_OR_WORD.sub(broken, html)

    def _syllables(self, word: str, measure: Callable[[str], float], room: float) -> Iterator[str]:
        """Yield the word's syllables. One that is itself too wide is cut every few letters."""
        syllables = [word]
        if self._dictionary and len(word) < 200:
            syllables = self._dictionary.inserted(word, " ").split()
        for syllable in syllables:
            if measure(syllable + "-") <= room:
                yield syllable
            else:
                yield from _SYLLABLE.findall(syllable)

    @cached_property
    def _dictionary(self) -> Any:
        import pyphen  # type: ignore[import-untyped]

        language = pyphen.language_fallback(self._language)
        return pyphen.Pyphen(lang=language, left=3, right=3) if language else None


def _count_lines(text: str, measure: Callable[[str], float], room: float) -> int:
    lines, used = 1, 0.0
    for word in _UNBREAKABLE.findall(text):
        needed = measure(word.rstrip().replace(SOFT_HYPHEN, "-"))
        if used and needed and used + needed > room:
            lines, used = lines + 1, 0.0
        lines += max(0, math.ceil(needed / room) - 1)
        used += measure(word)
    return lines
