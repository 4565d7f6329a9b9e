"""Markdown's nodes as HTML. Whatever depends on the game, such as a reference or a picture, is asked of the `Prose`."""

import html
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Protocol

from generator.common.direction import direction_of
from generator.content.markdown.nodes import BLOCKS, HEADINGS, Node, is_quotation, rewritten, walk, words_of
from generator.content.markdown.rows import label_of
from generator.pages.tables.pairing import half_of, in_pairs
from generator.pages.tables.room import Room
from generator.pages.text.direction import in_reading_order
from generator.views.plain_text import is_task, link_note

_STYLES = ("em", "strong", "s", "u", "sub", "sup", "code")
_AMOUNT = re.compile(r"(?<=\d) (?=[a-z]{1,3}\b|\([-+−]?\d)")  # This is the space in "50 gp" or "18 (+4)".
_SHORT_CELL = 24  # characters
_SHORT_CODE = 25  # lines
# A line of the book holds so many letters of code at this many ems. Past the widest, the type would be too small.
_CODE_LINE, _CODE_SIZE, _WIDEST_CODE = 60, 0.78, 90


class GameProse(Protocol):
    def reference(self, inside: str, heading_level: int = 0, room: Room | None = None) -> str: ...
    def link_opening(self, address: str) -> str: ...
    def spot(self, anchor: str) -> str: ...
    def picture(self, node: Node, is_alone: bool) -> str: ...
    def typed_table(self, table: Node, room: Room, attrs: str) -> str: ...
    def table_places(self, block: Node) -> str: ...
    def height(self, block: Node, room: Room) -> float: ...


