"""What is typed under a handout's heading, parted into the players' page and what stays with the GM.

Structure decides, and doubt keeps a thing with the GM. Unless the GM plainly meant that, a warning says how to mend it.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from generator.common.errors import Problem, shorten
from generator.common.names import key
from generator.content.gm_labels import is_gm_label
from generator.content.markdown.nodes import (
    HEADINGS,
    LISTS,
    PARAGRAPHS,
    READ_ALOUD,
    Node,
    as_blocks,
    characters_of,
    cut,
    lines_of,
    only_child,
    paragraph,
    parsed_text,
    rewritten,
    walk,
    words_of,
)
from generator.content.markdown.outline import Division
from generator.content.model.base import REFERENCE
from generator.content.yaml.nodes import Fields, fields, scalar

_HAVE_SUBHEADINGS = ("poster", "newspaper")
_CORRESPONDENCE = ("to", "from", "date", "re", "subject")
_OWN_LABELS = {"poster": ("reward", "wanted"), "letter": _CORRESPONDENCE, "telegram": _CORRESPONDENCE}
_IN_THE_WRITERS_VOICE = ("dear", "dearest", "my dear", "my dearest", "i", "we")  # how a letter's sentences start
_LABEL = re.compile(
    r"[\W_]*((?:[^\s.,!?:(]+ ){0,4}[^\s.,!?:(]+(?: ?\([^()]*\))?) ?:(?![\d/])|[(\[]([^()\[\]]+)[)\]] *\w"
)
_CLAUSE_END = re.compile(r"[.!?:()\[\]]| [-–—] ")
_SIGNED = re.compile(r"(?:[–—]|--|-(?= )) ?(?=[^-])")
_ESCAPED = "\ue000"  # stands for a sign after a backslash, which ends no label
_RETYPE = "To put it on the handout, type its words as ordinary paragraphs."


@dataclass
class TypedHandout:
    """`reward` is the game's own word for one."""

    kind: str
    section: Division
    reward: str
    shown: list[Node] = field(default_factory=list)
    held: list[Node] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    def __post_init__(self) -> None:
        blocks = self.section.blocks
        is_one_quotation = len(quoted := [b for b in blocks if not _is_callout(b)]) == 1 and _is_quotation(quoted[0])
        self._sort([inner for b in blocks for inner in (b.children if is_one_quotation and b in quoted else [b])])
        for child in self.section.children:
            self._subsection(child, is_top=True)
        if self.held and not self.shown and not self.problems and self.kind != "map":
            self._warn(self.held[0], "All of this is the GM's, so the handout has only its title.", _RETYPE)

    def _subsection(self, section: Division, is_top: bool) -> None:
        assert section.heading
        is_the_gms = is_gm_label(section.name.partition(":")[0])
        if is_top and self.kind in _HAVE_SUBHEADINGS and not is_the_gms:
            self.shown.append(section.heading)
            self._sort(section.blocks)
            for child in section.children:
                self._subsection(child, is_top=False)
            return
        self.held += [section.heading, *section.with_children(section.children)]
        if not is_the_gms:
            cause = f'A {self.kind} has no heading like "{shorten(section.name)}", so all under it stays with the GM.'
            self._warn(section.heading, cause, "To put it on the handout, take the #s off that line.")

    def _sort(self, blocks: Sequence[Node]) -> None:
        at = 0
        while at < len(blocks):
            block, at = blocks[at], at + 1
            held = self._held_part(block)
            if not held:
                continue
            self.held += held
            takes_a_list = at < len(blocks) and blocks[at].kind in (*LISTS, "table")
            # A label with nothing after it heads whatever follows.
            end = at + 1 if takes_a_list else len(blocks) if _is_only_a_label(held[-1]) else at
            self.held += blocks[at:end]
            at = end

    def _held_part(self, block: Node) -> list[Node]:
        """Put what the players may have of a block on the handout, and return the rest."""
        if box := next((node for node in walk([block]) if node.kind in ("blockquote", "div", "pre", *HEADINGS)), None):
            if not _is_callout(box) and not is_gm_label(_CLAUSE_END.split(words_of([box]))[0]):
                self._warn(box, "A block or a quotation under a handout stays with the GM.", _RETYPE)
            return [block]
        if block.kind not in PARAGRAPHS:
            lines = (line for node in walk([block]) if node.kind in PARAGRAPHS for line in lines_of(node))
            if any(map(self._is_labelled, lines)):
                return [block]
            self._show([block])
            return []
        lines_here = lines_of(block)
        first = next((at for at, line in enumerate(lines_here) if self._is_labelled(line)), len(lines_here))
        self._show(as_blocks(node for line in lines_here[:first] for node in line))
        return as_blocks(node for line in lines_here[first:] for node in line)

    def _show(self, blocks: Sequence[Node]) -> None:
        def without_footnote(node: Node) -> list[Node]:
            if node.kind != "footnote":
                return [node]
            self.held += as_blocks(node.children)
            self._warn(node, "A footnote on a handout stays with the GM.", _RETYPE)
            return []

        self.shown += rewritten(blocks, without_footnote)

    def _is_labelled(self, line: Sequence[Node]) -> bool:
        """Say whether a line has a label that this kind of handout does not, and warn unless it is plainly the GM's."""
        text = words_of(rewritten(line, lambda node: [node.saying(_ESCAPED) if node.kind == "escaped" else node]))
        if any(map(is_gm_label, _CLAUSE_END.split(text)[: -1 if _CLAUSE_END.search(text) else 0])) or (
            line and line[0].kind in ("strong", "em") and is_gm_label(words_of(line[:1]))
        ):
            return True
        label = _label_of(line, text)
        own = (*_OWN_LABELS.get(self.kind, ()), key(self.reward))
        first_words = [" ".join(key(label).replace("'", " ").split()[:count]) for count in (1, 2)]
        if not label or key(label) in own or any(words in _IN_THE_WRITERS_VOICE for words in first_words):
            return False
        cause = f'"{shorten(label)}" is a label that a {self.kind} does not have, so this stays with the GM.'
        fix = "To put it on the handout, type a backslash before the colon, stop or bracket, as in PS\\: Come alone."
        self._warn(line[0], cause, f"{fix} To keep it without this warning, start it with GM note:")
        return True

    def _warn(self, node: Node, cause: str, fix: str) -> None:
        self.problems.append(Problem(cause, fix, self.section.place.at(node.line), warning=True))

    def as_fields(self, title: str) -> Fields:
        place, rest = self.section.place, list[Node]()
        handout = fields(place, kind=scalar(self.kind, place), title=scalar(title, place))
        blocks, signed = _without_signature(self.shown)
        for block in blocks:
            picture, italics = plain_picture(block), only_child(block, "em")
            may_be_subtitle = not rest and "subtitle" not in handout and (self.shown[1:] or self.kind == "map")
            if picture and "picture" not in handout:
                handout.update(fields(place, picture=scalar(picture, place.at(block.line))))
            elif italics and may_be_subtitle:
                handout.update(fields(place, subtitle=scalar(words_of([italics]), place)))
            else:
                rest.append(block)
        handout.update(fields(place, text=parsed_text(rest, place), signed=scalar(signed, place)))
        return handout


