"""An SVG's CSS, worked out into each element's attributes, since neither renderer knows as much CSS as a browser."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

import cssselect2  # type: ignore[import-untyped]
import tinycss2
from tinycss2.color4 import parse_color

from generator.content.pictures.svg_parsing import refused

_LONGEST_VALUE = 10_000  # characters; variables could otherwise multiply
_PLAIN_COLOURS = ("rgb", "rgba", "hsl", "hsla", "hwb")
_NOT_WORKED_OUT = ("color", "color-mix", "lab", "lch", "oklab", "oklch", "calc", "env")
_TRANSFORMS = {
    r"(?<=\d)(px|deg)|^none$": "",
    r"translateX\(": "translate(",
    r"translateY\(": "translate(0 ",
    r"scaleX\(([^()]*)": r"scale(\1 1",
    r"scaleY\(": "scale(1 ",
}
_SIZES = {"x", "y", "width", "height", "cx", "cy", "r", "rx", "ry"}


class _Declaration(NamedTuple):
    is_important: bool
    name: str
    value: list[Any]


class _UnusableError(Exception):
    """The declaration is passed over. Editors write a plainer one before it, for older viewers."""


def apply_styles(root: Element, properties: frozenset[str]) -> None:
    """Write the drawing's CSS into its elements' attributes.

    Only the `properties` and the sizes of shapes are written. HTML inside the drawing gets every declaration.
    """
    parsed = cache(_declarations)  # Editors repeat one style on thousands of shapes.
    variables: dict[Element | None, Mapping[str, str]] = {None: {}}
    with_sizes = properties | _SIZES
    try:
        matcher = _matcher(root)
        for node in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree():
            element = node.etree_element
            found = []
            # draw.io writes CSS in a label's fill attribute, where only a browser reads it.
            if element.get("fill", "").startswith("light-dark("):
                found += parsed(f"fill: {element.get('fill')}")
            for *_, rule in matcher.match(node):
                found += rule
            found += parsed(element.get("style", ""))
            found.sort(key=lambda declaration: declaration.is_important)
            parent = node.parent.etree_element if node.parent else None
            variables[element] = _with_variables(variables[parent], found)
            _set_attributes(element, found, variables[element], properties if element is root else with_sizes)
    except RecursionError as error:
        raise refused("its CSS is nested too deeply") from error


def _with_variables(known: Mapping[str, str], declarations: list[_Declaration]) -> Mapping[str, str]:
    """Return the variables that are already known, together with those that the declarations set."""
    for _, name, value in declarations:
        if name.startswith("--"):
            with suppress(_UnusableError):
                known = {**known, name: _text(value, known)}
    return known


def _set_attributes(
    element: Element, declarations: list[_Declaration], variables: Mapping[str, str], allowed: frozenset[str]
) -> None:
    is_foreign = "}" in element.tag
    for _, name, value in declarations:
        with suppress(_UnusableError):
            if name == "font":
                element.attrib.update(_font(value))
            elif name == "transform":
                element.set(name, _as_attribute(_text(value, variables)))
            elif name in allowed or (is_foreign and not name.startswith("--")):
                element.set(name, _text(value, variables))


def _matcher(root: Element) -> Any:
    matcher = cssselect2.Matcher()
    for style in root.iter("style"):
        for rule in _rules("".join(style.itertext())):
            with suppress(cssselect2.SelectorError):
                declarations = _declarations(rule.content)
                for selector in cssselect2.compile_selector_list(rule.prelude):
                    if not selector.pseudo_element:
                        matcher.add_selector(selector, declarations)
    return matcher


def _rules(css: Any) -> Iterator[Any]:
    """Yield the rules that apply on a light screen. Imports, web fonts and animations are left out."""
    for rule in tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True):
        if rule.type == "qualified-rule":
            yield rule
        elif rule.type == "at-rule" and rule.lower_at_keyword == "media" and rule.content:
            query = "".join(tinycss2.serialize(rule.prelude).lower().split())
            if query in ("all", "screen", "(prefers-color-scheme:light)"):
                yield from _rules(rule.content)


def _declarations(css: Any) -> list[_Declaration]:
    found = []
    for parsed in tinycss2.parse_blocks_contents(css, skip_comments=True):
        if parsed.type == "declaration":
            name = parsed.name if parsed.name.startswith("--") else parsed.lower_name
            found.append(_Declaration(parsed.important, name, parsed.value))
    return found


def _text(tokens: list[Any], variables: Mapping[str, str]) -> str:
    """Return a value as text that both renderers can read. Raise _UnusableError if there is no such text."""
    text = ""
    for token in tokens:
        text += _function(token, variables) if token.type == "function" else token.serialize()
        if len(text) > _LONGEST_VALUE:
            raise _UnusableError
    return text.strip()


def _function(token: Any, variables: Mapping[str, str]) -> str:
    name, arguments = token.lower_name, token.arguments
    comma = arguments.index(",") if "," in arguments else len(arguments)
    if name == "light-dark":
        return _text(arguments[:comma], variables)
    if name == "var":
        if value := variables.get(_text(arguments[:comma], {})) or _text(arguments[comma + 1 :], variables):
            return value
        raise _UnusableError
    if name in _NOT_WORKED_OUT:
        raise _UnusableError
    text = f"{token.name}({_text(arguments, variables)})"
    if name in _PLAIN_COLOURS and (colour := parse_color(text)):
        red, green, blue = (round(255 * min(1, max(0, part or 0))) for part in colour.to("srgb").coordinates)
        return f"rgb({red},{green},{blue})" if colour.alpha == 1 else f"rgba({red},{green},{blue},{colour.alpha:g})"
    return text


def _as_attribute(transform: str) -> str:
    """Return a CSS transform as an attribute, which has no units and fewer functions."""
    for css, attribute in _TRANSFORMS.items():
        transform = re.sub(css, attribute, transform)
    return transform


def _font(tokens: list[Any]) -> dict[str, str]:
    """Return the attributes that the `font` shorthand stands for: slant, weight, size and families."""
    words = [token for token in tokens if token.type != "whitespace"]
    parts = {"font-style": "normal", "font-weight": "normal"}
    for index, word in enumerate(words):
        if word.type in ("dimension", "percentage"):
            families = words[index + 1 :]
            if families[:1] == ["/"]:  # A line height comes before them.
                families = families[2:]
            return parts | {"font-size": word.serialize(), "font-family": " ".join(f.serialize() for f in families)}
        if (text := word.serialize()) in ("italic", "oblique"):
            parts["font-style"] = text
        elif text == "bold" or word.type == "number":
            parts["font-weight"] = text
    raise _UnusableError
