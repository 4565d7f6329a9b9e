"""Cells that plainly offer a choice, or send the reader to another table."""

import re
from collections.abc import Mapping

from generator.common.names import key
from generator.content.yaml.nodes import Fields, Items, fields, scalar

_ROLL_ON = re.compile(r"roll (?:again |once )?on (?:the )?(.+?)(?: tables?)?\.?", re.IGNORECASE)
_AGAIN = re.compile(r"(?:roll again|re-?roll)[.!]?", re.IGNORECASE)
_NAME = r"[^\W\d_][\w'’-]*(?: (?!(?:or|and)\b)[\w'’-]+){0,2}"
_CHOICE = re.compile(rf"{_NAME}(?:, {_NAME})+,? or {_NAME}")  # two alone may be one name: Fight or Flight
_BETWEEN = re.compile(r",? or |, ")


def lead_on(entry: Fields, tables: Mapping[str, str], title: str, own_name: str) -> None:
    """Give it a `goto` or `options`. `tables` has the names of those that it may lead to, by their keys."""
    name, place = str(entry[scalar("name", entry.place)]), entry.place
    if "goto" in entry or "like" in entry:
        return
    if _AGAIN.fullmatch(name):
        entry.update(fields(place, goto=scalar(own_name, place), kept=scalar("no", place)))
        return
    sent = _ROLL_ON.fullmatch(name)
    # A bare name may be a thing that happens to have a table, unless the title says to roll on.
    if sent or re.search(r"(?i)\broll on\b.*\b(?:indicated|shown|named|listed)", title):
        named = sent[1] if sent else name
        for parts in ([named], _BETWEEN.split(named)):
            found = [tables.get(key(part)) or tables.get(key(part) + "s") or "" for part in parts]
            if all(found):
                rows = [fields(place, name=scalar(own, place), goto=scalar(own, place)) for own in found]
                entry.update(_options(entry, rows) if rows[1:] else fields(place, goto=scalar(found[0], place)))
                return
    if _CHOICE.fullmatch(name) and all(part[0].isupper() for part in _BETWEEN.split(name)):
        entry.update(_options(entry, [fields(place, name=scalar(part, place)) for part in _BETWEEN.split(name)]))


def says_to_roll(name: str) -> bool:
    return bool(_AGAIN.fullmatch(name) or _ROLL_ON.fullmatch(name))


def _options(entry: Fields, rows: list[Fields]) -> Fields:
    del entry[scalar("name", entry.place)]
    options = Items(rows)
    options.place = entry.place
    return fields(entry.place, options=options)
