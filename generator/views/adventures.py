"""An adventure as a run of blocks, in the order that they are printed, each with the foes that it brings in."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

from generator.common.errors import Mistake, Place
from generator.content.game import Game
from generator.content.markdown import blocks_of
from generator.content.markdown.nodes import HEADINGS, Node, parsed_text
from generator.content.model.adventures import Adventure, Scene
from generator.content.model.base import REFERENCE, Part
from generator.content.model.entries import Entry, Table
from generator.content.model.prose import Section
from generator.content.references import Embed, Link, Reference, resolve

_TOP = 3  # the level of a heading inside a block


class Foe(NamedTuple):
    entry: Entry
    in_full: bool  # or only its numbers, since the rest is printed elsewhere


class AdventureText(NamedTuple):
    """Prose as far as its next heading."""

    text: str
    level: int
    foes: tuple[Foe, ...]


@dataclass(frozen=True)
class AdventureBlock:
    kind: str  # the adventure's key that it comes from
    heading: str = ""  # for a kind whose heading was not typed
    parts: Sequence[Part] = ()
    number: str = ""  # of a place
    depth: int = 1  # of a section's heading; 0 if it only goes on from a list
    passages: Sequence[AdventureText] = ()
    foes: Sequence[Foe] = ()

    @property
    def every_foe(self) -> list[Foe]:
        """The block's own foes, and those of its passages."""
        return [*self.foes, *(foe for passage in self.passages for foe in passage.foes)]


def outline(game: Game, adventure: Adventure) -> list[AdventureBlock]:
    """`game` is the one that knows this adventure."""
    return list(_Outliner(game, adventure).blocks())


def _listed_foes(game: Game, adventure: Adventure) -> list[Entry]:
    """One with no numbers or text is the game's own of that name, with whatever the adventure adds to it."""

    def whole(foe: Entry) -> Entry:
        if foe.hp is not None or foe.text or not (known := game.lookup.entry(foe.name)):
            return foe
        own = {name: getattr(foe, name) for name in foe.model_fields_set - {"name", "table"}}
        return known.model_copy(update=own | {"details": {**known.details, **foe.details}})

    return [whole(foe) for foe in adventure.foes]


def _has_numbers_in_text(foe: Entry) -> bool:
    return foe.hp is None or (not foe.damage and bool(re.search(r"d\d", foe.text)))


def _starts_with_a_heading(blocks: Sequence[Node]) -> bool:
    """Words in bold, or a box, will do for one."""
    return any(
        block.kind in (*HEADINGS, "blockquote") or [n.kind for n in block.children[:1]] == ["strong"]
        for block in blocks[:1]
    )


