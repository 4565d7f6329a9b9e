"""How a stand-up fight goes, from one seeded simulation.

In each round, every character who is standing attacks the first foe who is, and that foe is the one who strikes back.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from random import Random
from statistics import median_low
from typing import NamedTuple

from generator.common import limits
from generator.common.errors import Mistake, UserError, refuse
from generator.common.names import key
from generator.content.dice.counting import Tally
from generator.content.dice.rolls import Dice
from generator.content.fights import Fight, fighting_check
from generator.content.figures import figure
from generator.content.game import Game
from generator.content.model.checks import DAMAGE, Band, Edge
from generator.content.model.entries import Entry
from generator.content.model.formula import ARITHMETIC, Formula
from generator.content.model.settings import ARMOR, HP
from generator.rules.character import Character
from generator.rules.derived_stats import Attack, SettledStats
from generator.rules.odds import odds

FIGHTS = 20_000  # With so many, a chance is within one point 199 times in 200.
TYPICAL = 2_500  # So many characters stand for all that the rules can make.
_BATCH = 200
_Chances = dict[int, float]
_BlowsByFoe = dict[Entry, Iterator[tuple[int, int]]]


class Stance(NamedTuple):
    """All that decides how one character's attack rolls go."""

    number: int
    edge: Edge | None
    damage: Dice
    armor: int


class Fighter(NamedTuple):
    hp: int
    stance: Stance
    attack: Attack | None
    bands: dict[Band, float]  # Its attack roll has this chance of each.


@dataclass(frozen=True, slots=True)
class FightOdds:
    """Each chance is from 0 to 1."""

    wins: float
    someone_drops: float
    unfinished: float  # Both sides still stand at the limit of rounds.
    rounds: int | None  # The median of the fights that ended, if any did.
    fights: int


def fighters(game: Game, characters: Sequence[Character]) -> list[Fighter]:
    """Return each character with their best attack, which is the one that deals the most on average."""
    stats = [SettledStats(game, character) for character in characters]
    choices = [_attacks_by_stance(derived) for derived in stats]
    bands = _bands_by_stance(game, [stance for own in choices for stance in own])
    damage = _Damage(game)

    @cache
    def dealt(stance: Stance) -> float:
        amounts = ((chance, damage.amounts(band.deals, stance.damage)) for band, chance in bands[stance].items())
        return sum(chance * amount * share for chance, each in amounts for amount, share in each.items())

    def fighter(derived: SettledStats, attacks: dict[Stance, Attack | None]) -> Fighter:
        best = max(attacks, key=dealt)
        return Fighter(derived.character.current.get(HP, derived.number(HP)), best, attacks[best], bands[best])

    return list(map(fighter, stats, choices))


def _attacks_by_stance(derived: SettledStats) -> dict[Stance, Attack | None]:
    """Return the attacks that a character can choose from. Of two that fight alike, the first is enough."""
    armor, every = derived.number(ARMOR), derived.attacks()
    attacks: dict[Stance, Attack | None] = {}
    # A feature's attack may be a spell, so it serves only someone who has no other.
    for attack in [attack for attack in every if not attack.held.kind] or every:
        attacks.setdefault(Stance(*derived.attack_roll(attack), attack.damage, armor), attack)
    return attacks or {Stance(0, None, Dice(), armor): None}


def _bands_by_stance(game: Game, stances: Sequence[Stance]) -> dict[Stance, dict[Band, float]]:
    """Return each stance's chance of each band. They share one limit on the work, as the rows of a chart do."""
    tally, bands = Tally(), {}
    # The lowest number needs dice to explode furthest, so its count serves for the others.
    for stance in sorted(dict.fromkeys(stances), key=lambda stance: stance.number):
        chances = odds(fighting_check(game), stance.number, stance.edge, tally).chances
        bands[stance] = {band: float(chance) for band, chance in chances.items() if chance}
    return bands


def simulate(game: Game, pool: Sequence[Fighter], players: int, fight: Fight, fights: int = FIGHTS) -> FightOdds:
    """Fight it out many times, each with `players` of the pool. Long fights are fought fewer times."""
    random = Random("fights")
    foes = [g.foe for g in fight.groups if isinstance(g.foe, Entry) for _ in range(g.size(players))]
    damage, by_stance = _Damage(game), {fighter.stance: fighter for fighter in pool}
    streams = {stance: {foe: damage.blows(one, foe, random) for foe in foes} for stance, one in by_stance.items()}
    ready = [(fighter.hp, streams[fighter.stance]) for fighter in pool]
    results: Counter[tuple[bool | None, bool]] = Counter()
    lengths, rolls = [], 0
    while results.total() < fights and rolls < limits.FIGHT_ROLLS:
        won, dropped, rounds = _fight(ready if len(ready) <= players else random.sample(ready, players), foes)
        results[won, dropped] += 1
        rolls += rounds * players
        if won is not None:
            lengths.append(rounds)
    count = results.total()
    return FightOdds(
        wins=(results[True, True] + results[True, False]) / count,
        someone_drops=sum(times for (_, dropped), times in results.items() if dropped) / count,
        unfinished=(count - len(lengths)) / count,
        rounds=median_low(lengths) if lengths else None,
        fights=count,
    )


