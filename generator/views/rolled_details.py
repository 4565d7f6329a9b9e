"""A detail whose list is rolled on, because its table names it in `rolled_details`."""

from typing import NamedTuple

from generator.common.names import key
from generator.content.dice.die_ranges import DieRanges, Span, fairest_die, ranges_by_weight
from generator.content.game import Game
from generator.content.model.entries import Entry


class Result(NamedTuple):
    label: str  # the rolls that give it, if any do
    pips: tuple[int, ...]  # the same as faces of a d6, where that is short
    text: str


class RolledLines(tuple[str, ...]):
    """Still the lines themselves, since a game's own templates loop over them."""

    die: str
    results: tuple[Result, ...]  # with the spare faces, if there are any

    def __eq__(self, other: object) -> bool:
        """Pieces are cached by their arguments, and the same lines with no die look different."""
        return isinstance(other, RolledLines) and self.results == other.results

    __hash__ = tuple.__hash__


def with_rolls(game: Game, entry: Entry, label: str, lines: tuple[str, ...]) -> tuple[str, ...]:
    table = game.tables.get(key(entry.table)) if len(lines) > 1 else None
    if not table or key(label).removesuffix("s") not in {key(name).removesuffix("s") for name in table.rolled_details}:
        return lines
    ranges = ranges_by_weight(fairest_die(len(lines), game.settings.dice), [1] * len(lines))
    rows = list(zip(ranges.spans, lines, strict=True))
    rows += [(ranges.again, game.labels("roll_again"))] if ranges.again else []
    rolled = RolledLines(lines)
    rolled.die = game.spell_out(ranges.die)
    rolled.results = tuple(Result(str(span), _pips(ranges, span), line) for span, line in rows)
    return rolled


def _pips(ranges: DieRanges, span: Span) -> tuple[int, ...]:
    is_short = ranges.die.name == "d6" and len(ranges.spans) > 2
    return tuple(face for face in ranges.die.faces if face in span) if is_short else ()
