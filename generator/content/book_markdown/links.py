"""Where a book's links lead, and which files its pictures are."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from urllib.parse import quote, unquote

from generator.common.errors import Mistake, Place, Problem, shorten
from generator.common.names import closest
from generator.content.book_markdown.addresses import LINK, WIKI_LINK
from generator.content.book_markdown.outline import Node, Page
from generator.content.book_markdown.source import Source, with_code_shown
from generator.content.folder import GameFolder
from generator.content.gm_folders import PlayersFolder, is_for_gm
from generator.content.markdown.links import has_scheme, is_address, is_web_address
from generator.content.markdown.styles import styled
from generator.content.model.base import REFERENCE
from generator.content.pictures import read_picture
from generator.content.pictures.formats import PICTURE_SUFFIXES
from generator.content.references import EMBEDS, IF_KNOWN

_ANY_LINK = re.compile(rf"(?=!?\[)(?:{LINK.pattern}|!?\[\[[^\[\]\n]+\]\])")
_PICTURE = re.compile(r"!\[[^\[\]]*\]\(<([^<>]*)>|!\[\[([^\[\]|]+)")
_ENDING = re.compile(r"(?:(?:^|/)(?:_?index|readme))?(?:\.(?:md|markdown|html?))?/?$", re.IGNORECASE)
_MOST_SUGGESTIONS = 50  # finding one is slow in a large book


def _loosely(name: str) -> str:
    """Each program makes a heading's address in its own way, but all keep its letters and figures."""
    return re.sub(r"[^\w/]|_", "", name.casefold())


def _path(name: str) -> str:
    return _loosely(_ENDING.sub("", name, count=1))


def is_outside(address: str) -> bool:
    return has_scheme(address) or address.lower().startswith(("www.", "//"))


def pictures_named(page: Page) -> Iterator[str]:
    for node in (page.start, *page.headings):
        for found in _PICTURE.finditer(node.body.text):
            if not is_outside(address := found[1] or found[2] or ""):
                yield _file_name(with_code_shown(address))


def _file_name(address: str) -> str:
    return unquote(re.split("[#?]", address)[0]).replace("\\", "/")


class Targets:
    """The pages and headings that an address can mean."""

    def __init__(self, pages: Sequence[Page]) -> None:
        self._pages = pages
        self._by_path: dict[str, Page] = {}
        self._by_name: dict[str, Page] = {}
        self._headings: dict[Page | None, dict[str, Node]] = {None: {}}
        for page in pages:
            inside = page.path.partition("/")[2] or page.path
            for name in (inside, page.front.get("permalink", inside).strip("/"), page.front.get("slug", inside)):
                self._by_path.setdefault(_path(name), page)
            for name in (_path(inside).rpartition("/")[2], page.front.get("title", "")):
                self._by_name.setdefault(_loosely(name), page)
            own = self._headings[page] = {}
            for name, node in _anchors(page):
                own.setdefault(name, node)
                self._headings[None].setdefault(name, node)

    def page(self, origin: Page, address: str) -> Page | None:
        path = _file_name(address)
        if not path:
            return origin
        near = posixpath.normpath(posixpath.join(origin.folder, path))
        if near.lower().partition("/")[0] == "book" and (found := self._by_path.get(_path(near[5:]))):
            return found
        tails = (page for prefix, page in self._by_tail(path) if prefix in ("", "book", self._site_prefix))
        return next(tails, None) or self._by_name.get(_path(path) or "/")

    def node(self, origin: Page, address: str) -> Node | None:
        if not address or not (page := self.page(origin, address)):
            return None
        name = _loosely(unquote(address.rpartition("#")[2])) if "#" in address else ""
        if found := self._headings[page].get(name):
            return found
        if address.startswith("#") and name not in ("", "top"):
            return self._headings[None].get(name)  # the files may once have been one
        return page.start if name in ("", "top") else None

    def named(self, origin: Page, name: str) -> Node | None:
        """What [[a wiki link]] means."""
        name = name.partition("#^")[0]
        return self.node(origin, name) or (None if "#" in name else self.node(origin, f"#{name}"))

    def dead_link(self, address: str, place: Place, earlier: int) -> Problem:
        """`earlier` is how many problems there are already."""
        headings = (node.name for page in self._pages for node in page.headings)
        names = headings if "#" in address else (page.path.partition("/")[2] for page in self._pages)
        near = closest(address.rpartition("#")[2], names, 0.8) if earlier < _MOST_SUGGESTIONS else None
        cause = f'The link to "{shorten(address)}" leads nowhere, so only its words are printed.'
        return Problem(
            cause,
            f'Did you mean "{near}"?' if near else "Link to a heading, a file of the book or an https:// address.",
            place,
            warning=True,
        )

    def _by_tail(self, path: str) -> Iterator[tuple[str, Page]]:
        folders = [folder for folder in path.split("/") if folder.strip(".")]
        for cut in range(len(folders) or 1):
            if page := self._by_path.get(_path("/".join(folders[cut:]))):
                yield "/".join(folders[:cut]), page

    @cached_property
    def _site_prefix(self) -> str:
        """Where the book stood on its website, going by what most links put before a page's own path."""
        texts = (node.body.text for page in self._pages for node in (page.start, *page.headings))
        paths = (link["address"].partition("#")[0] for text in texts for link in LINK.finditer(text))
        firsts = (next(self._by_tail(unquote(path)), ("",))[0] for path in paths if not is_outside(path))
        return next(iter(Counter(filter(None, firsts)).most_common(1)), ("",))[0]