def _fight(party: Sequence[tuple[int, _BlowsByFoe]], foes: Sequence[Entry]) -> tuple[bool | None, bool, int]:
    """Return whether the party won, or None if nobody did; whether anyone dropped; and the number of rounds."""
    hps = [hp for hp, _ in party]
    waiting = iter(foes)
    foe = next(waiting)
    left = foe.hp or 0
    for number in range(1, limits.FIGHT_ROUNDS + 1):
        for at, (_, blows) in enumerate(party):
            if hps[at] <= 0:
                continue
            dealt, taken = next(blows[foe])
            hps[at] -= taken
            left -= dealt
            if left > 0:
                continue
            if not (following := next(waiting, None)):
                return max(hps) > 0, min(hps) <= 0, number
            foe, left = following, following.hp or 0
        if max(hps) <= 0:
            return False, True, number
    return None, min(hps) <= 0, limits.FIGHT_ROUNDS


class _Damage:
    """Works out what blows can come to. All of them share one limit on that work."""

    def __init__(self, game: Game) -> None:
        self._game, self._tally = game, Tally()
        self._outcomes = 0
        self.amounts = cache(self._amounts)

    def blows(self, fighter: Fighter, foe: Entry, random: Random) -> Iterator[tuple[int, int]]:
        """Yield without end what one attack deals and what it takes, after armor."""
        if not foe.damage and uses_foes_damage(self._game):
            raise refuse(f'"{foe.name}" has no damage, so it cannot be fought.', "Add: damage: d6", foe.where())
        chances: dict[tuple[int, int], float] = {}
        for band, chance in fighter.bands.items():
            deals = self.amounts(band.deals, fighter.stance.damage)
            takes = self.amounts(band.takes, foe.damage or Dice())
            self._spend(len(deals) * len(takes))
            for dealt, one in deals.items():
                for taken, other in takes.items():
                    blow = _after_armor(dealt, foe.armor or 0), _after_armor(taken, fighter.stance.armor)
                    chances[blow] = chances.get(blow, 0) + chance * one * other
        blows, running = list(chances), list(accumulate(chances.values()))
        while True:
            yield from random.choices(blows, cum_weights=running, k=_BATCH)

    def _amounts(self, rule: Dice | Formula | None, damage: Dice) -> _Chances:
        """Return the chance of each amount that a band's `deals` or `takes` comes to, for someone with this damage."""
        chances: _Chances = {}
        for rolled, chance in self._totals(damage).items():
            for amount, share in self._totals(_as_dice(self._game, rule, rolled)).items():
                chances[amount] = chances.get(amount, 0) + chance * share
        return chances

    def _totals(self, dice: Dice) -> _Chances:
        try:
            totals = self._tally.ways(dice.given(lambda *_: 0)) if dice.pools else {dice.with_sums(0): 1}
        except Mistake as mistake:
            raise UserError(mistake.at(None)) from None
        self._spend(len(totals))
        every = sum(totals.values())
        return {total: ways / every for total, ways in totals.items()}

    def _spend(self, outcomes: int) -> None:
        self._outcomes += outcomes
        if self._outcomes > limits.FIGHT_OUTCOMES:
            cause = f"The damage in this fight is over the limit of {limits.FIGHT_OUTCOMES:,} outcomes."
            raise refuse(cause, "Use smaller dice for damage, or fewer kinds of foe.")


def _after_armor(amount: int, armor: int) -> int:
    return max(0, amount - armor) if amount > 0 else 0


def uses_foes_damage(game: Game) -> bool:
    return any(DAMAGE in _names(band.takes) for band in fighting_check(game).bands)


def _names(rule: Dice | Formula | None) -> list[str]:
    if isinstance(rule, Dice):
        return [name.lower() for name, _ in rule.uses()]
    return [name.lower() for name in rule.names] if rule else []


def _as_dice(game: Game, rule: Dice | Formula | None, damage: int) -> Dice:
    def look_up(name: str) -> object:
        if "." in name:
            return figure(game, name)
        return damage if key(name) == DAMAGE else ARITHMETIC[name]

    if not isinstance(rule, Formula):
        return rule.given(lambda *_: damage) if rule else Dice()
    value = rule.evaluate(look_up)
    return value if isinstance(value, Dice) else Dice(bonus=rule.number(look_up))
