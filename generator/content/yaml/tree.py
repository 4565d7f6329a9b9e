"""One walk over YAML's events, keeping raw text and lines and catching what YAML would misread."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import yaml

from generator.common import limits
from generator.common.errors import SOURCE_LENGTH, Place, Problem, UserError, refuse
from generator.common.names import key
from generator.content.yaml.nodes import Fields, Items, Raw, Scalar, scalar
from generator.content.yaml.slips import QUOTE_IT, QUOTE_IT_OR_ADD_KEYS, end_of

_LOST_TO_COMMENT = re.compile(r"[ \t]++#(?:[^\s#]|#+ ?\w)")
_LOST_AFTER_QUOTES = re.compile(r"[ \t]++#\d")
_NEW_ITEM = re.compile(r"\s*+(- |[A-Za-z]+:(?!//)\S)")
_NEW_KEY = re.compile(r" *+(?:- +)?[a-z_]+: ")
_TIGHT_COLON = re.compile(r"([^\W\d][\w ]{0,60}):(?!//)")
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]")
WRAPPED_REFERENCE = re.compile(r"\[\[([^\[\]]{1,400})\]\]")  # as it is typed, perhaps over several lines
_THOUSANDS = re.compile(r"(?<=\d,)\d{3}(?!\d)")


def too_deep(place: Place) -> UserError:
    return refuse(f"This is nested past the limit of {limits.DEPTH} levels.", "Flatten it.", place)


class _Anchored(NamedTuple):
    """A node that aliases may repeat, with what each repeat counts towards the limits."""

    node: Raw
    nodes: int
    characters: int
    height: int


class TreeBuilder:
    """The builder of one file's nodes. `lines` is what to parse; `file` shows the lines as typed."""

    def __init__(self, lines: Sequence[str], file: Place) -> None:
        self.problems: list[Problem] = []
        self._lines, self._file = lines, file
        self._events = yaml.parse("\n".join(lines), Loader=yaml.CSafeLoader)
        self._places: dict[int, Place] = {}  # by line, since most lines hold several nodes
        self._commented = {number for number, line in enumerate(lines) if "#" in line}
        self._anchors: dict[str, _Anchored] = {}
        self._unused: dict[str, Place] = {}
        self.nodes = self.characters = self._deepest = 0  # counting what aliases repeat

    def build(self) -> Raw | None:
        root: Raw | None = None
        for event in self._events:
            if isinstance(event, yaml.NodeEvent):
                node = self._node(event, 1)
                if root is None or root == "":
                    root = node
                elif node != "":
                    self._note(node.place, "A line of --- above this starts a second document.", "Delete it.")
        for name, place in self._unused.items():
            self._needs_quotes(place, f'YAML would drop "&{name}", taking it for a label.')
        return None if root == "" else root

    def _node(self, event: yaml.NodeEvent, depth: int) -> Raw:
        line = position(event.start_mark)[0] + 1
        place = self._places.get(line) or self._places.setdefault(line, self._file.at(line))
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event, place, depth)
        if not event.anchor:
            return self._typed_out(event, place, depth)
        nodes, characters, deepest = self.nodes, self.characters, self._deepest
        self._deepest = 0
        node = self._typed_out(event, place, depth)
        height = self._deepest - depth
        self._anchors[event.anchor] = _Anchored(node, self.nodes - nodes, self.characters - characters, height)
        self._unused[event.anchor] = place
        self._deepest = max(deepest, self._deepest)
        return node

    def _typed_out(self, event: yaml.NodeEvent, place: Place, depth: int) -> Raw:
        """Return a node that is not an alias."""
        self._grow(1, len(getattr(event, "value", "")), depth, place)
        if tag := getattr(event, "tag", None):
            self._needs_quotes(place, f'YAML would drop "{tag}", taking it for a type.')
        if not isinstance(event, yaml.ScalarEvent):
            return self._collection(event, place, depth)
        if self._is_safe(event, place):
            return scalar(event.value, place)
        misread = list(misreadings(event, self._lines, place))
        self.problems += misread
        # What a # hid stands in for the value, which would otherwise be reported as missing too.
        hidden = "".join(place.source.partition("#")[1:]) if misread else ""
        return scalar(unfolded(event, self._lines) or hidden, place)

    def _is_safe(self, event: yaml.ScalarEvent, place: Place) -> bool:
        """Say whether it is unquoted, on one line, with no comment. Most text is, and YAML cannot misread that."""
        line = position(event.end_mark)[0]
        return not event.style and line + 1 == place.line and line not in self._commented

    def _alias(self, event: yaml.AliasEvent, place: Place, depth: int) -> Raw:
        if event.anchor not in self._anchors:
            self._needs_quotes(place, "A * at the start of text means something else in YAML.")
            return scalar(f"*{event.anchor}", place)
        self._unused.pop(event.anchor, None)
        node, nodes, characters, height = self._anchors[event.anchor]
        self._grow(nodes, characters, depth + height, place)
        return node

    def _grow(self, nodes: int, characters: int, depth: int, place: Place) -> None:
        """Add to the file's size, and raise UserError if that or the depth is over its limit."""
        self.nodes += nodes
        self.characters += characters
        self._deepest = max(self._deepest, depth)
        if depth > limits.DEPTH:
            raise too_deep(place)
        if self.nodes > limits.NODES or self.characters > limits.FILE_BYTES:
            limit = f"{limits.NODES:,} nodes" if self.nodes > limits.NODES else f"{limits.FILE_BYTES // 2**20} MB"
            cause = f"This file is over the limit of {limit}, counting what aliases repeat."
            raise refuse(cause, "Split it, or repeat less.", place)

    def _collection(self, start: yaml.NodeEvent, place: Place, depth: int) -> Raw:
        children: list[Raw] = []
        flow = getattr(start, "flow_style", False)
        is_list = isinstance(start, yaml.SequenceStartEvent)
        cut: list[Raw] = []  # what commas have cut off from a text
        before: yaml.Event = start
        while isinstance(event := next(self._events), yaml.NodeEvent):
            child = self._node(event, depth + 1)
            if flow and is_list and splits_a_number(event, self._lines):
                fix = "Put a space after the comma if these are two things, or quotation marks around them if one."
                self._note(child.place, "Inside [ ], YAML would split this number at its comma.", fix)
            follows_a_later_key = len(children) > 2 and len(children) % 2 == 1
            if flow and not is_list and follows_a_later_key and self._no_colon(before, event):
                rest = children.pop()
                if splits_a_number(before, self._lines):
                    children[-1] = _rejoined(children[-1], ",", rest)
                else:
                    children[-1] = _rejoined(children[-1], ", ", rest)
                    cut.append(rest)
            else:
                children.append(child)
            before = event
        line, first = position(start.start_mark)
        last_line, last = position(event.end_mark)
        typed = self._lines[line][first:last] if flow and line == last_line else ""
        if typed.startswith(("[[", "{{")):  # a reference or braces in text, not a nested list
            return scalar(typed, place)
        self.problems += map(_cut_off, cut)
        node = Items(children) if is_list else self._fields(children)
        node.place, node.typed = place, typed
        return node

    def _no_colon(self, name: yaml.Event, value: yaml.Event) -> bool:
        """Say whether a key in { } has neither a colon nor a value, and so is the rest of the text before it."""
        line, column = position(name.end_mark)
        empty = position(value.start_mark) == position(value.end_mark)
        return empty and not self._lines[line][column : column + 20].lstrip().startswith(":")

    def _fields(self, children: list[Raw]) -> Fields:
        node, seen, merged = Fields(), dict[str, Scalar](), Fields()
        for name, value in zip(children[::2], children[1::2], strict=True):
            if not isinstance(name, Scalar):
                self._needs_quotes(name.place, "YAML reads these brackets as a list or a mapping.")
            elif name == "<<":
                self._merge(value, merged, name.place)
            elif (first := seen.get(key(name))) is not None:
                lines = " and ".join(dict.fromkeys(f"line {typed.place.line}" for typed in (first, name)))
                self._note(
                    name.place,
                    f'"{name}" is given twice, on {lines}.',
                    f"Delete one of them ({first.place} is the first). A new entry starts with a dash.",
                )
            else:
                seen[key(name)] = name
                node[name] = value
        node.update({name: value for name, value in merged.items() if key(name) not in seen})
        return node

    def _merge(self, value: Raw, merged: Fields, place: Place) -> None:
        """Add the keys that a << line copies to those already merged, which take precedence."""
        sources = value if isinstance(value, Items) else [value]
        for source in sources:
            if isinstance(source, Fields):
                for name, copied in source.items():
                    merged.setdefault(name, copied)
            else:
                self._note(place, "<< can only copy a set of keys.", "Point it at an entry.")

    def _needs_quotes(self, place: Place, cause: str) -> None:
        self._note(place, cause, QUOTE_IT)

    def _note(self, place: Place, cause: str, fix: str) -> None:
        self.problems.append(Problem(cause, fix, place))


