"""Where a text names one thing: as a key's whole value, in a formula or dice, or in a [[reference]]."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache, cached_property
from typing import get_args

from generator.common.errors import Mistake
from generator.common.names import key
from generator.content.dice.rolls import Dice
from generator.content.fights import parse_fight
from generator.content.figures import figures_of, owners
from generator.content.game import Game
from generator.content.model.base import Part
from generator.content.model.entries import Entry, Table
from generator.content.model.formula import TERM, Formula
from generator.content.model.settings import ARMOR, HP, MONEY
from generator.content.yaml.tree import WRAPPED_REFERENCE
from generator.saves.renaming.pieces import Position
from generator.saves.renaming.spelling import Spelling, Splice, edited
from generator.saves.renaming.things import Sort, Thing

Finder = Callable[[str], Iterable[object]]  # It returns what a name may mean, the likeliest first.

# The sort of thing that each key's value names. A test fails if the model gains a key for names that is not here.
NAMED_BY_VALUES = {
    Sort.TABLE: ("pick", "choose", "goto", "ranked", "table"),
    Sort.ENTRY: ("give", "like", "counts as", "skill", "foes", "face"),
    Sort.NUMBER: ("stat", "stats", "favors", "to", "into", "current", "columns", "take"),
    Sort.KIND: ("kind", "as"),
    Sort.BAND: ("always", "at least", "turns"),
    Sort.VARIANT: ("variants",),
}
NAMED_BY_KEYS = {
    Sort.TABLE: ("tables",),
    Sort.NUMBER: ("bonus", "stats", "values", "current", "details"),
    Sort.KIND: ("kinds",),
    Sort.BAND: ("turns",),
    Sort.VARIANT: ("variants",),
    Sort.FIGURE: ("numbers",),
}
FIND_BY_MARKS = ("what", "only best")
_HOLD_LABELS = ("details", "boxes", "notes", "gm", "face", "bonus")  # The keys under these are the user's own words.
_VERB = re.compile(r"\s*(\w+)\s*:(.*?)(?:\s+as\s+[^.]+)?", re.DOTALL)
_FIELD = re.compile(r"(?<=[.,])[^.,]+")
_QUESTION = re.compile(r"\(\s*\Z")  # What a function is asked about comes first in its brackets.


class Uses:
    """The places that name the thing, in files that see the game as this one is."""

    def __init__(self, game: Game, thing: Thing, spelling: Spelling) -> None:
        self.game, self._thing, self.spelling = game, thing, spelling
        # Commands know these keys, so only the name that is printed for one can change.
        self.keeps_key = (
            Sort.NUMBER in thing.sorts and key(thing.name) in (HP, MONEY, ARMOR) and key(thing.name) in game.values
        )

    def is_a(self, sort: Sort) -> bool:
        return sort in self._thing.sorts

    def is_first_of(self, found: Iterable[object]) -> bool:
        first = next(iter(found), None)
        return any(first is part for part in self._thing.parts)

    def in_field(self, text: str, at: Position) -> Iterator[Splice]:
        """Yield the edits to a key or a value, apart from its references."""
        if self.keeps_key:
            return
        if at.is_key:
            yield from self._in_key(text, at)
        elif at.above in _HOLD_LABELS:
            return
        elif at.field in keys_holding(Formula) | keys_holding(Dice) or at.above in NAMED_BY_KEYS[Sort.FIGURE]:
            yield from self._in_sum(text)
        else:
            yield from self._in_value(text, at)

    def _in_key(self, text: str, at: Position) -> Iterator[Splice]:
        if at.field == "set":
            # A variant may set what is the GM's, or one adventure's.
            scope = next((one for one in (self.game, *self.game.gm_scopes) if owners(one, text)[0]), self.game)
            yield from Uses(scope, self._thing, self.spelling)._in_path(text)
        elif self.spelling.is_old(text):
            is_a_creatures_stat = self.is_a(Sort.NUMBER) and HP in at.beside and key(text) not in keys_holding(object)
            if is_a_creatures_stat or self._is_named_by(NAMED_BY_KEYS, at.field):
                yield from self.spelling.edits(text)

    def _in_value(self, text: str, at: Position) -> Iterator[Splice]:
        field = "turns" if at.above == "turns" else at.field
        if field in NAMED_BY_VALUES[Sort.TABLE] or at.path == ("stats",):
            yield from self.in_name(text, self._tables)
        elif field in NAMED_BY_VALUES[Sort.ENTRY]:
            yield from self.in_name(text, self.game.lookup.named if field == "foes" else self._given)
        elif field in FIND_BY_MARKS:
            yield from self._in_mark(text)
        elif self._is_named_by(NAMED_BY_VALUES, field):
            is_a_label = field == "into" and not at.beside.isdisjoint(("pick", "choose"))
            is_a_key = field == "columns" and key(text) in keys_holding(object)
            if key(self.spelling.old) in map(key, text.split(" or ")) and not (is_a_label or is_a_key):
                yield from self.spelling.edits(text)
        elif "/" in text and self.is_a(Sort.TABLE) and (field == "name" or at.in_list):  # A row may be table/name.
            yield from self.in_name(text, self._given)

    def _is_named_by(self, fields: dict[Sort, tuple[str, ...]], field: str) -> bool:
        return any(field in fields.get(sort, ()) for sort in self._thing.sorts)

    def in_name(self, text: str, find: Finder) -> Iterator[Splice]:
        """Yield the edits to a name, which may have its owner in front, as in weapons/Club."""
        found = list(find(text))[:1]
        for match in self.spelling.pattern.finditer(text) if found else ():
            before, after = text[: match.start()].strip(), text[match.end() :].strip()
            is_the_name = not after and before[-1:] in ("", "/") and self.is_first_of(found)
            if is_the_name or (not before and after[:1] == "/" and self._owns(found[0])):
                yield self.spelling.edit(match)

    def _owns(self, part: object) -> bool:
        if self.is_a(Sort.TABLE) and isinstance(part, Entry | Table):
            return True
        return isinstance(part, Table) or any(part is inside for own in self._thing.parts for inside in own.parts())

    def _tables(self, name: str) -> list[Table]:
        return [self.game.tables[key(name)]] if key(name) in self.game.tables else []

    def _given(self, name: str) -> list[Entry]:
        lookup = self.game.lookup
        copy = next((entry for entry in lookup.entries_named(name) if key(entry.like) == key(name)), None)
        return list(filter(None, [lookup.given(name, besides=copy)]))

    def _in_mark(self, text: str) -> Iterator[Splice]:
        """Yield the edit to a word that has() finds things by, unless it finds others in the same way."""
        if self.spelling.is_old(text) and self._is_the_mark:
            yield from self.spelling.edits(text)

    @cached_property
    def _is_the_mark(self) -> bool:
        old, lookup = key(self.spelling.old), self.game.lookup
        if self.is_a(Sort.KIND) or any(old in map(key, entry.tags) for entry in lookup.entries):
            return self.is_a(Sort.KIND)
        if old in self.game.kinds:
            return False
        held = [entry for entry in lookup.entries_named(old) if lookup.is_gainable(entry)]
        return self.is_first_of([*held, *self._tables(old), *lookup.entries_named(old)])

    def _in_sum(self, text: str) -> Iterator[Splice]:
        """Yield the edits to a formula or to dice."""
        for term in TERM.finditer(text):
            if term["word"] and text.startswith("(", term.end("word")):  # It is a function.
                continue
            name = term["word"] or term["quoted"][1:-1]
            if term["path"]:
                edits = self._in_path(name + term["path"])
            elif term["quoted"]:
                edits = self._in_mark(name) if _QUESTION.search(text, 0, term.start()) else iter(())
            else:
                edits = self._in_word(name)
            if (new := edited(name + term["path"], edits)) != name + term["path"]:
                yield Splice(*term.span(), _as_term(new, term))

    def _in_word(self, word: str) -> Iterator[Splice]:
        """Yield the edit to a bare name in a sum. It is a stat or a value, or else a kind that a check's dice name."""
        if self.spelling.is_old(word) and self.is_a(Sort.NUMBER if self.game.has_number(key(word)) else Sort.KIND):
            yield from self.spelling.edits(word)

    def in_references(self, text: str, at: Position | None, find: Finder | None = None) -> Iterator[Splice]:
        """Yield the edits to the text's references. `find` is for a file whose plain ones have a meaning of its own."""
        for found in WRAPPED_REFERENCE.finditer(text) if not self.keeps_key else ():
            inside = found[1].partition("|")[0].removesuffix("\\")  # In a table, the bar is escaped.
            # In a row's name, and in what a step writes, a table's name is a roll on it.
            if (
                at
                and self._tables(inside)
                and (at.field in ("from", "name", "is") or at.field not in keys_holding(str))
            ):
                edits = self.in_name(inside, self._tables)
            elif find and any(find(inside)):
                edits = self.in_name(inside, find)
            else:
                edits = self._in_reference(inside)
            yield from (edit.moved(found.start(1)) for edit in edits)

    def _in_reference(self, inside: str) -> Iterator[Splice]:
        game = self.game
        if key(inside.partition(".")[0]) in game.rolled_names:
            return self._in_fields(inside, inside.find("."))
        if game.named(inside) or not (verb := _VERB.fullmatch(inside)):
            return self._in_path(inside)
        if key(verb[1]) == "odds" and key(verb[2]) not in game.checks:
            return (edit.moved(verb.start(2)) for edit in self._in_fight(verb[2]))
        finders: dict[str, Finder] = {
            "table": self._tables,
            "roll": self._tables,
            "check": lambda name: [game.checks.get(key(name))],
            "odds": lambda name: [game.checks.get(key(name))],
            "section": lambda name: [game.sections.get(key(name))],
            "dice": game.lookup.entries_named,
        }
        if not (find := finders.get(key(verb[1]))):
            return self._in_path(inside)
        return (edit.moved(verb.start(2)) for edit in self._in_path(verb[2], find))

    def _in_fight(self, text: str) -> Iterator[Splice]:
        """Yield the edits to a list of foes, such as "2 wolves, Troll". One name may hold a comma."""
        for group in re.finditer(r"(?s).+" if self.game.named(text) else r"[^,]+", text):
            with suppress(Mistake):
                if self.is_first_of(one.foe for one in parse_fight(self.game, group[0]).groups):
                    yield from (edit.moved(group.start()) for edit in self.spelling.counted(group[0]))

    def _in_path(self, text: str, find: Finder | None = None) -> Iterator[Splice]:
        """Yield the edits to a name and to the fields after its dots, as in Club.bonus.Might."""
        found: list[object] = []
        for end in (len(text), *reversed([dot.start() for dot in re.finditer(r"\.", text)])):
            if found := [part for part in (find or self.game.named)(text[:end]) if part]:
                break
        # A reference passes over whatever lacks the field. A path that starts with no name is one in game.yaml.
        having = [part for part in found if key(text[end + 1 :]) in self._figures(part)]
        yield from self.in_name(text[:end], lambda _: having or found)
        yield from self._in_fields(text, end)

    def _figures(self, part: object) -> list[str]:
        return [key(path) for path, _ in figures_of(self.game, part)] if isinstance(part, Part) else []

    def _in_fields(self, text: str, start: int) -> Iterator[Splice]:
        """Yield the edits to the fields or columns from this dot on."""
        for field in _FIELD.finditer(text, start) if start >= 0 else ():
            above = key(text[: field.start() - 1].rpartition(".")[2])
            is_a_column = self.is_a(Sort.NUMBER) and key(field[0]) not in keys_holding(object)
            is_a_column &= above not in NAMED_BY_KEYS[Sort.FIGURE]
            if self.spelling.is_old(field[0]) and (self._is_named_by(NAMED_BY_KEYS, above) or is_a_column):
                yield from (edit.moved(field.start()) for edit in self.spelling.edits(field[0]))


