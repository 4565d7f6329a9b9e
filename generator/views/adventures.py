"""An adventure as a run of blocks, in the order that they are printed, each with the foes that it brings in."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, groupby, pairwise
from typing import NamedTuple

from generator.common.errors import Mistake, Place
from generator.content.game import Game
from generator.content.markdown import blocks_of
from generator.content.markdown.nodes import HEADINGS, Node, parsed_text
from generator.content.markdown.reference_syntax import REFERENCE
from generator.content.model.adventures import Adventure, Scene
from generator.content.model.base import Part
from generator.content.model.entries import Entry, Table
from generator.content.model.prose import Section
from generator.content.references import Embed, Link, Reference, resolve

_TOP = 3  # A heading inside a block has this level.


class Foe(NamedTuple):
    entry: Entry
    in_full: bool  # If not, it has only its numbers, since the rest is printed elsewhere.


class AdventureText(NamedTuple):
    """Prose as far as its next heading."""

    text: str
    level: int
    foes: tuple[Foe, ...]


@dataclass(frozen=True)
class AdventureBlock:
    kind: str  # It is the adventure's key that the block comes from.
    heading: str = ""  # Only a kind whose heading was not typed has one.
    parts: Sequence[Part] = ()
    number: str = ""  # Only a place has one.
    depth: int = 1  # It is that of a section's heading, or 0 if the section only goes on from a list.
    passages: Sequence[AdventureText] = ()
    foes: Sequence[Foe] = ()

    @property
    def every_foe(self) -> list[Foe]:
        """The block's own foes, and those of its passages."""
        return [*self.foes, *(foe for passage in self.passages for foe in passage.foes)]


def outline(game: Game, adventure: Adventure) -> list[AdventureBlock]:
    """Return the adventure's blocks. `game` is the one that knows this adventure."""
    return list(_Outliner(game, adventure).blocks())


def _listed_foes(game: Game, adventure: Adventure) -> list[Entry]:
    """Return the adventure's foes.

    One with no numbers or text is the game's own of that name, with whatever the adventure adds to it.
    """

    def whole(foe: Entry) -> Entry:
        if foe.hp is not None or foe.text or not (known := game.lookup.entry(foe.name)):
            return foe
        own = {name: getattr(foe, name) for name in foe.model_fields_set - {"name", "table"}}
        return known.model_copy(update=own | {"details": {**known.details, **foe.details}})

    return [whole(foe) for foe in adventure.foes]


def _has_numbers_in_text(foe: Entry) -> bool:
    return foe.hp is None or (not foe.damage and bool(re.search(r"d\d", foe.text)))


def _starts_with_a_heading(blocks: Sequence[Node]) -> bool:
    """Say whether the blocks start with a heading. Words in bold, or a box, will do for one."""
    if not blocks:
        return False
    first = blocks[0]
    return first.kind in (*HEADINGS, "blockquote") or (bool(first.children) and first.children[0].kind == "strong")


