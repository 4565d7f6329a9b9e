"""Which way a text is read."""

import re
from collections import Counter

RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")


def direction_of(text: str) -> str:
    """Return "ltr" or "rtl", as most of the text's words are read. In a tie, the first word decides.

    The first letter is no guide, since a Hebrew sentence may well start with "d6".
    """
    if not RIGHT_TO_LEFT.search(text):
        return "ltr"
    words = re.findall(r"[^\W\d_]{2,}", text)
    if not words:
        return "rtl"
    directions = ["rtl" if RIGHT_TO_LEFT.search(word) else "ltr" for word in words]
    [(commonest, _)] = Counter(directions).most_common(1)
    return commonest
