"""Which way a text is read."""

import re

RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")


def direction_of(text: str) -> str:
    """That of most of its words, since a Hebrew sentence may well start with "d6"."""
    if not RIGHT_TO_LEFT.search(text):
        return "ltr"
    words = [bool(RIGHT_TO_LEFT.search(word)) for word in re.findall(r"[^\W\d_]{2,}", text)]
    return "rtl" if (2 * sum(words), words[:1]) >= (len(words), [True]) or not words else "ltr"
