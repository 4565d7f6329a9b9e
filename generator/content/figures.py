"""Figures: the numbers, dice and names that a dotted path such as Club.damage leads to.

Prose prints them, formulas read them, and a variant replaces them.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from generator.common.errors import Mistake
from generator.common.names import by_key, key, suggest
from generator.content.dice.die_ranges import Span, TableDie
from generator.content.dice.rolls import Dice, with_minus
from generator.content.game import Game
from generator.content.model.base import Part
from generator.content.model.entries import Entry, Table
from generator.content.model.formula import FUNCTIONS, Formula, with_figures

_NO_FIGURES = {"text", "brief", "changes"}
# A stack of pregens reads the same figures for each character.
_remembered: WeakKeyDictionary[Game, dict[Part, dict[str, object]]] = WeakKeyDictionary()


@dataclass(frozen=True, slots=True)
class Extreme:
    """The best or the worst total of dice that name a stat, which only a character can make a number."""

    dice: Dice
    is_best: bool

    def of(self, dice: Dice) -> int:
        ends = [one.totals()[-1 if self.is_best else 0] for one in (dice, *dice.others)]
        return max(ends) if self.is_best else min(ends)


def owners(game: Game, path: str) -> tuple[list[Part], str]:
    """Return the things that the start of the path may name, likeliest first, and the rest of the path.

    A path that starts with no thing's name is one in game.yaml, if it starts with a key of that file.
    """
    owner, _, rest = path.rpartition(".")
    while owner:
        if found := game.lookup.named(owner):
            return found, path[len(owner) + 1 :]
        owner, _, rest = owner.rpartition(".")
    return ([game.settings], path) if field_called(game.settings, rest) else ([], path)


def keys_of(part: Part) -> dict[str, str]:
    """Return the name of each field that can be typed, by the key that it is typed with."""
    return {field.alias or name: name for name, field in type(part).model_fields.items() if field.description}


def field_called(part: Part, typed: str) -> str:
    """Return the name of the field that is typed with this key, or "" if the part has none."""
    return by_key(keys_of(part).items()).get(key(typed), "")


def _figures_by_path(game: Game, part: Part) -> dict[str, object]:
    known = _remembered.setdefault(game, {})
    if part not in known:
        known[part] = by_key(_values_in(game, part))
    return known[part]


def figure(game: Game, path: str) -> object:
    """Return the number, text, dice, range or formula that the path leads to. Raise Mistake if there is none."""
    game = game.whole or game
    parts, rest = owners(game, path)
    for part in parts:
        if (found := _figures_by_path(game, part).get(key(rest))) is not None:
            return found
    if not parts:
        raise unknown_name(game, path)
    known = [known for part in parts for known, _ in _values_in(game, part)]
    owner = path.removesuffix(rest).removesuffix(".") or "game.yaml"
    roll, _, end = rest.rpartition(".")
    if key(end) in ("best", "worst") and key(roll) in map(key, known):
        whole = printed(game, "", figure(game, f"{path.removesuffix(rest)}{roll}"))
        raise Mistake(f'"{path}" means nothing, since {whole} has no {end}.', "Type a number, or name another figure.")
    raise Mistake(f'"{owner}" has no "{rest}" to print.', suggest(rest, known), missing=path)


def unknown_name(game: Game, path: str) -> Mistake:
    unknown = path.partition(".")[0]
    return Mistake(f'Nothing in this game is called "{unknown}".', suggest(unknown, game.lookup.names), missing=unknown)


def figures_of(game: Game, part: Part) -> Iterator[tuple[str, str]]:
    """Yield the path to each figure inside the part, and that figure as it is printed."""
    return ((path, printed(game, path, value)) for path, value in _values_in(game, part))


def printed(game: Game, path: str, value: object) -> str:
    """Return a figure as prose prints it."""
    match value:
        case Dice() | TableDie():
            return game.spell_out(value)
        case Extreme(dice, is_best):
            return game.labels("best_of" if is_best else "worst_of", dice=game.spell_out(dice))
        case int() | float():
            return game.amount(value) if path.rpartition(".")[2] in ("price", "reward") else with_minus(value)
        case Formula():
            return filled_in(game, value, names_values=True)
    return str(value)


def filled_in(game: Game, formula: Formula, names_values: bool = False) -> str:
    """Return the formula's source with each figure as it is printed, and if asked, each value by its own name."""

    def names_in(one: Formula) -> dict[str, str]:
        read = (name for name in one.names if name not in FUNCTIONS and key(name) in game.values)
        return {name: game.values[key(name)].name for name in read} if names_values else {}

    def text(path: str) -> str:
        try:
            value = figure(game, path)
        except Mistake:  # It is reported at the formula's own line.
            return path
        if isinstance(value, Formula):
            source = with_figures(value.source, str, names_in(value))
            return source if value.source.isidentifier() else f"({source})"
        return printed(game, "", value)

    return with_figures(formula.source, text, names_in(formula))


def rolls_for(game: Game, entry: Entry) -> Span | None:
    """Return the rolls that give the entry, or None if its table is not rolled or no roll gives it."""
    if not (table := game.tables.get(key(entry.table))) or not table.ranges:
        return None
    spans = (span for row, span in zip(table.entries, table.ranges.spans, strict=True) if entry in row.with_options())
    return next((span for span in spans if span.among(table.ranges.die.faces)), None)


def _values_in(game: Game, thing: object, path: str = "") -> Iterator[tuple[str, object]]:
    """Yield the path to each short value inside the thing, and that value."""
    inside = f"{path}." if path else ""
    if isinstance(thing, Part):
        yield from _worked_out(game, thing)
        for typed, name in keys_of(thing).items():
            if name in thing.model_fields_set and name not in _NO_FIGURES:
                yield from _values_in(game, getattr(thing, name), inside + typed)
    elif isinstance(thing, dict):
        for name, value in thing.items():
            yield from _values_in(game, value, inside + name)
    elif (value := _as_figure(thing)) is not None:
        yield path, value
        yield from _ends(value, path)


def _worked_out(game: Game, part: Part) -> Iterator[tuple[str, object]]:
    """Yield the figures that need not be typed: a table's die and length, and the rolls that give an entry."""
    if isinstance(part, Table):
        if part.ranges:
            yield "die", part.dice(game.spell_out)
            yield from _ends(part.ranges.die, "die")
        yield "count", len(part.entries)
    if isinstance(part, Entry) and (span := rolls_for(game, part)):
        yield from _values_in(game, span, "range")


def _as_figure(value: object) -> object:
    """Return a single value as a figure, or None if it is of a kind that is none."""
    if isinstance(value, Formula) and value.constant is not None:
        return value.constant
    if isinstance(value, tuple) and value and all(isinstance(number, int) for number in value):
        return ", ".join(map(with_minus, value))
    is_short = isinstance(value, Dice | int | float | str | Span | Formula) and not isinstance(value, bool)
    return value if is_short else None


def _ends(value: object, path: str) -> Iterator[tuple[str, object]]:
    """Yield the best and the worst of a roll or a range, as far as it has them."""
    best: object = None
    worst: object = None
    if isinstance(value, Span):
        best, worst = value.high, value.low
    elif isinstance(value, TableDie):
        best, worst = value.faces[-1], value.faces[0]
    elif isinstance(value, Dice) and not any(one.explodes for one in (value, *value.others)):
        if any(value.uses()):
            best, worst = Extreme(value, True), Extreme(value, False)
        else:
            best, worst = Extreme(value, True).of(value), Extreme(value, False).of(value)
    for word, end in (("best", best), ("worst", worst)):
        if end is not None:
            yield f"{path}.{word}", end
