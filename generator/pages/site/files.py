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
_SCRIPTS_LABELS = (
    "changes", "claim", "copied", "copy", "earlier", "everyone", "forget", "guessed", "mine", "no_changes",
    "not_copied", "not_saved", "put_back", "return", "set_aside", "show", "small_words", "word_endings",
)  # fmt: skip


@dataclass(frozen=True)
class SitePage:
    name: str  # of its file; a link to the whole page is #site.NAME
    title: str
    tab: str  # the page that the navigation shows as current
    body: Markup
    who: str = ""  # on a character's page
    character: Mapping[str, object] | None = None

    @property
    def file(self) -> str:
        return f"{self.name}.html"


def site_files(
    renderer: SiteRenderer, pages: Sequence[SitePage], passages: Iterable[SearchPassage], downloads: Mapping[str, bytes]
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
        {"address": address, "where": titles[address.partition("#")[0]], **passage.facts()}
        for passage in passages
        if (address := addresses.get(passage.anchor))
    ]
    labels = renderer.game.labels
    about = {
        "game": renderer.game.name,
        "labels": {name: labels(f"site_{name}") for name in _SCRIPTS_LABELS},
        "party": [{"who": page.who, "file": page.file, "title": page.title} for page in pages if page.character],
    }
    scripts = {  # by the class of the element that needs them
        "site": [_data(renderer, "SITE", about), _script(renderer, "mine.js")],
        "search": [_data(renderer, "PASSAGES", rows), *(_script(renderer, f"{n}.js") for n in ("words", "search"))],
        "character": [_script(renderer, f"{name}.js") for name in ("marks", "changes", "character")],
    }

    css = renderer.style_sheet().encode()
    style = f"{_STYLE}?{hashlib.sha256(css).hexdigest()[:8]}"  # so that no browser keeps an old one
    files = {}
    for page, tree in zip(pages, trees, strict=True):
        _link(tree, addresses, downloads)
        add_controls(tree)
        if page.character:
            tree.set("data-character", _json(page.character))
        styles = {style for element in tree.iter() for style in element.get("class", "").split()}
        needed = [script for name, group in scripts.items() if name in styles for script in group]
        files[page.file] = renderer.shell(
            page.title, Markup(tostring(tree, "unicode", method="html")), style, needed
        ).encode()
    return {**downloads, **renderer.assets.files, _STYLE: css, **files}


def _script(renderer: SiteRenderer, name: str) -> str:
    return renderer.assets.add(name, (bundled.TEMPLATES / "site" / name).read_bytes())


def _data(renderer: SiteRenderer, name: str, data: object) -> str:
    """A script, since a page opened from a file may not fetch data."""
    return renderer.assets.add(f"{name.lower()}.js", f"const {name} = {_json(data)};\n".encode())


def _json(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))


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
