"""Following a file's links, finding its pictures, and putting in what it embeds."""

from collections.abc import Iterable, Mapping
from functools import partial

from generator.common import limits
from generator.common.errors import Problem
from generator.content.files.folder import GameFolder
from generator.content.markdown.addresses import PictureFinder, dead_link, is_outside, is_web_address
from generator.content.markdown.nodes import Node, rewritten, text_node, walk
from generator.content.markdown.outline import Division, MarkdownFile
from generator.content.markdown.reference_syntax import EMBEDS, IF_KNOWN, REFERENCE
from generator.content.markdown.targets import Target, Targets, address_of


class Linker:
    """`anchors` has the address of each division that the book prints.

    Without it this is an adventure's, in which a link is only its words, and a plain [[name]] is the game's to explain.
    """

    def __init__(
        self, folder: GameFolder, targets: Targets, problems: list[Problem], anchors: Mapping[Division, str] | None
    ) -> None:
        self._targets, self._problems, self._anchors = targets, problems, anchors
        self._pictures = PictureFinder(folder)
        self._dead_links = 0
        self._embedded = 0  # nodes, in all

    def linked(self, file: MarkdownFile, blocks: Iterable[Node], within: tuple[Target, ...] = ()) -> list[Node]:
        """Return the blocks with their links and embeds followed. `within` has the embeds that are showing them."""
        return rewritten(blocks, partial(self._node, file, within))

    def _node(self, file: MarkdownFile, within: tuple[Target, ...], node: Node) -> list[Node]:
        match node.kind:
            case "a":
                return self._link(file, node)
            case "reference":
                return self._wiki_link(file, node)
            case "include":
                return self._embed(file, node, within)
            case "img" if not is_outside(node.attrs["src"]):
                return [node.marked({"src": self._pictures.find(file.folder, node.attrs["src"])})]
        return [node]

    def _link(self, file: MarkdownFile, link: Node) -> list[Node]:
        address = link.attrs["href"]
        if is_web_address(address):
            return [link]
        if not is_outside(address) and (target := self._targets.target(file, address)):
            return self._to(target, link.children, link.line)
        self._dead_links += 1
        near = self._targets.nearest(address) if self._dead_links <= limits.SUGGESTIONS else None
        mistake = dead_link(address, near)
        self._problems.append(Problem(mistake.cause, mistake.fix, file.place.at(link.line), warning=True))
        return list(link.children)

    def _to(self, target: Target, words: Iterable[Node], line: int) -> list[Node]:
        words = tuple(words)
        anchor = (self._anchors or {}).get(target.division)
        return [Node("a", words, attrs={"href": anchor}, line=line)] if anchor and words else list(words)

    def _wiki_link(self, file: MarkdownFile, link: Node) -> list[Node]:
        name, words = address_of(link), link.text.partition("|")[2].strip()
        verb, colon, _ = name.partition(":")
        is_path = "#" in name or link.kind == "include"
        if (colon and verb.strip().lower() in (*EMBEDS, "dice")) or (self._anchors is None and not is_path):
            return [link]
        shown = words or name.partition("#^")[0].rpartition("#")[2]
        if target := self._targets.named(file, name):
            return self._to(target, [text_node(words or shown.rpartition("/")[2] or target.division.name)], link.line)
        inside = name if shown in (name, "") else f"{name}|{shown}"
        if self._anchors is not None:
            inside += IF_KNOWN  # it may name one of the game's own things
        return [
            Node("reference", text=inside, line=link.line) if REFERENCE.fullmatch(f"[[{inside}]]") else text_node(shown)
        ]

    def _embed(self, file: MarkdownFile, embed: Node, within: tuple[Target, ...]) -> list[Node]:
        target = self._targets.named(file, address_of(embed))
        if not target:
            return self._wiki_link(file, embed)
        if self._embedded <= limits.NODES:
            self._embedded += sum(1 for _ in walk(target.shown))
        if target in within or len(within) >= limits.EMBED_DEPTH or self._embedded > limits.NODES:
            cause = (
                f"This embed shows itself, or goes past the limit of {limits.EMBED_DEPTH} deep, so it is only a link."
            )
            fix = f"Take out its !. All embeds together may hold {limits.NODES:,} pieces of text."
            self._problems.append(Problem(cause, fix, file.place.at(embed.line), warning=True))
            return self._wiki_link(file, embed)
        shown = self.linked(target.file, target.shown, (*within, target))
        at_this_line = rewritten(
            shown, lambda node: [Node(node.kind, node.children, node.text, node.attrs, embed.line)]
        )
        # In an adventure it stays one block, so that it is never taken for a handout's own words.
        return [Node("div", tuple(at_this_line), line=embed.line)] if self._anchors is None else at_this_line
