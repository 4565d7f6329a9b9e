"""Markdown once it is parsed: a tree of nodes, each of which knows its line."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from generator.common.errors import Place
from generator.content.yaml.nodes import Scalar

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
PARAGRAPHS = ("p", "plain")
LISTS = ("ul", "ol")
BREAKS = ("br", "softbreak")
READ_ALOUD = "read aloud"  # the kind of a callout that is a quotation
BLOCKS = frozenset(
    (*HEADINGS, *PARAGRAPHS, *LISTS, "li", "blockquote", "div", "pre", "hr", "table", "tr", "th", "td", "embed", "note")
)


@dataclass(frozen=True, eq=False, slots=True)
class Node:
    """Most kinds are the names of HTML elements. These are the others:

    plain      a paragraph that needs no room around it, as in a tight list or a cell
    text       words
    escaped    a sign that was typed after a backslash
    softbreak  the end of a typed line
    reference  [[Rope]], whose `text` is what stands between the brackets
    embed      [[table: gear]] on a line of its own
    include    ![[Another note]], until it is replaced with what it shows
    anchor     a place that links can name, such as {#rest} or ^prone
    footnote   a footnote's mark, whose children are the note
    note       a footnote, until it is given to its mark
    checkbox   a box to tick
    gap        Homebrewery's :: between a term and its meaning
    label      the die result or other mark that starts a row
    """

    kind: str
    children: tuple["Node", ...] = ()
    text: str = ""
    attrs: Mapping[str, str] = field(default_factory=dict)
    line: int = 0

    def holding(self, children: Iterable["Node"]) -> "Node":
        return Node(self.kind, tuple(children), self.text, self.attrs, self.line)

    def marked(self, attrs: Mapping[str, str]) -> "Node":
        return Node(self.kind, self.children, self.text, {**self.attrs, **attrs}, self.line)

    def saying(self, text: str) -> "Node":
        return Node(self.kind, self.children, text, self.attrs, self.line)

    @property
    def is_blank(self) -> bool:
        return self.kind in BREAKS or (self.kind == "text" and not self.text.strip())


class ParsedText(Scalar):
    """Part of a Markdown file, as the value of a field. It is never parsed again.

    As a string it is its words and [[references]], so that it can be searched and measured like any other text.
    """

    blocks: tuple[Node, ...]


def parsed_text(blocks: Iterable[Node], place: Place) -> ParsedText:
    blocks = tuple(blocks)
    text = ParsedText("\n\n".join(filter(None, (_as_string(block).strip() for block in blocks))))
    text.blocks, text.place = blocks, place
    return text


def _as_string(node: Node) -> str:
    if node.kind in ("reference", "embed", "include"):
        return f"[[{node.text}]]"
    if node.kind == "img":
        return f"![{node.text}]({node.attrs['src'][:300]})"
    if node.kind in BREAKS:
        return "\n"
    # Brackets in code, or after a backslash, must not be taken for a reference.
    inside = node.text.replace("[[", "[ [") + "".join(map(_as_string, node.children))
    if node.kind == "footnote":
        return f" ({inside.strip()})"
    if node.kind == "escaped" and inside == "[":
        return "[ "
    return inside.rstrip("\n") + "\n" if node.kind in BLOCKS else inside


def words_of(nodes: Iterable[Node]) -> str:
    """Return the words on one line, with references as they were typed, and without pictures or footnotes."""
    return " ".join("".join(map(_words, nodes)).split())


def _words(node: Node) -> str:
    if node.kind in ("reference", "embed", "include"):
        return f"[[{node.text}]]"
    if node.kind in ("img", "footnote", "kbd"):
        return ""
    inside = node.text + "".join(map(_words, node.children))
    return f" {inside} " if node.kind in BLOCKS or node.kind in BREAKS else inside


def text_node(words: str, line: int = 0) -> Node:
    return Node("text", text=words, line=line)


def paragraph(children: Iterable[Node], kind: str = "p") -> Node:
    children = tuple(children)
    return Node(kind, children, line=children[0].line if children else 0)


def walk(nodes: Iterable[Node]) -> Iterator[Node]:
    """Yield each node, and then all that is inside it."""
    for node in nodes:
        yield node
        yield from walk(node.children)


def rewritten(nodes: Iterable[Node], change: Callable[[Node], Iterable[Node]]) -> list[Node]:
    """Replace each node with what `change` gives, innermost first. A paragraph that gains a block is cut there."""
    done: list[Node] = []
    for node in nodes:
        children = rewritten(node.children, change)
        if node.kind in PARAGRAPHS and any(child.kind in BLOCKS for child in children):
            done += as_blocks(children, node.kind)
        else:
            done += change(node.holding(children) if node.children else node)
    return done


def as_blocks(nodes: Iterable[Node], kind: str = "p") -> list[Node]:
    """Make a paragraph of each run of words that lies between blocks."""
    blocks: list[Node] = []
    for are_blocks, run in groupby(nodes, lambda node: node.kind in BLOCKS):
        if are_blocks:
            blocks += run
        elif words := trimmed(list(run)):
            blocks.append(paragraph(words, kind))
    return blocks


def trimmed(words: Sequence[Node]) -> list[Node]:
    """Return the words without spaces or line breaks at either end."""
    filled = [at for at, node in enumerate(words) if not node.is_blank]
    kept = list(words[filled[0] : filled[-1] + 1]) if filled else []
    if kept and kept[0].kind == "text" and kept[0].text[0] in " \t":
        kept[0] = kept[0].saying(kept[0].text.lstrip(" \t"))
    if kept and kept[-1].kind == "text" and kept[-1].text[-1] == " ":
        kept[-1] = kept[-1].saying(kept[-1].text.rstrip(" "))
    return kept


def lines_of(block: Node) -> list[list[Node]]:
    """Return a paragraph's lines as they were typed. Each but the last ends with its break."""
    lines: list[list[Node]] = [[]]
    for node in block.children:
        lines[-1].append(node)
        if node.kind in BREAKS:
            lines.append([])
    return lines


def cut(words: Sequence[Node], length: int) -> tuple[list[Node], list[Node]]:
    """Part a line after so many of its characters. Emphasis that runs across the cut goes on both sides."""
    for at, node in enumerate(words):
        size = len(_words(node))
        if size <= length and length:
            length -= size
            continue
        if length and node.kind == "text":
            first, second = node.saying(node.text[:length]), node.saying(node.text[length:])
        elif length and node.children:
            first, second = (node.holding(side) for side in cut(node.children, length))
        else:
            return list(words[:at]), list(words[at:])
        return [*words[:at], first], [second, *words[at + 1 :]]
    return list(words), []


def characters_of(words: Iterable[Node]) -> str:
    """Return the characters that `cut` counts."""
    return "".join(map(_words, words))


def is_quotation(block: Node) -> bool:
    """Say whether it is words to read aloud, and not a callout or other box, which may hold secrets."""
    is_fenced = block.attrs.get("block", "blockquote") != "blockquote"
    return block.kind == "blockquote" and block.attrs.get("callout", READ_ALOUD) == READ_ALOUD and not is_fenced


def only_child(block: Node, kind: str) -> Node | None:
    """Return the picture, italics or the like that is the whole of a paragraph, if there is one."""
    shown = [node for node in block.children if not node.is_blank and node.kind != "anchor"]
    return shown[0] if block.kind in PARAGRAPHS and len(shown) == 1 and shown[0].kind == kind else None
