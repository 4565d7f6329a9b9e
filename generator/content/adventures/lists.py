"""A section's list, as people, foes or places."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from generator.common.errors import Place
from generator.content.markdown.nodes import (
    LISTS,
    PARAGRAPHS,
    Node,
    as_blocks,
    characters_of,
    lines_of,
    parsed_text,
    words_of,
)
from generator.content.markdown.reference_syntax import REFERENCE
from generator.content.markdown.rows import with_rows
from generator.content.markdown.titles import after, titled
from generator.content.model.labels import Labels
from generator.content.yaml.nodes import Fields, fields, scalar

_HP = r"(?:[0-9]+ ?hp\b|hp:? ?[0-9])"
_FOE_LINE = re.compile(rf".{{1,60}}?\b{_HP}", re.IGNORECASE)
_NAME_BEFORE_NUMBERS = re.compile(rf"([^:(\[,]{{1,40}}?)(?<![-–—]),? (?={_HP})|([^:(]{{1,60}}?) (?=\()", re.IGNORECASE)
_DICE = r"[0-9]*d[0-9]+(?: ?[-+−] ?[0-9]+\b)?"
_AFTER_A_FACT = r"(?: each)?(?: ?[.,;:·)]+\s*|\s*$|  +| +(?=[0-9]*d[0-9]|armou?r\b))"
_LONGEST_NAME = 4  # words, with nothing to mark them as one


class FoundList(NamedTuple):
    before: Sequence[Node]
    items: Sequence[Node]
    after: Sequence[Node]


def first_list(blocks: Sequence[Node]) -> FoundList:
    for at, block in enumerate(blocks):
        *lead, last = with_rows([block]) if block.kind in PARAGRAPHS else [block]
        if last.kind in LISTS and "class" not in last.attrs:
            items = [item.holding(_without_box(item.children)) for item in last.children]
            return FoundList([*blocks[:at], *lead], items, blocks[at + 1 :])
    return FoundList(blocks, (), ())


def _without_box(blocks: Sequence[Node]) -> list[Node]:
    words = blocks[0].children if blocks and blocks[0].kind in PARAGRAPHS else ()
    return [*as_blocks(words[1:], "plain"), *blocks[1:]] if words and words[0].kind == "checkbox" else list(blocks)


def foe_lines(blocks: Sequence[Node]) -> FoundList:
    """Find foes that are jotted down without dashes. Each line that has hit points starts one."""
    before: list[Node] = []
    items: list[list[Node]] = []
    for at, block in enumerate(blocks):
        lines = lines_of(block) if block.kind in PARAGRAPHS else []
        are_foes = [bool(_FOE_LINE.match(words_of(line))) for line in lines]
        if items and not any(are_foes[:1]):
            return FoundList(before, _as_items(items), blocks[at:])
        if not any(are_foes):
            before.append(block)
            continue
        start = are_foes.index(True)
        before += as_blocks(node for line in lines[:start] for node in line)
        for line, is_foe in zip(lines[start:], are_foes[start:], strict=True):
            if is_foe:
                items.append([])
            items[-1] += line
    return FoundList(before, _as_items(items), ())


def _as_items(lines: Sequence[Sequence[Node]]) -> list[Node]:
    return [Node("li", tuple(as_blocks(words, "plain")), line=words[0].line) for words in lines]


def named(item: Node) -> tuple[str, list[Node]] | None:
    """Return its name and the rest, if it starts with one."""
    blocks = item.children
    if not blocks or blocks[0].kind not in PARAGRAPHS:
        return None
    words, line = blocks[0].children, words_of(lines_of(blocks[0])[0])
    by_title = titled(blocks, always_if_bold=True)
    found = _NAME_BEFORE_NUMBERS.match(characters_of(words))
    if found and not (by_title and len(by_title[0]) <= found.end()):
        return (found[1] or found[2]).strip(), after(blocks, found.end())
    is_name = REFERENCE.fullmatch(line) or ("[[" not in line and len(words_of(words).split()) <= _LONGEST_NAME)
    if by_title or not (is_name and line):
        return by_title
    return line, after(blocks, len(characters_of(lines_of(blocks[0])[0])))


def entry(name: str, blocks: Sequence[Node], place: Place, labels: Labels) -> Fields:
    """Return an entry's keys, with any numbers that start its text, as in "8 HP, armor 1, d6+1"."""
    typed = characters_of(blocks[0].children) if blocks and blocks[0].kind in PARAGRAPHS else ""
    rest, found = typed.removeprefix("("), dict[str, str]()
    forms = _forms_of_facts(labels)
    for _ in forms:
        for fact, form in forms.items():
            if fact not in found and (match := re.match(rf"(?:{form}){_AFTER_A_FACT}", rest, re.IGNORECASE)):
                found[fact], rest = match[1] or match[2], rest[match.end() :]
    if "hp" in found and rest.count(")") <= rest.count("("):
        blocks = after(blocks, len(typed) - len(rest))
    else:
        found = {}
    own = {fact: scalar(value, place) for fact, value in {"name": name, **found}.items()}
    return fields(place, **own, text=parsed_text(blocks, place)) if blocks else fields(place, **own)


def _forms_of_facts(labels: Labels) -> dict[str, str]:
    hp, armor, damage = (
        f"(?:{words}|{re.escape(labels(label))})"
        for label, words in (("hp", "hp"), ("armor", "armou?r"), ("damage", "damage"))
    )
    return {
        "hp": rf"([0-9]+) ?{hp}\b|{hp}:? ?([0-9]+)",
        "armor": rf"([0-9]+) {armor}\b|{armor}:? ?([0-9]+)",
        "damage": rf"({_DICE}(?:/{_DICE})*)(?: {damage})?|{damage}:? ?({_DICE}(?:/{_DICE})*)",
    }
