"""Markdown as one line of text, for the terminal, for search, and to measure by."""

from collections.abc import Iterable

from generator.content.game import Game
from generator.content.markdown import blocks_of
from generator.content.markdown.nodes import BLOCKS, BREAKS, LISTS, Node, walk
from generator.content.markdown.rows import with_rows
from generator.content.references import without_references


def plain_text(game: Game, markdown: str) -> str:
    """Return the words that it prints, on one line."""
    blocks = with_rows(blocks_of(markdown, game.labels("quotes")))
    notes = {node.attrs["number"]: node for node in walk(blocks) if node.kind == "footnote"}
    said = [_all(game, blocks), *(f"[{number}] {_all(game, note.children)}" for number, note in notes.items())]
    return " ".join(" ".join(said).split())


def _all(game: Game, nodes: Iterable[Node], between: str = "") -> str:
    return between.join(_one(game, node) for node in nodes)


def _one(game: Game, node: Node) -> str:
    match node.kind:
        case "reference" | "embed" | "include":
            return without_references(game, f"[[{node.text}]]")
        case "checkbox":
            return "[x] " if "checked" in node.attrs else "[ ] "
        case "footnote":
            return f"[{node.attrs['number']}]"
        case "img":
            return f" {node.text} {node.attrs.get('title', '')} "
        case "a":
            return _all(game, node.children) + link_note(node)
        case "s":  # without its marks it would read as if it still held
            return f"~~{_all(game, node.children)}~~"
        case "table" | "tr":
            return f" {_all(game, node.children, ' · ' if node.kind == 'table' else ' | ')} "
    if node.kind in LISTS:
        return _list(game, node)
    words = node.text + _all(game, node.children)
    return f" {words} " if node.kind in (*BLOCKS, *BREAKS, "label") else words


def _list(game: Game, node: Node) -> str:
    if "class" in node.attrs:
        return f" {_all(game, node.children, ' · ')} "
    return "".join(f" {_mark(item)} {_all(game, item.children)} " for item in node.children)


def _mark(item: Node) -> str:
    if "number" in item.attrs:
        return item.attrs["number"] + item.attrs.get("mark", ".")
    return "" if is_task(item) else "•"


def is_task(item: Node) -> bool:
    return [node.kind for first in item.children[:1] for node in first.children[:1]] == ["checkbox"]


def link_note(link: Node) -> str:
    """Return what follows a link on paper: its title, and its address if it has no words."""
    title = " ".join(link.attrs.get("title", "").split())
    words = "".join(node.text for node in walk(link.children))
    address = "" if link.children else link.attrs["href"]
    return f"{address} ({title})" if title and title.casefold() != words.casefold() else address
