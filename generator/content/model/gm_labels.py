"""The few labels that mean "for the GM", for where structure cannot tell, as in a poster's subheadings or a note."""

import re

GM_LABELS = (
    "GM",
    "GM note",
    "GM secret",
    "GM only",
    "GM eyes only",
    "For the GM",
    "Note for the GM",
    "Note to self",
    "Secret",
    "Spoiler",
)
_THE_GM = r"(?:[GD]\.?M\.?|game ?master|keeper|referee)"
_ANY_ENDING = "(?:['’]?s)?"
_LABEL = "|".join(" ".join(word + _ANY_ENDING for word in label.split()).replace("GM", _THE_GM) for label in GM_LABELS)
_IN_BRACKETS = r"(?: ?\([^()]*\))?"
_WHOLE = re.compile(rf"[\W_]*(?:{_LABEL}){_IN_BRACKETS}[\W_]*", re.IGNORECASE)
_IN_TEXT = re.compile(
    rf"(?:^[^\w\n]*|(?<=[.!?:;]) +[*_]*|[(\[][*_]*)({_LABEL}){_IN_BRACKETS}[*_]*(?: ?[:)\]]| [-–—] |,[^.:\n]{{0,40}}:)",
    re.IGNORECASE | re.MULTILINE,
)


def is_gm_label(label: str) -> bool:
    """Say whether the whole label is on the list, or is so up to a colon or a dash."""
    found = gm_label_in(label)
    return is_whole_gm_label(label) or bool(found and not found.start())


def is_whole_gm_label(words: str) -> bool:
    return bool(_WHOLE.fullmatch(words))


def gm_label_in(text: str) -> re.Match[str] | None:
    """Find one that starts a line, a sentence or a bracket, and ends in a colon, a dash or a bracket."""
    return _IN_TEXT.search(text)
