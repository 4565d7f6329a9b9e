"""The labels that show a line under a handout to be the GM's, or that leave it in doubt."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from generator.common.names import key
from generator.content.markdown.nodes import Node, rewritten, words_of
from generator.content.markdown.reference_syntax import REFERENCE
from generator.content.model.gm_labels import gm_label_in, is_gm_label

_CORRESPONDENCE = ("to", "from", "date", "re", "subject")
_OWN_LABELS = {"poster": ("reward", "wanted"), "letter": _CORRESPONDENCE, "telegram": _CORRESPONDENCE}
_IN_THE_WRITERS_VOICE = ("dear", "dearest", "my dear", "my dearest", "i", "we")  # how a letter's sentences start
_BEFORE_A_COLON = r"[\W_]*((?:[^\s.,!?:(]+ ){0,5}[^\s.,!?:(]+(?: ?\([^()]*\))?) ?:(?![\d/])"
_LABEL = re.compile(rf"{_BEFORE_A_COLON}|\(([^()]+)\) *\w|\[([^\[\]]+)\] *(?:\w|$)")
_ESCAPED = "\ue000"  # stands for a sign after a backslash, which ends no label


class Label(NamedTuple):
    words: str
    is_the_gms: bool
    starts_the_line: bool = True


def label_in(line: Sequence[Node], kind: str, reward: str) -> Label | None:
    """Return the line's label, unless it is one that this kind of handout has. `reward` is the game's word."""
    text = _typed(line)
    start = words_of(line[:1]) if line and line[0].kind in ("strong", "em") else ""
    if is_gm_label(text) or is_gm_label(start):
        return Label(found[1] if (found := gm_label_in(text)) else start or text, is_the_gms=True)
    if found := gm_label_in(text):
        return Label(found[1], is_the_gms=True, starts_the_line=False)
    label = _any_label(text, start)
    first_words = [" ".join(key(label).replace("'", " ").split()[:count]) for count in (1, 2)]
    is_its_voice = any(words in _IN_THE_WRITERS_VOICE for words in first_words)
    is_its_own = key(label) in (*_OWN_LABELS.get(kind, ()), key(reward)) or (kind == "telegram" and text.isupper())
    return Label(label, is_the_gms=False) if label and not is_its_voice and not is_its_own else None


def is_greeting(line: Sequence[Node]) -> bool:
    """Say whether a letter's first line is one like "Gentlemen:"."""
    text = _typed(line)
    return text.endswith(":") and line[0].kind == "text" and not is_gm_label(text)


def _typed(line: Sequence[Node]) -> str:
    words = words_of(rewritten(line, lambda node: [node.saying(_ESCAPED) if node.kind == "escaped" else node]))
    return REFERENCE.sub(_ESCAPED, words)


def _any_label(text: str, start: str) -> str:
    """Return the label that the text starts with. `start` is its opening bold or italics, which may be one."""
    is_bracketed = start.startswith("(") and text.startswith(start)
    if start and (is_bracketed or text.startswith((f"{start.rstrip(':')}:", f"{start.rstrip('.')}. "))):
        return start.rstrip(".:")
    found = _LABEL.match(text)
    return found[found.lastindex or 0] if found else ""
