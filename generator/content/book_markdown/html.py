"""HTML in a book's files, as the Markdown that is nearest to it. None of it ever reaches a page."""

import html
import re
from collections.abc import Iterator

from generator.common.errors import Place, Problem
from generator.content.book_markdown.source import Source
from generator.content.markdown.styles import styled

ANCHOR = re.compile(r"\{#([^\s{}]+)[^{}\n]*\}")
_FLAGS = re.IGNORECASE | re.DOTALL
_ATTRIBUTES = r"""(?:\s++[\w:-]++(?:\s*+=\s*+(?:"[^"]{0,999999}+"|'[^']{0,999}+'|[^\s"'<>]++))?+)*+\s*+/?"""
_ATTRIBUTE = re.compile(r"""([\w:-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'<>]+))""")
_STYLES = {
    **dict.fromkeys(("b", "strong", "mark", "dt", "summary"), "b"),
    **dict.fromkeys(("i", "em", "cite", "dfn", "var", "figcaption"), "i"),
    **dict.fromkeys(("s", "del", "strike"), "s"),
    **dict.fromkeys(("code", "kbd", "tt", "samp"), "code"),
    **{tag: tag for tag in ("u", "sub", "sup")},
}
_BLOCKS = (
    "address|article|aside|blockquote|body|caption|center|dd|details|div|dl|dt|figcaption|figure|footer|h[1-6]|header|"
    "html|main|nav|p|pre|section|summary|table|tr"
)
_OTHERS = (
    "a|abbr|big|button|col|colgroup|font|hr|img|input|ins|label|li|link|meta|nobr|ol|picture|q|small|source|span|"
    "tbody|td|tfoot|th|thead|time|ul|wbr"
)
_SYMBOLS = re.compile("font|icon|glyph|symbol|dice", re.IGNORECASE)  # the class of signs that a site has a typeface for
_MOST_SPANNED = 50
_DEEPEST = 4


def _element(tags: str) -> re.Pattern[str]:
    """One with no other of its kind inside it."""
    return re.compile(rf"<({tags})({_ATTRIBUTES})>((?:(?!</?\1[\s>]).)*+)</\1\s*>", _FLAGS)


_COMMENT = re.compile(r"<!--(?:(?!<!--|-->).)*+-->|<!doctype[^<>]*>|<\?xml[^<>]*>", _FLAGS)
_UNPRINTED = _element("script|style|head|iframe|video|audio|object|svg|noscript|template")
_TAG = re.compile(rf"<(/?)({_BLOCKS}|{_OTHERS}|{'|'.join(_STYLES)})({_ATTRIBUTES})>", _FLAGS)
_SPAN, _LINK, _TABLE, _BOX = map(_element, ("span", "a", "table", "blockquote|aside"))
_HEADING, _CAPTION, _CODE = map(_element, ("h[1-6]", "caption", "pre"))
# However badly its attributes are typed, or its words would be lost.
_ROW, _CELL = (re.compile(rf"<({tags})({_ATTRIBUTES}|\s[^<>]*+)>", _FLAGS) for tags in ("tr", "td|th"))


def without_html(source: Source, problems: list[Problem]) -> Source:
    def unprinted(match: re.Match[str], place: Place) -> str:
        if (tag := match[1].lower()) not in ("style", "head"):
            fix = "Delete it, or show a picture in its place."
            problems.append(Problem(f"<{tag}> cannot be printed, so it is left out.", fix, place, warning=True))
        return ""

    if "<" not in source.text:
        return source
    source = source.sub(_COMMENT, "").sub_at(_UNPRINTED, unprinted)
    source = source.sub(_CODE, lambda match: "\n\n" + _TAG.sub("", match[3]).strip().replace("\n", "<br>\n") + "\n\n")
    source = source.sub(_SPAN, _span).sub(_LINK, _link).sub(_HEADING, _heading)
    for _ in range(_DEEPEST):
        source = source.sub(_TABLE, _table).sub(_BOX, _box)
    return source.sub(_TAG, _Tags().replace)


def _attributes(typed: str) -> dict[str, str]:
    return {name.lower(): html.unescape("".join(values)) for name, *values in _ATTRIBUTE.findall(typed)}


def _anchor(attributes: dict[str, str]) -> str:
    name = "-".join((attributes.get("id") or attributes.get("name", "")).split())
    return anchor if ANCHOR.fullmatch(anchor := f"{{#{name}}}") else ""


def _span(match: re.Match[str]) -> str:
    """A class in plain words, such as "spell" or "game-term", sets its words apart."""
    attributes, words = _attributes(match[2]), match[3]
    kind, style = attributes.get("class", ""), attributes.get("style", "")
    if _SYMBOLS.search(kind) and re.fullmatch(r"[\w+−-]{1,6}", words):
        words = "".join(styled("kbd", sign.replace("-", "−")) for sign in words)
    elif re.search("font-weight: *(bold|[6-9])", style) or kind == "bold":
        words = styled("b", words)
    elif "italic" in style or (
        re.fullmatch("[a-z]{4,}(?:[-_][a-z]+)?", kind) and not re.search(r"^[*_]|\n\s*\n", words)
    ):
        words = styled("i", words)
    return _anchor(attributes) + words


def _link(match: re.Match[str]) -> str:
    attributes, words = _attributes(match[2]), match[3]
    if "href" in attributes and words.strip():
        words = f"[{' '.join(words.split())}](<{_address(attributes['href'])}>)"
    return _anchor(attributes) + words


