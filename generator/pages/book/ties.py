"""Finding the rules of a game's CSS that tie one piece of the book to another, so that they cannot be typeset apart."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

import tinycss2

from generator.content.style.css import COUNTER_PROPERTIES

# These are tags and classes, as a selector spells them.
_AROUND_PARTS = {"html", "body", "main", ".book-document"}
_PARTS = {"section", ".chapter", ".back-matter", ".contents", ".cover", ".back-cover"}
_CUT_IN_TWO = {"section", ".chapter", ".featured", "*"}

_AT_RULES = {"page", "layer", "counter-style"}
_PROPERTIES = {*COUNTER_PROPERTIES, "string-set", "direction", "break-after"}
_FUNCTIONS = {"counter", "counters", "target-counter", "target-counters", "target-text", "running"}
_HARMLESS_VALUES = {
    "position": {"static", "relative", "absolute", "sticky"},
    "break-before": {"page", "always", "column"},
}
_BOX_PROPERTIES = ("column", "padding", "border", "margin")
_POSITIONS = ("nth-", "first-", "last-", "only-", "has")  # The pseudo-classes that start so look at other elements.
_NESTING = tinycss2.parse_one_component_value("&")  # A nested selector that starts with a combinator implies this.


class Tie(NamedTuple):
    line: int
    what: str  # in a few words, for the user
    spans_chapters: bool  # Otherwise it would show only where a chapter is cut.


@dataclass
class _Compound:
    """A compound selector, such as `h1.title:first-child`."""

    names: set[str] = field(default_factory=set)
    is_positional: bool = False  # It matches by an element's place, or by its neighbours.
    is_subject: bool = False  # It ends its selector, so the rule's declarations apply to it.


def ties_in(css: str) -> list[Tie]:
    """Return the ties in the order of their lines. Comments, strings and rules for the screen make none."""
    ties: list[Tie] = []
    for rule in tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True):
        try:
            ties += _ties_of_block([rule], set())
        except RecursionError:
            ties.append(Tie(rule.source_line, "deep nesting", spans_chapters=True))
    return ties


def _ties_of_block(nodes: Sequence[Any], subjects: set[str]) -> Iterator[Tie]:
    """Yield the ties of rules and declarations. `subjects` are the names that the rule around them selects."""
    for node in nodes:
        if node.type == "declaration":
            yield from _ties_of_declaration(node, subjects)
        elif node.type == "qualified-rule":
            yield from _ties_of_rule(node, subjects)
        elif node.type == "at-rule":
            if node.lower_at_keyword in _AT_RULES:
                yield Tie(node.source_line, f"@{node.lower_at_keyword}", spans_chapters=True)
            elif node.content and not _is_for_screens(node):
                yield from _ties_of_block(tinycss2.parse_blocks_contents(node.content), subjects)


def _is_for_screens(rule: Any) -> bool:
    words = {token.lower_value for token in rule.prelude if token.type == "ident"}
    is_one_query = "," not in rule.prelude
    return rule.lower_at_keyword == "media" and is_one_query and "screen" in words and "not" not in words


def _is_for_other_pages(tokens: Sequence[Any]) -> bool:
    """Say whether each selector in the list starts with the class of the site, or of another document."""
    starts = [own for (_, before), (own, _) in pairwise([([], ","), *_split_at_combinators(tokens)]) if before == ","]
    names = [_read_compound(own, set())[0].names - _AROUND_PARTS for own in starts]
    return all(any(name == ".site" or name.endswith("-document") for name in own) for own in names)


def _ties_of_rule(rule: Any, outer_subjects: set[str]) -> Iterator[Tie]:
    if _is_for_other_pages(rule.prelude):
        return
    compounds = _compounds(rule.prelude, outer_subjects)
    if positional := [compound for compound in compounds if compound.is_positional]:
        selector = " ".join(tinycss2.serialize(rule.prelude).split())
        yield Tie(rule.source_line, selector, any(compound.names & _PARTS for compound in positional))
    yield from _ties_of_block(tinycss2.parse_blocks_contents(rule.content), _subjects(compounds))


def _ties_of_declaration(declaration: Any, subjects: set[str]) -> Iterator[Tie]:
    name, line = declaration.lower_name.removeprefix("page-"), declaration.source_line
    value = tinycss2.serialize(token for token in declaration.value if token.type != "comment").strip().lower()
    is_of_box = name.startswith(_BOX_PROPERTIES)
    if name in _PROPERTIES:
        yield Tie(line, declaration.lower_name, spans_chapters=True)
    elif functions := _FUNCTIONS.intersection(_functions(declaration.value)):
        yield Tie(line, f"{min(functions)}()", spans_chapters=True)
    elif name in _HARMLESS_VALUES and value not in _HARMLESS_VALUES[name]:
        yield Tie(line, f"{declaration.lower_name}: {value}", spans_chapters=True)
    elif is_of_box and subjects & _AROUND_PARTS:
        yield Tie(line, f"{name} on {min(subjects & _AROUND_PARTS)}", spans_chapters=True)
    elif name.startswith(("float", "break-")) or (is_of_box and subjects & _CUT_IN_TWO):
        yield Tie(line, declaration.lower_name, spans_chapters=False)


def _functions(tokens: Sequence[Any]) -> Iterator[str]:
    for token in tokens:
        if token.type == "function":
            yield token.lower_name
            yield from _functions(token.arguments)


def _subjects(compounds: Sequence[_Compound]) -> set[str]:
    return {name for compound in compounds if compound.is_subject for name in compound.names}


def _compounds(tokens: Sequence[Any], outer_subjects: set[str]) -> list[_Compound]:
    """Return the compound selectors of a list of selectors."""
    compounds: list[_Compound] = []
    is_child_of_book = False
    for own_tokens, combinator in _split_at_combinators(tokens):
        compound, inner = _read_compound(own_tokens or [_NESTING], outer_subjects)
        if is_child_of_book:
            compound.names.add("section")
        compound.is_subject = combinator == ","
        if combinator in ("+", "~"):
            compound.is_positional = True
        is_child_of_book = combinator == ">" and bool(compound.names & _AROUND_PARTS)
        compounds += [compound, *inner]
    return compounds


def _split_at_combinators(tokens: Sequence[Any]) -> Iterator[tuple[list[Any], str]]:
    """Yield each compound selector's tokens with the combinator after it, or with a comma if it ends its selector."""
    own: list[Any] = []
    combinator = ""
    for token in tokens:
        if token.type == "whitespace":
            if own and not combinator:
                combinator = " "
        elif token.type == "literal" and token.value in (">", "+", "~", ","):
            combinator = token.value
        elif token.type != "comment":
            if combinator:
                yield own, combinator
                own, combinator = [], ""
            own.append(token)
    yield own, ","


