"""Vetted HTML as a tree, so that links and controls are put in without touching anyone's text."""

from html.parser import HTMLParser
from xml.etree.ElementTree import Element, SubElement, tostring

from markupsafe import Markup

from generator.pages.slots.halving import VOID_TAGS

_DEEPEST = 100  # a game's template may leave any number of tags unclosed


class _Builder(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open = [Element("div", {"class": "site"})]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        element = SubElement(self.open[-1], tag, {name: value or "" for name, value in attrs})
        if tag not in VOID_TAGS and len(self.open) < _DEEPEST:
            self.open.append(element)

    def handle_endtag(self, tag: str) -> None:
        depths = [depth for depth, element in enumerate(self.open) if depth and element.tag == tag]
        if depths:
            del self.open[depths[-1] :]

    def handle_data(self, data: str) -> None:
        parent = self.open[-1]
        if parent.tag == "style":  # its text is written out unescaped
            data = data.replace("<", "\\3c ")
        if len(parent):
            parent[-1].tail = (parent[-1].tail or "") + data
        else:
            parent.text = (parent.text or "") + data


def parse(html: str) -> Element:
    builder = _Builder()
    builder.feed(html)
    builder.close()
    return builder.open[0]


def html_of(tree: Element) -> Markup:
    return Markup(tostring(tree, "unicode", method="html"))


def classes(element: Element) -> set[str]:
    return set(element.get("class", "").split())