def plain_picture(block: Node) -> str:
    """Return the address of the picture that is the whole of a paragraph, unless it has a caption."""
    picture = only_child(block, "img")
    return picture.attrs["src"] if picture and not picture.attrs.get("title") else ""


def _is_callout(block: Node) -> bool:
    return block.attrs.get("callout", READ_ALOUD) != READ_ALOUD


def _is_quotation(block: Node) -> bool:
    return block.kind == "blockquote" and not block.attrs


def _label_of(line: Sequence[Node], text: str) -> str:
    """A label is a few words before a colon, words in brackets before more, or bold that ends in a colon or a stop."""
    start = words_of(line[:1]) if line and line[0].kind in ("strong", "em") else ""
    if start and text.startswith((f"{start.rstrip(':')}:", f"{start.rstrip('.')}. ")):
        return start.rstrip(".:")
    found = _LABEL.match(REFERENCE.sub(_ESCAPED, text))
    return found[1] or found[2] if found else ""


def _is_only_a_label(block: Node) -> bool:
    words = words_of([block])
    return block.kind in PARAGRAPHS and (is_gm_label(words) or (words.endswith(":") and words.count(":") == 1))


def _without_signature(blocks: Sequence[Node]) -> tuple[Sequence[Node], str]:
    """A last line that starts with a dash signs it. Markdown takes "- Jo" for a list of one."""
    last = blocks[-1] if blocks else paragraph(())
    if last.attrs.get("mark") == "-" and len(last.children) == 1 and len(last.children[0].children) == 1:
        return blocks[:-1], words_of(last.children)
    *above, line = lines_of(last)
    dash = _SIGNED.match(characters_of(line)) if last.kind in PARAGRAPHS else None
    if not dash:
        return blocks, ""
    return [*blocks[:-1], *as_blocks(node for one in above for node in one)], words_of(cut(line, dash.end())[1])
