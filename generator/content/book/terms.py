"""Words for the index that are not headings: those that the book sets in bold where it explains them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from generator.common.names import key
from generator.content.markdown.nodes import PARAGRAPHS, Node, walk, words_of
from generator.content.markdown.titles import is_bold
from generator.content.model.prose import BoldTerm

_WORD = r"[^\W\d_]+(?:['’-][^\W\d_]+)*"
_TERM = re.compile(rf"({_WORD}(?: {_WORD}){{0,2}})[.:]?")
# Bold that only stresses a word, or that starts a remark.
_STRESS = re.compile(
    r"(?:all|always|and|any|after|before|both|but|can|cannot|do|does|each|either|every|examples?|for|how|if|important|is|may|"
    r"more|must|never|no|none|not|notes?|once|one|only|optional|or|should|two|three|warning|what|when|why|will|you|your|\w+n['’]t)$"
)
_OFTEN = 3  # a word that is bold more often is a label, as in a stat block
_EXPLANATION = 40  # characters


class Terms:
    def __init__(self, blocks: Sequence[Node], headings: Iterable[str], articles: Sequence[str]) -> None:
        counts = Counter(key(term) for node in walk(blocks) if (term := _term(node)))
        self._taken = {*map(key, headings), *(term for term, count in counts.items() if count > _OFTEN)}
        self._uses = Counter(re.findall(_WORD, words_of(blocks).lower()))
        self._articles = articles

    def marked(self, blocks: Iterable[Node], anchor: str, found: list[BoldTerm]) -> list[Node]:
        """Mark the place of each new term, and add it to `found`. Tables explain none."""
        done = []
        for block in blocks:
            if block.kind in PARAGRAPHS:
                block = block.holding(self._marked_words(block.children, anchor, found))
            elif block.children and block.kind != "table":
                block = block.holding(self.marked(block.children, anchor, found))
            done.append(block)
        return done

    def _marked_words(self, words: Sequence[Node], anchor: str, found: list[BoldTerm]) -> list[Node]:
        done = []
        for at, node in enumerate(words):
            name = key(term := _term(node))
            is_new = term and self._taken.isdisjoint((name, f"{name}s", name.removesuffix("s")))
            if is_new and self._is_explained(term, words_of(words[max(0, at - 2) : at]), words[at + 1 : at + 20]):
                self._taken.add(name)
                found.append(BoldTerm.model_construct(name=term[0].upper() + term[1:], anchor=f"{anchor}.{len(found)}"))
                done.append(Node("anchor", attrs={"id": found[-1].anchor}))
            done.append(node)
        return done

    def _is_explained(self, term: str, before: str, after: Sequence[Node]) -> bool:
        """Say whether a term starts a paragraph about itself, follows an article, or is used again later."""
        words = term.lower().split()
        if len(term) < 3 or _STRESS.match(words[0]):
            return False
        if any(map(str.isalnum, before)):
            return before.lower().split()[-1] in self._articles or all(self._uses[word] > _OFTEN for word in words)
        return len(words_of(after)) > _EXPLANATION


def _term(node: Node) -> str:
    found = _TERM.fullmatch(words_of(node.children)) if is_bold(node) else None
    return found[1] if found else ""
