"""Pages into files. Templates link only to #ids; here each link learns which file its id is in."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from markupsafe import Markup

from generator.content import bundled
from generator.pages.site.controls import add_controls
from generator.pages.site.edition import SiteEdition
from generator.pages.site.search import passages, search_script
from generator.pages.site.tree import classes, html_of, parse

_STYLE = "site.css"  # beside the pages, so that it finds assets by the same addresses


@dataclass(frozen=True)
class Page:
    name: str  # of its file; a link to the whole page is #site.NAME
    title: str
    tab: str  # the page that the navigation shows as current
    body: Markup
    searched: bool = False
    terms: Sequence[tuple[str, str]] = ()  # more words that a search should lead to an id

    @property
    def file(self) -> str:
        return f"{self.name}.html"


def bind(edition: SiteEdition, pages: Sequence[Page], downloads: Mapping[str, bytes]) -> dict[str, bytes]:
    """A link to a download is #site.FILE."""
    trees = [parse(edition.render("site-frame.html", tab=page.tab, body=page.body)) for page in pages]
    addresses = {f"site.{name}": name for name in downloads} | {f"site.{page.name}": page.file for page in pages}
    for page, tree in zip(pages, trees, strict=True):
        for anchor in _ids(tree):
            addresses.setdefault(anchor, f"{page.file}#{anchor}")

    contents = ((page, main) for page, tree in zip(pages, trees, strict=True) for main in tree.iter("main"))
    found = [
        passage
        for page, main in contents
        if page.searched
        for part in main
        for passage in passages(part, page.file, page.title)
    ]
    terms = [(words, addresses.get(anchor, "")) for page in pages for words, anchor in page.terms]
    search = [edition.assets.add("passages.js", search_script(found, terms)), _script(edition, "search.js")]
    scripts = {"search": search, "character": [_script(edition, "character.js")]}

    css = edition.style_sheet().encode()
    style = f"{_STYLE}?{hashlib.sha256(css).hexdigest()[:8]}"  # so that no browser keeps an old one
    files = {}
    for page, tree in zip(pages, trees, strict=True):
        _link(tree, addresses, downloads)
        add_controls(tree)
        needed = [script for name, group in scripts.items() if _has(tree, name) for script in group]
        files[page.file] = edition.shell(page.title, html_of(tree), style, needed).encode()
    return {**downloads, **edition.assets.files, _STYLE: css, **files}


def _script(edition: SiteEdition, name: str) -> str:
    return edition.assets.add(name, (bundled.TEMPLATES / "site" / name).read_bytes())


def _has(tree: Element, style: str) -> bool:
    return any(style in classes(element) for element in tree.iter())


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
