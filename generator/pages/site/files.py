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
from generator.pages.site.renderer import PageHead, SiteRenderer
from generator.pages.site.search import SearchPassage

_STYLE = "site.css"  # It lies beside the pages, so that it finds assets by the same addresses.
_CURRENT, _LATEST = "current.js", "latest.js"  # A page from any publication must find these.
_PHONE_WIDTH, _HEADING_SIZE = 84, 15.6  # These are millimetres and points, as CSS counts them.
_DEEPEST = 100  # A game's template may leave any number of tags unclosed.
_SCRIPTS_LABELS = (
    "changes", "claim", "copied", "copy", "earlier", "everyone", "forget", "guessed", "mine", "no_changes",
    "not_copied", "not_saved", "put_back", "return", "set_aside", "show", "small_words", "word_endings",
)  # fmt: skip


@dataclass(frozen=True)
class SitePage:
    name: str  # It names the file, and a link to the whole page is #site.NAME.
    title: str
    tab: str  # The navigation shows this page as the current one.
    body: Markup
    character: Mapping[str, object] | None = None  # Only a character's page has this.

    @property
    def file(self) -> str:
        return f"{self.name}.html"


def site_files(
    renderer: SiteRenderer, pages: Sequence[SitePage], passages: Iterable[SearchPassage], downloads: Mapping[str, bytes]
) -> dict[str, bytes]:
    """Return the pages and all that they need, by address. A template links to a download as #site.FILE."""
    framed = (renderer.render("site-frame.html", tab=page.tab, body=page.body) for page in pages)
    trees = [parse_html(renderer.hyphenated(html, _PHONE_WIDTH, _HEADING_SIZE)) for html in framed]
    addresses = _addresses(pages, trees, downloads)
    scripts = _scripts(renderer, pages, _search_rows(pages, passages, addresses))
    css = renderer.style_sheet().encode()
    bodies = []
    for page, tree in zip(pages, trees, strict=True):
        _link(tree, addresses, downloads)
        add_controls(tree)
        if page.character:
            tree.set("data-character", _json(page.character))
        bodies.append(Markup(tostring(tree, "unicode", method="html")))
    files = {**downloads, **renderer.assets.files, _STYLE: css, _CURRENT: _bundled(_CURRENT)}
    publication = _digest(*files.values(), *(body.encode() for body in bodies))
    for page, tree, body in zip(pages, trees, bodies, strict=True):
        about = PageHead(page.name, page.title, publication, _past_caches(_STYLE, css))
        files[page.file] = renderer.shell(about, body, [_CURRENT, *_needed(scripts, tree)]).encode()
    latest = {"publication": publication, "pages": [page.name for page in pages]}
    return files | {_LATEST: f"Current.is({_json(latest)});\n".encode()}


def _digest(*contents: bytes) -> str:
    return hashlib.sha256(b"".join(contents)).hexdigest()[:8]


def _past_caches(name: str, data: bytes) -> str:
    """Return an address for a file whose name never changes, so that no browser keeps an old one."""
    return f"{name}?{_digest(data)}"


def _addresses(pages: Sequence[SitePage], trees: Sequence[Element], downloads: Iterable[str]) -> dict[str, str]:
    """Return the address of every id that a link may name. An id on several pages leads to the first."""
    addresses = {f"site.{name}": name for name in downloads} | {f"site.{page.name}": page.file for page in pages}
    for page, tree in zip(pages, trees, strict=True):
        for anchor in _ids(tree):
            addresses.setdefault(anchor, f"{page.file}#{anchor}")
    return addresses


def _search_rows(
    pages: Sequence[SitePage], passages: Iterable[SearchPassage], addresses: Mapping[str, str]
) -> list[dict[str, object]]:
    """Return what search.js is told of each passage that is on a page."""
    titles = {page.file: page.title for page in pages}
    rows = []
    for passage in passages:
        if address := addresses.get(passage.anchor):
            rows.append({"address": address, "where": titles[address.partition("#")[0]], **passage.facts()})
    return rows


def _scripts(renderer: SiteRenderer, pages: Sequence[SitePage], search_rows: object) -> dict[str, list[str]]:
    """Return the addresses of the scripts, by the class of the element that needs them."""
    about = {
        "game": renderer.game.name,
        "labels": {name: renderer.game.labels(f"site_{name}") for name in _SCRIPTS_LABELS}
        | {"hp": renderer.game.labels("hp")},
        "party": [
            {
                "id": page.character["id"],
                "beforeIds": page.character["beforeIds"],
                "file": page.file,
                "title": page.title,
            }
            for page in pages
            if page.character
        ],
    }
    return {
        "site": [_data(renderer, "SITE", about), _script(renderer, "before-ids.js"), _script(renderer, "mine.js")],
        "search": [
            _data(renderer, "PASSAGES", search_rows),
            _script(renderer, "words.js"),
            _script(renderer, "search.js"),
        ],
        "character": [_script(renderer, f"{name}.js") for name in ("marks", "changes", "character")],
    }


def _needed(scripts: Mapping[str, list[str]], tree: Element) -> list[str]:
    """Return the scripts that the page's elements need."""
    classes = {name for element in tree.iter() for name in element.get("class", "").split()}
    return [script for name, group in scripts.items() if name in classes for script in group]


def _script(renderer: SiteRenderer, name: str) -> str:
    return renderer.assets.add(name, _bundled(name))


def _bundled(name: str) -> bytes:
    return (bundled.TEMPLATES / "site" / name).read_bytes()


def _data(renderer: SiteRenderer, name: str, data: object) -> str:
    """Return the address of a script that holds the data, since a page opened from a file may not fetch any."""
    return renderer.assets.add(f"{name.lower()}.js", f"const {name} = {_json(data)};\n".encode())


def _json(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))


def _ids(tree: Element) -> list[str]:
    return [element.attrib["id"] for element in tree.iterfind(".//*[@id]")]


def _link(tree: Element, addresses: Mapping[str, str], downloads: Mapping[str, bytes]) -> None:
    """Point each link to an id on another page at that page's file."""
    here = set(_ids(tree))
    for link in tree.iter("a"):
        before, _, anchor = link.get("href", "").partition("#")
        if before or anchor in here:
            continue
        if anchor not in addresses:  # Some things can be named but have no place in the book.
            link.tag, link.attrib = "span", {}
            continue
        address = addresses[anchor]
        link.set("href", address)
        if address in downloads:
            link.attrib |= {"href": _past_caches(address, downloads[address]), "download": address}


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
        if parent.tag == "style":  # Its text is written out unescaped.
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
