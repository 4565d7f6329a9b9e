"""Tokens to nodes. Markdown's marks, HTML's tags and other programs' fences all open and close the same elements."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any, NamedTuple

from markdown_it.token import Token

from generator.content.markdown.elements import LINES, finished
from generator.content.markdown.foreign import fence_doubt
from generator.content.markdown.homebrewery import FURNITURE, PAGE_BREAK
from generator.content.markdown.html import BLOCK_KINDS, VOID, Tag, style_kind, tags_in
from generator.content.markdown.nodes import BLOCKS, Node, as_blocks, paragraph, rewritten, text_node, walk
from generator.content.markdown.obsidian import words_and_width
from generator.content.markdown.rules import Doubt
from generator.content.pictures.formats import PICTURE_SUFFIXES

_CLOSING_TAG = re.compile(r"</([\w-]+)")
_HOLD_BLOCKS = (BLOCKS | {"unprinted", "rows", "root"}) - LINES
# Opening one of these ends an open one of the first kinds, if that is inside the nearest of the second.
_IMPLIED_ENDS = {
    "li": (("li",), ("ul", "ol")),
    "td": (("td", "th"), ("tr", "table")),
    "th": (("td", "th"), ("tr", "table")),
    "tr": (("tr", "td", "th"), ("table",)),
}
_KEPT_ATTRIBUTES = ("href", "title", "colspan", "rowspan", "align", "start")
_RENAMED = {"admonition_open": "blockquote", "admonition_title_open": "title", "footnote_reference_open": "note"}
_DEEPEST = 48  # elements; whatever is deeper keeps only its words


class FrontMatter(NamedTuple):
    text: str = ""
    lines: range = range(0)  # counted from 0


class ParsedMarkdown(NamedTuple):
    blocks: tuple[Node, ...]
    doubts: Sequence[Doubt]
    comments: Sequence[str]  # as they were typed
    front: FrontMatter


@dataclass(eq=False)
class _Element:
    """A node that is still open."""

    kind: str
    attrs: Mapping[str, str]
    line: int
    mark: str = ""  # the tag or the fence that ends it, unless it is Markdown's own
    children: list[Node] = field(default_factory=list)


def build_tree(tokens: Sequence[Token], source: str, env: Mapping[str, Any]) -> ParsedMarkdown:
    return _Builder(source, env).build(tokens)


class _Builder:
    def __init__(self, source: str, env: Mapping[str, Any]) -> None:
        self._open = [_Element("root", {}, 1)]
        self._opened_by_markdown: list[_Element | None] = []
        self._line = 1
        self._closed_tags = {name.lower() for name in _CLOSING_TAG.findall(source)}
        self._has_page_breaks = bool(PAGE_BREAK.search(source))
        self._footnotes = env.get("footnotes", {}).get("list", {})
        self._doubts: list[Doubt] = []
        self._comments: list[str] = []
        self._front = FrontMatter()

    def build(self, tokens: Sequence[Token]) -> ParsedMarkdown:
        self._read(tokens)
        self._close_above(self._open[0])
        blocks = self._open[0].children
        if any(node.kind in ("note", "footnote") for node in walk(blocks)):
            blocks = self._with_footnotes(blocks)
        return ParsedMarkdown(tuple(as_blocks(blocks)), self._doubts, self._comments, self._front)

    def _read(self, tokens: Iterable[Token]) -> None:
        for token in tokens:
            if token.map:
                self._line = token.map[0] + 1
            if token.nesting > 0:
                self._opened_by_markdown.append(self._start(*_kind_and_attrs(token)))
            elif token.nesting == 0:
                self._leaf(token)
            elif (element := self._opened_by_markdown.pop()) and element in self._open:
                self._close(element)

    def _leaf(self, token: Token) -> None:
        match token.type:
            case "inline":
                self._read(token.children or ())
            case "text" | "text_special":
                self._add(
                    "escaped" if token.info == "escape" and token.markup != token.content else "text", token.content
                )
            case "softbreak" | "hardbreak":
                self._add("br" if token.type == "hardbreak" else "softbreak")
                self._line += token.meta.get("lines", 1)
            case "html_inline" | "html_tag":
                self._html(token)
            case "block_start" | "block_end":
                self._fence(token)
            case "doubt" | "comment" | "lines" | "front_matter":
                self._unprinted(token)
            case "fence" | "code_block":
                self._code(token)
            case "image" | "include":
                self._picture(token)
            case "footnote_ref":
                self._footnote_mark(token)
            case _:
                self._add(token.type.removesuffix("_inline"), token.content, _strings(token.attrs))

    def _add(self, kind: str, text: str = "", attrs: Mapping[str, str] | None = None) -> None:
        if kind in BLOCKS:
            self._end_the_line()
        siblings = self._open[-1].children
        if kind == "text" and siblings and siblings[-1].kind == "text":
            siblings[-1] = siblings[-1].saying(siblings[-1].text + text)
        elif text or kind != "text":
            siblings.append(Node(kind, (), text, attrs or {}, self._line))

    def _start(self, kind: str, attrs: Mapping[str, str], mark: str = "") -> _Element | None:
        if kind in BLOCKS or kind in LINES:
            self._end_the_line()
        if mark and kind in _IMPLIED_ENDS:
            ended, within = _IMPLIED_ENDS[kind]
            nearest = takewhile(lambda element: element.kind not in within, reversed(self._open))
            for element in [element for element in nearest if element.kind in ended and element.mark]:
                self._close(element)
        if len(self._open) > _DEEPEST:
            return None
        self._open.append(_Element(kind, attrs, self._line, mark))
        return self._open[-1]

    def _end_the_line(self) -> None:
        """Close any open paragraph, heading or emphasis, since a block cannot stand inside one."""
        self._close_above(next(element for element in reversed(self._open) if element.kind in _HOLD_BLOCKS))

    def _end(self, mark: str) -> bool:
        """Close what this tag or fence opened, unless that lies outside the list or quotation that we are in."""
        for element in reversed(self._open):
            if element.mark == mark:
                self._close(element)
                return True
            if not element.mark and element.kind in _HOLD_BLOCKS:
                break
        return False

    def _close_above(self, element: _Element) -> None:
        while (last := self._open[-1]) is not element:
            # A box that is never closed would swallow the chapters after it, and furniture would take them away.
            if last.mark and last.kind in ("blockquote", "unprinted") and last.mark not in self._closed_tags:
                last.kind = "div"
            self._close(last)

    def _close(self, element: _Element) -> None:
        self._close_above(element)
        self._open.pop()
        node = Node(element.kind, tuple(element.children), "", element.attrs, element.line)
        self._open[-1].children += finished(node, [outer.kind for outer in self._open])

    def _fence(self, token: Token) -> None:
        if token.type == "block_start":
            self._start(token.tag, {"block": token.markup}, token.markup)
        elif not self._end(token.markup):
            self._add("text", token.content)

    def _html(self, token: Token) -> None:
        tags: list[Tag] = [token.meta["tag"]] if token.meta else tags_in(token.content)
        # "Pa's <lucky> dice" has no tag in it.
        is_words = token.content and not (tags and self._is_tag(tags[0], token.content))
        if is_words:
            self._add("text", token.content)
        for tag in () if is_words else tags:
            if tag.is_end:
                self._end(tag.name)
            else:
                self._start_tag(tag)
        self._line += token.content.count("\n")

    def _is_tag(self, tag: Tag, typed: str) -> bool:
        needs_no_end = tag.name in VOID or tag.name in _IMPLIED_ENDS or tag.name == "p" or typed.endswith("/>")
        is_words = bool(tag.attrs) and "=" not in typed  # as in "a<b and c>d"
        return needs_no_end or '="' in typed or "='" in typed or (tag.name in self._closed_tags and not is_words)

    def _start_tag(self, tag: Tag) -> None:
        if name := tag.attrs.get("id") or (tag.name == "a" and tag.attrs.get("name")):
            self._add("anchor", attrs={"id": name})
        if tag.name in VOID:
            self._void_tag(tag)
            return
        kind = BLOCK_KINDS.get(tag.name) or style_kind(tag)
        if kind == "unprinted" and tag.name not in ("style", "head"):
            cause = f"<{tag.name}> cannot be printed, so it is left out."
            self._doubts.append(Doubt(cause, "Delete it, or show a picture in its place.", self._line))
        if self._has_page_breaks and FURNITURE.intersection(tag.attrs.get("class", "").split()):
            kind = "unprinted"
        attrs = {name: tag.attrs[name] for name in _KEPT_ATTRIBUTES if name in tag.attrs}
        if tag.name == "li" and tag.attrs.get("value", "").isdecimal():
            attrs["number"] = tag.attrs["value"][:9]
        self._start(kind, attrs | {"block": tag.name}, tag.name)

    def _void_tag(self, tag: Tag) -> None:
        if tag.name in ("br", "hr"):
            self._add(tag.name)
        elif tag.name == "img":
            width = tag.attrs.get("width", "").removesuffix("px")
            attrs = {"src": tag.attrs.get("src", ""), "width": width if width.isdecimal() else ""}
            self._add("img", tag.attrs.get("alt", ""), attrs)
        elif tag.name == "input" and tag.attrs.get("type") in ("checkbox", "radio"):
            self._add("checkbox", attrs={"checked": ""} if "checked" in tag.attrs else {})
        elif tag.name == "input":
            self._add("text", tag.attrs.get("value") or "______")

    def _unprinted(self, token: Token) -> None:
        if token.type == "doubt":
            if all(element.kind != "unprinted" for element in self._open):
                self._doubts.append(token.meta["doubt"]._replace(line=self._line))
        elif token.type == "lines":  # those of an address that was wrapped
            self._line += token.meta["lines"]
        elif token.type == "comment":
            self._comments.append(token.meta["typed"])
            self._line += token.meta["typed"].count("\n")
        elif token.map and token.info != "```css":
            self._front = FrontMatter(token.content, range(*token.map))

    def _code(self, token: Token) -> None:
        """Add a block of code. Words with a capital after its fence are a title, and anything else is its language."""
        info, text = token.info.strip(), token.content
        if " " in info and info[0].isupper():
            text = f"{info}\n{text}"
        elif doubt := fence_doubt(info.partition(" ")[0].strip("{.}")):
            self._doubts.append(doubt._replace(line=self._line))
        self._add("pre", text)

    def _picture(self, token: Token) -> None:
        attrs, typed = _strings(token.attrs), token.content
        if token.type == "include":
            name, _, typed = typed.partition("|")
            if not name.partition("#")[0].strip().lower().endswith(PICTURE_SUFFIXES):
                self._add("include", token.content)
                return
            attrs = {"src": name.strip()}
        elif token.children:
            typed = "".join(" " if child.type.endswith("break") else child.content for child in token.children)
        is_sized = token.type == "include" or "|" in typed
        words, width = words_and_width(typed) if is_sized else (typed, "")
        self._add("img", words, {"width": width} | attrs)

    def _footnote_mark(self, token: Token) -> None:
        """Add a footnote's mark. Notes that are all numbered keep their numbers."""
        are_numbered = all(note.get("label", "").isdecimal() for note in self._footnotes.values())
        label = token.meta.get("label", "")
        attrs = {"label": label, "number": label if are_numbered else str(token.meta["id"] + 1)}
        if label:
            self._add("footnote", attrs=attrs)
        elif element := self._start("footnote", attrs):  # it is typed where it is used: ^[like this]
            self._read(self._footnotes[token.meta["id"]]["tokens"])
            self._close(element)

    def _with_footnotes(self, blocks: Sequence[Node]) -> list[Node]:
        """Move each note into its mark, so that any part of the file can be printed by itself."""
        notes = {node.attrs["label"]: node for node in reversed(list(walk(blocks))) if node.kind == "note"}
        used: set[Node] = set()

        def attach(node: Node, inside: tuple[Node, ...] = ()) -> list[Node]:
            note = notes.get(node.attrs["label"]) if node.kind == "footnote" else None
            if not note or note in inside or (inside and note in used) or len(inside) > 3:
                return [node]
            used.add(note)
            return [node.holding(rewritten(note.children, lambda child: attach(child, (*inside, note))))]

        def outside_notes(nodes: Iterable[Node]) -> list[Node]:
            return [
                node if node.kind == "note" else attach(node.holding(outside_notes(node.children)))[0] for node in nodes
            ]

        def in_place(nodes: Iterable[Node]) -> list[Node]:
            kept: list[Node] = []
            for node in nodes:
                if node.kind != "note":
                    kept.append(node.holding(in_place(node.children)))
                elif node not in used:
                    kept += in_place(self._as_typed(node))
            return kept

        return in_place(outside_notes(blocks))

    def _as_typed(self, note: Node) -> list[Node]:
        mark = f"[^{note.attrs['label']}]"
        cause = f"This text has no {mark} for this footnote, so it is printed as typed."
        self._doubts.append(Doubt(cause, "Put a footnote in the same text as its mark, and only once.", note.line))
        first, *rest = note.children or [paragraph(())]
        words = first.children if first.kind in LINES else [first]
        return as_blocks([text_node(f"{mark}: ", note.line), *words, *rest])


def _kind_and_attrs(token: Token) -> tuple[str, dict[str, str]]:
    attrs = _strings(token.attrs)
    if token.type in _RENAMED:
        return _RENAMED[token.type], {"label": token.meta.get("label", ""), "callout": token.meta.get("tag", "")}
    if token.tag in ("ul", "li"):
        attrs |= {"mark": token.markup, "number": token.info} if token.info else {"mark": token.markup}
    return "plain" if token.hidden else token.tag, attrs


def _strings(attrs: Mapping[str, object]) -> dict[str, str]:
    return {name: str(value) for name, value in attrs.items()}
