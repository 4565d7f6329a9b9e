"""A page of Markdown as the keys of an adventure. Whatever follows no convention stays a section, as it was typed."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import dropwhile, takewhile
from pathlib import PurePosixPath
from textwrap import dedent

from generator.common.errors import Place, Problem, UserError
from generator.common.names import key
from generator.content.content_files import MARKDOWN_SUFFIXES, ContentFile
from generator.content.labels import Labels
from generator.content.model.adventures import HANDOUT_KINDS
from generator.content.model.base import REFERENCE, ROLL
from generator.content.table_files import table_nodes
from generator.content.yaml.nodes import Fields, Items, Raw, Scalar, fields, scalar
from generator.content.yaml.reader import decode, read_yaml
from generator.content.yaml.to_model import Findings

HEADING = re.compile(r" {0,3}(#{1,6})[ \t]+(.*?)(?:[ \t]+#+)?[ \t]*")
_UNDERLINE = re.compile(r" {0,3}(?:(={3,})|-{3,})[ \t]*")
_FENCE = re.compile(r" {0,3}(```|~~~)")
_NUMBERED = re.compile(r"([0-9]{1,3}[a-z]?|[A-Z][0-9]{0,2})(?:[.):]| [-–—]) +(.+)")
_ITEM = re.compile(r" ?(?:[-*+•]|([0-9]{1,3})[.)])[ \t]+(?:\[[ xX]?\] +)?(.*)")
_NAMED = re.compile(
    r"(?:\*\*(.+?)[.:,]?\*\*[.:,]?|([^:(*]{1,60}?)(?::|(?= \()| [-–—](?= )))\s*(?:[-–—] )?(.*)", re.DOTALL
)
_PICTURE = re.compile(r"!\[[^\]]*\]\(\s*<?([^()<>\"]+?)>?\s*\)")
_ITALIC = re.compile(r"([*_])([^*_].*)\1", re.DOTALL)
_ROLL = r"[0-9]*d[0-9]+(?: ?[-+−] ?[0-9]+\b)?"


@dataclass
class _Section:
    level: int
    heading: str
    place: Place
    lines: list[str] = field(default_factory=list)

    @property
    def body(self) -> Place:
        return self.place.at(self.place.line + bool(self.level))

    def text(self, lines: Sequence[str] | None = None) -> Scalar:
        return scalar("\n".join(self.lines if lines is None else lines), self.body)

    def parts(self, level: int) -> list["_Section"]:
        """What comes before its first heading of that level or above, and then each such section."""
        return _sections(self.lines, self.body, level)


def is_markdown(file_name: str) -> bool:
    return file_name.lower().endswith(MARKDOWN_SUFFIXES)


def outside_code(lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Each line that is not in a fenced block, with its index."""
    fence = ""
    for number, line in enumerate(lines):
        if opened := _FENCE.match(line):
            fence = "" if fence == opened[1] else fence or opened[1]
        elif not fence:
            yield number, line


def without_emphasis(text: str) -> str:
    return re.sub(r"(\*{1,3}|\b_{1,3})(\S(?:.*?\S)?)\1", r"\2", text)


def adventure_from_markdown(file: ContentFile, labels: Labels, findings: Findings) -> Fields | None:
    try:
        lines = re.split("\r\n|[\r\n]", decode(file.data, file.place.file))
    except UserError as error:
        findings.problems += error.problems
        return None
    start = Place(file.place.file, 1, lines)
    adventure, skipped = _front_matter(lines, start, findings)
    page = _Section(0, "", start.at(skipped + 1), lines[skipped:])
    if not adventure and not "".join(page.lines).strip():
        findings.problems.append(
            Problem("This file is empty, so it is skipped.", "Start it with: # Its title", start, True)
        )
        return None
    _, *headed = page.parts(6)
    # The first heading is the title if no other is as high, or if it is a top heading with nothing before it.
    is_titled = headed and (all(h.level > headed[0].level for h in headed[1:]) or (headed[0].level == 1))
    level = min((section.level for section in headed[bool(is_titled) :]), default=2)
    if is_titled and level == 1 and any(section.level == 2 for section in headed):
        level = 2
    intro, *sections = page.parts(level)
    if is_titled and "name" not in map(key, adventure):
        title = sections.pop(0)
        intro.lines += ["", *title.lines]
        _set(adventure, "name", scalar(title.heading, title.place))
    stem = PurePosixPath(file.name).stem.replace("-", " ").replace("_", " ")
    _set(adventure, "name", scalar(stem[:1].upper() + stem[1:], start))
    _read_intro(adventure, intro)
    for section in sections:
        _read_section(adventure, section, labels)
    return adventure


