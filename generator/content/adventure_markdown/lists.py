"""A section's list, as people, foes or a table's rows."""

import re
from collections.abc import Sequence
from textwrap import dedent
from typing import NamedTuple

from generator.common.errors import Place
from generator.content.adventure_markdown.sections import Section, without_emphasis
from generator.content.die_ranges import is_span
from generator.content.labels import Labels
from generator.content.model.base import REFERENCE
from generator.content.yaml.nodes import Fields, Items, fields, scalar

_ITEM = re.compile(r" ?(?:[-*+•]|([0-9]{1,3})[.)])[ \t]+(?:\[[ xX]?\] +)?(.*)")
_ROW = re.compile(r" ?(?:[-*+•]|([0-9]{1,3}(?:[-–][0-9]{1,3})?)[.):]?)[ \t]+(.*)")
_HP = r"(?:[0-9]+ ?hp\b|hp:? ?[0-9])"
FOE_LINE = re.compile(rf"()([\w*].{{0,60}}?\b{_HP}.*)", re.IGNORECASE)  # typed without a dash
_NAME_BEFORE_HP = re.compile(rf"([^:(*\[\n,]{{1,40}}?)(?<![-–—]),? ({_HP}.*)", re.DOTALL | re.IGNORECASE)
_BOLD_NAME = re.compile(r"\*\*(.+?)([.:,]?)\*\*([.:,]?)[ \t]*(?:[-–—] )?(.*)", re.DOTALL)
_PLAIN_NAME = re.compile(r"((?:[^:(*\[\n]|\[\[[^\]\n]+\]\]){1,60}?)(?::|(?= \()| [-–—] )[ \t]*(.*)", re.DOTALL)
_CELL = re.compile(r"(?:\[\[[^\]]*\]\]|\\.|[^|])+")
_DASHES = re.compile(r"[ |:]*-[-| :]*")
_DIE = re.compile(r"(.*?)[ ,(]*\b([0-9]?d[0-9]+)\)?", re.IGNORECASE)
_DICE = r"[0-9]*d[0-9]+(?: ?[-+−] ?[0-9]+\b)?"
_AFTER_A_FACT = r"(?: each)?(?: ?[.,;:·)]+\s*|\s*$|\s*\n| +(?=[0-9]*d[0-9]|armou?r\b))"
_FACES = (2, 3, 4, 6, 8, 10, 12, 20, 100)
_LONGEST_NAME = 4  # words, with nothing to mark them as one


class Item(NamedTuple):
    text: str
    number: str  # as typed, if it was
    place: Place


def listed(section: Section, form: re.Pattern[str] = _ITEM) -> tuple[list[str], list[Item], Section]:
    """The lines before its first list, that list, and the rest as a section with no heading."""
    lines, items, end = section.own_lines, list[tuple[list[str], str, Place]](), len(section.own_lines)
    for number, line in enumerate(lines):
        if item := form.fullmatch(line):
            items.append(([item[2]], item[1] or "", section.body.at(section.body.line + number)))
        elif items and line[:1].strip() and not lines[number - 1].strip():
            end = number
            break
        elif items:
            items[-1][0].append(line)
    start = items[0][2].line - section.body.line if items else end
    whole = [Item(f"{first}\n{dedent(chr(10).join(more))}".strip(), n, place) for (first, *more), n, place in items]
    return lines[:start], whole, Section(0, "", section.body.at(section.body.line + end), lines[end:])


def named(item: Item) -> tuple[str, str] | None:
    """Its name and the rest, if it starts with one."""
    if bold := _BOLD_NAME.fullmatch(item.text):
        return without_emphasis(bold[1]), bold[4]
    if plain := _NAME_BEFORE_HP.fullmatch(item.text) or _PLAIN_NAME.fullmatch(item.text):
        return plain[1], plain[2]
    is_name = REFERENCE.fullmatch(item.text) or ("[[" not in item.text and len(item.text.split()) <= _LONGEST_NAME)
    return (item.text, "") if is_name and item.text else None


