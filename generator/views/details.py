"""An entry's labelled details. A detail's list is rolled on if its table names it in `rolled_details`."""

from typing import NamedTuple

from generator.common.names import key
from generator.content.dice.die_ranges import DieRanges, Span, fairest_die, ranges_by_weight
from generator.content.game import Game
from generator.content.model.entries import Entry


class RollResult(NamedTuple):
    """One line of a list, with the rolls that give it."""

    label: str  # It is empty if the list is not rolled on.
    pips: tuple[int, ...]  # These are the same rolls as faces of a d6, if each line has only a few.
    text: str


class DetailView(NamedTuple):
    label: str
    lines: tuple[str, ...]
    die: str = ""  # It is empty if the lines are not rolled on.
    rolled: tuple[RollResult, ...] = ()  # The lines with their rolls are followed by any spare faces.

    @property
    def results(self) -> tuple[RollResult, ...]:
        """The lines, each with its rolls if it has any."""
        return self.rolled or tuple(RollResult("", (), line) for line in self.lines)


def detail_view(game: Game, entry: Entry, label: str, lines: tuple[str, ...]) -> DetailView:
    """Return one of the entry's details, with a die and its ranges if the lines are rolled on."""
    if len(lines) < 2 or not _is_rolled(game, entry, label):
        return DetailView(label, lines)
    ranges = ranges_by_weight(fairest_die(len(lines), game.settings.dice), [1] * len(lines))
    rows = list(zip(ranges.spans, lines, strict=True))
    if ranges.again:
        rows.append((ranges.again, game.labels("roll_again")))
    rolled = tuple(RollResult(str(span), _pips(ranges, span), line) for span, line in rows)
    return DetailView(label, lines, game.spell_out(ranges.die), rolled)


def _is_rolled(game: Game, entry: Entry, label: str) -> bool:
    """Say whether the entry's table names this detail as rolled, in the singular or the plural."""
    table = game.tables.get(key(entry.table))
    if not table:
        return False
    return key(label).removesuffix("s") in {key(name).removesuffix("s") for name in table.rolled_details}


def _pips(ranges: DieRanges, span: Span) -> tuple[int, ...]:
    if ranges.die.name != "d6" or len(ranges.spans) <= 2:
        return ()
    return tuple(face for face in ranges.die.faces if face in span)