def _as_term(new: str, old: re.Match[str]) -> str:
    """Return a new name, with any path after it, as a formula must have it in place of the old term."""
    name, *path = new.rsplit(".", old["path"].count("."))
    is_quoted = old["quoted"] and (not path or _as_word(old["quoted"][1:-1]).isidentifier())
    if is_quoted or (path and not _as_word(name).isidentifier()):
        opening, closing = (old["quoted"][0], old["quoted"][-1]) if old["quoted"] else "''"
        if "'" in name + (old["quoted"] or "")[1:-1]:
            opening = closing = '"' if "'" in name else "'"
        return ".".join([opening + name + closing, *map(_as_word, path)])
    return ".".join(map(_as_word, (name, *path)))


def _as_word(name: str) -> str:
    return re.sub(r"[\s-]+", "_", name)


@cache
def keys_holding(kind: type) -> frozenset[str]:
    """Return the keys of the model whose values can be of this type, as users type them."""

    def holds(annotation: object) -> bool:
        return kind in (annotation, object) or any(map(holds, get_args(annotation)))

    fields = (field for model in _models(Part) for field in model.model_fields.items())
    return frozenset(
        key(field.alias or name) for name, field in fields if field.description and holds(field.annotation)
    )


def _models(base: type[Part]) -> Iterator[type[Part]]:
    for model in base.__subclasses__():
        yield model
        yield from _models(model)
