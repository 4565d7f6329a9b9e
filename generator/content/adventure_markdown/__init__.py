"""A page of Markdown as the keys of an adventure. Whatever follows no convention stays a section, as it was typed."""

import re
from collections.abc import Iterable, Sequence
from itertools import dropwhile, takewhile
from pathlib import PurePosixPath
from typing import Any, cast

from generator.common.errors import Place, Problem, UserError
from generator.common.names import closest, key
from generator.content.adventure_markdown import lists
from generator.content.adventure_markdown.sections import Section, flat_sections, nested, split_off_the_gms, unquoted
from generator.content.content_files import ContentFile
from generator.content.labels import Labels
from generator.content.model.adventures import HANDOUT_KINDS, Adventure
from generator.content.model.base import REFERENCE, ROLL
from generator.content.table_files import table_nodes
from generator.content.yaml.nodes import Fields, Items, Raw, Scalar, fields, scalar
from generator.content.yaml.reader import decode, read_yaml
from generator.content.yaml.to_model import Findings

_NUMBERED = re.compile(r"([0-9]{1,3}[a-z]?|[A-Z][0-9]{0,2})(?:[.):]| [-–—]) +(.+)")
_PICTURE = re.compile(r"!\[[^\]]*\]\(\s*<?([^()<>\"]+?)>?\s*\)")
_ITALIC = re.compile(r"([*_])([^*_](?:(?!\1).)*)\1", re.DOTALL)
_SIGNED = re.compile(r"(?:[–—]|--|-(?= )) ?([^-].*)")
_DEFINITION = re.compile(r" {0,3}(\[[^\[\]]+\]): ")  # of a footnote, or of a link's address
_PASTED_SPACE = re.compile(r"(?<!«)\xa0(?![:;!?»])")  # as from a web page, and not French punctuation
_OTHER_WORDS = {
    "people": ("npcs", "cast", "characters", "dramatis personae"),
    "foes": ("monsters", "enemies", "creatures", "bestiary", "bad guys", "villains", "adversaries", "opponents"),
    "places": ("rooms", "locations", "scenes", "key"),
    "countdown": ("clock",),
    "map": ("players' map", "players’ map", "players map", "player map"),
}


def adventure_from_markdown(file: ContentFile, labels: Labels, findings: Findings) -> Fields | None:
    try:
        lines = re.split("\r\n|[\r\n]", _PASTED_SPACE.sub(" ", decode(file.data, file.place.file)))
    except UserError as error:
        findings.problems += error.problems
        return None
    start = Place(file.place.file, 1, lines)
    adventure, skipped = _front_matter(lines, start, findings)
    if not adventure and not "".join(lines[skipped:]).strip():
        empty = Problem("This file is empty, so it is skipped.", "Start it with: # Its title", start, warning=True)
        findings.problems.append(empty)
        return None
    intro, *sections = flat_sections(lines[skipped:], start.at(skipped + 1))
    definitions = _take_definitions([intro, *sections])
    # The first heading is the title if it is a top heading, or if no other is as high.
    if sections and (sections[0].level == 1 or all(other.level > sections[0].level for other in sections[1:])):
        name = scalar(sections[0].heading, sections[0].place)
        is_titled = sections[0].level == 1 or not "".join(intro.lines).strip()
        if is_titled and (_set(adventure, "name", name) or key(str(_get(adventure, "name"))) == key(name)):
            intro.lines = [*intro.own_lines, "", *sections.pop(0).lines]
    stem = PurePosixPath(file.name).stem.replace("-", " ").replace("_", " ")
    _set(adventure, "name", scalar(stem[:1].upper() + stem[1:], start))
    reader = _Reader(adventure, labels, "\n".join(lines))
    reader.intro(intro)
    for section in nested(sections):
        reader.section(section)
    _add_definitions(adventure, definitions)
    return adventure


