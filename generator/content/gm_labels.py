"""The few labels that mean "for the GM", for the two places where structure cannot tell: a poster's or newspaper's
subheadings, and the notes in a character's file."""

from generator.common.names import key

GM_LABELS = (
    "GM",
    "DM",
    "GM note",
    "DM note",
    "Keeper note",
    "Referee note",
    "GM only",
    "DM only",
    "For the GM",
    "Note to self",
    "Secret",
    "Spoiler",
)
_KEYS = frozenset(map(key, GM_LABELS))


def is_gm_label(label: str) -> bool:
    """Say whether the whole label is on the list. A plural, an 's, a colon and words in brackets make no difference."""
    words = key(label).strip("([ ").partition("(")[0].strip(")]:.! ").replace("'s ", " ")
    return words in _KEYS or words.removesuffix("s") in _KEYS
