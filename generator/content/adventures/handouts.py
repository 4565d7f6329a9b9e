"""What is typed under a handout's heading, parted into the players' page and what stays with the GM.

Structure decides, and doubt keeps a thing with the GM. Unless the GM plainly meant that, a warning says how to mend it.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from generator.common.errors import Problem, shorten
from generator.content.adventures.asides import is_greeting, label_in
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
from generator.content.model.gm_labels import is_gm_label, is_whole_gm_label
from generator.content.yaml.nodes import Fields, fields, scalar

_HAVE_SUBHEADINGS = ("poster", "newspaper")
_ARE_SENT = ("letter", "telegram")
_LONGEST_SIGNATURE = 6  # words; a longer line after a dash may be in the middle of a letter
_SIGNED = re.compile(r"(?:[–—]|--|-(?= )) ?(?=[^-])")
_POSTSCRIPT = re.compile(r"\W*(?:(?:P\.? ?)+S|N\.? ?B)\b", re.IGNORECASE)
_RETYPE = "To put it on the handout, type its words as ordinary paragraphs."
_NO_WARNING = "To keep it without this warning, start it with GM note:"


@dataclass
class TypedHandout:
    """`reward` is the game's own word for one."""

    kind: str
    section: Division
    reward: str
    shown: list[Node] = field(default_factory=list)
    held: list[Node] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    _has_ended: bool = False

    def __post_init__(self) -> None:
        self._sort(self._unquoted(self.section.blocks))
        for child in self.section.children:
            self._subsection(child, is_top=True)
        if self.held and not self.shown and not self.problems and self.kind != "map":
            self._warn(self.held[0], "All of this is the GM's, so the handout has only its title.", _RETYPE)

    def _unquoted(self, blocks: Sequence[Node]) -> Sequence[Node]:
        """Open a handout that is typed as one quotation. Hold all back if words beside it leave that in doubt."""
        theirs = [block for block in blocks if not _is_plainly_the_gms(block)]
        if len(theirs) == 1 and _is_quotation(theirs[0]):
            return [inner for block in blocks for inner in (block.children if block in theirs else [block])]
        for block in filter(_is_quotation, theirs):
            if block is theirs[0] or (self.kind in _ARE_SENT and _without_signature(block.children)[1]):
                cause = "Either this quotation or the words beside it may be the handout, so all stays with the GM."
                self._warn(block, cause, "Start each paragraph that is yours with GM note: Or take off the >s.")
                self.held += blocks
                return []
        return blocks

    def _subsection(self, section: Division, is_top: bool) -> None:
        assert section.heading
        is_the_gms = is_gm_label(section.name)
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
            takes_a_list = at < len(blocks) and blocks[at].kind in (*LISTS, "table")
            may_greet = self.kind == "letter" and not self.shown and not self.held and not takes_a_list
            if held := self._held_part(block, may_greet):
                # A label with nothing after it heads whatever follows.
                end = at + 1 if takes_a_list else len(blocks) if _is_only_a_label(held[-1]) else at
                self.held += [*held, *blocks[at:end]]
                at = end

    def _held_part(self, block: Node, may_greet: bool) -> list[Node]:
        """Put what the players may have of a block on the handout, and return the rest."""
        if box := next(filter(_is_a_box, walk([block])), None):
            if box is not block or not _is_plainly_the_gms(box):
                self._warn(box, "A block or a quotation under a handout stays with the GM, whole.", _RETYPE)
            return [block]
        if block.kind not in PARAGRAPHS:
            lines = [line for node in walk([block]) if node.kind in PARAGRAPHS for line in lines_of(node)]
            if any(self._is_labelled(line, is_beside_others=bool(lines[1:])) for line in lines):
                return [block]
            self._show([block])
            return []
        lines = lines_of(block)
        start = 1 if may_greet and is_greeting(lines[0]) else 0
        first = next((at for at in range(start, len(lines)) if self._is_labelled(lines[at])), len(lines))
        self._show(as_blocks(node for line in lines[:first] for node in line))
        return as_blocks(node for line in lines[first:] for node in line)

    def _show(self, blocks: Sequence[Node]) -> None:
        """Put the blocks on the handout. After a letter's signature or divider, only a postscript or a picture goes."""

        def without_footnote(node: Node) -> list[Node]:
            if node.kind != "footnote":
                return [node]
            self.held += as_blocks(node.children)
            self._warn(node, "A footnote on a handout stays with the GM.", _RETYPE)
            return []

        for block in blocks:
            if block.kind == "hr" and self.kind in _ARE_SENT:
                self._has_ended = True
            elif self._has_ended and not plain_picture(block) and not _POSTSCRIPT.match(words_of([block])):
                self.held.append(block)
                cause = f"A {self.kind} ends at its signature or at a divider, so this stays with the GM."
                self._warn(block, cause, f"To put it on the handout, move it above that. {_NO_WARNING}")
            else:
                self.shown += rewritten([block], without_footnote)
                signed = _without_signature([block])[1].split()
                self._has_ended |= self.kind in _ARE_SENT and 0 < len(signed) <= _LONGEST_SIGNATURE

    def _is_labelled(self, line: Sequence[Node], is_beside_others: bool = False) -> bool:
        """Say whether a line has a label that this kind of handout does not, and warn unless it is plainly the GM's."""
        label = label_in(line, self.kind, self.reward)
        if label and not label.is_the_gms:
            cause = f'"{shorten(label.words)}" may start a note of yours, so all that it heads stays with the GM.'
            fix = "To put it on the handout, type a backslash before the colon, stop or bracket, as in PS\\: Come."
            self._warn(line[0], cause, f"{fix} {_NO_WARNING}")
        elif label and (is_beside_others or not label.starts_the_line):
            cause = f'"{label.words}" is for the GM, so the rest of its line, list or table stays with the GM too.'
            self._warn(line[0], cause, "Give your note a paragraph of its own.")
        return bool(label)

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


def _is_plainly_the_gms(block: Node) -> bool:
    is_callout = block.attrs.get("callout", READ_ALOUD) != READ_ALOUD
    return is_callout or is_gm_label(words_of([block]))


def _is_quotation(block: Node) -> bool:
    return block.kind == "blockquote" and not block.attrs


def _is_a_box(node: Node) -> bool:
    return node.kind in ("blockquote", "div", "pre", *HEADINGS) or (node.kind == "p" and "block" in node.attrs)


def _is_only_a_label(block: Node) -> bool:
    words = words_of([block])
    return block.kind in PARAGRAPHS and (is_whole_gm_label(words) or (words.endswith(":") and words.count(":") == 1))


def _without_signature(blocks: Sequence[Node]) -> tuple[Sequence[Node], str]:
    """Return the blocks, and apart from them a last line that starts with a dash. "- Jo" is a list of one."""
    last = blocks[-1] if blocks else paragraph(())
    if last.attrs.get("mark") == "-" and len(last.children) == 1 and len(last.children[0].children) == 1:
        return blocks[:-1], words_of(last.children)
    *above, line = lines_of(last)
    dash = _SIGNED.match(characters_of(line)) if last.kind in PARAGRAPHS else None
    if not dash:
        return blocks, ""
    return [*blocks[:-1], *as_blocks(node for one in above for node in one)], words_of(cut(line, dash.end())[1])