def _front_matter(lines: Sequence[str], start: Place, findings: Findings) -> tuple[Fields, int]:
    """An adventure's keys may be typed as YAML between two lines of ---. Gives them, and how many lines they take."""
    ends = (number for number, line in enumerate(lines[1:], 2) if line.rstrip() == "---")
    end = next(ends, 0) if lines[0].rstrip() == "---" and re.match(r"[\w -]+:|#", "".join(lines[1:2])) else 0
    file = read_yaml("\n".join(["", *lines[1 : end - 1]]).encode(), start.file) if end else None
    if not file or not isinstance(file.root, Fields):
        findings.problems += file.problems if file and re.match(r"[\w -]+:", lines[1]) else ()
        return fields(start), 0
    findings.problems += file.problems
    # Other programs call the name a title, and keep notes of their own here. A near miss is left to be reported.
    named = {scalar("name", name.place) if key(name) == "title" else name: value for name, value in file.root.items()}
    adventure = fields(start)
    adventure.update({name: value for name, value in named.items() if closest(name, Adventure.model_fields, 0.85)})
    return adventure, end


class _Reader:
    def __init__(self, adventure: Fields, labels: Labels, source: str) -> None:
        self._adventure, self._labels = adventure, labels
        rolls = (ROLL.fullmatch(inside.strip()) for inside in REFERENCE.findall(source))
        self._results = {key(roll["name"]) for roll in rolls if roll and roll["name"]}

    def intro(self, intro: Section) -> None:
        adventure, rest = self._adventure, list[str]()
        for paragraph in _paragraphs(intro.own_lines):
            place, bare = intro.body.find(paragraph.partition("\n")[0]), paragraph.strip()
            if (picture := _PICTURE.fullmatch(bare)) and self._set_map(picture[1], intro):
                continue
            if not rest and (italic := _ITALIC.fullmatch(bare)) and _set(adventure, "pitch", scalar(italic[2], place)):
                continue
            quote, after = _quotation(paragraph.split("\n"))
            if rest or not quote or after or not _set(adventure, "opening", scalar(quote, place)):
                rest.append(paragraph)
        if rest and not _set(adventure, "text", text := scalar("\n\n".join(rest), intro.body)):
            typed = next(name for name in adventure if key(name) == "text")
            adventure[typed] = scalar(f"{adventure[typed]}\n\n{text}", typed.place)

    def section(self, section: Section, among: str = "") -> None:
        """`among` is what the heading above it is called."""
        called, title = self._called(section.heading)
        if self._handout(section, called, title, among):
            return
        if called == "table" and title and (table := lists.table(title, section)):
            self._append("tables", [table[0]], section.place)
            self._rest(table[1], section)
        elif called in ("people", "foes", "places", "countdown") and self._list(section, called):
            pass
        else:
            # Headings under it stay in its text, up to the first that means something.
            inside = list(takewhile(lambda child: not self._is_special(child, called), section.children))
            lines = section.with_children(inside)
            if among == "places" or _NUMBERED.fullmatch(section.heading):
                self._place(section, lines)
            else:
                is_bare = called == "handouts" and not lines and all(map(self._has_kind, section.children))
                self._note(section, [self._labels("handout_apart")] if is_bare else lines)
            for child in section.children[len(inside) :]:
                self.section(child, called)
            return
        for child in section.children:
            self.section(child)

    def _called(self, heading: str) -> tuple[str, str]:
        """The convention that a heading names, if any, and what follows its colon."""
        word, _, title = (side.strip() for side in heading.partition(":"))
        word = key(re.sub(r" #?[0-9]+$", "", word))
        if word in ("wanted poster", "missing poster", "reward poster"):
            return "poster", f"{heading.split()[0]} {title}".strip()
        for name in (*HANDOUT_KINDS, "handout", "handouts", "table", "people", "foes", "places", "countdown"):
            if word in map(key, (name, self._labels(name), *_OTHER_WORDS.get(name, ()))):
                return name, title
        return "", ""

    def _has_kind(self, section: Section) -> bool:
        return self._called(section.heading)[0] in HANDOUT_KINDS

    def _is_special(self, section: Section, among: str) -> bool:
        marked = (self._called(s.heading)[0] or _NUMBERED.fullmatch(s.heading) for s in section.everything())
        return among in ("places", "handouts") or any(marked)

    def _handout(self, section: Section, kind: str, title: str, among: str) -> bool:
        lines, labels, is_named = section.with_children(section.children), self._labels, False
        if kind == "handout" and (inner := self._called(title))[0] in HANDOUT_KINDS:  # Handout 1: Letter: To Nell
            kind, title = inner
        elif kind == "handout" or (among == "handouts" and kind not in HANDOUT_KINDS):
            # The heading is then the GM's name for it, such as "The forged note", and stays on the GM's pages.
            words = re.findall(r"\w+", key(section.heading))
            kind = next((k for k in HANDOUT_KINDS if k in words or key(labels(k)) in words), "letter")
            title, is_named = "", True
        elif key(section.heading) in ("map", key(labels("map"))) and among != "handouts":  # the GM's own
            picture = _PICTURE.fullmatch("\n".join(lines).strip())
            return bool(picture and self._set_map(picture[1], section))
        if kind in HANDOUT_KINDS:
            lines, own = split_off_the_gms(lines)
            if is_named or any(own):
                self._note(section, [*own, "", labels("handout_apart")])
            self._append("handouts", [_handout(kind, title or labels(kind), section, lines)], section.place)
        return kind in HANDOUT_KINDS

    def _list(self, section: Section, called: str) -> bool:
        """Whether it is a list of what its heading says. Its heading and first words stay, as a section."""
        words, items, rest = lists.listed(section)
        if called == "foes" and not items:
            words, items, rest = lists.listed(section, lists.FOE_LINE)
        names = [pair for item in items if (pair := lists.named(item))]
        if called == "countdown":
            if not items or _get(self._adventure, "ticks"):
                return False
            _set(self._adventure, "countdown", section.text(words))
            words = []
            self._append("ticks", (scalar(item.text, item.place) for item in items), items[0].place)
        elif called == "places":
            if not items or len(names) < len(items) or not all(item.number.isdecimal() for item in items):
                return False
            for item, (name, text) in zip(items, names, strict=True):
                self._place(Section(0, f"{item.number}. {name}", item.place), text.split("\n"))
        elif items and len(names) == len(items) and not any(self._is_a_mention(called, *pair) for pair in names):
            entries = (self._entry(name, text, item.place) for item, (name, text) in zip(items, names, strict=True))
            self._append(called, entries, section.place)
        elif not items and section.children and not any(self._is_special(c, "") for c in section.children):
            for child in section.children:
                text = "\n".join(child.with_children(child.children))
                self._append(called, [self._entry(child.heading, text, child.place)], section.place)
            section.children = []
        else:
            return False
        self._note(section, words)
        self._rest(rest, section)
        return True

    def _is_a_mention(self, called: str, name: str, text: str) -> bool:
        """As in "[[Wolf]]: three, at the gate", which is about the game's own."""
        return called == "foes" and bool(text and REFERENCE.fullmatch(name))

    def _entry(self, name: str, text: str, place: Place) -> Fields:
        only = REFERENCE.fullmatch(name)
        is_link = only and not ROLL.fullmatch(only[1]) and key(only[1].partition(".")[0]) not in self._results
        return lists.entry(only[1].rpartition("|")[2] if only and is_link else name, text, place, self._labels)

    def _rest(self, rest: Section, of: Section) -> None:
        """Words after a list are a section whose name stands on an earlier line, so it is not printed again."""
        if rest.own_lines:
            self._note(of, rest.own_lines, rest.place)

    def _note(self, section: Section, lines: Sequence[str], start: Place | None = None) -> None:
        name, text = scalar(section.heading, section.place), scalar("\n".join(lines).strip("\n"), start or section.body)
        note = fields(start or section.place, text=text)
        _set(note, "name", name)
        self._append("notes", [note], section.place)

    def _place(self, section: Section, lines: Sequence[str]) -> None:
        numbered = _NUMBERED.fullmatch(section.heading)
        quote, rest = _quotation(lines)
        values = {"name": section.heading, "read_aloud": quote, "text": "\n".join(rest).strip("\n")}
        values |= {"number": numbered[1], "name": numbered[2]} if numbered else {}
        place = fields(section.place, **{name: scalar(text, section.place) for name, text in values.items() if text})
        self._append("places", [place], section.place)

    def _set_map(self, name: str, section: Section) -> bool:
        return _set(self._adventure, "map", scalar(name, section.place.find(name)))

    def _append(self, name: str, more: Iterable[Raw], place: Place) -> None:
        typed = next((typed for typed in self._adventure if key(typed) == name), scalar(name, place))
        earlier = self._adventure.get(typed, Items())
        if name == "tables" and isinstance(earlier, Fields):
            earlier = Items(table_nodes(earlier, name, Findings()))
        items = earlier if isinstance(earlier, Items) else Items([earlier])
        items.extend(more)
        items.place, self._adventure[typed] = typed.place, items