def _read_compound(tokens: Sequence[Any], outer_subjects: set[str]) -> tuple[_Compound, list[_Compound]]:
    """Return the compound selector, and the others that stand inside its :is(), :where() and :not()."""
    compound, others, sign = _Compound(), [], ""
    for token in tokens:
        if token == "&":
            compound.names |= outer_subjects
        elif token == "*":
            compound.names.add("*")
        elif token.type == "ident" and sign != ":":
            compound.names.add(sign + token.lower_value)
        elif token.type == "ident" and token.lower_value == "root":
            compound.names.add("html")
        elif token.type == "ident" and token.lower_value.startswith(_POSITIONS):
            compound.is_positional = True
        elif token.type == "function":
            others += _read_function(token, compound, outer_subjects)
        sign = token.value if token in (".", ":") else ""
    return compound, others


def _read_function(function: Any, compound: _Compound, outer_subjects: set[str]) -> list[_Compound]:
    """Add what a pseudo-class such as :is() says to the compound selector, and return those inside it."""
    if function.lower_name.startswith(_POSITIONS):
        compound.is_positional = True
        return []
    inner = _compounds(function.arguments, outer_subjects)
    if function.lower_name != "not":
        compound.names |= _subjects(inner)
    for other in inner:
        if other.is_subject and other.is_positional:
            compound.is_positional = True
        other.is_subject = False
    return inner
