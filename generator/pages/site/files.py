"""Pages into files. Templates link only to #ids; here each link learns which file its id is in."""

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from html.parser import HTMLParser
from xml.etree.ElementTree import Element, SubElement, tostring

from markupsafe import Markup

from generator.common import bundled
from generator.layout.splitting import VOID_TAGS
from generator.pages.site.controls import add_controls
from generator.pages.site.renderer import SiteRenderer
from generator.pages.site.search import SearchPassage

_STYLE = "site.css"  # beside the pages, so that it finds assets by the same addresses
_PHONE_WIDTH, _HEADING_SIZE = 84, 15.6  # millimetres and points, as CSS counts them
_DEEPEST = 100  # a game's template may leave any number of tags unclosed


@dataclass(frozen=True)
class Page:
    name: str  # of its file; a link to the whole page is #site.NAME
    title: str
    tab: str  # the page that the navigation shows as current
    body: Markup

    @property
    def file(self) -> str:
        return f"{self.name}.html"


def site_files(
    renderer: SiteRenderer, pages: Sequence[Page], passages: Iterable[SearchPassage], downloads: Mapping[str, bytes]
) -> dict[str, bytes]:
    """A link to a download is #site.FILE."""
    framed = (renderer.render("site-frame.html", tab=page.tab, body=page.body) for page in pages)
    trees = [parse_html(renderer.hyphenated(html, _PHONE_WIDTH, _HEADING_SIZE)) for html in framed]
    addresses = {f"site.{name}": name for name in downloads} | {f"site.{page.name}": page.file for page in pages}
    for page, tree in zip(pages, trees, strict=True):
        for anchor in _ids(tree):
            addresses.setdefault(anchor, f"{page.file}#{anchor}")

    titles = {page.file: page.title for page in pages}
    rows = [
        {
            "address": address,
            "title": p.title,
            "where": titles[address.partition("#")[0]],
            "text": p.text,
            "terms": p.terms,
        }
        for p in passages
        if (address := addresses.get(p.anchor))
    ]
    # A script, since a page opened from a file may not fetch data.
    data = f"const PASSAGES = {json.dumps(rows, separators=(',', ':'))};\n".encode()
    search = [renderer.assets.add("passages.js", data), _script(renderer, "search.js")]
    scripts = {"search": search, "character": [_script(renderer, "character.js")]}

    css = renderer.style_sheet().encode()
    style = f"{_STYLE}?{hashlib.sha256(css).hexdigest()[:8]}"  # so that no browser keeps an old one
    files = {}
    for page, tree in zip(pages, trees, strict=True):
        _link(tree, addresses, downloads)
        add_controls(tree)
        needed = [script for name, group in scripts.items() if _has(tree, name) for script in group]
        files[page.file] = renderer.shell(
            page.title, Markup(tostring(tree, "unicode", method="html")), style, needed
        ).encode()
    return {**downloads, **renderer.assets.files, _STYLE: css, **files}


def _script(renderer: SiteRenderer, name: str) -> str:
    return renderer.assets.add(name, (bundled.TEMPLATES / "site" / name).read_bytes())


def _has(tree: Element, style: str) -> bool:
    return any(style in element.get("class", "").split() for element in tree.iter())


def _ids(tree: Element) -> list[str]:
    return [element.attrib["id"] for element in tree.iterfind(".//*[@id]")]


def _link(tree: Element, addresses: Mapping[str, str], downloads: Mapping[str, bytes]) -> None:
    here = set(_ids(tree))
    for link in tree.iter("a"):
        before, _, anchor = link.get("href", "").partition("#")
        if before or anchor in here:
            continue
        if anchor not in addresses:  # some things can be named but have no place in the book
            link.tag, link.attrib = "span", {}
            continue
        link.set("href", addresses[anchor])
        if addresses[anchor] in downloads:
            link.set("download", "")


class _TreeBuilder(HTMLParser):
    """Checked HTML as a tree, so that links and controls are put in without touching anyone's text."""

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


def parse_html(html: str) -> Element:
    builder = _TreeBuilder()
    builder.feed(html)
    builder.close()
    return builder.open[0]