def _cut_off(rest: Raw) -> Problem:
    """Return the problem with what follows a comma inside { } and is no key with a value."""
    if isinstance(rest, Scalar) and (pair := _TIGHT_COLON.match(rest)):
        fix = f'If "{pair[1]}" is a key, put a space after its colon. If not, put quotation marks around the text.'
        return Problem(f'YAML reads "{pair[1]}" as a key only if its colon has a space after it.', fix, rest.place)
    return Problem("Inside { }, YAML would end this text at its comma.", QUOTE_IT_OR_ADD_KEYS, rest.place)


def _rejoined(value: Raw, comma: str, rest: Raw) -> Raw:
    """Return the text that YAML cut at a comma, whole again. A value that is long, or is not text, is unchanged."""
    if isinstance(value, Scalar) and len(value) < SOURCE_LENGTH:
        return scalar(f"{value}{comma}{rest}", value.place)
    return value


def position(mark: object) -> tuple[int, int]:
    return getattr(mark, "line", 0), getattr(mark, "column", 0)


def unfolded(event: yaml.ScalarEvent, lines: Sequence[str]) -> str:
    """Return a scalar's text with the line breaks that YAML folds away in plain and > text.

    YAML would join a table's rows too. Markdown knows better which lines to join.
    """
    first, start = position(event.start_mark)
    last, stop = position(event.end_mark)
    if first == last or event.style not in (">", "", None) or event.anchor or event.tag or not event.value:
        return str(event.value)
    below = [*lines[first + 1 : last], *(line[:stop] for line in lines[last : last + 1])]
    typed = below if event.style else [line.strip() for line in (lines[first][start:], *below)]
    return WRAPPED_REFERENCE.sub(lambda match: " ".join(match[0].split()), textwrap.dedent("\n".join(typed)))


