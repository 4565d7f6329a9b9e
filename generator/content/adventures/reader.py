"""A page of Markdown as an adventure. Whatever follows no convention stays a section, as it was typed."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import takewhile

from generator.common.errors import Place, Problem
from generator.common.names import closest, key
from generator.content.adventures import lists
from generator.content.adventures.files import adventure_in
from generator.content.adventures.handouts import TypedHandout, plain_picture
from generator.content.files.folder import GameFolder
from generator.content.markdown import blocks_of
from generator.content.markdown.linking import Linker
from generator.content.markdown.nodes import Node, is_quotation, only_child, paragraph, parsed_text, text_node, walk
from generator.content.markdown.outline import Division, MarkdownFile, cut_at_headings, doubts_in, name_from_file
from generator.content.markdown.reference_syntax import REFERENCE, ROLL
from generator.content.markdown.targets import Targets
from generator.content.model.adventures import HANDOUT_KINDS, Adventure
from generator.content.model.entries import Table
from generator.content.model.gm_labels import gm_label_in, is_gm_label
from generator.content.model.labels import Labels
from generator.content.model.settings import Settings
from generator.content.tables.in_text import adventures_table
from generator.content.yaml.nodes import Fields, Items, Raw, fields, scalar
from generator.content.yaml.reader import read_yaml
from generator.content.yaml.to_model import Findings

_NUMBERED = re.compile(r"([0-9]{1,3}[a-z]?|[A-Z][0-9]{0,2})(?:[.):]| [-–—]) +(.+)")
_COLON_OR_DASH = re.compile(r":| [-–—] ")
_LISTED = ("people", "foes", "places", "countdown")
_OTHER_WORDS = {
    "people": ("npcs", "cast", "characters", "dramatis personae"),
    "foes": ("monsters", "enemies", "creatures", "bestiary", "bad guys", "villains", "adversaries", "opponents"),
    "places": ("rooms", "locations", "scenes", "key"),
    "countdown": ("clock",),
    "map": ("players' map", "players map", "player map"),
}


class MarkdownReader:
    """`files` are all that may be linked to."""

    def __init__(
        self, folder: GameFolder, files: Sequence[MarkdownFile], settings: Settings, labels: Labels, findings: Findings
    ) -> None:
        self._settings, self._labels, self._findings = settings, labels, findings
        self._linker = Linker(folder, Targets(files), findings.problems, anchors=None)

    def adventure(self, file: MarkdownFile, to_model: Callable[[Fields], Adventure | None]) -> Adventure | None:
        keys = _front_matter(file, self._findings)
        self._findings.problems += doubts_in([file])
        if not keys and not file.blocks:
            fix = "Start it with: # Its title"
            self._findings.problems.append(Problem("This file is empty, so it is skipped.", fix, file.place, True))
            return None
        blocks = self._linker.linked(file, file.blocks)
        intro = _with_title_taken(cut_at_headings(blocks, file.place), keys)
        _set(keys, "name", scalar(name_from_file(file.stem), file.place))
        page = _AdventureKeys(keys, blocks, self._settings, self._labels, self._findings)
        page.intro(intro)
        for section in intro.children:
            page.section(section)
        adventure = to_model(keys)
        levels = {section.place.line: section.level for section in page.headed}
        more = {"heading_levels": levels, "body_line": file.front.lines.stop + 1}
        return adventure and adventure.model_copy(update=more | {"tables": (*adventure.tables, *page.tables)})


def _front_matter(file: MarkdownFile, findings: Findings) -> Fields:
    """Return those of the adventure's keys that are typed at the top of its file, as YAML."""
    front = file.front
    if not front.text.strip():
        return fields(file.place)
    typed = read_yaml(("\n" * front.lines.start + front.text).encode(), file.place.file, _judge_front_matter)
    findings.problems += typed.problems
    return _own_keys(typed.root, file.place)


def _judge_front_matter(root: Raw, findings: Findings) -> None:
    keys = _own_keys(root, root.place)
    _set(keys, "name", scalar("Untitled", root.place))
    adventure_in(keys, findings)


def _own_keys(root: Raw | None, place: Place) -> Fields:
    # Other programs call the name a title, and keep notes of their own here. A near miss is left to be reported.
    keys = fields(place)
    for name, value in root.items() if isinstance(root, Fields) else ():
        own = scalar("name", name.place) if key(name) == "title" else name
        if closest(own, Adventure.model_fields, 0.85):
            keys[own] = value
    return keys


def _with_title_taken(divisions: Sequence[Division], keys: Fields) -> Division:
    """Return the start of the page. Its first heading is the title if it is a top one, or if no other is as high."""
    intro, *sections = divisions
    if not sections:
        return intro
    first = sections[0]
    is_highest = all(other.level > first.level for other in sections[1:]) and not intro.says_something
    if first.level == 1 or is_highest:
        name = scalar(first.name, first.place)
        if _set(keys, "name", name) or key(str(_get(keys, "name"))) == key(name):
            intro.blocks, intro.children = intro.blocks + first.blocks, first.children + intro.children[1:]
    return intro


