"""Words for the index that are not headings: those that the book sets in bold where it explains them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from generator.common.names import key

_WORD = r"[^\W\d_]+(?:['’-][^\W\d_]+)*"
_BOLD = re.compile(rf"(?<![*\w])\*{{2,3}}(?P<term>{_WORD}(?: {_WORD}){{0,2}})(?P<stop>[.:]?)\*{{2,3}}(?![*\w])")
# Bold that only stresses a word, or that starts a remark.
_STRESS = re.compile(
    r"(?:all|always|and|any|after|before|both|but|can|cannot|do|does|each|either|every|examples?|for|how|if|important|is|may|"
    r"more|must|never|no|none|not|notes?|once|one|only|optional|or|should|two|three|warning|what|when|why|will|you|your|\w+n['’]t)$"
)
_OFTEN = 3  # a word that is bold more often is a label, as in a stat block
_EXPLANATION = 40  # characters


class Terms:
    def __init__(self, texts: Sequence[str], headings: Iterable[str], articles: Sequence[str]) -> None:
        counts = Counter(key(found["term"]) for text in texts for found in _BOLD.finditer(text))
        self._taken = {*map(key, headings), *(term for term, count in counts.items() if count > _OFTEN)}
        self._uses = Counter(word for text in texts for word in re.findall(_WORD, text.lower()))
        self._articles = articles

    def explained_in(self, text: str) -> list[tuple[int, str]]:
        """Each new one, with its position."""
        terms = []
        for found in _BOLD.finditer(text):
            name = key(term := found["term"])
            if self._taken.isdisjoint((name, f"{name}s", name.removesuffix("s"))) and self._is_explained(found):
                self._taken.add(name)
                terms.append((found.start(), term[0].upper() + term[1:]))
        return terms

    def _is_explained(self, found: re.Match[str]) -> bool:
        """It starts a paragraph about itself, follows an article, or is a word that the book goes on using."""
        before = found.string[max(0, found.start() - 2_000) : found.start()].rpartition("\n")[2]
        after = found.string[found.end() : found.end() + 2_000].partition("\n\n")[0]
        words = found["term"].lower().split()
        if "|" in before or len(found["term"]) < 3 or before.count("[") > before.count("]") or _STRESS.match(words[0]):
            return False
        if re.search(r"\w", before):
            return before.lower().split()[-1] in self._articles or all(self._uses[word] > _OFTEN for word in words)
        return len(after.partition("\n")[0].strip() or after) > _EXPLANATION