def splits_a_number(event: yaml.Event, lines: Sequence[str]) -> bool:
    """Say whether the event starts inside a number with commas, as at the 000 of 1,000."""
    line, column = position(event.start_mark)
    return line < len(lines) and bool(_THOUSANDS.match(lines[line], column))


def misreadings(event: yaml.ScalarEvent, lines: Sequence[str], place: Place) -> Iterator[Problem]:
    """Yield a problem for each way in which YAML would drop or change part of this scalar."""
    if event.style in ("|", ">"):
        return
    last, column = position(event.end_mark)
    lost = _LOST_AFTER_QUOTES if event.style else _LOST_TO_COMMENT
    if last < len(lines) and lost.match(lines[last], column):
        end = place.at(last + 1)
        fix = "If it is a comment, put a space after the #. If not, put quotation marks around the text."
        if end.line > place.line:
            fix = "If it is a comment, put a space after the #. If not, start the text with > and indent it below."
        yield Problem("YAML would drop everything from the # on, as a comment.", fix, end)
    later = range(place.line, min(last + 1, len(lines)))
    if not event.style:
        fix = "Line a new entry up with the other dashes, put a space after a key's colon, or start long text with |."
        joined = (index for index in later if _NEW_ITEM.match(lines[index]))
        yield from (Problem("YAML would join this line to the text above it.", fix, place.at(i + 1)) for i in joined)
    elif any(_NEW_KEY.match(lines[index]) for index in later) and end_of(lines, place.line - 1) <= last:
        cause = f"This quotation mark is not closed until line {last + 1}, so YAML would take all between for text."
        yield Problem(cause, "Close it on this line, or start long text with | and indent it below.", place)
    elif event.style == '"' and "\\" in place.source and _CONTROL.search(event.value):
        cause = "Between double quotation marks, YAML reads \\ as the start of a code."
        yield Problem(cause, "Use single quotation marks.", place)
