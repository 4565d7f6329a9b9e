"""An entry's facts, as a page sets them."""

from generator.views.entries import EntryView

_SHORT_FACT = 16  # characters


def facts_line(view: EntryView, boxes: bool = True, scores: bool = True) -> str:
    """Return the entry's facts in one line, which cannot break inside a short one such as "4 HP"."""
    return " · ".join(map(_unbroken_if_short, view.each_fact(boxes, scores)))


def _unbroken_if_short(fact: str) -> str:
    return fact.replace(" ", "\xa0") if len(fact) < _SHORT_FACT else fact