def _handout(kind: str, title: str, section: Section, lines: Sequence[str]) -> Fields:
    place, rest = section.place, list[str]()
    handout = fields(place, kind=scalar(kind, place), title=scalar(title, place))
    # A handout is often typed as one quotation.
    quote, after = _quotation(lines)
    for number, paragraph in enumerate(paragraphs := _paragraphs(quote.split("\n") if quote and not after else lines)):
        bare = paragraph.strip()
        if (picture := _PICTURE.fullmatch(bare)) and _set(handout, "picture", scalar(picture[1], place.find(bare))):
            continue
        is_first = not rest and (len(paragraphs) > 1 or kind == "map")
        if is_first and (italic := _ITALIC.fullmatch(bare)) and _set(handout, "subtitle", scalar(italic[2], place)):
            continue
        above, _, last = paragraph.rpartition("\n")
        is_in_a_list = last.startswith("- ") and any(
            line.startswith("- ") for line in "\n".join([*rest, above]).split("\n")
        )
        if number == len(paragraphs) - 1 and not is_in_a_list and (signed := _SIGNED.fullmatch(last.strip())):
            _set(handout, "signed", scalar(signed[1], place))
            paragraph = above
        rest.append(paragraph)
    _set(handout, "text", scalar("\n\n".join(rest).strip("\n"), section.body))
    return handout


