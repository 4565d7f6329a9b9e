"""The tables, lists and subheadings in Markdown as grids, and the words above each that may name it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from generator.common.errors import Place
from generator.content.markdown import blocks_of
from generator.content.markdown.nodes import (
    HEADINGS,
    LISTS,
    PARAGRAPHS,
    Node,
    ParsedText,
    lines_of,
    paragraph,
    parsed_text,
    text_node,
    words_of,
)
from generator.content.markdown.rows import label_of, with_rows
from generator.content.markdown.titles import is_bold, titled
from generator.content.model.entries import Table
from generator.content.model.prose import Section
from generator.content.model.settings import Settings
from generator.content.tables.columns import Context, numbers_named
from generator.content.tables.grid import Grid, GridRow, grid_of
from generator.content.tables.rows import read_table, tidied
from generator.content.tables.shapes import die_in, is_heading, is_rolls, unfolded, without_die
from generator.content.yaml.to_model import Findings

_CAPTION_REACH = 2  # paragraphs: itself, and a line on how to roll
_LONGEST_CAPTION = 80  # characters


class TypedTable(NamedTuple):
    grid: Grid
    kind: str  # table, numbers, bullets or subheadings
    heading: str
    caption: str = ""  # a line to itself
    lead_in: str = ""  # bold words that start the paragraph above
    above: str = ""  # that whole paragraph
    words: str = ""  # all of a table's, by which the page that prints it knows it


def typed_in(section: Section) -> Iterator[TypedTable]:
    start = section.where("text") or Place("")
    is_in_file = isinstance(section.text, ParsedText)
    # In YAML, a text of several lines starts on the line after its key.
    lines_above = 0 if is_in_file else start.line
    blocks = list(_outside_boxes(with_rows(blocks_of(section.text)))) if is_in_file or "\n" in section.text else []
    heading, above = section.name, list[Node]()
    for block in blocks:
        if block.kind in HEADINGS:
            heading, above = words_of([block]), []
        elif block.kind in PARAGRAPHS:
            above.append(block)
        elif (found := _grid_and_kind(block, start, lines_above)) and found[0].rows:
            yield TypedTable(
                *found, heading, *_titles(above[-_CAPTION_REACH:]), words_of(above[-1:]), words_of([block])
            )
            above = []
    yield from _subheadings(section.name, [*blocks, *_lower_sections(section, 0)], start, lines_above)


def adventures_table(
    title: str, blocks: Sequence[Node], place: Place, settings: Settings, findings: Findings
) -> tuple[Table, Sequence[Node]] | None:
    """Return the first table or list under a heading, and the blocks after it. Those before it are its text."""
    blocks = with_rows(blocks)
    grids = ((at, found) for at, block in enumerate(blocks) if (found := _grid_and_kind(block, place, 0, fewest=1)))
    at, (grid, kind) = next(grids, (0, (None, "")))
    if not grid or not grid.rows or len(unfolded(grid)) > 1:
        return None
    numbers = {name: own for name, own in numbers_named(settings, ()).items() if name != "level"}
    context = Context(settings, numbers, {}, title, die_in(title), is_list=kind != "table", keeps_references=True)
    table = read_table(without_die(title) or title, unfolded(grid)[0], context, findings)
    if not table:
        return None
    before = list(blocks[:at])
    if not (table.columns or table.prints_as_typed) and (headings := " · ".join(filter(None, table.own_headings))):
        before.append(paragraph([text_node(headings)]))
    own = {
        "text": parsed_text(before, place),
        "lines": table.lines | {"": place},
        "rolled": table.rolled and not table.found_by,
    }
    return table.model_copy(update=own), blocks[at + 1 :]


def _outside_boxes(blocks: Sequence[Node]) -> Iterator[Node]:
    for block in blocks:
        yield from _outside_boxes(block.children) if block.kind in ("blockquote", "div") else [block]


def _grid_and_kind(block: Node, file: Place, lines_above: int, fewest: int = 2) -> tuple[Grid, str] | None:
    if block.kind == "table":
        return tidied(grid_of(block, file, lines_above), is_markdown=True), "table"
    if block.kind not in LISTS or len(block.children) < fewest:
        return None
    items = [(*label_of(item), file.at(lines_above + item.line)) for item in block.children]
    head = file.at(lines_above + block.line)
    titled_items = [(*found, place) for _, blocks, place in items if (found := titled(blocks, always_if_bold=True))]
    if len(titled_items) == len(items) and all(is_rolls(title) for title, _, _ in titled_items):  # "- 1-3: Baker"
        items = titled_items
    if all(is_rolls(label) for label, _, _ in items):
        rows = [GridRow([label, parsed_text(blocks, place)], place) for label, blocks, place in items]
        return Grid(GridRow(["", ""], head), rows), "numbers"
    if "class" in block.attrs:
        return None
    return Grid(
        GridRow([""], head), [GridRow([parsed_text(blocks, place)], place) for _, blocks, place in items]
    ), "bullets"


def _titles(paragraphs: Sequence[Node]) -> tuple[str, str]:
    """Return the caption and the lead-in. "Roll 2d6" is neither."""
    firsts = [[node for node in lines_of(block)[0] if node.kind != "anchor"] for block in reversed(paragraphs)]
    captions = (words_of(line).rstrip(".:") for line in firsts if _is_caption(line))
    lead_ins = (words_of(line[:1]).rstrip(".:") for line in firsts[:1] if line and is_bold(line[0]))
    return next(filter(_is_name, captions), ""), next(filter(_is_name, lead_ins), "")


def _is_caption(line: Sequence[Node]) -> bool:
    """Say whether it is a line in bold, perhaps with brackets after it, or one like "Table 2: Hats"."""
    words, rest = words_of(line), words_of(line[1:]).strip(".: ")
    is_bold_line = line and is_bold(line[0]) and (not rest or (rest[0], rest[-1]) == ("(", ")"))
    is_numbered = ":" in words and words.partition(":")[0].rstrip(" 0123456789.-").lower() == "table"
    return bool(is_bold_line or is_numbered) and len(words) <= _LONGEST_CAPTION


def _is_name(words: str) -> bool:
    name = without_die(words)
    return not is_heading(name) and not name.lower().startswith("roll ")


def _lower_sections(section: Section, depth: int) -> Iterator[Node]:
    """Yield the sections in this one as headings and blocks, as if they had been typed in its text."""
    for lower in (*getattr(section, "lower", ()), *getattr(section, "sections", ())):
        place = lower.where()
        yield Node(
            HEADINGS[min(depth, 5)], (text_node(lower.name),), attrs={"section": ""}, line=place.line if place else 0
        )
        yield from blocks_of(lower.text)
        yield from _lower_sections(lower, depth + 1)


def _subheadings(name: str, blocks: Sequence[Node], file: Place, lines_above: int) -> Iterator[TypedTable]:
    """Yield a table for each heading, whose rows are its subheadings and the text under them."""
    from generator.content.markdown.outline import cut_at_headings

    printed = (block for block in blocks if block.kind != "embed")
    for division in cut_at_headings(printed, file):
        # A lower section is asked for its own.
        if len(division.children) < 2 or (division.heading and "section" in division.heading.attrs):
            continue
        rows = []
        for child in division.children:
            is_section = child.heading and "section" in child.heading.attrs
            place = child.place if is_section else file.at(lines_above + child.place.line)
            rows.append(GridRow([child.name, parsed_text(child.with_children(child.children), place)], place))
        yield TypedTable(Grid(GridRow(["name", "text"], rows[0].place), rows), "subheadings", division.name or name)