def entry(name: str, text: str, place: Place, labels: Labels) -> Fields:
    """Numbers at the start of its text, as in "8 HP, armor 1, d6+1.", are its own."""
    hp, armor, damage = (
        f"(?:{words}|{re.escape(labels(label))})"
        for label, words in (("hp", "hp"), ("armor", "armou?r"), ("damage", "damage"))
    )
    facts = {
        "hp": rf"([0-9]+) ?{hp}\b|{hp}:? ?([0-9]+)",
        "armor": rf"([0-9]+) {armor}\b|{armor}:? ?([0-9]+)",
        "damage": rf"({_DICE})(?: {damage})?|{damage}:? ?({_DICE})",
    }
    rest, found = text.strip().removeprefix("("), dict[str, str]()
    for _ in facts:
        for fact, form in facts.items():
            if fact not in found and (match := re.match(rf"(?:{form}){_AFTER_A_FACT}", rest, re.I)):
                found[fact], rest = match[1] or match[2], rest[match.end() :]
    if "hp" not in found or rest.count(")") > rest.count("("):
        found, rest = {}, text
    values = {"name": name, **found, "text": rest}
    return fields(place, **{fact: scalar(value, place) for fact, value in values.items() if value.strip()})


def table(title: str, section: Section) -> tuple[Fields, Section] | None:
    """From a list or a table of bars, with whatever follows that."""
    words, items, rest = listed(section, _ROW)
    name, die = found.groups() if (found := _DIE.fullmatch(title)) and found[1] else (title, "")
    is_counted, are_named = _is_counted(items), 2 * sum(item.text.startswith("**") for item in items) >= len(items)
    rows = Items(_row(item, is_counted, are_named) for item in items)
    if not rows and (barred := _barred(section)):
        words, heads, rows, rest = barred
        die = die or next((head for head in heads[:1] if _DIE.fullmatch(head)), "")
    rows.place = place = section.place
    node = fields(place, name=scalar(name, place), text=section.text(words), entries=rows)
    node.update(fields(place, die=scalar(die, place)) if die else {})
    return (node, rest) if rows else None


def _is_counted(items: Sequence[Item]) -> bool:
    """Whether the typed numbers are the faces of a die, and not only the count of a list."""
    numbers = [item.number for item in items]
    is_plain = numbers == [str(n) for n in range(1, len(items) + 1)]
    return all(numbers) and len(set(numbers)) == len(numbers) and (not is_plain or len(items) in _FACES)


def _row(item: Item, is_counted: bool, is_named: bool) -> Fields:
    bold = re.fullmatch(r"\*\*(.+?)\*\*([.:,]?)\s*(.*)", item.text, re.DOTALL) if is_named else None
    name, text = (bold[1] + bold[2], bold[3]) if bold else (item.text, "")
    values = {"name": f"{item.number}. " * is_counted + without_emphasis(name), "text": text}
    return fields(item.place, **{field: scalar(value, item.place) for field, value in values.items() if value})


def _barred(section: Section) -> tuple[list[str], list[str], Items, Section] | None:
    """Its first column is the rolls and its second the results. Any others are details, under their headings."""
    lines = section.own_lines
    start = next((n for n, line in enumerate(lines) if n and "|" in line and _DASHES.fullmatch(line)), 0)
    end = next((n for n in range(start, len(lines)) if "|" not in lines[n]), len(lines))
    heads, _, *cells = [_cells(line) for line in lines[start - 1 : end]] if start else ([], [])
    if not cells or not all(1 < len(row) <= len(heads) and is_span(row[0]) and row[1] for row in cells):
        return None
    rows = Items()
    for number, (span, result, *more) in enumerate(cells, section.body.line + start + 1):
        rows.append(row := _row(Item(result, span, place := section.place.at(number)), True, True))
        details = {head or "•": scalar(cell, place) for head, cell in zip(heads[2:], more, strict=False) if cell}
        if details:
            row[scalar("details", place)] = Fields({scalar(head, place): cell for head, cell in details.items()})
    words = [*lines[: start - 1], " · ".join(head for head in heads[:2] if head and not re.fullmatch(_DICE, head))]
    return words, heads, rows, Section(0, "", section.body.at(section.body.line + end), lines[end:])


def _cells(line: str) -> list[str]:
    return [cell.strip() for cell in _CELL.findall(line.strip().replace("||", "| |"))]
