"""An adventure with its dice rolled: each [[roll: …]] becomes a result, and each name for one becomes that result."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise
from random import Random
from typing import Any, TypeVar, cast

from generator.common import limits
from generator.common.errors import Place, refuse
from generator.common.names import by_key, key
from generator.content.dice.rolls import with_minus
from generator.content.fights import Fight
from generator.content.figures import figures_of
from generator.content.game import Game
from generator.content.markdown import blocks_of
from generator.content.markdown.nodes import LISTS, PARAGRAPHS, Node, ParsedText, parsed_text, rewritten, walk
from generator.content.markdown.reference_syntax import REFERENCE, ROLL
from generator.content.model.adventures import Adventure
from generator.content.model.base import Part
from generator.content.model.entries import Entry, Table
from generator.content.references import Rolled, resolve, without_references
from generator.rules.rolling import roll, roll_on

P = TypeVar("P", bound=Part)


def has_rolls(adventure: Adventure) -> bool:
    texts = (text for part in adventure.parts() for _, text in part.texts())
    return any(ROLL.fullmatch(inside.strip()) for text in texts for inside in REFERENCE.findall(text))


def rolled_adventure(game: Game, adventure: Adventure, seed: str) -> Adventure:
    """Return the adventure with its rolls made from this seed. No row of a table comes up twice until all have."""
    if not has_rolls(adventure):
        return adventure
    roller = _Roller(game.for_gm(adventure), seed)
    rolled = roller.part(adventure)
    return rolled.model_copy(update={"tables": tuple(map(roller.with_names, adventure.tables))})


def _leading_to(rest: str, words: str) -> str:
    """Return rolled words with only one mark at their end, where the `rest` of the sentence starts with its own."""
    return words.removesuffix(".") if rest[:1] in tuple(".,;:!?") and not words.endswith("..") else words


class _Roller:
    def __init__(self, game: Game, seed: str) -> None:
        self._game, self._seed = game, seed
        self._streams: dict[object, Random] = {}
        self._drawn: dict[Table, set[Entry]] = {}
        self._results: dict[str, Entry | int] = {}  # The keys are the rolls' names.
        # They are kept by name and part, so that rolls inside them are made once.
        self._words: dict[tuple[str, str], list[str]] = {}
        self._effort = 0

    def part(self, part: P) -> P:
        """Return a copy of the part with every roll in it made."""
        if isinstance(part, Entry) and part.is_bare and (foe := self._rolled_foe(part)):
            return cast(P, foe)
        changes = {
            name: self._value(getattr(part, name), name, part)
            for name in sorted(part.model_fields_set - {"lines", "tables"})  # A set's order changes from run to run.
        }
        return type(part).model_construct(**{name: getattr(part, name) for name in part.model_fields_set} | changes)

    def with_names(self, table: Table) -> Table:
        """Return the table with only its named results filled in, since it is printed whole for the GM to roll on."""

        def filled(inside: str) -> str | None:
            name = key(inside.partition("|")[0].partition(".")[0])
            return self._words_for(inside, True, 0) if name in self._results else None

        def row(entry: Entry) -> Entry:
            texts = {field: self._filled(getattr(entry, field), filled) for field in ("name", "text")}
            details = {label: tuple(self._filled(x, filled) for x in lines) for label, lines in entry.details.items()}
            return entry.model_copy(update={**texts, "details": details})

        return table.model_copy(update={"entries": tuple(map(row, table.entries))})

    def _rolled_foe(self, foe: Entry) -> Entry | None:
        """Return the whole entry that comes up for a foe that is only a roll, or None for any other foe."""
        name = foe.name
        only = REFERENCE.fullmatch(name)
        if not only and key(name) in self._game.rolled_names:
            only = REFERENCE.fullmatch(f"[[{name}]]")
        if only and isinstance(rolled := resolve(self._game, only[1]), Rolled) and not rolled.part:
            entry = self._result(rolled)
            if isinstance(entry, Entry):
                return self.part(entry.model_copy(update={"lines": {**entry.lines, "": foe.where(), "text": None}}))
        return None

    def _value(self, value: Any, field: str, owner: Part) -> Any:
        """Return the value of one of the owner's fields, with its rolls made."""
        if isinstance(value, Part):
            return self.part(value)
        if isinstance(value, dict):
            return {name: self._value(inside, field, owner) for name, inside in value.items()}
        if isinstance(value, tuple):  # An item that stands for a list becomes that list.
            items = (self._versions(v, 0) if isinstance(v, str) else [self._value(v, field, owner)] for v in value)
            return tuple(item for versions in items for item in versions)
        if not isinstance(value, str) or "[[" not in value:
            return value
        is_prose = field in ("text", "brief", "opening", "read_aloud", "pitch", "countdown")
        if is_prose:
            return self._prose(value, 0)
        text = self._name(value, False, 0, rolls_tables=field == "name" and isinstance(owner, Entry))
        return " ".join(without_references(self._game, text).split())

    def _name(self, text: str, is_prose: bool, depth: int, rolls_tables: bool) -> str:
        if rolls_tables:  # In any entry's name, [[a table]] is a roll on it.
            text = REFERENCE.sub(lambda m: f"[[roll: {m[1]}]]" if self._is_table(m[1]) else m[0], text)
        return self._filled_in(text, is_prose, depth)

    def _is_table(self, name: str) -> bool:
        return key(name) in self._game.tables and key(name) not in self._game.rolled_names

    def _prose(self, text: str, depth: int) -> str:
        """Return the prose with its rolls made.

        An item of a list is repeated for each line of a detail that is itself a list.
        """
        place = text.place if isinstance(text, ParsedText) else Place("")

        def rolled(nodes: Sequence[Node]) -> list[Node]:
            done: list[Node] = []
            for node in nodes:
                if node.kind in (*LISTS, "blockquote", "div"):
                    done.append(node.holding(rolled(node.children)))
                elif node.kind == "li":
                    firsts = self._versions(parsed_text(node.children[:1], place), depth)
                    done += [node.holding([*blocks_of(first), *rolled(node.children[1:])]) for first in firsts]
                else:
                    done += blocks_of(self._filled_in(parsed_text([node], place), True, depth))
            return done

        return parsed_text(rolled(blocks_of(text, self._game.labels("quotes"))), place)

    def _versions(self, text: str, depth: int) -> list[str]:
        """Return the text once for each line of the first detail in it that has several, or none."""
        for inside in REFERENCE.findall(text):
            rolled = resolve(self._game, inside)
            if not isinstance(rolled, Rolled) or not rolled.part:
                continue
            lines = self._said(rolled, True, depth)
            if len(lines) != 1:
                return [self._filled_in(self._filled(text, {inside: line}.get), True, depth) for line in lines]
        return [self._filled_in(text, True, depth)]

    def _filled_in(self, text: str, is_prose: bool, depth: int) -> str:
        return self._filled(text, lambda inside: self._words_for(inside, is_prose, depth))

    def _filled(self, text: str, words_for: Callable[[str], str | None]) -> str:
        """Replace each reference for which there are words. In a text that is parsed, those are parsed too."""

        def replaced(found: re.Match[str]) -> str:
            words = words_for(found[1])
            return found[0] if words is None else _leading_to(text[found.end() :], words)

        if not isinstance(text, ParsedText):
            return REFERENCE.sub(replaced, text)

        leaves = (node for node in walk(text.blocks) if not node.children)
        following = {id(node): after.text for node, after in pairwise(leaves) if after.kind == "text"}

        def filled(node: Node) -> Sequence[Node]:
            if node.kind not in ("reference", "embed") or (words := words_for(node.text)) is None:
                return [node]
            blocks = blocks_of(words, self._game.labels("quotes"))
            if blocks and blocks[0].kind == "embed":  # It is a fight, which may stand within a line.
                return [replace(node, text=blocks[0].text)]
            blocks = blocks_of(_leading_to(following.get(id(node), ""), words), self._game.labels("quotes"))
            return [*blocks[0].children, *blocks[1:]] if blocks and blocks[0].kind in PARAGRAPHS else blocks

        return parsed_text(rewritten(text.blocks, filled), text.place)

    def _words_for(self, inside: str, is_prose: bool, depth: int) -> str | None:
        """Return the words for what is inside a reference's brackets, or None if it is no roll."""
        rolled = resolve(self._game, inside)
        if isinstance(rolled, Fight):
            return self._with_rolled_foes(rolled)
        if not isinstance(rolled, Rolled):
            return None
        lines = self._said(rolled, is_prose, depth)
        words = lines[0] if len(lines) == 1 else " ".join(lines)
        # As a name is typed, so is it printed: [[Foe]] starts a sentence.
        needs_capital = inside.strip()[:1].isupper() and not ROLL.fullmatch(inside.strip()) and words[:1].islower()
        return words[:1].upper() + words[1:] if needs_capital else words

    def _with_rolled_foes(self, fight: Fight) -> str | None:
        """Return the fight's reference with each roll's result in place of its name, or None if it names no roll."""
        if all(isinstance(group.foe, Entry) for group in fight.groups):
            return None
        groups = []
        for group in fight.groups:
            rolled = resolve(self._game, group.foe) if isinstance(group.foe, str) else None
            foe = self._result(rolled) if isinstance(rolled, Rolled) else group.foe
            name = f"{foe.table}/{foe.name}".removeprefix("/") if isinstance(foe, Entry) else foe
            groups.append(f"{group.count} {name} each" if group.each else f"{group.count} {name}")
        return f"[[odds: {', '.join(groups)}]]"

    def _said(self, rolled: Rolled, is_prose: bool, depth: int) -> list[str]:
        """Return the lines that a roll prints."""
        self._effort += 1
        if depth > limits.CHAIN or self._effort > limits.STEPS_PER_CHARACTER:
            cause = f"Rolling this adventure goes past {limits.STEPS_PER_CHARACTER:,} rolls, or {limits.CHAIN} deep."
            where = rolled.on.where() if isinstance(rolled.on, Table) else None
            raise refuse(cause, "Look for an entry that rolls on its own table, or uses its own name.", where)
        result = self._result(rolled)
        if isinstance(result, int):
            return [with_minus(result)]
        asked = rolled.name, key(rolled.part) or "name"
        if not rolled.name or asked not in self._words:
            is_name = asked[1] == "name"
            lines = [
                self._name(line, True, depth + 1, True) if is_name else self._filled_in(line, True, depth + 1)
                for line in self._lines(result, asked[1])
            ]
            self._words[asked] = lines
        lines = self._words[asked]
        if rolled.part or not is_prose:
            return lines
        if result.hp is not None and "[[" not in result.name:  # As a reference, a creature gets its numbers beside it.
            return [f"[[{result.table}/{result.name}]]"]
        # With no name to ask for its text by, the whole entry is printed.
        text = "" if rolled.name else self._filled_in(result.text or result.brief, True, depth + 1)
        return [f"**{lines[0]}** {' '.join(text.split())}" if text else lines[0]]

    def _lines(self, entry: Entry, part: str) -> Sequence[str]:
        """Return the lines of one part of an entry: a detail, its name, its text, or one of its figures."""
        own = {"name": entry.name, "text": entry.text or entry.brief, "brief": entry.brief or entry.text}
        figure = own.get(part) or by_key(figures_of(self._game, entry)).get(part)
        return entry.detail(part) or ([figure] if figure else [])

    def _result(self, rolled: Rolled) -> Entry | int:
        """Return what the roll comes to. A roll that has a name is made only once."""
        if rolled.name not in self._results or not rolled.name:
            on = rolled.on
            # Each table has dice of its own, so that an edit to one leaves the others' results alone.
            label = on.name if isinstance(on, Table) else str(on)
            dice = self._streams.setdefault(on, Random(f"{self._seed}/{label}"))
            self._results[rolled.name] = self._entry(on, dice) if isinstance(on, Table) else roll(on, dice)
        return self._results[rolled.name]

    def _entry(self, table: Table, dice: Random) -> Entry:
        """Draw a row that has not come up yet, and follow it to an entry."""
        drawn = self._drawn.setdefault(table, set())
        if not (row := roll_on(table, dice, lambda row: row not in drawn)):
            drawn.clear()
            return self._entry(table, dice)
        drawn.add(row)
        while row.options:
            row = dice.choice(row.options)
        return self._entry(self._game.tables[key(row.goto)], dice) if row.goto else row