class HtmlWriter:
    """A writer of one text, whose top heading is printed at `heading_level`."""

    def __init__(self, prose: GameProse, heading_level: int, may_run_both_ways: bool) -> None:
        self._prose, self._heading_level, self._may_run_both_ways = prose, heading_level, may_run_both_ways
        self._direction = ""  # It is that of the outermost block that is being written.
        self._footnotes: dict[str, Node] = {}
        self._tasks: set[Node] = set()  # These boxes stand for an item's bullet.

    def text(self, blocks: Sequence[Node], room: Room) -> str:
        """Return the whole text. Its footnotes come before the lower sections that end it."""
        blocks, end = self._with_headings_at_level(blocks), len(blocks)
        while end and blocks[end - 1].kind == "embed" and blocks[end - 1].text.startswith("section"):
            end -= 1
        written = [self._sides(sides, room) for sides in in_pairs(blocks[:end], room, self._prose.height)]
        return "".join([*written, self._notes(room), *(self._block(block, room) for block in blocks[end:])])

    def cell(self, blocks: Sequence[Node], room: Room) -> str:
        """Return the content of a table's cell. In a short one, an amount stays on the line with its unit."""
        if len(words_of(blocks)) < _SHORT_CELL:
            blocks = rewritten(
                blocks, lambda node: [node.saying(_AMOUNT.sub("\xa0", node.text)) if node.kind == "text" else node]
            )
        return self._blocks(blocks, room)

    def _with_headings_at_level(self, blocks: Sequence[Node]) -> Sequence[Node]:
        top = min((int(node.kind[1]) for node in walk(blocks) if node.kind in HEADINGS), default=0)

        def at_level(node: Node) -> list[Node]:
            if node.kind not in HEADINGS:
                return [node]
            return [Node(f"h{min(6, int(node.kind[1]) - top + self._heading_level)}", node.children)]

        return rewritten(blocks, at_level) if top else blocks

    def _sides(self, sides: Sequence[Sequence[Node]], room: Room) -> str:
        if len(sides) == 1:
            return self._outermost(sides[0][0], room)
        left, right = ("".join(self._outermost(block, half_of(room)) for block in side) for side in sides)
        return f'<div class="abreast"><div>{left}</div><div>{right}</div></div>'

    def _outermost(self, block: Node, room: Room) -> str:
        """Return an outermost paragraph, list or table, which runs the way that most of its words do."""
        self._direction = direction_of(words_of([block])) if self._may_run_both_ways else ""
        return self._block(block.marked({"dir": "rtl"}) if self._direction == "rtl" else block, room, is_outermost=True)

    def _notes(self, room: Room) -> str:
        written: dict[str, str] = {}
        while waiting := [number for number in self._footnotes if number not in written]:  # A note may have notes.
            for number in waiting:
                note = self._footnotes[number]
                words = (
                    self._blocks(note.children, room)
                    if note.children and note.children[0].kind in BLOCKS
                    else self._line(note.children)
                )
                written[number] = f'<div class="footnote"><b>{_escaped(number)} </b>{words}</div>'
        attrs = ' dir="rtl"' if self._direction == "rtl" else ""
        return f'<div class="footnotes"{attrs}>{"".join(written.values())}</div>\n' if written else ""

    def _blocks(self, blocks: Iterable[Node], room: Room) -> str:
        written = ""
        for block in blocks:
            # Words that have no paragraph around them must not run into the next block's.
            if written and block.kind in BLOCKS and not written.endswith(("\n", "</span>")):
                written += "\n"
            written += self._block(block, room)
        return written

    def _block(self, block: Node, room: Room, is_outermost: bool = False) -> str:
        attrs = _attributes({name: block.attrs[name] for name in ("class", "dir") if block.attrs.get(name)})
        match block.kind:
            case "plain" if not is_outermost:
                return self._line(block.children)
            case "label":
                return f'<span class="row-label">{self._words(block.children)} </span>'
            case "embed":
                return self._prose.reference(block.text, self._heading_level, room)
            case "table":
                return self._prose.typed_table(block, room, attrs)
            case "hr":
                return "<hr />\n"
            case "pre":
                return f'<pre{_fitted(block.text)}><code class="lined-up">{_escaped(block.text)}</code></pre>\n'
            case "ul" | "ol":
                items = "".join(self._item(item, room) for item in block.children)
                places = self._prose.table_places(block)
                return f"{places}<{block.kind}{attrs}{_indent_of(block)}>\n{items}</{block.kind}>\n"
            case "blockquote" | "div":
                if block.kind == "blockquote" and not is_quotation(block):
                    attrs += ' data-aside=""'
                return f"<{block.kind}{attrs}>\n{self._blocks(block.children, room)}</{block.kind}>\n"
        tag = "p" if block.kind == "plain" else block.kind
        return f"<{tag}{attrs}>{self._line(block.children)}</{tag}>\n"

    def _item(self, item: Node, room: Room) -> str:
        attrs = {}
        if is_task(item):
            attrs["class"] = "task"
            self._tasks.add(item.children[0].children[0])
        if digits := item.attrs.get("number"):
            # Each item carries its own number, so a list can be cut anywhere. WeasyPrint reads only the style.
            number, typed = int(digits), digits + item.attrs.get("mark", ".")
            style = f"counter-set:list-item {number};counter-increment:list-item 0"
            attrs |= {
                "value": str(number),
                "style": style if typed == f"{number}." else f"{style};list-style-type:'{typed} '",
            }
        start = "\n" if item.children and item.children[0].kind not in ("plain", "label") else ""
        return f"<li{_attributes(attrs)}>{start}{self._blocks(item.children, room)}</li>\n"

    def _line(self, words: Sequence[Node]) -> str:
        shown = [node for node in words if node.kind != "anchor" and not node.is_blank]
        is_only_a_picture = [node.kind for node in shown] == ["img"]
        written = str(self._prose.picture(shown[0], True)) if is_only_a_picture else self._words(words)
        return in_reading_order(written, self._direction) if self._direction else written

    def _words(self, words: Iterable[Node]) -> str:
        return "".join(map(self._word, words))

    def _word(self, node: Node) -> str:
        match node.kind:
            case "softbreak":
                return "\n"
            case "br":
                return "<br />\n"
            case "reference" | "include":
                return self._prose.reference(node.text)
            case "img":
                return self._prose.picture(node, False)
            case "a":
                words, note = self._words(node.children), _escaped(link_note(node))
                return f"{self._prose.link_opening(node.attrs['href'])}{words}</a>{note}"
            case "anchor":
                return self._prose.spot(node.attrs["id"])
            case "checkbox":
                return self._checkbox(node)
            case "footnote":
                self._footnotes.setdefault(node.attrs["number"], node)
                return f'<sup class="note-mark">{_escaped(node.attrs["number"])}</sup>'
        words = _escaped(node.text) + self._words(node.children)
        if node.kind in ("kbd", "span"):
            return f'<span class="{node.attrs.get("class", "boxed-sign")}">{words}</span>'
        return f"<{node.kind}>{words}</{node.kind}>" if node.kind in _STYLES else words

    def _checkbox(self, box: Node) -> str:
        classes = "task-box"
        if "checked" in box.attrs:
            classes += " done"
        if box not in self._tasks:
            classes += " alone"
        return f'<i class="{classes}"></i>'


def _fitted(code: str) -> str:
    """Return the attribute that keeps a short block of code on one page, and gives a wide one smaller type."""
    lines, styles = code.splitlines() or [""], []
    if len(lines) <= _SHORT_CODE:
        styles.append("--breaks:avoid")
    if (widest := max(map(len, lines))) > _CODE_LINE:
        styles.append(f"--size:{_CODE_SIZE * _CODE_LINE / min(widest, _WIDEST_CODE):.2f}em")
    return f' style="{";".join(styles)}"' if styles else ""


def _indent_of(items: Node) -> str:
    """Return the attribute that makes room for a list's longest number or label."""
    longest = max((len(label_of(item)[0]) for item in items.children), default=0)
    if items.attrs.get("class") == "typed-rows":
        return f' style="--gutter:{max(1, 0.45 + longest * 0.55):g}em"'
    return f' style="padding-inline-start:{0.75 + longest * 0.55:g}em"' if longest > 1 else ""


def _attributes(attrs: Mapping[str, str]) -> str:
    return "".join(f' {name}="{_escaped(value)}"' for name, value in attrs.items())


def _escaped(text: str) -> str:
    return html.escape(text, quote=False).replace('"', "&quot;")