def _anchors(page: Page) -> Iterator[tuple[str, Node]]:
    yield from ((_loosely(name), node) for node in (page.start, *page.headings) for name in node.anchors)
    names = [(_loosely(node.name.replace("/", "")), node) for node in page.headings]
    yield from names
    seen = Counter[str]()
    for name, node in names:
        yield f"{name}{seen[name] or ''}", node  # the second "Spells" is #spells-1
        yield name.lstrip("0123456789"), node
        seen[name] += 1


class Linker:
    def __init__(self, folder: GameFolder, targets: Targets, anchors: Mapping[Node, str], problems: list[Problem]):
        self._folder, self._targets, self._anchors, self._problems = folder, targets, anchors, problems
        self._faults: dict[str, Mistake | None] = {}

    def linked(self, page: Page, source: Source) -> Source:
        def replace(match: re.Match[str], place: Place) -> str:
            if match["words"] is None:
                wiki = WIKI_LINK.fullmatch(match[0])
                return self._wiki_link(page, wiki, place) if wiki else match[0]
            if match["picture"]:
                return self._picture(page, match["address"], match["words"], match["title"] or "", place)
            words = _ANY_LINK.sub(lambda inner: replace(inner, place), match["words"])
            return self._link(page, match["address"], words, place)

        return source.sub_at(_ANY_LINK, replace)

    def _link(self, page: Page, address: str, words: str, place: Place) -> str:
        if is_web_address(address) or address.lower().startswith("www."):
            return f"[{words}](<{address}>)"
        if not is_outside(address) and (node := self._targets.node(page, address)):
            return self._to(node, words)
        if re.fullmatch(r"[-+]?\d.*|d\d+.*|[^/#.]* .*", address) and not is_address(address):
            return f"[{words}]({address})"  # such as [Fire](2d6)
        self._problems.append(self._targets.dead_link(address, place, len(self._problems)))
        return words

    def _to(self, node: Node, words: str) -> str:
        if node not in self._anchors or not words.strip():  # such as a table of contents, which is not printed
            return words
        return f"[{words.strip()}]({self._anchors[node]})" + " " * words[-1].isspace()

    def _wiki_link(self, page: Page, link: re.Match[str], place: Place) -> str:
        name, words = with_code_shown(link["name"]).strip(), link["words"] or ""
        if link["picture"] and name.lower().endswith(PICTURE_SUFFIXES):
            return self._picture(page, name, "" if re.fullmatch(r"[\dx]+", words) else words, "", place)
        if name.partition(":")[0].strip().lower() in (*EMBEDS, "dice") and ":" in name:
            return link[0]
        shown = words or link["name"].partition("#^")[0].rpartition("#")[2]
        if node := self._targets.named(page, name):
            return self._to(node, words or shown.rpartition("/")[2])
        inside = link["name"] if shown == link["name"] else f"{link['name']}|{shown}"
        reference = f"[[{inside}{IF_KNOWN}]]"  # it may name one of the game's own things
        return reference if REFERENCE.fullmatch(reference) else shown

    def _picture(self, page: Page, address: str, words: str, caption: str, place: Place) -> str:
        if is_outside(address):
            fix = "Save it in the game's folder, and name that file here."
            self._warn(f'The picture "{shorten(address)}" is not a file, and is never fetched.', fix, place)
        elif fault := self._fault(name := self._file(page, _file_name(address))):
            fix = "Put it there, or mend its name." if fault.fix.startswith(("Use one", "There are")) else fault.fix
            self._warn(f"{fault.cause} The picture is left out.", fix, place)
        else:
            return f"![{words}](./{quote(name)}" + (f' "{caption}")' if caption else ")")
        said = f"{words} {caption}".strip()
        return styled("i", f"\\[{said}\\]") if said else ""

    def _file(self, page: Page, name: str) -> str:
        """From the page's folder, the book's or the game's; or else, as in Obsidian, the only file of that name."""
        tries = [posixpath.normpath(posixpath.join(start, name.lstrip("/"))) for start in (page.folder, "book", "")]
        alike = self._files.get(posixpath.basename(name).lower(), [])
        found = [path for tried in tries for path in alike if path.lower() == tried.lower()]
        return next(iter(found or [path for path in alike if len(alike) == 1 and not is_for_gm(path)]), tries[0])

    @cached_property
    def _files(self) -> dict[str, list[str]]:
        files: dict[str, list[str]] = {}
        for path in self._folder.every_file()[0]:
            files.setdefault(path.name.lower(), []).append(path.as_posix())
        return files

    def _fault(self, name: str) -> Mistake | None:
        if name not in self._faults:
            try:
                self._problems += read_picture(PlayersFolder(self._folder.path), name).warnings
                self._faults[name] = None
            except Mistake as mistake:
                self._faults[name] = mistake
        return self._faults[name]

    def _warn(self, cause: str, fix: str, place: Place) -> None:
        self._problems.append(Problem(cause, fix, place, warning=True))
