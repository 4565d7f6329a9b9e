"""Who is on the other side of a fight, as in "2 bandits, Leader"."""

import re
from dataclasses import dataclass

from generator.common import limits
from generator.common.errors import Mistake
from generator.common.names import closest, key, plurals
from generator.content.game import Game
from generator.content.model.checks import Check
from generator.content.model.entries import Entry

_GROUP = re.compile(
    r"(?:(?P<count>[0-9]{1,9}) *[x×]? +)?(?P<name>.*?)(?: +[x×] *(?P<times>[0-9]{1,9}))?(?P<each> +each)?", re.I
)
_HOW = 'Name entries that have hp, with counts in figures and commas between, like "2 wolves, Troll".'


@dataclass(frozen=True, slots=True)
class FoeGroup:
    foe: Entry | str  # A string is the name of an adventure's roll, which has yet to be made.
    count: int = 1
    each: bool = False  # There are that many for each character.

    def size(self, players: int) -> int:
        return self.count * players if self.each else self.count


@dataclass(frozen=True, slots=True)
class Fight:
    """[[odds: 2 bandits, Leader]], or what follows --against."""

    groups: tuple[FoeGroup, ...]


def fighting_check(game: Game) -> Check:
    """Return the check that attacks use. Raise Mistake unless its bands say what a round of a fight is."""
    for check in game.settings.checks[:1]:
        if any(band.deals or band.takes for band in check.bands):
            return check
    raise Mistake(
        "This game does not say what happens in a round of a fight.",
        "In game.yaml, say what each band of the first check deals and takes, like this:\n"
        "        - {name: Setback, range: 6 or less, takes: damage}\n"
        "        - {name: Trade blows, range: 7-9, deals: damage, takes: damage}\n"
        "        - {name: Clean blow, range: 10+, deals: 2 * damage}",
    )


def parse_fight(game: Game, typed: str) -> Fight:
    """Return the foes that the text lists. Raise Mistake for one that the game cannot fight."""
    fighting_check(game)
    whole = [typed] if _foe_called(game, typed) else typed.split(",")
    groups = tuple(_group(game, text.strip()) for text in whole if text.strip())
    counts = [group.count for group in groups]
    if not (counts and all(counts) and sum(counts) <= limits.FOES):
        raise Mistake(f"A fight has from 1 to {limits.FOES} foes.", _HOW)
    return Fight(groups)


def _group(game: Game, typed: str) -> FoeGroup:
    if foe := _foe_called(game, typed):
        return FoeGroup(foe)
    found = _GROUP.fullmatch(" ".join(typed.split()))
    assert found
    if foe := _foe_called(game, found["name"]):
        return FoeGroup(foe, int(found["count"] or found["times"] or 1), bool(found["each"]))
    if game.lookup.named(found["name"]):
        raise Mistake(f'"{found["name"]}" has no hp, so it cannot be fought.', "Give it hp, and damage.")
    near = closest(found["name"], (foe.name for foe in _foes(game)))
    fix = f'Did you mean "{near}"?' if near else _HOW
    raise Mistake(f'There is no foe "{found["name"]}".', fix, missing=found["name"])


def _foe_called(game: Game, name: str) -> Entry | str | None:
    if key(name) in game.rolled_names:
        return name
    named = (part for part in game.lookup.named(name) if isinstance(part, Entry) and part.hp is not None)
    return next(named, None) or next((foe for foe in _foes(game) if key(name) in plurals(foe.name)), None)


def _foes(game: Game) -> list[Entry]:
    own = game.adventure.named_parts if game.adventure else ()
    return [part for part in (*own, *game.lookup.entries) if isinstance(part, Entry) and part.hp is not None]