def _address(typed: str) -> str:
    return re.sub(r"[<>\n]", "", typed)


def _heading(match: re.Match[str]) -> str:
    words = f"{' '.join(match[3].split())} {_anchor(_attributes(match[2]))}"
    return styled("b", words) if _is_inside(match) else f"\n\n{'#' * int(match[1][1])} {words}\n\n"


def _box(match: re.Match[str]) -> str:
    inside = _TAG.sub(_Tags().replace, re.sub(r"(?m)^[ \t]+(?![-*+\d \t])", "", match[3])).strip()
    return inside if _is_inside(match) else "\n\n>\n> " + inside.replace("\n", "\n> ") + "\n\n"


def _is_inside(match: re.Match[str]) -> bool:
    """Whether it is in a row of a table, or in another line that cannot be cut."""
    return bool(re.match(r"\s*(?:[|>]|#+ |[-*] )", _line_before(match)))


def _line_before(match: re.Match[str]) -> str:
    return match.string[max(0, match.start() - 2_000) : match.start()].rpartition("\n")[2]


def _table(match: re.Match[str]) -> str:
    box = "".join(re.findall(r"^(?: *>)+ ?", _line_before(match)))
    inside = re.sub(r"\n(?: *>)+", "\n", match[3]) if box else match[3]
    captions = [styled("b", _on_one_line(caption[3])) for caption in _CAPTION.finditer(inside)]
    before, *typed = _ROW.split(_CAPTION.sub("", inside))[::3]
    captions += filter(None, (_on_one_line(_CELL.split(row)[0]) for row in (before, *typed)))  # words in no cell
    rows = list(_rows([before, *typed] if _CELL.search(before) else typed))
    if not rows:
        return match[3]
    across = max(len(cells) for cells, _ in rows)
    head = rows.pop(0)[0] if rows[0][1] else []
    body = ([styled("b", cell) if is_head and cell else cell for cell in cells] for cells, is_head in rows)
    lines = (
        "| " + " | ".join([*cells, *[""] * (across - len(cells))]) + " |" for cells in (head, ["---"] * across, *body)
    )
    return "\n\n".join(["", *captions, "\n".join(lines), ""]).replace("\n", f"\n{box}")


def _rows(typed: list[str]) -> Iterator[tuple[list[str], bool]]:
    """Each with whether it holds headings. A cell that spans rows is repeated in each."""
    above: dict[tuple[int, int], str] = {}
    for number, row in enumerate(typed):
        _, *pieces = _CELL.split(row)
        cells: list[str] = []
        is_head = all(tag.lower() == "th" for tag in pieces[::3])
        for attributes, words in zip(map(_attributes, pieces[1::3]), map(_on_one_line, pieces[2::3]), strict=True):
            while (number, len(cells)) in above:
                cells.append(above[number, len(cells)])
            spans = (attributes.get(name, "") for name in ("rowspan", "colspan"))
            down, along = (min(int(span[:3]), _MOST_SPANNED) if span.isdecimal() else 1 for span in spans)
            for cell in (words, *[""] * (along - 1)):
                above |= {(number + step, len(cells)): cell * (not is_head) for step in range(1, down)}
                cells.append(cell)
        while (number, len(cells)) in above:
            cells.append(above[number, len(cells)])
        if cells:
            yield cells, is_head


def _on_one_line(cell: str) -> str:
    paragraphs = re.split(r"\n\s*\n|\n(?= *(?:- |\d+\. |\|))", _TAG.sub(_Tags().replace, cell))
    return re.sub(r"(?<!\\)\|", r"\\|", "<br>".join(" ".join(text.split()) for text in paragraphs if text.strip()))


class _Tags:
    """Those that can be replaced one at a time."""

    def __init__(self) -> None:
        self._lists: list[str] = []  # the mark of each that is open

    def replace(self, match: re.Match[str]) -> str:
        closes, tag, attributes = bool(match[1]), match[2].lower(), _attributes(match[3])
        if match[2].istitle() and not attributes and len(tag) > 1 and f"</{match[2]}>" not in match.string:
            return match[0]  # a blank to fill in, such as <Time>
        inside = _is_inside(match)
        gap = (" " if inside else "\n\n") if re.fullmatch(_BLOCKS, tag) else ""
        if tag in _STYLES:
            opening, closing = styled(_STYLES[tag], "\0").split("\0")
            return closing + gap if closes else gap + opening
        match tag:
            case "ul" | "ol":
                self._lists = self._lists[:-1] if closes else [*self._lists, "- " if tag == "ul" else "1. "]
                return "\n\n" * (len(self._lists) == (not closes) and not inside)
            case "li" if not closes:
                *outer, mark = self._lists[:_DEEPEST] or ["- "]
                return "<br>• " if inside else f"\n{' ' * len(''.join(outer))}{mark}"
            case "p" if self._lists:
                return " " * closes
            case "img":
                words = re.sub(r"[\[\]\s]+", " ", attributes.get("alt", ""))
                return f"![{words}](<{_address(attributes.get('src', ''))}>)"
            case "hr":
                return " " if inside else "\n\n***\n\n"
            case "input":
                return "\\[ \\]" if attributes.get("type") == "checkbox" else "______"
            case "q":
                return '"'
            case "td" | "th":
                return " "
        return gap + _anchor(attributes) + gap
