"""The few labels that mean "for the GM", for where structure cannot tell, as in a poster's subheadings or a note."""

import re

_THE_GM = r"(?:[GD]\.?M\.?|game ?master|keeper|referee)(?:['’]?s)?"
_BEFORE = r"(?:notes? to |notes? for |for )(?:the )?"
_AFTER = r"[ -](?:notes?|info|information|secrets?|eyes|only)"
_LABEL = rf"(?:{_BEFORE})?{_THE_GM}(?:{_AFTER})*|notes? to self|secrets?|spoilers?"
_IN_BRACKETS = r"(?: ?\([^()]*\))?"
_WHOLE = re.compile(rf"[\W_]*(?:{_LABEL}){_IN_BRACKETS}[\W_]*", re.IGNORECASE)
_OPENS = r"^[^\w\n]*|(?<=[.!?:;,–—-]) +[*_]*|[(\[][*_]*"
_CLOSES = r" ?[:)\]]| [-–—] |,[^.:\n]{0,40}:"
_IN_TEXT = re.compile(rf"(?:{_OPENS})({_LABEL}){_IN_BRACKETS}[*_]*(?:{_CLOSES})", re.IGNORECASE | re.MULTILINE)


def is_gm_label(label: str) -> bool:
    """Say whether the whole label is on the list, or is so up to a colon or a dash."""
    found = gm_label_in(label)
    return is_whole_gm_label(label) or bool(found and not found.start())


def is_whole_gm_label(words: str) -> bool:
    return bool(_WHOLE.fullmatch(words))


def gm_label_in(text: str) -> re.Match[str] | None:
    """Find one that starts a line, a clause or a bracket, and ends in a colon, a dash or a bracket."""
    return _IN_TEXT.search(text)