class _Outliner:
    def __init__(self, game: Game, adventure: Adventure) -> None:
        self._game, self._adventure = game, adventure
        self._listed = dict(zip(adventure.foes, _listed_foes(game, adventure), strict=True))
        self._described = {entry.name for entry in (*self._listed.values(), *adventure.people)}

    def blocks(self) -> Iterator[AdventureBlock]:
        adventure, t = self._adventure, self._game.labels
        if adventure.opening:
            yield AdventureBlock("opening", t("read_aloud"), foes=self._new_foes([adventure.opening]))
        if adventure.text:
            # Or it would seem to be part of what is read aloud.
            needs_heading = adventure.opening and not _starts_with_a_heading(blocks_of(adventure.text))
            yield AdventureBlock(
                "text", t("not_read_aloud") if needs_heading else "", passages=self._passages(adventure.text)
            )
        count, top = 0, min(filter(None, (adventure.heading_levels or {}).values()), default=0)
        is_marked = any(self._is_foe(e) for place in adventure.places for e in self._entries(self._named_in(place)))
        for (kind, is_headed), group in groupby(self._in_order(), lambda pair: (pair[0], self._is_headed(*pair))):
            parts = [part for _, part in group]
            heading = "" if is_headed or kind in ("notes", "tables") else t(kind)
            if kind in ("people", "foes", "endings", "countdown"):
                ticks = (adventure.countdown, *adventure.ticks)
                texts = ticks if kind == "countdown" else [text for part in parts for _, text in part.texts()]
                yield AdventureBlock(kind, heading, parts, foes=self._new_foes(texts))
                continue
            for part in parts:
                if isinstance(part, Scene):
                    count += 1
                    named = self._named_in(part) if is_marked else self._mentioned_in(part)
                    yield AdventureBlock(kind, heading, [part], part.number or str(count), foes=self._foes(named))
                elif isinstance(part, Section):
                    depth = self._depth(part, top)
                    yield AdventureBlock(kind, heading, [part], depth=depth, passages=self._passages(part.text))
                else:
                    texts = [text for row in part.parts() for _, text in row.texts()]
                    yield AdventureBlock(kind, heading, [part], foes=self._new_foes(texts))
                heading = ""

    def _depth(self, section: Section, top: int) -> int:
        level = (self._adventure.heading_levels or {}).get(self._line("notes", section), top)
        if level > top:
            return 2
        return 1 if level == top else 0

    def _named_in(self, place: Scene) -> list[str]:
        return [*(f"[[{name}]]" for name in place.foes), *(text for _, text in place.texts())]

    def _mentioned_in(self, place: Scene) -> list[str]:
        """For an adventure that marks no foes: its own, wherever their names stand in plain words."""
        text = " ".join(text for _, text in place.texts())
        names = (foe.name for foe in self._listed)
        return [f"[[{name}]]" for name in names if re.search(rf"\b{re.escape(name)}(e?s)?\b", text, re.IGNORECASE)]

    def _in_order(self) -> list[tuple[str, Part]]:
        adventure = self._adventure
        texts = (text for part in adventure.parts() for _, text in part.texts())
        placed = {found.target for found in self._references(texts) if isinstance(found, Embed)}
        kinds: dict[str, Iterable[Part]] = {
            "people": adventure.people,
            "countdown": [adventure] * bool(adventure.countdown or adventure.ticks),
            "places": adventure.places,
            "foes": self._listed.values(),
            "endings": adventure.endings,
            "notes": adventure.notes,
            "tables": (table for table in adventure.tables if table not in placed),
        }
        pairs = [(kind, part) for kind, parts in kinds.items() for part in parts]
        return sorted(pairs, key=lambda pair: self._line(*pair))

    def _line(self, kind: str, part: Part) -> int:
        """Where it stands among a page's Markdown. YAML has an order of its own, so all of that is at 0."""
        place = part.where("ticks" if kind == "countdown" else "")
        return place.line if place and 0 < self._adventure.body_line <= place.line else 0

    def _is_headed(self, kind: str, part: Part) -> bool:
        """In Markdown, the heading that was typed above it is a section of its own."""
        return self._line(kind, part) > 0

    def _passages(self, text: str) -> list[AdventureText]:
        if not any(map(self._is_foe, self._entries([text]))):
            return [AdventureText(text, _TOP, self._foes([text]))]
        blocks = blocks_of(text, self._game.labels("quotes"))
        levels = {at: int(block.kind[1]) for at, block in enumerate(blocks) if block.kind in HEADINGS}
        top, starts = min(levels.values(), default=0), sorted({0, *levels})
        chunks = ((at, parsed_text(blocks[at:end], Place(""))) for at, end in pairwise([*starts, len(blocks)]))
        return [AdventureText(chunk, _TOP + levels.get(at, top) - top, self._foes([chunk])) for at, chunk in chunks]

    def _foes(self, texts: Iterable[str]) -> tuple[Foe, ...]:
        named = {entry.name: self._listed.get(entry, entry) for entry in self._entries(texts) if self._is_foe(entry)}
        foes = tuple(Foe(e, name not in self._described or _has_numbers_in_text(e)) for name, e in named.items())
        self._described.update(named)
        return foes

    def _new_foes(self, texts: Iterable[str]) -> tuple[Foe, ...]:
        described = set(self._described)
        return tuple(foe for foe in self._foes(texts) if foe.entry.name not in described)

    def _is_foe(self, entry: Entry) -> bool:
        whole = self._listed.get(entry, entry)
        return whole.hp is not None or (entry in self._listed and bool(whole.damage or whole.details or whole.text))

    def _entries(self, texts: Iterable[str]) -> Iterator[Entry]:
        """A place or a table may have the name of the foe that is in it."""
        for found in self._references(texts):
            if isinstance(found, Link) and isinstance(found.target, Entry | Section | Table):
                same = (found.target, *self._game.lookup.named(found.target.name))
                entries = [part for part in same if isinstance(part, Entry) and not isinstance(part, Scene)]
                yield from entries[:1]

    def _references(self, texts: Iterable[str]) -> Iterator[Reference]:
        for inside in (inside for text in texts for inside in REFERENCE.findall(text)):
            try:
                yield resolve(self._game, inside)
            except Mistake:  # it is printed as typed
                continue