def _front_matter(lines: Sequence[str], start: Place, findings: Findings) -> tuple[Fields, int]:
    """An adventure's keys may be typed as YAML between two lines of ---. Gives them, and how many lines they take."""
    ends = (number for number, line in enumerate(lines[1:], 2) if line.rstrip() == "---")
    end = next(ends, 0) if lines[0].rstrip() == "---" and re.match(r"[\w ]+:|#", "".join(lines[1:2])) else 0
    file = read_yaml("\n".join(["", *lines[1 : end - 1]]).encode(), start.file) if end else None
    findings.problems += file.problems if file and file.root is not None else ()
    if not file or not isinstance(file.root, Fields):
        return fields(start), 0
    # Other programs call the name a title, and keep notes of their own here.
    named = {scalar("name", name.place) if key(name) == "title" else name: value for name, value in file.root.items()}
    adventure = fields(start)
    adventure.update({name: value for name, value in named.items() if key(name) not in ("tags", "aliases", "date")})
    return adventure, end


def _sections(lines: Sequence[str], place: Place, deepest: int) -> list[_Section]:
    sections, fence, skip = [_Section(0, "", place)], "", False
    for number, (line, below) in enumerate(zip(lines, [*lines[1:], ""], strict=True)):
        if opened := _FENCE.match(line):
            fence = "" if fence == opened[1] else fence or opened[1]
        level, heading = (len(found[1]), found[2]) if (found := HEADING.fullmatch(line)) else (0, "")
        underlined = (
            line.strip()[:1].isalnum()
            and not "".join(lines[max(0, number - 1) : number]).strip()
            and _UNDERLINE.fullmatch(below)
        )
        if underlined:
            level, heading = 1 if underlined[1] else 2, line.strip()
        if heading and 0 < level <= deepest and not fence:
            sections.append(
                _Section(level, re.sub(r"(\*\*?|__)(.+?)\1", r"\2", heading), place.at(place.line + number))
            )
            skip = bool(underlined)
        else:
            sections[-1].lines.append("" if skip else line)
            skip = False
    return sections


def _paragraphs(lines: Sequence[str]) -> list[str]:
    return [paragraph for paragraph in re.split(r"\n[ \t]*\n", "\n".join(lines).strip("\n")) if paragraph.strip()]


def _set(node: Fields, name: str, value: Raw) -> bool:
    """Unless it is set already."""
    if is_free := name not in map(key, node):
        node[scalar(name, value.place)] = value
    return is_free


def _append(node: Fields, name: str, place: Place, more: Iterable[Raw]) -> None:
    typed = next((typed for typed in node if key(typed) == name), scalar(name, place))
    earlier = node.get(typed, Items())
    if name == "tables" and isinstance(earlier, Fields):
        earlier = Items(table_nodes(earlier, name, Findings()))
    items = Items([*(earlier if isinstance(earlier, Items) else [earlier]), *more])
    items.place, node[typed] = place, items


def _read_intro(adventure: Fields, intro: _Section) -> None:
    rest: list[str] = []
    for paragraph in _paragraphs(intro.lines):
        place, bare = intro.body.find(paragraph.partition("\n")[0]), paragraph.strip()
        if (picture := _PICTURE.fullmatch(bare)) and _set(adventure, "map", scalar(picture[1], place)):
            continue
        if not rest and (italic := _ITALIC.fullmatch(bare)) and _set(adventure, "pitch", scalar(italic[2], place)):
            continue
        if rest or not (quote := _quoted(bare)) or not _set(adventure, "opening", scalar(quote, place)):
            rest.append(paragraph)
    if rest and not _set(adventure, "text", text := scalar("\n\n".join(rest), intro.body)):
        typed = next(name for name in adventure if key(name) == "text")
        adventure[typed] = scalar(f"{adventure[typed]}\n\n{text}", typed.place)


