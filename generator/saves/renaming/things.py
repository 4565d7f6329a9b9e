"""Everything in a game that has a name, and which of them the user means."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

from generator.common.errors import Place, UserError, refuse
from generator.common.names import closest, key
from generator.content.game import Game
from generator.content.markdown.reference_syntax import REFERENCE
from generator.content.model.adventures import Adventure
from generator.content.model.base import Part
from generator.content.model.checks import Check, Edge, Natural, SheetRoll
from generator.content.model.entries import Entry, Table
from generator.content.model.prose import Chapter, Panel, Section
from generator.content.model.steps import Step


class Sort(Enum):
    TABLE = auto()
    ENTRY = auto()
    NUMBER = auto()
    KIND = auto()
    BAND = auto()
    VARIANT = auto()
    SECTION = auto()
    FIGURE = auto()
    OTHER = auto()


@dataclass
class Thing:
    """The parts that share one name by design, such as an entry and the bare names that stand for it."""

    owner: str  # This tells it from others of its name, as in table/Weapons.
    name: str
    parts: list[Part] = field(default_factory=list)
    sorts: set[Sort] = field(default_factory=set)

    @property
    def full_name(self) -> str:
        return f"{self.owner}/{self.name}"

    @property
    def spellings(self) -> tuple[str, ...]:
        return self.name, self.full_name, f"{self.owner}.{self.name}"

    @property
    def place(self) -> Place | None:
        place = self.parts[0].where("numbers" if Sort.FIGURE in self.sorts else "name")
        return place.find(self.name) if place and Sort.FIGURE in self.sorts else place


def things_in(game: Game) -> list[Thing]:
    things: dict[tuple[str, str], Thing] = {}
    for owner, name, part, sort in _names(game):
        if name and not REFERENCE.fullmatch(name):  # That is a name only once it is rolled.
            thing = things.setdefault((key(owner), key(name)), Thing(owner, name))
            thing.parts.append(part)
            thing.sorts.add(sort)
    return list(things.values())


def things_called(things: list[Thing], name: str) -> list[Thing]:
    return [thing for thing in things if key(name) in map(key, thing.spellings)]


def thing_meant(things: list[Thing], old: str, new: str) -> Thing:
    """Return the one thing that is called `old`. Raise UserError if there is not just one, or if `new` is taken."""
    found = things_called(things, old)
    if not found:
        near = closest(old, (thing.name for thing in things))
        fix = f'Did you mean "{near}"?' if near else "Give the old name first, as the game's files have it."
        raise refuse(f'Nothing in this game is called "{old}".', fix)
    thing, *others = found
    if others:
        ways = "".join(f'\n        "{one.full_name}", at {one.place}' for one in found)
        raise refuse(
            f'{len(found)} things are called "{old}", so nothing was changed.',
            f"Give one of these as the old name:{ways}",
        )
    for other in things_called(things, new):
        # Whoever says which thing they mean may give it a name that something elsewhere has too.
        is_beside_it = key(other.owner) == key(thing.owner)
        is_itself = other is thing or (other.parts[0] in thing.parts and Sort.FIGURE not in thing.sorts)
        if not is_itself and (is_beside_it or key(old) == key(thing.name)):
            raise _taken(thing, other, is_beside_it)
    return thing


def _taken(thing: Thing, other: Thing, is_beside_it: bool) -> UserError:
    fix = "Choose another name, or rename that first."
    if not is_beside_it:
        fix += f' If both are to have it, give the old name as "{thing.full_name}".'
    return refuse(f'The name "{other.name}" is taken, so nothing was changed.', fix, other.place)


def _names(game: Game) -> Iterator[tuple[str, str, Part, Sort]]:
    """Yield the owner, the name, the part and the sort, for each name that a part is declared with."""
    settings, whole = game.settings, game.for_gm()
    for owner, declared, sort in (("value", settings.values, Sort.NUMBER), ("kind", settings.kinds, Sort.KIND)):
        for name, part in declared.items():
            yield from ((owner, own, part, sort) for own in (part.name, name))
    yield from (("variant", name, variant, Sort.VARIANT) for name, variant in settings.variants.items())
    yield from (("numbers", name, settings, Sort.FIGURE) for name in settings.numbers)
    for check in settings.checks:
        yield from ((check.name, rule.name, rule, Sort.BAND) for rule in check.bands)
        rules: tuple[Natural | Edge, ...] = (*check.naturals, *check.edges)
        yield from ((check.name, rule.name, rule, Sort.OTHER) for rule in rules)
    owners: dict[Part, str] = dict.fromkeys(settings.sheet.attacks, "attack")
    owners |= {part: chapter.name for chapter in game.book for part in chapter.written[1:]}
    for name, adventure in (*game.gm.adventures.items(), *((note.name, note) for note in game.gm.notes)):
        owners |= dict.fromkeys(adventure.named_parts, name)
    parts = dict.fromkeys(part for scope in game.gm_scopes for part in scope.parts)
    # A copy comes after what it copies, which is then the thing's first part.
    for named in sorted(parts, key=lambda part: bool(getattr(part, "stands_for", None))):
        yield from _own_names(whole, named, owners.get(named, ""))


def _own_names(game: Game, part: Part, owner: str) -> Iterator[tuple[str, str, Part, Sort]]:
    match part:
        case Table():
            declared = (own for name, own in game.settings.tables.items() if key(name) == key(part.name))
            for typed in (part, *declared):
                yield from (("table", name, typed, Sort.TABLE) for name in (part.name, part.title))
        case Entry():
            table = part.stands_for[0] if part.stands_for else part.table
            is_stat = part in game.stats.values()
            yield table or owner, part.name, part, Sort.ENTRY
            if is_stat:
                yield table, part.name, part, Sort.NUMBER
        case Section():
            # A heading that names the table under it is that table's name.
            table_under = game.tables.get(key(part.name))
            if table_under and key(table_under.typed_in) == key(part.name):
                owner = "table"
            yield owner or ("chapter" if isinstance(part, Chapter) else "section"), part.name, part, Sort.SECTION
        case Check() | Step() | SheetRoll() | Adventure() | Panel() if "[[" not in part.name:
            yield "roll" if isinstance(part, SheetRoll) else type(part).__name__.lower(), part.name, part, Sort.OTHER
