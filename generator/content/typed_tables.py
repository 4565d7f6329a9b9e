"""Finding the tables and numbered lists in the book's text, and the words above each that may name it."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from generator.common.errors import Place
from generator.content.cell_tables import Row, is_heading, is_rolls, plain, without_die
from generator.content.model.prose import Section

if TYPE_CHECKING:
    from markdown_it.token import Token

_BOLD = re.compile(r"(?:<md:#[^>]*>)?(?:\*\*|__|<md:b>)(.{1,80}?)(?:\*\*|__|</md:b>)[.:]?")
_CAPTION = re.compile(rf"{_BOLD.pattern}(?: ?\([^()]*\))?:?|table[ \d.-]*:.{{1,80}}", re.IGNORECASE)
_NUMBERED = re.compile(r"^[ >*]*\d", re.MULTILINE)
_CAPTION_REACH = 2  # paragraphs: itself, and a line on how to roll


class Typed(NamedTuple):
    rows: Sequence[Row]
    is_list: bool
    heading: str
    caption: str  # a line to itself
    lead_in: str  # bold words that start the paragraph above


def typed_in(section: Section) -> Iterator[Typed]:
    if "|" not in section.text and "\t" not in section.text and not _NUMBERED.search(section.text):
        return
    from generator.content.markdown.parser import parse, shared_parser

    tokens = parse(shared_parser(), section.text).tokens
    start = section.where("text") or Place("")
    heading, above, place, in_lists = section.name, list[str](), start.at(start.line - 1), 0
    for at, token in enumerate(tokens):
        is_list = token.tag in ("ol", "ul")
        in_lists += is_list * token.nesting
        if token.type == "heading_open":
            heading, above = tokens[at + 1].content, []
        elif token.type == "paragraph_open" and not in_lists:
            above.append(tokens[at + 1].content)
        elif token.type == "table_open" or (is_list and token.nesting == in_lists == 1):
            end = next(
                n for n in range(at + 1, len(tokens)) if tokens[n].level <= token.level and tokens[n].tag == token.tag
            )
            if len(rows := _items(tokens[at:end]) if is_list else _cells(tokens[at:end])) > 1:
                placed = [Row(row, place := _line_of(row, place, is_list)) for row in rows]
                yield Typed(placed, is_list, heading, *_titles(above[-_CAPTION_REACH:]))
                above = []


def _cells(table: Sequence["Token"]) -> list[list[str]]:
    rows: list[list[str]] = [[]] * (table[1].type != "thead_open")
    for token in table:
        if token.type == "tr_open":
            rows.append([])
        elif token.type == "inline":
            rows[-1].append(token.content)
    return rows


def _items(tokens: Sequence["Token"]) -> list[list[str]]:
    """Under an empty head, if each has a number or a range."""
    items: list[list[str]] = []
    inside = 0
    for token in tokens:
        inside += token.nesting * (token.tag == "li")
        if token.type == "list_item_open" and inside == 1:
            items.append([token.info] * bool(token.info))
        elif token.type == "inline":
            items[-1].append(token.content)
    if len(items) < 2 or not all(len(item) > 1 and is_rolls(item[0]) for item in items):
        return []
    return [["", ""], *([rolls.strip(), " ".join(" ".join(words).split())] for rolls, *words in items)]


def _titles(paragraphs: Sequence[str]) -> tuple[str, str]:
    """The caption and the lead-in. "Roll 2d6" is neither."""

    def is_name(words: str) -> bool:
        return not is_heading(name := without_die(words)) and not name.lower().startswith("roll ")

    firsts = [paragraph.partition("\n")[0].rstrip(" \\") for paragraph in reversed(paragraphs)]
    captions = (line for line in firsts if _CAPTION.fullmatch(line) and not re.search(r"\*\* .*\*\*", line))
    lead_ins = (found[1] for line in firsts[:1] if (found := _BOLD.match(line)))
    return plain(next(filter(is_name, captions), "")), next(filter(is_name, lead_ins), "")


def _line_of(cells: Sequence[str], after: Place, is_item: bool) -> Place:
    """By its first words, since links may have been rewritten."""
    words = [word for cell in cells[is_item:2] for word in re.findall(r"\w+", cell)[:1]]
    for line in range(after.line + 1, min(after.line + 2_000, len(after.lines) + 1)) if words or not is_item else ():
        text = after.lines[line - 1]
        if (_NUMBERED.match(text) if is_item else "|" in text or "\t" in text) and all(word in text for word in words):
            return after.at(line)
    return after