def _quoted(paragraph: str) -> str:
    lines = paragraph.splitlines()
    return (
        "\n".join(re.sub(r"^ *> ?", "", line) for line in lines)
        if all(line.lstrip().startswith(">") for line in lines)
        else ""
    )


def _read_section(adventure: Fields, section: _Section, labels: Labels) -> None:
    word, _, rest = (side.strip() for side in section.heading.partition(":"))

    def is_called(label: str, heading: str = section.heading) -> bool:
        return key(heading) in (key(label), key(labels(label)))

    if is_called("handout", word) and rest:  # Handout: Letter: To Nell
        word, _, rest = (side.strip() for side in rest.partition(":"))
        word, rest = (
            (word, rest)
            if any(is_called(k, word) for k in HANDOUT_KINDS)
            else ("letter", section.heading.partition(":")[2].strip())
        )
    kind = next((kind for kind in HANDOUT_KINDS if is_called(kind, word)), "")
    before, *children = section.parts(section.level + 1)
    if kind and (rest or kind != "map" or not "".join(_PICTURE.sub("", line) for line in section.lines).strip()):
        _append(adventure, "handouts", section.place, [_handout(kind, rest or word, section)])
    elif is_called("table", word) and rest and (listed := _listed(section)):
        _read_table(adventure, rest, section, *listed)
    elif children and (is_called("places") or all(_NUMBERED.fullmatch(child.heading) for child in children)):
        _append(adventure, "notes", section.place, [_note(section, before.text())])
        _append(adventure, "places", section.place, map(_place, children))
    elif _NUMBERED.fullmatch(section.heading):
        _append(adventure, "places", section.place, [_place(section)])
    elif is_called("countdown") and "ticks" not in map(key, adventure) and (listed := _listed(section)):
        _append(adventure, "notes", section.place, [_note(section, section.text([]))])
        _set(adventure, "countdown", scalar(listed[0], section.place))
        _append(adventure, "ticks", section.body, (scalar(text, place) for text, _, place in listed[1]))
    elif (name := next(filter(is_called, ("people", "foes")), "")) and (entries := _entries(section, labels)):
        _append(adventure, "notes", section.place, [_note(section, section.text([]))])
        _append(adventure, name, section.place, entries)
    else:
        _append(adventure, "notes", section.place, [_note(section, section.text())])


def _note(section: _Section, text: Scalar) -> Fields:
    return fields(section.place, name=scalar(section.heading, section.place), text=text)


def _place(section: _Section) -> Fields:
    numbered = _NUMBERED.fullmatch(section.heading)
    place = fields(section.place, name=scalar(numbered[2] if numbered else section.heading, section.place))
    if numbered:
        _set(place, "number", scalar(numbered[1], section.place))
    lines = list(dropwhile(lambda line: not line.strip(), section.lines))
    quote = list(takewhile(lambda line: line.lstrip().startswith(">"), lines))
    # A line straight under a quotation is more of it, unless it starts something else.
    if quote and not "".join(lines[len(quote) : len(quote) + 1]).strip()[:1].isalpha():
        _set(place, "read_aloud", scalar(_quoted("\n".join(quote)), section.body))
        lines = lines[len(quote) :]
    _set(place, "text", section.text(lines))
    return place


Listed = tuple[str, list[tuple[str, str, Place]]]


def _listed(section: _Section) -> Listed | None:
    """If it is one list, perhaps after some words: those, and each item with its typed number and its place."""
    words: list[str] = []
    items: list[tuple[list[str], str, Place]] = []
    for number, line in enumerate(section.lines):
        if item := _ITEM.fullmatch(line):
            items.append(([item[2]], item[1] or "", section.body.at(section.body.line + number)))
        elif HEADING.fullmatch(line) or (items and line[:1].strip() and not items[-1][0][-1].strip()):
            return None
        else:
            (items[-1][0] if items else words).append(line)
    texts = ((f"{lines[0]}\n{dedent(chr(10).join(lines[1:]))}".strip(), typed, place) for lines, typed, place in items)
    return ("\n".join(words).strip(), list(texts)) if items else None