class _AdventureKeys:
    """Adds each section to the adventure's `keys`, or to `tables`."""

    def __init__(
        self, keys: Fields, blocks: Sequence[Node], settings: Settings, labels: Labels, findings: Findings
    ) -> None:
        self._keys, self._settings, self._labels, self._findings = keys, settings, labels, findings
        rolls = (ROLL.fullmatch(node.text.strip()) for node in walk(blocks) if node.kind == "reference")
        self._results = {key(roll["name"]) for roll in rolls if roll and roll["name"]}
        self.tables: list[Table] = []
        self.headed: list[Division] = []  # those whose headings are printed

    def intro(self, intro: Division) -> None:
        keys, rest = self._keys, list[Node]()
        for block in intro.blocks:
            place, italics = intro.place.at(block.line), only_child(block, "em")
            if (picture := plain_picture(block)) and _set(keys, "map", scalar(picture, place)):
                continue
            if not rest and italics and _set(keys, "pitch", parsed_text([paragraph(italics.children)], place)):
                continue
            if rest or not _is_read_aloud(block) or not _set(keys, "opening", parsed_text(block.children, place)):
                rest.append(block)
        if rest:
            name = next((name for name in keys if key(name) == "text"), scalar("text", intro.place.at(rest[0].line)))
            keys[name] = parsed_text([*blocks_of(str(keys.get(name, ""))), *rest], name.place)

    def section(self, section: Division, among: str = "") -> None:
        """Add a section and those under it. `among` is the convention that the heading above it names."""
        called, title = self._called(section.name)
        if self._handout(section, called, title, among):
            return
        is_table = called == "table" and title and self._table(section, title)
        if is_table or (called in _LISTED and self._list(section, called)):
            for child in section.children:
                self.section(child)
            return
        # Headings under it stay in its text, up to the first that means something.
        inside = list(takewhile(lambda child: not self._is_special(child, called), section.children))
        blocks = section.with_children(inside)
        if among == "places" or _NUMBERED.fullmatch(section.name):
            self._place(section, blocks)
        elif called == "handouts" and not blocks and all(map(self._has_kind, section.children)):
            self._note(section, [self._said("handout_apart")])
        else:
            self._note(section, blocks)
        for child in section.children[len(inside) :]:
            self.section(child, called)

    def _called(self, heading: str) -> tuple[str, str]:
        """Return the convention that a heading names, if any, and what follows its colon."""
        word, title, *_ = (side.strip() for side in (*_COLON_OR_DASH.split(heading, 1), ""))
        word = key(word.rstrip("0123456789").removesuffix("#"))
        if word in ("wanted poster", "missing poster", "reward poster"):
            return "poster", f"{heading.split()[0]} {title}".strip()
        for name in (*HANDOUT_KINDS, "handout", "handouts", "table", *_LISTED):
            if word in map(key, (name, self._labels(name), *_OTHER_WORDS.get(name, ()))):
                return name, title
        return "", ""

    def _has_kind(self, section: Division) -> bool:
        return self._called(section.name)[0] in HANDOUT_KINDS

    def _is_special(self, section: Division, among: str) -> bool:
        marked = (self._called(one.name)[0] or _NUMBERED.fullmatch(one.name) for one in section.everything())
        return among in ("places", "handouts") or any(marked)

    def _handout(self, section: Division, kind: str, title: str, among: str) -> bool:
        labels, is_named = self._labels, False
        if kind == "handout" and (inner := self._called(title))[0] in HANDOUT_KINDS:  # Handout 1: Letter: To Nell
            kind, title = inner
        elif kind == "handout" or (among == "handouts" and kind not in HANDOUT_KINDS):
            if is_gm_label(section.name):
                return False
            # The heading is then the GM's name for it, such as "The forged note", and stays on the GM's pages.
            words = re.findall(r"\w+", key(section.name))
            kind = next((k for k in HANDOUT_KINDS if k in words or key(labels(k)) in words), "letter")
            title, is_named = "", True
        elif key(section.name) in ("map", key(labels("map"))) and among != "handouts":  # the GM's own
            picture = len(section.blocks) == 1 and not section.children and plain_picture(section.blocks[0])
            return bool(picture) and _set(self._keys, "map", scalar(str(picture), section.place))
        if kind not in HANDOUT_KINDS:
            return False
        if aside := gm_label_in(title):
            title, is_named = title[: aside.start()].rstrip(",-–— "), True
        handout = TypedHandout(kind, section, labels("reward"))
        self._findings.problems += handout.problems
        if handout.held:
            marked = Node("div", (self._said("not_on_handout"), *handout.held), attrs={"class": "held-back"})
            self._note(section, [self._said("handout_apart"), marked])
        elif is_named:
            self._note(section, [self._said("handout_apart")])
        self._append("handouts", [handout.as_fields(title or labels(kind))], section.place)
        return True

    def _said(self, label: str) -> Node:
        return paragraph([text_node(self._labels(label))])

    def _table(self, section: Division, title: str) -> bool:
        found = adventures_table(title, section.blocks, section.place, self._settings, self._findings)
        if found:
            self.tables.append(found[0])
            self._rest(section, found[1])
        return bool(found)

    def _list(self, section: Division, called: str) -> bool:
        """Say whether it is a list of what its heading says. Its heading and first words stay, as a section."""
        found = lists.first_list(section.blocks)
        if called == "foes" and not found.items:
            found = lists.foe_lines(section.blocks)
        if called == "countdown":
            is_read, found = self._countdown(section, found), found._replace(before=())
        elif called == "places":
            is_read = self._numbered_places(section, found.items)
        else:
            is_read = self._entries(section, called, found.items)
        if is_read:
            self._note(section, found.before)
            self._rest(section, found.after)
        return is_read

    def _countdown(self, section: Division, found: lists.FoundList) -> bool:
        if not found.items or _get(self._keys, "ticks") or _get(self._keys, "countdown"):
            return False
        _set(self._keys, "countdown", parsed_text(found.before, section.place))
        ticks = [parsed_text(item.children, section.place.at(item.line)) for item in found.items]
        self._append("ticks", ticks, ticks[0].place)
        return True

    def _numbered_places(self, section: Division, items: Sequence[Node]) -> bool:
        names = [pair for item in items if "number" in item.attrs and (pair := lists.named(item))]
        if not items or len(names) < len(items):
            return False
        for item, (name, blocks) in zip(items, names, strict=True):
            self._place(Division(0, f"{item.attrs['number']}. {name}", section.place.at(item.line)), blocks)
        return True

    def _entries(self, section: Division, called: str, items: Sequence[Node]) -> bool:
        names = [pair for item in items if (pair := lists.named(item))]
        # "[[Wolf]]: three, at the gate" is about one of the game's own foes.
        has_mention = called == "foes" and any(blocks and REFERENCE.fullmatch(name) for name, blocks in names)
        if items and len(names) == len(items) and not has_mention:
            found = [(*pair, section.place.at(item.line)) for item, pair in zip(items, names, strict=True)]
        elif not items and section.children and not any(self._is_special(one, "") for one in section.children):
            found = [(child.name, child.with_children(child.children), child.place) for child in section.children]
            section.children = []
        else:
            return False
        entries = (lists.entry(self._entry_name(name), blocks, place, self._labels) for name, blocks, place in found)
        self._append(called, entries, section.place)
        return True

    def _entry_name(self, name: str) -> str:
        only = REFERENCE.fullmatch(name)
        is_link = only and not ROLL.fullmatch(only[1]) and key(only[1].partition(".")[0]) not in self._results
        return only[1].rpartition("|")[2] if only and is_link else name

    def _rest(self, section: Division, blocks: Sequence[Node]) -> None:
        """Add the words after a list as a section of their own, whose heading is not printed again."""
        if blocks:
            self._note(Division(0, section.name, section.place.at(blocks[0].line)), blocks)

    def _note(self, section: Division, blocks: Sequence[Node]) -> None:
        place = section.place
        self.headed.append(section)
        self._append("notes", [fields(place, name=scalar(section.name, place), text=parsed_text(blocks, place))], place)

    def _place(self, section: Division, blocks: Sequence[Node]) -> None:
        place, numbered = section.place, _NUMBERED.fullmatch(section.name)
        own: dict[str, Raw] = {"name": scalar(numbered[2] if numbered else section.name, place)}
        if numbered:
            own["number"] = scalar(numbered[1], place)
        if blocks and _is_read_aloud(blocks[0]):
            own["read_aloud"], blocks = parsed_text(blocks[0].children, place), blocks[1:]
        if blocks:
            own["text"] = parsed_text(blocks, place)
        self.headed.append(section)
        self._append("places", [fields(place, **own)], place)

    def _append(self, name: str, more: Iterable[Raw], place: Place) -> None:
        typed = next((typed for typed in self._keys if key(typed) == name), scalar(name, place))
        earlier = self._keys.get(typed, Items())
        items = earlier if isinstance(earlier, Items) else Items([earlier])
        items.extend(more)
        items.place, self._keys[typed] = typed.place, items


def _is_read_aloud(block: Node) -> bool:
    return is_quotation(block) and not any(node.kind == "embed" for node in block.children)


def _get(node: Fields, name: str) -> Raw | None:
    return next((value for typed, value in node.items() if key(typed) == name), None)


def _set(node: Fields, name: str, value: Raw) -> bool:
    """Set it unless it is set already, and say which."""
    if is_free := _get(node, name) is None:
        node[scalar(name, value.place)] = value
    return is_free
