"""What helps a reader around a website, and on paper gives way to the book's own contents and running heads."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from generator.common.names import key
from generator.content.book_markdown.addresses import LINK, WIKI_LINK
from generator.content.book_markdown.links import is_outside
from generator.content.book_markdown.outline import Node, Page, heading_words
from generator.content.book_markdown.source import Source

_LINE = re.compile(r"^.*(?:\]\(<|\]\]).*\n?", re.MULTILINE)
_LIST = re.compile(r"(?:^[ \t]*+(?:[-*+]|[\d.]++\)?) .*\n*|^[ \t*_]*+\[.*\n*)++", re.MULTILINE)
_TURNING = re.compile(
    r"^\W*(?:[«‹←⬅◀↑⬆▲^]|&l(?:aquo|arr);|(?:next|prev|previous|back|top|home|up)\W*$|(?:next|prev|previous)(?: \w+)?:"
    r"|(?:back|return|go) to (?:the )?(?:top|index|(?:table of )?contents))|(?:[»›→➡▶]|&r(?:aquo|arr);)\W*$",
    re.IGNORECASE,
)
_CONTENTS = ("contents", "table of contents", "toc", "summary", "index", "chapters")
_CONTENTS_LINE = re.compile(r"^(?:\W|md:b)*(?:table of )?contents(?:\W|md:b)*?$", re.IGNORECASE | re.MULTILINE)
_SHORTEST_CONTENTS = 3


def links_in(text: str) -> Iterator[tuple[str, str]]:
    """The address and the words of each that may lead to another part of the book."""
    for line in text.split("\n"):
        for link in (*LINK.finditer(line), *WIKI_LINK.finditer(line)):
            address = link["address"] if link.re is LINK else link["name"]
            if not link["picture"] and not is_outside(address) and not re.match(r"\w+: ", address):
                yield address, link["words"] or address


def without_links(line: str) -> str:
    return WIKI_LINK.sub("", LINK.sub("", line))


def take_running_head(pages: Sequence[Page]) -> str:
    """The line, usually the book's title, that most files have above their first heading."""
    above = {page: page.start.body.text.strip() for page in pages if page.headings}
    line, count = next(iter(Counter(filter(None, above.values())).most_common(1)), ("", 0))
    if count < 2 or 2 * count < len(pages) or "\n" in line or line.endswith((".", "]]")):
        return ""
    for page in (page for page in above if above[page] == line):
        page.start.body = page.start.body.sub(re.compile(".+"), "")
    return heading_words(without_links(line))


def remove_navigation(page: Page, contents_label: str) -> None:
    for node in (page.start, *page.headings):
        is_contents = page.is_listing or key(node.name.rstrip(":")) in (*_CONTENTS, key(contents_label))
        is_at_top = node is page.start or (node is page.headings[0] and len(page.start.children) == 1)
        node.body = before = node.body.sub(_LINE, lambda line: "" if _turns_the_page(line[0]) else line[0])
        if is_contents or is_at_top or page.is_index:
            node.body = _without_contents(node.body, 1 if is_contents or page.is_index else _SHORTEST_CONTENTS)
        held_links = before.text != node.body.text or any(links_in(node.typed))
        node.is_spent = is_contents or (page.is_index and not is_at_top and held_links)
    _prune(page.start)


def _without_contents(text: Source, least: int) -> Source:
    return text.sub(_LIST, lambda items: "\n" if _is_contents(items[0], least) else items[0]).sub(_CONTENTS_LINE, "")


def _prune(node: Node) -> None:
    for child in node.children:
        _prune(child)
    node.children = [child for child in node.children if not (child.is_spent and child.is_empty)]


def _turns_the_page(line: str) -> bool:
    words = [words for _, words in links_in(line)]
    rest = re.sub(r"</?md:\w+>|^\s*[-*+] ", "", without_links(line)).strip()
    is_bare = not re.search(r"\w", re.sub(r"(?i)next|previous|prev|&\w+;", "", rest))
    return bool(words) and is_bare and any(map(_TURNING.search, (*words, rest)))


def _is_contents(items: str, least: int) -> bool:
    """A list of links with nothing said about them, though a few items may only group the others."""
    lines = [line for line in items.split("\n") if line.strip()]
    linked = [line for line in lines if any(links_in(line))]
    is_bare = not any(
        re.search(r"[^\W\d_]{2}", re.sub(r"(?i)chapter|part", "", without_links(line))) for line in linked
    )
    groups = [line for line in lines if line not in linked]
    return is_bare and len(linked) >= max(least, 2 * len(groups)) and all(len(line.split()) < 7 for line in groups)