class _Outliner:
    def __init__(self, game: Game, adventure: Adventure) -> None:
        self._game, self._adventure = game, adventure
        self._listed = dict(zip(adventure.foes, _listed_foes(game, adventure), strict=True))
        self._described = {entry.name for entry in (*self._listed.values(), *adventure.people)}
        self._place_numbers = count(1)
        self._top_level = min(filter(None, (adventure.heading_levels or {}).values()), default=0)
        named = (entry for place in adventure.places for entry in self._entries(self._named_in(place)))
        self._marks_its_foes = any(map(self._is_foe, named))

    def blocks(self) -> Iterator[AdventureBlock]:
        yield from self._opening_blocks()
        for (kind, is_headed), group in groupby(self._in_order(), lambda pair: (pair[0], self._is_headed(*pair))):
            parts = [part for _, part in group]
            heading = "" if is_headed or kind in ("notes", "tables") else self._game.labels(kind)
            if kind in ("people", "foes", "endings", "countdown"):
                yield self._list_block(kind, heading, parts)
            else:
                yield self._own_block(kind, heading, parts[0])
                yield from (self._own_block(kind, "", part) for part in parts[1:])

    def _opening_blocks(self) -> Iterator[AdventureBlock]:
        adventure, t = self._adventure, self._game.labels
        if adventure.opening:
            yield AdventureBlock("opening", t("read_aloud"), foes=self._new_foes([adventure.opening]))
        if adventure.text:
            # With no heading, it would seem to be part of what is read aloud.
            needs_heading = adventure.opening and not _starts_with_a_heading(blocks_of(adventure.text))
            heading = t("not_read_aloud") if needs_heading else ""
            yield AdventureBlock("text", heading, passages=self._passages(adventure.text))

    def _list_block(self, kind: str, heading: str, parts: Sequence[Part]) -> AdventureBlock:
        """Return one block for all of the parts, which are listed together."""
        if kind == "countdown":
            texts = [self._adventure.countdown, *self._adventure.ticks]
        else:
            texts = [text for part in parts for _, text in part.texts()]
        return AdventureBlock(kind, heading, parts, foes=self._new_foes(texts))

    def _own_block(self, kind: str, heading: str, part: Part) -> AdventureBlock:
        """Return the block of a place, a section or a table."""
        if isinstance(part, Scene):
            number = str(next(self._place_numbers))
            named = self._named_in(part) if self._marks_its_foes else self._mentioned_in(part)
            return AdventureBlock(kind, heading, [part], part.number or number, foes=self._foes(named))
        if isinstance(part, Section):
            return AdventureBlock(kind, heading, [part], depth=self._depth(part), passages=self._passages(part.text))
        texts = [text for row in part.parts() for _, text in row.texts()]
        return AdventureBlock(kind, heading, [part], foes=self._new_foes(texts))

    def _depth(self, section: Section) -> int:
        top = self._top_level
        level = (self._adventure.heading_levels or {}).get(self._line("notes", section), top)
        if level > top:
            return 2
        return 1 if level == top else 0

    def _named_in(self, place: Scene) -> list[str]:
        return [*(f"[[{name}]]" for name in place.foes), *(text for _, text in place.texts())]

    def _mentioned_in(self, place: Scene) -> list[str]:
        """Return a reference to each of the adventure's foes whose name stands in plain words in the place's texts."""
        text = " ".join(text for _, text in place.texts())
        names = (foe.name for foe in self._listed)
        return [f"[[{name}]]" for name in names if re.search(rf"\b{re.escape(name)}(e?s)?\b", text, re.IGNORECASE)]

    def _in_order(self) -> list[tuple[str, Part]]:
        """Return each part with its kind, in the order that they are printed.

        Tables that a text embeds are left out.
        """
        adventure = self._adventure
        texts = (text for part in adventure.parts() for _, text in part.texts())
        placed = {found.target for found in self._references(texts) if isinstance(found, Embed)}
        kinds: dict[str, Iterable[Part]] = {
            "people": adventure.people,
            "countdown": [adventure] if adventure.countdown or adventure.ticks else [],
            "places": adventure.places,
            "foes": self._listed.values(),
            "endings": adventure.endings,
            "notes": adventure.notes,
            "tables": (table for table in adventure.tables if table not in placed),
        }
        pairs = [(kind, part) for kind, parts in kinds.items() for part in parts]
        return sorted(pairs, key=lambda pair: self._line(*pair))

    def _line(self, kind: str, part: Part) -> int:
        """Return the part's line among a page's Markdown. YAML has an order of its own, so all of that is at 0."""
        place = part.where("ticks" if kind == "countdown" else "")
        return place.line if place and 0 < self._adventure.body_line <= place.line else 0

    def _is_headed(self, kind: str, part: Part) -> bool:
        """Say whether the part is in Markdown, where the heading that was typed above it is a section of its own."""
        return self._line(kind, part) > 0

    def _passages(self, text: str) -> list[AdventureText]:
        """Return the text in passages. One that names foes is cut at its headings, so that each has its own foes."""
        if not any(map(self._is_foe, self._entries([text]))):
            return [AdventureText(text, _TOP, self._foes([text]))]
        blocks = blocks_of(text, self._game.labels("quotes"))
        levels = {at: int(block.kind[1]) for at, block in enumerate(blocks) if block.kind in HEADINGS}
        top, starts = min(levels.values(), default=0), sorted({0, *levels})
        chunks = ((at, parsed_text(blocks[at:end], Place(""))) for at, end in pairwise([*starts, len(blocks)]))
        return [AdventureText(chunk, _TOP + levels.get(at, top) - top, self._foes([chunk])) for at, chunk in chunks]

    def _foes(self, texts: Iterable[str]) -> tuple[Foe, ...]:
        """Return the foes that the texts name, and remember that they have now been described."""
        named = {entry.name: self._listed.get(entry, entry) for entry in self._entries(texts) if self._is_foe(entry)}
        foes = tuple(Foe(e, name not in self._described or _has_numbers_in_text(e)) for name, e in named.items())
        self._described.update(named)
        return foes

    def _new_foes(self, texts: Iterable[str]) -> tuple[Foe, ...]:
        """Return the foes that the texts name, less those that are described elsewhere."""
        described = set(self._described)
        return tuple(foe for foe in self._foes(texts) if foe.entry.name not in described)

    def _is_foe(self, entry: Entry) -> bool:
        whole = self._listed.get(entry, entry)
        return whole.hp is not None or (entry in self._listed and bool(whole.damage or whole.details or whole.text))

    def _entries(self, texts: Iterable[str]) -> Iterator[Entry]:
        """Yield the entries that the texts link to. A place or a table stands for the foe that has its name."""
        for found in self._references(texts):
            if isinstance(found, Link) and isinstance(found.target, Entry | Section | Table):
                same = (found.target, *self._game.lookup.named(found.target.name))
                entries = [part for part in same if isinstance(part, Entry) and not isinstance(part, Scene)]
                yield from entries[:1]

    def _references(self, texts: Iterable[str]) -> Iterator[Reference]:
        for inside in (inside for text in texts for inside in REFERENCE.findall(text)):
            try:
                yield resolve(self._game, inside)
            except Mistake:  # It is printed as typed.
                continue
