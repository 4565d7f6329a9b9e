"""The order of a book's files, and which of them are parts of others."""

import re
from collections.abc import Iterator, Sequence

from generator.common.names import key
from generator.content.book_markdown.links import Targets
from generator.content.book_markdown.navigation import links_in
from generator.content.book_markdown.outline import Node, Page, heading_words
from generator.content.book_markdown.source import Source

_ORDER_KEYS = ("nav_order", "order", "weight", "sidebar_position")
_LISTINGS = ("summary", "sidebar", "toc", "contents", "table of contents")
_LISTED = re.compile(r"(\s*)(?:[-*+|]|#+|[\d.]+\)?)?[\s*_]*(?:[\w ]{1,12}[:.|] *)?\[")
_LICENCE = re.compile("licen[cs]e|copying|legal", re.IGNORECASE)
_COLLECTION = 12  # from this many, a folder's files are its entries, such as spells, and not chapters


def in_order(pages: Sequence[Page], targets: Targets) -> list[Page]:
    """The outermost pages, each with its `children`."""
    pages = sorted(pages, key=_natural)
    outermost, placed = list[Page](), set[Page]()
    for page in (page for page in pages if page.path.count("/") == 0):  # book.md, before the folder
        outermost.append(page)
        placed.add(page)
    return outermost + _folder([page for page in pages if page not in placed], 1, targets, placed)


def _natural(page: Page) -> tuple[object, ...]:
    """2 comes before 10."""
    names = [*page.folder.split("/"), page.stem]
    return tuple(
        [int(bit[:30]) if at % 2 else bit for at, bit in enumerate(re.split(r"([0-9]+)", key(n)))] for n in names
    )


def _rank(page: Page) -> tuple[bool, float]:
    typed = (page.front.get(name, "") for name in _ORDER_KEYS)
    number = next((float(text) for text in typed if re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", text)), float("inf"))
    return bool(_LICENCE.match(page.stem)), number


def _folder(pages: Sequence[Page], depth: int, targets: Targets, placed: set[Page], is_top: bool = True) -> list[Page]:
    """`pages` are those in it, at any depth."""
    own = [page for page in pages if page.path.count("/") == depth]
    inside: dict[str, list[Page]] = {}
    for page in pages:
        inside.setdefault(page.path.split("/")[depth], []).append(page)
    index = min((page for page in own if page.is_index), key=lambda page: key(page.stem) == "readme", default=None)
    listings = [page for page in own if key(page.stem) in _LISTINGS and len(list(_listed(page, targets))) > 1]
    first = [index] if index and index not in placed else []
    placed.update(first)
    listed = [page for listing in (*listings, index) if listing for page in _as_listed(listing, targets, placed)]
    first += (listing for listing in listings if listing not in placed)
    placed.update(listings)
    for listing in listings:
        listing.is_listing = True
    # A folder such as docs may hold the whole book.
    has_own = any(not (page.is_index or page.is_listing or _LICENCE.match(page.stem)) for page in own)
    is_wrapper = is_top and not has_own and len(inside) == len(own) + 1
    groups = []
    for group in inside.values():
        if group[0] not in own:
            groups.append(_folder(group, depth + 1, targets, placed, is_wrapper))
        elif group[0] not in placed:
            groups.append(group)
    rest = [page for group in sorted(filter(None, groups), key=lambda group: _rank(group[0])) for page in group]
    placed.update(rest)
    others = _under_their_parents([*listed, *rest])
    if is_top or not (index or len(others) >= _COLLECTION):
        return [*first, *others]
    head = index or _page_for_folder(own[0] if own else others[0], depth)
    head.children += others
    return [head] if head in first or not index else []


def _page_for_folder(member: Page, depth: int) -> Page:
    folder, place = "/".join(member.path.split("/")[:depth]), member.start.place
    return Page(f"{folder}/index.md", {}, Node(0, "", place, Source("", [1], place)), [], {})


def _listed(listing: Page, targets: Targets) -> Iterator[tuple[int, Page, str]]:
    """Each page that starts a line, with its indent and the link's words. A mention in passing gives no order."""
    for node in (listing.start, *listing.headings):
        for line in (node.typed, *node.body.text.split("\n")):
            if start := _LISTED.match(line):
                for address, words in links_in(line):
                    if (page := targets.page(listing, address)) and page is not listing:
                        yield len(start[1].expandtabs(4)), page, words
                        break


def _as_listed(listing: Page, targets: Targets, placed: set[Page]) -> list[Page]:
    outermost: list[Page] = []
    open_ones: list[tuple[int, Page]] = []
    for indent, page, words in _listed(listing, targets):
        while open_ones and open_ones[-1][0] >= indent - 1:
            open_ones.pop()
        if page not in placed and f"{page.folder}/".startswith(f"{listing.folder}/"):
            placed.add(page)
            page.listed_as = heading_words(words)
            (open_ones[-1][1].children if open_ones else outermost).append(page)
            open_ones.append((indent, page))
    return outermost


def _under_their_parents(pages: Sequence[Page]) -> list[Page]:
    """Front matter may name a page's parent by its title."""
    titled = {key(page.front["title"]): page for page in reversed(pages) if page.front.get("title")}
    outermost: list[Page] = []
    for page in pages:
        parent = titled.get(key(page.front.get("parent", "")))
        (parent.children if parent and parent not in page.everything() else outermost).append(page)
    return outermost
