"""What helps a reader around a website, and on paper gives way to the book's own contents and running heads."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from generator.common.errors import Place, Problem
from generator.common.names import key
from generator.content.book_markdown.addresses import LINK, WIKI_LINK
from generator.content.book_markdown.links import Targets, is_outside
from generator.content.book_markdown.outline import Node, Page, heading_words

_LINE = re.compile(r"^.*(?:\]\(<|\]\]).*\n?", re.MULTILINE)
_LIST = re.compile(r"(?:^[ \t]*+(?:[-*+]|[\d.]++\)?) .*\n*|^[ \t*_]*+\[.*\n*)++", re.MULTILINE)
_TURNING = re.compile(
    r"^\W*(?:[«‹←⬅◀↑⬆▲^]|&l(?:aquo|arr);|(?:next|prev|previous|back|top|home|up)\W*$|(?:next|prev|previous)(?: \w+)?:"
    r"|(?:back|return|go) to (?:the )?(?:top|index|(?:table of )?contents))|(?:[»›→➡▶]|&r(?:aquo|arr);)\W*$",
    re.IGNORECASE,
)
_CONTENTS = ("contents", "table of contents", "toc", "summary", "index", "chapters")
_CONTENTS_LINE = re.compile(
    r"^(?:[^\w\n]|md:b)*+(?:table of )?contents(?:[^\w\n]|md:b)*+$", re.IGNORECASE | re.MULTILINE
)
_ITEM = re.compile(r"^[\s*+\d.)-]+|(?<![\s.…\d])[\s.…\d]+$")  # its mark, and its page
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


def remove_navigation(page: Page, targets: Targets, contents_label: str, problems: list[Problem]) -> None:
    names = {key(node.name) for node in page.headings}

    def unless_contents(items: re.Match[str], place: Place) -> str:
        lines = [line for line in items[0].split("\n") if line.strip()]
        addresses = [address for address, _ in links_in(items[0])]
        pages = [targets.page(page, address) for address in addresses]
        below = [other for other in pages if other and other is not page and other.path.startswith(page.folder)]
        if _is_bare(lines) and (
            is_contents
            or (page.is_index and 2 * len(below) > len(pages))
            or (is_at_top and pages.count(page) == len(pages) >= _SHORTEST_CONTENTS)
        ):
            missing = (address for address, other in zip(addresses, pages, strict=True) if not other)
            problems.extend(targets.dead_link(address, place.find(address), len(problems)) for address in missing)
            return "\n"
        retyped = sum(key(heading_words(_ITEM.sub("", line))) in names for line in lines)
        return "\n" if is_contents and 2 * retyped > len(lines) else items[0]

    for node in (page.start, *page.headings):
        is_contents = page.is_listing or key(node.name.rstrip(":")) in (*_CONTENTS, key(contents_label))
        is_at_top = node is page.start or node is page.headings[0]
        before = node.body.sub(_LINE, lambda line: "" if _turns_the_page(line[0]) else line[0])
        is_contents = is_contents or (is_at_top and bool(_CONTENTS_LINE.search(before.text)))
        node.body = before.sub_at(_LIST, unless_contents).sub(_CONTENTS_LINE, "" if is_contents else r"\g<0>")
        held_links = before.text != node.body.text or any(links_in(node.typed))
        is_titled = node.level == 1 and is_at_top and not page.is_listing and key(node.name) not in _CONTENTS
        node.is_spent = not is_titled and (is_contents or (page.is_index and held_links))
    _prune(page.start)


def _prune(node: Node) -> None:
    for child in node.children:
        _prune(child)
    node.children = [child for child in node.children if not (child.is_spent and child.is_empty)]


def _turns_the_page(line: str) -> bool:
    words = [words for _, words in links_in(line)]
    rest = re.sub(r"</?md:\w+>|^\s*[-*+] ", "", without_links(line)).strip()
    is_bare = not re.search(r"\w", re.sub(r"(?i)next|previous|prev|&\w+;", "", rest))
    # An arrow before a lone link only means "see".
    return bool(words) and is_bare and any(map(_TURNING.search, (*words, rest.lstrip("→➡▶»›"))))


def _is_bare(lines: Sequence[str]) -> bool:
    """Whether they are links with nothing said about them, though a few may only group the others."""
    linked = [line for line in lines if any(links_in(line))]
    rests = (re.sub(r"(?i)chapter|part|md:\w+", "", without_links(line)) for line in linked)
    groups = [line for line in lines if not any(links_in(line))]
    has_words = any(re.search(r"[^\W\d_]{2}", rest) for rest in rests) or any(len(line.split()) > 6 for line in groups)
    return not has_words and len(linked) >= max(1, 2 * len(groups))