def _read_table(
    adventure: Fields, name: str, section: _Section, words: str, items: list[tuple[str, str, Place]]
) -> None:
    rows = Items()
    is_counted = len({typed for _, typed, _ in items}) == len(items)
    for text, typed, place in items:
        named = re.fullmatch(r"\*\*(.+?)\*\*([.:,]?)\s*(.*)", text, re.DOTALL)
        title, rest = (named[1] + named[2], named[3]) if named else (text, "")
        title = (
            f"{typed}. {title}" if typed and is_counted and len(items) in (2, 3, 4, 6, 8, 10, 12, 20, 100) else title
        )
        rows.append(
            fields(place, name=scalar(re.sub(r"(\*\*?)(\S.*?)\1", r"\2", title), place), text=scalar(rest, place))
        )
    rows.place = section.place
    table = fields(section.place, name=scalar(name, section.place), text=scalar(words, section.body), entries=rows)
    _append(adventure, "tables", section.place, [table])


def _entries(section: _Section, labels: Labels) -> list[Fields]:
    """People or foes: a list in which each starts with a name, or a heading for each. Empty if it is neither."""
    before, *children = section.parts(section.level + 1)
    if children and not "".join(before.lines).strip():
        return [_entry(child.heading, child.text().strip(), child.place, labels) for child in children]
    words, items = _listed(section) or ("", [])
    entries = []
    for text, _, place in items:
        if only := REFERENCE.fullmatch(text):
            entries.append(fields(place, name=scalar(text if ROLL.fullmatch(only[1]) else only[1], place)))
        elif named := _NAMED.fullmatch(text):
            entries.append(_entry(named[1] or named[2], named[3], place, labels))
        elif len(text.split()) <= 4:
            entries.append(fields(place, name=scalar(text, place)))
    return entries if not words and len(entries) == len(items) else []


def _entry(name: str, text: str, place: Place, labels: Labels) -> Fields:
    """Numbers at the start of its text, as in "8 HP, armor 1, d6+1.", are its own."""
    entry = fields(place, name=scalar(name, place))
    hp, armor = (f"(?:{words}|{re.escape(labels(label))})" for label, words in (("hp", "hp"), ("armor", "armou?r")))
    damage = f"(?:damage|{re.escape(labels('damage'))})"
    facts = {
        "hp": rf"([0-9]+) ?{hp}\b|{hp}:? ?([0-9]+)",
        "armor": rf"([0-9]+) {armor}\b|{armor}:? ?([0-9]+)",
        "damage": rf"({_ROLL})(?: {damage})?|{damage}:? ?({_ROLL})",
    }
    rest, found = text.removeprefix("("), dict[str, str]()
    while match := next(
        (
            (field, m)
            for field, fact in facts.items()
            if field not in found and (m := re.match(rf"(?:{fact})(?: ?[.,;:·)]+\s*|\s*$|\s*\n)", rest, re.I))
        ),
        None,
    ):
        found[match[0]], rest = match[1][1] or match[1][2], rest[match[1].end() :]
    if "hp" in found and rest.count(")") <= rest.count("("):
        for field_name, value in found.items():
            _set(entry, field_name, scalar(value, place))
        text = rest
    _set(entry, "text", scalar(text, place))
    return entry


def _handout(kind: str, title: str, section: _Section) -> Fields:
    place = section.place
    handout = fields(place, kind=scalar(kind, place), title=scalar(title, place))
    rest: list[str] = []
    for number, paragraph in enumerate(paragraphs := _paragraphs(section.lines)):
        bare = paragraph.strip()
        if (picture := _PICTURE.fullmatch(bare)) and _set(
            handout, "picture", scalar(picture[1], place.find(picture[1]))
        ):
            continue
        if not rest and (italic := _ITALIC.fullmatch(bare)) and _set(handout, "subtitle", scalar(italic[2], place)):
            continue
        if number == len(paragraphs) - 1 and (signed := re.fullmatch(r"(?:[–—]|--) ?(.+)", bare)):
            _set(handout, "signed", scalar(signed[1], place))
        else:
            rest.append(paragraph)
    _set(handout, "text", scalar("\n\n".join(rest), section.body))
    return handout
