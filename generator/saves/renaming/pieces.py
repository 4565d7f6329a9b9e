"""A file's text cut into the pieces that hold one value each, and the way to write a changed one back."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate

import yaml

from generator.common.names import key
from generator.content.yaml.slips import in_quotes
from generator.content.yaml.tree import position

LINE = re.compile(r"[^\r\n]*(?:\r\n|[\r\n]|\Z)")
_ANCHOR = re.compile(r"(?:&\S+\s+)?")
_FRONT_MATTER = re.compile(r"---[ \t]*\r?\n(.*?\n)(?:---|\.\.\.)[ \t]*(?=[\r\n]|\Z)", re.DOTALL)
_CELL = re.compile(r"(?:\[\[[^\[\]]{1,400}\]\]|[^|\r\n])+")


@dataclass(frozen=True)
class Position:
    """Where a text stands among keys and lists. The keys are as `names.key` gives them."""

    path: tuple[str, ...] = ()  # These are the keys above it, the outermost first.
    is_key: bool = False
    beside: frozenset[str] = frozenset()  # These are all the keys of the nearest mapping.
    in_list: bool = False

    @property
    def field(self) -> str:
        return self.path[-1] if self.path else ""

    @property
    def above(self) -> str:
        """The key that the field stands under."""
        return self.path[-2] if len(self.path) > 1 else ""

    def of_key(self, beside: frozenset[str]) -> "Position":
        return replace(self, is_key=True, beside=beside)

    def under(self, name: str, beside: frozenset[str]) -> "Position":
        # A key of a variant's `set` is a whole path, such as Club.damage.
        names = name.split(".") if self.field == "set" else [name]
        return replace(self, path=(*self.path, *map(key, names)), beside=beside)


@dataclass(frozen=True)
class Piece:
    start: int
    end: int
    line: int
    text: str  # It has no quotation marks around it, and is otherwise as typed.
    position: Position | None = None  # Markdown and spreadsheets have none.
    written: Callable[[str], str] = str  # This returns what to type in place of the piece, for a new text.


def yaml_pieces(text: str, start: int = 0, end: int | None = None) -> list[Piece]:
    """Return each key and value in this part of the text, once. Raise yaml.YAMLError if it is not YAML."""
    typed = re.sub("[\x85\u2028\u2029]", " ", text[start:end])  # As in the reader, these end no line.
    starts = list(accumulate(map(len, LINE.findall(typed)), initial=start))
    first_line = len(LINE.findall(text[:start]))
    seen: set[yaml.Node] = set()

    def offset(mark: object) -> int:
        line, column = position(mark)
        return starts[line] + column

    def pieces(node: yaml.Node, at: Position, in_braces: bool) -> Iterator[Piece]:
        if node in seen:  # An alias repeats what is typed elsewhere.
            return
        seen.add(node)
        last, line = offset(node.end_mark), first_line + position(node.start_mark)[0]
        first = anchor.end() if (anchor := _ANCHOR.match(text, offset(node.start_mark), last)) else last
        in_braces = in_braces or bool(getattr(node, "flow_style", False))
        if isinstance(node, yaml.ScalarNode) and node.style in ("|", ">") and at.field == "text":
            yield from _matches(_CELL.finditer(text, first, last), line, first)  # It is Markdown, and may have tables.
        elif isinstance(node, yaml.ScalarNode):
            yield _scalar(Piece(first, last, line, text[first:last], at), node.style or "", in_braces)
        elif text.startswith("[[", first):  # YAML takes a reference for a list in a list.
            yield Piece(first, last, line, text[first:last], at)
        elif isinstance(node, yaml.SequenceNode):
            for item in node.value:
                yield from pieces(item, replace(at, in_list=True), in_braces)
        else:
            beside = frozenset(key(str(name.value)) for name, _ in node.value)
            for name, value in node.value:
                yield from pieces(name, at.of_key(beside), in_braces)
                yield from pieces(value, at.under(str(name.value), beside), in_braces)

    return [piece for root in yaml.compose_all(typed, yaml.CSafeLoader) for piece in pieces(root, Position(), False)]


def _scalar(piece: Piece, style: str, in_braces: bool) -> Piece:
    """Return the piece without its quotation marks. A new text gets them if it needs them."""
    if style in ("|", ">"):
        return piece
    escaped = {"'": "''", '"': '\\"', "": ""}[style]
    old = piece.text[1:-1].replace(escaped, style) if style else piece.text

    def written(new: str) -> str:
        if not style:
            return as_yaml(new, in_braces)
        return style + new.replace(style, escaped) + style

    return replace(piece, text=old, written=written)


def as_yaml(text: str, in_braces: bool = False) -> str:
    return text if _can_stand_bare(text, in_braces) else in_quotes(text)


def _can_stand_bare(text: str, in_braces: bool) -> bool:
    line = " ".join(text.split())
    try:
        return bool(yaml.load(f"{{a: {line}}}" if in_braces else f"a: {line}", yaml.CBaseLoader) == {"a": line})
    except yaml.YAMLError:
        return False


def markdown_pieces(text: str) -> list[Piece]:
    """Return the pieces of the front matter, and then each line or each cell of a line."""
    pieces, start = [], 0
    if front := _FRONT_MATTER.match(text):
        try:
            pieces = yaml_pieces(text, *front.span(1))
        except yaml.YAMLError:
            pieces = []
        start = front.end() if any(piece.position and piece.position.is_key for piece in pieces) else 0
    return (pieces if start else []) + list(_matches(_CELL.finditer(text, start)))


def spreadsheet_pieces(text: str) -> list[Piece]:
    separator = max(",;\t", key=text.count)

    def in_cell(new: str, is_quoted: bool) -> str:
        return '"' + new.replace('"', '""') + '"' if is_quoted or separator in new or '"' in new else new

    def cell(piece: Piece) -> Piece:
        is_quoted = piece.text.startswith('"')
        old = piece.text[1:-1].replace('""', '"') if is_quoted else piece.text
        return replace(piece, text=old, written=partial(in_cell, is_quoted=is_quoted))

    return list(map(cell, _matches(re.finditer(rf'"(?:[^"]|"")*+"|[^{separator}\r\n]+', text))))


def _matches(matches: Iterator[re.Match[str]], line: int = 1, counted: int = 0) -> Iterator[Piece]:
    """Yield the matches as pieces. The character at `counted` is on this line."""
    for found in matches:
        line += len(re.findall(r"\r\n|[\r\n]", found.string[counted : found.start()]))
        counted = found.start()
        yield Piece(found.start(), found.end(), line, found[0])