def _take_definitions(sections: Sequence[Section]) -> dict[str, str]:
    """Footnotes and addresses are often typed at the end. Those that are used are taken out, by their labels."""
    used = "\n".join(_DEFINITION.sub("", line) for section in sections for line in section.lines).casefold()
    taken: dict[str, str] = {}
    for section in sections:
        label = ""
        for number, line in enumerate(section.lines):
            if (found := _DEFINITION.match(line)) or not line.startswith((" ", "\t")):
                label = found[1].casefold() if found and found[1].casefold() in used else ""
            if label:
                taken[label], section.lines[number] = f"{taken.get(label, '')}\n{line}", ""
    return taken


def _add_definitions(node: Items | Fields, definitions: dict[str, str]) -> None:
    """Each goes after every text that uses it, since each text is read by itself."""
    for at, child in list(node.items() if isinstance(node, Fields) else enumerate(node)) if definitions else ():
        if not isinstance(child, Scalar):
            _add_definitions(child, definitions)
        elif needed := "".join(text for label, text in definitions.items() if label in child.casefold()):
            cast(Any, node)[at] = scalar(f"{child}\n{needed}", child.place)


def _quotation(lines: Sequence[str]) -> tuple[str, list[str]]:
    """The one that the lines start with, if they do, and the lines after it."""
    lines = list(dropwhile(lambda line: not line.strip(), lines))
    if not lines or not lines[0].lstrip().startswith(">"):
        return "", lines
    # A line straight under a quotation is more of it, unless it starts something else.
    quote = list(takewhile(lambda line: line.lstrip().startswith(">") or line[:1].islower(), lines))
    return "\n".join(map(unquoted, quote)).strip(), lines[len(quote) :]


def _paragraphs(lines: Sequence[str]) -> list[str]:
    return [paragraph for paragraph in re.split(r"\n[ \t]*\n", "\n".join(lines).strip("\n")) if paragraph.strip()]


def _get(node: Fields, name: str) -> Raw | None:
    return next((value for typed, value in node.items() if key(typed) == name), None)


def _set(node: Fields, name: str, value: Raw) -> bool:
    """Unless it is set already."""
    if is_free := _get(node, name) is None:
        node[scalar(name, value.place)] = value
    return is_free
